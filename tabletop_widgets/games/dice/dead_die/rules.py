"""Dead Die: throw on until every die has shown a 2 or a 5."""

from typing import Any

from tabletop_widgets.engine import Dice, option
from tabletop_widgets.games.families.rounds.rules import Rounds, State
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.dice import Throw
from tabletop_widgets.parts.seats import add


def some_faces(faces: Any) -> tuple[int, ...]:
    listed = isinstance(faces, list | tuple | set | range)
    if not listed or not all(face in range(1, 7) for face in faces) or not 0 < len(set(faces)) < 6:
        raise ValueError(tr("give a list of one to five faces, each from 1 to 6."))
    return tuple(sorted(set(map(int, faces))))


class DeadDie(Rounds):
    """A turn's `play` is the number of dice that are still alive."""

    id = "dead_die"
    title = "Dead Die"
    other_names = tr("Drop Dead, Stuck in the Mud")
    booklet_title = "Мертвий кубик"
    summary = "A 2 or a 5 kills a die. Score all you can before the last one goes."
    minutes = 3

    dice = option(4, "Dice at the start of a turn", range(1, 9))
    deadly = option((2, 5), "The faces that kill a die", some_faces, examples=[(1,)])

    def prepare(self) -> None:
        self.opening = self.dice
        self.cups = [Dice(count, matters=self.reading) for count in range(self.dice + 1)]

    def reading(self, throw: Throw) -> tuple[int, int]:
        """The dice that a throw kills, and the points that it scores."""
        deaths = sum([face in self.deadly for face in throw])
        return deaths, 0 if deaths else sum(throw)

    def thrower(self, state: State) -> int:
        return state.seat

    def chance(self, state: State) -> Dice:
        alive: int = state.play
        return self.cups[alive]

    def resolve(self, state: State, throw: Throw) -> State:
        totals, round, seat, alive = state
        deaths, points = self.reading(throw)
        if not deaths:
            self.say("{who} throws {dice}, and scores {n}.", who=seat, dice=throw, n=points)
            return State(add(totals, seat, points), round, seat, alive)
        told = {"who": seat, "dice": throw, "deaths": deaths}
        self.say("{who} throws {dice}: no points, and {deaths:die dies/dice die}.", **told)
        if deaths < alive:
            return State(totals, round, seat, alive - deaths)
        self.say("{who} has no dice left.", who=seat)
        return self.end_turn(state)
