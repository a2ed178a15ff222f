"""The server: one Tornado application, and the sessions that it holds."""

import asyncio
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from tornado.httpserver import HTTPServer

from tabletop_widgets.engine import SetupError
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.hosted import Address, HostedSession
from tabletop_widgets.session.roster import digest

from . import addresses, pages
from .announcements import Relay, needed_relay
from .loop import Loop
from .password import Password, PasswordPage
from .ports import Port
from .sockets import HANDED_OVER, GuestSocket, SessionSocket

MAX_SESSIONS = 100
LAST_FRAMES = 0.1  # seconds for them to leave, before a socket is closed


class Server:
    """Serves each of its sessions at `/room/INVITATION/`, directly or through a `relay`.

    It may also have a home page at `/`, which is a lobby or a class. It listens at once, on the
    first of `ports` that is free, but answers nobody until `start`.
    """

    def __init__(self, ip: str | None, ports: Sequence[int], relay: Relay | None = None) -> None:
        self.port, self._relay = Port(ip, ports), relay
        self.loop = Loop()
        # By digest, so that timing tells nothing of a key.
        self.sessions: dict[str, HostedSession[Any]] = {}
        self.sockets: set[SessionSocket] = set()
        self.on_empty: Callable[[], None] = lambda: None
        self._shared = {"loop": self.loop, "sockets": self.sockets}
        self._routes: list[Any] = [
            (f"/{pages.ROOM}/socket", GuestSocket, self._shared | {"find": self.find}),
            (f"/{pages.ROOM}(?:/{pages.FILE})?", pages.RoomPage, {"find": self.find}),
        ]
        self._http: HTTPServer | None = None
        self._lock, self._is_closed = threading.Lock(), False

    def find(self, invitation: str) -> HostedSession[Any] | None:
        return self.sessions.get(digest(invitation))

    def add(self, session: HostedSession[Any], is_home: bool = False) -> None:
        """Let pages into a session, until it closes. Raises SetupError if the server is full.

        The session must know its people by now, or they would be strangers. One that `is_home` is
        served at `/`, and its invitation leads nowhere.
        One that has the invitation of another takes its place.
        """
        invitation = "" if is_home else session.address.invitation
        session.on_close = partial(self._remove, session, invitation)
        if relay := self._relay:

            def seen_from(page: str) -> None:
                session.set_link(addresses.relayed_link(page, relay.path(invitation)))

            session.on_origin = seen_from
            seen_from(os.environ.get("JUPYTERHUB_PUBLIC_URL", ""))
            relay.announce(invitation, self.port.number, session.roster.host.key)
        else:
            session.set_link(self.port.link("" if is_home else f"room/{invitation}/"))
        if old := self.find(invitation):
            session.set_link(old.link)
        with self._lock:
            if len(self.sessions) >= MAX_SESSIONS:
                self._close_an_unattended_session()
            self.sessions[digest(invitation)] = session
        if old:
            self.loop.later(LAST_FRAMES, partial(self.loop.soon, self._move_pages))

    def _move_pages(self) -> None:
        """Have the pages of a session that has been replaced connect again."""
        for socket in list(self.sockets):
            if isinstance(socket, GuestSocket) and socket.is_out_of_date:
                socket.close(HANDED_OVER)

    def _close_an_unattended_session(self) -> None:
        attended = {socket.session for socket in list(self.sockets)}
        for session in list(self.sessions.values()):
            if session not in attended:
                return session.close(is_for_good=False)
        raise SetupError(tr("This server is full: it takes {limit:room}.", limit=MAX_SESSIONS))

    def _remove(self, session: HostedSession[Any], invitation: str) -> None:
        if self.find(invitation) is session:  # not one that has been reopened in its place
            self.sessions.pop(digest(invitation), None)
            if self._relay:
                self._relay.withdraw(invitation)
            if not self.sessions:
                self.on_empty()

    def set_home(self, socket: type[SessionSocket], password: str, **arguments: Any) -> None:
        """Serve a page at `/`, behind a password unless that is empty. Call it before `start`."""
        gate = {"password": Password(password)}
        self._routes += [
            ("/socket", socket, self._shared | gate | arguments),
            (f"/{pages.FILE}", PasswordPage, gate),
        ]

    def start(self) -> None:
        """Begin to answer pages, and first those that have been waiting."""

        async def serve() -> HTTPServer:
            return self.port.serve(self._routes)

        self._http = self.loop.wait_for(serve())

    def close(self) -> None:
        """Suspend the sessions, and free the port. Pages still get what was sent before this."""
        if not self._is_closed:
            self._is_closed = True
            for session in list(self.sessions.values()):
                session.close(is_for_good=False)
            self.loop.wait_for(self._stop_listening())

    async def _stop_listening(self) -> None:
        if self._http:
            self._http.stop()
        for each in self.port.sockets:
            each.close()
        self._winding_down = asyncio.ensure_future(self._wind_down())

    async def _wind_down(self) -> None:
        await asyncio.sleep(LAST_FRAMES)
        for socket in list(self.sockets):
            socket.close()
        if self._http:
            await self._http.close_all_connections()
        for _ in range(60):  # Tornado gives a page five seconds to answer
            if self.sockets:
                await asyncio.sleep(0.1)
        await self.loop.stop()


@contextmanager
def server_for(
    address: Address, ports: Sequence[int] = (), relay: Relay | None = None
) -> Iterator[Server]:
    """Give a server for one session, which the block adds. It closes when that session does.

    With no `ports`, it prefers the one that the address had, so that old links still work.
    """
    relay = relay or (None if address.ip else needed_relay())
    ip = address.ip or (addresses.LOOPBACK if relay else None)
    server = Server(ip, ports or [address.port, 0], relay)
    address.port, server.on_empty = server.port.number, server.close
    try:
        yield server
    except BaseException:
        server.close()
        raise
    server.start()
