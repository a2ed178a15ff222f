"""Move generation for the search, on 54-bit boards where a diagonal step is a shift by 5 or 6.

A move is one int: its two ends, with the pieces that it takes `WIDTH` bits higher.
"""

from tabletop_widgets.parts.grid import bits_of, squares_of

from .rules import Draughts

WIDTH = 54
GRID = Draughts.board.grid


def packed(squares: int) -> int:
    """A set of the grid's squares, without the light squares in between."""
    return bits_of(square >> 1 for square in squares_of(squares))


ALL = packed(GRID.all)
FAR_ROWS = packed(GRID.rows(0)), packed(GRID.rows(-1))
_RAYS = {
    1 << (square >> 1): [tuple(1 << (s >> 1) for s in ray) for ray in rays if ray]
    for square, rays in Draughts.board.rays.items()
}
_JUMPS = {bit: [ray[:2] for ray in rays if len(ray) > 1] for bit, rays in _RAYS.items()}


def steps(own: int, kings: int, empty: int, seat: int) -> list[int]:
    """The moves that capture nothing."""
    moves = []
    kings &= own
    men = own ^ kings
    if seat:
        left, right = men & empty >> 5, men & empty >> 6
    else:
        left, right = men >> 5 & empty, men >> 6 & empty
    while left:
        low = left & -left
        moves.append(low * 33)  # this bit, and the one 5 above it
        left ^= low
    while right:
        low = right & -right
        moves.append(low * 65)
        right ^= low
    while kings:
        king = kings & -kings
        kings ^= king
        for ray in _RAYS[king]:
            for end in ray:
                if not end & empty:
                    break
                moves.append(king | end)
    return moves


def captures(hunters: int, foe: int, kings: int, empty: int, longest: bool) -> list[int]:
    """The whole captures that these pieces can make."""
    found: list[int] = []
    while hunters:
        start = hunters & -hunters
        hunters ^= start
        (_fly if start & kings else _jump)(start, start, foe, empty | start, found)
    if len(found) < 2:
        return found
    most = max([(move >> WIDTH).bit_count() for move in found]) if longest else 0
    return [move for move in dict.fromkeys(found) if (move >> WIDTH).bit_count() >= most]


def _jump(at: int, move: int, foe: int, empty: int, found: list[int]) -> bool:
    """Add each way in which a man's capture goes on to `found`, and say if there is one."""
    goes_on = False
    for victim, landing in _JUMPS[at]:
        if victim & foe and landing & empty:
            goes_on, longer = True, move | victim << WIDTH
            if not _jump(landing, longer, foe ^ victim, empty, found):
                found.append(longer ^ landing)
    return goes_on


def _fly(at: int, move: int, foe: int, empty: int, found: list[int]) -> bool:
    """The same for a king, which must land where it can capture again."""
    goes_on = False
    for ray in _RAYS[at]:
        for victim in ray:
            if not victim & empty:
                break
        if victim & foe:
            longer, ends, onward = move | victim << WIDTH, [], False
            for landing in ray[ray.index(victim) + 1 :]:
                if not landing & empty:
                    break
                goes_on = True
                onward |= _fly(landing, longer, foe ^ victim, empty, found)
                ends.append(longer ^ landing)
            if not onward:
                found += ends
    return goes_on
