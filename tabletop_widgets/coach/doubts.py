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

DEALS = (4, 8, 16, 32, 64, 128, 256, 512, 1024)  # after which a choice's evidence is looked at
ROUND_STEPS = 25_000  # of the rollouts between two such looks, for all of a seat's choices
FIRST_STEPS = 200_000  # the same before the first look, which goes back from the end of the game
MOST_STEPS = 80_000  # after which one choice gets no further look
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
        """Is the gain sure and worth a word, after as much work as a hint gives to every move?"""
        deals, search = len(self.gains), self.search
        if deals < search.max_deals and (self.spent < search.steps or deals < FEWEST_DEALS):
            return False
        return self.cost > max(SURE * self.error, self._least)

    @property
    def may_be_proved(self) -> bool:
        """May the gain be worth a word, and is the evidence growing fast enough for the budget?"""
        if self.dealt < FEWEST_DEALS / 2:
            return self.spent < MOST_STEPS
        needed = SURE * sqrt(max(self.dealt / DEALS[-1], self.spent / MOST_STEPS)) - 1
        is_large = self.cost + LIKELY * self.error > self._least
        return is_large and self.cost > needed * self.error and self.spent < MOST_STEPS

    @property
    def _least(self) -> float:
        if self.unit == pimc.WIN:
            return LEAST
        return LEAST_SPREAD * float(pstdev(self.worths or [0])) + NOTHING

    def estimate(self) -> Work[float]:
        """The least that the gain is likely to be, after about as much work as a proof takes."""
        for deals in DEALS:
            if self.spent < ROUND_STEPS:
                yield from self.deal(deals)
        return self.cost - LIKELY * self.error

    def deal(self, deals: int) -> Work[int]:
        """Try both moves, with the same luck, up to so many deals. It returns the steps taken."""
        before, seat = self.spent, self.seat
        while self.dealt < deals:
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
        for _ in range(FEWEST_DEALS):
            state, seed = next(self.deals), self.seat.rng.getrandbits(64)
            ours = self._at_best(state, self.better, seed)
            gains.append(ours - self._at_best(state, self.choice.played, seed))
            yield
        return fmean(gains) > SURVIVING * self.cost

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
    """The doubts that are borne out.

    The deals double for each that is still open, the worst first.
    """
    found = []
    for deals in DEALS:
        left, hopeful = FIRST_STEPS if deals == DEALS[0] else ROUND_STEPS, []
        for doubt in doubts:
            if left <= 0:
                break
            left -= yield from doubt.deal(deals)
            if doubt.is_proved:
                found += [doubt] if (yield from doubt.survives()) else []
            elif doubt.may_be_proved:
                hopeful.append(doubt)
        doubts = sorted(hopeful, key=lambda doubt: -doubt.cost - doubt.error / 2)
    return found
