"""Dice Belote: throw on for as long as you score, in a race to 1000."""

from functools import cache
from typing import NamedTuple, Never

from tabletop_widgets.engine import CHANCE, OVER, Dice, Game, Result, option
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.dice import Throw
from tabletop_widgets.parts.seats import SOLO_OR_MANY, add


class Combination(NamedTuple):
    name: str
    points: int
    example: Throw


THREE_SIXES = Combination(tr("three sixes"), 200, (6, 6, 6))
THREE_FIVES = Combination(tr("three fives"), 150, (5, 5, 5))
THREE_ALIKE = Combination(tr("three alike"), 100, (3, 3, 3))
TWO_SIXES = Combination(tr("two sixes"), 40, (6, 6))
SIX = Combination(tr("a six"), 20, (6,))
RUN = Combination(tr("a run"), 20, (2, 3, 4))
SCORING = THREE_SIXES, THREE_FIVES, THREE_ALIKE, TWO_SIXES, SIX, RUN


class State(NamedTuple):
    totals: tuple[int, ...]
    seat: int
    tries: int  # the blank throws that will still be forgiven


@cache
def combination(throw: Throw) -> Combination | None:
    """The best thing that three sorted dice show."""
    low, middle, high = throw
    if low == high:
        return {6: THREE_SIXES, 5: THREE_FIVES}.get(low, THREE_ALIKE)
    if high == 6:
        return TWO_SIXES if middle == 6 else SIX
    return RUN if low + 1 == middle == high - 1 else None


def points_for(throw: Throw) -> int:
    return found.points if (found := combination(throw)) else 0


THREE_DICE = Dice(3, matters=points_for)


class DiceBelote(Game[State, Never]):
    id = "dice_belote"
    title = "Dice Belote"
    booklet_title = "Белот"
    summary = "Sixes, runs and triples keep your turn going. Be the first to 1000."
    minutes = 10
    player_counts = SOLO_OR_MANY
    presets = {
        "short": {"target": 300},
        "printed": {"tries_after_score": True},
        "traditional": {"tries_after_score": False},
    }

    target = option(1000, "The points that win", range(20, 5001))
    tries = option(3, "More tries after a blank throw", range(7))
    tries_after_score = option(True, "A blank throw after a score earns those tries too")

    def start(self) -> State:
        return State((0,) * self.players, 0, self.tries)

    def turn(self, state: State) -> int:
        return OVER if state.totals[state.seat] >= self.target else CHANCE

    def chance(self, state: State) -> Dice:
        return THREE_DICE

    def resolve(self, state: State, dice: Throw) -> State:
        totals, seat, tries = state
        if found := combination(dice):
            if self.telling:
                told = {"who": seat, "dice": dice, "name": found.name, "points": found.points}
                self.say("{who} throws {dice}: {name}, for {points}.", **told)
            tries = self.tries if self.tries_after_score else 0
            return State(add(totals, seat, found.points), seat, tries)
        if tries:
            told = {"who": seat, "dice": dice, "tries": tries}
            self.say(
                "{who} throws {dice}: nothing, with {tries:try/tries} left.", kind="blank", **told
            )
            return State(totals, seat, tries - 1)
        self.say(
            "{who} throws {dice}: nothing. The turn is over.", who=seat, dice=dice, kind="blank"
        )
        return State(totals, (seat + 1) % self.players, self.tries)

    def result(self, state: State) -> Result:
        return Result((state.seat,), state.totals)
