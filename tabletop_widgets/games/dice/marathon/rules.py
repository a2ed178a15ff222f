"""Marathon: arrange the dice into a number of metres, and finish on the very line."""

from functools import cache
from itertools import permutations
from typing import NamedTuple

from tabletop_widgets.engine import CHANCE, OVER, Dice, Game, Move, Result, SetupError, option
from tabletop_widgets.engine.options import setting
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.dice import Throw
from tabletop_widgets.parts.seats import SOLO_OR_MANY, put

OUT = -1  # in place of the metres to go, for a runner who has passed the line
STAY = Move("stay")
MOST_RUNS = 100  # a race may not need more runs than this, even with all sixes


class State(NamedTuple):
    to_go: tuple[int, ...]  # the distance that each seat has left
    seat: int
    dice: Throw  # those to arrange; none until they are thrown


def number(digits: Throw) -> int:
    return int("".join(map(str, digits)))


def shortest_run(dice: int) -> int:
    """1, 11, 111 and so on."""
    return int(10**dice) // 9


@cache
def choices(dice: Throw) -> tuple[Move, ...]:
    runs = sorted(set(map(number, permutations(dice))))
    return *(Move("run", metres) for metres in runs), STAY


class Marathon(Game[State, Move]):
    id = "marathon"
    title = "Marathon"
    booklet_title = "Марафон"
    summary = "Line up your dice to make a number, and run exactly 42195 metres."
    minutes = 10
    player_counts = SOLO_OR_MANY
    presets = {"short": {"distance": 10_000}}

    distance = option(42195, "Metres to run", range(1, 1_000_001))
    dice = option(4, "Dice, until the finish is near", range(1, 6), examples=[3, 5])

    def prepare(self) -> None:
        longest = MOST_RUNS * 6 * shortest_run(self.dice)
        if self.distance > longest:
            refusal = tr(
                "{distance} is too far for {n:die/dice}: "
                "give a whole number from 1 to {most}, or more dice.",
                distance=setting("distance", self.distance),
                n=self.dice,
                most=longest,
            )
            raise SetupError(refusal)
        self.cups = [Dice(count) for count in range(self.dice + 1)]

    def dice_for(self, to_go: int) -> int:
        """The most dice whose shortest run still fits, so that no runner is ever stranded."""
        count = self.dice
        while count > 1 and shortest_run(count) > to_go:
            count -= 1
        return count

    def start(self) -> State:
        return State((self.distance,) * self.players, 0, ())

    def turn(self, state: State) -> int:
        to_go, seat, dice = state
        if dice:
            return seat
        # The last of several runners has won; a lone runner has to finish.
        return OVER if 0 in to_go or to_go.count(OUT) >= max(self.players - 1, 1) else CHANCE

    def thrower(self, state: State) -> int:
        return state.seat

    def chance(self, state: State) -> Dice:
        return self.cups[self.dice_for(state.to_go[state.seat])]

    def resolve(self, state: State, throw: Throw) -> State:
        self.say("{who} throws {dice}.", who=state.seat, dice=throw)
        return State(state.to_go, state.seat, throw)

    def moves(self, state: State) -> tuple[Move, ...]:
        return choices(state.dice)

    def apply(self, state: State, move: Move) -> State:
        to_go, seat, _ = state
        if move == STAY:
            self.say("{who} stays, with {left} m to go.", who=seat, left=to_go[seat], metres=0)
        else:
            to_go = put(to_go, seat, self.run(seat, to_go[seat], move[1]))
        following = (seat + 1) % self.players
        while to_go[following] == OUT and following != seat:
            following = (following + 1) % self.players
        return State(to_go, following, ())

    def run(self, seat: int, to_go: int, metres: int) -> int:
        """The metres to go after a run, or OUT."""
        left = to_go - metres
        if self.telling:
            told = {"who": seat, "metres": metres, "gap": abs(left)}
            if left < 0:
                self.say("{who} runs {metres} m, which is {gap} m too far, and is out.", **told)
            elif not left:
                self.say("{who} runs {metres} m, and finishes right on the line!", **told)
            else:
                self.say("{who} runs {metres} m, with {gap} m to go.", **told)
                if (count := self.dice_for(left)) < self.dice_for(to_go):
                    self.say("From here {who} throws {count:die/dice}.", who=seat, count=count)
        return OUT if left < 0 else left

    def result(self, state: State) -> Result:
        to_go = state.to_go
        running = [seat for seat, left in enumerate(to_go) if left != OUT]
        metres = tuple(0 if left == OUT else self.distance - left for left in to_go)
        return Result((to_go.index(0),) if 0 in to_go else tuple(running), metres)

    def why_not(self, view: State, text: str) -> str | None:
        if text.split()[0] != "run":
            return None
        return tr("Use each of your dice once, in any order, to make the number.")
