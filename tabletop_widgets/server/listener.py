"""One session on a port of its own, and its link."""

import os
from secrets import compare_digest
from urllib.parse import urlsplit

from tabletop_widgets.engine import SetupError
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.devices import Devices
from tabletop_widgets.session.room.record import Address

from . import addresses, pages
from .announcements import Relay
from .loop import Server
from .password import Password, PasswordPage
from .sockets import PlainSocket, room_routes


class Listener:
    """`port` is one that was asked for. The address's own is used only if it is free."""

    def __init__(self, address: Address, port: int, relay: Relay | None) -> None:
        self.address, self._relay = address, relay
        self.ip = address.ip or (addresses.LOOPBACK if relay else addresses.local_network())
        self.server = _listening(self.ip, port, address.port)
        self.address.port, self._is_open = self.server.port, True

    def serve(self, session: Devices, host: str = "", password: Password | None = None) -> None:
        """With a `password`, even an empty one, it has a plain address and no invitation."""
        self._session, session.on_close = session, self.stop
        plain = [
            (
                "/socket",
                PlainSocket,
                {"server": self.server, "session": session, "password": password},
            ),
            (f"/{pages.FILE}", PasswordPage, {"password": password}),
        ]
        self.server.serve(plain if password else room_routes(self.server, self._find))
        if self._relay:
            self._relay.announce(self.address.invitation, self.address.port, host)
            self.seen_from(os.environ.get("JUPYTERHUB_PUBLIC_URL", ""))
        else:
            path = "" if password else f"room/{self.address.invitation}/"
            url = f"{addresses.origin(self.ip, self.address.port)}/{path}"
            session.set_link(addresses.link(url, addresses.reach(self.ip)))

    def _find(self, invitation: str) -> Devices | None:
        is_right = compare_digest(invitation.encode(), self.address.invitation.encode())
        return self._session if is_right and self._is_open else None

    def seen_from(self, page: str) -> None:
        """Behind a proxy, only the host's browser knows the public address."""
        if self._relay:
            scheme, host, *_ = urlsplit(page[:200])
            origin = f"{scheme}://{host}" if scheme in ("http", "https") else ""
            url = f"{origin}{self._relay.base}tabletop/room/{self.address.invitation}/"
            reach = tr("Anyone who has the link can join. It does not open your notebooks.")
            self._session.set_link(addresses.link(url, reach))

    def stop(self) -> None:
        if self._is_open:
            self._is_open = False
            if self._relay:
                self._relay.withdraw(self.address.invitation)
            self.server.close()


def _listening(ip: str, port: int, preferred: int) -> Server:
    try:
        return Server(ip, port or preferred)
    except SetupError:
        if port or not preferred:
            raise
        return Server(ip, 0)
