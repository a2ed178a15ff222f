"""Value iteration on a state graph, one layer of strongly connected components at a time.

It extrapolates a slow layer (as in Aitken's method), and falls back on policy iteration. Each
value comes with a bound on its error.
"""

from math import inf

import numpy as np
from scipy import sparse

from tabletop_widgets.analysis.graph.arrays import Array, Graph
from tabletop_widgets.analysis.limits import Budget, TooLarge
from tabletop_widgets.engine import CHANCE

from . import error_bound, linear
from .aims import Aim
from .components import MAX_OUTRIGHT, Layer, layers_of

# In a cycle each move costs a hair, so that of two winning moves the one that gets on is chosen.
DISCOUNT = 1 - 1e-13
SWEEPS_TO_EXTRAPOLATE = 4  # rounds after which a layer's values are extrapolated
SWEEPS_TO_SOLVE = 60  # and after which they are solved for outright
MAX_POLICIES = 100
SETTLED = 4e-15  # the change in a round, relative to the values
TOLERANCE = 1e-9


class ValueIteration:
    """Solves a graph by updating its values until they settle.

    It counts in units of the smallest payoff, so that the scale of a score changes nothing.
    """

    def __init__(self, graph: Graph, aim: Aim, budget: Budget) -> None:
        self.graph, self.aim, self.budget = graph, aim, budget
        self.payoffs = [aim.payoffs(result) for result in graph.results]
        ends, gains = (np.array([*map(aim.lead, p)], float) for p in (self.payoffs, graph.gains))
        sizes = np.abs(np.append(ends, gains))
        self.largest = float(sizes.max())
        self.unit = float(sizes[sizes > 0].min()) if aim.name == "score" and self.largest else 1.0
        self.unit = max(self.unit, self.largest * 1e-100)
        self.ends = ends / self.unit
        self.gains = None if graph.gained is None else (gains / self.unit)[graph.gained]
        self.is_partial = bool(graph.open.any())
        self.layers, self.cyclic = layers_of(graph)
        self._shuns_stalling = aim.must_finish and any(self.cyclic)

    def leads(self, beyond: float = 0.0) -> tuple[Array, bool]:
        """Seat 0's lead at each node, and whether all are surely within the tolerance.

        The states that were not explored are worth `beyond`.
        """
        graph, floor = self.graph, 0.0
        if self._shuns_stalling:  # endless play is put below any ending, however costly the way
            costliest = 0.0 if self.gains is None else self.gains.min(initial=0)
            floor = self.ends.min(initial=0) - 1 + 1e4 * costliest
        leads, errors, worst = np.zeros(graph.size), np.zeros(graph.size), 0.0
        leads[graph.over] = self.ends[graph.kinds[graph.over]] - floor
        leads[graph.open] = beyond / self.unit
        for nodes, is_cyclic in zip(self.layers, self.cyclic):
            if is_cyclic:
                self._solve_cycle(nodes, leads, errors, is_bounded=worst < inf)
            else:
                (layer := Layer(graph, self.gains, nodes, 1)).sweep(leads, 1)
                if 0 < worst < inf:
                    error_bound.bound(layer, leads, errors, 0.0, self.budget)
            worst = max(worst, errors[nodes].max())
            if worst == inf and self.is_partial:
                break
            self.budget.check_time()
        # One huge payoff must not excuse an error that is large beside the game's value.
        size = min(np.abs(leads).max(), 1000 * max(1, abs(leads[0] + floor)))
        leads = (leads + floor) * self.unit
        tolerance = TOLERANCE * (
            max(1, size) if self.aim.name == "score" else len(self.aim.endless)
        )
        return leads, worst <= tolerance and not self._gives_up(leads)

    def _gives_up(self, leads: Array) -> bool:
        """Does a lone player circle for ever, where the game could have been finished?"""
        if not self._shuns_stalling or self.is_partial:
            return False
        return bool((self.graph.circling(self.best_steps(leads)) & ~self.graph.endless).any())

    def _solve_cycle(self, nodes: Array, leads: Array, errors: Array, is_bounded: bool) -> None:
        layer = Layer(self.graph, self.gains, nodes, DISCOUNT)
        if not (self._settles(layer, leads) and is_bounded):
            errors[nodes] = inf
            return
        size = max(1, np.abs(leads[nodes]).max())
        residual = SETTLED + (1 - DISCOUNT) * (len(layer.sides) > 0)
        error_bound.bound(layer, leads, errors, residual * size, self.budget)
        if TOLERANCE / 4 * size < errors[nodes].max() < inf and len(nodes) <= MAX_OUTRIGHT:
            self._polish(nodes, leads, errors)

    def _polish(self, nodes: Array, leads: Array, errors: Array) -> None:
        """Over a long stay the discount adds up, so do without it if that proves better."""
        layer, before = Layer(self.graph, self.gains, nodes, 1), (leads[nodes], errors[nodes])
        errors[nodes] = inf
        if layer.policy_iteration(leads) and self._is_solved(layer, leads):
            rounding = (np.diff(layer.transitions.indptr).max(initial=0) + 1) * 2.0**-53
            residual = (layer.sweep(leads, 1) + rounding) * max(1, np.abs(leads[nodes]).max())
            error_bound.bound(layer, leads, errors, residual, self.budget)
        if not errors[nodes].max() < before[1].max():
            leads[nodes], errors[nodes] = before

    def _settles(self, layer: Layer, leads: Array) -> bool:
        if self._converges(layer, leads, SWEEPS_TO_EXTRAPOLATE):
            return True
        is_settled = self._converges(layer, leads, SWEEPS_TO_SOLVE, extrapolates=True)
        if layer.stalls(leads):  # a guess overshot, and going round in circles would keep it
            leads[layer.nodes], is_settled = 0, False
        return is_settled or (self._is_solved(layer, leads) and not layer.stalls(leads))

    def _is_solved(self, layer: Layer, leads: Array) -> bool:
        policies = 0
        while not self._converges(layer, leads, SWEEPS_TO_SOLVE):
            if self.is_partial or policies == MAX_POLICIES:
                return False
            if len(layer.nodes) <= MAX_OUTRIGHT:
                policies += 1
                if not layer.policy_iteration(leads):
                    return False
        return True

    def _converges(
        self, layer: Layer, leads: Array, rounds: int, extrapolates: bool = False
    ) -> bool:
        for round in range(rounds):
            if extrapolates and round % 3 == 0:
                layer.extrapolate(leads)
            self.budget.check_time()
            if layer.sweep(leads, 8) <= SETTLED:
                return True
        return False

    def best_steps(self, leads: Array) -> Array:
        """Marks the steps of chance, and each choice's first best one."""
        graph, sources = self.graph, self.graph.sources()
        worth = leads[graph.targets] + (0 if self.gains is None else self.gains * self.unit)
        worth = np.where(graph.turns[sources] == 0, -worth, worth)
        taken = graph.turns[sources] == CHANCE
        firsts = graph.ends[:-1][graph.turns >= 0]
        best = np.lexsort((worth, sources))[firsts]
        taken[best] = True
        return np.asarray(taken)

    def values(self, leads: Array) -> list[Array]:
        """Each seat's own payoff at each node under best play."""
        players = self.aim.game.players
        is_zero_sum = self.aim.name == "win" and all(sum(payoff) == 1 for payoff in self.payoffs)
        if self._shuns_stalling or not (players == 1 or is_zero_sum):
            return values_under(self.graph, self.aim, self.best_steps(leads), self.budget)
        first = (leads + 1) / 2 if players == 2 else leads * self.aim.lead([1])
        # A sure win reads 1.0 rather than a hair less. A lone player's small chance is no rounding.
        near = np.abs(first - first.round()) < 1e-10 * min(1, self.unit)
        first = np.where(near & ((first.round() != 0) | (players == 2)), first.round(), first)
        return [first, 1 - first][:players]


def values_under(graph: Graph, aim: Aim, taken: Array, budget: Budget) -> list[Array]:
    """Each seat's own payoff at each node, if these steps are the ones that play takes."""
    sources, is_circling = graph.sources()[taken], graph.circling(taken)
    inner, chances = (graph.degrees > 0) & ~is_circling, graph.matrix.data[taken]
    steps = sparse.csr_array((chances, (sources, graph.targets[taken])), (graph.size, graph.size))
    payoffs, columns = [aim.payoffs(result) for result in graph.results], []
    for seat, endless in enumerate(aim.endless):
        constants = is_circling * float(endless)
        paid, kinds = np.array([p[seat] for p in payoffs], float), graph.kinds[graph.over]
        constants[graph.over] = paid[kinds]
        if graph.gained is not None:
            gains = np.array([gain[seat] for gain in graph.gains], float)[graph.gained[taken]]
            if gains[is_circling[sources]].any():
                raise TooLarge("a player can go on scoring for ever")
            constants += np.bincount(sources, chances * gains, graph.size)
        columns.append(linear.values(steps, inner, constants, budget))
    return columns
