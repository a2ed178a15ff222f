"""Imperial: two players win chips from each other, for tricks and for sets of high cards."""

from collections.abc import Iterator
from typing import NamedTuple

from tabletop_widgets.engine import option
from tabletop_widgets.engine.cards import ACE, JACK, KING, PACK_32, QUEEN, SUIT_NAMES, SUITS, Card
from tabletop_widgets.games.families.tricks.rules import (
    BEAT,
    FOLLOW,
    TRUMP,
    TURN_UP,
    State,
    Trick,
    TrickGame,
    cards_won,
    plays,
    showing,
)
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.chips import pay
from tabletop_widgets.parts.hands import Hand

COURTS = (KING, QUEEN, JACK)
HONOURS = (*COURTS, ACE, 7)
TOPS = {s: tuple(c for c in PACK_32 if c.suit == s and c.rank >= JACK) for s in SUITS}
FOURS = {rank: tuple(card for card in PACK_32 if card.rank == rank) for rank in HONOURS}
FOUR_NAMES = dict(zip(HONOURS, ("kings", "queens", "jacks", "aces", "sevens")))
NAMES = SUIT_NAMES | {str(name): name for name in (
    tr("white"), tr("trumps"), tr("return"), tr("falling"),
    tr("kings"), tr("queens"), tr("jacks"), tr("aces"), tr("sevens"),
)}  # fmt: skip


class Shown(NamedTuple):
    """An imperial. The state's `terms` are those of this deal."""

    seat: int
    name: str
    cards: Hand


def imperials(hand: Hand, turned: Card) -> Iterator[tuple[str, Hand]]:
    """Those that a hand shows before play."""
    if not any(card.rank in COURTS for card in hand):
        yield "white", ()
    for suit, top in TOPS.items():
        held = tuple([card for card in top if card in hand])
        if held == top:
            yield "trumps" if suit == turned.suit else suit, held
        elif len(held) == 3 and turned in top:
            yield "return", held
    for rank, four in FOURS.items():
        if all(card in hand for card in four):
            yield FOUR_NAMES[rank], four


class Imperial(TrickGame):
    id = "imperial"
    title = "Imperial"
    other_names = tr("Piquet")
    booklet_title = "Імперіал"
    summary = "Show your royal sets, take the tricks, and win your rival's chips."
    minutes = 12
    players = 2
    player_counts = (2,)

    duties = (FOLLOW, TRUMP, BEAT)
    first_terms = ()

    chips = option(40, "Chips that each player starts with", range(1, 501))
    deals = option(4, "Deals in a game", range(1, 41))
    cards = option(12, "Cards dealt to each player", range(4, 16))
    trick_chips = option(1, "Chips for a trick", range(11))
    honour_chips = option(1, "Chips for each king, queen, jack, ace or seven won", range(11))
    imperial_chips = option(6, "Chips for an imperial", range(51))

    def dealt(self, state: State) -> State:
        return state._replace(phase=TURN_UP, terms=())

    def turned_up(self, state: State) -> State:
        assert state.turned
        turned = state.turned
        for seat in (self.after(state.dealer), state.dealer):
            for name, cards in imperials(state.hands[seat], turned):
                if all(state.scores):
                    state = showing(state, seat, [c for c in cards if c in state.hands[seat]])
                    state = self.declared(state, Shown(seat, name, cards))
        return self.lead(state) if all(state.scores) else self.end_deal(state)

    def declared(self, state: State, imperial: Shown) -> State:
        seat, name, cards = imperial
        told = {"who": seat, "name": NAMES[name], "cards": cards}
        if cards:
            self.say("{who} has an imperial ({name}): {cards}.", **told)
        else:
            self.say("{who} has an imperial ({name}): no court card.", **told)
        state = state._replace(terms=(*state.terms, imperial))
        return self.earned(state, seat, self.imperial_chips)

    def earned(self, state: State, seat: int, amount: int) -> State:
        rival = self.after(seat)
        if paid := min(amount, state.scores[rival]):
            payment = {"paid": paid, "payer": rival, "payee": seat}
            self.say("{who} pays {paid:chip} to {whom}.", who=rival, whom=seat, **payment)
        return state._replace(scores=pay(state.scores, rival, seat, amount))

    def worth(self, card: Card) -> int:
        return self.honour_chips if card.rank in HONOURS else 0

    def took(self, state: State, trick: Trick) -> State:
        amount = self.trick_chips + sum(map(self.worth, trick.cards))
        return self.earned(state, trick.winner, amount)

    def deal_is_over(self, state: State) -> bool:
        return not all(state.scores) or super().deal_is_over(state)

    def scored(self, state: State) -> State:
        courts = tuple([card for card in TOPS[state.trumps] if card.rank in COURTS])
        for seat in range(self.players) if all(state.scores) else ():
            was_dealt = {card for who, card in plays(state) if who == seat}
            if set(cards_won(state, seat)).issuperset(courts) and not was_dealt.issuperset(courts):
                state = self.declared(state, Shown(seat, "falling", courts))
        if not all(state.scores):
            self.say("{who} has no chips left.", who=state.scores.index(0), verdict=True)
        return state

    def is_over(self, state: State) -> bool:
        return len(state.sheet) == self.deals or not all(state.scores)
