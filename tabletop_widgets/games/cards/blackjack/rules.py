"""Blackjack: come closer to 21 than the dealer, without going over."""

from fractions import Fraction
from typing import Any, NamedTuple

from tabletop_widgets.engine import (
    CHANCE,
    OVER,
    Chance,
    Deal,
    Draw,
    Game,
    Move,
    Result,
    Secret,
    SetupError,
    option,
    without,
)
from tabletop_widgets.engine.cards import PACK_52, Card
from tabletop_widgets.engine.options import OptionName, setting
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.hands import less
from tabletop_widgets.parts.seats import add, put

Cards = tuple[Card, ...]

BEST = 21
VALUES = {card: min(card.low, 10) for card in PACK_52}
HIT, STAND, DOUBLE, SPLIT, SURRENDER = "hit", "stand", "double", "split", "surrender"
INSURE, DECLINE = "insure", "decline"
BETTING, DEALING, INSURING, PLAYING, DEALER = "betting", "dealing", "insuring", "playing", "dealer"


def hard_total(cards: Cards) -> int:
    """The total with every ace as 1."""
    return sum(map(VALUES.__getitem__, cards))


def total(cards: Cards) -> int:
    """The total with one ace as 11, where that does not go over."""
    points, ace = 0, False
    for card in cards:
        points += (value := VALUES[card])
        ace = ace or value == 1
    return points + 10 if ace and points + 10 <= BEST else points


def is_blackjack(cards: Cards) -> bool:
    return len(cards) == 2 and total(cards) == BEST


class Hand(NamedTuple):
    seat: int
    bet: int
    cards: Cards = ()
    insurance: int = 0
    split: bool = False
    choice: str = ""  # DOUBLE or SURRENDER

    @property
    def blackjack(self) -> bool:
        return not self.split and is_blackjack(self.cards)

    @property
    def waits(self) -> bool:
        """Does its fate depend on what the dealer draws?"""
        return self.choice != SURRENDER and total(self.cards) <= BEST and not self.blackjack


class State(NamedTuple):
    """A round that has been paid stays on the table until the next bet."""

    chips: tuple[int, ...]  # without those that are bet
    played: int  # rounds
    phase: str
    turn: int
    hands: tuple[Hand, ...]  # in the order of play
    at: int  # the hand in play
    dealer: Cards  # face up
    hole: Card | None
    stock: Cards

    @property
    def paid(self) -> bool:
        return self.phase == BETTING and bool(self.dealer)


class Blackjack(Game[State, Any]):
    id = "blackjack"
    title = "Blackjack"
    other_names = tr("Twenty-One, 21, Pontoon")
    booklet_title = "Блекджек"
    summary = "Come closer to 21 than the dealer, without going over."
    minutes = 5
    players = 1
    player_counts = range(1, 8)
    hidden = {"hole": Secret(), "stock": Secret()}

    rounds = option(10, "Rounds in a game", range(1, 1001))
    chips = option(100, "Chips that each player starts with", range(2, 100_001))
    min_bet = option(2, "The smallest bet", range(2, 1001, 2))
    max_bet = option(20, "The largest bet", range(2, 1001, 2))
    decks = option(1, "Packs shuffled together", range(1, 9), examples=[6])
    blackjack_pays = option(2.0, "What a blackjack wins, for each chip bet", (1, 1.2, 1.5, 2, 3))
    dealer_stands = option(17, "The total on which the dealer stands", range(12, BEST + 1))
    insurance = option(
        "booklet",
        "What insurance does",
        {"booklet": tr("saves the bet"), "casino": tr("pays 2 to 1")},
    )

    def prepare(self) -> None:
        if self.min_bet > (most := min(self.max_bet, self.chips)):
            raise SetupError(
                tr(
                    "{setting} is more than {max_bet} or {chips} allows: "
                    "give an even number from 2 to {most}.",
                    setting=setting("min_bet", self.min_bet),
                    max_bet=OptionName("max_bet"),
                    chips=OptionName("chips"),
                    most=most,
                )
            )
        self.pack: Cards = tuple(sorted(PACK_52 * self.decks))
        self.bets = [Move("bet", n) for n in range(self.min_bet, self.max_bet + 1, 2)]
        self.premium = Fraction(str(self.blackjack_pays))

    def start(self) -> State:
        return State((self.chips,) * self.players, 0, BETTING, 0, (), 0, (), None, self.pack)

    def turn(self, state: State) -> int:
        return state.turn

    def moves(self, state: State) -> list[Any]:
        chips = state.chips[state.turn]
        if state.phase == BETTING:
            return self.bets[: (chips - self.min_bet) // 2 + 1]
        if state.phase == INSURING:
            return [INSURE, DECLINE]
        hand, moves = state.hands[state.at], [HIT, STAND]
        if len(hand.cards) == 2:
            if chips >= hand.bet:
                moves.append(DOUBLE)
                if not hand.split and VALUES[hand.cards[0]] == VALUES[hand.cards[1]]:
                    moves.append(SPLIT)
            if not hand.split:
                moves.append(SURRENDER)
        return moves

    def apply(self, state: State, move: Any) -> State:
        if state.phase == BETTING:
            return self.bet(state, move[1])
        if state.phase == INSURING:
            return self.insure(state, move == INSURE)
        chips, played, _, seat, hands, at, dealer, hole, stock = state
        hand = hands[at]
        if move == HIT:
            self.say("{who} asks for a card.", who=seat)
        elif move == STAND:
            self.say("{who} stands on {total}.", who=seat, total=total(hand.cards))
            at += 1
        elif move == SURRENDER:
            self.say("{who} surrenders half the bet.", who=seat)
            hands, at = put(hands, at, hand._replace(choice=SURRENDER)), at + 1
        elif move == DOUBLE:
            self.say("{who} doubles the bet, for one more card.", who=seat)
            hands = put(hands, at, hand._replace(bet=2 * hand.bet, choice=DOUBLE))
            chips = add(chips, seat, -hand.bet)
        else:
            self.say("{who} splits, and bets as much on a second hand.", who=seat)
            first = hand._replace(cards=hand.cards[:1], split=True)
            second = Hand(seat, hand.bet, hand.cards[1:], split=True)
            hands = (*hands[:at], first, second, *hands[at + 1 :])
            chips = add(chips, seat, -hand.bet)
        after = State(chips, played, PLAYING, CHANCE, hands, at, dealer, hole, stock)
        return after if at == state.at else self.play_on(after)

    def chance(self, state: State) -> Chance:
        if state.phase == DEALING:  # the players' hands, the dealer's upcard, the hole card
            return Deal(state.stock, [2] * len(state.hands) + [1, 1])
        return Draw(state.stock)

    def resolve(self, state: State, outcome: Any) -> State:
        if state.phase == DEALING:
            return self.dealt(state, outcome)
        chips, played, phase, _, hands, at, dealer, hole, stock = state
        stock = less(stock, outcome)
        if phase == DEALER:
            self.say("The dealer draws {card}.", card=outcome)
            after = State(chips, played, phase, CHANCE, hands, 0, (*dealer, outcome), None, stock)
            return self.dealer_on(after)
        seat, bet, cards, insurance, split, choice = hands[at]
        cards = (*cards, outcome)
        if self.telling:
            fields = {"who": seat, "card": outcome, "total": total(cards)}
            if total(cards) > BEST:
                self.say("{who} gets {card}, for {total}, and is bust.", **fields)
            else:
                self.say("{who} gets {card}, for {total}.", **fields)
        hands = put(hands, at, Hand(seat, bet, cards, insurance, split, choice))
        return self.play_on(State(chips, played, phase, CHANCE, hands, at, dealer, hole, stock))

    def thrower(self, state: State) -> None:
        return None

    def bet(self, state: State, amount: int) -> State:
        seat = state.turn
        self.say("{who} bets {bet:chip}.", who=seat, bet=amount)
        hands = (*(() if state.dealer else state.hands), Hand(seat, amount))
        chips = add(state.chips, seat, -amount)
        turn = self.next_to_bet(chips, seat + 1, CHANCE)
        phase = DEALING if turn == CHANCE else BETTING
        return State(chips, state.played, phase, turn, hands, 0, (), None, self.pack)

    def next_to_bet(self, chips: tuple[int, ...], first: int, otherwise: int) -> int:
        for seat in range(first, self.players):
            if chips[seat] >= self.min_bet:
                return seat
        return otherwise

    def dealt(self, state: State, deal: tuple[Cards, ...]) -> State:
        *pairs, up, (hole,) = deal
        hands = tuple([Hand(old.seat, old.bet, cards) for old, cards in zip(state.hands, pairs)])
        if self.telling:
            for hand in hands:
                if hand.blackjack:
                    self.say("{who} is dealt {cards}: blackjack!", who=hand.seat, cards=hand.cards)
                else:
                    self.say("{who} is dealt {cards}.", who=hand.seat, cards=hand.cards)
            self.say("The dealer shows {card}.", card=up[0])
        stock = without(state.stock, sum(deal, ()))
        state = State(state.chips, state.played, PLAYING, CHANCE, hands, 0, up, hole, stock)
        return self.offer_insurance(state, 0) if VALUES[up[0]] == 1 else self.peek(state)

    def offer_insurance(self, state: State, first: int) -> State:
        for at, hand in enumerate(state.hands[first:], first):
            if state.chips[hand.seat] >= hand.bet // 2:
                return state._replace(phase=INSURING, turn=hand.seat, at=at)
        return self.peek(state._replace(at=0))

    def insure(self, state: State, wanted: bool) -> State:
        hand = state.hands[state.at]
        cost = hand.bet // 2 if wanted else 0
        if wanted:
            self.say("{who} pays {cost:chip} for insurance.", who=hand.seat, cost=cost)
        else:
            self.say("{who} does not insure.", who=hand.seat)
        hands = put(state.hands, state.at, hand._replace(insurance=cost))
        state = state._replace(hands=hands, chips=add(state.chips, hand.seat, -cost))
        return self.offer_insurance(state, state.at + 1)

    def peek(self, state: State) -> State:
        assert state.hole
        if is_blackjack((*state.dealer, state.hole)):
            return self.reveal(state)
        if VALUES[state.dealer[0]] in (1, 10):
            self.say("The dealer peeks, and has no blackjack.")
        return self.play_on(state)

    def play_on(self, state: State) -> State:
        """Find the next hand that needs a card or a choice. After the last, the dealer plays."""
        chips, played, _, _, hands, first, dealer, hole, stock = state
        for at in range(first, len(hands) if stock else 0):
            hand = hands[at]
            if not hand.choice and total(hand.cards) < BEST:
                turn = hand.seat if len(hand.cards) > 1 else CHANCE
                return State(chips, played, PLAYING, turn, hands, at, dealer, hole, stock)
        return self.reveal(state)

    def reveal(self, state: State) -> State:
        chips, played, _, _, hands, _, dealer, hole, stock = state
        assert hole
        self.say("The dealer turns over {hole}.", hole=hole)
        dealer = (*dealer, hole)
        return self.dealer_on(State(chips, played, DEALER, CHANCE, hands, 0, dealer, None, stock))

    def dealer_on(self, state: State) -> State:
        if total(state.dealer) < self.dealer_stands and state.stock:
            for hand in state.hands:
                if hand.waits:
                    return state
        return self.pay(state)

    def pay(self, state: State) -> State:
        chips, played, _, _, hands, _, dealer, _, stock = state
        for hand in hands:
            chips = add(chips, hand.seat, hand.bet + hand.insurance + self.gain(hand, dealer))
        turn = OVER if played + 1 == self.rounds else self.next_to_bet(chips, 0, OVER)
        after = State(chips, played + 1, BETTING, turn, hands, 0, dealer, None, stock)
        if self.telling:
            self.tell_payment(after)
        return after

    def gain(self, hand: Hand, dealer: Cards) -> int:
        """What a hand wins or loses against the dealer's last cards, with its insurance."""
        points, against = total(hand.cards), total(dealer)
        if against == BEST and len(dealer) == 2:
            loss = 0 if hand.blackjack else hand.bet
            if self.insurance == "casino":
                return 2 * hand.insurance - loss
            return -(hand.insurance or loss)
        if hand.choice == SURRENDER:
            won = -hand.bet // 2
        elif points == BEST and hand.blackjack:
            won = int(hand.bet * self.premium)
        elif points > BEST or points < against <= BEST:
            won = -hand.bet
        else:
            won = 0 if points == against else hand.bet
        return won - hand.insurance

    def tell_payment(self, state: State) -> None:
        gains = [0] * self.players
        for hand in state.hands:
            gains[hand.seat] += self.gain(hand, state.dealer)
        fields = {"total": total(state.dealer), "number": state.played, "gains": tuple(gains)}
        if is_blackjack(state.dealer):
            self.say("The dealer has blackjack.", **fields)
        elif total(state.dealer) > BEST:
            self.say("The dealer is bust with {total}.", **fields)
        else:
            self.say("The dealer has {total}.", **fields)
        for seat in sorted({hand.seat for hand in state.hands}):
            if (n := gains[seat]) > 0:
                self.say("{who} wins {n:chip}.", who=seat, n=n)
            else:
                self.say("{who} loses {n:chip}." if n else "{who} breaks even.", who=seat, n=-n)
            if state.chips[seat] < self.min_bet:
                self.say("{who} has too few chips to bet, and is out.", who=seat)

    def simplest(self, state: State) -> State:
        return state._replace(hands=(), dealer=(), stock=self.pack) if state.paid else state

    def result(self, state: State) -> Result:
        if self.players > 1:
            return Result.highest(state.chips)
        return Result((0,) if state.chips[0] > self.chips else (), state.chips)

    def why_not(self, view: State, text: str) -> str | None:
        if view.phase == BETTING:
            limits = {"least": self.min_bet, "most": self.moves(view)[-1][1]}
            return tr("Bet an even number of chips, from {least} to {most}.", **limits)
        if view.phase == INSURING:
            return tr("First say whether you want insurance.")
        hand = view.hands[view.at]
        if text == INSURE:
            return tr("Insurance is offered only before play, when the dealer shows an ace.")
        if text not in (DOUBLE, SPLIT, SURRENDER):
            return None
        if len(hand.cards) > 2:
            return {
                DOUBLE: tr("You may double only on your first two cards."),
                SPLIT: tr("You may split only on your first two cards."),
                SURRENDER: tr("You may surrender only on your first two cards."),
            }[text]
        if text == DOUBLE:
            return tr("You need {n:more chip} to double.", n=hand.bet)
        if text == SURRENDER:
            return tr("You may not surrender after a split.")
        if hand.split:
            return tr("You may not split after a split.")
        if VALUES[hand.cards[0]] != VALUES[hand.cards[1]]:
            return tr("Only two cards of the same value can be split.")
        return tr("You need {n:more chip} to split.", n=hand.bet)
