"""The WebSocket between a page and a session.

A page offers two subprotocols: `tabletop`, and its token if it has one. That keeps the token out of
addresses and logs. It sends a session's messages as JSON. It is sent objects with a `token`, with
values to `set` in its model, or with a `reply`; and an empty one as a heartbeat.
In a live class, a `block` in either direction says which part of the lesson is meant.
"""

import asyncio
import base64
import json
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from secrets import token_urlsafe
from time import monotonic, time
from typing import Any

from tornado.ioloop import PeriodicCallback
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from tabletop_widgets.i18n import ENGLISH
from tabletop_widgets.session.devices import Devices, Guest
from tabletop_widgets.session.lobby import LobbySession
from tabletop_widgets.session.patches import patch
from tabletop_widgets.session.protocol import Delivery, Json, Session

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

    def initialize(self, server: Server) -> None:
        self.server, self.token = server, "".join(self.offered[1:])
        self._outbox: deque[Delivery] = deque()
        self._sent: dict[int | None, Json] = {}  # the last frame, by block
        self._values: dict[int | None, Json] = defaultdict(dict)
        self._serial = int(1000 * time())  # so that no frame is the same as an earlier socket's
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
            message, buffers = _parsed(text)
            if isinstance(message, dict) and message.get("type") == "sync":
                self._sent.pop(block if type(block := message.get("block")) is int else None, None)
            await self.server.work(self.receive, message, buffers)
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
            _, kind, content = self._outbox.popleft()
            told = {"set": self._changes(content)} if kind == "frame" else {"reply": content}
            await self.tell(told | {"block": content.get("block")})

    async def _heartbeat(self) -> None:
        await self.tell({})

    async def tell(self, content: Json) -> None:
        try:
            await self.write_message(json.dumps(content, separators=(",", ":")))
        except WebSocketClosedError:
            self._outbox.clear()

    def _changes(self, frame: Json) -> Json:
        """The values of the page's model that a frame changes, as a widget would set them."""
        block, self._serial = frame.get("block"), self._serial + 1
        before, known = self._sent.get(block), self._values[block]
        frame = self._sent[block] = frame | {"serial": self._serial, "changes": frame.get("serial")}
        values = {"_backdrop": str(frame.pop("backdrop", ""))}
        if frame.get("gallery") and isinstance(self.session, LobbySession):
            values["_catalogue"] = known.get("_catalogue") or self.session.catalogue(ENGLISH)
        changes = {name: value for name, value in values.items() if value != known.get(name)}
        known |= values
        if before:
            return changes | {"_patch": [before["serial"], patch(before, frame)]}
        return changes | {"_frame": json.dumps(frame, separators=(",", ":")), "_patch": None}


def _parsed(text: str | bytes) -> tuple[Any, list[bytes]]:
    """Whatever is not a message becomes None, which a session refuses."""
    try:
        message = json.loads(text)
        return message, [base64.b64decode(each) for each in message.get("buffers", ())[:1]]
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return None, []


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
        await self.tell({"token": self.token})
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
