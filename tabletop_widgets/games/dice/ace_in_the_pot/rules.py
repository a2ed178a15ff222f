"""Ace in the Pot: chips drop into the pot until one is left, and its holder must dodge a 6."""

from functools import partial
from typing import NamedTuple, Never

from tabletop_widgets.engine import CHANCE, OVER, Dice, Game, Result, option
from tabletop_widgets.games.families.pot.rules import POT, give
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.chips import Chips
from tabletop_widgets.parts.dice import Throw
from tabletop_widgets.parts.seats import MANY

ACES = {"any": (1, 2, 3, 4, 5), "one": (1,)}


class State(NamedTuple):
    chips: Chips  # each seat's, then the pot's
    seat: int
    safe: int  # throws without a 6 that the holder of the last chip has made


def aces_and_sixes(aces: tuple[int, ...], dice: Throw) -> tuple[int, int]:
    return sum(map(dice.count, aces)), dice.count(6)


ONE_DIE = Dice(1, matters=partial(aces_and_sixes, ()))


class AceInThePot(Game[State, Never]):
    id = "ace_in_the_pot"
    title = "Ace in the Pot"
    booklet_title = "Туз у горщику"
    summary = "Aces drop chips in the pot. Hold the last one, and dodge a 6 three times."
    minutes = 3
    players = 4
    player_counts = MANY

    ace = option(
        "any", "The faces that are aces", {"any": tr("any but a 6"), "one": tr("only a 1")}
    )
    chips = option(2, "Chips for each player", range(1, 11))
    dice = option(2, "Dice in a throw", range(1, 5))
    throws = option(3, "Throws without a 6 that win with the last chip", range(1, 7))

    def prepare(self) -> None:
        self.aces = ACES[self.ace]
        self.throw = Dice(self.dice, matters=partial(aces_and_sixes, self.aces))

    def start(self) -> State:
        return State((self.chips,) * self.players + (0,), 0, 0)

    def turn(self, state: State) -> int:
        return OVER if state.safe == self.throws else CHANCE

    def in_play(self, chips: Chips) -> int:
        return self.chips * self.players - chips[POT]

    def chance(self, state: State) -> Dice:
        return ONE_DIE if self.in_play(state.chips) == 1 else self.throw

    def resolve(self, state: State, dice: Throw) -> State:
        chips, seat, safe = state
        left = (seat + 1) % self.players
        self.say("{who} throws {dice}.", who=seat, dice=dice)
        if self.in_play(chips) == 1:
            if 6 in dice:
                return State(give(self, chips, seat, left, 1), left, 0)
            self.say("No 6! That is {safe} of {throws}.", safe=safe + 1, throws=self.throws)
            return State(chips, seat, safe + 1)
        aces, sixes = aces_and_sixes(self.aces, dice)
        chips = give(self, chips, seat, POT, min(aces, self.in_play(chips) - 1))
        if self.in_play(chips) == 1:
            self.say("{who} holds the last chip.", who=chips.index(1), kind="last")
            return State(chips, chips.index(1), 0)
        return self.pass_dice(give(self, chips, seat, left, sixes), left)

    def pass_dice(self, chips: Chips, seat: int) -> State:
        while not chips[seat]:
            self.say("{who} has no chips, and misses a turn.", who=seat, kind="miss")
            seat = (seat + 1) % self.players
        return State(chips, seat, 0)

    def result(self, state: State) -> Result:
        return Result(winners=(state.seat,))
