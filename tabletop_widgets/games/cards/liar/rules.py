"""Liar: play a card face down, claim the suit, and hope to be believed."""

from typing import Any, NamedTuple

from tabletop_widgets.engine import (
    CHANCE,
    OVER,
    Chance,
    Deal,
    Game,
    Move,
    Private,
    Result,
    Secret,
    SetupError,
    option,
)
from tabletop_widgets.engine.cards import JOKER, PACK_54, SUIT_NAMES, SUITS, Card, find_card
from tabletop_widgets.engine.options import OptionName
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.hands import Hand, Hands, give, less, undealt
from tabletop_widgets.parts.seats import put

CALL, BELIEVE = "liar", "believe"
# Each way to lead a card: a joker also names a suit, as in `X1 spades`.
LEADS: dict[Card, list[Any]] = {
    card: [Move(card, suit) for suit in SUITS] if card.rank == JOKER else [card] for card in PACK_54
}


class State(NamedTuple):
    hands: Hands
    aside: Hand
    pile: Hand  # in the order played; only the first card is face up
    leader: int  # the seat that began the pile
    suit: str  # the suit that each card is said to be
    seat: int
    asking: bool  # whether the seat is to judge the top card, or else to play


def owner(state: State, index: int) -> int:
    """Who played this card of the pile."""
    return (state.leader + index) % len(state.hands)


def is_known(state: State, seat: int | None, index: int) -> bool:
    return index == 0 or owner(state, index) == seat


def is_true(card: Card, suit: str) -> bool:
    return card.suit == suit or card.rank == JOKER


class Liar(Game[State, Any]):
    id = "liar"
    title = "Liar"
    other_names = tr("Cheat, I Doubt It, Bluff")
    booklet_title = "Брехун"
    summary = "Play a card face down and claim the suit. Will anyone dare to call you a liar?"
    minutes = 15
    presets = {"short": {"cards": 5}}
    players = 3
    player_counts = range(2, 6)
    low_score_wins = True
    pack = PACK_54
    hidden = {"hands": Private(), "aside": Secret(), "pile": Secret(is_known, ordered=True)}

    cards: int | None = option(
        None, "Cards dealt to each; by default, all that go round", range(1, 28)
    )

    def prepare(self) -> None:
        most = len(PACK_54) // self.players
        self.dealt = self.cards or most
        if self.dealt > most:
            fields = {"n": self.players, "option": OptionName("cards"), "most": most}
            raise SetupError(tr("With {n:player}, give {option} from 1 to {most}.", **fields))

    def start(self) -> State:
        return State(((),) * self.players, PACK_54, (), 0, "", 0, False)

    def turn(self, state: State) -> int:
        if state.asking or all(state.hands):
            return state.seat
        return OVER if any(state.hands) or state.pile else CHANCE

    def chance(self, state: State) -> Chance:
        return Deal(PACK_54, [self.dealt] * self.players)

    def resolve(self, state: State, outcome: Hands) -> State:
        self.say("Everyone is dealt {count:card}.", count=self.dealt)
        return state._replace(hands=outcome, aside=undealt(PACK_54, outcome))

    def moves(self, state: State) -> list[Any]:
        if state.asking:
            return [BELIEVE, CALL]
        hand = state.hands[state.seat]
        return list(hand) if state.pile else [lead for card in hand for lead in LEADS[card]]

    def apply(self, state: State, move: Any) -> State:
        if not state.asking:
            return self.follow(state, move) if state.pile else self.lead(state, move)
        return self.call(state) if move == CALL else self.believe(state)

    def lead(self, state: State, move: Any) -> State:
        card, suit = move if type(move) is Move else (move, move.suit)
        seat, name = state.seat, SUIT_NAMES[suit]
        self.say("{who} leads {led}: the suit is {name}.", who=seat, led=card, name=name, suit=suit)
        hands = put(state.hands, seat, less(state.hands[seat], card))
        return State(hands, state.aside, (card,), seat, suit, self.after(seat), False)

    def follow(self, state: State, card: Card) -> State:
        hands, aside, pile, leader, suit, seat, _ = state
        self.say(
            "{who} plays {card} face down, and claims {claim}.",
            only=seat,
            otherwise="{who} plays a card face down, and claims {claim}.",
            who=seat,
            card=card,
            claim=SUIT_NAMES[suit],
        )
        hands = put(hands, seat, less(hands[seat], card))
        return State(hands, aside, (*pile, card), leader, suit, self.after(seat), True)

    def believe(self, state: State) -> State:
        hands, aside, pile, leader, suit, seat, _ = state
        player = owner(state, len(pile) - 1)
        self.say("{who} believes it.", who=seat)
        if self.after(seat) != player:
            return State(hands, aside, pile, leader, suit, self.after(seat), True)
        if not hands[player]:
            self.say("The last card of {who} stands.", who=player)
        return State(hands, aside, pile, leader, suit, self.after(player), False)

    def call(self, state: State) -> State:
        hands, aside, pile, _, suit, caller, _ = state
        player, true = owner(state, len(pile) - 1), is_true(pile[-1], suit)
        right, wrong = (player, caller) if true else (caller, player)
        self.say("{who} calls “Liar!”", who=caller, kind=CALL)
        self.say(
            "It is {turned}: {who} told the truth." if true else "It is {turned}: {who} lied.",
            reveals=True,
            turned=pile[-1],
            who=player,
            true=true,
        )
        self.say("{who} takes the pile of {taken:card}.", who=wrong, taken=len(pile))
        return State(give(hands, wrong, pile), aside, (), right, "", right, False)

    def after(self, seat: int) -> int:
        return (seat + 1) % self.players

    def result(self, state: State) -> Result:
        return Result.lowest([len(hand) for hand in state.hands])

    def why_not(self, view: State, text: str) -> str | None:
        if view.asking:
            return tr("First say whether you believe the last card.")
        if text in (CALL, BELIEVE):
            return tr("There is no claim to judge. Play a card.")
        card = find_card(text.split()[0])
        if card is not None and card not in view.hands[view.seat]:
            return tr("You do not hold that card.")
        return None
