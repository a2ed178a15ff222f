"""A Jupyter server extension that lets guests reach a kernel's room, on Binder and JupyterHub.

The room listens on loopback, and announces its port in a file that is named after its invitation.
The relay serves the page and passes the socket on. Guests need no login, and are given none.
"""

import asyncio
import json
import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.httpclient import HTTPClientError
from tornado.websocket import WebSocketClientConnection, WebSocketClosedError, websocket_connect

from tabletop_widgets.session.devices import digest

from . import pages
from .announcements import VARIABLE, Announcement, look_up
from .lesson_link import LessonLink
from .sockets import GUEST_BYTES, HOST_BYTES, BaseSocket

MAX_SOCKETS = 1000


class RelayPage(pages.RoomPage):
    get = allow_unauthenticated(pages.RoomPage.get)


class RelaySocket(BaseSocket):
    @property
    def max_message_size(self) -> int:
        return HOST_BYTES if digest("".join(self.offered[1:])) == self.room.host else GUEST_BYTES

    def initialize(self, folder: Path, sockets: set["RelaySocket"]) -> None:
        self.folder, self.sockets = folder, sockets
        self.upstream: WebSocketClientConnection | None = None

    @allow_unauthenticated
    async def get(self, invitation: str) -> None:
        if not (room := look_up(self.folder, invitation)):
            await asyncio.sleep(pages.WRONG_TRY)
        if not room or len(self.sockets) >= MAX_SOCKETS:
            self.send_error(503 if room else 404)
            return
        self.room: Announcement = room
        await super().get(invitation)

    async def open(self, *path: str, **_: str) -> None:
        self.set_nodelay(True)
        self.sockets.add(self)
        url = f"ws://127.0.0.1:{self.room.port}/room/{path[0]}/socket"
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

    async def on_message(self, text: str | bytes) -> None:
        if self.upstream and self.upstream.protocol:
            self._note_activity()
            with suppress(WebSocketClosedError):
                await self.upstream.write_message(text)

    def _note_activity(self) -> None:
        """Or the server would be stopped as idle in the middle of a game."""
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
    room = re.escape(f"{base}tabletop/") + pages.ROOM
    routes = [
        (f"{room}/socket", RelaySocket, {"folder": folder, "sockets": set()}),
        (f"{room}(?:/{pages.FILE})?", RelayPage, {"find": lambda name: look_up(folder, name)}),
        (re.escape(base) + r"tabletop/lesson/(.+)", LessonLink, {"running": {}}),
    ]
    app.web_app.add_handlers(".*$", routes)
