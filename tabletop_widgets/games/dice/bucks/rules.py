"""Bucks: score with the trump number, and land exactly on 15."""

from functools import partial
from typing import NamedTuple, Never

from tabletop_widgets.engine import CHANCE, OVER, Dice, Game, Result, option
from tabletop_widgets.parts.dice import Throw
from tabletop_widgets.parts.seats import put

ONE_DIE = Dice(1)


class State(NamedTuple):
    trump: int  # 0 until it is thrown
    points: tuple[int, ...]
    seat: int


def reading(trump: int, dice: Throw) -> tuple[int, bool]:
    """How many trumps a throw shows, and whether its dice are all alike."""
    return dice.count(trump), dice[0] == dice[-1]


class Bucks(Game[State, Never]):
    id = "bucks"
    title = "Bucks"
    booklet_title = "Бакс"
    summary = "Every trump is a leap through the forest. Land exactly on 15."
    minutes = 10
    player_counts = range(1, 6)

    target = option(15, "The points that win", range(1, 51))
    triple = option(5, "Points for dice all alike, other than trumps", range(21))
    dice = option(3, "Dice in a throw", range(2, 6))

    def prepare(self) -> None:
        self.throws = {n: Dice(self.dice, matters=partial(reading, n)) for n in range(1, 7)}

    def start(self) -> State:
        return State(0, (0,) * self.players, 0)

    def turn(self, state: State) -> int:
        return OVER if self.target in state.points else CHANCE

    def chance(self, state: State) -> Dice:
        return self.throws[state.trump] if state.trump else ONE_DIE

    def resolve(self, state: State, dice: Throw) -> State:
        trump, points, seat = state
        if not trump:
            self.say("{who} throws for the trump: it is {trump}.", who=seat, trump=dice[0])
            return State(dice[0], points, seat)
        self.say("{who} throws {dice}.", who=seat, dice=dice)
        total = self.total_after(seat, points[seat], *reading(trump, dice))
        return State(trump, put(points, seat, total), (seat + 1) % self.players)

    def total_after(self, seat: int, total: int, trumps: int, alike: bool) -> int:
        if trumps == self.dice:
            self.say("All trumps! {who} leaps to the finish.", who=seat, leap=(total, self.target))
            return self.target
        gain = self.triple if alike else trumps
        if (after := total + gain) > self.target:
            self.say(
                "{void:point} would take {who} past {target}, so the throw does not count.",
                who=seat,
                void=gain,
                target=self.target,
            )
            return total
        if gain and alike:
            self.say("All alike! {who} scores {n:point}.", who=seat, n=gain, leap=(total, after))
        elif gain:
            self.say("{who} scores {n:point}.", who=seat, n=gain, leap=(total, after))
        return after

    def result(self, state: State) -> Result:
        return Result.highest(state.points)

    def simplest(self, state: State) -> State:
        """One trump is as good as another."""
        return State(1, state.points, state.seat) if state.trump > 1 else state
