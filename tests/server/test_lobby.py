"""The served lobby: one process, and many visitors."""

import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tabletop_widgets.server import app, pages, password
from tabletop_widgets.server import lobby as served
from tabletop_widgets.session.lobby.game_files import games_in
from tests.server.guest import Guest, fetch, until
from tests.session.test_game_files import PIG, START

GOOSE = {"game": "goose", "seats": [{"name": "Ann", "bot": ""}] * 2, "options": {}}


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.setattr(pages, "WRONG_TRY", 0)
    servers = []

    def serve(port=0, password="", games=None):
        servers.append(served.ServedLobby(app.Server("127.0.0.1", [port]), password, games))
        servers[-1].url = servers[-1].link["url"]
        return servers[-1]

    yield serve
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


def test_a_visitor_invites_others_and_the_room_outlives_the_server(serve, returning):
    lobby = serve()
    ann = hosting(lobby, visitor(lobby, "ann"))
    bo = Guest(ann.url, "Bo")
    assert (ann.frame["room"]["host"], bo.frame["room"]["host"]) == (True, False)
    ann.ask("deal")
    ann.ask("move", move="throw")
    lobby.close()
    with returning(bo):
        lobby = serve(urlsplit(lobby.url).port)
    assert bo.frame["room"]["phase"] == "playing"
    assert (bo.frame["step"], bo.frame["status"]) == (1, "Bo: your throw.")
    again = visitor(lobby, "ann")
    enter = again.ask("resume", id=again.frame["earlier"][0]["id"])["enter"]
    assert Guest(lobby.url + enter["path"], token=enter["token"]).frame["can"]["host"]
    assert len(lobby.server.sessions) == 1


def test_a_room_of_a_files_game_waits_out_restarts_without_its_rules(serve, returning, tmp_path):
    def restart(source, port=0):
        (path := tmp_path / "pig.py").write_text(source)
        return serve(port, games=games_in([path] if source else []))

    lobby = restart(PIG)
    enter = visitor(lobby, "ann").ask("invite", **START)["enter"]
    ann = Guest(lobby.url + enter["path"], token=enter["token"])
    bo = Guest(ann.url, "Bo")
    ann.ask("deal")
    ann.ask("move", move="hold")
    for source in "", PIG.replace("apply(self, state, move)", "apply(self)"):
        lobby.close()
        lobby = restart(source)
        assert not lobby.server.sessions
    lobby.close()
    with returning(bo):
        restart(PIG, urlsplit(ann.url).port)
    assert (bo.frame["title"], bo.frame["step"], bo.frame["status"]) == ("Pig", 1, "Bo: your move.")


def test_a_copy_of_a_rooms_game_is_played_apart_from_the_room(serve):
    lobby = serve()
    ann = hosting(lobby, visitor(lobby, "ann"))
    Guest(ann.url, "Bo")
    ann.ask("deal")
    other_tab = visitor(lobby, "ann")
    (row,) = other_tab.frame["earlier"]
    assert row["resume"] == "Open a copy"
    assert "enter" not in other_tab.ask("resume", id=row["id"])
    other_tab.ask("move", move="throw")
    ann.ask("sync")
    assert (other_tab.frame["step"], ann.frame["step"], ann.frame["room"]["host"]) == (1, 0, True)


def test_a_room_keeps_its_pace_when_the_server_is_restarted(serve):
    lobby = serve()
    ann = hosting(lobby, visitor(lobby, "ann"))
    ann.ask("deal")
    ann.ask("pace", speed="slow", timed=False)
    lobby.close()
    serve(urlsplit(lobby.url).port)
    ann.connect()
    assert (ann.frame["room"]["speed"], ann.frame["room"]["timed"]) == ("slow", False)


def test_visitors_and_rooms_are_limited(serve, monkeypatch):
    monkeypatch.setattr(served, "MAX_VISITS", 1)
    monkeypatch.setattr(app, "MAX_SESSIONS", 1)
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


def cookie_of(lobby, word):
    return fetch(f"{lobby.url}?token={word}").headers["Set-Cookie"].split(";")[0]


def test_an_old_tab_and_the_typos_of_a_class_never_bar_the_right_password(serve):
    lobby = serve(0, "right")
    cookie = cookie_of(lobby, "right")
    for _ in range(30):
        assert fetch(lobby.url, b"token=wrong").status == 403
        with pytest.raises(InvalidStatus, match="403"):
            Guest(lobby.url, additional_headers={"Cookie": cookie + "stale"})
    assert fetch(lobby.url, Cookie=cookie).status == 200
    assert cookie_of(lobby, "right") == cookie


def test_servers_on_two_ports_leave_each_others_cookies_alone(serve):
    first, second = serve(0, "one"), serve(0, "two")
    jar = dict(cookie_of(*each).split("=") for each in [(first, "one"), (second, "two")])
    cookies = "; ".join(map("=".join, jar.items()))
    assert [fetch(each.url, Cookie=cookies).status for each in (first, second)] == [200, 200]
    first.close()


def test_a_cookie_outlasts_a_restart_and_cannot_be_made_from_the_password_alone(
    serve, monkeypatch, tmp_path
):
    cookie, statuses = cookie_of(lobby := serve(0, "right"), "right"), []
    for _computer in "the same", "another":
        lobby.close()
        lobby = serve(urlsplit(lobby.url).port, "right")
        statuses.append(fetch(lobby.url, Cookie=cookie).status)
        monkeypatch.setenv("TABLETOP_WIDGETS_HOME", str(tmp_path))
    assert statuses == [200, 403]


def test_guesses_that_are_sent_together_are_still_delayed_one_by_one(serve, monkeypatch):
    lobby, delays = serve(0, "right"), []

    async def sleep(_seconds):
        delays.append("begins")
        await asyncio.sleep(0.03)
        delays.append("ends")

    monkeypatch.setattr(password, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    with ThreadPoolExecutor(8) as guessers:
        list(guessers.map(lambda n: fetch(f"{lobby.url}?token={n}"), range(8)))
    assert delays == ["begins", "ends"] * 8


def test_an_invitation_keeps_the_forms_names_and_bots_and_outlives_the_server(serve):
    lobby = serve()
    seats = [{"bot": "strong", "name": "Robo"}, {"name": "Ann"}, {"bot": "casual"}, {"name": "Bo"}]
    visitor(lobby, "ann").ask("invite", game="ludo", seats=seats)
    (room,) = lobby.server.sessions.values()
    bo = Guest(room.link["url"], "Bo")
    chairs = [(chair["who"], chair["name"]) for chair in bo.frame["room"]["chairs"]]
    assert chairs == [("strong", "Robo"), (0, "Ann"), ("", ""), (1, "Bo")]
    lobby.close()
    (again,) = serve().server.sessions.values()
    assert again.address.invitation == room.address.invitation
    assert [person.name for person in again.roster.everyone] == ["Ann", "Bo"]


def test_an_invitation_has_a_seat_for_each_guest_until_the_game_is_full(serve):
    lobby = serve()
    visitor(lobby, "ann").ask("invite", game="goose", seats=[{"name": "Ann"}, {"bot": "casual"}])
    (room,) = lobby.server.sessions.values()
    guests = [Guest(room.link["url"], name) for name in ("Bo", "Cy", "Di", "Ed")]
    assert [chair["who"] for chair in guests[-1].frame["room"]["chairs"]] == [0, 1, 2, 3]


def test_an_invitation_draws_lots_if_the_form_says_so(serve, monkeypatch):
    monkeypatch.setattr("random.Random.randrange", lambda self, count: count - 1)
    lobby = serve()
    visitor(lobby, "ann").ask("invite", game="draughts", seats=[{"name": "Ann"}, {}], lots=True)
    (room,) = lobby.server.sessions.values()
    Guest(room.link["url"], "Bo")
    room.start()
    assert [player.name for player in room.table.match.players] == ["Bo", "Ann"]


EXITING = """
import atexit
from tabletop_widgets.server.loop import Loop

async def page_closes():
    return await loop.work(print, "too late")

loop = Loop()
atexit.register(lambda: print(loop.wait_for(page_closes())))
"""


def test_a_page_that_closes_while_python_exits_logs_nothing():
    done = subprocess.run([sys.executable, "-c", EXITING], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("None\n", "")
