"""Perfect play, where it comes cheaply. At a table, a long solve gets a slice at each move."""

from collections.abc import Callable, Generator
from contextlib import suppress
from functools import lru_cache
from time import monotonic
from typing import Any

from tabletop_widgets.analysis.solvers.choice import solve_turns, solvers_for
from tabletop_widgets.engine import Game, SetupError, TabletopError
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.rules import has_secrets
from tabletop_widgets.engine.seats import Seat

from .hooks import Figures

MAX_STEPS = 150_000  # of a graph that a bot will solve; about a second's work
MAX_NODES = 40_000  # of a tree with hidden cards
TABLE_SECONDS = 0.5
MAX_SOLUTIONS = 16
MARGIN = 0.15  # seconds left before a deadline, for the last slice and then the move

Work = Generator[Any, None, Any]  # it yields wherever it may be left off

_WORK: dict[Any, Any] = {}  # each solve in hand, or its answer; the latest used come last


def best_move(seat: Seat) -> Any:
    """None if there is no solution, or none yet."""
    if mixed := equilibrium(seat):
        return mixed.strategy(seat)
    if figures := _by_turns(seat):
        return max(figures[1], key=figures[1].__getitem__)
    return solution.strategy(seat) if (solution := _by_graph(seat)) else None


def move_values(seat: Seat) -> Figures | None:
    """The aim, "win" or "score", and what each move is worth for it."""
    if figures := _by_turns(seat):
        is_rough = figures[0] == "win" and seat.game.players > 2  # good only for ranking moves
        return None if is_rough else figures
    solution = _by_graph(seat)
    return (solution.aim, solution.move_values(seat.view)) if solution else None


def equilibrium(seat: Seat) -> Any:
    """Of a small game with hidden cards, if this position is in it."""
    if seat.game.players > 2 or not has_secrets(seat.game) or game_type(seat.game).in_box:
        # Those in the box are all far too large, and a table should not load SciPy to learn that.
        return None
    with suppress(SetupError):
        found = worked_out(seat, _solve_hidden)
        return found and found.chances_in(seat.view, seat.number) and found
    return None


def _solve_hidden(game: Game) -> Work:
    """It plays for the score where what one seat wins, the other loses."""
    from tabletop_widgets.analysis.graph.sequence_form import SequenceForm
    from tabletop_widgets.analysis.solvers.aims import Aim

    yield from (form := SequenceForm(game, game.start(), MAX_NODES)).explore()
    from tabletop_widgets.analysis.solvers.equilibrium import Equilibrium

    yield
    totals = {result.scores and sum(result.scores) for _, _, result in form.leaves}
    is_for_points = None not in totals and 1 in (game.players, len(totals))
    return Equilibrium(Aim(game, "score" if is_for_points else "win"), form)


def _by_turns(seat: Seat) -> Figures | None:
    solution = solvers_for(seat.game) and worked_out(seat, solve_turns)
    values = solution and solution.move_values(seat.view)
    return (solution.aim, values) if solution and values else None


def _by_graph(seat: Seat) -> Any:
    solvers, is_at_table = solvers_for(seat.game), seat.deadline is not None
    # A game that is too large a turn at a time is no reason to hold up a table.
    if "graph" not in solvers or (is_at_table and "rounds" in solvers):
        return None
    return worked_out(seat, _solve_at_table if is_at_table else _solve_graph)


def _solve_graph(game: Game, seconds: float | None = None) -> Work:
    from tabletop_widgets.analysis.solve import solve_if_small

    yield
    return solve_if_small(game, MAX_STEPS, seconds)


def _solve_at_table(game: Game) -> Work:
    return _solve_graph(game, TABLE_SECONDS)


def worked_out(seat: Seat, solve: Callable[[Any], Work]) -> Any:
    """What `solve(game)` returns; None if it refuses, or if the deadline comes first."""
    key = solve, _fingerprint(_Same(seat.game))
    # It is taken out while it runs, so that one cut off by an interrupt is begun afresh.
    work = _WORK.pop(key) if key in _WORK else solve(seat.game)
    while isinstance(work, Generator) and not is_late(seat):
        try:
            next(work)
        except StopIteration as done:
            work = done.value
        except TabletopError:
            work = None
    _WORK[key] = work
    if len(_WORK) > MAX_SOLUTIONS:
        del _WORK[next(iter(_WORK))]
    return None if isinstance(work, Generator) else work


def is_late(seat: Seat) -> bool:
    return seat.deadline is not None and monotonic() > seat.deadline - MARGIN


class _Same:
    """Makes any game a key, by its identity."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def __hash__(self) -> int:
        return id(self.game)

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, _Same) and self.game is other.game


@lru_cache(maxsize=MAX_SOLUTIONS)
def _fingerprint(same: _Same) -> Any:
    """A key that games with the same rules share."""
    from tabletop_widgets.analysis.solvers import cache  # NumPy loads only now

    return cache.key(same.game)
