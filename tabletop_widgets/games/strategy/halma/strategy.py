"""Gain the most ground, leave nobody behind, and keep away from the side corners."""

from functools import lru_cache
from typing import Any

from ....engine.seats import Seat
from ....parts.grid import Grid, squares_of
from .rules import Halma, State


def sensible(seat: Seat) -> Any:
    if len(seat.moves) == 1:
        return seat.moves[0]
    game: Any = seat.game
    goal, own = game.camps[1 - seat.number], seat.view[seat.number]
    costs = _costs(game.grid, goal, seat.number)
    holes = [game.grid.places[s] for s in squares_of(goal & ~(seat.view.pink | seat.view.blue))]
    nearly_home = holes and own & goal and min(len(holes), (own & ~goal).bit_count()) <= 3

    def cost(square: int) -> float:
        if not nearly_home or goal >> square & 1:
            return costs[square]
        # The last pieces must make for the last gaps, wherever those are.
        row, column = game.grid.places[square]
        return costs[square] + 3 * min(max(abs(row - r), abs(column - c)) for r, c in holes)

    def gain(move: str) -> float:
        start, end = game.grid.read(move)
        return cost(start) - cost(end) + seat.rng.random()

    return max(seat.moves, key=gain)


def evaluate(game: Halma, state: State) -> float:
    pink, blue = (
        sum(map(_costs(game.grid, game.camps[1 - seat], seat).__getitem__, squares_of(state[seat])))
        for seat in (0, 1)
    )
    return 90 * (blue - pink) / (abs(blue - pink) + 60)


@lru_cache(maxsize=16)
def _costs(grid: Grid, goal: int, seat: int) -> dict[int, float]:
    """How bad each square is to stand on. It rises ever faster, so that stragglers move first."""
    last, costs = grid.size - 1, {}
    for square, (row, column) in grid.places.items():
        down, across = (last - row, column) if seat else (row, last - column)
        outside = not goal >> square & 1
        costs[square] = (
            (down + across) ** 1.3 / 2 + 0.3 * abs(down - across) * outside + 2 * outside
        )
    return costs
