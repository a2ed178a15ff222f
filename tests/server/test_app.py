"""One server, and the sessions that come and go on it."""

import pytest

import tabletop_widgets as tw
from tabletop_widgets.server import classes, pages, rooms
from tabletop_widgets.server.app import Server
from tabletop_widgets.session.lobby.session import LobbySession
from tabletop_widgets.widgets.table import autosaves
from tests.browser.lab import free_port
from tests.server.guest import Guest, fetch
from tests.server.test_rooms import is_listening
from tests.session.test_live_class import EXAMPLE


@pytest.fixture(autouse=True)
def no_delay(monkeypatch):
    monkeypatch.setattr(pages, "WRONG_TRY", 0)


@pytest.fixture
def server():
    server = Server("127.0.0.1", [0])
    server.start()
    yield server
    server.close()


def test_rooms_that_share_a_server_close_one_by_one(server):
    goose, yams = (rooms.invite(LobbySession(), tw.game(id), server) for id in ("goose", "yams"))
    assert Guest(goose.link["url"], "Ann").frame["room"]["title"] == "Goose"
    goose.close()
    assert fetch(goose.link["url"]).status == 404
    assert Guest(yams.link["url"], "Bo").frame["room"]["title"] == "Yams"
    yams.close()
    assert is_listening(yams.link["url"])


def test_closing_a_room_again_leaves_alone_the_one_that_was_reopened_in_its_place(server):
    lobby = LobbySession(autosaves())
    first = rooms.invite(lobby, tw.game("goose"), server, host_name="Ann")
    first.start()
    first.close(is_for_good=False)
    (found,) = rooms.cut_off(autosaves())
    second = rooms.reopen(lobby, found, where=server)
    first.close(is_for_good=False)
    assert server.find(first.address.invitation) is second is not first


def test_a_room_that_cannot_be_opened_frees_its_port():
    where = rooms.Endpoint("127.0.0.1", free_port())
    with pytest.raises(tw.TabletopError, match="name"):
        rooms.invite(LobbySession(), tw.game("goose"), where, host_name="x" * 1000)
    assert not is_listening(f"http://127.0.0.1:{where.port}/")


def test_a_class_whose_port_is_taken_leaves_the_one_that_was_cut_off_to_be_continued(server):
    plan = classes.plan_of(EXAMPLE)
    first = classes.open_desk(plan, "127.0.0.1")
    Guest(first.current.link["url"], "Ann")
    first.close(is_for_good=False)
    for resume in True, False:
        with pytest.raises(tw.TabletopError, match="in use"):
            classes.open_desk(plan, "127.0.0.1", [server.port.number], resume)
    again = classes.open_desk(plan, "127.0.0.1")
    again.close()
    assert again.is_asking and again.current.link["url"] == first.current.link["url"]


def test_a_class_behind_a_password_cannot_be_reached_by_its_invitation():
    session = classes.open_desk(classes.plan_of(EXAMPLE), "127.0.0.1", password="word")
    home = session.current.link["url"]
    statuses = [fetch(url).status for url in (home, f"{home}room/{session.address.invitation}/")]
    session.close()
    assert statuses == [403, 404]
