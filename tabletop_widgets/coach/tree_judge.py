"""The judge of a user's large game with nothing hidden, whose hints come from a tree search."""

from dataclasses import replace
from math import hypot
from random import Random
from typing import Any

from tabletop_widgets.bots.effort import Work
from tabletop_widgets.bots.levels import MCTS_STEPS
from tabletop_widgets.bots.search import mcts

from .doubts import SURE, mean_and_error
from .judge import Choice, Findings
from .sampled_judge import Sampled

QUICK = 0.15  # of a hint's effort, for a first look at each choice
SUSPECTS = 5  # of one seat's choices, that are looked into
FEWEST = 30  # rollouts from which a move's worth is believed
LEAST = 0.1  # chance to win; one tree's rollouts are not independent, so their error is too small


class Grown(Sampled):
    def weigh(self, found: Findings, choices: list[Choice]) -> Work[None]:
        shortfalls = {}
        for step, seat, played in choices:
            tree = yield from mcts.grown(replace(seat, rng=Random(step)), int(QUICK * MCTS_STEPS))
            shortfalls[step] = tree.shortfall(played)
        suspects = [choice for choice in choices if shortfalls[choice.step] > 0]
        for choice in sorted(suspects, key=lambda each: -shortfalls[each.step])[:SUSPECTS]:
            if (better := (yield from self.best(choice.seat))) == choice.played:
                continue
            if cost := (yield from self._cost(choice, better)):
                self._blame(found, choice, better, cost)

    def _cost(self, choice: Choice, better: Any) -> Work[float]:
        ours = yield from self._rewards(choice, better)
        theirs = yield from self._rewards(choice, choice.played)
        if min(len(ours), len(theirs)) < FEWEST:
            return 0
        (high, error), (low, other) = mean_and_error(ours), mean_and_error(theirs)
        return high - low if high - low > max(SURE * hypot(error, other), LEAST) else 0

    def _rewards(self, choice: Choice, move: Any) -> Work[list[float]]:
        """The rewards that a tree search finds for one move.

        From a hint's whole effort on one move: the later half, once replies are known.
        """
        seat = replace(choice.seat, moves=[move], rng=Random(choice.step))
        rewards = (yield from mcts.grown(seat, MCTS_STEPS)).rewards
        return rewards[len(rewards) // 2 :]
