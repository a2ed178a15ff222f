"""A lesson's header: TOML between lines of `+++`, or YAML between lines of `---`."""

import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from tabletop_widgets.engine.scripts import ScriptError

_STRAIGHT_QUOTES = str.maketrans("“”„«»", '"""""')


def read_header(path: Path, lines: list[str]) -> tuple[dict[str, Any], int]:
    """The header's settings, and the number of lines that it takes."""
    marks = [line.strip() for line in lines]
    start = next((place for place, mark in enumerate(marks) if mark), 0)
    if (mark := marks[start]) not in ("+++", "---"):
        return {}, 0
    if mark not in marks[start + 1 :]:
        raise ScriptError(path, start + 1, f"This header has no line of {mark} to end it.")
    end = marks.index(mark, start + 1)
    text = "\n" * (start + 1) + "\n".join(lines[start + 1 : end])
    return (_toml if mark == "+++" else _yaml)(path, text), end + 1


def _toml(path: Path, text: str) -> dict[str, Any]:
    with suppress(tomllib.TOMLDecodeError):  # curly quotes may belong inside a text
        return tomllib.loads(text)
    try:
        return tomllib.loads(text.translate(_STRAIGHT_QUOTES).replace("\xa0", " "))
    except tomllib.TOMLDecodeError as error:
        found = re.search(r" \(at line (\d+).*", str(error))
        line, words = (int(found[1]), str(error)[: found.start()]) if found else (1, str(error))
        raise ScriptError(path, line, f'{words}. A header has lines like title = "Dice".') from None


def _yaml(path: Path, text: str) -> dict[str, Any]:
    import yaml  # type: ignore[import-untyped]

    words = 'A header between lines of --- has lines like title: "Dice".'
    try:
        about = yaml.load(text, yaml.BaseLoader)  # which reads every value as text
    except yaml.MarkedYAMLError as error:
        raise ScriptError(path, error.problem_mark.line + 1, words) from None
    if not isinstance(about, dict):
        raise ScriptError(path, 1, words)
    return about
