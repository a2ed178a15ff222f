"""Tells a record of checkers, on 64 squares, from one of our game, where no tag says which."""

import re
from itertools import pairwise

from .pdn_reader import Record

_TYPE_TAGS = "gametype", "variant", "tabletoprules"
Place = tuple[int, int]  # a row and a column, of eight


def fits_checkers(record: Record) -> bool:
    """Has it no type, no square above 32, and no move that checkers would not allow?"""
    if any(record.tags.get(tag) for tag in _TYPE_TAGS):
        return False
    pieces = _pieces(record.tags.get("fen", ""))
    paths = [[int(square) for square in re.findall(r"\d+", move)] for move in record.moves]
    if max([*pieces, *(square for path in paths for square in path)], default=0) > 32:
        return False
    hops = [(_place(start), _place(end)) for path in paths for start, end in pairwise(path)]
    if not all(_is_hop(*hop) for hop in hops):
        return False
    return not hops or not pieces or _can_begin(*hops[0], set(map(_place, pieces)))


def _can_begin(start: Place, end: Place, pieces: set[Place]) -> bool:
    """Unless it is a step, a move begins with a jump over a neighbour."""
    (row, column), (to_row, to_column) = start, end
    if abs(row - to_row) == 1:
        return True
    if abs(row - to_row) == abs(column - to_column) == 2:
        return ((row + to_row) // 2, (column + to_column) // 2) in pieces
    return any(abs(r - row) == abs(c - column) == 1 and not {r, c} & {0, 7} for r, c in pieces)


def _pieces(fen: str) -> set[int]:
    lists = " ".join(re.findall(r":\s*[WB]([^:]*)", fen.upper()))
    spans = re.findall(r"(\d{1,2})(?:\s*[-–]\s*K?(\d{1,2}))?", lists)
    return {square for low, high in spans for square in range(int(low), int(high or low) + 1)}


def _place(square: int) -> Place:
    row, nth = divmod(square - 1, 4)
    return row, 2 * nth + 1 - row % 2


def _is_hop(start: Place, end: Place) -> bool:
    """A step, or the two ends of some jumps."""
    down, across = abs(start[0] - end[0]), abs(start[1] - end[1])
    return down == across == 1 or (down % 2 == 0 and (down + across) % 4 == 0)
