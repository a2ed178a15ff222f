"""Two ways to play many games: step by step through the rules, or all at once from tables."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

import numpy as np

from ..engine import CHANCE, OVER, Chance, Event, Game, Result
from ..engine.chance import as_chance
from ..engine.errors import RulesError, quoted
from ..engine.match import STEP_LIMIT
from ..engine.seats import Seat, choose
from ..engine.steps import Stepper
from ..engine.visibility import changed
from .chain import ENDLESS
from .explorer import Explorer
from .graph import Array, Graph
from .policy import Strategies


class Batch(NamedTuple):
    """Game n ended in `results[kinds[n]]` after `lengths[n]` chance steps."""

    results: list[Result]
    kinds: Array
    lengths: Array
    steps: int = 0


class Stepped:
    def __init__(self, game: Game, start: Any, strategies: Strategies) -> None:
        self.game, self.start, self.strategies = game, start, strategies

    def play(self, games: int, seed: str) -> Batch:
        rng, results, kinds, lengths, steps = Random(seed), dict[Result, int](), [], [], 0
        one = self._at_random if all(s == "random" for s in self.strategies) else self._with_seats
        for _ in range(games):
            state, length, count = one(rng)
            result = self.game.result(state) if self.game.turn(state) == OVER else ENDLESS
            kinds.append(results.setdefault(result, len(results)))
            lengths.append(length)
            steps += count
        return Batch(list(results), np.array(kinds, np.int32), np.array(lengths, np.int32), steps)

    def _at_random(self, rng: Random) -> tuple[Any, int, int]:
        game, state, length, luck = self.game, self.start, 0, rng.random
        for step in range(STEP_LIMIT):
            if (turn := game.turn(state)) >= 0:
                moves = self._moves(state)
                state = game.apply(state, moves[int(luck() * len(moves))])
            elif turn == CHANCE:
                chance = game.chance(state)
                chance = chance if isinstance(chance, Chance) else as_chance(chance)
                state, length = game.resolve(state, chance.sample(rng)), length + 1
            else:
                return state, length, step
        return state, length, STEP_LIMIT

    def _with_seats(self, rng: Random) -> tuple[Any, int, int]:
        """The dice and each seat have luck of their own, so no strategy can disturb the deal."""
        game, state, length, stepper = self.game, self.start, 0, Stepper(self.game)
        dice, *lucks = (Random(rng.getrandbits(64)) for _ in range(game.players + 1))
        heard: list[list[Event]] = [[] for _ in lucks]
        for count in range(STEP_LIMIT):
            if (turn := game.turn(state)) == OVER:
                return state, length, count
            if turn == CHANCE:
                value, length = as_chance(game.chance(state)).sample(dice), length + 1
            else:
                view, moves = game.view(state, turn), tuple(self._moves(state))
                value = choose(
                    self.strategies[turn], Seat(game, turn, view, moves, heard[turn], lucks[turn])
                )
            _, _, state, events = stepper.step(state, turn, value)
            for seat, memory in enumerate(heard):
                memory += filter(None, (event.seen_by(seat) for event in events))
        return state, length, STEP_LIMIT

    def _moves(self, state: Any) -> Sequence[Any]:
        moves = self.game.moves(state)
        if not (moves := moves if hasattr(moves, "__getitem__") else list(moves)):
            raise RulesError(f"A seat must decide, but has no move in {quoted(state, 200)}.")
        return moves


class Compiled:
    """A graph as alias tables: one random number and a few look-ups move a game one step."""

    def __init__(self, explorer: Explorer, graph: Graph) -> None:
        tables = [_alias(weights) for weights in graph.weights]
        self.keep = graph.per_step([keep for keep, _ in tables])
        self.other = graph.per_step([other for _, other in tables], np.intp)
        self.other += np.repeat(graph.ends[:-1], graph.degrees)
        self.first, self.width = graph.ends[:-1].astype(np.intp), graph.degrees.astype(float)
        self.targets = graph.targets.astype(np.intp)
        self.is_even = bool((self.keep == 1).all())
        self.throws = (graph.turns == CHANCE).astype(np.int32)
        self.going = (graph.degrees > 0) & ~graph.endless
        self.results = [*graph.results, ENDLESS]
        self.kinds = np.where(graph.over, graph.kinds, len(graph.results)).astype(np.int32)
        self.game, self.endings = explorer.game, explorer.endings
        self.base = explorer.tally_of(explorer.start)
        self.gains = None if graph.gained is None else np.array(graph.gains)[graph.gained]

    def play(self, games: int, seed: str) -> Batch:
        rng = np.random.default_rng(Random(seed).getrandbits(128))
        ends, lengths = np.zeros(games, np.intp), np.zeros(games, np.int32)
        totals = None if self.gains is None else np.zeros((games, len(self.base)), self.gains.dtype)
        live, nodes, thrown = np.arange(games), ends.copy(), lengths.copy()
        for _ in range(STEP_LIMIT):
            if not (going := self.going[nodes]).all():
                done, rest = np.flatnonzero(~going), np.flatnonzero(going)
                ends[live[done]], lengths[live[done]] = nodes[done], thrown[done]
                live, nodes, thrown = live[rest], nodes[rest], thrown[rest]
                if not len(live):
                    break
            thrown += self.throws[nodes]
            steps = self._steps(nodes, rng)
            nodes = self.targets[steps]
            if totals is not None and self.gains is not None:
                totals[live] += self.gains[steps]
        ends[live], lengths[live] = nodes, thrown
        if totals is None:
            return Batch(self.results, self.kinds[ends], lengths)
        return self._with_tallies(self.kinds[ends], totals + self.base, lengths)

    def _steps(self, nodes: Array, rng: Any) -> Array:
        luck = rng.random(len(nodes))
        luck *= self.width[nodes]
        slots = luck.astype(np.intp)
        steps = self.first[nodes] + slots
        if self.is_even:
            return steps
        return np.where(luck - slots < self.keep[steps], steps, self.other[steps])

    def _with_tallies(self, kinds: Array, totals: Array, lengths: Array) -> Batch:
        found: dict[tuple[Any, ...], int] = {}
        rows = zip(kinds.tolist(), map(tuple, totals.tolist()))
        numbers = np.array([found.setdefault(row, len(found)) for row in rows], np.int32)
        results = [
            self.game.result(changed(self.endings[kind], {str(self.game.tally): tally}))
            if kind < len(self.endings)
            else ENDLESS
            for kind, tally in found
        ]
        return Batch(results, numbers, lengths)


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
