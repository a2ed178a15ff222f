"""Fitting text to a box. Nothing else measures, wraps or shortens what a table shows."""

import unicodedata
from math import inf

from tabletop_widgets.i18n import translated

BOLD = 1.05  # how much wider bold text is
SMALLEST = 0.62  # of the size that was asked for


def width_of(words: object, size: float, bold: bool = False) -> float:
    """A generous guess at a line's width in the viewer's language, since the font is unknown."""
    text = translated(words)
    if text.isascii():
        ems = sum(0.34 if c in " .,:'iIljt1" else 0.9 if c in "mwMW" else 0.62 for c in text)
    else:
        ems = sum(map(_ems, text))
    return ems * size * (BOLD if bold else 1)


def _ems(letter: str) -> float:
    if letter in " .,:’іїІЇ\u00a0":
        return 0.34
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.05
    return 0.9 if letter in "жфшщюыЖФШЩЮЫМ" else 0.66 if "а" <= letter <= "ґ" else 0.68


def fit(
    words: object, size: float, width: float = inf, lines: int = 1, bold: bool = False
) -> tuple[list[str], float]:
    """The lines of a text and their size. It is wrapped, then shrunk a little, then cut short."""
    rows = _wrapped(translated(words), size, width, lines, bold)
    if (widest := max(width_of(row, size, bold) for row in rows)) > width:
        size *= max(SMALLEST, width / widest)
    for index, row in enumerate(rows):
        while len(row) > 2 and width_of(row, size, bold) > width + 0.01:
            rows[index] = row = row.removesuffix("…")[:-1] + "…"
    return rows, size


def _wrapped(text: str, size: float, width: float, lines: int, bold: bool) -> list[str]:
    first, *words = text.split(" ") if lines > 1 else [text]
    rows = [first]
    for word in words:
        if len(rows) < lines and width_of(f"{rows[-1]} {word}", size, bold) > width:
            rows.append(word)
        else:
            rows[-1] += f" {word}"
    return rows
