"""Every unfinished game can be reached, told apart and dismissed, and by its owner alone."""

import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import tabletop_widgets as tw
from tabletop_widgets import folders, processes
from tabletop_widgets.session.store import Store
from tabletop_widgets.session.table import autosave
from tabletop_widgets.widgets.table import autosaves
from tests.own_games import Nim
from tests.widgets.page import Page


def left(name, game="yams", move="throw", **options):
    """Begin a game and walk away from it."""
    table = tw.play(game, [name, "Bo"], **options)
    (match := table.match).play(move)
    age_all()
    table.close()
    return match


def age_all():
    for path in folders.autosaves().rglob("*.json"):
        os.utime(path, (time := path.stat().st_mtime - 10, time))


def offered(page=None):
    return (page or Page(tw.lobby())).frame["earlier"]


def test_an_unfinished_game_is_offered_again_and_a_finished_one_is_not():
    tw.play(Nim(), ["Ann", "Bo"]).match.play(3)
    page = Page(tw.play(Nim()))
    page.send("resume", id=offered(page)[0]["id"])
    assert page.table.match.state == (7, 1)
    page.send("resign")
    with pytest.raises(tw.TabletopError, match="no unfinished game"):
        tw.resume(game=Nim())


@pytest.mark.parametrize("opened", [tw.lobby, lambda: tw.play("yams")])
def test_the_oldest_of_many_can_be_reached(opened):
    oldest, *_ = [left(name) for name in "ABCDE"]
    page = Page(opened())
    assert [row["words"] for row in offered(page)] == [
        f"Unfinished Yams: {name} and Bo" for name in "EDCBA"
    ]
    page.send("resume", id=offered(page)[-1]["id"])
    assert page.table.match.steps == oldest.steps


def test_games_of_the_same_people_are_told_apart():
    left("Ann", "goose", overshoot="bounce")
    assert offered()[0]["detail"] == ["1 step", "A throw past the finish: bounces back"]


def test_the_offer_stands_while_only_a_bot_has_moved():
    left("Ann", "goose")
    page = Page(tw.play("goose", [tw.bot(), "Cy"]))
    page.settle()
    assert len(offered(page)) == len(offered()) == 1


def test_a_game_is_dismissed_and_brought_back():
    left("Ann")
    page = Page(tw.lobby())
    (row,) = offered(page)
    page.send("dismiss", id=row["id"])
    assert (offered(page)[0]["dismissed"], offered()) == (True, [])
    page.send("restore", id=row["id"])
    assert offered() == offered(page) == [row]


def test_a_game_that_rematch_left_is_not_offered():
    page = Page(tw.play("yams", ["Ann"]))
    page.send("move", move="throw")
    page.send("rematch")
    assert offered(page) == offered() == []


def test_a_damaged_autosave_is_named_and_can_be_dismissed():
    whole = left("Ann")
    left("Cy")
    newest = max(folders.autosaves().glob("*.json"), key=os.path.getmtime)
    newest.write_bytes(newest.read_bytes()[:-20])
    page = Page(tw.lobby())
    row = offered(page)[0]
    assert (row["words"], row["resume"]) == ("A game of Yams cannot be opened.", "")
    assert "cut short" in row["detail"][0]
    with pytest.warns(UserWarning, match="cut short"):
        assert tw.resume().match.steps == whole.steps
    page.send("dismiss", id=row["id"])
    assert not newest.exists()


def test_the_lobby_says_how_to_reach_a_game_of_ones_own():
    left("Ann", Nim(), 3)
    (row,) = offered()
    assert (row["resume"], "run the cell" in row["detail"][-1]) == ("", True)


def test_a_game_on_show_stays_with_its_table():
    page = Page(tw.play("yams", ["Ann"]))
    page.send("move", move="throw")
    (row,) = offered()
    assert row["resume"] == "Open a copy"
    tw.resume().match.resign()
    assert offered() == [row]
    page.table.close()
    assert offered()[0]["resume"] == "Resume"


def test_two_lobbies_cannot_both_take_one_game():
    left("Ann")
    first, second = Page(tw.lobby()), Page(tw.lobby())
    first.send("resume", id=(id := offered(first)[0]["id"]))
    assert "at another table" in second.send("resume", id=id)["notice"]


def test_another_notebooks_game_is_left_alone_until_it_stops():
    code = "import tabletop_widgets as tw; tw.play('yams').match.play('throw'); input('go\\n')"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as other:
        other.stdout.readline()
        with pytest.raises(tw.TabletopError, match="another notebook"):
            tw.resume()
        other.kill()
    assert len(tw.resume().match.steps) == 1


@pytest.mark.parametrize("opened", [tw.lobby, lambda: tw.play("yams")])
def test_a_visitor_is_offered_only_their_own_games(monkeypatch, opened):
    def visit(secret, table):
        page = Page(table)
        assert offered(page) == []
        page.send("hello", visitor=secret)
        return page

    left("Host")
    monkeypatch.setenv("SERVER_SOFTWARE", "voila/0.5.8")
    visit("1234", tw.play("yams", ["Ann"])).send("move", move="throw")
    (own,) = offered(visit("1234", opened()))
    stranger = visit("5678", opened())
    assert (own["words"], offered(stranger)) == ("Unfinished Yams: Ann", [])
    assert all(stranger.send(kind, id=own["id"])["failed"] for kind in ("resume", "dismiss"))
    with pytest.raises(tw.TabletopError, match="no unfinished game"):
        tw.resume()


def test_no_unfinished_game_is_deleted_however_many_follow_it(monkeypatch):
    monkeypatch.setattr(autosave, "MAX_AUTOSAVES", 3)
    for _ in range(5):
        tw.play("yams").match.play("throw")
    store = autosaves()
    assert len(newest := list(store.unfinished())) == 3
    for game in newest:
        game.dismiss()
    assert len(list(store.unfinished())) == 2


def test_only_the_newest_dismissed_games_are_kept(monkeypatch):
    monkeypatch.setattr(autosave, "MAX_AUTOSAVES", 3)
    for _ in range(6):
        tw.play("yams").match.play("throw")
        next(autosaves().unfinished()).dismiss()
    tw.play("yams").match.play("throw")
    assert len(list(folders.autosaves().glob("*.dismissed"))) == 3


def test_a_visitor_whose_folder_is_full_is_told_and_loses_no_earlier_game(monkeypatch):
    monkeypatch.setattr(autosave, "MAX_AUTOSAVES", 3)
    store, match = autosave.Autosaves(Store(folders.autosaves()), shared=True), tw.Match("yams")
    files = [autosave.Autosave(match.game, store) for _ in range(4)]
    *kept, refused = [file.keep(match) for file in files]
    assert (kept, "Dismiss one" in refused) == (["", "", ""], True)
    assert {game.files for game in store.unfinished()} == {file.files for file in files[:3]}
    next(store.unfinished()).dismiss()
    assert files[3].keep(match) == ""


def visit(secret):
    """Make one throw on a served page."""
    page = Page(tw.play("yams", ["Ann"]))
    page.send("hello", visitor=secret)
    page.send("move", move="throw")
    return page


def offered_to(secret):
    (page := Page(tw.lobby())).send("hello", visitor=secret)
    return len(offered(page))


def pass_days(days):
    for path in folders.autosaves().rglob("*"):
        os.utime(path, (time := path.stat().st_mtime - days * 24 * 3600, time))


@pytest.fixture
def small_server(monkeypatch):
    monkeypatch.setenv("SERVER_SOFTWARE", "voila/0.5.8")
    monkeypatch.setattr(autosave, "MAX_VISITORS", 2)


def test_visitors_who_leave_no_game_push_out_nobodys(small_server):
    visit("first")
    for secret in "abcd":
        pass_days(1)
        assert (page := visit(secret)).frame["warning"] == ""
        page.send("resign")
    assert offered_to("first") == 1
    assert len(list(folders.autosaves().glob("visitors/*"))) == 2


def test_a_full_server_tells_a_newcomer_and_drops_only_games_that_were_abandoned(small_server):
    visit("first")
    pass_days(100)
    visit("second")
    assert "no room" in visit("third").frame["warning"]
    assert [offered_to(each) for each in ("first", "second", "third")] == [1, 1, 0]
    pass_days(100)
    assert visit("third").frame["warning"] == ""
    assert [offered_to(each) for each in ("first", "second", "third")] == [0, 1, 1]


def test_play_goes_on_when_the_autosave_fails(home):
    Path(home, "autosaves").write_text("in the way")
    page = Page(tw.play("goose"))
    page.send("move", move="throw")
    assert (page.frame["step"], "not being autosaved" in page.frame["warning"]) == (1, True)


@pytest.mark.skipif(sys.platform != "linux", reason="Run on Linux, whose clock this test moves.")
def test_a_process_is_still_known_after_the_clock_is_set(monkeypatch):
    pid, mark = processes.identity()
    booted = psutil.boot_time()  # a start time is counted from this, which moves with the clock
    monkeypatch.setattr("psutil._pslinux.boot_time", lambda: booted + 60)
    assert processes.is_alive(pid, mark)
    assert not processes.is_alive(os.getppid(), mark)


@pytest.mark.parametrize("is_saved_at_the_end", [False, True])
def test_a_game_that_is_finished_from_a_file_is_no_longer_unfinished(tmp_path, is_saved_at_the_end):
    for seed in 2, 1:
        table = tw.play("goose", ["Ann", "Bo"], seed=seed)
        table.match.play("throw")
        table.match.save(path := tmp_path / "goose.json")
        table.close()
    if is_saved_at_the_end:
        (match := tw.Match.load(path)).resign(0)
        match.save(path)
    table = tw.resume(path)
    while not table.result:
        table.match.play("throw")
    assert len(Page(tw.lobby()).frame["earlier"]) == 1
    assert tw.resume().match.seed == 2
