"""Zanzibar: three throws to gather ones and sixes."""

from typing import Any

from tabletop_widgets.engine import Dice, option
from tabletop_widgets.games.families.rounds.rules import Rounds, State
from tabletop_widgets.parts.dice import Cup, Throw, keep_dice, throw_cup, why_not_keep

STOP = "stop"


class Zanzibar(Rounds):
    """A turn's `play` is its `Cup`."""

    id = "zanzibar"
    title = "Zanzibar"
    booklet_title = "Занзібар"
    summary = "At the spice market a 1 is worth 100 and a 6 is worth 60. Keep the best."
    minutes = 5

    rounds = 3
    dice = option(3, "Dice", range(1, 7))
    throws = option(3, "Throws in a turn", range(1, 7))
    one_worth = option(100, "The points for a 1", range(1, 201))
    six_worth = option(60, "The points for a 6", range(1, 201))

    def prepare(self) -> None:
        self.opening = Cup.full(self.dice, self.throws)
        self.worth = {1: self.one_worth, 2: 2, 3: 3, 4: 4, 5: 5, 6: self.six_worth}
        self.cups = [Dice(count) for count in range(self.dice + 1)]
        self.last_cups = [Dice(count, matters=self.points) for count in range(self.dice + 1)]

    def points(self, dice: Throw) -> int:
        return sum([self.worth[face] for face in dice])

    def must_throw(self, play: Cup) -> bool:
        return play.loose > 0

    def chance(self, state: State) -> Dice:
        cup: Cup = state.play
        return (self.last_cups if cup.throws == 1 else self.cups)[cup.loose]

    def resolve(self, state: State, throw: Throw) -> State:
        totals, round, seat, cup = state
        cup = throw_cup(self, seat, cup, throw)
        return State(totals, round, seat, cup) if cup.throws else self.score(state, cup)

    def moves(self, state: State) -> tuple[Any, ...]:
        return STOP, *state.play.keeps()

    def apply(self, state: State, move: Any) -> State:
        totals, round, seat, cup = state
        if move == STOP:
            return self.score(state, cup)
        return State(totals, round, seat, keep_dice(self, seat, cup, move))

    def score(self, state: State, cup: Cup) -> State:
        points = self.points(cup.dice)
        self.say("{who} scores {points} for {hand}.", who=state.seat, points=points, hand=cup.dice)
        return self.end_turn(state, points)

    def why_not(self, view: State, text: str) -> str | None:
        return why_not_keep(view.play, text)
