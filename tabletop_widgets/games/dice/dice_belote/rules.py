"""Dice Belote: throw on for as long as you score, in a race to 1000."""

from functools import cache
from typing import NamedTuple

from tabletop_widgets.engine import CHANCE, OVER, Dice, Game, Result, option
from tabletop_widgets.parts.dice import Throw
from tabletop_widgets.parts.seats import SOLO_OR_MANY, add

POINTS = {
    "three sixes": 200,
    "three fives": 150,
    "three alike": 100,
    "two sixes": 40,
    "a six": 20,
    "a run": 20,
    "nothing": 0,
}


class State(NamedTuple):
    totals: tuple[int, ...]
    seat: int
    tries: int  # the blank throws that will still be forgiven


@cache
def combination(throw: Throw) -> str:
    """The best thing that three sorted dice show."""
    low, middle, high = throw
    if low == high:
        return {6: "three sixes", 5: "three fives"}.get(low, "three alike")
    if high == 6:
        return "two sixes" if middle == 6 else "a six"
    return "a run" if low + 1 == middle == high - 1 else "nothing"


def points_for(throw: Throw) -> int:
    return POINTS[combination(throw)]


THREE_DICE = Dice(3, matters=points_for)


class DiceBelote(Game):
    id = "dice_belote"
    title = "Dice Belote"
    booklet_title = "Белот"
    summary = "Sixes, runs and triples keep your turn going. Be the first to 1000."
    minutes = 10
    player_counts = SOLO_OR_MANY
    presets = {"short": {"target": 300}, "printed": {"tries_after_score": True}}

    target = option(1000, "The points that win", range(20, 5001))
    tries = option(3, "More tries after a blank first throw", range(7))
    tries_after_score = option(False, "A blank throw after a score earns those tries too")

    def start(self) -> State:
        return State((0,) * self.players, 0, self.tries)

    def turn(self, state: State) -> int:
        return OVER if state.totals[state.seat] >= self.target else CHANCE

    def thrower(self, state: State) -> int:
        return state.seat

    def chance(self, state: State) -> Dice:
        return THREE_DICE

    def resolve(self, state: State, throw: Throw) -> State:
        totals, seat, tries = state
        name = combination(throw)
        if points := POINTS[name]:
            told = "{who} throws {dice}: {name}, for {points}."
            self.say(told, who=seat, dice=throw, name=name, points=points)
            return State(
                add(totals, seat, points), seat, self.tries if self.tries_after_score else 0
            )
        if tries:
            told = "{who} throws {dice}: nothing, with {tries:try/tries} left."
            self.say(told, who=seat, dice=throw, tries=tries)
            return State(totals, seat, tries - 1)
        self.say("{who} throws {dice}: nothing. The turn is over.", who=seat, dice=throw)
        return State(totals, (seat + 1) % self.players, self.tries)

    def result(self, state: State) -> Result:
        return Result((state.seat,), state.totals)
