"""Whatever goes wrong, no move is lost or doubled, and the player is told what happened."""

import json

import pytest
from playwright.sync_api import expect

import tabletop_widgets as tw
from tests.browser.lab import EMPTY_NOTEBOOK, PANEL, Lab, Player

LOBBY = "table = tw.lobby()\ntable"


def resumed(lab, name):
    player = lab.run(LOBBY)
    player.find(".tw-earlier > div").filter(has_text=name).get_by_role("button").first.click()
    return player.wait()


def goose(throws):
    """The steps of seed 1, played with no page: Ann's throws, and the bot's answers."""
    match = tw.play("goose", ["Ann", tw.bot()], seed=1).match
    for _ in range(throws):
        match.play("throw")
    return match.steps


def test_a_double_click_moves_once(lab):
    player = lab.play("goose", ["Ann", "Bo"])
    lab.page.mouse.move(*player.point(player.button("Throw")))
    # Time stands still, so the clicks are a double click however long Python takes between them.
    lab.page.evaluate("{ const now = performance.now(); performance.now = () => now; }; 0")
    for count in 1, 2:
        lab.page.mouse.down(click_count=count)
        lab.page.mouse.up(click_count=count)
        player.wait()
    lab.page.evaluate("delete performance.now")
    assert len(player.steps) == 1


def test_clicks_during_an_animation_and_a_bots_turn_move_nothing(lab):
    player = lab.play("goose", speed="slow")
    # The page's timers wait, so the bot's turn lasts for as long as the test needs.
    lab.page.evaluate(
        "window.timer = setTimeout; window.due = [];"
        "window.setTimeout = (f, ms) => ms > 900 && ms < 4990 ? due.push(f) : timer(f, ms); 0"
    )
    lab.page.mouse.click(*player.point(player.key("die0")))
    expect(player.find(".tw-status")).to_contain_text("is playing")
    for _ in range(3):
        lab.page.mouse.click(*player.point(player.key("die0")))
    assert (len(player.steps), player.text("notice")) == (1, "Bot 2 is playing…")
    lab.page.evaluate("window.setTimeout = timer; due.forEach((f) => f())")
    assert player.wait().steps == goose(1)


def test_a_reload_goes_on_where_it_was(lab):
    log = lab.play("goose").press("Throw").text("log")
    lab.reload()
    player = Player(lab).wait()
    assert player.text("log") == log
    assert player.press("Throw").steps == goose(2)


def test_a_game_resumes_after_a_kernel_restart(lab):
    player = lab.play("yams", ["Restarted"]).press("Throw")
    steps = player.steps
    lab.restart_kernel()
    expect(player.find(".tw-notice").first).to_contain_text("kernel has stopped", timeout=30_000)
    assert resumed(lab, "Restarted").steps == steps


def test_a_kernel_killed_in_the_middle_of_a_save_keeps_every_move_that_was_shown(lab):
    player = lab.play("goose", ["Killed", "Bo"]).press("Throw")
    steps, log = player.steps, player.text("log")
    lab.python("import os\nos.replace = lambda *paths: os.kill(os.getpid(), 9)")
    player.button("Throw").click()
    lab.page.locator(".jp-Dialog button").click()  # "The kernel appears to have died"
    expect(player.find(".tw-notice").first).to_contain_text("press Resume", timeout=30_000)
    assert player.text("log") == log
    lab.restart_kernel()
    player = resumed(lab, "Killed")
    assert player.steps == steps
    assert player.press("Throw").steps == goose(1)  # the same dice as were about to fall


def test_two_views_make_one_move_a_step(lab):
    lab.run("table = tw.play('goose', seed=1, speed='instant')\ndisplay(table)\ntable")
    views = Player(lab, 0), Player(lab, 1)
    for view in views * 2:
        view.press("Throw")
    assert views[0].steps == goose(4)
    assert views[0].text("log") == views[1].text("log")


def test_two_notebooks_autosave_at_once(lab):
    (lab.home / "other.ipynb").write_text(json.dumps(EMPTY_NOTEBOOK))
    other = Lab(lab.page.context.new_page(), lab.home)
    other.page.goto(f"{lab.address}/lab/workspaces/other/tree/other.ipynb")
    other.wait_for_kernel()
    players = {"Ada": lab.play("goose", ["Ada"]), "Ben": other.play("goose", ["Ben"], seed=2)}
    for player in [*players.values()] * 3:
        player.button("Throw").click()
    steps = {name: player.wait().steps for name, player in players.items()}
    other.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.shutdown() }}")
    other.page.close()
    assert steps["Ada"] != steps["Ben"]
    assert {name: resumed(lab, name).steps for name in steps} == steps


@pytest.mark.parametrize(
    ("fault", "words"), [("ENOSPC", "No space left"), ("EROFS", "Read-only file system")]
)
def test_a_disk_that_refuses_is_named_and_play_goes_on(lab, fault, words):
    player = lab.play("goose", [fault, "Bo"]).press("Throw")
    lab.python(
        f"import errno, os, unittest.mock as mock\ncode = errno.{fault}\n"
        "disk = mock.patch('os.replace', side_effect=OSError(code, os.strerror(code)))\n"
        "disk.start()"
    )
    assert words in player.press("Throw").text("notice")
    with lab.page.expect_download() as download:
        player.press("Save")
    lab.python("disk.stop()")
    assert json.loads(download.value.path().read_text())["steps"] == goose(1)
    assert player.press("Throw").text("notice") == ""
    assert len(resumed(lab, fault).steps) == 3


FAULTY = """
from tests.own_games import Nim
class Faulty(Nim):
    def apply(self, state, move):
        return super().apply(state, move // (move != 3))
def faulty(seat):
    return {9: 1}[seat.view[0]]
table = tw.play(Faulty(), ["Ann", faulty], speed="instant")
table"""


def test_a_game_or_a_bot_that_raises_is_named_and_can_be_undone(lab):
    player = lab.run(FAULTY)
    assert ("ZeroDivisionError" in player.press("3").text("notice"), player.steps) == (True, [])
    assert "seat 1 raised KeyError" in player.press("2").text("notice")
    assert player.steps == ["2"]
    player.button("Undo").click()
    expect(player.find(".tw-status")).to_contain_text("Ann")
    player.button("1").click()
    expect(player.find(".tw-log li")).to_have_count(2)
    assert player.text("notice") == ""


@pytest.mark.slow
def test_a_cell_that_is_run_again_and_again_leaves_one_table(lab):
    count = "len(ipywidgets.Widget.get_manager_state()['state'])"
    stored = "len(json.dumps(ipywidgets.Widget.get_manager_state()))"  # what a notebook would keep
    lab.python("import ipywidgets, json")
    lab.run("table = tw.play('goose', seed=1, speed='instant')\ntable")
    lab.python("first = table")
    widgets, size = lab.python("", f"[{count}, {stored}]")
    lab.page.evaluate(
        "async () => { for (let n = 0; n < 15; n++)"
        " await window.jupyterapp.commands.execute('notebook:run-cell') }"
    )
    assert lab.python("", count) == widgets
    assert lab.python("", stored) < 1.1 * size
    lab.page.locator(".tw-root[data-revision]").first.wait_for()
    assert Player(lab).press("Throw").steps == goose(1)
    # A program that kept the first table can still play on it, and show it again.
    lab.python("first.match.play('throw')")
    assert lab.run("table = first\ntable").press("Throw").steps == goose(2)
