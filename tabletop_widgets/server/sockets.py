"""The WebSocket between a page and a session.

A page offers two subprotocols: `tabletop`, and its token if it has one. That keeps the token out of
addresses and logs. It lists its viewer's `languages` in the query. It is first sent its `token`
and its `speech`, then what `session/wire.py` describes, and an empty object as a heartbeat.
"""

import asyncio
import json
from collections import deque
from collections.abc import Callable, Sequence
from secrets import token_urlsafe
from time import monotonic
from typing import Any

from tornado.ioloop import PeriodicCallback
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from tabletop_widgets.i18n.catalogues import preferred
from tabletop_widgets.session.devices import Devices, Guest
from tabletop_widgets.session.lobby import LobbySession
from tabletop_widgets.session.protocol import Delivery, Json, Session, speech
from tabletop_widgets.session.wire import Wire

from . import pages
from .loop import Server
from .password import Password

PROTOCOL = "tabletop"
GUEST_BYTES, HOST_BYTES = 64_000, 11_000_000  # of a message; a host may upload a save
BURST, RATE = 400, 200  # messages at once, and a second
MAX_WAITING = 200  # replies that a stalled page has not taken
MAX_PAGES, MAX_STRANGERS = 5, 250  # of one guest; of those in a room who have not joined
HEARTBEAT = 5  # seconds
LONGEST_REST = 0.05
# Why a socket is closed. `js/src/socket.ts` puts these into words.
TOO_FAST, FULL, REPLACED = 4008, 4013, 4009


class BaseSocket(WebSocketHandler):
    """Tornado refuses a page from another origin."""

    ping_interval = ping_timeout = 2 * HEARTBEAT

    @property
    def offered(self) -> list[str]:
        header = self.request.headers.get("Sec-WebSocket-Protocol", "")
        return [part.strip() for part in header.split(",")][:2]

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        return PROTOCOL if PROTOCOL in subprotocols else None


class SessionSocket(BaseSocket):
    """It handles one message at a time, and a page that is slow to read skips frames."""

    session: Session
    chooses_games = False  # so it needs the gallery at once

    def initialize(self, server: Server) -> None:
        self.server, self.token = server, "".join(self.offered[1:])
        self._outbox: deque[Delivery] = deque()
        self._wire = Wire(self._catalogue)
        self.language = preferred(self.get_argument("languages", "").split(","))
        self._credit, self._credited = float(BURST), monotonic()
        self._writer: asyncio.Future[None] | None = None
        self._beat = PeriodicCallback(self._heartbeat, 1000 * HEARTBEAT)

    def begin(self) -> None:
        self.set_nodelay(True)
        self.server.connections.add(self)
        self._beat.start()

    def on_close(self) -> None:
        self.server.connections.discard(self)
        self._beat.stop()

    def receive(self, message: Any, buffers: Sequence[bytes]) -> None:
        """On a worker thread."""
        raise NotImplementedError

    async def on_message(self, text: str | bytes) -> None:
        began = monotonic()
        self._credit = min(BURST, self._credit + (began - self._credited) * RATE) - 1
        self._credited = began
        if self._credit < 0:
            self.close(TOO_FAST)
        if self.ws_connection:
            await self.server.work(self.receive, *self._wire.read(text))
            if self._credit < BURST - 10:  # a busy page gets at most half of the processor
                await asyncio.sleep(min(LONGEST_REST, monotonic() - began))

    def deliver(self, delivery: Delivery) -> None:
        """From any thread."""
        self.server.soon(self._queue, delivery)

    def _queue(self, delivery: Delivery) -> None:
        if delivery.kind == "frame":
            block = delivery.content.get("block")
            self._outbox = deque(
                e for e in self._outbox if e.kind != "frame" or e.content.get("block") != block
            )
        self._outbox.append(delivery)
        if sum(each.kind == "reply" for each in self._outbox) > MAX_WAITING:
            self.close(TOO_FAST)
        elif not self._writer or self._writer.done():
            self._writer = asyncio.ensure_future(self._write_all())

    async def _write_all(self) -> None:
        while self._outbox:
            await self.tell(self._wire.told(self._outbox.popleft()))

    async def _heartbeat(self) -> None:
        await self.tell({})

    async def tell(self, content: Json) -> None:
        try:
            await self.write_message(json.dumps(content, separators=(",", ":")))
        except WebSocketClosedError:
            self._outbox.clear()

    async def welcome(self, token: str) -> None:
        """A language takes a second to load, for which no other socket should wait."""
        words = await self.server.work(speech, self.language)
        if self.chooses_games:
            await self.server.work(self._catalogue)
        await self.tell({"token": token, "speech": words})

    def _catalogue(self) -> str:
        return (
            self.session.catalogue(self.language) if isinstance(self.session, LobbySession) else ""
        )


class RoomSocket(SessionSocket):
    session: Devices

    def initialize(self, server: Server, find: Callable[[str], Devices | None]) -> None:  # type: ignore[override]
        super().initialize(server)
        self.find, self.is_attached = find, False
        self.guest: Guest | None = None

    async def prepare(self) -> None:
        if room := self.find("".join(self.path_args)):
            self.session, self.guest = room, room.guest(self.token)
        if not room or (self.token and not self.guest):
            await asyncio.sleep(pages.WRONG_TRY)
        if not room:
            self.send_error(404)

    @property
    def max_message_size(self) -> int:
        return HOST_BYTES if self.guest and self.guest.role == "host" else GUEST_BYTES

    async def open(self, *_: str, **__: str) -> None:
        others = [
            s for s in self.server.connections if s.session is self.session and s.ws_connection
        ]
        if (
            not (self.guest and self.guest.name)
            and sum(not s.guest.name for s in others) >= MAX_STRANGERS
        ):
            self.close(FULL)
            return
        if not self.guest:
            self.token = token_urlsafe(24)
            self.guest = self.session.newcomer(self.token)
        own = sorted(
            (s for s in others if s.guest is self.guest), key=lambda s: -s.request.request_time()
        )
        for old in own[: 1 - MAX_PAGES]:
            old.close(REPLACED)
        self.begin()
        await self.welcome(self.token)
        await self.server.work(self.session.speak, self.guest, self.language)
        await self.server.work(self.session.attach, self.guest, self.deliver)
        self.is_attached = True
        if self not in self.server.connections:  # it closed meanwhile
            self.on_close()

    def on_close(self) -> None:
        super().on_close()
        if self.is_attached:
            self.is_attached = False
            self.server.work(self.session.detach, self.guest, self.deliver)

    def receive(self, message: Any, buffers: Sequence[bytes]) -> None:
        assert self.guest
        self.session.receive(self.guest, message, buffers)


class PlainSocket(RoomSocket):
    """For a class that is served at a plain address, with no invitation."""

    def initialize(self, server: Server, session: Devices, password: Password) -> None:  # type: ignore[override]
        super().initialize(server, lambda _: session if password.admits(self) else None)


def room_routes(server: Server, find: Callable[[str], Devices | None]) -> list[Any]:
    return [
        (f"/{pages.ROOM}/socket", RoomSocket, {"server": server, "find": find}),
        (f"/{pages.ROOM}(?:/{pages.FILE})?", pages.RoomPage, {"find": find}),
    ]
