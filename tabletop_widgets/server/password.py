"""The password of the lobby or a class. An invitation to a room needs none."""

import asyncio
import hmac
from contextlib import suppress
from secrets import token_hex
from weakref import WeakValueDictionary

from tornado.httputil import split_host_and_port
from tornado.web import RequestHandler

from tabletop_widgets import folders
from tabletop_widgets.engine import TabletopError, saves
from tabletop_widgets.i18n import tr

from . import pages

FORM = (
    '<form method="post"><label>{} <input name="token" type="password" style="font: inherit" '
    'autofocus></label> <button style="font: inherit">{}</button></form>'
)


class Password:
    """Checks a page's password. Guesses are slowed, never barred: a class may share one address."""

    def __init__(self, word: str) -> None:
        self.word = word.encode()
        self.cookie = hmac.new(_secret(), self.word, "sha256").hexdigest() if word else ""
        self._queues: WeakValueDictionary[str | None, asyncio.Lock] = WeakValueDictionary()

    def admits(self, page: RequestHandler) -> bool:
        given = page.get_cookie(_cookie_name(page)) or ""
        return not self.word or hmac.compare_digest(given.encode(), self.cookie.encode())

    async def accepts(self, page: RequestHandler, word: str) -> bool:
        """Check a word. Tries from one address take turns, and a wrong one holds up the next."""
        async with self._queues.setdefault(page.request.remote_ip, asyncio.Lock()):
            is_right = hmac.compare_digest(word.encode(), self.word)
            if not is_right:
                await asyncio.sleep(pages.WRONG_TRY)
            return is_right


def _cookie_name(page: RequestHandler) -> str:
    """Name the cookie after the port, since a browser sends a host's cookies to all of them."""
    return f"tabletop-widgets-{split_host_and_port(page.request.host)[1] or 80}"


def _secret() -> bytes:
    """The key that keeps a cookie from being worked out from a guess. It outlasts a restart."""
    path, fresh = folders.cache() / "cookie-secret", token_hex(32)
    with suppress(OSError, TabletopError):
        if not (path.exists() and path.stat().st_size):
            path.parent.mkdir(parents=True, exist_ok=True)
            saves.store(path, fresh)
        return path.read_bytes()
    return fresh.encode()


class PasswordPage(pages.Page):
    def initialize(self, password: Password) -> None:
        self.password = password

    async def get(self, file: str) -> None:
        word = self.get_argument("token", "", strip=False) if self.password.word else ""
        is_admitted = self.password.admits(self)
        if word and (is_admitted or await self.password.accepts(self, word)):
            self.set_cookie(_cookie_name(self), self.password.cookie, httponly=True, samesite="Lax")
            self.redirect("./", status=303)
        elif is_admitted:
            self.send(file)
        else:
            form = FORM.format(self.words(tr("Password")), self.words(tr("Enter")))
            self.say(403, tr("That password is wrong.") if word else "", form)

    post = get
