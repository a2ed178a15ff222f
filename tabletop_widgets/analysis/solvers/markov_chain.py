"""A game under fixed strategies is an absorbing Markov chain.

The expected visits to each state, a row of the fundamental matrix, give all its odds.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property
from math import inf, lcm
from typing import Any

import numpy as np
from scipy import sparse

from tabletop_widgets.analysis.graph.arrays import Array, Graph
from tabletop_widgets.analysis.limits import Budget, TooLarge
from tabletop_widgets.engine import Result

from . import linear

NEGLIGIBLE = 1e-14  # the chance that may be left beyond the edge of an endless graph
ENDLESS = Result(ending="unfinished")
MAX_LENGTH = 200_000  # of a distribution of lengths
EXACT_PUSHES = 30_000  # of an endless distribution; its far tail is then found in floats


class MarkovChain:
    def __init__(self, graph: Graph, budget: Budget, work: float) -> None:
        """It is solved in fractions if that takes less than so much `work`."""
        self.graph = graph
        self.inner = (graph.degrees > 0) & ~graph.endless
        exact = self._exact_visits(budget, work) if work else None
        self.exact = exact is not None
        self.visits: Array = self._float_visits(budget) if exact is None else exact
        self.lost = float(self.visits[graph.open].sum())  # the chance of leaving what was explored
        if graph.open.any() and self.lost < 1e-10:
            self.visits = self._pushed_visits()

    def _exact_visits(self, budget: Budget, work: float) -> Array | None:
        graph = self.graph
        order = np.argsort(-graph.labels, kind="stable").tolist()
        if not self.is_cyclic and graph.size < linear.SMALL_STEPS:
            return self._acyclic_visits(order)
        rows: linear.Rows = {node: {} for node in range(graph.size)}
        for node in np.flatnonzero(self.inner).tolist():
            for target, chance, _ in graph.steps_from(node):
                rows[target][node] = rows[target][node] + chance if node in rows[target] else chance
        visits = linear.in_fractions(rows, {0: 1}, order, budget, work)
        return None if visits is None else np.array([visits[n] for n in range(graph.size)], object)

    def _acyclic_visits(self, order: list[int]) -> Array:
        """One pass in topological order, in whole numbers, with one reduction for each node."""
        graph = self.graph
        wholes = [lcm(*(chance.denominator for chance in row)) for row in graph.weights]
        ways = [
            [chance.numerator * (whole // chance.denominator) for chance in row]
            for row, whole in zip(graph.weights, wholes)
        ]
        targets, ends, kinds = graph.targets.tolist(), graph.ends.tolist(), graph.kinds.tolist()
        inflow: list[list[tuple[int, int]]] = [[(1, 1)], *([] for _ in order[1:])]
        visits = np.empty(graph.size, object)
        for node in order:
            visits[node], inflow[node] = (chance := Fraction(*_total(inflow[node]))), []
            if steps := targets[ends[node] : ends[node + 1]]:
                above, below = chance.numerator, chance.denominator * wholes[kinds[node]]
                for target, count in zip(steps, ways[kinds[node]]):
                    inflow[target].append((above * count, below))
        return visits

    @cached_property
    def _forward(self) -> Any:
        return (sparse.diags_array(self.inner.astype(float)) @ self.graph.matrix).T.tocsr()

    def _float_visits(self, budget: Budget) -> Array:
        return np.maximum(linear.in_floats(self._forward, np.eye(1, self.graph.size)[0], budget), 0)

    def _pushed_visits(self) -> Array:
        """Far out in an endless graph, a solver's noise would drown the tiny true chances."""
        mass = np.eye(1, self.graph.size)[0]
        visits = mass.copy()
        for _ in range(MAX_LENGTH):
            visits += (mass := self._forward @ mass)
            if mass.sum() < NEGLIGIBLE**2:
                break
        self.lost = float(visits[self.graph.open].sum() + mass.sum())
        return np.asarray(visits)

    @property
    def never(self) -> Any:
        return sum(self.visits[self.graph.endless].tolist())

    def results(self) -> dict[Result, Any]:
        graph = self.graph
        parts = defaultdict(list)
        for kind, chance in zip(graph.kinds[graph.over].tolist(), self.visits[graph.over].tolist()):
            parts[kind].append(chance)
        chances = {graph.results[kind]: self._sum(each) for kind, each in parts.items()}
        return {result: p for result, p in (chances | {ENDLESS: self.never}).items() if p}

    def mean_length(self, counted: Array) -> Any:
        throws = self.visits[self.inner & counted]
        return inf if self.graph.endless.any() else self._sum(throws.tolist())

    def mean_gain(self, seat: int) -> Any:
        graph = self.graph
        if not self.exact:
            gains = np.array([gain[seat] for gain in graph.gains], float)[graph.gained]
            return float(np.repeat(self.visits, graph.degrees) @ (graph.matrix.data * gains))
        points, total = [gain[seat] for gain in graph.gains], self._zero
        for node in np.flatnonzero(self.inner).tolist():
            # Most steps gain nothing, and fractions are slow.
            if parts := [p * points[g] for _, p, g in graph.steps_from(node) if points[g]]:
                total += self.visits[node] * sum(parts)
        return total

    def variance(self, gain: Callable[[int, int], int]) -> Fraction | None:
        """Of all that is gained, exactly; None if the fractions grow too large.

        A total's square is the sum, over its steps, of gain × (gain + 2 × the gains to come).
        """
        graph, nodes = self.graph, np.flatnonzero(self.inner).tolist()
        steps = {node: self._merged_steps(node, gain) for node in nodes}
        rows: linear.Rows = {node: defaultdict(Fraction) for node in range(graph.size)}
        for node in nodes:
            for (target, _), chance in steps[node].items():
                rows[node][target] += chance
        gains = {node: sum(p * g for (_, g), p in steps[node].items()) for node in nodes}
        order = np.argsort(graph.labels, kind="stable").tolist()
        ahead = linear.in_fractions(rows, gains, order, Budget(), 10 * linear.SMALL_WORK)
        if ahead is None:
            return None
        square = sum(
            self.visits[node] * chance * gained * (gained + 2 * ahead[target])
            for node in nodes
            for (target, gained), chance in steps[node].items()
            if gained
        )
        return square - ahead[0] ** 2

    def _sum(self, chances: list[Any]) -> Any:
        if not self.exact:
            return sum(chances, 0.0)
        return Fraction(*_total([chance.as_integer_ratio() for chance in chances]))

    @property
    def _zero(self) -> Any:
        return Fraction(0) if self.exact else 0.0

    def lengths(self, counted: Array) -> dict[Any, Any]:
        """The distribution of the number of steps from these nodes; inf where play never ends."""
        graph = self.graph
        if not self.exact:
            return self._float_lengths(counted)
        ranks = graph.components(np.repeat(~counted, graph.degrees))
        nodes = np.flatnonzero(self.inner).tolist()
        throws = counted.tolist()
        head = self.totals(nodes, 0, ranks, lambda node, _: throws[node], only_exact=True)
        if sum(head.values()) == 1:
            return head
        return self._float_lengths(counted) | head | {inf: self.never}

    def _float_lengths(self, counted: Array) -> dict[Any, Any]:
        graph, lengths = self.graph, list[float]()
        throwing, mass = self.inner & counted, np.eye(1, graph.size)[0]
        deciding = self.inner & ~throwing
        while mass[~graph.endless].sum() > NEGLIGIBLE / 10:
            if len(lengths) == MAX_LENGTH:
                raise TooLarge(f"its length passes the limit of {MAX_LENGTH:,} throws")
            while mass[deciding].sum() > NEGLIGIBLE / 1e6:
                mass = self._forward @ (mass * deciding) + mass * ~deciding
            lengths.append(float(mass[graph.over].sum()))
            mass = self._forward @ (mass * throwing)
        return dict(enumerate(lengths)) | {inf: self.never}

    def totals(
        self,
        nodes: Iterable[int],
        start: int,
        ranks: Array,
        gain: Callable[[int, int], int],
        only_exact: bool = False,
    ) -> dict[Any, Any]:
        """The distribution of what is gained from `start` until play leaves these nodes.

        Mass moves in order of total, and then of `ranks`, so each is final when it is reached.
        """
        rows = {node: self._merged_steps(node, gain) for node in nodes}
        rank, endless = (-ranks).tolist(), self.graph.endless
        mass: dict[tuple[int, int, int], Any] = {(0, rank[start], start): self._zero + 1}
        heap, left, pushes, has_cut = list(mass), 1.0, 0, False
        totals: dict[Any, Any] = defaultdict(int)
        while heap:
            total, _, node = place = heapq.heappop(heap)
            chance = mass.pop(place)
            # Where an endless tail is cut, the chances are no longer exact.
            is_cut = self.is_cyclic and left < NEGLIGIBLE * 10 and chance < NEGLIGIBLE / 1e4
            if node not in rows or is_cut:
                has_cut = has_cut or node in rows
                totals[inf if endless[node] else total] += float(chance) if has_cut else chance
                left -= chance
                continue
            pushes += len(rows[node])
            if pushes > EXACT_PUSHES and self.is_cyclic:
                if only_exact:
                    return {done: p for done, p in totals.items() if done < total}
                chance = float(chance)
            for (target, more), weight in rows[node].items():
                if (place := (total + more, rank[target], target)) in mass:
                    mass[place] += chance * weight
                elif chance > NEGLIGIBLE**2 or not self.is_cyclic:
                    mass[place] = chance * weight
                    heapq.heappush(heap, place)
        return dict(totals)

    def _merged_steps(
        self, node: int, gain: Callable[[int, int], int]
    ) -> dict[tuple[int, int], Any]:
        steps: dict[tuple[int, int], Any] = {}
        for target, chance, gained in self.graph.steps_from(node):
            step, weight = (target, gain(node, gained)), chance if self.exact else float(chance)
            steps[step] = steps[step] + weight if step in steps else weight
        return steps

    @cached_property
    def is_cyclic(self) -> bool:
        labels = self.graph.labels
        return bool((labels[self.graph.sources()] == labels[self.graph.targets]).any())


def _total(ratios: list[tuple[int, int]]) -> tuple[int, int]:
    """A sum over one common denominator. Adding fractions in turn would reduce at every step."""
    common = lcm(*{below for _, below in ratios})
    return sum([above * (common // below) for above, below in ratios]), common
