"""A press does what it says, whenever it comes; and words go when their position does."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_reflex import NO_TIE, slap, turned
from tests.widgets.page import unpacked

# Holds back what the page sends, or what Python answers, until the test lets it through.
HOLD = "held = []\nsend, table.send = table.send, held.append"
RELEASE = "table.send = send\nfor reply in held: send(reply)"


def finger_drag(player, start, end):
    (x0, y0), (x1, y1) = (player.point(player.key(key)) for key in (start, end))
    chrome = player.page.context.new_cdp_session(player.page)

    def touch(kind, *points):
        chrome.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

    touch("touchStart", {"x": x0, "y": y0})
    for part in range(1, 11):
        touch("touchMove", {"x": x0 + (x1 - x0) * part / 10, "y": y0 + (y1 - y0) * part / 10})
    touch("touchEnd")
    chrome.detach()
    return player.wait()


@pytest.mark.parametrize("game", ["freecell", "draughts", "peg_solitaire"])
def test_a_finger_drags(lab, game):
    player = lab.play(game, None if game != "draughts" else ["Ann", "Bo"]).wait()
    offers = unpacked(lab.python("", "table._frame"))["offers"]
    offer = next(offer for offer in offers if len(offer["keys"]) == 2)
    finger_drag(player, *offer["keys"])
    expect(player.find(".tw-log li")).not_to_have_count(0)
    assert offer["move"] in player.steps


@pytest.mark.parametrize("button", ["Undo", "Rematch", "Resign"])
def test_a_hint_goes_with_its_position(lab, button):
    player = lab.play("yams", ["Ann"]).press("Throw").press("Hint")
    assert player.text("notice")
    player.press(button)
    if button != "Undo":
        player.press("Yes")
    assert (player.text("notice"), player.find("[data-hint]").count()) == ("", 0)


def test_a_late_hint_does_not_cross_the_cover(lab):
    player = lab.play("crazy_eights", ["Ann", "Bob"], seed=4).press("Show Ann's cards")
    lab.python(HOLD)
    player.button("Hint").click()
    lab.python("table.match.play(table.match.moves()[0])")
    expect(player.find(".tw-status")).to_have_text("Pass the screen to Bob.")
    assert lab.python(RELEASE, "sum('hint' in reply for reply in held)") == 1
    assert player.text("notice") == ""


def test_a_question_goes_with_its_game_and_holds_up_no_other(lab):
    player = lab.run("table = tw.lobby()\ntable.speed = 'instant'\ntable")
    for game, button in ("goose", "Resign"), ("ludo", "Rules"):
        player.find(f"[data-game={game}]").click()
        player.press("Play").press(button).press("All games")
    player.find("[data-game=ludo]").click()
    player.root.get_by_label("Who plays seat 1").select_option("casual")
    player.root.get_by_label("Who plays seat 2").select_option("")
    player.press("Play")
    assert not player.find(".tw-question:not(.tw-request)").is_visible()
    assert not player.find(".tw-rules").is_visible()
    assert player.steps != []


def test_a_question_goes_when_its_player_plays_on(lab):
    player = lab.play("goose").press("Resign").press("Throw")
    assert (player.find(".tw-question:not(.tw-request)").is_visible(), len(player.steps)) == (
        False,
        2,
    )


def test_a_question_outlasts_the_bots_move_that_was_on_its_way(lab):
    player = lab.play("goose", speed="slow")
    player.button("Throw").click()
    expect(player.find(".tw-status")).to_contain_text("is playing")
    player.menu().button("Resign").click()
    lab.python("table._handle_custom_msg({'type': 'step', 'revision': table.revision}, [])")
    expect(player.find(".tw-log li")).to_have_count(2)
    assert player.press("Yes").text("status") == "Player 1 resigns. Bot 2 wins!"


def test_the_apology_stays_until_python_answers(lab):
    player = lab.play("goose", ["Ann", "Bo"])
    lab.python("table._msg_callbacks.callbacks.clear()")
    player.button("Throw").click()
    expect(player.find(".tw-notice").first).to_contain_text("not answering", timeout=30_000)
    player.button("Throw").click()
    assert "run this cell again" in player.text("notice")
    lab.python("table.match.play('throw')")
    expect(player.find(".tw-notice").first).to_have_text("")


@pytest.fixture
def long_window(lab):
    lab.python("from tabletop_widgets.session.table import reflex\nusual = reflex.WINDOW")
    yield
    lab.python("reflex.WINDOW = usual")


def test_slap_and_turn_have_places_of_their_own(lab, long_window):
    def overlap(a, b):
        sides = ("x", "width"), ("y", "height")
        return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in sides)

    player = turned(lab, NO_TIE, "tw.bot()")
    place = slap(player, 0).bounding_box()
    slap(player, 0).click()
    turn = player.button("Turn the cards")
    turn.wait_for()
    assert not overlap(turn.bounding_box(), place)
    assert player.find(".tw-slap").bounding_box() == place


def test_the_pile_slaps_in_a_race(lab, long_window):
    player = turned(lab, NO_TIE, "tw.bot('strong')")
    slap(player, 0)
    lab.page.wait_for_timeout(500)  # or it would be the second half of a double click
    player.click("pile0")
    player.find(".tw-log").get_by_text("takes").wait_for()
    assert player.steps[1] == "seat 0"
