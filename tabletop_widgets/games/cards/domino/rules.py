"""Card Dominoes: build each suit outward from its seven."""

from typing import Any, NamedTuple

from tabletop_widgets.engine import ANYONE, CHANCE, OVER, Deal, Game, Private, Result, option
from tabletop_widgets.engine.cards import PACK_52, SUITS, Card, find_card
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.deals import Scores, hand_sizes, totals
from tabletop_widgets.parts.hands import Hand, Hands, less
from tabletop_widgets.parts.seats import put, round_from

PASS = "pass"
START = 7
CARD_AT = {(card.suit, card.low): card for card in PACK_52}
BELOW = {card: CARD_AT.get((card.suit, card.low - 1)) for card in PACK_52}
ABOVE = {card: CARD_AT.get((card.suit, card.low + 1)) for card in PACK_52}
SEVENS = tuple((CARD_AT[suit, START],) for suit in SUITS)
DEALT = tuple(card for card in PACK_52 if card.low != START)


class State(NamedTuple):
    hands: Hands
    rows: Hands  # one for each suit, from low to high
    seat: int
    scores: Scores


def between_deals(state: State) -> bool:
    return not all(state.hands)


def points(hand: Hand) -> int:
    return sum(min(card.low, 10) for card in hand)


def wanted(rows: Hands) -> list[Card]:
    """The cards that would extend a row."""
    return [card for row in rows for card in (BELOW[row[0]], ABOVE[row[-1]]) if card]


class Domino(Game[State, Any]):
    id = "domino"
    title = "Card Dominoes"
    other_names = tr("Sevens, Fan Tan, Parliament")
    booklet_title = "Доміно"
    summary = "Grow four rows from the sevens, and hold back the cards that others need."
    minutes = 15
    presets = {"short": {"rounds": 1}}
    players = 4
    player_counts = range(2, 9)
    low_score_wins = True
    pack = PACK_52
    hidden = {"hands": Private(unless=lambda state, seat, index: between_deals(state))}

    rounds = option(3, "Deals in a game", range(1, 21))

    def start(self) -> State:
        return State(((),) * self.players, SEVENS, 0, ())

    def turn(self, state: State) -> int:
        if all(state.hands):
            return state.seat
        return OVER if len(state.scores) == self.rounds else CHANCE

    def leader(self, state: State) -> int:
        return len(state.scores) % self.players

    def thrower(self, state: State) -> int | None:
        return ANYONE if state.scores else None

    def chance(self, state: State) -> Deal:
        return Deal(DEALT, hand_sizes(len(DEALT), round_from(self.leader(state) - 1, self.players)))

    def resolve(self, state: State, outcome: Hands) -> State:
        leader = self.leader(state)
        self.say("The sevens are laid out, and the rest are dealt. {who} starts.", who=leader)
        return State(outcome, SEVENS, leader, state.scores)

    def moves(self, state: State) -> list[Any]:
        hand = state.hands[state.seat]
        return [card for card in wanted(state.rows) if card in hand] or [PASS]

    def apply(self, state: State, move: Any) -> State:
        hands, rows, seat, scores = state
        following = (seat + 1) % self.players
        if move == PASS:
            self.say("{who} has no card that fits, and passes.", who=seat, passed=True)
            return State(hands, rows, following, scores)
        self.say("{who} plays {played}.", who=seat, played=move)
        index = SUITS.index(move.suit)
        rows = put(rows, index, (move, *rows[index]) if move.low < START else (*rows[index], move))
        hands = put(hands, seat, less(hands[seat], move))
        if hands[seat]:
            return State(hands, rows, following, scores)
        self.say("{who} is out!", who=seat)
        for other in round_from(seat, self.players)[:-1]:
            hand = hands[other]
            self.say("{who} holds {cards}: {n:point}.", who=other, cards=hand, n=points(hand))
        return State(hands, rows, 0, (*scores, tuple(map(points, hands))))

    def result(self, state: State) -> Result:
        return Result.lowest(totals(state.scores, self.players))

    def why_not(self, view: State, text: str) -> str | None:
        if text == PASS:
            return tr("You must play a card when you can.")
        if (card := find_card(text)) is None:
            return None
        if card not in view.hands[view.seat]:
            return tr("You do not hold that card.")
        row = view.rows[SUITS.index(card.suit)]
        first = BELOW[row[0]] if card.low < START else ABOVE[row[-1]]
        if first is None or first is card:
            return None
        return tr("A row grows one card at a time: {card} must come first.", card=first)
