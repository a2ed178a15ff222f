"""Bezette: be rid of your chips, into the pot or onto your neighbour."""

from functools import partial
from typing import Any, NamedTuple, Never

from tabletop_widgets.engine import CHANCE, OVER, Dice, Game, Result, SetupError, option
from tabletop_widgets.engine.options import setting
from tabletop_widgets.games.families.pot.rules import POT, give
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.chips import Chips
from tabletop_widgets.parts.dice import Throw
from tabletop_widgets.parts.seats import MANY


class State(NamedTuple):
    chips: Chips  # each seat's, then the pot's
    seat: int


def faces(throw: Any) -> Throw:
    """A throw given as (4, 4, 6), "4-4-6" or 446."""
    if isinstance(throw, str | int):
        throw = [int(c) if c in "123456" else c for c in str(throw) if c not in " ,-"]
    if not isinstance(throw, list | tuple) or not all(face in range(1, 7) for face in throw):
        raise ValueError(tr("give a face from 1 to 6 for each die, such as (4, 4, 6)."))
    return tuple(sorted(map(int, throw)))


def reading(bezette: Throw, dice: Throw) -> tuple[int, int] | None:
    """The 1s and 6s of a throw; None for the bezette."""
    return None if dice == bezette else (dice.count(1), dice.count(6))


class Bezette(Game[State, Never]):
    id = "bezette"
    title = "Bezette"
    booklet_title = "Безет"
    summary = "Ones go in the pot, sixes land on your neighbour, and 4-4-6 clears the lot."
    minutes = 3
    players = 3
    player_counts = MANY
    low_score_wins = True

    chips = option(12, "Chips for each player", range(1, 61))
    six_passes = option(6, "Chips that each 6 passes to the left", range(1, 13))
    bezette = option((4, 4, 6), "The throw that wins at once", faces, examples=[(1, 1, 1)])
    dice = option(3, "Dice in a throw", range(1, 6))

    def prepare(self) -> None:
        if len(self.bezette) != self.dice:
            refusal = tr(
                "{throw} cannot be thrown with {dice}: give one face from 1 to 6 for each die.",
                throw=setting("bezette", self.bezette),
                dice=setting("dice", self.dice),
            )
            raise SetupError(refusal)
        self.throw = Dice(self.dice, matters=partial(reading, self.bezette))

    def start(self) -> State:
        return State((self.chips,) * self.players + (0,), 0)

    def turn(self, state: State) -> int:
        return CHANCE if state.chips[state.seat] else OVER

    def chance(self, state: State) -> Dice:
        return self.throw

    def resolve(self, state: State, dice: Throw) -> State:
        chips, seat = state
        if dice == self.bezette:
            self.say("{who} throws {dice}. Bezette!", who=seat, dice=dice)
            return State(give(self, chips, seat, POT, chips[seat]), seat)
        ones, sixes, left = dice.count(1), dice.count(6), (seat + 1) % self.players
        if not ones and not sixes:
            self.say("{who} throws {dice}: no 1 or 6, so the turn ends.", who=seat, dice=dice)
            return State(chips, left)
        self.say("{who} throws {dice}.", who=seat, dice=dice)
        chips = give(self, chips, seat, POT, ones)
        return State(give(self, chips, seat, left, sixes * self.six_passes), seat)

    def result(self, state: State) -> Result:
        return Result.lowest(state.chips[:POT])
