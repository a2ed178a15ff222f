"""Turns, rounds and totals: each seat has the same number of turns, and the highest total wins."""

from typing import Any, NamedTuple

from tabletop_widgets.engine import CHANCE, OVER, Game, Result, option
from tabletop_widgets.engine.gametype import Structure
from tabletop_widgets.parts.seats import SOLO_OR_MANY, add


class State(NamedTuple):
    totals: tuple[int, ...]
    round: int  # from 0
    seat: int
    play: Any  # how this turn stands, in the game's own terms


class Rounds(Game[State, Any], structure=Structure("rounds")):
    """A game that says how one turn goes, from its `opening` until it calls `end_turn`."""

    player_counts = SOLO_OR_MANY
    tally: str | None = "totals"
    rounds = option(1, "Turns for each player", range(1, 21))
    opening: Any  # the `play` with which every turn begins

    def must_throw(self, play: Any) -> bool:
        """False where the player has a choice to make."""
        return True

    def start(self) -> State:
        return State((0,) * self.players, 0, 0, self.opening)

    def turn(self, state: State) -> int:
        if state.round == self.rounds:
            return OVER
        return CHANCE if self.must_throw(state.play) else state.seat

    def thrower(self, state: State) -> int | None:
        """Only a turn's first throw waits: the others were asked for by a move."""
        return state.seat if state.play == self.opening else None

    def end_turn(self, state: State, points: int = 0) -> State:
        """Add the points to the player's total, and pass the dice."""
        totals, round, seat, _ = state
        totals = add(totals, seat, points)
        if seat + 1 < self.players:
            return State(totals, round, seat + 1, self.opening)
        if round + 1 < self.rounds:
            self.say("Round {round} of {rounds} begins.", round=round + 2, rounds=self.rounds)
        return State(totals, round + 1, 0, self.opening)

    def result(self, state: State) -> Result:
        return Result.highest(state.totals)

    def to_beat(self, state: State) -> int | None:
        """At the game's very last turn, the points that would draw level with the best rival."""
        if self.players == 1 or (state.round + 1, state.seat + 1) != (self.rounds, self.players):
            return None
        return max(state.totals[:-1]) - state.totals[-1]
