"""Ship, Captain and Crew: find a 6, a 5 and a 4, and sail as far as the other dice say."""

from functools import cache, partial
from typing import Any, NamedTuple

from tabletop_widgets.engine import Dice, option, without
from tabletop_widgets.games.families.rounds.rules import Rounds, State
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.dice import Cup, Throw, keep_dice, why_not_keep

NEEDED = (6, 5, 4)
NAMES = (tr("ship"), tr("captain"), tr("crew"))
READY = len(NEEDED)
SAIL = "sail"


class Play(NamedTuple):
    found: int  # how many of ship, captain and crew are set aside
    cup: Cup  # the other dice


@cache
def set_aside(found: int, throw: Throw) -> tuple[int, Throw]:
    """How many are found after a throw, and its other dice if they now count as distance."""
    while found < READY and NEEDED[found] in throw:
        found, throw = found + 1, without(throw, [NEEDED[found]])
    return found, throw if found == READY else ()


class ShipCaptainCrew(Rounds):
    id = "ship_captain_crew"
    title = "Ship, Captain and Crew"
    other_names = tr("6-5-4, Ship of Fools")
    booklet_title = "Корабель, капітан і команда"
    summary = "Find a ship, a captain and a crew in three throws, then sail the farthest."
    minutes = 3

    dice = option(5, "Dice", range(4, 9))
    throws = option(3, "Throws in a turn", range(1, 7))

    def prepare(self) -> None:
        self.opening = Play(0, Cup.full(self.dice, self.throws))
        self.cups = [
            [Dice(count, matters=partial(set_aside, found)) for count in range(self.dice + 1)]
            for found in range(READY + 1)
        ]

    def must_throw(self, play: Play) -> bool:
        return play.cup.loose > 0

    def thrower(self, state: State) -> int | None:
        return state.seat if state.play.found < READY else None

    def chance(self, state: State) -> Dice:
        play: Play = state.play
        return self.cups[play.found][play.cup.loose]

    def resolve(self, state: State, throw: Throw) -> State:
        totals, round, seat, (had, cup) = state
        found, others = set_aside(had, throw)
        self.say("{who} throws {dice}.", who=seat, dice=throw, kept=cup.dice, had=had)
        if found > had:
            self.say("{who} finds the {names}.", who=seat, names=NAMES[had:found])
        cup = cup.thrown(others) if others else Cup.full(self.dice - found, cup.throws - 1)
        if cup.throws:
            return State(totals, round, seat, Play(found, cup))
        if found == READY:
            return self.sail(state, cup)
        self.say("{who} has no {missing}, and cannot sail.", who=seat, missing=NAMES[found])
        return self.end_turn(state)

    def moves(self, state: State) -> tuple[Any, ...]:
        return SAIL, *state.play.cup.keeps()

    def apply(self, state: State, move: Any) -> State:
        totals, round, seat, (found, cup) = state
        if move == SAIL:
            return self.sail(state, cup)
        return State(totals, round, seat, Play(found, keep_dice(self, seat, cup, move)))

    def sail(self, state: State, cup: Cup) -> State:
        miles = sum(cup.dice)
        self.say("{who} sails {miles:mile}.", who=state.seat, miles=miles)
        return self.end_turn(state, miles)

    def why_not(self, view: State, text: str) -> str | None:
        return why_not_keep(view.play.cup, text) and tr(
            "Ship, captain and crew stay aboard. Of the other dice: "
            "keep only dice that you have, and leave at least one to throw."
        )
