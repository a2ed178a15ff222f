"""Basset: stake on your cards. The banker turns one card that takes, and one that pays."""

from functools import cache
from typing import Any, NamedTuple

from tabletop_widgets.engine import (
    ANYONE,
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
)
from tabletop_widgets.engine.cards import PACK_52, Card, find_card
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.chips import Chips
from tabletop_widgets.parts.hands import Hand, Hands, give, joined, less, undealt
from tabletop_widgets.parts.seats import add, put

DONE = "done"


class Stake(NamedTuple):
    seat: int
    card: Card  # face up while it carries chips
    chips: int


class State(NamedTuple):
    chips: Chips  # without those that are staked
    bank: int  # how many banks came before this one, skipped ones too
    open: bool  # a bank that has closed stays on the table until the next deal
    turn: int
    hands: Hands
    stakes: tuple[Stake, ...]  # those on the table
    stock: Hand
    turned: Hand  # in order


@cache
def stakes_up_to(most: int) -> dict[Card, list[Move]]:
    return {card: [Move("stake", card, n) for n in range(1, most + 1)] for card in PACK_52}


class Basset(Game[State, Any]):
    id = "basset"
    title = "Basset"
    other_names = tr("Faro")
    booklet_title = "Басет"
    summary = "Stake on your cards: the banker's first card takes, and the second pays."
    minutes = 20
    presets = {
        "short": {"banks": 1},
        "printed": {"banks": 0, "one_banker": True},
        "traditional": {"banks": 2, "one_banker": False},
    }
    players = 3
    player_counts = range(2, 5)
    pack = PACK_52
    hidden = {"hands": Private(), "stock": Secret()}

    match = option(
        "suit",
        "What a turned card must share with a staked one",
        {"suit": tr("its suit"), "rank": tr("its rank")},
    )
    banks = option(0, "Times that each player holds the bank; 0 for no limit", range(21))
    chips = option(20, "Chips that each player starts with", range(1, 1001))
    max_stake = option(5, "The most chips on one card", range(1, 11), examples=[10])
    cards = option(13, "Cards dealt to each player but the banker", range(1, 17), examples=[16])
    one_banker = option(
        True,
        "The banker keeps the bank for as long as they have chips",
        unless=lambda game: game.banks,
    )

    def start(self) -> State:
        hands = ((),) * self.players
        return State((self.chips,) * self.players, -1, False, CHANCE, hands, (), PACK_52, ())

    def turn(self, state: State) -> int:
        return state.turn

    def banker(self, bank: int) -> int:
        return (bank - 1) % self.players

    def next_bank(self, state: State) -> int | None:
        keeps = self.one_banker and state.bank >= 0
        first = state.bank + (self.players if keeps else 1)
        later = range(first, self.banks * self.players or first + self.players)
        return next((bank for bank in later if state.chips[self.banker(bank)]), None)

    def limit(self, state: State, seat: int) -> int:
        """The most that a seat may stake now. The banker must be able to pay every stake."""
        if not state.hands[seat] or not (chips := state.chips[seat]):
            return 0
        cover = state.chips[self.banker(state.bank)]
        for stake in state.stakes:
            cover -= stake.chips
        return min(self.max_stake, chips, cover)

    def moves(self, state: State) -> list[Any]:
        seat, moves = state.turn, []
        stakes_on = stakes_up_to(self.limit(state, seat))
        for card in state.hands[seat]:
            moves += stakes_on[card]
        return [*moves, DONE] if seat in [stake.seat for stake in state.stakes] else moves

    def apply(self, state: State, move: Any) -> State:
        chips, bank, _, seat, hands, stakes, stock, turned = state
        if move == DONE:
            self.say("{who} stakes no more.", who=seat)
            return self.ask(state, seat + 1)
        _, card, amount = move
        if self.telling:
            self.say("{who} stakes {n:chip} on {staked}.", who=seat, n=amount, staked=card)
        chips, hands = add(chips, seat, -amount), put(hands, seat, less(hands[seat], card))
        stakes = joined(stakes, [Stake(seat, card, amount)])
        return self.ask(State(chips, bank, True, seat, hands, stakes, stock, turned), seat)

    def ask(self, state: State, seat: int) -> State:
        """Go to the first seat from this one that can stake, or else to the banker."""
        banker = self.banker(state.bank)
        while (seat := seat % self.players) != banker and not self.limit(state, seat):
            seat += 1
        turn = CHANCE if seat == banker else seat
        return state if turn == state.turn else state._replace(turn=turn)

    def chance(self, state: State) -> Chance:
        return Draw(state.stock) if state.open else Deal(PACK_52, [self.cards] * (self.players - 1))

    def thrower(self, state: State) -> int | None:
        if not state.open:
            return ANYONE if state.turned else None
        return None if len(state.turned) % 2 else self.banker(state.bank)

    def resolve(self, state: State, outcome: Any) -> State:
        if not state.open:
            return self.dealt(state, outcome)
        if len(state.turned) % 2 == 0:
            self.say("The first card, for the bank, is {card}.", card=outcome)
            return self.settle(state, outcome, pays=False)
        self.say("The second card, for the players, is {card}.", card=outcome)
        if doublet := outcome.rank == state.turned[-1].rank:
            self.say("It has the same rank as the first, so it wins for the bank too.")
        state = self.settle(state, outcome, pays=not doublet)
        banker = self.banker(state.bank)
        if len(state.stock) < 2 or state.chips[banker] in (0, self.chips * self.players):
            return self.close(state)
        return self.ask(state, banker + 1)

    def dealt(self, state: State, deal: Hands) -> State:
        bank = self.next_bank(state)
        assert bank is not None
        banker = self.banker(bank)
        self.say("{who} takes the bank, and deals.", who=banker, kind="deal")
        hands = (*deal[:banker], (), *deal[banker:])
        state = State(state.chips, bank, True, CHANCE, hands, (), undealt(PACK_52, deal), ())
        return self.ask(state, banker + 1)

    def settle(self, state: State, card: Card, pays: bool) -> State:
        """Turn a card, and pay or take the stakes that it matches. Their cards go back."""
        chips, bank, _, _, hands, stakes, stock, turned = state
        banker, wanted, left, settled = self.banker(bank), getattr(card, self.match), [], []
        for stake in stakes:
            seat, staked, amount = stake
            if getattr(staked, self.match) != wanted:
                left.append(stake)
                continue
            gain = amount if pays else -amount
            chips = add(add(chips, seat, amount + gain), banker, -gain)
            hands = give(hands, seat, [staked])
            settled.append(stake)
        if self.telling and settled:
            self.tell(settled, banker, len(turned) + 1, pays)
        stock, turned = less(stock, card), (*turned, card)
        return State(chips, bank, True, CHANCE, hands, tuple(left), stock, turned)

    def tell(self, settled: list[Stake], banker: int, number: int, pays: bool) -> None:
        gains = [0] * self.players
        for seat, staked, amount in settled:
            gain = amount if pays else -amount
            gains[seat] += gain
            gains[banker] -= gain
            if pays:
                self.say("{who} wins {n:chip} on {on}.", who=seat, n=amount, on=staked, gain=gain)
            else:
                self.say("{who} loses {n:chip} on {on}.", who=seat, n=amount, on=staked, gain=gain)
        fields = {"n": abs(gains[banker]), "number": number, "gains": tuple(gains)}
        self.say("The bank pays {n:chip}." if pays else "The bank takes {n:chip}.", **fields)

    def close(self, state: State) -> State:
        chips, hands = state.chips, state.hands
        for seat, card, amount in state.stakes:
            chips, hands = add(chips, seat, amount), give(hands, seat, [card])
        self.say(
            "The bank closes. Open stakes go back." if state.stakes else "The bank closes.",
            kind="close",
        )
        state = state._replace(chips=chips, open=False, hands=hands, stakes=())
        over = self.chips * self.players in chips or self.next_bank(state) is None
        return state._replace(turn=OVER if over else CHANCE)

    def simplest(self, state: State) -> State:
        if state.open:
            return state
        return self.start()._replace(chips=state.chips, bank=state.bank, turn=state.turn)

    def result(self, state: State) -> Result:
        return Result.highest(state.chips)

    def why_not(self, view: State, text: str) -> str | None:
        seat, words = view.turn, text.split()
        if text == DONE:
            return tr("You have no open stake, so you must place one.")
        if len(words) < 2 or (card := find_card(words[1])) is None:
            return tr("A stake names a card and its chips, as in 'stake 7h 2'.")
        if any(stake.card == card for stake in view.stakes):
            return tr("That card has a stake on it already.")
        if card not in view.hands[seat]:
            return tr("You do not hold that card.")
        most = self.limit(view, seat)
        if most == self.max_stake:
            return tr("Stake from 1 to {most} on a card.", most=most)
        if most == view.chips[seat]:
            return tr("You can stake at most {most}, which is all that you have.", most=most)
        return tr(
            "You can stake at most {most}, which is all that the banker can cover.", most=most
        )
