"""The languages that a message can be rendered in."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path

PAGE_TEMPLATES = Path(__file__).parents[1] / "static" / "words.json"


class Language:
    """English. Another language overrides how templates, counted nouns and numbers are written."""

    code, name = "en", "English"
    cases: tuple[str, ...] = ()  # the grammatical cases, in the order that a translation gives them

    def gettext(self, template: str) -> str:
        return template

    def noun(self, forms: str, number: object) -> str:
        """`chip` or `die/dice`, in the form that goes with the number."""
        one, _, many = forms.partition("/")
        return one if number == 1 else many or one + "s"

    def numeral(self, text: str) -> str:
        """A number that is written as Python writes it, such as `1,296.5` or `17%`."""
        return text

    def page_words(self) -> dict[str, str]:
        """The front end's own text, by its English templates."""
        return {}


class PseudoLanguage(Language):
    """English with every letter accented and its vowels doubled.

    Text that was never a message stays plain, and text that cannot grow spills out of its box.
    """

    code = "pseudo"

    def gettext(self, template: str) -> str:
        return _accented(template)

    def noun(self, forms: str, number: object) -> str:
        return _accented(super().noun(forms, number))

    def page_words(self) -> dict[str, str]:
        forms = lambda found: f":{self.noun(found[1], 1)}/{self.noun(found[1], 2)}}}"  # noqa: E731
        templates = json.loads(PAGE_TEMPLATES.read_bytes())
        return {t: re.sub(r":([a-z/ ]+)\}", forms, self.gettext(t)) for t in templates}


_ACCENTS = {
    ord(plain): 2 * accented if plain in "aeo" else accented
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


def current() -> Language:
    """The language in use, which is the viewer's while a frame is being built."""
    return _CURRENT.get()


@contextmanager
def using(language: Language) -> Iterator[None]:
    """Render messages in this language, within a `with` block."""
    token = _CURRENT.set(language)
    try:
        yield
    finally:
        _CURRENT.reset(token)
