"""A graph's strongly connected components in topological layers, and Bellman sweeps of one."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph
from scipy.sparse.linalg import splu

from tabletop_widgets.analysis.graph.arrays import Array, Graph, spans
from tabletop_widgets.engine import CHANCE

MAX_OUTRIGHT = 50_000  # nodes of a layer whose equations are solved outright
NARROW = 4  # choices with no more moves than this are swept a column at a time, which is quicker


def layers_of(graph: Graph) -> tuple[list[Array], list[bool]]:
    """The nodes in groups, each of which leads only to itself and to earlier groups."""
    labels = graph.labels
    size = int(labels.max()) + 1
    froms, tos = np.repeat(labels, graph.degrees), labels[graph.targets]
    within = froms == tos
    loops = np.zeros(size, bool)
    loops[froms[within]] = True
    froms, tos = froms[~within], tos[~within]
    back = sparse.csr_array((np.ones(len(tos), bool), (tos, froms)), (size, size))
    waiting = np.bincount(back.indices, minlength=size)
    depths, ready, depth = np.zeros(size, np.int32), np.flatnonzero(waiting == 0), 0
    while len(ready):
        depths[ready], depth = depth, depth + 1
        users = back.indices[spans(back.indptr[ready], back.indptr[ready + 1] - back.indptr[ready])]
        users, times = np.unique(users, return_counts=True)
        waiting[users] -= times
        ready = users[waiting[users] == 0]
    nodes = np.flatnonzero(graph.degrees)
    groups = 2 * depths[labels[nodes]] + loops[labels[nodes]]
    order = np.argsort(groups, kind="stable")
    changes = np.diff(groups[order])
    cuts = np.flatnonzero(changes) + 1
    layers = np.split(nodes[order], cuts) if len(nodes) else []
    return layers, [bool(loops[labels[layer[0]]]) for layer in layers]


class Layer:
    """Nodes of a graph whose values are solved together.

    Its values lie side by side, throws, then choices, then what they lead out to.
    """

    def __init__(self, graph: Graph, gains: Array | None, nodes: Array, discount: float) -> None:
        throws, choices = nodes[graph.turns[nodes] == CHANCE], nodes[graph.turns[nodes] >= 0]
        self.nodes, self.throws = np.concatenate([throws, choices]), len(throws)
        degrees = graph.degrees[self.nodes]
        steps, ends = spans(graph.ends[self.nodes], degrees), np.append(0, np.cumsum(degrees))
        targets, place = graph.targets[steps], graph.scratch
        place[targets] = -1
        place[self.nodes] = np.arange(len(nodes))
        outside = np.unique(targets[place[targets] < 0])
        place[outside] = len(nodes) + np.arange(len(outside))
        self.places, local = np.concatenate([self.nodes, outside]), place[targets]
        self.cycles = np.unique(graph.labels[self.nodes], return_inverse=True)[1]
        self.changes, self.discount = [np.zeros(len(nodes))], discount
        split, chances = ends[self.throws], graph.matrix.data[steps]
        won = np.zeros(len(steps)) if gains is None else gains[steps]
        rows = chances[:split], local[:split], ends[: self.throws + 1].astype(np.int32)
        self.transitions = sparse.csr_array(rows, (self.throws, len(self.places)))
        self.won = np.add.reduceat(chances * won, ends[:-1])[: self.throws]
        # Seat 1 seeks the least, which is the greatest with its sign turned.
        self.sides = np.where(graph.turns[choices] == 0, 1.0, -1.0)
        widths, self.starts = degrees[self.throws :], ends[self.throws : -1] - split
        signs = np.repeat(self.sides, widths)
        self.moves = local[split:].astype(np.intp), signs * discount, signs * won[split:]
        if 0 < (widest := widths.max(initial=0)) <= NARROW:
            columns = self.starts + np.minimum(np.arange(widest)[:, None], widths - 1)
            self.moves = tuple(row[columns] for row in self.moves)

    def sweep(self, leads: Array, times: int) -> float:
        """Improve this layer's leads; returns the largest change, relative to their size."""
        values, size = leads[self.places], len(self.nodes)
        before, (targets, signs, gains) = values[:size].copy(), self.moves
        for _ in range(times):
            np.add(self.transitions @ values, self.won, out=values[: self.throws])
            if len(self.sides):
                options = values.take(targets)
                options *= signs
                options += gains
                np.multiply(self.best(options), self.sides, out=values[self.throws : size])
        after = leads[self.nodes] = values[:size]
        self.changes = [self.changes[-1], after - before]
        return float(np.abs(after - before).max() / max(1, np.abs(after).max()))

    def best(self, options: Array) -> Array:
        """Each choice's greatest, of a figure for each move."""
        return options.max(0) if options.ndim == 2 else np.maximum.reduceat(options, self.starts)

    def movers(self) -> Array:
        """The place of the choice that each move belongs to."""
        choices, targets = np.arange(self.throws, len(self.nodes)), self.moves[0]
        if targets.ndim == 2:
            return np.broadcast_to(choices, targets.shape)
        return np.repeat(choices, np.diff(self.starts, append=len(targets)))

    def ties(self, leads: Array, slack: float) -> Array:
        """Marks the moves that are within so much of the best."""
        targets, signs, gains = self.moves
        options = leads[self.places][targets] * signs + gains
        if not len(self.sides):
            return np.zeros(0, bool)
        return np.asarray(options >= self.best(options)[self.movers() - self.throws] - slack)

    def extrapolate(self, leads: Array) -> None:
        """Where a cycle's changes shrink by a steady ratio, add all those that are to come."""
        earlier, last = self.changes
        aa, ab, bb = (np.bincount(self.cycles, p) for p in (earlier**2, earlier * last, last**2))
        ratio = ab / np.maximum(aa, 1e-300)
        ratio *= (ratio > 0) & (ratio < 0.995) & (ab * ab > 0.98 * aa * bb)
        leads[self.nodes] += last * (ratio / (1 - ratio))[self.cycles]

    def _policy(self, leads: Array) -> tuple[Any, Array]:
        """The steps and gains of each node, under the moves that look best so far."""
        targets, signs, gains = self.moves
        return self.policy(leads[self.places][targets] * signs + gains)

    def policy(self, options: Array) -> tuple[Any, Array]:
        """The same, under the moves for which a figure is greatest."""
        targets, signs, gains = self.moves
        if options.ndim == 2:
            best: Any = options.argmax(0), np.arange(len(self.sides))
        else:
            owners = np.searchsorted(self.starts, np.arange(len(options)), side="right")
            best = np.lexsort((-options, owners))[self.starts]
        rows = np.abs(signs[best]), targets[best], np.arange(len(self.sides) + 1)
        chosen = sparse.csr_array(rows, (len(self.sides), len(self.places)))
        steps = sparse.vstack([self.transitions, chosen], format="csr")
        steps.sum_duplicates()
        return steps, np.append(self.won, gains[best] * self.sides)

    def policy_iteration(self, leads: Array) -> bool:
        """A step of policy iteration: solve outright for those moves, if floats can."""
        (steps, gains), size = self._policy(leads), len(self.nodes)
        known = gains + steps[:, size:] @ leads[self.places[size:]]
        solved = self.outright(steps, known) if known.any() else known
        if is_sound := bool(np.abs(solved).max() < 1e11 * max(1e-3, np.abs(known).max())):
            leads[self.nodes] = solved
        return is_sound

    def outright(self, steps: Any, known: Array) -> Array:
        """A guess at x = known + steps x within the layer, which is NaN if that is singular."""
        size = len(self.nodes)
        try:
            return np.asarray(splu((sparse.eye_array(size) - steps[:, :size]).tocsc()).solve(known))
        except RuntimeError:
            return np.full(size, np.nan)

    def stalls(self, leads: Array) -> bool:
        """Do those moves claim a lead somewhere by play that never leaves the layer?"""
        (steps, _), size = self._policy(leads), len(self.nodes)
        exits = np.flatnonzero(np.diff(steps[:, size:].indptr))
        trapped = np.ones(size, bool)
        if len(exits):
            back = steps[:, :size].T.tocsr()
            trapped = np.isinf(
                csgraph.dijkstra(back, indices=exits, unweighted=True, min_only=True)
            )
        stuck = leads[self.nodes[trapped]]
        return bool((np.abs(stuck) > 1e-12).any())
