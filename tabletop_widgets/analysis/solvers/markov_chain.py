"""A game under fixed strategies is an absorbing Markov chain.

The expected visits to each state, a row of the fundamental matrix, give all its odds.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from math import inf, lcm
from typing import Any

import numpy as np

from tabletop_widgets.analysis.graph.arrays import Array, Graph
from tabletop_widgets.analysis.graph.explorer import Explorer
from tabletop_widgets.analysis.limits import NEGLIGIBLE, Budget, Imprecise, TooLarge
from tabletop_widgets.analysis.stats.tails import FAINT
from tabletop_widgets.engine import Result
from tabletop_widgets.engine.result import ENDLESS

from . import linear

MAX_LENGTH = 200_000  # of a distribution of lengths
DEEP_WORK = 10**9  # products, to follow a length until its chance is faint
EARLY_STEPS = 500  # in which a leak is looked for, before a whole solve is spent on it
EXACT_PUSHES = 30_000  # of an endless distribution; its far tail is then found in floats


class MarkovChain:
    def __init__(self, graph: Graph, budget: Budget, work: float) -> None:
        """Solve the chain; in fractions if that takes less than so much `work`."""
        self.graph = graph
        self.inner = (graph.degrees > 0) & ~graph.endless
        exact = self._exact_visits(budget, work) if work else None
        self.exact = exact is not None
        self.visits: Array = self._float_visits(budget) if exact is None else exact
        self.lost = float(self.visits[graph.open].sum())  # the chance of leaving what was explored

    def _exact_visits(self, budget: Budget, work: float) -> Array | None:
        graph = self.graph
        order = np.argsort(-graph.labels, kind="stable").tolist()
        if not self.graph.is_cyclic and graph.size < linear.SMALL_STEPS:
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

    def _float_visits(self, budget: Budget) -> Array:
        """A state's visits are inf if they are too many for a float."""
        start = np.eye(1, self.graph.size)[0]
        return linear.visits(self.graph.matrix, self.inner, start, budget).astype(float)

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
        if self.graph.endless.any():
            return inf
        return self._sum(throws.tolist()) if self.exact else float(linear.finite(throws.sum()))

    def mean_gain(self, seat: int) -> Any:
        graph = self.graph
        if not self.exact:
            gains = self.points(seat).astype(float)
            visits = np.repeat(linear.finite(self.visits), graph.degrees)
            return float(visits @ (graph.matrix.data * gains))
        points, total = [gain[seat] for gain in graph.gains], self._zero
        for node in np.flatnonzero(self.inner).tolist():
            # Most steps gain nothing, and fractions are slow.
            if parts := [p * points[g] for _, p, g in graph.steps_from(node) if points[g]]:
                total += self.visits[node] * sum(parts)
        return total

    def variance(self, gains: Array) -> Any:
        """The variance of the total of each step's gain, or None if rounding would swamp it.

        A total's square is the sum, over its steps, of gain × (gain + 2 × the gains to come).
        """
        exact = self._exact_variance(gains.tolist()) if self.exact else None
        return self._float_variance(gains.astype(float)) if exact is None else exact

    def _float_variance(self, gains: Array) -> float | None:
        graph, sources = self.graph, self.graph.sources()
        means = graph.matrix.data * gains
        each = np.bincount(sources, means, graph.size)
        ahead = linear.values(graph.matrix, self.inner, each, Budget())
        visits = linear.finite(self.visits)[sources]
        square = linear.finite(visits @ (means * (gains + 2 * ahead[graph.targets])))
        variance = float(square - ahead[0] ** 2)
        return variance if variance > 1e-4 * square else None

    def _exact_variance(self, gained: list[int]) -> Fraction | None:
        graph, nodes = self.graph, np.flatnonzero(self.inner).tolist()
        steps = {node: self._merged_steps(node, gained) for node in nodes}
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
            self.visits[node] * chance * gain * (gain + 2 * ahead[target])
            for node in nodes
            for (target, gain), chance in steps[node].items()
            if gain
        )
        return square - ahead[0] ** 2

    def _sum(self, chances: list[Any]) -> Any:
        if not self.exact:
            return sum(chances, 0.0)
        return Fraction(*_total([chance.as_integer_ratio() for chance in chances]))

    @property
    def _zero(self) -> Any:
        return Fraction(0) if self.exact else 0.0

    def counts(self, counted: Array) -> Array:
        """A gain of 1 for each step from these nodes."""
        return np.repeat(counted.astype(int), self.graph.degrees)

    def points(self, seat: int) -> Array:
        """What each step adds to a seat's tally."""
        return np.array([gain[seat] for gain in self.graph.gains], object)[self.graph.gained]

    def lengths(self, counted: Array) -> dict[Any, Any]:
        """The distribution of the number of steps from these nodes; inf where play never ends."""
        graph = self.graph
        if not self.exact:
            return self._float_lengths(counted, MAX_LENGTH)
        ranks = graph.components(np.repeat(~counted, graph.degrees))
        nodes = np.flatnonzero(self.inner).tolist()
        head = self.totals(nodes, 0, ranks, self.counts(counted), only_exact=True)
        if sum(head.values()) == 1:
            return head
        return self._float_lengths(counted, MAX_LENGTH) | head | {inf: self.never}

    def deep_lengths(self, counted: Array) -> dict[Any, Any] | None:
        """`lengths`, as far as floats go; or None if that is too far."""
        try:
            most = min(MAX_LENGTH, DEEP_WORK // self.graph.matrix.nnz)
            return self._float_lengths(counted, most, FAINT)
        except TooLarge:
            return None

    def _float_lengths(
        self, counted: Array, most: int, left: float = NEGLIGIBLE / 10
    ) -> dict[Any, Any]:
        graph, lengths = self.graph, list[float]()
        throwing, mass = self.inner & counted, np.eye(1, graph.size)[0]
        deciding, forward = self.inner & ~throwing, graph.matrix.T
        budget = Budget()
        budget.extend()  # the graph is already listed, and its size is within the limits
        while rest := mass[~graph.endless].sum():
            if rest <= left and 0 < lengths[-1] < 1e-9:  # a rare last one marks the cut
                break
            if len(lengths) == most:
                raise TooLarge(f"its length passes the limit of {most:,} throws")
            while mass[deciding].sum() > min(left, rest) / 1e5:
                mass = forward @ (mass * deciding) + mass * ~deciding
                budget.check_time()
            lengths.append(float(mass[graph.over].sum()))
            mass = forward @ (mass * throwing)
        return dict(enumerate(lengths)) | {inf: self.never}

    def totals(
        self,
        nodes: Iterable[int],
        start: int,
        ranks: Array,
        gains: Array,
        only_exact: bool = False,
    ) -> dict[Any, Any]:
        """The distribution of what is gained from `start` until play leaves these nodes.

        Mass moves in order of total, and then of `ranks`, so each is final when it is reached.
        """
        gained, budget = gains.tolist(), Budget()
        rows = {node: self._merged_steps(node, gained) for node in nodes}
        rank, endless = (-ranks).tolist(), self.graph.endless
        mass: dict[tuple[int, int, int], Any] = {(0, rank[start], start): self._zero + 1}
        heap, left, pushes, has_cut = list(mass), 1.0, 0, False
        totals: dict[Any, Any] = defaultdict(int)
        while heap:
            total, _, node = place = heapq.heappop(heap)
            chance = mass.pop(place)
            # Where an endless tail is cut, the chances are no longer exact.
            is_cut = self.graph.is_cyclic and left < NEGLIGIBLE * 10 and chance < NEGLIGIBLE / 1e4
            if node not in rows or is_cut:
                has_cut = has_cut or node in rows
                totals[inf if endless[node] else total] += float(chance) if has_cut else chance
                left -= chance
                continue
            pushes += len(rows[node])
            if pushes > EXACT_PUSHES and self.graph.is_cyclic:
                if only_exact:
                    return {done: p for done, p in totals.items() if done < total}
                chance = float(chance)
                if pushes % 4096 < len(rows[node]):
                    budget.check()
            for (target, more), weight in rows[node].items():
                if (place := (total + more, rank[target], target)) in mass:
                    mass[place] += chance * weight
                elif chance > NEGLIGIBLE**2 or not self.graph.is_cyclic:
                    mass[place] = chance * weight
                    heapq.heappush(heap, place)
        return dict(totals)

    def _merged_steps(self, node: int, gained: list[int]) -> dict[tuple[int, int], Any]:
        steps: dict[tuple[int, int], Any] = {}
        first = int(self.graph.ends[node])
        for place, (target, chance, _) in enumerate(self.graph.steps_from(node), first):
            step, weight = (target, gained[place]), chance if self.exact else float(chance)
            steps[step] = steps[step] + weight if step in steps else weight
        return steps


def covering(explorer: Explorer, budget: Budget) -> MarkovChain | None:
    """The chain of the part that was explored, if play all but surely stays within it."""
    if not explorer.results or not budget.has_room_to_solve(explorer.size, len(explorer.targets)):
        return None
    if _plainly_leaks(graph := Graph(explorer)):
        return None
    try:
        chain = MarkovChain(graph, budget, 0)
    except Imprecise:
        return None
    # Scores are given over the games that end, however few those are.
    return chain if chain.lost <= NEGLIGIBLE * chain.visits[graph.over].sum() else None


def _plainly_leaks(graph: Graph) -> bool:
    """Does more than a negligible chance soon pass the edge of what was explored?"""
    mass, forward, lost = np.eye(1, graph.size)[0], graph.matrix.T, 0.0
    for _ in range(EARLY_STEPS):
        mass = forward @ mass
        if (lost := lost + mass[graph.open].sum()) > NEGLIGIBLE or mass.sum() < NEGLIGIBLE:
            break
    return bool(lost > NEGLIGIBLE)


def _total(ratios: list[tuple[int, int]]) -> tuple[int, int]:
    """A sum over one common denominator. Adding fractions in turn would reduce at every step."""
    common = lcm(*{below for _, below in ratios})
    return sum([above * (common // below) for above, below in ratios]), common
