"""Every game with something hidden, played by two people at one screen."""

import pytest

import tabletop_widgets as tw
from tabletop_widgets.engine.rules import has_secrets

HIDING = [id for id, game in tw.GAMES.items() if has_secrets(game()) and game().players > 1]
# In these, what is hidden is hidden from everyone alike.
ALIKE = {"black_or_red", "corsican_war", "family_memo", "memory", "war"}
PRESSES = 14
KERNEL = """
import json
from tabletop_widgets.engine.leaks import hidden_cards
from tabletop_widgets.scene.drawing import scene_of
from tests.widgets.page import unpacked

def secrets(seat):
    "The cards hidden from a seat, but for those that its own view or log names, as a board may."
    scene = vars(scene_of(match, seat))
    known = json.dumps([scene[part] for part in PARTS] + match.log(seat))
    cards = hidden_cards(match.game, match.state, seat)
    names = (name for card in cards for name in (f'"{card}"', getattr(card, "spoken", '""')))
    return sorted({name for name in names if name not in known})

PARTS = "items", "offers", "backdrop", "table", "prompt", "refusal"

def report():
    frame, waits = unpacked(table._frame), match.actor
    seat = None if frame["cover"] or waits is None or waits < 0 else waits
    legal = [] if frame["cover"] or match.turn < 0 else list(map(str, match.moves()))
    return secrets(seat), legal, frame["offers"], frame["pickers"]
"""
UNREACHABLE = """(root, keys) => keys.filter(
    (key) => ![...root.querySelectorAll('[data-key]')].some((node) => node.dataset.key === key))"""


def look(lab, player):
    """Nothing on the page is a secret from whoever is looking, and every move can be pressed."""
    secrets, legal, offers, pickers = lab.python("", "report()")
    page = player.root.inner_html()
    assert [name for name in secrets if name.replace('"', 'data-key="', 1) in page] == []
    verbs = tuple(picker["verb"] for picker in pickers)
    assert {move for move in legal if not move.startswith(verbs)} <= {o["move"] for o in offers}
    keys = sorted({key for offer in offers for key in offer["keys"]})
    assert player.root.evaluate(UNREACHABLE, keys) == []


@pytest.mark.parametrize("game", HIDING)
def test_two_people_share_a_screen(lab, game):
    count = tw.game(game).players
    names = ["Ann", "Bob"] + ["tw.bot('random')"] * (count - 2)
    seats = ", ".join(name if "(" in name else repr(name) for name in names)
    cell = (
        f"table = tw.play({game!r}, [{seats}], seed=4, speed='instant')\ntable.timed = False\ntable"
    )
    player, uncovered = lab.run(cell), set()
    lab.python(f"match = table.match\n{KERNEL}")
    for presses in range(10 * PRESSES):
        look(lab, player.wait())
        if player.find(".tw-cover").is_visible():
            assert player.text("notice") == ""
            assert not player.find("[data-hint], [data-live], [data-picked]").count()
            uncovered.add(player.find(".tw-cover button").inner_text())
        elif (
            presses % 4 == 1
            and player.button("Hint").is_visible()
            and player.button("Hint").is_enabled()
        ):
            player.press("Hint")
        is_enough = game in ALIKE or {"Show Ann's cards", "Show Bob's cards"} <= uncovered
        if (is_enough and presses >= PRESSES) or not player.act():
            break
    assert uncovered - {"We are all looking"} == (
        set() if game in ALIKE else {"Show Ann's cards", "Show Bob's cards"}
    )


def test_a_hint_does_not_stay_under_the_cover(lab):
    player = lab.play("crazy_eights", ["Ann", "Bob"], seed=4).press("Show Ann's cards")
    lab.python("table.match.play(table.match.moves()[0])")
    assert player.press("Show Bob's cards").press("Hint").text("notice")
    player.press("Undo")
    assert (player.text("status"), player.text("notice")) == ("Pass the screen to Ann.", "")
