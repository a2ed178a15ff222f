"""Listening on a port, and who may connect to it."""

import errno
import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets
from tornado.web import Application, ErrorHandler

from tabletop_widgets.engine import SetupError
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.hosts.schema import Invitation

from . import addresses, pages, platforms

_LOCAL_HOSTS = r"localhost|127\.\d+\.\d+\.\d+|\[::1\]"


class PortTaken(SetupError):
    pass


class Port:
    """Listens on the first free port of `numbers`: at `ip`, or with None at all our addresses."""

    def __init__(self, ip: str | None, numbers: Sequence[int]) -> None:
        is_everywhere = ip in addresses.EVERYWHERE
        first, *others = addresses.of_this_computer() if ip is None or is_everywhere else [ip]
        # Links name IPv4 addresses, at which Tornado's "::" does not listen.
        wildcard = "0.0.0.0" if ip == "0.0.0.0" else ""
        self.sockets = _bind_first(wildcard if is_everywhere else first, numbers)
        self.number: int = self.sockets[0].getsockname()[1]
        self.hosts = [first]  # that links name, with the likeliest first
        for host in others:
            with suppress(SetupError):
                self.sockets += [] if is_everywhere else _bind(host, self.number)
                self.hosts.append(host)
        is_loopback = all(addresses.is_loopback(each.getsockname()[0]) for each in self.sockets)
        self.is_local = not is_everywhere and (is_loopback or ip == "localhost")

    def link(self, path: str) -> Invitation:
        """The likeliest link to a path, with the `others` that may work if it does not."""
        urls = (f"{addresses.origin(host, self.number)}/{path}" for host in self.hosts)
        first, *others = (addresses.link(url, addresses.reach(url, self.is_local)) for url in urls)
        return {**first, "others": others}

    def serve(self, routes: list[Any]) -> HTTPServer:
        """Start answering, on the running event loop."""
        # Any site can point its own name at 127.0.0.1, and then its pages would pass for ours.
        local = f"(?:{_LOCAL_HOSTS}|{re.escape(self.hosts[0].lower())})"
        app = Application([(".*", _WrongHost)], log_function=lambda _: None)  # links are secret
        not_found = (".*", ErrorHandler, {"status_code": 404})
        app.add_handlers(local if self.is_local else ".*", [*routes, not_found])
        server = _LimitedServer(
            app, max_body_size=4096, idle_connection_timeout=30, body_timeout=10
        )
        server.add_sockets(self.sockets)
        return server


def _bind_first(ip: str, ports: Sequence[int]) -> list[socket.socket]:
    for port in ports[:-1]:
        with suppress(PortTaken):
            return _bind(ip, port)
    return _bind(ip, ports[-1])


def _bind(ip: str, port: int) -> list[socket.socket]:
    try:
        return bind_sockets(port, ip)
    except (OSError, UnicodeError) as error:
        kind, why = SetupError, "it is not an address of this computer"
        if getattr(error, "errno", 0) == errno.EADDRINUSE:
            kind, why = PortTaken, "that port is in use"
        elif isinstance(error, PermissionError) and port < 1024:
            why = "that port needs more rights"
        elif isinstance(error, PermissionError):  # Windows keeps blocks of them for Hyper-V
            kind, why = PortTaken, "the system has reserved that port"
        raise kind(f"Cannot listen on {ip or 'any address'}, port {port}: {why}.") from None


class _WrongHost(pages.Page):
    def prepare(self) -> None:
        self.say(403, tr("Only this computer can open this link."))


class _LimitedServer(HTTPServer):
    """Hangs up on a connection that the system could not afford. That page tries again."""

    def initialize(self, *arguments: Any, **options: Any) -> None:
        super().initialize(*arguments, **options)
        self._limit, self._streams = platforms.claim_sockets(), list[IOStream]()

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self._streams = [each for each in self._streams if not each.closed()]
        if len(self._streams) < self._limit:
            self._streams.append(stream)
            super().handle_stream(stream, address)
        else:
            stream.close()
