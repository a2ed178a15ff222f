"""Seven: throw as often as you dare, and stop before a 7 comes."""

from typing import NamedTuple

from tabletop_widgets.engine import THROW, Dice, SetupError, option
from tabletop_widgets.engine.options import setting
from tabletop_widgets.games.families.rounds.rules import Rounds, State
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.dice import Throw
from tabletop_widgets.parts.seats import put

STOP = "stop"


class Play(NamedTuple):
    at_risk: int  # this turn's points, which a stop would bank
    throwing: bool  # a throw is due


class Seven(Rounds):
    id = "seven"
    title = "Seven"
    other_names = tr("Pig, Sevens Out")
    booklet_title = "Сім"
    summary = "Heap up gems for as long as you dare. A 7 wakes the dragon."
    minutes = 8
    presets = {"printed": {"lose": "all"}}

    rounds = 5
    lose = option(
        "turn", "The points that a 7 takes", {"turn": tr("this turn’s"), "all": tr("all of them")}
    )
    dice = option(2, "Dice in a throw", range(1, 5))
    unlucky = option(7, "The sum that loses the points", range(1, 25), examples=[12])
    opening = Play(0, True)

    def prepare(self) -> None:
        if not self.dice <= self.unlucky <= 6 * self.dice:
            refusal = tr(
                "{sum} cannot be thrown with {n:die/dice}: give a whole number from {n} to {most}.",
                sum=setting("unlucky", self.unlucky),
                n=self.dice,
                most=6 * self.dice,
            )
            raise SetupError(refusal)
        self.cup = Dice(self.dice, matters=sum)
        self.tally = "totals" if self.lose == "turn" else None

    def must_throw(self, play: Play) -> bool:
        return play.throwing

    def chance(self, state: State) -> Dice:
        return self.cup

    def resolve(self, state: State, throw: Throw) -> State:
        totals, round, seat, (at_risk, _) = state
        points = sum(throw)
        if points != self.unlucky:
            at_risk += points
            self.say("{who} throws {dice}, and has {n} at risk.", who=seat, dice=throw, n=at_risk)
            return State(totals, round, seat, Play(at_risk, False))
        lost = at_risk
        if self.lose == "all":
            lost += totals[seat]
            state = state._replace(totals=put(totals, seat, 0))
        self.say("{who} throws {dice}: the unlucky {sum}!", who=seat, dice=throw, sum=points)
        self.say(
            "{who} loses {lost:point}." if lost else "{who} had nothing to lose.",
            who=seat,
            lost=lost,
        )
        return self.end_turn(state)

    def moves(self, state: State) -> tuple[str, str]:
        return THROW, STOP

    def apply(self, state: State, move: str) -> State:
        totals, round, seat, (at_risk, _) = state
        if move == THROW:
            self.say("{who} dares to throw again.", who=seat)
            return State(totals, round, seat, Play(at_risk, True))
        self.say("{who} stops, and banks {banked:point}.", who=seat, banked=at_risk)
        return self.end_turn(state, at_risk)
