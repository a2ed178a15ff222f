"""Positions as FEN: `W:W31-50:B1-20` is the usual start. Pink is White, and blue is Black."""

import re
from typing import Any

from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.grid import DARK, Grid, squares_of

from .board import State

GRID = Grid(10, DARK, numbered=True)
MAX_LENGTH = 1000
_FORM = tr("write the side to move and each side's squares, as in 'W:W31-50:B1-19,K20'.")
_WRAPPED = re.compile(r'\[?FEN"(.*)"\]?|"(.*)"')
_COUNTER = re.compile(r"[HF][0-9]+")  # some sites add the half-move and the move number
_PIECES = re.compile(r"(K?)([0-9]{1,3})(?:-K?([0-9]{1,3}))?")


def read_fen(text: Any) -> State:
    """The position, or a ValueError that says what is wrong with the text."""
    if not isinstance(text, str) or len(text) > MAX_LENGTH:
        raise ValueError(_FORM)
    text = "".join(text.upper().replace("–", "-").split())
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[1] or wrapped[2] or ""
    turn, *fields = text.rstrip(".:").split(":")
    lists = sorted(field for field in fields if not _COUNTER.fullmatch(field))
    if turn not in ("W", "B"):
        raise ValueError(tr("it must start with W or B; {advice}", advice=_FORM))
    if [field[:1] for field in lists] != ["B", "W"]:
        raise ValueError(tr("it needs one list for W and one for B; {advice}", advice=_FORM))
    sides, kings = [0, 0], 0
    for seat, field in enumerate(reversed(lists)):
        for number, is_king in _pieces(field[1:]):
            square = 1 << GRID.named[str(number)]
            if square & (sides[0] | sides[1]):
                raise ValueError(tr("square {n} is named twice.", n=number))
            if square & GRID.rows(-seat) and not is_king:
                raise ValueError(tr("a man on {n} would be a king already: write K{n}.", n=number))
            sides[seat] |= square
            if is_king:
                kings |= square
    return State(sides[0], sides[1], kings, "WB".index(turn))


def _pieces(field: str) -> list[tuple[int, bool]]:
    pieces = []
    for entry in filter(None, field.split(",")):
        text = quoted(entry)
        if not (found := _PIECES.fullmatch(entry)):
            raise ValueError(tr("{text} is not a square, such as 31, K31 or 31-35.", text=text))
        low, high = int(found[2]), int(found[3] or found[2])
        if not 1 <= low <= high <= 50:
            raise ValueError(
                tr("{text} is not a square, or a rising range, from 1 to 50.", text=text)
            )
        pieces += [(number, bool(found[1])) for number in range(low, high + 1)]
    return pieces


def write_fen(state: State) -> str:
    def named(square: int) -> str:
        return f"K{GRID.names[square]}" if state.kings >> square & 1 else GRID.names[square]

    def listed(side: int) -> str:
        return ",".join(map(named, squares_of(side)))

    return f"{'WB'[state.seat]}:W{listed(state.pink)}:B{listed(state.blue)}"


def standard_fen(text: Any) -> str:
    """One spelling for each position. No text at all stands for the usual start."""
    if text is None or (isinstance(text, str) and not text.strip()):
        return ""
    return write_fen(read_fen(text))
