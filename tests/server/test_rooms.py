"""Rooms over real sockets. Everything binds and connects on loopback."""

import gzip
import json
import random
import re
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus

import tabletop_widgets as tw
from tabletop_widgets.engine.leaks import hidden_cards, twin
from tabletop_widgets.scene.drawing import is_race
from tabletop_widgets.server import addresses, pages, sockets
from tabletop_widgets.session.table.odds_panel import OddsPanel
from tests.browser.lab import ROOT
from tests.own_games import Nim
from tests.server.guest import Guest, fetch, until
from tests.widgets.page import Page


@pytest.fixture
def host(monkeypatch):
    monkeypatch.setattr(pages, "WRONG_TRY", 0)
    rooms = []

    def host(*game, **options):
        rooms.append(tw.host(*game, **{"ip": "127.0.0.1", "speed": "instant"} | options))
        return rooms[-1]

    yield host
    for room in rooms:
        room.close()


def is_listening(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(url).port)) == 0


def test_a_users_own_game_from_joining_to_closing(host):
    room = host(Nim(sticks=3))
    ann, bo = Guest(room.url, "Ann"), Guest(room.url, "<b>Bo</b>")
    room.start()
    ann.wait(lambda: "items" in ann.frame).ask("move", move="1")
    bo.wait(lambda: bo.frame.get("step") == 1).ask("move", move="2")
    assert (room.match.result.winners, room.result) == ((1,), room.match.result)
    assert Page(room).frame["status"] == bo.frame["status"] == "<b>Bo</b> wins!"
    room.close()
    assert not is_listening(room.url)
    ann.wait(lambda: ann.frame["room"]["phase"] == "closed")
    with pytest.raises(tw.TabletopError, match="closed"):
        room.start()


def test_the_host_is_shown_the_link_and_who_can_reach_it(host):
    room = host("goose", players=[tw.bot("strong"), "anyone"])
    ann = Guest(room.url, "Ann")
    about = Page(room).frame["room"]
    assert [chair["who"] for chair in about["chairs"]] == ["strong", 1]
    assert (about["link"]["url"], about["link"]["code"][:4]) == (room.url, "<svg")
    assert about["link"]["reach"] == "Only this computer can open this link."
    assert ann.frame["room"]["link"] is None
    assert room.url not in repr(room) + room._still()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"ip": 7}, "ip is"),
        ({"port": 70000}, "port"),
        ({"players": 9}, "players"),
        ({"seed": "x"}, "seed"),
    ],
)
def test_bad_arguments_are_named(host, options, words):
    with pytest.raises(tw.TabletopError, match=words):
        host("belote", **options)


def test_a_port_that_is_taken_is_named(host):
    with pytest.raises(tw.TabletopError, match="in use"):
        host("goose", port=urlsplit(host("goose").url).port)


def test_the_page_is_small_and_names_no_other_host(host):
    url = host("goose").url
    files = [fetch(url + name, **{"Accept-Encoding": "gzip"}) for name in pages.FILES]
    assert "default-src 'none'" in files[0].headers["Content-Security-Policy"]
    zipped = [file.read() for file in files]
    assert sum(map(len, zipped)) < 150_000
    hosts = re.findall(rb"https?://([\w.]+)", b"".join(map(gzip.decompress, zipped)))
    assert set(hosts) <= {b"www.w3.org"}  # SVG's namespace
    assert fetch(url[:-1]).headers["Location"] == url.split("/")[-2] + "/"


def test_only_the_invitation_and_our_own_origin_get_in(host, monkeypatch):
    url, waits = host("goose").url, []
    for path in "../", "../../", "table.js", "..%2f..%2fcli.py":
        assert fetch(url + path).status == 404
    with pytest.raises(InvalidStatus, match="403"):
        Guest(url, origin="http://localhost:1")

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(pages, "WRONG_TRY", 7)
    for module in pages, sockets:
        monkeypatch.setattr(
            module, "asyncio", SimpleNamespace(**vars(module.asyncio) | {"sleep": sleep})
        )
    assert fetch(url[:-2] + "/").status == 404
    with pytest.raises(InvalidStatus, match="404"):
        Guest(url[:-2] + "/")
    guesser = Guest(url, token="guess")
    assert (guesser.frame["room"]["phase"], len(guesser.token)) == ("joining", 32)
    assert waits == [7, 7, 7]


@pytest.mark.parametrize("id", [id for id, game in tw.GAMES.items() if game.hidden])
def test_the_bytes_on_the_wire_hold_nothing_hidden(host, id):
    game, rng, seed = tw.game(id), random.Random(1), 918273645546372819
    room = host(id, seed=seed, speed="slow")
    guests = [Guest(room.url, f"P{n}") for n in range(game.players + 1)]
    room.start()
    match, watched = room.match, {0: guests[0], None: guests[-1]}
    unseen = {seat: set(game.pack) for seat in watched}
    with match.lock:
        while len(match.steps) < 14 and not match.result:
            match.push(rng.choice(match.moves()))
        room._room.pacer.wait()  # no deal while the test looks
    for seat, guest in watched.items():
        guest.ask("hint"), guest.ask("odds"), guest.ask("save")
        states = [step.state for step in match.history]
        for state in states:
            secret = hidden_cards(game, state, seat)
            unseen[seat] = {c for c in unseen[seat] if secret.count(c) >= game.pack.count(c)}
        told = " ".join(match.log(seat))
        wire, real, last = " ".join(guest.heard), guest.frame, match.history[-1]
        for card in unseen[seat] if hasattr(game.pack[0], "spoken") else ():
            if card.spoken not in told and str(card) not in told + " ".join(
                map(str, match.moves())
            ):
                assert f'"{card}"' not in wire
        assert not any(
            secret in wire
            for secret in (str(seed), "checksum", guests[1].token)
            if secret != guest.token
        )
        match.history[-1] = last._replace(state=twin(game, last.state, seat, rng))
        guest.ask("sync")
        match.history[-1] = last
        assert guest.frame | {"serial": 0} == real | {"serial": 0}


def play_with_cuts(room, moves, cuts):
    """Each move is sent again after a cut, as a page does. Returns the steps."""
    guests, rng = [Guest(room.url, name) for name in ("Ann", "Bo")], random.Random(1)
    room.start()
    for _ in range(moves):
        match = until(lambda: not room.match.is_automatic and room.match)
        if match.result:
            break
        guest, step = guests[max(match.actor, 0)], len(match.history)
        guest.wait(lambda: guest.frame.get("step") == step)  # noqa: B023
        move = {"move": str(rng.choice(match.moves())), "revision": guest.frame["revision"]}
        if cuts and cuts.random() < 0.3:
            if cuts.random() < 0.7:
                guest.send("move", **move)
            guest.cut()
            guest.connect()
        assert not guest.ask("move", **move).get("failed")
        assert not is_race(match)
    return until(lambda: not room.match.is_automatic and room.match).steps


def test_cut_connections_lose_and_double_no_move(host):
    games = [
        play_with_cuts(host("seven", 2, seed=3, rounds=20), 100, cuts)
        for cuts in (None, random.Random(2))
    ]
    assert games[0] == games[1] and len(games[0]) >= 100


def test_a_flood_or_a_huge_message_closes_only_that_socket(host, monkeypatch):
    monkeypatch.setattr(sockets, "RATE", 0)
    room = host("goose")
    ann, flood, huge = (Guest(room.url, name) for name in ("Ann", "Flood", "Huge"))
    with suppress(ConnectionClosed):
        huge.send("join", name="x" * sockets.GUEST_BYTES)
        for _ in range(sockets.BURST):
            flood.socket.send("junk")
    for guest, code in (flood, sockets.TOO_FAST), (huge, 1009):
        with pytest.raises(ConnectionClosed) as closed:
            guest.wait(lambda: False)
        assert closed.value.rcvd.code == code
    room.start()
    assert ann.wait(lambda: "items" in ann.frame).frame["offers"]


def test_a_stalled_guest_skips_frames_and_holds_up_nobody(host):
    room = host("seven", 2, seed=3, rounds=20)
    ann = Guest(room.url, "Ann")
    stalled = Guest(room.url, "Bo", max_queue=1)
    room.start()
    (never,) = (page.__self__ for page in room._room.guest(stalled.token).pages)
    never._writer = SimpleNamespace(done=lambda: False)  # as when its buffers are full
    for _ in range(50):
        room.match.play(room.match.moves()[-1])
    ann.wait(lambda: ann.frame.get("step") == len(room.match.steps))
    assert (len(never._outbox), stalled.frame["room"]["phase"]) == (1, "seating")


@pytest.mark.slow
def test_only_a_page_that_stops_answering_pings_is_cut_off(host, monkeypatch):
    monkeypatch.setattr(sockets, "HEARTBEAT", 1)
    room, may_go_on = host("goose"), threading.Event()
    idle, slow, dead = (Guest(room.url, name, max_queue=None) for name in ("Idle", "Slow", "Dead"))
    monkeypatch.setattr(OddsPanel, "work", lambda *_: may_go_on.wait() and {"note": "late"})
    dead.socket.protocol.send_frame = lambda frame: None
    room.start()
    idle.wait(lambda: "items" in idle.frame).ask("move", move="throw")
    slow.wait(lambda: slow.frame.get("step") == 1).send("odds")
    try:
        idle.wait(lambda: idle.frame["room"]["people"][3]["away"])
    finally:
        may_go_on.set()
    slow.wait(lambda: "late" in slow.heard[-1]).ask("sync")
    assert [person["away"] for person in slow.frame["room"]["people"][1:]] == [False, False, True]


def test_a_guest_who_returns_while_the_room_is_reopening_keeps_their_seat(host, returning):
    room = host("goose", seed=1)
    ann = Guest(room.url, "Ann")
    room.start()
    room._suspend()
    with returning(ann):
        host("goose")
    assert ann.frame["room"]["phase"] == "playing" and ann.frame["offers"]


def test_a_room_for_a_users_game_reopens_at_the_game_of_ours_that_it_went_on_to(host):
    room = host(Nim(sticks=3), speed="slow")
    ann, page = Guest(room.url, "Ann"), Page(room)
    page.send("start", game="goose", seats=[{"name": "", "bot": ""}] * 2, options={})
    room.start()
    room._suspend()
    again = host(Nim(sticks=3), speed="slow")
    assert (again.url, again.match.game.id) == (ann.url, "goose")


def test_strangers_and_spare_pages_are_limited(host, monkeypatch):
    monkeypatch.setattr(sockets, "MAX_STRANGERS", 2)
    room = host("goose")
    ann = Guest(room.url, "Ann")
    kept = [Guest(room.url), Guest(room.url)]
    with pytest.raises(ConnectionClosed, match=str(sockets.FULL)):
        Guest(room.url)
    kept += [Guest(room.url, token=ann.token) for _ in range(sockets.MAX_PAGES)]
    with pytest.raises(ConnectionClosed, match=str(sockets.REPLACED)):
        ann.wait(lambda: False)


def test_any_bytes_get_a_refusal(host):
    ann = Guest(host("goose").url, "Ann")
    values = st.recursive(st.none() | st.integers() | st.text(), st.lists, max_leaves=4)
    objects = st.dictionaries(st.sampled_from(["type", "buffers", "from", "revision"]), values)

    @given(st.binary() | st.text() | objects.map(json.dumps) | st.just("[" * 9000))
    def send(message):
        ann.socket.send(message)
        while "reply" not in (answer := ann.read()):
            pass
        assert "makes no sense" in answer["reply"]["notice"]

    send()


HOST = """
import sys, tabletop_widgets as tw
room = {}
print(room.url, flush=True)
for line in sys.stdin:
    room.start()
"""


@pytest.mark.slow
@pytest.mark.parametrize("again", ["tw.host('crazy_eights', ip='127.0.0.1')", "tw.resume()"])
def test_a_killed_host_resumes_with_everyone_in_their_places(again):
    def script(call):
        command, pipe = [sys.executable, "-c", HOST.format(call)], subprocess.PIPE
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=ROOT)

    with script("tw.host('crazy_eights', ip='127.0.0.1', seed=1)") as first:
        try:
            url = first.stdout.readline().strip()
            ann, bo = Guest(url, "Ann"), Guest(url, "Bo")
            print(file=first.stdin, flush=True)
            ann.wait(lambda: "items" in ann.frame).ask("move", move=ann.frame["offers"][0]["move"])
            before = bo.wait(lambda: bo.frame.get("step") == ann.frame["step"]).frame
        finally:
            first.kill()
    with script(again) as second:
        assert second.stdout.readline().strip() == url
        bo.connect()
        assert (bo.frame["items"], bo.frame["log"]) == (before["items"], before["log"])
        assert bo.frame["revision"] > before["revision"]


def test_the_notebooks_lobby_invites_and_comes_back(monkeypatch):
    monkeypatch.setattr(addresses, "of_this_computer", lambda: ["127.0.0.1"])
    lobby = tw.lobby(disable=["hints"])
    page = Page(lobby)
    page.send("invite", game="draughts", seats=[{"name": "", "bot": ""}] * 2, options={"rows": 3})
    ann = Guest(page.frame["room"]["link"]["url"], "Ann")
    page.send("deal")
    assert (lobby.match.game.rows, lobby.match.players[0].name) == (3, "Ann")
    assert "switched off" in ann.wait(lambda: "items" in ann.frame).ask("hint")["notice"]
    lobby._suspend()
    assert not is_listening(ann.url)
    page.send("gallery")
    page.send("resume", id=page.frame["earlier"][0]["id"])
    ann.connect()
    assert ann.frame["offers"]
    page.send("close")
    assert not is_listening(ann.url)
