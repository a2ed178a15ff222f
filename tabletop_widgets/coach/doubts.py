"""Testing the hint's move against one that was played, on deals that its player could imagine."""

from dataclasses import replace
from math import sqrt
from random import Random
from statistics import fmean, pstdev
from typing import Any

from tabletop_widgets.bots.effort import Effort, Spent, Work
from tabletop_widgets.bots.search import pimc
from tabletop_widgets.engine.rollout import rollout
from tabletop_widgets.engine.seats import following

from .judge import NOTHING, Choice

STEPS = 50_000  # of the rollouts for one seat's doubts, after a first look at each
FIRST_STEPS = 200_000  # of those first looks, which go back from the end of the game
FINER_STEPS = 5_000  # of those that make the proved costs more precise
PRECISE = 0.04  # the standard error, as a share of its cost, that needs no more of them
FIRST_DEALS, MOST_DEALS = 4, 1024
FEWEST_DEALS = 32  # on which a choice is blamed
PLAYOUT_STEPS = 20_000
SURE = 4  # standard errors by which the hint's move must lead, since many choices are tested
LIKELY = 1.5  # standard errors within which a gain is taken to lie
LEAST = 0.02  # chance to win that an estimate may call a cost
LEAST_SPREAD = 0.1  # the same in points, as a share of their standard deviation
SURVIVING = 1 / 3  # the share of a gain that must be left when the player follows up well


def mean_and_error(values: list[float]) -> tuple[float, float]:
    mean, n = fmean(values), len(values)
    return mean, sqrt(sum([(value - mean) ** 2 for value in values]) / max(n - 1, 1) / n)


class Doubt:
    """A choice, and what the hint's move gains over it in each of some imagined deals."""

    def __init__(self, choice: Choice, better: Any, search: pimc.Search, unit: str) -> None:
        self.choice, self.better, self.search, self.unit = choice, better, search, unit
        # These deals are new ones: those that the hint was chosen on would flatter it.
        self.seat = replace(choice.seat, rng=Random(choice.step))
        self.deals, self.dealt, self.spent = search.deals(self.seat), 0, 0
        self.worths: list[float] = []  # of the hint's move
        self.gains: list[float] = []
        self.cost = self.error = 0.0

    @property
    def is_proved(self) -> bool:
        """Is the gain sure, and worth a word?"""
        return len(self.gains) >= FEWEST_DEALS and self.cost > max(SURE * self.error, self._least)

    @property
    def may_be_proved(self) -> bool:
        """May the gain be worth a word, and is the evidence growing fast enough for the budget?"""
        if self.dealt < FEWEST_DEALS / 2:
            return self.spent < STEPS
        needed = SURE * sqrt(max(self.dealt / MOST_DEALS, self.spent / STEPS)) - 1
        is_large = self.cost + LIKELY * self.error > self._least
        return is_large and self.cost > needed * self.error and self.spent < STEPS

    @property
    def is_rough(self) -> bool:
        return self.error > PRECISE * self.cost and self.dealt < MOST_DEALS

    @property
    def _least(self) -> float:
        if self.unit == pimc.WIN:
            return LEAST
        return LEAST_SPREAD * float(pstdev(self.worths or [0])) + NOTHING

    def estimate(self) -> Work[float]:
        """The least that the gain is likely to be, after about as much work as a proof takes."""
        while self.spent < STEPS / 2 and self.dealt < MOST_DEALS:
            yield from self.deal()
        return self.cost - LIKELY * self.error

    def deal(self) -> Work[int]:
        """Try both moves, with the same luck, on more deals. It returns the steps taken."""
        before, seat = self.spent, self.seat
        for _ in range(max(FIRST_DEALS, self.dealt // 16 * 4)):
            self.dealt += 1
            state, seed = next(self.deals), seat.rng.getrandbits(64)
            effort = Effort(2 * PLAYOUT_STEPS, None)
            try:
                ours = self.search.trial(seat, state, self.better, seed, effort)
                yield
                theirs = self.search.trial(seat, state, self.choice.played, seed, effort)
                if ours.unit == theirs.unit == self.unit:
                    self.worths.append(ours.worth)
                    self.gains.append(ours.worth - theirs.worth)
            except Spent:  # play that never ends tells nothing
                pass
            self.spent += 2 * PLAYOUT_STEPS - effort.steps
            yield
        self.cost, self.error = mean_and_error(self.gains or [0])
        return self.spent - before

    def survives(self) -> Work[bool]:
        """Does the gain last if the player's next card is searched, and not left to the policy?

        A good move can look bad only because the policy follows it up badly.
        """
        if not isinstance(self.search, pimc.Expert):  # the rollouts of others are too long
            return True
        gains = []
        for count in range(1, FEWEST_DEALS + 1):
            state, seed = next(self.deals), self.seat.rng.getrandbits(64)
            ours = self._at_best(state, self.better, seed)
            gains.append(ours - self._at_best(state, self.choice.played, seed))
            mean, error = mean_and_error(gains)
            if count % 8 == 0 and abs(mean - SURVIVING * self.cost) > LIKELY * error:
                break
            yield
        return mean > SURVIVING * self.cost

    def _at_best(self, state: Any, move: Any, seed: int) -> float:
        """A move's worth in one deal, with the best of the player's next choices in it."""
        seat, game, effort = self.seat, self.seat.game, Effort(pimc.MAX_ROLLOUT, None)
        choose, moves = following(game, self.search.policy, Random(seed), hides=False), [move]
        for turn, after in rollout(game, game.apply(state, move), Random(seed), 100, choose):
            if turn < 0:
                break
            if turn == seat.number and len(choices := game.moves(after)) > 1:
                state, moves = after, list(choices)
                break
        return max(self.search.trial(seat, state, each, seed, effort).worth for each in moves)


def proved(doubts: list[Doubt]) -> Work[list[Doubt]]:
    """The doubts that are borne out. After a first look, the one that seems worst gets more."""
    found, hopeful, left = [], [], FIRST_STEPS
    for doubt in doubts:
        if left > 0:
            left -= yield from doubt.deal()
            hopeful.append(doubt)
    left = STEPS
    while hopeful and left > 0:
        doubt = max(hopeful, key=lambda each: each.cost + each.error / 2)
        left -= yield from doubt.deal()
        if doubt.is_proved and (yield from doubt.survives()):
            found.append(doubt)
        if doubt.is_proved or not doubt.may_be_proved:
            hopeful.remove(doubt)
    yield from _refine(found)
    return [doubt for doubt in found if doubt.cost > NOTHING]


def _refine(doubts: list[Doubt]) -> Work[None]:
    """A proof stops as soon as a cost is sure to be there, which is before its size is known."""
    left = FINER_STEPS
    while left > 0 and (rough := [doubt for doubt in doubts if doubt.is_rough]):
        left -= yield from max(rough, key=lambda each: each.error).deal()
