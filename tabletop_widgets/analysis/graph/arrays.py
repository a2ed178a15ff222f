"""A state graph as NumPy arrays."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from tabletop_widgets.engine import OVER

from .explorer import CHOICE, Explorer

Array = np.ndarray[Any, Any]
OPEN = -9  # the turn of a state that was found, but not explored


class Graph:
    def __init__(self, explorer: Explorer) -> None:
        self.size = explorer.size
        unexplored = self.size - len(explorer.turns)
        self.turns = np.pad(np.array(explorer.turns), (0, unexplored), constant_values=OPEN)
        self.kinds = np.pad(np.array(explorer.kinds), (0, unexplored))
        self.ends = np.pad(np.array(explorer.ends), (0, unexplored), mode="edge")
        self.targets = np.asarray(explorer.targets)
        if not explorer.complete:  # a view would stop the explorer from growing
            self.targets = self.targets.copy()
        self.weights, self.results = list(explorer.weights), list(explorer.results)
        self.gains = list(explorer.gains)
        self.gained = np.array(explorer.gained) if explorer.tally else None
        self.degrees = np.diff(self.ends)
        self.over, self.open = self.turns == OVER, self.turns == OPEN

    def per_step(self, table: list[Any], dtype: Any = float) -> Array:
        """A value for each step, from a row of values for each of `weights`. Choices get 1."""
        widest = int(self.degrees.max(initial=0))
        flat = np.concatenate([*(np.array(row, dtype) for row in table), np.ones(widest, dtype)])
        starts = np.cumsum([0, *map(len, table)], dtype=np.int32)  # CHOICE, -1, finds the last
        kinds = np.where(self.degrees > 0, self.kinds, CHOICE)
        return flat[spans(starts[kinds], self.degrees)]

    @cached_property
    def matrix(self) -> Any:
        """The chance of each step. Its entries stay in the order of `targets`."""
        chances = self.per_step(self.weights)
        return sparse.csr_array((chances, self.targets, self.ends), shape=(self.size, self.size))

    @cached_property
    def scratch(self) -> Array:
        """Room for a number a node, for anyone who needs it only for a moment."""
        return np.empty(self.size, np.int32)

    def sources(self) -> Array:
        return np.repeat(np.arange(self.size, dtype=np.int32), self.degrees)

    def pattern(self, keep: Array | None = None) -> Any:
        """The nodes joined by all steps, or the kept ones. SciPy's searches need no repeats."""
        ones = np.ones(len(self.targets), bool) if keep is None else keep.copy()
        joined = sparse.csr_array(
            (ones, self.targets.copy(), self.ends.copy()), shape=(self.size,) * 2
        )
        joined.sum_duplicates()
        joined.eliminate_zeros()
        return joined

    def components(self, keep: Array | None = None) -> Array:
        """Numbers the cycles, so that every step goes to the same number or a lower one."""
        return np.asarray(csgraph.connected_components(self.pattern(keep), connection="strong")[1])

    @cached_property
    def labels(self) -> Array:
        return self.components()

    @cached_property
    def is_cyclic(self) -> bool:
        return bool((self.labels[self.sources()] == self.labels[self.targets]).any())

    def circling(self, keep: Array) -> Array:
        """The nodes to which play returns for ever, by the kept steps."""
        labels = self.components(keep)
        froms, tos = labels[self.sources()[keep]], labels[self.targets[keep]]
        return (self.degrees > 0) & ~np.isin(labels, froms[froms != tos])

    @cached_property
    def endless(self) -> Array:
        """The nodes from which play can never end."""
        ends = np.flatnonzero(self.degrees == 0)
        if not len(ends):
            return np.ones(self.size, bool)
        far = csgraph.dijkstra(self.pattern().T, indices=ends, unweighted=True, min_only=True)
        return np.asarray(np.isinf(far))

    def steps_from(self, node: int) -> Iterator[tuple[int, Fraction, int]]:
        """The (target, exact chance, number of the gain) of each step from a node."""
        span = slice(self.ends[node], self.ends[node + 1])
        targets = self.targets[span].tolist()
        gained = [0] * len(targets) if self.gained is None else self.gained[span].tolist()
        chances = (Fraction(1),) * len(targets) if self.kinds[node] == CHOICE else None
        return zip(targets, chances or self.weights[self.kinds[node]], gained)


def spans(starts: Array, lengths: Array) -> Array:
    """`range(start, start + length)` for each pair, joined."""
    offsets = np.repeat(starts - np.cumsum(lengths, dtype=np.int32) + lengths, lengths)
    offsets += np.arange(len(offsets), dtype=offsets.dtype)
    return offsets
