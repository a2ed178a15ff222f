"""`markov`: a game under fixed strategies, as a Markov chain over its chance steps."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from decimal import Decimal, localcontext
from functools import cached_property, lru_cache
from itertools import compress
from math import inf
from random import Random
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from tabletop_widgets.engine import Game, SetupError
from tabletop_widgets.engine.match import checked_seed
from tabletop_widgets.engine.options import whole_number
from tabletop_widgets.engine.purity import pure_rules

from .graph.arrays import Array
from .graph.explorer import Explorer
from .graph.matrices import is_matrix, rows_of
from .graph.profile import Profile, for_each_seat
from .graph.rows import game_of, reader
from .limits import Budget, TooLarge, working
from .odds import listed_odds
from .solvers import linear
from .solvers.transitions import Row, Steps, Transitions, steps_of, transitions
from .stats import display
from .stats.distribution import Distribution, deferred
from .stats.figures import position
from .stats.lookup import Lookup
from .stats.ratio import Fraction

MAX_SIDE = 5000  # of a dense matrix
MAX_PRODUCTS = 3 * 10**9  # for `after`, in floats
AT_ONCE = 2000  # states of a function's chain that are listed before any is asked for
MAX_STEPS = 10**6


class Hitting(NamedTuple):
    """The `chance` of ever reaching a goal, and the mean `steps`, which are inf unless it is 1."""

    chance: Any
    steps: Any
    method: str


class Chain:
    """A game as a Markov chain.

    Its `states` are the positions at which chance is next, and those where the game is over.

    One step is a chance step and any decisions after it. An ended game stays where it is.
    """

    def __init__(
        self,
        game: Game,
        steps: Steps,
        found: Transitions | None = None,
        length: Callable[[], Distribution] | None = None,
    ) -> None:
        self.game, self._steps, self._listing = game, steps, found
        self._length = length or (lambda: listed_odds(game, ("random",), game.start()).length)

    @property
    def _found(self) -> Transitions:
        """A large chain is listed only when a figure needs that, since it may have no bound."""
        self._listing = self._listing or _listed(self._steps)
        return self._listing

    @property
    def states(self) -> list[Any]:
        return self._found.states

    @property
    def method(self) -> str:
        """How its figures are got: "exact" or "numerical"."""
        return "exact" if self._found.is_exact else "numerical"

    @cached_property
    def _rows(self) -> list[Row]:
        return [row or {place: 1} for place, row in enumerate(self._found.rows)]

    @cached_property
    def _has_ended(self) -> Array:
        return np.array([not row for row in self._found.rows])

    @cached_property
    def sparse(self) -> Any:
        """The transition matrix, as a SciPy sparse array."""
        ends = np.cumsum([0, *map(len, self._rows)])
        targets = [place for row in self._rows for place in row]
        chances = [float(chance) for row in self._rows for chance in row.values()]
        return sparse.csr_array((chances, targets, ends), shape=(len(self.states),) * 2)

    @property
    def matrix(self) -> Array:
        """A NumPy array: entry i, j is the chance of going from `states[i]` to `states[j]`."""
        if len(self.states) > MAX_SIDE:
            raise SetupError(f"A matrix has at most {MAX_SIDE:,} states. Try chain.sparse.")
        return np.asarray(self.sparse.toarray())

    @property
    def frame(self) -> Any:
        """The matrix as a pandas frame, labelled with the states."""
        import pandas

        states = pandas.Index(self.states, tupleize_cols=False)
        return pandas.DataFrame(self.matrix, states.rename("from"), states.rename("to"))

    @cached_property
    def length(self) -> Distribution:
        """The number of steps until the game ends."""
        return self._length()

    def after(self, steps: int) -> Distribution:
        """Where play stands after so many chance steps."""
        steps = whole_number("steps", steps, range(MAX_STEPS + 1))
        if not self._listing:  # only the states that are within reach are needed
            return Chain(self.game, self._steps, _listed(self._steps, depth=steps)).after(steps)
        if (
            self.method == "exact"
            and steps * self.sparse.nnz * (1 + steps // 100) <= linear.SMALL_WORK
        ):
            return self._over_states(self._pushed(steps))
        if steps * self.sparse.nnz > MAX_PRODUCTS:
            raise SetupError("That is too many steps for a chain so large. Try chain.stationary.")
        mass, forward = self._vector(self._found.start), self.sparse.T.tocsr()
        for _ in range(steps):
            mass = forward @ mass
        return self._over_states(dict(enumerate((mass / mass.sum()).tolist())))

    def _pushed(self, steps: int) -> Row:
        mass = self._found.start
        for _ in range(steps):
            before, mass = mass, defaultdict(int)
            for place, chance in before.items():
                for target, share in self._rows[place].items():
                    mass[target] += chance * share
        return mass

    def path(self, steps: int, seed: int | None = None) -> list[Any]:
        """One random run: the start, and the state after each of so many steps."""
        rng, row_of = Random(checked_seed(seed)), lru_cache(10_000)(self._steps.row_of)
        row, states = self._steps.first, []
        for _ in range(whole_number("steps", steps, range(MAX_STEPS + 1)) + 1):
            states += rng.choices(list(row), list(map(float, row.values())))
            row = row_of(states[-1]) or {states[-1]: 1}
        return states

    def hitting(self, goal: Any) -> Hitting:
        """The chance of ever reaching a goal, and the mean steps. The start takes none.

        `goal` is a state, a range, list or set of them, or a function that is true for some.
        """
        first, row_of = self._steps
        seen = dict.fromkeys(self._listing.states if self._listing else first)
        is_goal = goal if callable(goal) else Lookup(seen, ()).among(goal)
        stopped = Chain(self.game, Steps(first, lambda s: {} if is_goal(s) else row_of(s)))
        visits = list(stopped.visits.values())
        are_goals = np.array([bool(is_goal(state)) for state in stopped.states])
        kind = float if any(isinstance(n, float) and n != inf for n in visits) else Fraction
        kind = kind if stopped.method == "exact" else float
        is_sure = are_goals[stopped._is_recurrent].all()  # noqa: SLF001
        chance = 1 if is_sure else min(1, sum(compress(visits, are_goals)))
        steps = kind(sum(compress(visits, ~are_goals))) if is_sure else inf
        return Hitting(kind(chance), steps, "exact" if kind is Fraction else "numerical")

    @cached_property
    def visits(self) -> dict[Any, Any]:
        """The expected visits to each state, the start included.

        For an end that is the chance of ending there. It is `inf` where play returns for ever.
        """
        is_endless = self._is_recurrent & ~self._has_ended & self._is_reached
        visits = list(map(_plain, self._arrivals))
        for place in np.flatnonzero(self._has_ended).tolist():
            visits[place] = min(visits[place], type(visits[place])(1))
        return {s: inf if is_endless[n] else visits[n] for n, s in enumerate(self.states)}

    @cached_property
    def stationary(self) -> Distribution:
        """The long-run share of steps at each state. For a game that ends, it is where it ends.

        Within a closed class, the shares are the expected visits between two returns to one state.
        """
        members = defaultdict(list)
        for place in np.flatnonzero(self._is_recurrent).tolist():
            members[self._classes[place]].append(place)
        homes = [max(places, key=self._popularity.__getitem__) for places in members.values()]
        is_passed = self._is_recurrent.copy()
        is_passed[homes] = False
        first_steps = {to: chance for home in homes for to, chance in self._rows[home].items()}
        cycle, shares = self._flow(first_steps, is_passed), Row()
        with localcontext(linear.WIDE):
            for places in members.values():
                entered = sum(self._arrivals[place] for place in places)
                entered = 1 if len(members) == 1 else _plain(entered)
                total = sum(cycle[place] for place in places)
                shares |= {place: entered * _plain(cycle[place] / total) for place in places}
        return self._over_states(shares)

    @cached_property
    def _popularity(self) -> Array:
        """Roughly, the long-run shares. Returns to a common state are soon, and easy to solve."""
        mass, forward = self._is_recurrent.astype(float), self.sparse.T
        for _ in range(100 * (self._is_recurrent & ~self._has_ended).any()):
            mass = (mass + forward @ mass) / 2
        return mass

    @cached_property
    def _classes(self) -> Array:
        return np.asarray(csgraph.connected_components(self.sparse, connection="strong")[1])

    @cached_property
    def _is_recurrent(self) -> Array:
        steps = self.sparse.tocoo()
        sources, targets = self._classes[steps.row], self._classes[steps.col]
        return ~np.isin(self._classes, sources[sources != targets])

    @cached_property
    def _is_reached(self) -> Array:
        """A matrix may have states that cannot be reached from its start."""
        starts = list(self._found.start)
        return np.asarray(csgraph.dijkstra(self.sparse, indices=starts, min_only=True)) < inf

    @cached_property
    def _arrivals(self) -> list[Any]:
        """The visits to each transient state, and the chance of first arriving at each other."""
        return self._flow(self._found.start, ~self._is_recurrent)

    def _flow(self, sources: Row, is_passed: Array) -> list[Any]:
        """Solves x = sources + x P, where only the states that are passed send anything on."""
        places, budget = range(len(self.states)), Budget()
        if self.method == "exact":
            rows: linear.Rows = {place: {} for place in places}
            for place in np.flatnonzero(is_passed).tolist():
                for target, chance in self._rows[place].items():
                    rows[target][place] = chance
            order = np.argsort(-self._classes, kind="stable").tolist()
            if found := linear.in_fractions(rows, sources, order, budget, linear.SMALL_WORK):
                return [Fraction(found[place]) for place in places]
        return list(linear.visits(self.sparse, is_passed, self._vector(sources), budget).tolist())

    def _vector(self, row: Row) -> Array:
        return np.bincount(list(row), list(map(float, row.values())), len(self.states))

    def _over_states(self, row: Row) -> Distribution:
        is_exact = self.method == "exact" and float not in map(type, row.values())
        kind = Fraction if is_exact else float
        chances = {self.states[n]: kind(min(p, 1)) for n, p in row.items()}
        return deferred(chances.copy, "exact" if is_exact else "numerical")

    def plot(self, ax: Any = None) -> Any:
        """The transition matrix, as a Matplotlib figure."""
        from .stats.charts import plot_matrix

        return plot_matrix(self.sparse, list(map(display.label, self.states)), ax)

    def heat_map(self, seat: int = 0, square: Callable[[Any], int] | None = None) -> Any:
        """A race game's board, with the expected throws that a seat makes from each square.

        For a game of your own, `square(state)` gives the seat's square, if that is not plain.
        """
        from tabletop_widgets.scene.heat_map import heat_map

        seat = whole_number("seat", seat, range(self.game.players))
        pairs = zip(self.visits.items(), self._has_ended)
        throws = {state: 0.0 if has_ended else float(n) for (state, n), has_ended in pairs}
        return heat_map(self.game, throws, seat, square)

    def __repr__(self) -> str:
        if not self._listing:
            return f"A Markov chain of more than {AT_ONCE:,} states"
        ends = int(self._has_ended.sum())
        return f"A Markov chain ({self.method}): {len(self.states):,} states, {ends:,} of them ends"


def _plain(figure: Any) -> Any:
    return float(linear.finite(figure)) if type(figure) is Decimal else figure


def markov(
    game: Any,
    strategies: Any = None,
    *,
    state: Any = None,
    **options: Any,
) -> Chain:
    """A game's Markov chain, under these strategies: one a seat, or one for all; by default random.

    In place of a game, give a function or a dict from each state to the next, as a distribution, a
    list or a dict of chances or whole weights, or to None at an end. Or give a transition matrix,
    as a nested list, an array or a labelled frame. Such a chain starts from `state`.

    >>> ruin = tw.markov(lambda chips: [chips - 1, chips + 1] if 0 < chips < 10 else None, state=3)
    >>> ruin.stationary[10], ruin.length.mean, ruin.after(2)[3]
    (Fraction(3, 10), Fraction(21, 1), Fraction(1, 2))
    >>> round(tw.markov([[0.9, 0.1], [0.5, 0.5]], state=0).hitting(1).steps, 9)
    10.0
    """
    if is_matrix(game) or isinstance(game, Mapping) or _is_function(game):
        if state is None:
            raise SetupError("Say where the chain starts, with state=.")
        if strategies is not None or options:
            raise SetupError("Only a game has strategies and house rules. Give just state=.")
        return _from_rows(game, state)
    rules, start = position(game, state, options)
    players = for_each_seat(rules, strategies)
    with pure_rules(rules, start), working("Listing") as budget:
        found = transitions(Explorer(rules, start, Profile(rules, players)), budget)
    return Chain(rules, steps_of(found), found, lambda: listed_odds(rules, players, start).length)


def _is_function(given: Any) -> bool:
    return callable(given) and not isinstance(given, type)


def _from_rows(source: Any, first: Any) -> Chain:
    rows = rows_of(source) if is_matrix(source) else source
    row_of = reader(rows, first)
    steps, found = Steps({first: 1}, row_of), None
    if isinstance(rows, Mapping):
        found = _listed(steps, known=rows if is_matrix(source) else ())
    else:
        with suppress(TooLarge):
            found = _listed(steps, most=AT_ONCE)
    return Chain(game_of(row_of, first), steps, found)


def _listed(steps: Steps, **bounds: Any) -> Transitions:
    with working("Listing") as budget:
        return steps.listed(budget, **bounds)
