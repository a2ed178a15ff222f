"""Keep the pieces together, and clear the edges first. The strong bot searches for a win."""

from functools import cache
from typing import Any

from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.bots.search.best_first import Solver, explain
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.grid import bits_of

from .rules import GRID, PegSolitaire, State

ENDGAME = 6  # pieces, from which the casual bot works the game out
TRIES = 100_000  # positions that the solver looks at

# Each ring has the holes that are at least so far from the middle, by the square of the distance.
RINGS = [
    bits_of(s for s, (r, c) in GRID.places.items() if (r - 3) ** 2 + (c - 3) ** 2 >= far)
    for far in (4, 8, 10)
]


def rollout_policy(seat: Seat[State, str]) -> str:
    game: Any = seat.game
    if seat.view.pegs.bit_count() <= ENDGAME:
        return min(seat.moves, key=lambda move: _fewest(game, game.apply(seat.view, move)))
    ways = [way for way in game.ways if way > 0]

    def worth(move: str) -> float:
        pegs: int = game.apply(seat.view, move).pegs
        touching = beside = 0
        for way in ways:
            touching += (pegs & pegs >> way).bit_count()
            beside |= pegs << way | pegs >> way
        stranded = (pegs & ~beside).bit_count()
        far_out = sum((pegs & ring).bit_count() for ring in RINGS)
        return touching - 3 * stranded - far_out + seat.rng.random()

    return max(seat.moves, key=worth)


def _fewest(game: PegSolitaire, state: State) -> int:
    endings = (_fewest(game, game.apply(state, move)) for move in game.moves(state))
    return min(endings, default=state.pegs.bit_count())


def strong(seat: Seat[State, str]) -> str:
    """It aims for the fewest pieces that are not proved out of reach."""
    game: Any = seat.game
    pegs = seat.view.pegs
    for goal in range(1 if game.colours_allow_one(seat.view) else 2, pegs.bit_count()):
        winnable, step = _solver(game, goal).advice(pegs, seat.deadline)
        if step:
            return next(move for move in seat.moves if game.apply(seat.view, move).pegs == step)
        if winnable is None:
            break
    return rollout_policy(seat)


def outlook(game: PegSolitaire, state: State, deadline: float | None = None) -> bool | None:
    """Can it still be won? None if that is not known; ask again, and a hurried search goes on."""
    if not game.colours_allow_one(state):
        return False
    return _solver(game, 1).advice(state.pegs, deadline).outlook


def reason(seat: Seat, move: str) -> str | None:
    lost = tr("there is no way to finish with one piece, so it aims to leave few.")
    return explain(seat, move, outlook, tr("finish with one piece"), lost)


def _solver(game: PegSolitaire, goal: int) -> Solver:
    return _solver_for(tuple(game.jumps.values()), goal)


@cache
def _solver_for(jumps: tuple[tuple[int, int], ...], goal: int) -> Solver:
    def following(pegs: int) -> list[int]:
        return [pegs ^ three for three, two in jumps if pegs & three == two]

    def heuristic(pegs: int) -> int:
        """A short outline is good. Few pieces are not, or the search would rush into dead ends."""
        if (count := pegs.bit_count()) <= goal:
            return 0
        outline = (pegs ^ pegs << 1).bit_count() + (pegs ^ pegs << GRID.stride).bit_count()
        return 100 + outline + sum((pegs & ring).bit_count() for ring in RINGS) - 2 * count

    return Solver(following, heuristic, TRIES)


STRATEGY = Strategy(rollout_policy=rollout_policy, strong=strong, outlook=outlook, reason=reason)
