"""The served lobby: one process, and many visitors."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tabletop_widgets import cli
from tabletop_widgets.server import lobby as served
from tabletop_widgets.server import pages
from tabletop_widgets.server.password import MAX_TRIES
from tests.server.guest import Guest, fetch, until

GOOSE = {"game": "goose", "seats": [{"name": "Ann", "bot": ""}] * 2, "options": {}}


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.setattr(pages, "WRONG_TRY", 0)
    servers = []
    yield lambda *more: servers.append(served.LobbyServer("127.0.0.1", *more or [0])) or servers[-1]
    servers[-1].close()


def visitor(lobby, secret):
    page = Guest(lobby.url)
    page.ask("hello", visitor=secret)
    return page


def hosting(lobby, page):
    enter = page.ask("invite", **GOOSE)["enter"]
    return Guest(lobby.url + enter["path"], token=enter["token"])


def test_each_visitor_has_their_own_games_and_a_reload_keeps_the_table(serve):
    lobby = serve()
    ann = visitor(lobby, "ann")
    ann.ask("start", **GOOSE)
    ann.ask("move", move="throw")
    assert visitor(lobby, "bo").frame["earlier"] == []
    assert len(visitor(lobby, "ann").frame["earlier"]) == 1
    ann.cut()
    ann.connect()
    assert ann.frame["step"] == 1


def test_a_visitor_invites_others_and_the_room_outlives_the_server(serve):
    lobby = serve()
    ann = hosting(lobby, visitor(lobby, "ann"))
    bo = Guest(ann.url, "Bo")
    assert (ann.frame["room"]["host"], bo.frame["room"]["host"]) == (True, False)
    ann.ask("deal")
    ann.ask("move", move="throw")
    lobby.close()
    lobby = serve(lobby.server.port)
    bo.connect()
    assert (bo.frame["step"], bo.frame["status"]) == (1, "Bo: your throw.")
    again = visitor(lobby, "ann")
    enter = again.ask("resume", id=again.frame["earlier"][0]["id"])["enter"]
    assert Guest(lobby.url + enter["path"], token=enter["token"]).frame["can"]["host"]
    assert len(lobby.rooms) == 1


def test_visitors_and_rooms_are_limited(serve, monkeypatch):
    monkeypatch.setattr(served, "MAX_VISITS", 1)
    monkeypatch.setattr(served, "MAX_ROOMS", 1)
    lobby = serve()
    ann = visitor(lobby, "ann")
    with pytest.raises(ConnectionClosed, match="4013"):
        Guest(lobby.url)
    host = hosting(lobby, ann)
    assert "full" in ann.ask("invite", **GOOSE)["notice"]
    host.cut()
    until(lambda: "enter" in ann.ask("invite", **GOOSE))


def test_a_password_guards_the_lobby_but_not_an_invitation(serve):
    lobby = serve(0, "ключ")
    assert fetch(lobby.url).status == fetch(lobby.url + "?token=no").status == 403
    with pytest.raises(InvalidStatus, match="403"):
        Guest(lobby.url)
    right = b"token=%D0%BA%D0%BB%D1%8E%D1%87"
    cookie = fetch(lobby.url, right).headers["Set-Cookie"].split(";")[0]
    host = hosting(lobby, Guest(lobby.url, additional_headers={"Cookie": cookie}))
    assert Guest(host.url, "Bo").frame["room"]["phase"] == "seating"
    for _ in range(MAX_TRIES):
        fetch(lobby.url, b"token=no")
    assert fetch(lobby.url, right).status == 429


@pytest.mark.parametrize(
    ("line", "started"),
    [
        ("", ("localhost", 8866, "")),
        ("--ip 0.0.0.0 --port=9 --token=word --no-browser --allow-root", ("0.0.0.0", 9, "word")),
        ("--theme=dark", "Voilà"),
        ("edited", "Voilà"),
    ],
)
def test_which_server_the_command_starts(line, started, tmp_path, monkeypatch):
    calls = []
    monkeypatch.chdir(tmp_path)
    (tmp_path / "edited").mkdir()
    (tmp_path / "edited/lobby.ipynb").write_text("{}")
    monkeypatch.setattr(cli, "_serve", lambda *_: calls.append("Voilà"))
    monkeypatch.setattr(
        "tabletop_widgets.serving.lobby", lambda f: calls.append((f.ip, f.port, f.token))
    )
    cli.main(["--lobby", *line.split()])
    assert calls == [started]
