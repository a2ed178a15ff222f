"""Each call of `tw.host` finds its own room again, in a game or between two."""

import json
import os
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

import tabletop_widgets as tw
from tabletop_widgets.widgets import cells, places
from tabletop_widgets.widgets.table import autosaves
from tests.session.party import Device
from tests.widgets.page import Page


@pytest.fixture
def host(monkeypatch, tmp_path):
    """Calls `tw.host` from a cell, or with None from a script."""

    def host(cell, game="goose", **options):
        monkeypatch.setattr(cells, "running_cell", lambda: cell)
        rooms.append(stack.enter_context(closing(tw.host(game, ip="127.0.0.1", **options))))
        return rooms[-1]

    def restart():
        for room in rooms:
            room._suspend()
        places._made.clear()

    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "my games.ipynb"))
    save_notebook()
    os.utime(tmp_path / "my games.ipynb", (0, 0))
    rooms, host.restart = [], restart
    restart()
    with ExitStack() as stack:
        yield host


@pytest.mark.parametrize("places", [["a", "b", "c"], ["a", "a", "a"], [None, None, None]])
def test_rooms_for_one_game_keep_their_own_invitations(host, places):
    rooms = [host(place, players=["Ann", "Bo"]) for place in places]
    for room in rooms:
        room.start()
    host.restart()
    assert [host(place, players=["Ann", "Bo"]).url for place in places] == [r.url for r in rooms]


def join(room, name):
    guest = Device(room._room, room._room.newcomer(name))
    guest.send("join", name=name)
    return guest


@pytest.mark.parametrize("phase", ["seating", "over", "choosing"])
@pytest.mark.parametrize(("cell", "game"), [("a", "draughts"), ("b", "draughts"), ("a", "yams")])
def test_a_party_that_was_between_games_is_seated_again(host, phase, cell, game):
    old = host("a", "draughts")
    ann, _ = join(old, "Ann"), join(old, "Bo")
    if phase != "seating":
        old.start()
        ann.send("resign") if phase == "over" else Page(old).send("gallery")
    host.restart()
    save_notebook(cell)
    new = host(cell, game, players=2)
    ann = Device(new._room, new._room.guest("Ann"))
    order = ["Bo", "Ann"] if phase == "over" else ["Ann", "Bo"]  # the first move passes round
    assert (new.url, ann.about["phase"], ann.seating) == (old.url, "seating", order)
    assert ann.about["title"] == tw.game(game).title
    new.close()
    assert not autosaves().store.newest("*.room")


def test_a_room_that_is_open_closed_or_old_is_not_reopened(host):
    live, closed, old = (host(cell) for cell in "abc")
    for room in live, closed, old:
        join(room, "Ann")
    closed.close()
    old._suspend()
    for path in autosaves().store.folder.iterdir():
        os.utime(path, (0, 0))
    join(live, "Bo")
    assert host("d").url not in (live.url, closed.url, old.url)
    assert len(autosaves().store.newest("*.room")) == 2


def test_normal_speed_can_be_asked_for_again(host):
    host("a", players=["Ann", "Bo"], speed="slow").start()
    host.restart()
    assert host("a", players=["Ann", "Bo"], speed="normal").speed == "normal"


def save_notebook(*hosting):
    """Save the notebook that the calls are in, with a call in each of these cells."""
    listed = [{"id": id, "source": ["tw.host('goose')"]} for id in hosting]
    Path(os.environ["JPY_SESSION_NAME"]).write_text(json.dumps({"cells": listed}))


@pytest.mark.parametrize("saved", ["ab", None], ids=["saved", "not-saved"])
def test_a_call_with_no_room_leaves_another_cells_alone(host, saved):
    (old := host("a", players=["Ann", "Bo"])).start()
    host.restart()
    if saved:
        save_notebook(*saved)
    assert host("b", players=["Ann", "Bo"]).url != old.url
    assert host("a", players=["Ann", "Bo"]).url == old.url


@pytest.mark.parametrize("cell", ["a", None])
def test_the_first_of_two_calls_leaves_the_seconds_room_alone(host, cell):
    first, second = (host(cell, players=["Ann", "Bo"]) for _ in range(2))
    second.start()
    first.close()
    host.restart()
    save_notebook("a")
    assert [host(cell, players=["Ann", "Bo"]).url == second.url for _ in range(2)] == [False, True]


@pytest.mark.parametrize("old_cells", ["a", "ab"])
def test_a_retyped_call_takes_a_room_whose_cell_has_gone_if_there_is_only_one(host, old_cells):
    rooms = [host(cell, players=["Ann", "Bo"]) for cell in old_cells]
    for room in rooms:
        room.start()
    host.restart()
    save_notebook("c")
    assert (host("c", players=["Ann", "Bo"]).url in [r.url for r in rooms]) == (len(rooms) == 1)
