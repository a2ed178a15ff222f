"""The lobby's password. An invitation to a room needs none."""

import asyncio
import hmac
from collections import deque
from time import monotonic

from tornado.web import RequestHandler

from tabletop_widgets.i18n import tr

from . import pages

COOKIE = "tabletop-widgets"
MAX_TRIES, PERIOD = 10, 60  # wrong ones from one address, in so many seconds
FORM = (
    '<form method="post"><label>{} <input name="token" type="password" autofocus></label> '
    "<button>{}</button></form>"
)


class Password:
    def __init__(self, word: str) -> None:
        self.word = word.encode()
        self.cookie = hmac.new(self.word, COOKIE.encode(), "sha256").hexdigest()
        self._wrong: deque[tuple[float, str | None]] = deque(maxlen=10_000)

    def is_barred(self, page: RequestHandler) -> bool:
        since, ip = monotonic() - PERIOD, page.request.remote_ip
        return sum(when > since and who == ip for when, who in self._wrong) >= MAX_TRIES

    def _is_right(self, page: RequestHandler, given: str, wanted: bytes) -> bool:
        if not given or self.is_barred(page):
            return False
        if not (is_right := hmac.compare_digest(given.encode(), wanted)):
            self._wrong.append((monotonic(), page.request.remote_ip))
        return is_right

    def admits(self, page: RequestHandler) -> bool:
        cookie = page.get_cookie(COOKIE) or ""
        return not self.word or self._is_right(page, cookie, self.cookie.encode())

    def accepts(self, page: RequestHandler, word: str) -> bool:
        return self._is_right(page, word, self.word)


class PasswordPage(pages.Page):
    def initialize(self, password: Password) -> None:
        self.password = password

    async def get(self, file: str) -> None:
        word = self.get_argument("token", "", strip=False)
        if self.password.word and self.password.accepts(self, word):
            self.set_cookie(COOKIE, self.password.cookie, httponly=True, samesite="Lax")
            self.redirect("./", status=303)
        elif self.password.admits(self):
            self.send(file)
        elif self.password.is_barred(self):
            self.say(429, tr("There have been too many wrong passwords. Wait for a minute."))
        else:
            await asyncio.sleep(pages.WRONG_TRY * bool(word))
            self.clear_cookie(COOKIE)
            form = FORM.format(self.words(tr("Password")), self.words(tr("Enter")))
            self.say(403, tr("That password is wrong.") if word else "", form)

    post = get
