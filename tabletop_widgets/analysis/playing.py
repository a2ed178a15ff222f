"""Playing many games step by step, through the rules themselves."""

from collections.abc import Sequence
from math import inf
from random import Random
from time import thread_time
from typing import Any, NamedTuple

import numpy as np

from ..engine import CHANCE, OVER, Chance, Event, Game, Result
from ..engine.chance import as_chance
from ..engine.errors import RulesError, quoted
from ..engine.match import STEP_LIMIT
from ..engine.seats import Seat, choose
from ..engine.steps import Stepper, checked_result, turn_of
from .chain import ENDLESS
from .graph import Array
from .policy import Strategies


class Batch(NamedTuple):
    """Game n ended in `results[kinds[n]]` after `lengths[n]` chance steps."""

    results: list[Result]
    kinds: Array
    lengths: Array
    steps: int = 0


class OutOfTime(Exception):
    pass


class Stepped:
    def __init__(
        self, game: Game, start: Any, strategies: Strategies, deadline: float = inf
    ) -> None:
        self.game, self.start, self.strategies, self.deadline = game, start, strategies, deadline

    def _check_time(self) -> None:
        if self.deadline < inf and thread_time() > self.deadline:
            raise OutOfTime

    def play(self, games: int, seed: str) -> Batch:
        rng, results, kinds, lengths, steps = Random(seed), dict[Result, int](), [], [], 0
        one = self._at_random if all(s == "random" for s in self.strategies) else self.with_seats
        for _ in range(games):
            self._check_time()
            state, length, count = one(rng)
            kinds.append(results.setdefault(self.result(state), len(results)))
            lengths.append(length)
            steps += count
        return Batch(list(results), np.array(kinds, np.int32), np.array(lengths, np.int32), steps)

    def result(self, state: Any) -> Result:
        game = self.game
        return checked_result(game, game.result(state)) if turn_of(game, state) == OVER else ENDLESS

    def _at_random(self, rng: Random) -> tuple[Any, int, int]:
        game, state, length, luck = self.game, self.start, 0, rng.random
        seats = frozenset(range(game.players))
        for step in range(STEP_LIMIT):
            if (turn := game.turn(state)) in seats:
                moves = self._moves(state)
                state = game.apply(state, moves[int(luck() * len(moves))])
            elif turn == CHANCE:
                chance = game.chance(state)
                chance = chance if isinstance(chance, Chance) else as_chance(chance)
                state, length = game.resolve(state, chance.sample(rng)), length + 1
            else:
                return state, length, step
        return state, length, STEP_LIMIT

    def with_seats(self, rng: Random) -> tuple[Any, int, int]:
        """The dice and each seat have luck of their own, so no strategy can disturb the deal."""
        game, state, length, stepper = self.game, self.start, 0, Stepper(self.game)
        dice, *lucks = (Random(rng.getrandbits(64)) for _ in range(game.players + 1))
        heard: list[list[Event]] = [[] for _ in lucks]
        for count in range(STEP_LIMIT):
            if (turn := turn_of(game, state)) == OVER:
                return state, length, count
            if turn == CHANCE:
                value, length = as_chance(game.chance(state)).sample(dice), length + 1
            else:
                self._check_time()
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
