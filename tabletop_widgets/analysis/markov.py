"""`markov`: a game under fixed strategies, as a Markov chain over its chance steps."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from decimal import Decimal, localcontext
from functools import cached_property
from math import inf
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from tabletop_widgets.engine import Game, SetupError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.options import whole_number
from tabletop_widgets.engine.purity import pure_rules

from .graph.arrays import Array
from .graph.explorer import Explorer
from .graph.profile import Profile, for_each_seat
from .graph.rows import FROM_A_MATRIX, game_of
from .limits import Budget, working
from .odds import listed_odds
from .solvers import linear
from .solvers.transitions import Row, Transitions, transitions
from .stats import display
from .stats.distribution import Distribution, deferred
from .stats.figures import position
from .stats.ratio import Fraction

MAX_SIDE = 5000  # of a dense matrix
MAX_PRODUCTS = 3 * 10**9  # for `after`, in floats


class Chain:
    """A game as a Markov chain.

    Its `states` are the positions at which chance is next, and those where the game is over.

    One step is a chance step and any decisions after it. An ended game stays where it is.
    """

    def __init__(self, game: Game, found: Transitions, length: Callable[[], Distribution]) -> None:
        self.game, self.states, self._length = game, found.states, length
        self.method = "exact" if found.is_exact else "numerical"
        self._start, self._has_ended = found.start, np.array([not row for row in found.rows])
        self._rows = [row or {place: 1} for place, row in enumerate(found.rows)]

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
        steps = whole_number("steps", steps, range(10**6 + 1))
        if (
            self.method == "exact"
            and steps * self.sparse.nnz * (1 + steps // 100) <= linear.SMALL_WORK
        ):
            return self._over_states(self._pushed(steps))
        if steps * self.sparse.nnz > MAX_PRODUCTS:
            raise SetupError("That is too many steps for a chain so large. Try chain.stationary.")
        mass, forward = self._vector(self._start), self.sparse.T.tocsr()
        for _ in range(steps):
            mass = forward @ mass
        return self._over_states(dict(enumerate((mass / mass.sum()).tolist())))

    def _pushed(self, steps: int) -> Row:
        mass = self._start
        for _ in range(steps):
            before, mass = mass, defaultdict(int)
            for place, chance in before.items():
                for target, share in self._rows[place].items():
                    mass[target] += chance * share
        return mass

    @cached_property
    def visits(self) -> dict[Any, Any]:
        """The expected visits to each state, the start included.

        For an end that is the chance of ending there. It is `inf` where play returns for ever.
        """
        is_endless = self._is_recurrent & ~self._has_ended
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
    def _arrivals(self) -> list[Any]:
        """The visits to each transient state, and the chance of first arriving at each other."""
        return self._flow(self._start, ~self._is_recurrent)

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

    def heat_map(self, seat: int = 0) -> Any:
        """The game's own board, with the expected throws that a seat makes from each square."""
        from tabletop_widgets.scene.heat_map import heat_map

        seat = whole_number("seat", seat, range(self.game.players))
        throws = [
            (s, float(n)) for (s, n), end in zip(self.visits.items(), self._has_ended) if not end
        ]
        return heat_map(self.game, throws, seat)

    def __repr__(self) -> str:
        ends = int(self._has_ended.sum())
        return f"A Markov chain ({self.method}): {len(self.states):,} states, {ends:,} of them ends"


def _plain(figure: Any) -> Any:
    return float(linear.finite(figure)) if type(figure) is Decimal else figure


def markov(
    game: str | Game | type[Game] | Match | Callable[[Any], Any] | Mapping[Any, Any],
    strategies: Any = None,
    *,
    state: Any = None,
    **options: Any,
) -> Chain:
    """A game's Markov chain, under these strategies: one a seat, or one for all; by default random.

    In place of a game, give a function or a dict from each state to the next, as a distribution, a
    list or a dict of chances or whole weights, or to None at an end. It starts from `state`.

    >>> ruin = tw.markov(lambda chips: [chips - 1, chips + 1] if 0 < chips < 10 else None, state=3)
    >>> ruin.stationary[10], ruin.length.mean, ruin.after(2)[3]
    (Fraction(3, 10), Fraction(21, 1), Fraction(1, 2))
    """
    if isinstance(game, list | tuple) or hasattr(game, "shape"):
        raise SetupError(f"A chain is a game, a function or a dict. {FROM_A_MATRIX}")
    if isinstance(game, Mapping) or (callable(game) and not isinstance(game, type)):
        if state is None:
            raise SetupError(f"Say where {quoted(game)} starts, with state=.")
        game, state = game_of(game, state), None
    rules, start = position(game, state, options)
    players = for_each_seat(rules, strategies)
    with pure_rules(rules, start), working("Listing") as budget:
        found = transitions(Explorer(rules, start, Profile(rules, players)), budget)
    return Chain(rules, found, lambda: listed_odds(rules, players, start).length)
