"""Splitting a lesson's Markdown into its header and blocks. `docs/lessons.md` gives the format."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb
from typing import Any, NamedTuple

from tabletop_widgets.decoding import decode
from tabletop_widgets.engine import SetupError, TabletopError
from tabletop_widgets.engine.errors import suggestion

MAX_BYTES, MAX_BLOCKS = 1_000_000, 500
PLAIN = ("question", "experiment", "pool", "game")
KINDS = (*PLAIN, "note", "python", "python show", "python figures")
TEXT = ("", "text")  # fences that are only shown


class LessonError(SetupError):
    def __init__(self, path: Path, line: int, words: str) -> None:
        super().__init__(f"{path.name}, line {line}: {words}")


class Block(NamedTuple):
    kind: str  # "prose", or one of KINDS
    text: str
    line: int  # of the first line of its text


@contextmanager
def blaming(path: Path, line: int) -> Iterator[None]:
    """Report any error with its line: in the lesson's own Python if it was there."""
    try:
        yield
    except LessonError:
        raise
    except Exception as error:
        lines = [f.lineno for f in extract_tb(error.__traceback__) if f.filename == str(path)]
        if isinstance(error, SyntaxError):
            raise LessonError(path, error.lineno or line, f"SyntaxError: {error.msg}") from None
        kind = "" if isinstance(error, TabletopError) else f"{type(error).__name__}: "
        raise LessonError(path, (lines or [line])[-1] or line, f"{kind}{error}") from error


def read(path: Path) -> tuple[dict[str, Any], list[Block]]:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SetupError(f"Cannot read the lesson {path}: {error.strerror}.") from None
    if len(raw) > MAX_BYTES:
        raise SetupError(f"{path.name} is over the limit of {MAX_BYTES // 10**6} MB for a lesson.")
    with blaming(path, 1):
        lines = [line.rstrip() for line in re.split(r"\r\n?|\n", decode(raw).text)]
    end = _closing(path, lines, 0, "+++") + 1 if lines[0] == "+++" else 0
    blocks = list(_blocks(path, lines, end))
    if len(blocks) > 2 * MAX_BLOCKS:
        raise LessonError(path, blocks[2 * MAX_BLOCKS].line, f"The limit is {MAX_BLOCKS} blocks.")
    return _header(path, lines[1 : max(end - 1, 1)]), blocks


def _header(path: Path, lines: list[str]) -> dict[str, Any]:
    try:
        return tomllib.loads("\n".join(["", *lines]))
    except tomllib.TOMLDecodeError as error:
        found = re.search(r" \(at line (\d+).*", str(error))
        line, words = (
            int(found[1]) if found else 1,
            str(error).removesuffix(found[0] if found else ""),
        )
        raise LessonError(path, line, f'{words}. A header has lines like title = "Dice".') from None


def _blocks(path: Path, lines: list[str], start: int) -> Iterator[Block]:
    place = start
    while place < len(lines):
        if not (fence := re.match(r"(`{3,}|:::)(.*)", lines[place])):
            place += 1
            continue
        kind = "note" if fence[1] == ":::" else " ".join(fence[2].casefold().split())
        if kind not in (*KINDS, *TEXT):
            near = suggestion(kind, KINDS) or f"Use {', '.join(KINDS)} or text."
            raise LessonError(path, place + 1, f"There is no kind of block called {kind}. {near}")
        end = _closing(path, lines, place, fence[1])
        if kind not in TEXT:
            yield Block("prose", "\n".join(lines[start:place]), start + 1)
            yield Block(kind, "\n".join(lines[place + 1 : end]), place + 2)
            start = end + 1
        place = end + 1
    yield Block("prose", "\n".join(lines[start:]), start + 1)


def _closing(path: Path, lines: list[str], opening: int, mark: str) -> int:
    for place in range(opening + 1, len(lines)):
        if lines[place] == mark:
            return place
        if lines[place].startswith(mark):  # the next block has begun
            break
    raise LessonError(path, opening + 1, f"This block has no line of {mark} to end it.")
