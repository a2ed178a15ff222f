"""Kilograms: pass cards until someone has four alike, then race to touch the pile."""

from typing import Any, NamedTuple

from tabletop_widgets.engine import (
    ANYONE,
    CHANCE,
    OVER,
    Chance,
    Deal,
    Draw,
    Game,
    Private,
    Race,
    Result,
    option,
    without,
)
from tabletop_widgets.engine.cards import JACK, KING, PACK_54, QUEEN, Card, card, find_card
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.hands import Hand, Hands, give, joined, less, take
from tabletop_widgets.parts.seats import put

RANKS = (KING, QUEEN, JACK, 2, 3, 4, 5, 6, 8, 9)  # as many are dealt as there are players
LIGHTENER, STARTING_CARD = 7, card("Qh")
WAIT, FEINT, TOUCH = "wait", "feint", "touch"


class State(NamedTuple):
    hands: Hands
    pile: Hand  # face down, but anyone can work out what is in it
    weights: Hands  # in the order drawn
    spent: Hand  # the sevens that have been used
    round: int  # from 0
    ended: bool  # the round is over, and the hands are shown
    starter: int  # the seat that passes first
    # A lap has two steps a seat: first each may reach for the pile, and then each passes a card.
    step: int  # how far this lap has gone
    gesture: str  # FEINT or TOUCH, while the others react to it
    owing: tuple[int, ...]  # the seats that must draw a weight


def kilograms(weights: Hand) -> int:
    return sum([weight.low for weight in weights])


def four_alike(hand: Hand) -> bool:
    return len(hand) == 4 and all(held.rank == hand[0].rank for held in hand)


class Kilograms(Game[State, Any]):
    id = "kilograms"
    title = "Kilograms"
    booklet_title = "Кілограми"
    summary = "Collect four alike and touch the pile. The slowest hand takes a weight."
    minutes = 12
    players = 4
    player_counts = range(3, 11)
    low_score_wins = True
    presets = {"short": {"rounds": 2}}
    pack = PACK_54
    hidden = {"hands": Private(unless=lambda state, seat, index: state.ended)}

    rounds = option(5, "Rounds to play", range(1, 21))
    laps = option(30, "Laps before a round is void", range(1, 101))

    def prepare(self) -> None:
        self.dealt = tuple(c for c in PACK_54 if c.rank in RANKS[: self.players])

    def start(self) -> State:
        pile, nothing = without(PACK_54, self.dealt), ((),) * self.players
        return State((), pile, nothing, (), 0, True, 0, 0, "", ())

    def seat(self, state: State) -> int:
        """Whose step it is. Play goes to the right."""
        return (state.starter - state.step) % self.players

    def is_passing(self, state: State) -> bool:
        return state.step // self.players % 2 == 1

    def turn(self, state: State) -> int:
        if state.gesture or state.owing:
            return CHANCE
        if state.ended:
            return OVER if state.round == self.rounds else CHANCE
        return self.seat(state)

    def thrower(self, state: State) -> int | None:
        if state.owing:
            return state.owing[0]
        return ANYONE if state.hands else None

    def moves(self, state: State) -> list[Any]:
        if self.is_passing(state):
            return [*state.hands[self.seat(state)], TOUCH]
        return [WAIT, FEINT, TOUCH]

    def apply(self, state: State, move: Any) -> State:
        seat = self.seat(state)
        if move in (FEINT, TOUCH):  # in the same words, which must not tell one from the other
            self.say("{who} reaches for the pile!", who=seat, kind="reach")
            return state._replace(gesture=move)
        if move == WAIT:
            return self.next_step(state, state.hands)
        right = (seat - 1) % self.players
        self.say(
            "{who} passes {card} to {whom}.",
            only=(seat, right),
            otherwise="{who} passes a card to {whom}.",
            who=seat,
            whom=right,
            card=move,
        )
        return self.next_step(state, give(take(state.hands, seat, (move,)), right, (move,)))

    def next_step(self, state: State, hands: Hands) -> State:
        step = state.step + 1
        if step < (2 * self.laps + 1) * self.players:  # one may still touch after the last lap
            return State(hands, *state[1:7], step, "", state.owing)
        self.say("No true touch in {laps:lap}: the round is void.", laps=self.laps)
        return state._replace(ended=True, starter=0, step=0)

    def looks_true(self, state: State) -> bool:
        """Is the gesture a touch, while everyone holds four cards?"""
        return state.gesture == TOUCH and all(len(hand) == 4 for hand in state.hands)

    def is_true(self, state: State) -> bool:
        return self.looks_true(state) and four_alike(state.hands[self.seat(state)])

    def chance(self, state: State) -> Chance:
        if state.gesture:
            rest = [seat for seat in range(self.players) if seat != self.seat(state)]
            if self.is_true(state):
                return Race(rest, last=True)
            return Race((), rest, bluff=self.looks_true(state))
        return Draw(state.pile) if state.owing else Deal(self.dealt, [4] * self.players)

    def resolve(self, state: State, outcome: Any) -> State:
        if state.gesture:
            return self.payable(self.raced(state, outcome))
        if state.owing:
            return self.payable(self.weighed(state, outcome))
        starter = next(seat for seat, hand in enumerate(outcome) if STARTING_CARD in hand)
        number = state.round + 1
        self.say("Round {n}. {who} has the queen of hearts, and starts.", n=number, who=starter)
        return state._replace(hands=outcome, round=number, ended=False, starter=starter)

    def raced(self, state: State, loser: int | None) -> State:
        seat = self.seat(state)
        if self.is_true(state):
            self.say("{who} has four alike! {whom} is last to touch.", who=seat, whom=loser)
            return state._replace(ended=True, starter=0, step=0, gesture="", owing=(loser or 0,))
        owing: tuple[int, ...] = ()
        if state.gesture == FEINT:
            self.say("It was only a feint.")
        else:
            owing = (seat,)
            self.say(
                "{who} touched without four alike."
                if all(len(hand) == 4 for hand in state.hands)
                else "{who} touched before everyone held four cards.",
                who=seat,
            )
        if loser is not None:
            owing += (loser,)
            self.say("{who} is fooled, and touches the pile.", who=loser)
        state = state._replace(gesture="", owing=owing)
        return state if self.is_passing(state) else self.next_step(state, state.hands)

    def weighed(self, state: State, weight: Card) -> State:
        seat, pile = state.owing[0], less(state.pile, weight)
        weights, spent = state.weights[seat], state.spent
        if weight.rank == LIGHTENER:
            self.say("{who} draws {weight}, and sheds every weight!", who=seat, weight=weight)
            pile, weights, spent = joined(pile, weights), (), joined(spent, (weight,))
        else:
            self.say("{who} draws {weight}: {kg} kg.", who=seat, weight=weight, kg=weight.low)
            weights += (weight,)
        loads = put(state.weights, seat, weights)
        return state._replace(pile=pile, weights=loads, spent=spent, owing=state.owing[1:])

    def payable(self, state: State) -> State:
        if state.owing and not state.pile:
            self.say("The pile is empty, so there is no weight to draw.")
            return state._replace(owing=())
        return state

    def result(self, state: State) -> Result:
        return Result.lowest([kilograms(weights) for weights in state.weights])

    def why_not(self, view: State, text: str) -> str | None:
        if text in (WAIT, FEINT):
            return tr("Pass a card now. You may wait or feint between laps.")
        if find_card(text) is None:
            return None
        if self.is_passing(view):
            return tr("You do not hold that card.")
        return tr("No card is passed until everyone has had the chance to reach for the pile.")
