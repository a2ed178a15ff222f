"""The translations: a folder of gettext catalogues for each language. See `docs/languages.md`."""

import io
import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from gettext import GNUTranslations
from pathlib import Path
from typing import Any

from .languages import ENGLISH, Language

LOCALES = Path(__file__).parents[1] / "locales"
COMPILED = "messages.mo"  # a site has this in place of the catalogues, and so needs no Babel
PAGE = "page"  # the catalogue of the front end's text, and the context of its messages


class Translation(Language):
    """A language other than English. Its catalogues are read when they are first needed."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.code = folder, folder.name
        self.about = tomllib.loads((folder / "language.toml").read_text(encoding="utf-8"))
        self.name, self.cases = self.about["name"], tuple(self.about.get("cases", ()))

    @cached_property
    def _messages(self) -> Any:
        ready = self.folder / COMPILED
        return GNUTranslations(
            io.BytesIO(ready.read_bytes() if ready.exists() else self.compiled())
        )

    def gettext(self, template: str) -> str:
        return str(self._messages.gettext(template)) if template else template

    def noun(self, forms: str, number: object) -> str:
        """The form of a noun that goes with the number.

        The forms are in CLDR's order. A fraction takes one more, or else the second.
        """
        spellings, whole = forms.split("/"), _whole(number)
        place = self.plurals if whole is None else self._messages.plural(whole)
        return spellings[place if place < len(spellings) else min(1, len(spellings) - 1)]

    def numeral(self, text: str) -> str:
        return text.translate(self._symbols)

    @cached_property
    def plurals(self) -> int:
        """How many forms a counted noun has."""
        return 1 + int(max(map(self._messages.plural, range(200))))

    @cached_property
    def _symbols(self) -> dict[int, str]:
        return dict(zip(map(ord, ".,%"), self._messages.pgettext("number", ".|,|%").split("|")))

    def page_words(self) -> dict[str, str]:
        templates = self._messages.pgettext(PAGE, "*").split("\n")
        return {template: self._messages.pgettext(PAGE, template) for template in templates}

    def compiled(self) -> bytes:
        """All its catalogues as one MO file, with CLDR's plural rule and number symbols."""
        from babel import numbers
        from babel.messages import Catalog, mofile, pofile

        whole, templates = Catalog(self.code, fuzzy=False), []
        for path in sorted(self.folder.rglob("*.po")):
            context = PAGE if path.stem == PAGE else None
            with path.open("rb") as file:
                messages = [m for m in pofile.read_po(file) if m.id and m.string and not m.fuzzy]
            for message in messages:
                whole.add(message.id, message.string, context=context or message.context)
            templates += [str(message.id) for message in messages if context]
        percent = numbers.format_percent(0, locale=self.code).removeprefix("0")
        symbols = (
            numbers.get_decimal_symbol(self.code),
            numbers.get_group_symbol(self.code),
            percent,
        )
        whole.add(".|,|%", "|".join(symbols), context="number")
        whole.add("*", "\n".join(templates), context=PAGE)
        mofile.write_mo(compiled := io.BytesIO(), whole)
        return compiled.getvalue()


def _whole(number: Any) -> int | None:
    try:
        return abs(int(number)) if float(number) == int(number) else None
    except (TypeError, ValueError, OverflowError):
        return None


@cache
def languages() -> dict[str, Language]:
    """Every language, by its code."""
    found = (Translation(path.parent) for path in sorted(LOCALES.glob("*/language.toml")))
    return {language.code: language for language in (ENGLISH, *found)}


def translations() -> Iterator[Translation]:
    """Every language but English."""
    return (each for each in languages().values() if isinstance(each, Translation))


def preferred(tags: Iterable[str]) -> Language:
    """The first of a browser's languages, such as `uk-UA`, that we have; or else English."""
    codes = (re.split("[-;]", tag.strip())[0].casefold() for tag in tags)
    return next(filter(None, map(languages().get, codes)), ENGLISH)
