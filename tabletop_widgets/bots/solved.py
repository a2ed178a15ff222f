"""Perfect play, where it comes cheaply. At a table, a long solve gets a slice at each move."""

import threading
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import lru_cache
from random import Random
from time import monotonic
from typing import Any

from tabletop_widgets.analysis.graph.explorer import Explorer
from tabletop_widgets.analysis.graph.stages import STAGES
from tabletop_widgets.analysis.solvers.choice import solve_turns, solvers_for
from tabletop_widgets.engine import OVER, Game, Result, SetupError, TabletopError
from tabletop_widgets.engine.errors import MissingLibrary
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.rollout import rollout
from tabletop_widgets.engine.rules import has_secrets
from tabletop_widgets.engine.seats import Seat, following
from tabletop_widgets.processes import processor_time

from . import last_round
from .effort import Work
from .hooks import Figures, strategy_of

MAX_STEPS = 300_000  # of a graph that is solved unasked; a second's work or two
MAX_SECONDS = 4  # of listing the graph of a user's game, whose rules may be slow
MAX_NODES = 40_000  # of a tree with hidden cards
MAX_SOLUTIONS = 32
SAMPLE_STEPS = 4_000  # of random games, from which the size of a user's game is estimated
MARGIN = 0.15  # seconds left before a deadline, for the last slice and then the move
GREED = 1e-12  # a point's worth beside a win, so that a decided game is still played well

Solve = Callable[[Any], Work[Any]]

_WORK: dict[Any, Any] = {}  # each solve in hand, or its answer; the latest used come last
_LOCK = threading.RLock()  # a room's bots, hints and reviews run on several threads


def best_move(seat: Seat) -> Any:
    """The move that a solution gives, or None if there is no solution, or none yet."""
    if mixed := equilibrium(seat):
        return mixed.strategy(seat)
    if figures := by_turns(seat):
        return max(figures[1], key=figures[1].__getitem__)
    solution = worked_out(seat, solve_graph) if "graph" in solvers_for(seat.game) else None
    return solution.strategy(seat) if solution else None


def equilibrium(seat: Seat) -> Any:
    """The equilibrium of a small game with hidden cards, if this position is in it."""
    with suppress(SetupError):
        found = worked_out(seat, solve_hidden) if may_mix(seat.game) else None
        return found and found.chances_in(seat.view, seat.number) and found
    return None


def may_mix(game: Game) -> bool:
    """Is an equilibrium worth trying for? The box's games with hidden cards are all too large."""
    return game.players <= 2 and has_secrets(game) and not game_type(game).in_box


def solve_hidden(game: Game) -> Work[Any]:
    """An equilibrium. It plays for the score where what one seat wins, the other loses."""
    from tabletop_widgets.analysis.graph.sequence_form import SequenceForm
    from tabletop_widgets.analysis.solvers.aims import Aim

    if (yield from _fewest_states(game)) > 2 * MAX_NODES:
        return None
    yield from (form := SequenceForm(game, game.start(), MAX_NODES)).explore()
    from tabletop_widgets.analysis.solvers.equilibrium import Equilibrium

    yield
    totals = {result.scores and sum(result.scores) for _, _, result in form.leaves}
    is_for_points = None not in totals and 1 in (game.players, len(totals))
    return Equilibrium(Aim(game, "score" if is_for_points else "win"), form)


def by_turns(seat: Seat) -> Figures | None:
    """The aim, "win" or "score", and each move's worth, in a game that is solved turn by turn."""
    solution = solvers_for(seat.game) and worked_out(seat, solve_turns)
    if not (solution and (values := solution.move_values(seat.view))):
        return None
    if wins := last_round.move_chances(seat.game, seat.view):
        return "win", {move: wins[move] + GREED * values[move] for move in values}
    return solution.aim, values


def solve_graph(game: Game) -> Work[Any]:
    """Best play for the win, or for a lone player's score."""
    own = strategy_of(game)
    is_for_score = game.players == 1 and (yield from keeps_score(game))
    # A board, or a race whose strong bot reckons up its lead, is tiny or else much too large.
    steps = MAX_STEPS // 10 if own.evaluate or own.regret or own.figures else MAX_STEPS
    return (yield from _solve_small(game, "score" if is_for_score else "win", steps))


def solve_for_points(game: Game) -> Work[Any]:
    """Best play for the lead, which is far less work where the score only adds up."""
    return _solve_small(game, "score", MAX_STEPS)


def _solve_small(game: Game, aim: str, steps: int) -> Work[Any]:
    explorer = Explorer(game, game.start(), None, tallied=aim == "score")
    explorer.max_steps, spent, in_box = steps, 0.0, game_type(game).in_box
    # An endless graph may be solved from a part, but a game with its own bot need not load SciPy.
    for stage in (*(() if strategy_of(game).strong else STAGES), steps + 1):
        while not explorer.complete and explorer.size < stage:
            began = processor_time()
            explorer.grow(8)
            if (spent := spent + processor_time() - began) > MAX_SECONDS and not in_box:
                return None
            yield
        if stage == STAGES[0] and not (in_box or explorer.complete):
            branching = len(explorer.targets) / len(explorer.turns)
            if branching * (yield from _fewest_states(game, explorer.tidy)) > 2 * steps:
                return None
        from tabletop_widgets.analysis.solve import solve_explored

        yield
        if solution := solve_explored(explorer, aim):
            return solution
    return None


def _fewest_states(game: Game, tidy: Callable[[Any], Any] = lambda state: state) -> Work[float]:
    """A birthday estimate, from how often random games meet. It errs on the low side."""
    rng, steps, seen = Random(0), 0, Counter[Any]()
    while steps < SAMPLE_STEPS:
        played = []
        for _, state in rollout(game, game.start(), rng, SAMPLE_STEPS // 10):
            played.append(state)
            yield
        seen.update(set(map(tidy, played[len(played) // 3 :])))  # all games begin alike
        steps += len(played)
    return seen.total() ** 2 / (sum(count * (count - 1) for count in seen.values()) + 2)


def keeps_score(game: Game) -> Work[bool]:
    """Does the game end with scores? It is taken to, unless one that is played out has none."""
    result = yield from played_out(game, 0)
    return result is None or result.scores is not None


def played_out(game: Game, seed: int) -> Work[Result | None]:
    """How a game by the rollout policy ends, if it does."""
    choose = following(game, strategy_of(game).quick_policy, rng := Random(seed))
    for turn, state in rollout(game, game.start(), rng, 20_000, choose):
        if turn == OVER:
            return game.result(state)
        yield
    return None


def worked_out(seat: Seat, solve: Solve) -> Any:
    """What `solve(game)` returns; None if it refuses, or if the deadline comes first."""
    key = solve, _fingerprint(_Same(seat.game))
    while isinstance(work := _stepped(key, seat.game, late := is_late(seat)), Generator):
        if late:
            return None
    return work


def working_out(game: Game, solve: Solve) -> Work[Any]:
    """The same with no deadline, a step at a time. All who ask share the work and its answer."""
    key = solve, _fingerprint(_Same(game))
    while isinstance(work := _stepped(key, game), Generator):
        yield
    return work


def _stepped(key: tuple[Solve, Any], game: Game, is_idle: bool = False) -> Any:
    """The solve after one more step, or its answer."""
    with _LOCK:
        # It is taken out while it runs, so that one cut off by an interrupt is begun afresh.
        work = _WORK.pop(key) if key in _WORK else key[0](game)
        try:
            if isinstance(work, Generator) and not is_idle:
                next(work)
        except StopIteration as done:
            work = done.value
        except (TabletopError, ImportError):
            work = None
        _WORK[key] = work
        if len(_WORK) > MAX_SOLUTIONS:
            del _WORK[next(iter(_WORK))]
        return work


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
    if game_type(game := same.game).in_box:
        return type(game), game.players, repr(game.options)
    try:
        from tabletop_widgets.analysis.solvers import cache  # NumPy loads only now
    except (MissingLibrary, ImportError):
        return same
    return cache.key(game)
