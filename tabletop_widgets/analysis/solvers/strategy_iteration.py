"""Best play in fractions, by the strategy iteration of Hoffman and Karp (1966).

It starts from the moves that floats found, and so usually has only to confirm them. It also sees
what floats cannot, such as a move whose only merit is a chance of 1e-17 that can be tried again.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from tabletop_widgets.analysis.graph.arrays import Array, Graph
from tabletop_widgets.analysis.limits import Budget, TooLarge

from . import linear
from .aims import Aim


class StrategyIteration:
    """Solves a graph by improving the players' choices until none can be improved.

    `choices[node]` is the place of the node's move among its steps.
    """

    def __init__(self, graph: Graph, aim: Aim, taken: Array, budget: Budget, work: float) -> None:
        self.graph, self.aim, self.budget, self.work = graph, aim, budget, work
        self.steps: list[list[tuple[int, Fraction, int]]] = []
        for node, degree in enumerate(graph.degrees.tolist()):
            self.steps.append(list(graph.steps_from(node)) if degree else [])
            if not node % 4096:
                budget.check()
        self.turns, firsts = graph.turns.tolist(), graph.ends.tolist()
        marks = taken.tolist()
        self.choices = {
            node: marks.index(True, firsts[node]) - firsts[node]
            for node, turn in enumerate(self.turns)
            if turn >= 0
        }
        self.allowed = {node: list(range(len(self.steps[node]))) for node in self.choices}

    def solve(self) -> tuple[list[Any], list[list[Any]]]:
        """Seat 0's lead at each node under best play, and each seat's own value."""
        aim, graph = self.aim, self.graph
        payoffs = [list(map(Fraction, aim.payoffs(result))) for result in graph.results]
        gains = [list(map(Fraction, gain)) for gain in graph.gains]
        if aim.must_finish and graph.circling(self._taken()).any():
            self._finish()
        self._play_for(list(map(aim.lead, payoffs)), list(map(aim.lead, gains)))
        self._optimise(0)
        if aim.game.players == 1:
            sign = aim.lead([1])
            return self.leads, [[sign * lead for lead in self.leads]]
        # A best reply to seat 0 need not be safe against all else that seat 0 could do.
        first = {node: place for node, place in self.choices.items() if self.turns[node] == 0}
        self._optimise(1)
        self.choices |= first
        if aim.name == "win" and all(sum(payoff) == 1 for payoff in payoffs):
            wins = [(1 + lead) / 2 for lead in self.leads]
            return self.leads, [wins, [1 - win for win in wins]]
        return self.leads, [
            self._evaluate([p[seat] for p in payoffs], [g[seat] for g in gains], aim.endless[seat])
            for seat in (0, 1)
        ]

    def _finish(self) -> None:
        """Allow only the moves that give the game its best chance to end."""
        self._play_for([1] * len(self.graph.results), [0] * len(self.graph.gains))
        self._optimise(0)
        self.allowed = {node: self._tied(node) for node in self.choices}

    def _play_for(self, ends: Sequence[Any], gains: Sequence[Any]) -> None:
        self.ends, self.gains = ends, gains
        self.leads = self._evaluate(ends, gains)

    def _optimise(self, seat: int) -> None:
        """Improve this seat's moves, each time against the other's best reply."""
        while self._improve(1 - seat, self._chosen) or self._improve(seat, self._tied):
            self.leads = self._evaluate(self.ends, self.gains)

    def _improve(self, seat: int, replies: Callable[[int], list[int]]) -> bool:
        side, better = -1 if seat else 1, {}
        for node, chosen in self.choices.items():
            if self.turns[node] == seat:
                worths = {place: self._worth(node, place) for place in self.allowed[node]}
                best = (min if seat else max)(worths, key=worths.__getitem__)
                if worths[best] != worths[chosen]:
                    better[node] = best
        if not better and self.aim.game.players == 2 and self.graph.is_cyclic:
            losing = {n for n, lead in enumerate(self.leads) if self.steps[n] and side * lead < 0}
            better = self._stalling(seat, losing, replies)
        self.choices |= better
        return bool(better)

    def _stalling(
        self, seat: int, losing: set[int], replies: Callable[[int], list[int]]
    ) -> dict[int, int]:
        """Moves with which a seat keeps play among its losing nodes for ever, and so draws."""
        places: dict[int, set[int]] = {}
        users: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for node in losing:
            find = self._tied if self.turns[node] == seat else replies
            places[node] = set(
                find(node) if self.turns[node] >= 0 else range(len(self.steps[node]))
            )
            for place in places[node]:
                target, _, gain = self.steps[node][place]
                users[-1 if self.gains[gain] else target].append((node, place))
        left = [target for target in users if target not in losing]
        while left:
            for node, place in users[left.pop()]:
                if node in places:
                    places[node].remove(place)
                    if self.turns[node] != seat or not places[node]:
                        del places[node]
                        left.append(node)
        return {node: min(kept) for node, kept in places.items() if self.turns[node] == seat}

    def _worth(self, node: int, place: int) -> Any:
        target, _, gain = self.steps[node][place]
        return self.leads[target] + self.gains[gain] if gain else self.leads[target]

    def _chosen(self, node: int) -> list[int]:
        return [self.choices[node]]

    def _tied(self, node: int) -> list[int]:
        return [p for p in self.allowed[node] if self._worth(node, p) == self.leads[node]]

    def _taken(self) -> Array:
        taken = np.repeat(self.graph.turns < 0, self.graph.degrees)
        taken[self.graph.ends[list(self.choices)] + np.fromiter(self.choices.values(), int)] = True
        return taken

    def _evaluate(self, ends: Sequence[Any], gains: Sequence[Any], endless: Any = 0) -> list[Any]:
        """What each node is worth under the chosen moves."""
        graph, taken = self.graph, self._taken()
        circling, kinds = graph.circling(taken).tolist(), graph.kinds.tolist()
        rows: linear.Rows = {node: {} for node in range(graph.size)}
        constants = {}
        for node, steps in enumerate(self.steps):
            steps = [steps[self.choices[node]]] if node in self.choices else steps
            if circling[node] and any(gains[gain] for _, _, gain in steps):
                raise TooLarge("a player can go on scoring for ever")
            if circling[node] or not steps:
                constants[node] = endless if steps else ends[kinds[node]]
                continue
            constants[node] = sum(chance * gains[gain] for _, chance, gain in steps if gain)
            for target, chance, _ in steps:
                rows[node][target] = rows[node][target] + chance if target in rows[node] else chance
        order = np.argsort(graph.components(taken), kind="stable").tolist()
        if (values := linear.in_fractions(rows, constants, order, self.budget, self.work)) is None:
            raise TooLarge("its fractions grow too long")
        return [values[node] for node in range(graph.size)]
