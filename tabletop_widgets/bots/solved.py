"""Perfect play, where it comes cheaply: score sheets, games of rounds, and small games."""

from collections import OrderedDict
from typing import Any

from ..engine import Game, TabletopError
from ..engine.rules import has_secrets
from ..engine.seats import Seat
from ..parts.rounds import Rounds
from ..parts.sheet import ScoreSheet
from .slices import KEPT, Work, fingerprint, is_late, worked_out

MAX_STEPS = 150_000  # of a graph that a bot will solve; about a second's work
TABLE_SECONDS = 0.5

Figures = tuple[str, dict[Any, Any]]

_GRAPHS: OrderedDict[Any, Any] = OrderedDict()  # solutions by game; None where it is too large


def best_move(seat: Seat) -> Any:
    """None if there is no solution, or none yet."""
    if figures := _by_turns(seat):
        return max(figures[1], key=figures[1].__getitem__)
    return solution.strategy(seat) if (solution := _graph(seat)) else None


def move_values(seat: Seat) -> Figures | None:
    """The aim, "win" or "score", and what each move is worth for it."""
    if figures := _by_turns(seat):
        is_rough = figures[0] == "win" and seat.game.players > 2  # good only for ranking moves
        return None if is_rough else figures
    return (solution.aim, solution.move_values(seat.view)) if (solution := _graph(seat)) else None


def _by_turns(seat: Seat) -> Figures | None:
    """From the solvers that take a turn at a time."""
    game = seat.game
    if has_secrets(game):
        return None
    if isinstance(game, ScoreSheet) and (sheet := worked_out(seat, _sheet)):
        after = {move: game.apply(seat.view, move) for move in seat.moves}
        return "score", {m: sheet.worth(s.sheets[seat.number], s.cup) for m, s in after.items()}
    if isinstance(game, Rounds) and game.tally and (rounds := worked_out(seat, _rounds)):
        values = rounds.move_values(seat.view)
        return ("score" if game.players == 1 else "win", values) if values else None
    return None


def _sheet(game: ScoreSheet) -> Work[Any]:
    from ..analysis import sheets  # SciPy loads only now

    yield
    if not sheets.is_plain_sheet(game) or game.low_score_wins:
        return None
    solver = sheets.SheetSolver(game)
    yield from solver.work()
    return solver


def _rounds(game: Rounds) -> Work[Any]:
    from . import rounds

    return rounds.solve(game)


def _graph(seat: Seat) -> Any:
    game = seat.game
    if has_secrets(game) or game.players > 2:
        return None
    if isinstance(game, Rounds) and seat.deadline is not None:
        return None  # too large a turn at a time, so no use holding up a table
    key = fingerprint(game), seat.deadline is None  # a table gives up sooner
    if key not in _GRAPHS and not is_late(seat):
        _GRAPHS[key] = _solve_graph(game, None if seat.deadline is None else TABLE_SECONDS)
        if len(_GRAPHS) > KEPT:
            _GRAPHS.popitem(last=False)
    return _GRAPHS.get(key)


def _solve_graph(game: Game, seconds: float | None) -> Any:
    from ..analysis import best

    try:
        return best.solve_if_small(game, MAX_STEPS, seconds)
    except TabletopError:
        return None
