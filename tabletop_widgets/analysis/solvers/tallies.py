"""Odds of games with a tally, where each player's score builds up apart from the others'.

If the graph is a row of stretches, each entered at one node and paying one seat, then the scores
are independent, and a game of twelve players is hardly more work than a game of one.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tabletop_widgets.analysis.graph.explorer import Explorer
from tabletop_widgets.engine import Game, Result
from tabletop_widgets.engine.visibility import changed

from .markov_chain import MarkovChain

TRIALS = 20_000  # final scores with which to see that the best of them wins

Chances = dict[Any, Any]


class Entangled(Exception):
    """The scores are not plainly independent, so the tally must stay in the states."""


class Stretch(NamedTuple):
    nodes: list[int]
    entry: int
    seat: int


class Tallies:
    def __init__(self, explorer: Explorer, chain: MarkovChain) -> None:
        graph = chain.graph
        whole = all(type(points) is int and points >= 0 for gain in graph.gains for points in gain)
        if not whole or graph.endless.any() or graph.gained is None:
            raise Entangled
        self.game, self.chain, self.ending = explorer.game, chain, explorer.endings[0]
        self.base = explorer.tally_of(explorer.start)
        self.stretches = _stretches(chain)
        self._ranks = graph.components(graph.gained == 0)
        self.scores = cache(self._scores)
        if not all(self._is_by_score(ending) for ending in explorer.endings):
            raise Entangled

    def _result(self, ending: Any, totals: Sequence[int]) -> Result:
        return self.game.result(changed(ending, {str(self.game.tally): tuple(totals)}))

    def _is_by_score(self, ending: Any) -> bool:
        """Tried on all the scores that can happen; past TRIALS, on some, with many ties."""
        rng, players = Random(0), self.game.players
        ranges = [list(self.scores(seat)) for seat in range(players)]
        trials: Any = product(*ranges)
        if players == 1:
            alike = (
                (self._result(ending, t), self._result(self.ending, t).winners, t) for t in trials
            )
            return all(result == Result(winners, totals) for result, winners, totals in alike)
        if prod(map(len, ranges)) > TRIALS:
            tops = [rng.choice((2, 10, 100, TRIALS)) for _ in range(TRIALS)]
            trials = ([rng.choice(scores[:top]) for scores in ranges] for top in tops)
        best = Result.lowest if self.game.low_score_wins else Result.highest
        return len(self.game.teams) == players and all(
            self._result(ending, t) == best(t) for t in trials
        )

    def _scores(self, seat: int) -> Chances:
        gains, scores = self.chain.points(seat), {self.base[seat]: 1}
        for nodes, entry, earner in self.stretches:
            if earner == seat:
                more = self.chain.totals(nodes, entry, self._ranks, gains)
                scores = _sum_of(scores, more)
        return scores

    def win(self) -> list[Any]:
        if self.game.players > 1:
            scores = [self.scores(seat) for seat in range(self.game.players)]
            if self.chain.graph.is_cyclic:  # the sum has no end, so fractions would only be slow
                scores = [{n: float(p) for n, p in each.items()} for each in scores]
            return best_of(scores, self.game)
        lost = (p for n, p in self.scores(0).items() if not self._result(self.ending, [n]).winners)
        return [1 - sum(lost)]


def _stretches(chain: MarkovChain) -> list[Stretch]:
    graph = chain.graph
    assert graph.gained is not None
    places = -graph.labels
    places[graph.over] = 1  # all ends count as one, after everything else
    sources, real = graph.sources(), ~graph.open[graph.targets]
    froms, tos = places[sources[real]], places[graph.targets[real]]
    order = np.argsort(froms, kind="stable")
    furthest = np.maximum.accumulate(tos[order])
    # An entry is a place that no step jumps over, and that is reached at one node only.
    firsts = np.flatnonzero(np.diff(froms[order])) + 1
    cuts = froms[order][firsts][furthest[firsts - 1] == froms[order][firsts]]
    arriving = np.isin(tos, cuts) & (froms != tos)
    doors = np.unique(graph.targets[real][arriving])
    entries = [0, *(d for d in doors.tolist() if (places[doors] == places[d]).sum() == 1)]
    entries.sort(key=lambda node: places[node])
    parts = np.searchsorted(places[entries], places, side="right") - 1
    pays = np.array(graph.gains) > 0
    stretches = []
    for part, entry in enumerate(entries):
        members = (parts == part) & chain.inner
        gained = graph.gained[members[sources]]
        paid = pays[np.unique(gained)]
        earners = np.flatnonzero(paid.any(axis=0))
        if len(earners) > 1:
            raise Entangled
        stretches += [Stretch(np.flatnonzero(members).tolist(), entry, int(s)) for s in earners]
    return stretches


def _sum_of(first: Chances, second: Chances) -> Chances:
    if len(first) * len(second) > 20_000 and any(type(p) is float for p in second.values()):
        dense = [
            np.array([part.get(n, 0) for n in range(max(part) + 1)], float)
            for part in (first, second)
        ]
        return {n: p for n, p in enumerate(np.convolve(dense[0], dense[1]).tolist()) if p > 1e-25}
    total: Chances = defaultdict(int)
    for a, p in first.items():
        for b, q in second.items():
            total[a + b] += p * q
    return dict(total)


def best_of(scores: list[Chances], game: Game) -> list[Any]:
    """Each seat's share of the win, where those who tie for the best score split it."""
    win: list[Any] = [0] * len(scores)
    worse: list[Any] = [0] * len(scores)
    for value in sorted(set().union(*scores), reverse=game.low_score_wins):
        level = [chances.get(value, 0) for chances in scores]
        for seat in filter(level.__getitem__, range(len(scores))):
            ties = [level[seat]]  # ties[n]: this seat has the value, n others too, and none better
            for other in range(len(scores)):
                if other != seat:
                    ties = [
                        a * worse[other] + b * level[other] for a, b in zip([*ties, 0], [0, *ties])
                    ]
            win[seat] += sum(chance / Fraction(n + 1) for n, chance in enumerate(ties))
        worse = [below + here for below, here in zip(worse, level)]
    return win
