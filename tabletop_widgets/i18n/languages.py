"""The languages that a message can be rendered in."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache


class Language:
    """English. Another language overrides how a template and a counted noun are looked up."""

    code = "en"

    def gettext(self, template: str) -> str:
        return template

    def noun(self, forms: str, number: object) -> str:
        """`chip` or `die/dice`, in the form that goes with the number."""
        one, _, many = forms.partition("/")
        return one if number == 1 else many or one + "s"

    def page_text(self, template: str) -> str:
        """A template for the front end, with both forms of each counted noun written out."""
        forms = lambda found: f":{self.noun(found[1], 1)}/{self.noun(found[1], 2)}}}"  # noqa: E731
        return re.sub(r":([a-z/ ]+)\}", forms, self.gettext(template))


class PseudoLanguage(Language):
    """English with every letter accented and its vowels doubled.

    Text that was never a message stays plain, and text that cannot grow spills out of its box.
    """

    code = "pseudo"

    def gettext(self, template: str) -> str:
        return _accented(template)

    def noun(self, forms: str, number: object) -> str:
        return _accented(super().noun(forms, number))


_ACCENTS = {
    ord(plain): accented * (1 + (plain in "aeo"))
    for plain, accented in zip(
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
        "áƀçďéƒğĥíĵķĺɱñóþɋŕšťúṽŵẋýžÁƁÇĎÉƑĞĤÍĴĶĹṀÑÓÞɊŔŠŤÚṼŴẊÝŽ",
        strict=True,
    )
}


@lru_cache(maxsize=4096)
def _accented(template: str) -> str:
    parts = re.split(r"(\{[^{}]*\})", template)
    return "".join(part if n % 2 else part.translate(_ACCENTS) for n, part in enumerate(parts))


ENGLISH, PSEUDO = Language(), PseudoLanguage()
_CURRENT = ContextVar("language", default=ENGLISH)
current = _CURRENT.get


@contextmanager
def using(language: Language) -> Iterator[None]:
    """Render in this language, for as long as one viewer's frame is being built."""
    token = _CURRENT.set(language)
    try:
        yield
    finally:
        _CURRENT.reset(token)
