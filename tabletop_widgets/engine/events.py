"""Events explain a step. They feed the log, the animation, screen readers and a bot's memory."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from .errors import listed

_FIELD = re.compile(r"\{(\w+)(?::([^{}]*))?\}")


class Event(NamedTuple):
    """A template and its named fields. A field whose name starts with `who` holds seats.

    `{n:chip}` counts: "1 chip", "3 chips"; `{n:die/dice}` gives an odd plural.
    """

    template: str
    fields: Mapping[str, Any]
    only: tuple[int, ...] | None = None  # the seats that see it; None for all
    otherwise: str = ""  # what the rest see
    fades: str = ""  # what the log keeps once the next step is made
    reveals: bool = False  # it names a hidden card on purpose

    def seen_by(self, seat: int | None) -> "Event | None":
        if self.only is None or seat in self.only:
            return self._replace(only=None, otherwise="") if self.only else self
        return self._retold(self.otherwise) if self.otherwise else None

    def faded(self) -> "Event":
        return self._retold(self.fades) if self.fades else self

    def _retold(self, template: str) -> "Event":
        return Event(template, {name: self.fields[name] for name in _names(template)})

    def text(self, names: Sequence[str]) -> str:
        def fill(found: re.Match[str]) -> str:
            name, noun = found.groups()
            if name not in self.fields:
                return found[0]
            value = self.fields[name]
            if name.startswith("who"):
                return names[value] if isinstance(value, int) else listed(names[s] for s in value)
            return counted(value, noun) if noun else spoken(value)

        return _FIELD.sub(fill, self.template)


@lru_cache(maxsize=1024)
def _names(template: str) -> tuple[str, ...]:
    return tuple(name for name, _ in _FIELD.findall(template))


def counted(number: Any, noun: str) -> str:
    """'1 chip', '2 chips'; a noun such as 'die/dice' brings its own plural."""
    one, _, many = noun.partition("/")
    return f"{number} {one if number == 1 else many or one + 's'}"


def spoken(value: Any) -> str:
    """A value in words: a card's name, or a list with commas."""
    if type(value) in (tuple, list):
        return listed(map(spoken, value), limit=30) or "nothing"
    return str(getattr(value, "spoken", value))
