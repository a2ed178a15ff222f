"""Crazy Eights: be the first to get rid of your cards."""

from typing import Any, NamedTuple

from tabletop_widgets.engine import (
    CHANCE,
    OVER,
    Chance,
    Deal,
    Draw,
    Game,
    Move,
    Private,
    Result,
    Secret,
    option,
    without,
)
from tabletop_widgets.engine.cards import ACE, JOKER, PACK_54, SUIT_NAMES, SUITS, Card, find_card
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.hands import Hand, Hands, joined, less, tell_draw, undealt
from tabletop_widgets.parts.seats import put

AGAIN, SKIP, WILD, REVERSE = 2, 7, 8, 10
DRAW, PASS = "draw", "pass"
# Each way to play a card: an eight also names a suit, as in `8h spades`.
PLAYS: dict[Card, list[Any]] = {
    card: [Move(card, suit) for suit in SUITS] if card.rank == WILD else [card] for card in PACK_54
}
ACES = frozenset(card for card in PACK_54 if card.rank == ACE)
EFFECTS = {
    WILD: tr("{who} calls for {called}."),
    REVERSE: tr("Play turns round."),
    AGAIN: tr("{who} plays again."),
    SKIP: tr("{whom} misses a turn."),
    ACE: tr("{whom} must play an ace or draw."),
    JOKER: tr("{whom} must draw four."),
}


class State(NamedTuple):
    hands: Hands
    stock: Hand
    pile: Hand  # the discards, the newest last
    suit: str  # the suit to follow
    seat: int
    direction: int  # 1 or -1: the step from one seat to the next
    owed: int  # the cards that aces have added up
    drawing: int  # the cards that the seat is drawing now
    penalty: bool  # whether that drawing ends its turn
    reshuffles: int


class CrazyEights(Game[State, Any]):
    id = "crazy_eights"
    title = "Crazy Eights"
    other_names = tr("Uno, Mau-Mau, Switch")
    booklet_title = "Божевільні вісімки"
    summary = "Match the suit, and be first to empty your hand."
    minutes = 15
    presets = {
        "printed": {"match_rank": False},
        "traditional": {"match_rank": True},
        "short": {"reshuffles": 1},
    }
    players = 3
    player_counts = range(2, 7)
    low_score_wins = True
    pack = PACK_54
    hidden = {"hands": Private(), "stock": Secret()}

    match_rank = option(False, "A card of the same rank may be played")
    cards = option(8, "Cards dealt to each player", range(1, 9))
    reshuffles = option(5, "Reshuffles before the fewest cards wins", range(21))

    def prepare(self) -> None:
        # What may go on each suit and rank, worked out once since every turn asks.
        self.fitting = {
            suit: [
                frozenset(card for card in PACK_54 if self.fits(card, suit, rank))
                for rank in range(JOKER + 1)
            ]
            for suit in SUITS
        }

    def fits(self, card: Card, suit: str, rank: int) -> bool:
        is_wild = card.rank in (WILD, JOKER)
        return is_wild or card.suit == suit or (self.match_rank and card.rank == rank)

    def start(self) -> State:
        return State((), PACK_54, (), "", 0, 1, 0, 0, False, 0)

    def turn(self, state: State) -> int:
        if state.reshuffles > self.reshuffles or not all(state.hands):
            return OVER
        return CHANCE if state.drawing or not state.pile else state.seat

    def chance(self, state: State) -> Chance:
        if state.drawing == 1:
            return Draw(state.stock)
        if state.drawing:
            return Draw(state.stock, min(state.drawing, len(state.stock)))
        if not state.hands:
            return Deal(state.stock, [self.cards] * self.players)
        return Draw([card for card in state.stock if card.rank != JOKER])  # a joker is buried

    def resolve(self, state: State, outcome: Any) -> State:
        if state.drawing:
            return self.drawn(state, (outcome,) if state.drawing == 1 else outcome)
        if not state.hands:
            self.say("Everyone is dealt {count:card}.", count=self.cards)
            return state._replace(hands=outcome, stock=undealt(state.stock, outcome))
        self.say("The pile starts with {card}.", card=outcome)
        return state._replace(stock=less(state.stock, outcome), pile=(outcome,), suit=outcome.suit)

    def moves(self, state: State) -> list[Any]:
        fitting = ACES if state.owed else self.fitting[state.suit][state.pile[-1].rank]
        plays = []
        for card in state.hands[state.seat]:
            if card in fitting:
                plays += PLAYS[card]
        if state.owed:
            return [*plays, DRAW]
        return plays or [DRAW if state.stock or len(state.pile) > 1 else PASS]

    def apply(self, state: State, move: Any) -> State:
        hands, stock, pile, suit, seat, direction, owed, _, _, reshuffles = state
        if type(move) is Card:
            card, suit = move, move.suit or suit
        elif move == DRAW:
            drawing, penalty = owed or 1, owed > 0
            state = State(
                hands, stock, pile, suit, seat, direction, 0, drawing, penalty, reshuffles
            )
            return state if stock else self.draw(state)
        elif move == PASS:
            self.say("{who} has nothing to play or to draw, and passes.", who=seat)
            return state._replace(seat=self.after(seat, direction))
        else:
            card, suit = move
        hand, rank = less(hands[seat], card), card.rank
        if rank == REVERSE:
            direction = -direction
        following = seat if rank == AGAIN else (seat + direction) % self.players
        if self.telling:
            self.say("{who} plays {played}.", who=seat, played=card)
            if hand and rank in EFFECTS:
                called = SUIT_NAMES[suit]
                self.say(EFFECTS[rank], who=seat, whom=following, suit=suit, called=called)
        if rank == SKIP:
            following = self.after(following, direction)
        owed = owed + 2 if rank == ACE else 0
        drawing = 4 if rank == JOKER and hand else 0
        hands, pile = put(hands, seat, hand), pile + (card,)
        state = State(
            hands, stock, pile, suit, following, direction, owed, drawing, drawing > 0, reshuffles
        )
        return self.draw(state) if drawing else state

    def after(self, seat: int, direction: int) -> int:
        return (seat + direction) % self.players

    def draw(self, state: State) -> State:
        """See that there is a card for chance to draw, or else end the turn."""
        if state.stock:
            return state
        if len(state.pile) == 1:
            self.say("There is nothing left to draw.")
            following = self.after(state.seat, state.direction)
            return state._replace(drawing=0, penalty=False, seat=following)
        if state.reshuffles == self.reshuffles:
            self.say("The stock has run out for the last time: the fewest cards wins.")
        else:
            self.say("The discards are shuffled into a new stock.", reshuffled=state.pile[:-1])
        stock = joined((), state.pile[:-1])
        return state._replace(stock=stock, pile=state.pile[-1:], reshuffles=state.reshuffles + 1)

    def drawn(self, state: State, cards: Hand) -> State:
        hands, stock, pile, suit, seat, direction, _, drawing, penalty, reshuffles = state
        if self.telling:
            tell_draw(self, seat, cards)
        hands, stock = put(hands, seat, tuple(sorted(hands[seat] + cards))), without(stock, cards)
        if left := drawing - len(cards):
            return self.draw(state._replace(hands=hands, stock=stock, drawing=left))
        seat = self.after(seat, direction) if penalty else seat
        return State(hands, stock, pile, suit, seat, direction, 0, 0, False, reshuffles)

    def result(self, state: State) -> Result:
        return Result.lowest([len(hand) for hand in state.hands])

    def why_not(self, view: State, text: str) -> str | None:
        if text in (DRAW, PASS):
            return tr("You must play a card when you can, and draw when you cannot.")
        if (card := find_card(text.split()[0])) is None:
            return None
        if card not in view.hands[view.seat]:
            return tr("You do not hold that card.")
        if view.owed:
            return tr("Only an ace answers an ace. Otherwise draw {n}.", n=view.owed)
        suit = SUIT_NAMES[view.suit]
        if self.match_rank:
            return tr("You must play {suit} or the same rank, an eight or a joker.", suit=suit)
        return tr("You must play {suit}, an eight or a joker.", suit=suit)
