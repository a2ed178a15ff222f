"""Blocks laid down a table in centred rows, which wrap as text does."""

from collections.abc import Callable
from typing import NamedTuple

from tabletop_widgets.scene.svg import Point

from .seating import MIDDLE

ROOM, GAP = 580, 14  # the width of a row, and the space between blocks


class Block(NamedTuple):
    """Something for the middle of the table. `put` draws it around a point."""

    width: float
    height: float
    put: Callable[[float, float], object]


def flow(rows: list[list[Block]], top: float) -> tuple[list[tuple[Block, Point]], float]:
    """Each block with its place, and where they end. One of no width only keeps its row open."""
    placed = []
    for line in (line for row in rows for line in _lines(row)):
        height = max(block.height for block in line) + GAP
        line = [block for block in line if block.width]
        left = MIDDLE - _width(line) / 2
        for block in line:
            placed.append((block, (left + block.width / 2, top + GAP / 2 + height / 2)))
            left += block.width + GAP
        top += height
    return placed, top + GAP


def _lines(blocks: list[Block]) -> list[list[Block]]:
    lines: list[list[Block]] = []
    for block in blocks:
        if not lines or _width([*lines[-1], block]) > ROOM:
            lines.append([])
        lines[-1].append(block)
    return lines


def _width(line: list[Block]) -> float:
    return sum(block.width + GAP for block in line if block.width) - GAP
