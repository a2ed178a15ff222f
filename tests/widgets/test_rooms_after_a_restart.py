"""Each call of `tw.host` finds its own room again, in a game or between two."""

import os
from contextlib import ExitStack, closing

import pytest

import tabletop_widgets as tw
from tabletop_widgets.widgets import cells
from tabletop_widgets.widgets.table import autosaves
from tests.session.party import Device
from tests.widgets.page import Page


@pytest.fixture
def host(monkeypatch):
    """Calls `tw.host` from a cell, or with None from a script."""

    def host(cell, game="goose", **options):
        monkeypatch.setattr(cells, "_running_cell", lambda: cell)
        rooms.append(stack.enter_context(closing(tw.host(game, ip="127.0.0.1", **options))))
        return rooms[-1]

    def restart():
        for room in rooms:
            room._suspend()
        cells._calls.clear()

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
