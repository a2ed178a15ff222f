"""Value iteration on a state graph, one layer of strongly connected components at a time.

It extrapolates a slow layer (as in Aitken's method), and falls back on policy iteration. A small
result is then checked in fractions.
"""

from fractions import Fraction
from typing import Any

import numpy as np
from scipy import sparse

from tabletop_widgets.analysis.graph.arrays import Array, Graph
from tabletop_widgets.analysis.limits import Budget
from tabletop_widgets.engine import CHANCE

from . import linear
from .aims import Aim
from .components import Layer, layers_of

# In a cycle each move costs a hair, so that of two winning moves the one that gets on is chosen.
DISCOUNT = 1 - 1e-13
SWEEPS_TO_EXTRAPOLATE = 4  # rounds after which a layer's values are extrapolated
SWEEPS_TO_SOLVE = 60  # and after which they are solved for outright,
MAX_POLICY_ITERATION = 50_000  # if the layer has no more nodes than this


class Unsettled(Exception):
    """A part of a graph is slow to settle, so it is better to explore more of it first."""


class ValueIteration:
    def __init__(self, graph: Graph, aim: Aim, budget: Budget) -> None:
        self.graph, self.aim, self.budget = graph, aim, budget
        self.payoffs = [aim.payoffs(result) for result in graph.results]
        self.gains = None
        if graph.gained is not None:
            self.gains = np.array([aim.lead(gain) for gain in graph.gains], float)[graph.gained]
        self.is_partial = bool(graph.open.any())
        self.layers, self.cyclic = layers_of(graph)
        self._shuns_stalling = aim.game.players == 1 and aim.name == "score" and any(self.cyclic)

    def leads(self, beyond: float = 0.0) -> Array:
        """Seat 0's lead at each node, if the states that were not explored are worth `beyond`."""
        graph = self.graph
        ends = np.array([self.aim.lead(payoffs) for payoffs in self.payoffs], float)
        floor = 0.0
        if self._shuns_stalling:  # endless play is put below any ending, however costly the way
            costliest = 0.0 if self.gains is None else self.gains.min(initial=0)
            floor = ends.min(initial=0) - 1 + 1e4 * costliest
        leads = np.zeros(graph.size)
        leads[graph.over], leads[graph.open] = ends[graph.kinds[graph.over]] - floor, beyond
        for nodes, is_cyclic in zip(self.layers, self.cyclic):
            self._settle(leads, nodes, is_cyclic)
        return leads + floor

    def _settle(self, leads: Array, nodes: Array, is_cyclic: bool) -> None:
        layer = Layer(self.graph, self.gains, nodes, DISCOUNT if is_cyclic else 1)
        if not is_cyclic:
            layer.sweep(leads, 1)
            self.budget.check_time()
            return
        if self._converges(layer, leads, SWEEPS_TO_EXTRAPOLATE):
            return
        is_settled = self._converges(layer, leads, SWEEPS_TO_SOLVE, extrapolates=True)
        if layer.stalls(leads):  # a guess overshot, and going round in circles would keep it
            leads[nodes], is_settled = 0, False
        while not (is_settled or self._converges(layer, leads, SWEEPS_TO_SOLVE)):
            if self.is_partial:
                raise Unsettled
            if len(nodes) <= MAX_POLICY_ITERATION:
                layer.policy_iteration(leads)

    def _converges(
        self, layer: Layer, leads: Array, rounds: int, extrapolates: bool = False
    ) -> bool:
        for round in range(rounds):
            if extrapolates and round % 3 == 0:
                layer.extrapolate(leads)
            self.budget.check_time()
            if layer.sweep(leads, 8) <= 4e-15:
                return True
        return False

    def best_steps(self, leads: Array) -> Array:
        """Marks the steps of chance, and each choice's first best one."""
        graph, sources = self.graph, self.graph.sources()
        worth = leads[graph.targets] + (0 if self.gains is None else self.gains)
        worth = np.where(graph.turns[sources] == 0, -worth, worth)
        taken = graph.turns[sources] == CHANCE
        taken[np.lexsort((worth, sources))[graph.ends[:-1][graph.turns >= 0]]] = True
        return np.asarray(taken)

    def values(self, leads: Array, exact: bool) -> list[Any] | None:
        """Each seat's own payoff at each node under best play. None if fractions fail."""
        graph, seats = self.graph, range(self.aim.game.players)
        if not exact and (self.aim.name == "win" or len(seats) == 1) and not self._shuns_stalling:
            # Twelve digits hold, so a sure win reads 1.0 rather than a hair less.
            first = (leads + 1) / 2 if len(seats) == 2 else leads * self.aim.lead([1])
            first = np.where(np.abs(first - first.round()) < 1e-10, first.round(), first)
            return [first, 1 - first][: len(seats)]
        taken = self.best_steps(leads)
        inner = (graph.degrees > 0) & ~graph.never_ending(taken)
        columns = [(self._exact if exact else self._float)(seat, taken, inner) for seat in seats]
        return None if exact and (None in columns or not self._is_best(columns)) else columns

    def _ends(self, seat: int, inner: Array) -> dict[int, Any]:
        graph = self.graph
        return {
            node: self.payoffs[graph.kinds[node]][seat]
            if graph.over[node]
            else self.aim.endless[seat]
            for node in np.flatnonzero(~inner).tolist()
        }

    def _float(self, seat: int, taken: Array, inner: Array) -> Array:
        graph, sources = self.graph, self.graph.sources()
        chances = graph.matrix.data * (taken & inner[sources])
        constants = np.zeros(graph.size)
        constants[~inner] = list(self._ends(seat, inner).values())
        if graph.gained is not None:
            gains = np.array([gain[seat] for gain in graph.gains], float)[graph.gained]
            constants += np.bincount(sources, chances * gains, graph.size)
        steps = sparse.csr_array((chances, (sources, graph.targets)), (graph.size, graph.size))
        return linear.in_floats(steps, constants, self.budget, forward=False)

    def _exact(self, seat: int, taken: Array, inner: Array) -> list[Fraction] | None:
        graph, constants = self.graph, self._ends(seat, inner)
        rows: linear.Rows = {node: {} for node in range(graph.size)}
        for node in np.flatnonzero(inner).tolist():
            constants[node] = 0
            for (target, chance, gain), is_taken in zip(
                graph.steps_from(node), taken[graph.ends[node] :]
            ):
                if is_taken:
                    rows[node][target] = rows[node].get(target, 0) + chance
                    constants[node] += chance * graph.gains[gain][seat] if gain else 0
        order = np.argsort(graph.components(taken), kind="stable").tolist()
        values = linear.in_fractions(rows, constants, order, self.budget, linear.SMALL_WORK)
        return None if values is None else [values[node] for node in range(graph.size)]

    def _is_best(self, columns: list[Any]) -> bool:
        """Floats chose the moves; fractions must agree that none is better."""
        graph, lead = self.graph, self.aim.lead
        leads, gains = list(map(lead, zip(*columns))), list(map(lead, graph.gains))
        return all(
            (max if graph.turns[node] == 0 else min)(
                leads[t] + gains[g] for t, _, g in graph.steps_from(node)
            )
            == leads[node]
            for node in np.flatnonzero(graph.turns >= 0).tolist()
        )
