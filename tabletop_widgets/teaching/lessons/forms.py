"""What plain blocks share: some lines of text, and then lines such as `dice: 2`."""

import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple, TypeVar

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted, suggestion
from tabletop_widgets.engine.scripts import ScriptError, blaming

from .strays import ANSWER

T = TypeVar("T")
TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
LABELLED = re.compile(r"(\w+(?:\s\w+){0,2})\s*[:=]\s*(.*)")
_CONTINUED = ("why", "wrong")  # sentences, which may go on over several lines


class Line(NamedTuple):
    number: int
    text: str


class Form:
    """A plain block's settings by name, and the other lines, which are its `body`."""

    def __init__(
        self,
        path: Path,
        fence: int,
        text: str,
        names: Collection[str],
        is_choice: Callable[[str], object] = lambda text: False,
    ) -> None:
        self.path, self.fence, self._names, self._is_choice = path, fence, names, is_choice
        self.body: list[Line] = []
        self.settings: dict[str, list[Line]] = {}
        last = ""
        for number, line in enumerate(text.split("\n"), fence + 1):
            with blaming(path, number):
                last = self._take(Line(number, line), last) if line.strip() else ""

    def _take(self, line: Line, last: str) -> str:
        """File a line, and return the name of the setting that it belongs to, if any."""
        name, value = _setting(text := line.text.strip())
        if name in self._names and self.body:
            if name != "wrong" and name in self:
                raise SetupError(f"{name} is given twice.")
            self.settings.setdefault(name, []).append(Line(line.number, value))
            return name
        near = suggestion(name, self._names) if self.body else ""
        if self._is_choice(text) or not (self.settings or near):
            self.body.append(line)
            return ""
        if last not in _CONTINUED or near:
            known = near or f"This block takes {', '.join(self._names)}."
            raise SetupError(f"{quoted(text)} is not understood. {known}")
        number, start = self.settings[last].pop()
        self.settings[last].append(Line(number, f"{start} {text}".strip()))
        return last

    @property
    def title(self) -> str:
        return joined_lines(self.body)

    def __contains__(self, name: str) -> bool:
        return name in self.settings

    def get(self, name: str, read: Callable[[str], T]) -> T | None:
        return next(iter(self.all(name, read)), None)

    def all(self, name: str, read: Callable[[str], T]) -> list[T]:
        return [self.read(line, read) for line in self.settings.get(name, ())]

    def read(self, line: Line, read: Callable[[str], T]) -> T:
        with blaming(self.path, line.number):
            return read(line.text)

    def refuse(self, words: str, line: int | None = None) -> ScriptError:
        return ScriptError(self.path, line or self.fence, words)


def _setting(text: str) -> tuple[str, str]:
    if not (found := LABELLED.fullmatch(text)):
        return "", ""
    name = "_".join(found[1].casefold().split())
    return "answer" if re.fullmatch(ANSWER, found[1], re.I) else name, found[2]


def joined_lines(lines: list[Line]) -> str:
    return " ".join(line.text.strip() for line in lines)


def truth(text: str) -> bool:
    if text.casefold() not in TRUTHS:
        raise SetupError(f"Write yes or no, not {quoted(text)}.")
    return TRUTHS[text.casefold()]


def count(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,5}", text):
        raise SetupError(f"Write a whole number above 0, not {quoted(text)}.")
    return int(text)
