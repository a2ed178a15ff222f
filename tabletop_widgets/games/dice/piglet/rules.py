"""Piglet: throw for each part of a pig in turn, and draw it."""

from typing import NamedTuple, Never

from tabletop_widgets.engine import CHANCE, OVER, Dice, Game, Result, SetupError, option
from tabletop_widgets.engine.options import setting
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.dice import Throw
from tabletop_widgets.parts.seats import SOLO_OR_MANY, add

SUMS = range(1, 25)
SPOKEN = {"body": tr("the body"), "head": tr("the head"), "tail": tr("the tail")}
SPOKEN |= {"ear": tr("an ear"), "leg": tr("a leg")}


class State(NamedTuple):
    drawn: tuple[int, ...]  # how many parts each pig has
    seat: int


class Part(NamedTuple):
    name: str
    number: int

    def earned_by(self, dice: Throw) -> bool:
        return self.number in dice if self.name == "leg" else sum(dice) == self.number

    @property
    def need(self) -> str:
        return tr("a {n} on any die" if self.name == "leg" else "a sum of {n}", n=self.number)


class Piglet(Game[State, Never]):
    id = "piglet"
    title = "Piglet"
    other_names = tr("Beetle, Cootie")
    booklet_title = "Порося"
    summary = "Throw for a body, a head, ears, legs and a tail. Who draws a whole pig first?"
    minutes = 10
    player_counts = SOLO_OR_MANY

    dice = option(2, "Dice in a throw", range(1, 5), examples=[3])
    body = option(9, "The sum that draws the body", SUMS, examples=[7])
    head = option(8, "The sum that draws the head", SUMS)
    ear = option(7, "The sum that draws an ear", SUMS)
    leg = option(1, "The face that draws a leg", range(1, 7), examples=[6])
    tail = option(6, "The sum that draws the tail", SUMS)
    ears = option(2, "Ears to draw", range(3))
    legs = option(4, "Legs to draw", range(5))

    def prepare(self) -> None:
        for name in ("body", "head", "ear", "tail"):
            if not self.dice <= getattr(self, name) <= 6 * self.dice:
                refusal = tr(
                    "{sum} cannot be thrown with {dice}: give a sum from {least} to {most}.",
                    sum=setting(name, getattr(self, name)),
                    dice=setting("dice", self.dice),
                    least=self.dice,
                    most=6 * self.dice,
                )
                raise SetupError(refusal)
        names = ["body", "head", *["ear"] * self.ears, *["leg"] * self.legs, "tail"]
        self.parts = [Part(name, getattr(self, name)) for name in names]
        self.throws = [Dice(self.dice, matters=part.earned_by) for part in self.parts]

    def start(self) -> State:
        return State((0,) * self.players, 0)

    def turn(self, state: State) -> int:
        return OVER if state.drawn[state.seat] == len(self.parts) else CHANCE

    def chance(self, state: State) -> Dice:
        return self.throws[state.drawn[state.seat]]

    def resolve(self, state: State, dice: Throw) -> State:
        drawn, seat = state
        part = self.parts[drawn[seat]]
        if part.earned_by(dice):
            earned = SPOKEN[part.name]
            self.say("{who} throws {dice}, and draws {part}.", who=seat, dice=dice, part=earned)
            return State(add(drawn, seat, 1), seat)
        if self.telling:
            self.say("{who} throws {dice}, but needs {need}.", who=seat, dice=dice, need=part.need)
        return State(drawn, (seat + 1) % self.players)

    def result(self, state: State) -> Result:
        return Result.highest(state.drawn)
