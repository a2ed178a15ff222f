"""Where the sheep are sure to win, worked out for every square of the wolf at once.

Only flocks that keep to a few rows are tried. That may miss a win, but never invents one.
"""

from math import inf
from time import monotonic

from tabletop_widgets.bots.effort import Spent
from tabletop_widgets.parts.grid import squares_of

from .rules import OUTSIDE, WOLF, State, WolfAndSheep

ROWS = 3

_BY_SIZE: dict[int, "Fences"] = {}


def fences_of(game: WolfAndSheep) -> "Fences":
    return _BY_SIZE.get(game.size) or _BY_SIZE.setdefault(game.size, Fences(game))


def spread(game: WolfAndSheep, squares: int) -> int:
    """The squares a step away, and some that are off the board."""
    near, far = game.size, game.size + 2
    return squares << near | squares << far | squares >> near | squares >> far


class Fences:
    def __init__(self, game: WolfAndSheep) -> None:
        self.game = game
        self._held: dict[int, int] = {}  # by flock

    def holds(self, state: State, deadline: float | None = None) -> bool:
        """Are the sheep sure to win? Raises `Spent` at the deadline."""
        wolves = self.game.grid.rows(0) if state.wolf == OUTSIDE else 1 << state.wolf
        is_waiting = state.seat == WOLF and state.wolf != OUTSIDE
        find = self._with_wolf_to_move if is_waiting else self._with_sheep_to_move
        return not wolves & ~find(state.sheep, inf if deadline is None else deadline)

    def _with_wolf_to_move(self, sheep: int, deadline: float) -> int:
        """The squares on which the wolf has lost."""
        if sheep not in self._held:
            if monotonic() > deadline:
                raise Spent
            free = self.game.grid.all ^ sheep
            escapes = free & ~self._with_sheep_to_move(sheep, deadline)
            self._held[sheep] = free & ~spread(self.game, escapes)
        return self._held[sheep]

    def _with_sheep_to_move(self, sheep: int, deadline: float) -> int:
        game, held = self.game, 0
        stride, free = game.grid.stride, game.grid.all ^ sheep
        for one in squares_of(sheep):
            for end in one - game.size, one - game.size - 2:
                if end >= 0 and free >> end & 1:
                    after = sheep ^ 1 << one ^ 1 << end
                    front, rear = (after & -after).bit_length() - 1, after.bit_length() - 1
                    if rear // stride - front // stride < ROWS:
                        held |= self._with_wolf_to_move(after, deadline)
        return held & free & ~game.fold
