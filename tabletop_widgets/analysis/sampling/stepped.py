"""Playing many games step by step, through the rules themselves."""

from collections.abc import Iterable
from math import inf
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tabletop_widgets.analysis.graph.profile import Strategies
from tabletop_widgets.engine import CHANCE, OVER, Event, Game, Result
from tabletop_widgets.engine.match import STEP_LIMIT
from tabletop_widgets.engine.memory import Memory, uses_memory
from tabletop_widgets.engine.moves import listed_unless_vast
from tabletop_widgets.engine.result import ENDLESS
from tabletop_widgets.engine.rollout import legal_moves, rollout
from tabletop_widgets.engine.seats import Seat, choose
from tabletop_widgets.engine.steps import Stepper, checked_result, turn_of
from tabletop_widgets.processes import processor_time

if TYPE_CHECKING:  # it imports SciPy, which would slow a worker's start
    from tabletop_widgets.analysis.graph.arrays import Array


class Batch(NamedTuple):
    """Game n ended in `results[kinds[n]]` after `lengths[n]` chance steps and `moves[n]` moves."""

    results: list[Result]
    kinds: "Array"
    lengths: "Array"
    moves: "Array"

    @property
    def steps(self) -> int:
        return int(self.lengths.sum() + self.moves.sum())


class OutOfTime(Exception):
    pass


class Stepped:
    def __init__(
        self, game: Game, start: Any, strategies: Strategies, deadline: float = inf
    ) -> None:
        self.game, self.start, self.strategies, self.deadline = game, start, strategies, deadline

    def __reduce__(self) -> tuple[Any, ...]:
        left = self.deadline - processor_time()  # a new worker's clock starts from 0
        return Stepped, (self.game, self.start, self.strategies, left)

    def _check_time(self) -> None:
        if self.deadline < inf and processor_time() > self.deadline:
            raise OutOfTime

    def play(self, games: int, seed: str) -> Batch:
        rng, results, kinds, lengths, moves = Random(seed), dict[Result, int](), [], [], []
        one = self._at_random if all(s == "random" for s in self.strategies) else self.with_seats
        for _ in range(games):
            self._check_time()
            state, length, count = one(rng)
            kinds.append(results.setdefault(self.result(state), len(results)))
            lengths.append(length)
            moves.append(count - length)
        return Batch(list(results), *(np.array(each, np.int32) for each in (kinds, lengths, moves)))

    def result(self, state: Any) -> Result:
        game = self.game
        return checked_result(game, game.result(state)) if turn_of(game, state) == OVER else ENDLESS

    def _at_random(self, rng: Random) -> tuple[Any, int, int]:
        return _ending(rollout(self.game, self.start, rng, STEP_LIMIT))

    def with_seats(self, rng: Random) -> tuple[Any, int, int]:
        """Play one game in which strategies choose the moves.

        The dice and each seat have their own generator, so no strategy disturbs the deal.
        """
        game, stepper = self.game, Stepper(self.game)
        dice, *rngs = (Random(rng.getrandbits(64)) for _ in range(game.players + 1))
        heard: list[list[Event]] = [[] for _ in rngs]
        memories = {
            seat: Memory.at(game, seat, self.start)
            for seat, strategy in enumerate(self.strategies)
            if uses_memory(game, strategy)
        }

        def ask(state: Any, turn: int) -> Any:
            self._check_time()
            view, moves = (
                game.view(state, turn),
                listed_unless_vast(legal_moves(game, state), tuple),
            )
            seat = Seat(game, turn, view, moves, heard[turn], rngs[turn])
            seat.recalled = memories[turn].recalled if turn in memories else None
            return choose(self.strategies[turn], seat)

        def tell(state: Any, turn: int, value: Any) -> Any:
            step = stepper.step(state, turn, value)
            for seat, memory in enumerate(heard):
                memory += filter(None, (event.seen_by(seat) for event in step.events))
            for seat in memories:
                memories[seat] = memories[seat].after(step.state)
            return step.state

        return _ending(rollout(game, self.start, dice, STEP_LIMIT, ask, tell))


def _ending(positions: Iterable[tuple[int, Any]]) -> tuple[Any, int, int]:
    """A game's last state, its chance steps, and all its steps."""
    turns = []
    for turn, state in positions:  # noqa: B007 (only the last state is wanted)
        turns.append(turn)
    return state, turns[:-1].count(CHANCE), len(turns) - 1
