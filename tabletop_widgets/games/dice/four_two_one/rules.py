"""421: the lowest hand collects chips, first from the pot and then from the highest hand."""

from functools import lru_cache
from typing import Any, NamedTuple

from tabletop_widgets.engine import CHANCE, OVER, Dice, Game, Result, option
from tabletop_widgets.games.families.pot.rules import POT, give
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.chips import Chips
from tabletop_widgets.parts.dice import Cup, Throw, keep_dice, throw_cup, why_not_keep
from tabletop_widgets.parts.seats import MANY, put

STAND = "stand"
CROWD = 5  # so many players that the pot would often miss one of them
DICE = [Dice(count) for count in range(4)]
ONE_THROW = Cup.full(3, 1)
NAMED = ((1, 2, 4), (1, 1, 1), (1, 2, 2))
VALUES = range(1, 22)


class Tie(NamedTuple):
    """A round's payment, while it is still open who makes it or who gets it."""

    value: int
    givers: tuple[int, ...]
    takers: tuple[int, ...]

    @property
    def seats(self) -> tuple[int, ...]:
        """Those who throw to settle it: the highest first, then the lowest."""
        return self.givers if len(self.givers) > 1 else self.takers


class State(NamedTuple):
    chips: Chips  # each seat's, then the pot's
    hands: tuple[Throw, ...]  # of this round or tie-break; empty until thrown
    seat: int
    cup: Cup
    tie: Tie | None  # a payment that waits for a tie-break


@lru_cache(maxsize=16)
def ladder(named: tuple[int, ...]) -> dict[Throw, int]:
    """Every hand's value, from the lowest hand to the highest, given those of the NAMED."""
    values = {hand: hand[0] if hand[0] == hand[2] else 1 for hand, _ in DICE[3].outcomes()}
    values |= dict(zip(NAMED, named))
    return dict(sorted(values.items(), key=lambda item: (item[1], item[0][::-1])))


def spelled(hand: Throw) -> str:
    return "-".join(map(str, reversed(hand)))


class FourTwoOne(Game[State, Any]):
    id = "four_two_one"
    title = "421"
    other_names = tr("Four-Two-One")
    booklet_title = "421"
    summary = "Dodge the chips in the pot, then throw high to hand yours to the lowest."
    minutes = 20
    presets = {"short": {"pot": 11}}
    players = 3
    player_counts = MANY
    low_score_wins = True

    pot = option(21, "Chips in the pot", range(1, 61))
    throws = option(3, "Throws in a turn of the second half", range(1, 6))
    extra_chips = option(1, "Chips that each starts with, for five or more players", range(11))
    value_421 = option(8, "What 4-2-1 is worth", VALUES)
    value_111 = option(7, "What 1-1-1 is worth", VALUES)
    value_221 = option(2, "What 2-2-1 is worth", VALUES)

    def prepare(self) -> None:
        self.named = self.value_421, self.value_111, self.value_221
        self.values = ladder(self.named)
        self.ranks = {hand: rank for rank, hand in enumerate(self.values)}
        self.no_hands: tuple[Throw, ...] = ((),) * self.players

    def start(self) -> State:
        each = self.extra_chips if self.players >= CROWD else 0
        return self.new_round((each,) * self.players + (self.pot,))

    def new_round(self, chips: Chips) -> State:
        return State(chips, self.no_hands, 0, self.full_cup(chips, None), None)

    def full_cup(self, chips: Chips, tie: Tie | None) -> Cup:
        return ONE_THROW if chips[POT] or tie else Cup.full(3, self.throws)

    def turn(self, state: State) -> int:
        if not state.chips[POT] and 0 in state.chips[:POT]:
            return OVER
        return CHANCE if state.cup.loose else state.seat

    def thrower(self, state: State) -> int | None:
        return state.seat if state.cup == self.full_cup(state.chips, state.tie) else None

    def chance(self, state: State) -> Dice:
        return DICE[state.cup.loose]

    def resolve(self, state: State, throw: Throw) -> State:
        chips, hands, seat, cup, tie = state
        cup = throw_cup(self, seat, cup, throw)
        if cup.throws:
            return State(chips, hands, seat, cup, tie)
        if len(throw) < 3:
            self.say("{who} ends with {hand}.", who=seat, hand=spelled(cup.dice))
        return self.end_turn(state, cup.dice)

    def moves(self, state: State) -> list[Any]:
        return [STAND, *state.cup.keeps()]

    def apply(self, state: State, move: Any) -> State:
        chips, hands, seat, cup, tie = state
        if move != STAND:
            return State(chips, hands, seat, keep_dice(self, seat, cup, move), tie)
        self.say("{who} stands on {hand}.", who=seat, hand=spelled(cup.dice))
        return self.end_turn(state, cup.dice)

    def end_turn(self, state: State, hand: Throw) -> State:
        chips, hands, seat, _, tie = state
        hands = put(hands, seat, hand)
        for other in tie.seats if tie else range(self.players):
            if not hands[other]:
                return State(chips, hands, other, self.full_cup(chips, tie), tie)
        return self.break_tie(chips, hands, tie) if tie else self.compare(chips, hands)

    def extremes(self, hands: tuple[Throw, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The seats with the highest hand, and those with the lowest."""
        ranks = {seat: self.ranks[hand] for seat, hand in enumerate(hands) if hand}
        high, low = max(ranks.values()), min(ranks.values())
        return (
            tuple([seat for seat, rank in ranks.items() if rank == high]),
            tuple([seat for seat, rank in ranks.items() if rank == low]),
        )

    def compare(self, chips: Chips, hands: tuple[Throw, ...]) -> State:
        highest, lowest = self.extremes(hands)
        if highest == lowest:
            self.say("Everyone ties, so the round is thrown again.", hands=hands)
            return self.new_round(chips)
        best, value = spelled(hands[highest[0]]), self.values[hands[highest[0]]]
        self.say("The highest hand is {hand}, worth {n:chip}.", hand=best, n=value, hands=hands)
        return self.settle(chips, Tie(value, highest, lowest))

    def break_tie(self, chips: Chips, hands: tuple[Throw, ...], tie: Tie) -> State:
        highest, lowest = self.extremes(hands)
        if len(tie.givers) > 1:
            self.say("The highest throw is by {who}.", who=highest, hands=hands)
            return self.settle(chips, Tie(tie.value, highest, tie.takers))
        self.say("The lowest throw is by {who}.", who=lowest, hands=hands)
        return self.settle(chips, Tie(tie.value, tie.givers, lowest))

    def settle(self, chips: Chips, tie: Tie) -> State:
        if chips[POT] and len(tie.givers) == 1:  # in the first half the pot pays for the highest
            tie = Tie(tie.value, (POT,), tie.takers)
        if len(tie.seats) > 1:
            if len(tie.givers) > 1:
                self.say("{who} tie for highest, and throw once each.", who=tie.seats)
            else:
                self.say("{who} tie for lowest, and throw once each.", who=tie.seats)
            return State(chips, self.no_hands, tie.seats[0], ONE_THROW, tie)
        after = give(self, chips, tie.givers[0], tie.takers[0], tie.value)
        emptied = chips[POT] and not after[POT]
        if emptied and all(after[:POT]):
            self.say(
                "The pot is empty. Now the highest hand gives chips to the lowest.",
                kind="second-half",
            )
        elif emptied:
            self.say("The pot is empty.")
        return self.new_round(after)

    def result(self, state: State) -> Result:
        return Result.lowest(state.chips[:POT])

    def why_not(self, view: State, text: str) -> str | None:
        return why_not_keep(view.cup, text)
