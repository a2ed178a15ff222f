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
TABLE_SECONDS = 0.5
KEPT = 8

_SOLUTIONS: OrderedDict[Any, Any] = OrderedDict()  # by game; None where it is too large


def best_move(seat: Seat) -> Any:
    """None if there is no solution, or none yet."""
    if hasattr(solution := _solution(seat), "strategy"):
        return solution.strategy(seat)
    figures = move_values(seat)
    return figures and max(figures[1], key=figures[1].__getitem__)


def move_values(seat: Seat) -> tuple[str, dict[Any, Any]] | None:
    """The aim, "win" or "score", and what each move is worth for it."""
    if (solution := _solution(seat)) is None:
        return None
    if hasattr(solution, "strategy"):
        return solution.aim, solution.move_values(seat.view)
    # At a table a sheet's solve goes on a slice at each move, until it is ready.
    for _ in solution.work():
        if seat.deadline is not None and monotonic() > seat.deadline:
            return None
    after = {move: seat.game.apply(seat.view, move) for move in seat.moves}
    return "score", {m: solution.worth(s.sheets[seat.number], s.cup) for m, s in after.items()}


def _solution(seat: Seat) -> Any:
    game = seat.game
    if has_secrets(game) or (game.players > 2 and not isinstance(game, ScoreSheet)):
        return None
    key = _fingerprint(_Same(game)), seat.deadline is None  # a table gives up sooner
    if key not in _SOLUTIONS:
        _SOLUTIONS[key] = _begin(game, seat.deadline)
        if len(_SOLUTIONS) > KEPT:
            _SOLUTIONS.popitem(last=False)
    return _SOLUTIONS[key]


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
        return best.solve_if_small(game, MAX_STEPS, None if deadline is None else TABLE_SECONDS)
    except TabletopError:
        return None
