"""A Jupyter server extension that lets guests reach a kernel's room, on Binder and JupyterHub.

The room listens on loopback, and announces its port in a file that is named after its invitation.
The relay serves the page and passes the socket on. Guests need no login, and are given none.
"""

import asyncio
import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from time import time
from typing import Any, TypeVar

from jupyter_server.auth import decorator
from tornado.httpclient import HTTPClientError
from tornado.web import RequestHandler
from tornado.websocket import WebSocketClientConnection, WebSocketClosedError, websocket_connect

from tabletop_widgets.session.roster import digest

from . import addresses, pages, platforms
from .announcements import VARIABLE, Announcement, look_up
from .lesson_link import LessonLink
from .saved_views import dropping_dead_views
from .sockets import GUEST_BYTES, HOST_BYTES, BaseSocket

MAX_SOCKETS = 1000
T = TypeVar("T")
# Before 2.13, which has no such mark, jupyter_server lets anyone reach an unmarked handler.
allow_unauthenticated: Callable[[T], T] = getattr(decorator, "allow_unauthenticated", lambda f: f)


class HostChecked(RequestHandler):
    """Refuses the host names that Jupyter's own pages refuse."""

    def prepare(self) -> None:
        host = self.request.host_name
        is_local = host in self.settings["local_hostnames"] or addresses.is_loopback(host)
        if not (is_local or self.settings["allow_remote_access"]):
            self.send_error(403)


class RelayPage(HostChecked, pages.RoomPage):
    get = allow_unauthenticated(pages.RoomPage.get)


class RelaySocket(HostChecked, BaseSocket):
    @property
    def max_message_size(self) -> int:
        return HOST_BYTES if digest("".join(self.offered[1:])) == self.room.host else GUEST_BYTES

    def initialize(self, folder: Path, sockets: set["RelaySocket"], limit: int) -> None:
        self.folder, self.sockets, self.limit = folder, sockets, limit
        self.upstream: WebSocketClientConnection | None = None

    def check_origin(self, origin: str) -> bool:
        """Accept the origins that Jupyter accepts for a kernel's socket."""
        allowed, pattern = self.settings["allow_origin"], self.settings.get("allow_origin_pat")
        is_listed = allowed in ("*", origin) if allowed else pattern and pattern.match(origin)
        return bool(is_listed) or super().check_origin(origin)

    @allow_unauthenticated
    async def get(self, invitation: str) -> None:
        if not (room := look_up(self.folder, invitation)):
            await asyncio.sleep(pages.WRONG_TRY)
        if not room or len(self.sockets) >= self.limit:
            self.send_error(503 if room else 404)
            return
        self.room: Announcement = room
        await super().get(invitation)

    async def open(self, *path: str, **_: str) -> None:
        self.begin()
        self.sockets.add(self)
        url = f"ws://127.0.0.1:{self.room.port}/room/{path[0]}/socket?{self.request.query}"
        try:
            self.upstream = await websocket_connect(url, subprotocols=self.offered)
        except (OSError, HTTPClientError):
            self.close()
            return
        self._passing = asyncio.ensure_future(self._pass_down(self.upstream))

    async def _pass_down(self, upstream: WebSocketClientConnection) -> None:
        with suppress(WebSocketClosedError):
            while (text := await upstream.read_message()) is not None:
                await self.write_message(text)
        self.close(upstream.close_code)
        upstream.close()

    async def handle(self, text: str | bytes) -> None:
        if self.upstream and self.upstream.protocol:
            self._note_activity()
            with suppress(WebSocketClosedError):
                await self.upstream.write_message(text)

    def _note_activity(self) -> None:
        """Keep the server and the room's kernel from being stopped as idle."""
        now = self.settings["api_last_activity"] = datetime.now(UTC)
        kernels = self.settings["kernel_manager"]
        for kernel in map(kernels.get_kernel, kernels.list_kernel_ids()):
            if getattr(kernel.provisioner, "pid", None) == self.room.pid:
                kernel.last_activity = now

    def on_close(self) -> None:
        self.sockets.discard(self)
        if self.upstream:
            self.upstream.close()


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(app: Any) -> None:
    folder, base = Path(app.runtime_dir, "tabletop-rooms"), app.base_url
    os.environ[VARIABLE] = json.dumps({"folder": str(folder), "base": base})  # for its kernels
    os.environ[platforms.STARTED] = str(time())
    limit = min(MAX_SOCKETS, platforms.claim_sockets() // 2 - 30)  # two a guest, and Jupyter's own
    room = re.escape(f"{base}tabletop/") + pages.ROOM
    routes = [
        (f"{room}/socket", RelaySocket, {"folder": folder, "sockets": set(), "limit": limit}),
        (f"{room}(?:/{pages.FILE})?", RelayPage, {"find": lambda name: look_up(folder, name)}),
        (re.escape(base) + r"tabletop/lesson/(.+)", LessonLink, {"running": {}}),
    ]
    app.web_app.add_handlers(".*$", routes)
    app.contents_manager.get = dropping_dead_views(app.contents_manager.get)
