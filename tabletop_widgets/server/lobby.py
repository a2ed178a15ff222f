"""`tabletop-widgets --lobby`: one process, in which each visitor has their own games and rooms."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from secrets import token_urlsafe
from time import monotonic, time
from typing import Any

from tabletop_widgets import folders
from tabletop_widgets.engine import Game
from tabletop_widgets.engine.seats import Player
from tabletop_widgets.i18n import ENGLISH, Language
from tabletop_widgets.session.lobby.entries import whole_box
from tabletop_widgets.session.lobby.schema import LobbyReply
from tabletop_widgets.session.lobby.session import LobbySession, Rooms
from tabletop_widgets.session.protocol import Client
from tabletop_widgets.session.room.session import RoomSession
from tabletop_widgets.session.store import Store
from tabletop_widgets.session.table.autosave import Autosaves, Unfinished
from tabletop_widgets.session.table.table import BesideTheBox

from . import rooms
from .app import Server
from .sockets import FULL, HOST_BYTES, REPLACED, SessionSocket

MAX_VISITS = 300
LINGER = 600  # seconds for which a closed page's table waits for it


class ServedLobby:
    """Makes the lobby a server's home page, and starts that server."""

    def __init__(
        self, server: Server, password: str = "", games: BesideTheBox | None = None
    ) -> None:
        self.server, self.link, self.games = server, server.port.link(""), games
        self.visits: dict[str, Visit] = {}  # by the token of a browser's tab
        whole_box(ENGLISH)  # it takes a second, for which no socket should wait
        self._reopen_rooms()  # first, or a guest who is quick to return would find no room
        server.set_home(LobbySocket, password, lobby=self)
        server.start()

    def close(self) -> None:
        for visit in list(self.visits.values()):
            visit.end()
        self.server.close()

    def _reopen_rooms(self) -> None:
        for autosaves in Autosaves(Store(folders.autosaves())).of_hosts():
            for found in rooms.cut_off(autosaves):
                # A user's edited rules may fail in any way. Its visitor is told when they try it.
                with suppress(Exception):
                    lobby = LobbySession(autosaves, games=self.games)
                    rules = lobby.saved.rules_for(found.save) if found.save else None
                    rooms.reopen(lobby, found, rules, self.server)

    def visit(self, token: str) -> "Visit | None":
        """Return the visit that has this token, or a new one, or None if the lobby is full."""
        gone = sorted((v for v in self.visits.values() if not v.socket), key=lambda v: v.left)
        for visit in gone:
            if visit.token != token and (
                visit.left < monotonic() - LINGER or len(self.visits) >= MAX_VISITS
            ):
                self.server.loop.work(self.visits.pop(visit.token).end)
        if token in self.visits or len(self.visits) >= MAX_VISITS:
            return self.visits.get(token)
        visit = Visit(self.server, self.games)
        self.visits[visit.token] = visit
        return visit


class Visit:
    """One tab's lobby. It outlives a reload."""

    def __init__(self, server: Server, games: BesideTheBox | None) -> None:
        self.server, self.token, self.left = server, token_urlsafe(24), 0.0
        self.socket: LobbySocket | None = None
        self.client = Client("host", seats=None)
        self.session = LobbySession(Autosaves(Store(folders.autosaves()), shared=True), games=games)
        self.session.rooms = Rooms(self.invite, self.reopen)
        self.session.table.first_revision = int(1000 * time())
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
            self.session.table.show(is_shown)

    def end(self) -> None:
        with self._lock:
            self.session.table.clear()

    def invite(self, game: Game, players: Sequence[Player], lots: bool, name: str) -> LobbyReply:
        return self._enter(rooms.invite(self.session, game, self.server, players, lots, name))

    def reopen(self, found: Unfinished, rules: Game | None) -> LobbyReply:
        return self._enter(rooms.reopen(self.session, found, rules, self.server))

    def _enter(self, room: RoomSession) -> LobbyReply:
        room.give_host(token := token_urlsafe(24))
        return {"enter": {"path": f"room/{room.address.invitation}/", "token": token}}


class LobbySocket(SessionSocket):
    max_message_size, chooses_games = HOST_BYTES, True

    def initialize(self, lobby: ServedLobby, **shared: Any) -> None:  # type: ignore[override]
        super().initialize(**shared)
        self.lobby = lobby
        self.visit: Visit | None = None

    async def open(self, *_: str, **__: str) -> None:
        if not (visit := self.lobby.visit(self.token)):
            self.close(FULL)
            return
        if visit.socket:
            visit.socket.close(REPLACED)
        self.visit, self.session, visit.socket = visit, visit.session, self
        self.begin()
        await self.welcome(visit.token)
        await self.loop.work(visit.greet, self.language)

    def receive(self, message: Any, buffers: Sequence[bytes]) -> None:
        assert self.visit
        self.visit.receive(message, buffers)

    def on_close(self) -> None:
        super().on_close()
        if self.visit and self.visit.socket is self:
            self.visit.socket, self.visit.left = None, monotonic()
            self.loop.work(self.visit.show, False)
