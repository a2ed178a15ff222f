"""Races of reflexes in real JupyterLab, against the clock and not."""

import pytest

TIE, NO_TIE = "9s 9h", "8s 9h"


def turned(lab, cards, rival="'Bo'", timed=True, window=60_000):
    """Corsican War after a click that turns these cards. A slow test must not miss the window."""
    player = lab.run(
        f"""
from tabletop_widgets.session.table import reflex
reflex.WINDOW = {window}
table = tw.play("corsican_war", ["Ann", {rival}], seed=1, speed="instant")
table.timed = {timed}
table.match._sample = lambda: table.match.chance().parse(typed.pop(0))
typed = [{cards!r}, "2c"]
table"""
    )
    player.button("Turn the cards").click()
    return player


@pytest.fixture(autouse=True)
def usual_window(_lab):
    _lab.python("from tabletop_widgets.session.table import reflex\nusual = reflex.WINDOW")
    yield
    _lab.python("reflex.WINDOW = usual")


def slap(player, seat):
    button = player.find(f".tw-slap[data-seat='{seat}']:enabled")
    button.wait_for()
    return button


def outcome(player):
    player.find(".tw-log").get_by_text("takes").wait_for()
    return player.steps[1:]


@pytest.mark.parametrize(("key", "seat"), [("a", 0), ("l", 1)])
def test_each_person_slaps_with_their_own_key(lab, key, seat):
    player, cells = turned(lab, TIE), lab.page.locator(".jp-Cell").count()
    assert key.upper() in slap(player, seat).locator("kbd").inner_text()
    lab.page.keyboard.press(key)
    assert outcome(player) == [f"seat {seat}"]
    assert lab.page.locator(".jp-Cell").count() == cells  # the notebook did not take the key


def test_the_pointer_slaps_as_it_goes_down(lab):
    player = turned(lab, TIE)
    lab.page.mouse.move(*player.point(slap(player, 1)))
    lab.page.mouse.down()
    assert outcome(player) == ["seat 1"]
    lab.page.mouse.up()
    assert player.wait().steps == [TIE, "seat 1"]


def test_a_tap_slaps(lab):
    player = turned(lab, TIE)
    lab.page.touchscreen.tap(*player.point(slap(player, 0)))
    assert outcome(player.wait()) == ["seat 0"]


def test_a_false_slap_costs_a_card(lab):
    player = turned(lab, NO_TIE)
    slap(player, 0).click()
    assert outcome(player) == ["seat 0", "2c"]
    assert "Bo takes 3 cards" in player.text("log")


def test_a_bot_gets_there_first(lab):
    assert outcome(turned(lab, TIE, "tw.bot('strong')")) == ["seat 1"]


def test_the_window_closes_when_nobody_slaps(lab):
    assert outcome(turned(lab, NO_TIE, window=500)) == ["nobody"]


def test_untimed_it_waits_until_everyone_has_had_their_say(lab):
    player = turned(lab, TIE, timed=False, window=1)
    slap(player, 1).click()
    lab.page.wait_for_timeout(300)
    assert player.steps == [TIE]
    assert outcome(player.press("Go on")) == ["seat 1"]


def test_the_clock_can_be_stopped_in_a_race(lab):
    player = turned(lab, NO_TIE)
    player.menu().root.get_by_label("Against the clock").uncheck()
    assert outcome(player.press("Go on")) == ["nobody"]


def test_in_kilograms_the_race_is_not_to_be_last(lab):
    player = lab.run(
        """
reflex.WINDOW = 60_000
match = tw.Match("kilograms", 1, players=[tw.bot(), "Ann", "Bo"], paced=True)
match.push("Qh Qs Qd Qc | Ks Kh Jd Jc | Js Jh Kd Kc")
match.push("touch")
table = tw.play(match, speed="instant")
table"""
    )
    slap(player, 1).click()
    player.find(".tw-log").get_by_text("Bo is last to touch").wait_for()
