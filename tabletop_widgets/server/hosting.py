"""One room with a port of its own, for a notebook or a script."""

import os
from secrets import compare_digest
from typing import Any
from urllib.parse import urlsplit

from tabletop_widgets.engine import Game, SetupError
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.autosave import Unfinished
from tabletop_widgets.session.room import record
from tabletop_widgets.session.room.room import RoomSession

from . import addresses
from .announcements import needed_relay
from .loop import Server
from .sockets import room_routes


class Hosting:
    """With `earlier`, it reopens that autosave's room, at the same address if it can."""

    def __init__(
        self,
        address: record.Address,
        earlier: tuple[Unfinished, Game | None] | None = None,
        **table: Any,
    ) -> None:
        kept = record.read(earlier[0].path) if earlier else None
        if earlier and not kept:
            raise SetupError(tr("That room's file is damaged, or is from a newer version."))
        self.address = kept.address if kept else address
        self.address.ip = address.ip or (None if address.request else self.address.ip)
        self._relay = None if self.address.ip else needed_relay()
        ip = self.address.ip or (addresses.LOOPBACK if self._relay else addresses.local_network())
        self._server = _listening(ip, address.port, self.address.port)
        self.address.port, self._is_open = self._server.port, True
        self.session = RoomSession(self._server.later, **table)
        self.session.address, self.session.on_close = self.address, self._stop
        self._server.serve(room_routes(self._server, self._find))
        try:
            self._publish(ip)
            if earlier and kept:
                self.session.reopen(earlier[0], kept, earlier[1])
        except BaseException:
            self._stop()
            raise

    def _find(self, invitation: str) -> RoomSession | None:
        is_right = compare_digest(invitation.encode(), self.address.invitation.encode())
        return self.session if is_right and self._is_open else None

    def _publish(self, ip: str) -> None:
        if self._relay:
            self._relay.announce(self.address.invitation, self.address.port)
            self.seen_from(os.environ.get("JUPYTERHUB_PUBLIC_URL", ""))
        else:
            url = f"{addresses.origin(ip, self.address.port)}/room/{self.address.invitation}/"
            self.session.set_link(addresses.link(url, addresses.reach(ip)))

    def seen_from(self, page: str) -> None:
        """Behind a proxy, only the host's browser knows the public address."""
        if self._relay:
            scheme, host, *_ = urlsplit(page[:200])
            origin = f"{scheme}://{host}" if scheme in ("http", "https") else ""
            url = f"{origin}{self._relay.base}tabletop/room/{self.address.invitation}/"
            reach = tr("Anyone who has the link can join. It does not open your notebooks.")
            self.session.set_link(addresses.link(url, reach))

    def _stop(self) -> None:
        if self._is_open:
            self._is_open = False
            if self._relay:
                self._relay.withdraw(self.address.invitation)
            self._server.close()


def _listening(ip: str, port: int, preferred: int) -> Server:
    try:
        return Server(ip, port or preferred)
    except SetupError:
        if port or not preferred:
            raise
        return Server(ip, 0)
