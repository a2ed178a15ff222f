"""`tabletop-widgets --lobby`: one process, in which each visitor has their own games and rooms."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from secrets import token_urlsafe
from time import monotonic, time
from typing import Any

from tabletop_widgets import folders
from tabletop_widgets.engine import Game, SetupError, TabletopError
from tabletop_widgets.i18n import ENGLISH, Language, tr
from tabletop_widgets.session.autosave import ROOM, Autosaves, Unfinished
from tabletop_widgets.session.gallery import whole_box
from tabletop_widgets.session.lobby import LobbySession, Rooms
from tabletop_widgets.session.protocol import Client, Reply
from tabletop_widgets.session.room import record
from tabletop_widgets.session.room.room import RoomSession

from . import addresses, pages
from .loop import Server
from .password import Password, PasswordPage
from .sockets import FULL, HOST_BYTES, REPLACED, SessionSocket, room_routes

MAX_VISITS, MAX_ROOMS = 300, 100
LINGER = 600  # seconds for which a closed page's table waits for it


class LobbyServer:
    def __init__(self, ip: str, port: int, password: str = "") -> None:
        self.ip, self.server = ip, Server(ip, port)
        self.url = addresses.origin(ip, self.server.port) + "/"
        self.visits: dict[str, Visit] = {}  # by the token of a browser's tab
        self.rooms: dict[str, RoomSession] = {}  # by invitation
        self._lock = threading.Lock()
        whole_box(ENGLISH)  # it takes a second, for which no socket should wait
        gate = {"password": Password(password)}
        self.server.serve(
            [
                ("/socket", LobbySocket, {"lobby": self} | gate),
                (f"/{pages.FILE}", PasswordPage, gate),
                *room_routes(self.server, self.rooms.get),
            ]
        )
        self._reopen_rooms()

    def close(self) -> None:
        for room in list(self.rooms.values()):
            room.close(is_for_good=False)
        for visit in list(self.visits.values()):
            visit.end()
        self.server.close()

    def _reopen_rooms(self) -> None:
        for folder in {file.parent for file in folders.autosaves().glob(f"visitors/*/*{ROOM}")}:
            autosaves = Autosaves(folder)
            for found in autosaves.unfinished():
                if found.has_room and not found.open_in and found.time > time() - record.RECENT:
                    with suppress(TabletopError):  # its visitor is told when they try it
                        self.reopen(found, autosaves)

    def new_room(self, autosaves: Autosaves | None, address: record.Address) -> RoomSession:
        with self._lock:
            if len(self.rooms) >= MAX_ROOMS:
                self._close_an_empty_room()
            room = self.rooms[address.invitation] = RoomSession(self.server.later, autosaves)
        room.address = address

        def forget() -> None:
            self.rooms.pop(address.invitation, None)

        room.on_close = forget
        url = f"{self.url}room/{address.invitation}/"
        room.set_link(addresses.link(url, addresses.reach(self.ip)))
        return room

    def _close_an_empty_room(self) -> None:
        for room in list(self.rooms.values()):
            if not any(guest.pages for guest in room.party.everyone):
                return room.close(is_for_good=False)
        raise SetupError(tr("This server is full: it takes {limit:room}.", limit=MAX_ROOMS))

    def reopen(self, found: Unfinished, autosaves: Autosaves | None) -> RoomSession:
        if not (kept := record.read(found.path)):
            raise SetupError(tr("That room's file is damaged, or is from a newer version."))
        room = self.new_room(autosaves, kept.address)
        try:
            room.reopen(found, kept)
        except BaseException:
            room.close(is_for_good=False)
            raise
        return room

    def visit(self, token: str) -> "Visit | None":
        """None if the server is full."""
        gone = sorted((v for v in self.visits.values() if not v.socket), key=lambda v: v.left)
        for visit in gone:
            if visit.token != token and (
                visit.left < monotonic() - LINGER or len(self.visits) >= MAX_VISITS
            ):
                self.server.work(self.visits.pop(visit.token).end)
        if token in self.visits or len(self.visits) >= MAX_VISITS:
            return self.visits.get(token)
        visit = Visit(self)
        self.visits[visit.token] = visit
        return visit


class Visit:
    """One tab's lobby. It outlives a reload."""

    def __init__(self, lobby: LobbyServer) -> None:
        self.lobby, self.token, self.left = lobby, token_urlsafe(24), 0.0
        self.socket: LobbySocket | None = None
        self.client = Client("host", seats=None)
        self.session = LobbySession(Autosaves(folders.autosaves(), shared=True))
        self.session.rooms = Rooms(self.invite, self.reopen, self.can_reopen)
        self.session.first_revision = int(1000 * time())
        self.session.join(self.client)
        self._lock = threading.Lock()  # a session's own changes with its match

    def receive(self, message: Any, buffers: Sequence[bytes] = ()) -> None:
        with self._lock:
            for delivery in self.session.handle(self.client, message, buffers):
                if socket := self.socket:
                    socket.deliver(delivery)

    def greet(self, language: Language) -> None:
        with self._lock:
            self.session.speak(self.client, language)
            self.session.refresh()
        self.receive({"type": "sync", "revision": 0})

    def show(self, is_shown: bool) -> None:
        with self._lock:
            self.session.show(is_shown)

    def end(self) -> None:
        with self._lock:
            self.session.clear()

    def invite(self, game: Game, name: str) -> Reply:
        room = self.lobby.new_room(self.session.autosaves, record.Address())
        room.propose(game)
        if name.strip():
            room.party.rename(room.party.host, name)
        room.party.sit(room.party.host, 0)
        return self._enter(room)

    def can_reopen(self, found: Unfinished) -> bool:
        return found.open_in != "another process"

    def reopen(self, found: Unfinished, rules: Game | None) -> Reply:
        kept = record.read(found.path)
        room = kept and self.lobby.rooms.get(kept.address.invitation)
        return self._enter(room or self.lobby.reopen(found, self.session.autosaves))

    def _enter(self, room: RoomSession) -> Reply:
        room.give_host(token := token_urlsafe(24))
        return {"enter": {"path": f"room/{room.address.invitation}/", "token": token}}


class LobbySocket(SessionSocket):
    max_message_size, chooses_games = HOST_BYTES, True

    def initialize(self, lobby: LobbyServer, password: Password) -> None:  # type: ignore[override]
        super().initialize(lobby.server)
        self.lobby, self.password = lobby, password
        self.visit: Visit | None = None

    def prepare(self) -> None:
        if not self.password.admits(self):
            self.send_error(403)

    async def open(self, *_: str, **__: str) -> None:
        if not (visit := self.lobby.visit(self.token)):
            self.close(FULL)
            return
        if visit.socket:
            visit.socket.close(REPLACED)
        self.visit, self.session, visit.socket = visit, visit.session, self
        self.begin()
        await self.welcome(visit.token)
        await self.server.work(visit.greet, self.language)

    def receive(self, message: Any, buffers: Sequence[bytes]) -> None:
        assert self.visit
        self.visit.receive(message, buffers)

    def on_close(self) -> None:
        super().on_close()
        if self.visit and self.visit.socket is self:
            self.visit.socket, self.visit.left = None, monotonic()
            self.server.work(self.visit.show, False)
