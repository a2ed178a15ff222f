"""Gain the most ground, leave nobody behind, and keep away from the side corners."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from tabletop_widgets.bots.effort import Work
from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.bots.search import alphabeta
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.grid import Grid, squares_of

from .rules import PASS, Halma, State

POSITIONS = 2500
FIRST_MOVES, LATER_MOVES = 24, 4  # that the strong bot tries
Costs = dict[int, float]


def rollout_policy(seat: Seat[State, str]) -> str:
    if len(seat.moves) == 1:
        return seat.moves[0]
    game: Any = seat.game
    costs = _costs_now(game, seat.view, seat.number)

    def gain(move: str) -> float:
        start, end = game.grid.read(move)
        return costs[start] - costs[end] + seat.rng.random()

    return max(seat.moves, key=gain)


def strong(seat: Seat) -> Any:
    """Search only the moves that gain most, to see the ladders that they build for either side."""
    game: Any = seat.game
    costs = [_costs_now(game, seat.view, side) for side in (0, 1)]

    @cache
    def cost(pieces: int, side: int) -> float:
        return sum(map(costs[side].__getitem__, squares_of(pieces)))

    def lead(game: Halma, state: State) -> float:
        return cost(state.blue, 1) - cost(state.pink, 0)

    def promising(game: Halma, state: State, count: int = LATER_MOVES) -> list[str]:
        return _best_gains(game, state, costs[state.played % 2], count)

    first = promising(game, seat.view, FIRST_MOVES)
    return alphabeta.best_move(replace(seat, moves=first), lead, POSITIONS, promising)


def chances(game: Halma, state: State, effort: float) -> Work[list[float]]:
    costs = [_costs_now(game, state, side) for side in (0, 1)]

    def promising(game: Halma, state: State) -> list[str]:
        return _best_gains(game, state, costs[state.played % 2], LATER_MOVES)

    return alphabeta.chances(game, state, evaluate, effort * POSITIONS, promising)


def reason(seat: Seat, move: str) -> str | None:
    game: Any = seat.game
    after = game.apply(seat.view, move)
    if game.has_filled(after, seat.number):
        return tr("it fills the camp.")
    goal = game.camps[1 - seat.number]
    if (after[seat.number] & goal).bit_count() > (seat.view[seat.number] & goal).bit_count():
        return tr("it brings a piece into the far camp.")
    gain = game.distance(seat.view, seat.number) - game.distance(after, seat.number)
    if gain > 3:
        return tr("it gains {n:row and column/rows and columns} in one move.", n=gain)
    if (leap := _longest_leap(game, after, seat.number)) > _longest_leap(
        game, seat.view, seat.number
    ):
        return tr("it sets up a jump that would gain {n:row and column/rows and columns}.", n=leap)
    far, (start, _) = game.distances[seat.number], game.grid.read(move)
    if gain > 0 and far[start] == max(far[square] for square in squares_of(seat.view[seat.number])):
        return tr("it brings up your last piece, which could be left with nothing to jump over.")
    if gain > 0 and goal >> start & 1:
        return tr("it goes deeper into the camp, which makes room for the others.")
    return (
        tr("it gains {n:row and column/rows and columns} in one move.", n=gain)
        if gain > 0
        else None
    )


def _longest_leap(game: Halma, state: State, seat: int) -> int:
    far, taken = game.distances[seat], set(squares_of(state.pink | state.blue))
    starts = squares_of(state[seat])
    return max(
        [0, *(far[start] - far[end] for start in starts for end in game.leaps(start, taken))]
    )


def evaluate(game: Halma, state: State) -> float:
    pink, blue = (
        sum(map(_costs(game.grid, game.camps[1 - seat], seat).__getitem__, squares_of(state[seat])))
        for seat in (0, 1)
    )
    return 90 * (blue - pink) / (abs(blue - pink) + 60)


def _best_gains(game: Halma, state: State, costs: Costs, count: int) -> list[str]:
    taken = set(squares_of(state.pink | state.blue))
    changes = [
        (costs[end] - costs[start], start, end)
        for start in squares_of(state[state.played % 2])
        for end in (*game.near[start], *game.leaps(start, taken))
        if end not in taken
    ]
    return [game.grid.move(start, end) for _, start, end in sorted(changes)[:count]] or [PASS]


def _costs_now(game: Halma, state: State, seat: int) -> Costs:
    """The last pieces must make for the last gaps, wherever those are."""
    goal, own, places = game.camps[1 - seat], state[seat], game.grid.places
    costs = _costs(game.grid, goal, seat)
    holes = [places[square] for square in squares_of(goal & ~(state.pink | state.blue))]
    if not (holes and own & goal and min(len(holes), (own & ~goal).bit_count()) <= 3):
        return costs
    return costs | {
        square: costs[square] + 3 * min(max(abs(row - r), abs(column - c)) for r, c in holes)
        for square, (row, column) in places.items()
        if not goal >> square & 1
    }


@lru_cache(maxsize=16)
def _costs(grid: Grid, goal: int, seat: int) -> Costs:
    """How bad each square is to stand on. It rises ever faster, so that stragglers move first."""
    last, costs = grid.size - 1, {}
    for square, (row, column) in grid.places.items():
        down, across = (last - row, column) if seat else (row, last - column)
        cost = (down + across) ** 1.3 / 2
        costs[square] = cost if goal >> square & 1 else cost + 0.3 * abs(down - across) + 2
    return costs


STRATEGY = Strategy(
    rollout_policy=rollout_policy, strong=strong, evaluate=evaluate, chances=chances, reason=reason
)
