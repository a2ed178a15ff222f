"""Best play on a graph, by value iteration: one layer of cycles at a time, from the end back."""

from fractions import Fraction
from itertools import count
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve

from ..engine import CHANCE
from . import linear
from .aims import Aim
from .graph import Array, Graph, spans
from .limits import Budget, TooLarge

# In a cycle each move costs a hair, so that of two winning moves the one that gets on is chosen.
PATIENCE = 1 - 1e-13
SLOW, MAX_LEAP = 60, 50_000  # rounds after which a layer, of at most so many nodes, takes a leap


class Unsettled(Exception):
    """A part of a graph is slow to settle, so it is better to explore more of it first."""


class Iteration:
    def __init__(self, graph: Graph, aim: Aim, budget: Budget) -> None:
        self.graph, self.aim, self.budget = graph, aim, budget
        self.payoffs = [aim.payoffs(result) for result in graph.results]
        self.gains = None
        if graph.gained is not None:
            self.gains = np.array([aim.lead(gain) for gain in graph.gains], float)[graph.gained]
        self.is_partial = bool(graph.open.any())
        self.layers, self.cyclic = _layers(graph)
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
        graph = self.graph
        throws, choices = nodes[graph.turns[nodes] == CHANCE], nodes[graph.turns[nodes] >= 0]
        steps, starts = self._steps(throws)
        shape = len(throws), graph.size
        ends = np.append(starts, len(steps)).astype(np.int32)
        luck = sparse.csr_array((graph.matrix.data[steps], graph.targets[steps], ends), shape)
        won = (
            0
            if self.gains is None or not len(throws)
            else np.add.reduceat(luck.data * self.gains[steps], starts)
        )
        steps, starts = self._steps(choices)
        sides = np.where(graph.turns[choices] == 0, 1.0, -1.0)
        signs, targets = (
            np.repeat(sides, graph.degrees[choices]),
            graph.targets[steps].astype(np.intp),
        )
        gains = None if self.gains is None else signs * self.gains[steps]
        signs *= PATIENCE if is_cyclic else 1
        for rounds in count(1):
            if rounds == SLOW and self.is_partial:
                raise Unsettled
            if rounds % SLOW == 0 and len(nodes) <= MAX_LEAP:
                self._leap(leads, nodes)
            before = leads[nodes]
            for _ in range(8 if is_cyclic else 1):
                leads[throws] = luck @ leads + won
                if len(choices):
                    options = leads[targets] * signs
                    leads[choices] = sides * np.maximum.reduceat(
                        options if gains is None else options + gains, starts
                    )
            self.budget.check_time()
            after = leads[nodes]
            if not is_cyclic or np.abs(after - before).max() <= 4e-15 * max(1, np.abs(after).max()):
                return

    def _leap(self, leads: Array, nodes: Array) -> None:
        """A step of policy iteration: solve outright for the moves that look best so far."""
        graph, (steps, _) = self.graph, self._steps(nodes)
        rows = np.repeat(np.arange(len(nodes)), graph.degrees[nodes])
        chances = graph.matrix.data[steps] * self.best_steps(leads)[steps]
        gains = np.bincount(rows, chances * (0 if self.gains is None else self.gains[steps]))
        chances *= np.where(graph.turns[nodes] >= 0, PATIENCE, 1)[rows]
        ways = sparse.csr_array((chances, (rows, graph.targets[steps])), (len(nodes), graph.size))
        leads[nodes] = 0
        known = gains + ways @ leads
        if known.any():
            inner = sparse.eye_array(len(nodes)) - ways[:, nodes]
            leads[nodes] = spsolve(inner.tocsc(), known)
        if not np.abs(leads[nodes]).max() < 1e11 * max(1e-3, np.abs(known).max()):
            raise TooLarge("a player can go on scoring for ever")

    def _steps(self, nodes: Array) -> tuple[Array, Array]:
        degrees = self.graph.degrees[nodes]
        return spans(self.graph.ends[nodes], degrees), np.cumsum(degrees) - degrees

    def best_steps(self, leads: Array) -> Array:
        """Marks the steps of chance, and each choice's first best one."""
        graph, sources = self.graph, self.graph.sources()
        worth = leads[graph.targets] + (0 if self.gains is None else self.gains)
        worth = np.where(graph.turns[sources] == 0, -worth, worth)
        taken = graph.turns[sources] == CHANCE
        taken[np.lexsort((worth, sources))[graph.ends[:-1][graph.turns >= 0]]] = True
        return taken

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


def _layers(graph: Graph) -> tuple[list[Array], list[bool]]:
    """The nodes in groups, each of which leads only to itself and to earlier groups."""
    labels = graph.components()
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
    layers = (
        np.split(nodes[order], np.flatnonzero(np.diff(groups[order])) + 1) if len(nodes) else []
    )
    return layers, [bool(loops[labels[layer[0]]]) for layer in layers]
