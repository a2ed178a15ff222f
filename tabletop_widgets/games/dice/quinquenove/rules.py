"""Quinquenove: each in turn is the banker, and throws against all the rest."""

from functools import partial
from typing import Any, NamedTuple

from tabletop_widgets.engine import CHANCE, OVER, Dice, Game, Move, Result, SetupError, option
from tabletop_widgets.engine.options import OptionName
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.chips import Chips
from tabletop_widgets.parts.dice import Throw

WINS, AGAIN, LOSES = 1, 0, -1  # what a throw does for the banker


class State(NamedTuple):
    chips: Chips  # a stake counts as its owner's until it is settled
    settled: int  # how many stakes have been
    stake: int  # 0 until the banker names it


def sums(numbers: Any) -> tuple[int, ...]:
    listed = isinstance(numbers, list | tuple | set | range)
    if not listed or not numbers or not all(number in range(2, 13) for number in numbers):
        raise ValueError(tr("give a list of one or more sums from 2 to 12."))
    return tuple(sorted(set(map(int, numbers))))


def verdict(wins: tuple[int, ...], loses: tuple[int, ...], doubles: bool, dice: Throw) -> int:
    if sum(dice) in loses:
        return LOSES
    return WINS if sum(dice) in wins or (doubles and dice[0] == dice[1]) else AGAIN


class Quinquenove(Game[State, Move]):
    id = "quinquenove"
    title = "Quinquenove"
    booklet_title = "Квінкенове"
    summary = "Name a stake and throw against the whole table. Beware of five and nine!"
    minutes = 5
    presets = {"printed": {"doubles": False}}
    players = 3
    player_counts = range(3, 13)

    chips = option(20, "Chips that each player starts with, for every opponent", range(1, 101))
    laps = option(3, "Times that each player is the banker", range(1, 21))
    max_stake = option(5, "The highest stake", range(1, 11))
    doubles = option(True, "A double wins for the banker")
    wins = option((3, 11), "The sums that win for the banker", sums, examples=[(7,)])
    loses = option((5, 9), "The sums that lose for the banker", sums, examples=[(2, 12)])

    def prepare(self) -> None:
        if both := sorted(set(self.wins) & set(self.loses)):
            refusal = tr(
                "A sum of {n} cannot both win and lose: "
                "give {wins} and {loses} different sums from 2 to 12.",
                n=both[0],
                wins=OptionName("wins"),
                loses=OptionName("loses"),
            )
            raise SetupError(refusal)
        self.verdict = partial(verdict, self.wins, self.loses, self.doubles)
        self.throw = Dice(2, matters=self.verdict)
        self.ways = {(a, b): self.verdict((a, b)) for a in range(1, 7) for b in range(1, 7)}
        self.stakes = [Move("stake", n) for n in range(1, self.max_stake + 1)]

    def start(self) -> State:
        return State((self.chips * (self.players - 1),) * self.players, 0, 0)

    def banker(self, state: State) -> int:
        return state.settled % self.players

    def covered(self, state: State) -> int:
        """The most that every player can put up, and the banker can match for them all."""
        return min(*state.chips, state.chips[self.banker(state)] // (self.players - 1))

    def turn(self, state: State) -> int:
        if state.stake:
            return CHANCE
        if state.settled == self.laps * self.players or not self.covered(state):
            return OVER
        return self.banker(state)

    def moves(self, state: State) -> list[Move]:
        return self.stakes[: self.covered(state)]

    def apply(self, state: State, move: Move) -> State:
        told = {"who": self.banker(state), "stake": move[1], "n": move[1] * (self.players - 1)}
        self.say(
            "{who} names a stake of {stake}, and puts up {n:chip} to match the others.", **told
        )
        return State(state.chips, state.settled, move[1])

    def thrower(self, state: State) -> int:
        return self.banker(state)

    def chance(self, state: State) -> Dice:
        return self.throw

    def resolve(self, state: State, dice: Throw) -> State:
        banker, outcome = self.banker(state), self.verdict(dice)
        if outcome == AGAIN:
            self.say("{who} throws {dice}, which settles nothing.", who=banker, dice=dice)
            return state
        gain = outcome * state.stake
        told = {"who": banker, "dice": dice, "n": state.stake, "gain": gain}
        if outcome == WINS:
            self.say("{who} throws {dice}, and wins {n:chip} from each player.", **told)
        else:
            self.say("{who} throws {dice}, and loses {n:chip} to each player.", **told)
        chips = [held - gain for held in state.chips]
        chips[banker] += gain * self.players
        after = State(tuple(chips), state.settled + 1, 0)
        if self.telling and after.settled < self.laps * self.players and not self.covered(after):
            self.say("A stake of 1 can no longer be covered, so the game ends.")
        return after

    def result(self, state: State) -> Result:
        return Result.highest(state.chips)

    def why_not(self, view: State, text: str) -> str | None:
        verb, _, number = text.partition(" ")
        if verb != "stake" or not number.isdecimal():
            return None
        if not 1 <= int(number) <= self.max_stake:
            return tr("A stake is from 1 to {most}.", most=self.max_stake)
        if (match := int(number) * (self.players - 1)) > view.chips[self.banker(view)]:
            return tr("You would need {n:chip} to match everyone.", n=match)
        return tr("Everyone must cover the stake, and one player has {n:chip}.", n=min(view.chips))
