"""The page that a guest or a visitor loads. It asks nothing of any other host."""

import asyncio
import gzip
from collections.abc import Callable
from functools import cache
from html import escape
from pathlib import Path

from tornado.web import RequestHandler

from tabletop_widgets.i18n import Language, tr, translated
from tabletop_widgets.i18n.catalogues import preferred

STATIC = Path(__file__).parents[1] / "static"
FILES = {
    "": ("page.html", "text/html"),
    "page.js": ("page.js", "text/javascript"),
    "page.css": ("page.css", "text/css"),
}
FILE = r"(|page\.js|page\.css)"
ROOM = r"room/([\w-]{1,64})"
WRONG_TRY = 1.0  # seconds before the answer to a wrong invitation, token or password
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src data:; form-action 'self'; "
    "frame-src 'self'; frame-ancestors 'self'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
    "Connection": "close",  # or each device would hold three sockets, and not one
}


@cache
def _content(name: str, is_zipped: bool) -> bytes:
    content = (STATIC / name).read_bytes()
    return gzip.compress(content, mtime=0) if is_zipped else content


class Page(RequestHandler):
    def set_default_headers(self) -> None:
        for name, value in HEADERS.items():
            self.set_header(name, value)

    def send(self, file: str) -> None:
        name, kind = FILES[file]
        is_zipped = "gzip" in self.request.headers.get("Accept-Encoding", "")
        self.set_header("Content-Type", f"{kind}; charset=utf-8")
        self.set_header("Vary", "Accept-Encoding")
        if is_zipped:
            self.set_header("Content-Encoding", "gzip")
        self.finish(_content(name, is_zipped))

    @property
    def language(self) -> Language:
        return preferred(self.request.headers.get("Accept-Language", "").split(","))

    def words(self, message: str) -> str:
        return escape(translated(message, self.language))

    def say(self, status: int, message: str, html: str = "") -> None:
        self.set_status(status)
        self.finish(
            f'<!doctype html><html lang="{self.language.code}">'
            '<meta name="viewport" content="width=device-width">'
            '<title>Tabletop Widgets</title><body style="font: 18px system-ui; margin: 2em">'
            f"<main><h1>Tabletop Widgets</h1><p>{self.words(message)}</p>{html}</main>"
        )


class RoomPage(Page):
    def initialize(self, find: Callable[[str], object]) -> None:
        self.find = find

    async def get(self, invitation: str, file: str | None) -> None:
        if not self.find(invitation):
            await asyncio.sleep(WRONG_TRY)
            self.say(404, tr("There is no room at this address. Ask the host for the link."))
        elif file is None:
            self.redirect(f"{invitation}/")
        else:
            self.send(file)
