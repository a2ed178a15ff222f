"""Monte Carlo on a graph that is compiled to NumPy tables, with the alias method where needed."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from random import Random
from typing import Any

import numpy as np

from tabletop_widgets.analysis.graph.arrays import Array, Graph
from tabletop_widgets.analysis.graph.explorer import Explorer
from tabletop_widgets.engine import CHANCE, Result
from tabletop_widgets.engine.match import STEP_LIMIT
from tabletop_widgets.engine.result import ENDLESS
from tabletop_widgets.engine.visibility import changed

from .stepped import Batch

MAX_SLOTS = 4_000_000
STRIDE = 8  # steps between clearing finished games away, which costs more than a step does


class Compiled:
    """Plays many games at once on a state graph, with NumPy.

    Each node has a row of slots, and one random number picks a game's next step from it.

    Where there is room, a step fills slots in proportion to its chance: 36 for two dice. Otherwise
    it has one slot, shared by the alias method. A finished game has slots that lead to itself.
    """

    strategies = ()  # they are in its tables

    def __init__(self, explorer: Explorer, graph: Graph) -> None:
        self.going = (graph.degrees > 0) & ~graph.endless
        steps, widths = self._slots(graph)
        # Where every row is as long, a small whole number picks the slot, which is far quicker.
        sizes = np.unique(widths[self.going])
        self.even = int(sizes[0]) if len(sizes) == 1 and self.keep is None and sizes[0] < 256 else 0
        idle = np.flatnonzero(~self.going)
        stays = np.repeat(idle, self.even or 1)
        self.first = np.cumsum(widths) - widths
        self.first[idle] = len(steps) + np.searchsorted(stays, idle)
        self.width = widths * self.going.astype(float)
        self.targets = np.append(graph.targets[steps], stays).astype(np.intp)
        # One look-up counts both: throws in the low four bits, and decisions in the high four.
        self.counts = (self.going * np.where(graph.turns == CHANCE, 1, 16)).astype(np.uint8)
        self.results = [*graph.results, ENDLESS]
        self.kinds = np.where(graph.over, graph.kinds, len(graph.results)).astype(np.int32)
        self.game, self.endings = explorer.game, explorer.endings
        self.base, self.gains = explorer.tally_of(explorer.start), np.array(graph.gains)
        if max(abs(n) for row in (self.base, *graph.gains) for n in row) > 2**62 // STEP_LIMIT:
            self.gains = np.array(graph.gains, object)  # whose sums cannot overflow
        self.gained = None if graph.gained is None else np.pad(graph.gained[steps], (0, len(stays)))

    def _slots(self, graph: Graph) -> tuple[Array, Array]:
        """The step in each slot, and each node's number of slots."""
        self.keep: Array | None = None
        self.other: Array | None = None
        steps = np.arange(len(graph.targets))
        wholes = [lcm(*(chance.denominator for chance in row)) for row in graph.weights]
        if max(wholes, default=0) <= MAX_SLOTS:
            counts = [[int(p * whole) for p in row] for row, whole in zip(graph.weights, wholes)]
            if (shares := graph.per_step(counts, np.intp)).sum() <= MAX_SLOTS:
                widths = np.bincount(graph.sources(), shares, graph.size).astype(np.intp)
                return np.repeat(steps, shares), widths
        tables = [_alias(weights) for weights in graph.weights]
        keep = graph.per_step([keep for keep, _ in tables])
        other = graph.per_step([other for _, other in tables], np.intp)
        self.keep = np.pad(keep, (0, graph.size), constant_values=1)
        self.other = np.pad(other + np.repeat(graph.ends[:-1], graph.degrees), (0, graph.size))
        return steps, graph.degrees.astype(np.intp)

    def play(self, games: int, seed: str) -> Batch:
        rng = np.random.default_rng(Random(seed).getrandbits(128))
        ends, lengths = np.zeros(games, np.intp), np.zeros(games, np.int32)
        totals = np.zeros((games, len(self.base)), self.gains.dtype)
        live, nodes, moves = np.arange(games), ends.copy(), lengths.copy()
        for _ in range(STEP_LIMIT // STRIDE):
            counts, gained = np.zeros(len(live), np.uint8), 0
            for _ in range(STRIDE):
                counts += self.counts.take(nodes)
                slots = self._pick(nodes, rng)
                nodes = self.targets.take(slots)
                if self.gained is not None:
                    gained += self.gains.take(self.gained.take(slots), axis=0)
            ends[live] = nodes
            lengths[live] += counts & 15
            moves[live] += counts >> 4
            if self.gained is not None:
                totals[live] += gained
            rest = np.flatnonzero(self.going.take(nodes))
            live, nodes = live.take(rest), nodes.take(rest)
            if not len(live):
                break
        if self.gained is None:
            return Batch(self.results, self.kinds[ends], lengths, moves)
        return Batch(*self._with_tallies(self.kinds[ends], totals + self.base), lengths, moves)

    def _pick(self, nodes: Array, rng: Any) -> Any:
        if self.even:
            return self.first.take(nodes) + rng.integers(
                self.even, size=len(nodes), dtype=np.uint16
            )
        uniform = rng.random(len(nodes))
        uniform *= self.width.take(nodes)
        places = uniform.astype(np.intp)
        slots = self.first.take(nodes) + places
        if self.keep is None or self.other is None:
            return slots
        return np.where(uniform - places < self.keep.take(slots), slots, self.other.take(slots))

    def _with_tallies(self, kinds: Array, totals: Array) -> tuple[list[Result], Array]:
        found: dict[tuple[Any, ...], int] = {}
        rows = zip(kinds.tolist(), map(tuple, totals.tolist()))
        numbers = np.array([found.setdefault(row, len(found)) for row in rows], np.int32)
        results = [
            self.game.result(changed(self.endings[kind], {str(self.game.tally): tally}))
            if kind < len(self.endings)
            else ENDLESS
            for kind, tally in found
        ]
        return results, numbers


def _alias(weights: Sequence[Fraction]) -> tuple[list[float], list[int]]:
    """Vose's method: slot n keeps its own outcome with one chance, and else gives another."""
    keep = [weight * len(weights) for weight in weights]
    other = list(range(len(weights)))
    small, large = [n for n in other if keep[n] < 1], [n for n in other if keep[n] > 1]
    while small:
        short, donor = small.pop(), large.pop()
        other[short] = donor
        keep[donor] -= 1 - keep[short]
        if keep[donor] != 1:
            (small if keep[donor] < 1 else large).append(donor)
    return list(map(float, keep)), other
