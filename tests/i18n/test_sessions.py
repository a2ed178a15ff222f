"""With the pseudo-language on, no plain English is left in the lobby or a classroom widget."""

import json
import re

import pytest

import tabletop_widgets as tw
from tabletop_widgets.i18n import PSEUDO
from tests.i18n.pseudo import NAMES, plain_english
from tests.widgets.page import Page


def english_in(widget, *messages):
    """Of all that the page is sent in answer to these."""
    widget._speak(PSEUDO)
    page = Page(widget)
    found = plain_english(page.frame)
    for kind, fields in messages:
        reply = page.send(kind, **fields)
        while kind in ("odds", "review") and reply[kind].get("more"):
            reply = page.send(kind, **fields)
        found |= plain_english([page.frame, reply])
    return sorted(found)


def test_the_gallery_and_its_unfinished_games():
    tw.play("goose", NAMES[:2], overshoot="bounce").match.play("throw")
    assert english_in(lobby := tw.lobby()) == []
    for entry in json.loads(lobby._catalogue):
        options, presets = entry.pop("options"), entry.pop("presets")
        labels = [(o["help"], [label for _, label in o.get("choices", ())]) for o in options]
        assert plain_english([entry, labels, [preset["title"] for preset in presets]]) == set()
    assert len(lobby._speech["words"]) > 100
    assert (
        plain_english([re.sub(r"\{\w+", "", text) for text in lobby._speech["words"].values()])
        == set()
    )


@pytest.mark.parametrize("game", ["seven", "xi_yatzy", "ship_captain_crew"])
def test_a_tables_hints_panels_and_refusals(game):
    table = tw.play(game, players=1, seed=3)
    moves = [("move", {"move": "throw"}), ("hint", {}), ("move", {"move": "0"})]
    panels = [(kind, {}) for kind in ("odds", "rules", "redo", "resign", "review", "step")]
    files = [("load", {"buffers": [raw], "name": "Ψ"}) for raw in (b"", b"[]", b"1.")]
    found = english_in(table, *moves, *panels, ("look", {"step": 0}), *files, ("nonsense", {}))
    assert [text for text in found if "'" not in text] == []  # a refusal quotes the moves' texts


def test_an_experiment_and_a_mystery_die():
    runs = [("run", {"count": count}) for count in (1, 10)]
    typed = [("real", {"text": text}) for text in ("", "99", "1")]
    rest = [("again", {}), ("undo", {}), ("reveal", {"shown": True}), ("code", {"text": "1"})]
    for source, outcome in (tw.Dice(1), None), (tw.game("dead_die", 1), lambda score: score > 9):
        assert english_in(tw.experiment("Ψ", source, outcome), *runs, *typed, *rest) == []
    verdict = "verdict", {"text": "It is fair"}
    assert english_in(tw.mystery_die("Ψ"), *runs, *rest, verdict) == ["It is fair"]  # theirs


@pytest.mark.parametrize("answer", [1 / 6, 24, None])
def test_a_question(answer):
    texts = "1/6", "24", "0.2", "17", "-24", "5 of 9", "1:6", "?", "1/0", "1,200", "1 = 2", "99"
    replies = [message for text in texts for message in (("reply", {"text": text}), ("reveal", {}))]
    assert english_in(tw.question("Ψ?", answer), *replies) == ["5 of 9"]  # as it was typed


def test_a_pool():
    mine = Page(tw.experiment("Ψ", tw.Dice(1)))
    mine.send("run", count=10)
    rows = "Ψ,1,2,3\nΑ,3,4,5\nΑ,6,2,1\nΒ,1,5,4\nΓ,10,11,10\nΔ", "Ψ,1,9\nΑ,1,2", "Ψ,1\nΑ,Β", ""
    files = [("file", {"buffers": [text.encode()], "name": "Ψ"}) for text in rows]
    files.append(("file", {"buffers": ["Имя;1;2\nОля;1;2\nЮля;3;4".encode("cp1251")], "name": "Ψ"}))
    codes = [("paste", {"text": text}) for text in ("1", mine.table.code, mine.table.code[:9])]
    rest = [(kind, {}) for kind in ("add", "mine", "simulate", "decided", "again", "undo")]
    found = english_in(tw.pool(mine.table), *files, *codes, *rest, ("reveal", {"shown": True}))
    assert [text for text in found if "“TW1" not in text] == []  # which quotes the code


def test_the_page_itself(lab):
    def opened(cell):
        start = "from tabletop_widgets.i18n import PSEUDO"
        return lab.run(f"{start}\ntable = {cell}\ntable._speak(PSEUDO)\ntable").wait()

    def english(player):
        texts = player.root.evaluate(
            """root => [...root.querySelectorAll(':not(.tw-language option)')].flatMap((node) => [
                ...[...node.childNodes].filter((child) => child.nodeType === 3).map((child) => child.data),
                ...['aria-label', 'placeholder', 'title', 'data-again'].map((name) => node.getAttribute(name) ?? '')])"""
        )
        return sorted(text for text in plain_english(texts) if not text.startswith("TW1-"))

    lab.python(
        "import os, tempfile\nusual = os.environ['TABLETOP_WIDGETS_HOME']\nos.environ['TABLETOP_WIDGETS_HOME'] = tempfile.mkdtemp()"
    )
    lobby = opened("tw.lobby()")
    lab.python(
        "os.environ['TABLETOP_WIDGETS_HOME'] = usual\ntable.odds, table.speed = True, 'instant'"
    )
    assert english(lobby) == []
    lobby.find("[data-game=seven]").click()
    assert english(lobby) == []
    lobby.find(".tw-start").click()
    lobby.wait().act()
    lab.python("table.match.resign(0)")
    lobby.find(".tw-actions [aria-expanded]").click()
    lobby.find(".tw-review:not([data-working])").wait_for()
    assert english(lobby) == []
    die = "tw.experiment('Ψ', tw.Dice(1), mean=True)"
    for cell in die, f"tw.pool({die})", "tw.question('Ψ', 1)", "tw.mystery_die('Ψ')":
        (player := opened(cell)).find(".tw-primary").first.click()
        assert english(player.wait()) == []
