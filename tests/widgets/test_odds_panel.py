import re

import pytest

import tabletop_widgets as tw
from tests.own_games import Duel, Ruin
from tests.widgets.page import Page


def finished(page):
    while (odds := page.send("odds")["odds"]).get("more"):
        pass
    return odds


def test_it_is_off_by_default():
    assert tw.play("goose").odds is False


def test_a_small_game_is_calculated_with_its_course():
    page = Page(tw.play(Ruin(), manual=True, odds=True))
    page.table.match.play("6")
    odds = finished(page)
    assert odds["note"] == "Calculated."
    assert [wins[0] for _, wins in odds["course"]] == pytest.approx([1 / 5, 7 / 15], abs=2e-4)


def test_goose_is_calculated():
    assert finished(Page(tw.play("goose", odds=True)))["now"] == pytest.approx(
        [0.50264, 0.49736], abs=1e-4
    )


def test_the_next_throw_is_marked_on_the_board():
    odds = Page(tw.play("goose", odds=True)).send("odds")["odds"]
    assert odds["more"]
    assert dict(odds["sums"])[7] == 1 / 6
    # From the start, the two ways to throw 9 fly apart, and the bridge joins 6 to 12.
    shares = sorted(map(int, re.findall(r">(\d+)%<", odds["marks"])))
    assert shares == [3, 6, 6, 6, 6, 8, 8, 11, 14, 17, 17]


def test_it_uses_only_what_the_viewer_knows():
    reports = []
    for theirs in "a b", "g h":
        page = Page(tw.play(Duel(), manual=True, odds=True))
        for hand in "e f", theirs:
            page.table.match.play(hand)
        reports.append(finished(page))
    assert reports[0] == reports[1]
    # The f wins if both of the rival's cards are lower.
    assert reports[0]["now"][0] == pytest.approx(4 / 6 * 3 / 5, abs=0.04)


@pytest.mark.parametrize("id", tw.GAMES)
def test_every_game_has_live_odds(id):
    page = Page(tw.play(id, seed=1, odds=True))
    page.table.match.play(page.table.match.moves()[0])
    assert all("cannot" not in page.send("odds")["odds"]["note"] for _ in range(8))


def test_the_panel_opens_and_the_game_goes_on(lab):
    player = lab.play("goose").press("Odds")
    player.find(".tw-chance").first.wait_for()
    assert player.find(".tw-chance .tw-name").all_inner_texts() == ["Player 1", "Bot 2"]
    assert player.find(".tw-overlay text").count() == 11
    assert len(player.press("Throw").steps) == 2
