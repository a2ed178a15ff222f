"""The lines that could still win, as sets: each possible line on the board is one bit."""

from functools import lru_cache
from typing import NamedTuple

from tabletop_widgets.parts.grid import bits_of, squares_of

from .rules import FiveInARow, State

LONGEST_ATTACK = 6  # moves

# Item n is the set of lines in which a side has all but n squares, or more than that.
Tally = tuple[int, ...]


class Side(NamedTuple):
    """A side's unspoiled lines, by the number of pieces that they lack. Each has been begun."""

    one: int
    two: int
    three: int
    more: int


@lru_cache(maxsize=8)
def lines_of(size: int, length: int) -> "Lines":
    return Lines(FiveInARow(size=size, line=length))


class Lines:
    def __init__(self, game: FiveInARow) -> None:
        self.grid, self.length = game.grid, game.line
        self.squares = [
            bits_of(range(start, start + way * game.line, way))
            for way in game.ways
            for start in squares_of(game.line_starts(game.grid.all, way))
        ]
        self.through = {
            square: bits_of(n for n, line in enumerate(self.squares) if line >> square & 1)
            for square in game.grid.places
        }
        self.tally = lru_cache(maxsize=1 << 14)(self._tally)

    def _tally(self, pieces: int) -> Tally:
        if not pieces:
            return (0,) * self.length + (-1,)
        last = pieces.bit_length() - 1
        return self.added(self.tally(pieces ^ 1 << last), last)

    def added(self, tally: Tally, square: int) -> Tally:
        through = self.through[square]
        return (*[more | fewer & through for more, fewer in zip(tally, tally[1:])], -1)

    def sides(self, state: State, seat: int) -> tuple[Side, Side]:
        """That seat's, and then its rival's."""
        own, foe = self.tally(state[seat]), self.tally(state[1 - seat])
        return _side(own, foe), _side(foe, own)

    def covered(self, lines: int) -> int:
        """Every square of these lines."""
        squares = 0
        for line in squares_of(lines):
            squares |= self.squares[line]
        return squares

    def attack(self, state: State) -> list[int]:
        """The mover's way to win by threats that each leave one answer; empty if none is seen."""
        own, foe = self.tally(state[state.seat]), self.tally(state[1 - state.seat])
        return self._attack(own, foe, self.grid.all ^ state.pink ^ state.blue, -1, LONGEST_ATTACK)

    def _attack(self, own: Tally, foe: Tally, empty: int, near: int, moves: int) -> list[int]:
        """Each threat must share a line with the last, which keeps the search small."""
        threats = own[2] & ~foe[-2]
        if not threats & near or not moves:
            return []
        squares = self.covered(threats & near) & empty
        if blocks := self.covered(foe[1] & ~own[-2]) & empty:
            squares &= blocks if blocks.bit_count() == 1 else 0
        wins = {
            square: self.covered(threats & self.through[square]) & empty ^ 1 << square
            for square in squares_of(squares)
        }
        for square, win in wins.items():
            if win.bit_count() > 1:
                return [square]
        for square, win in wins.items():
            after = self.added(own, square), self.added(foe, win.bit_length() - 1)
            left = empty ^ 1 << square ^ win
            if rest := self._attack(*after, left, self.through[square], moves - 1):
                return [square, *rest]
        return []


def _side(own: Tally, foe: Tally) -> Side:
    begun = own[-2] & ~foe[-2]
    one, two, three = own[1] & begun, own[2] & begun, own[3] & begun
    return Side(one, two ^ one, three ^ two, begun ^ three)
