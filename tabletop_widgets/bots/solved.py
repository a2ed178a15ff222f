"""Perfect play, where it comes cheaply: small games, and a score sheet played for its total."""

from collections import OrderedDict
from functools import lru_cache
from time import monotonic
from typing import Any

from ..engine import Game, TabletopError
from ..engine.rules import has_secrets
from ..engine.seats import Seat
from ..parts.sheet import ScoreSheet

MAX_STEPS = 150_000  # of a graph that a bot will solve; about a second's work
KEPT = 8

_SOLUTIONS: OrderedDict[Any, Any] = OrderedDict()  # by game; None where it is too large


def best_move(seat: Seat) -> Any:
    """None if there is no solution, or none yet."""
    game = seat.game
    if has_secrets(game) or (game.players > 2 and not isinstance(game, ScoreSheet)):
        return None
    key = _fingerprint(_Same(game)), seat.deadline is None  # a table gives up sooner
    if key not in _SOLUTIONS:
        _SOLUTIONS[key] = _begin(game, seat.deadline)
        if len(_SOLUTIONS) > KEPT:
            _SOLUTIONS.popitem(last=False)
    if (solution := _SOLUTIONS[key]) is None:
        return None
    return solution.strategy(seat) if hasattr(solution, "strategy") else _on_sheet(solution, seat)


class _Same:
    """Makes any game a key, by its identity."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def __hash__(self) -> int:
        return id(self.game)

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, _Same) and self.game is other.game


@lru_cache(maxsize=KEPT)
def _fingerprint(same: _Same) -> Any:
    from ..analysis import cache

    return cache.key(same.game) or same


def _begin(game: Game, deadline: float | None) -> Any:
    from ..analysis import best, sheets  # NumPy loads only now

    try:
        if sheets.is_plain_sheet(game):
            return sheets.SheetSolver(game)
        return best.solve_if_small(game, MAX_STEPS, None if deadline is None else 0.5)
    except TabletopError:
        return None


def _on_sheet(solver: Any, seat: Seat) -> Any:
    """At a table the solve goes on a slice at each move, until it is ready."""
    for _ in solver.work():
        if seat.deadline is not None and monotonic() > seat.deadline:
            return None
    game: Any = seat.game

    def worth(move: Any) -> float:
        after = game.apply(seat.view, move)
        return float(solver.worth(after.sheets[seat.number], after.cup))

    return max(seat.moves, key=worth)
