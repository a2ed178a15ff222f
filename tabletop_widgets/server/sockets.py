"""The WebSocket between a page and a session.

A page offers two subprotocols: `tabletop`, and its token if it has one. That keeps the token out of
addresses and logs. It lists its viewer's `languages` in the query. It is first sent its `token`
and its `speech`, then what `session/wire.py` describes, and an empty object as a heartbeat.
"""

import asyncio
import json
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from secrets import token_urlsafe
from time import monotonic
from typing import Any

from tornado.ioloop import PeriodicCallback
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from tabletop_widgets.i18n.catalogues import preferred
from tabletop_widgets.session.hosted import HostedSession
from tabletop_widgets.session.hosts.schema import Welcome
from tabletop_widgets.session.lobby.session import LobbySession
from tabletop_widgets.session.protocol import Delivery, Session, speech
from tabletop_widgets.session.room.session import RoomSession
from tabletop_widgets.session.roster import Person, digest
from tabletop_widgets.session.wire import Wire

from . import pages
from .loop import Loop
from .password import Password

PROTOCOL = "tabletop"
GUEST_BYTES, HOST_BYTES = 64_000, 11_000_000  # of a message; a host may upload a save
BURST, RATE = 400, 200  # messages at once, and a second
MAX_WAITING = 200  # replies that a stalled page has not taken
MAX_PAGES, MAX_STRANGERS = 5, 250  # of one guest; of those in a room who have not joined
HEARTBEAT = 5  # seconds
MAX_UNANSWERED = 4  # pings in a row
LONGEST_REST = 0.05
# Why a socket is closed. `js/src/transport/socket.ts` puts these into words.
TOO_FAST, FULL, REPLACED, HANDED_OVER = 4008, 4013, 4009, 4010


class BaseSocket(WebSocketHandler):
    """A socket that closes once its page stops answering. Tornado refuses other origins.

    It sends its own pings, because Tornado reads no pong while a message is being handled, and so
    would hang up on a page whose press is slow.
    """

    ping_interval = 0
    is_busy = False  # with a message

    def begin(self) -> None:
        self.set_nodelay(True)
        self._unanswered = 0
        self._beat = PeriodicCallback(self.heartbeat, 1000 * HEARTBEAT)
        self._beat.start()

    async def heartbeat(self) -> None:
        self._unanswered = 0 if self.is_busy else self._unanswered + 1
        if not self.ws_connection or self._unanswered > MAX_UNANSWERED:
            self._beat.stop()
            self.close()
        else:
            with suppress(WebSocketClosedError):
                self.ping()

    def on_pong(self, data: bytes) -> None:
        self._unanswered = 0

    async def on_message(self, text: str | bytes) -> None:
        self.is_busy = True
        try:
            await self.handle(text)
        finally:
            self.is_busy = False

    async def handle(self, text: str | bytes) -> None:
        raise NotImplementedError

    @property
    def offered(self) -> list[str]:
        header = self.request.headers.get("Sec-WebSocket-Protocol", "")
        return [part.strip() for part in header.split(",")][:2]

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        return PROTOCOL if PROTOCOL in subprotocols else None


class SessionSocket(BaseSocket):
    """Carries a page's messages to a session, one at a time. A slow page skips frames."""

    session: Session
    chooses_games = False  # so it needs the gallery at once

    def initialize(
        self, loop: Loop, sockets: set["SessionSocket"], password: Password | None = None
    ) -> None:
        self.loop, self.sockets, self.password = loop, sockets, password
        self.token = "".join(self.offered[1:])
        self._outbox: deque[Delivery] = deque()
        self._wire = Wire(self._catalogue)
        self.language = preferred(self.get_argument("languages", "").split(","))
        self._credit, self._credited = float(BURST), monotonic()
        self._writer: asyncio.Future[None] | None = None

    async def prepare(self) -> None:
        if self.password and not self.password.admits(self):
            raise HTTPError(403)

    def begin(self) -> None:
        super().begin()
        self.sockets.add(self)

    def on_close(self) -> None:
        self.sockets.discard(self)

    def receive(self, message: Any, buffers: Sequence[bytes]) -> None:
        """Give a message to the session. This runs on a worker thread."""
        raise NotImplementedError

    async def handle(self, text: str | bytes) -> None:
        began = monotonic()
        self._credit = min(BURST, self._credit + (began - self._credited) * RATE) - 1
        self._credited = began
        if self._credit < 0:
            self.close(TOO_FAST)
        if self.ws_connection:
            await self.loop.work(self.receive, *self._wire.read(text))
            if self._credit < BURST - 10:  # a busy page gets at most half of the processor
                await asyncio.sleep(min(LONGEST_REST, monotonic() - began))

    def deliver(self, delivery: Delivery) -> None:
        """Queue a frame or a reply for the page. Any thread may call this."""
        self.loop.soon(self._queue, delivery)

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

    async def heartbeat(self) -> None:
        await super().heartbeat()
        await self.tell({})

    async def tell(self, content: Mapping[str, object]) -> None:
        try:
            await self.write_message(json.dumps(content, separators=(",", ":")))
        except WebSocketClosedError:
            self._outbox.clear()

    async def welcome(self, token: str) -> None:
        """Send the page its token and its words. A worker loads those, which takes a second."""
        words = await self.loop.work(speech, self.language)
        if self.chooses_games:
            await self.loop.work(self._catalogue)
        if words:
            await self.tell(Welcome(token=token, speech=words))

    def _catalogue(self) -> str:
        if isinstance(self.session, LobbySession | RoomSession):
            return self.session.gallery.catalogue(self.language)
        return ""


class GuestSocket(SessionSocket):
    """The socket of one page in a room or a class."""

    session: HostedSession[Any]

    def initialize(self, find: Callable[[str], HostedSession[Any] | None], **shared: Any) -> None:  # type: ignore[override]
        super().initialize(**shared)
        self.find, self.is_attached = find, False
        self.guest: Person | None = None

    async def prepare(self) -> None:
        await super().prepare()
        if room := self.find("".join(self.path_args)):
            self.session, self.guest = room, room.guest(self.token)
        if not room or (self.token and not self.guest):
            await asyncio.sleep(pages.WRONG_TRY)
        if not room:
            self.send_error(404)

    @property
    def is_out_of_date(self) -> bool:
        """Has another session taken the place of this one's?"""
        return self.find("".join(self.path_args)) not in (self.session, None)

    @property
    def max_message_size(self) -> int:
        return HOST_BYTES if self.guest and self.guest.role == "host" else GUEST_BYTES

    async def open(self, *_: str, **__: str) -> None:
        if self.is_out_of_date:
            self.close(HANDED_OVER)
            return
        guests = [socket.guest for socket in self._in_session()]
        if not _has_joined(self.guest) and sum(not _has_joined(g) for g in guests) >= MAX_STRANGERS:
            self.close(FULL)
            return
        if not self.guest:
            self.token = token_urlsafe(24)
            self.guest = self.session.newcomer(self.token)
        self._close_spare_pages()
        self.begin()
        await self.welcome(self.token)
        await self.loop.work(self.session.speak, self.guest, self.language)
        await self.loop.work(self.session.attach, self.guest, self.deliver)
        self.is_attached = True
        if self not in self.sockets:  # it closed meanwhile
            self.on_close()

    def _in_session(self) -> list["GuestSocket"]:
        """List the open sockets of this one's session."""
        guests = (socket for socket in self.sockets if isinstance(socket, GuestSocket))
        return [each for each in guests if each.session is self.session and each.ws_connection]

    def _close_spare_pages(self) -> None:
        """Close this guest's oldest pages, to make way for this one."""
        own = [socket for socket in self._in_session() if socket.guest is self.guest]
        own.sort(key=lambda socket: socket.request.request_time(), reverse=True)
        for old in own[: 1 - MAX_PAGES]:
            old.close(REPLACED)

    def on_close(self) -> None:
        super().on_close()
        if self.is_attached:
            self.is_attached = False
            self.loop.work(self.session.detach, self.guest, self.deliver)

    @property
    def _is_handed_over(self) -> bool:
        """Has its token gone to another person, or its person to another token?"""
        return not self.guest or self.guest.key != digest(self.token)

    def _queue(self, delivery: Delivery) -> None:
        self.close(HANDED_OVER) if self._is_handed_over else super()._queue(delivery)

    def receive(self, message: Any, buffers: Sequence[bytes]) -> None:
        if not self._is_handed_over:
            self.session.receive(self.guest, message, buffers)


def _has_joined(person: Person | None) -> bool:
    return bool(person and person.name)
