"""`Message`: an English template and its fields.

| a field | gives |
|---|---|
| `{card}` | a value in words: a card's name, another message, or a list joined with "and" |
| `{moves:or}` | a list joined with "or" |
| `{n:chip}`, `{n:die/dice}` | a number and its noun: "1 chip", "3 dice" |
| `{n:,}`, `{p:.0%}`, `{n:,trial}` | a number in Python's formats, or with commas and a noun |
| `{words!c}` | the same, with a capital letter |

A translation has a few more, which `docs/languages.md` describes: plural forms and cases.

Write whole sentences, and put what varies in a field. A message that is joined to other text with
`+` or an f-string becomes plain English, which no language can translate.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple, Self

from .languages import ENGLISH, PSEUDO, Language, current

MAX_LISTED = 30  # items of a field that is a list
_FIELD = re.compile(r"\{(\w+)(@\w*)?(!c)?(?::([^{}]*))?\}")
_WRAPPERS = "{items}", "{value}", "{words!c}", "{numeral}"  # they hand their case on
CONTEXT = "\x04"  # as gettext joins a context to its message
CASE_MARK = "||"  # between the cases of a translation


class Message(str):
    """Text that can be translated. As a string, it is its English.

    Its template is the id of its translations.
    """

    template: str
    fields: Mapping[str, Any]

    def __new__(cls, template: str, /, **fields: Any) -> Self:
        self = super().__new__(
            cls, _filled(template, fields, ENGLISH) if fields else without_context(template)
        )
        self.template, self.fields = template, fields
        return self

    def __getnewargs_ex__(self) -> tuple[tuple[str], Mapping[str, Any]]:
        return (self.template,), self.fields


tr = Message  # the short name that marks a template where it is written


def tr_as(context: str, word: str) -> Message:
    """A word that means something else elsewhere, such as a king in draughts."""
    return Message(context + CONTEXT + word)


def without_context(template: str) -> str:
    """A template without the context that `tr_as` gives it."""
    return template[template.find(CONTEXT) + 1 :]


def translated(text: object, language: Language | None = None, case: str = "") -> str:
    """A message in a language, by default the viewer's. Anything else is a user's own text."""
    language = language or current()
    if language is ENGLISH or not isinstance(text, Message):
        return str(text)
    template = language.gettext(text.template)
    if CASE_MARK in template and template != text.template:
        forms = template.split(CASE_MARK)
        template = forms[language.cases.index(case) if case in language.cases else 0].strip()
    return _filled(
        without_context(template), text.fields, language, case, template == text.template
    )


class _Numeral(str):
    pass


def numeral(text: str) -> Message:
    """A written number, such as `16.7%`, as a message that takes each language's marks."""
    return Message("{numeral}", numeral=_Numeral(text))


class _List(NamedTuple):
    items: tuple[Any, ...]
    joint: str  # "and", "or", or the punctuation between items
    limit: int


def listed(items: Iterable[object], joint: str = "and", limit: int = 12) -> Message:
    """The items as 'a, b and c', cut short past the limit. Each is written as its text."""
    texts = (item if isinstance(item, str) else str(item) for item in islice(items, limit + 1))
    return Message("{items}", items=_List(tuple(texts), joint, limit))


def joined(parts: Iterable[object], separator: str = " ") -> Message:
    """Whole sentences, or separate facts, one after another. Empty ones are left out."""
    items = tuple(part for part in parts if part not in ("", None))
    return Message("{items}", items=_List(items, separator, len(items)))


def counted(number: object, noun: str) -> Message:
    """A number and its noun: '1 chip', '2 chips'. A noun such as 'die/dice' has its own plural."""
    return Message(f"{{number:{noun}}}", number=number)


def spoken(value: object) -> Message:
    """A value in words: a card's name, or a list with commas."""
    return Message("{value}", value=value)


def capitalised(words: object) -> Message:
    """The words, with a capital first letter in every language."""
    return Message("{words!c}", words=words)


class Field(NamedTuple):
    """One `{…}` of a template."""

    before: str  # the text
    name: str
    case: str | None  # with "", it is that of the message itself
    has_capital: bool
    spec: str
    itself: str


@lru_cache(maxsize=8192)
def parsed(template: str) -> tuple[tuple[Field, ...], str]:
    """A template's fields, and the text after the last."""
    fields, done = [], 0
    for found in _FIELD.finditer(template):
        case = "" if template in _WRAPPERS else found[2] and found[2][1:]
        before, done = template[done : found.start()], found.end()
        fields.append(Field(before, found[1], case, bool(found[3]), found[4] or "", found[0]))
    return tuple(fields), template[done:]


def field_names(template: str) -> list[str]:
    return [field.name for field in parsed(template)[0]]


def _filled(
    template: str,
    fields: Mapping[str, Any],
    language: Language,
    case: str = "",
    is_english: bool = False,
) -> str:
    """A template, with each field put into words."""
    parts, rest = parsed(template)
    text, nouns = "", ENGLISH if is_english and language is not PSEUDO else language
    for before, name, wanted, has_capital, spec, itself in parts:
        own = case if wanted == "" else wanted or ""
        words = _words(fields[name], spec, language, own, nouns) if name in fields else itself
        text += before + (words[:1].upper() + words[1:] if has_capital else words)
    return text + rest


def _words(value: Any, spec: str, language: Language, case: str, nouns: Language) -> str:
    """One field's value in words."""
    if spec == "#":
        value, spec = getattr(value, "counted", value), ""
    kind = type(value)
    if kind is _List:
        return _series(value, language, case)
    if kind in (tuple, list) and spec in ("", "and", "or"):
        words = _series(_List(value, spec or "and", MAX_LISTED), language, case)
        return words or translated(tr("nothing"), language, case)
    if not spec:
        if kind is _Numeral or isinstance(value, float):
            return language.numeral(str(value))
        return translated(getattr(value, "spoken", value), language, case)
    if spec[0] == "~" and nouns is not ENGLISH:
        return nouns.noun(spec[1:], value)
    if (noun := spec.removeprefix(","))[:1].isalpha():
        number = _words(value, "," if spec.startswith(",") else "", language, "", nouns)
        return f"{number} {nouns.noun(noun, value)}"
    try:
        return language.numeral(format(value, spec))
    except (TypeError, ValueError):  # in a user's template
        return str(value)


def _series(series: _List, language: Language, case: str) -> str:
    """A list in words."""
    items, joint, limit = series
    words = [_words(item, "", language, case, language) for item in items[:limit]]
    if len(items) > limit:
        return ", ".join([*words, "…"])
    if len(words) < 2 or joint not in ("and", "or"):
        return joint.join(words)
    fields = {"others": ", ".join(words[:-1]), "last": words[-1]}
    return _filled(language.gettext(_AND if joint == "and" else _OR), fields, language)


_AND, _OR = str(tr("{others} and {last}")), str(tr("{others} or {last}"))


def localised(value: Any, language: Language) -> Any:
    """JSON-like data, with every message in it rendered."""
    if language is ENGLISH or not isinstance(value, Message | dict | list | tuple):
        return value
    if isinstance(value, dict):
        return {key: localised(item, language) for key, item in value.items()}
    is_text = isinstance(value, Message)
    return translated(value, language) if is_text else [localised(v, language) for v in value]


def reworded(value: Any, change: Callable[[Any], Any]) -> Any:
    """A message, with `change` applied to it and to each field inside it."""
    if isinstance(value := change(value), Message):
        return Message(value.template, **{k: reworded(v, change) for k, v in value.fields.items()})
    if isinstance(value, _List):
        return value._replace(items=tuple(reworded(item, change) for item in value.items))
    return value
