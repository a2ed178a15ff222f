"""Rams: shed a chip with each trick, but never play a deal and take none."""

from typing import Any, NamedTuple

from tabletop_widgets.engine import Move, option
from tabletop_widgets.engine.cards import Card, find_card
from tabletop_widgets.games.families.tricks.rules import (
    BEAT,
    CHOOSE,
    DRAW,
    FOLLOW,
    TRUMP,
    TURN_UP,
    State,
    Trick,
    TrickGame,
    hand_of,
    parted_with,
    picked_up,
    tricks_of,
)
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.hands import give, less, tell_draw
from tabletop_widgets.parts.seats import add, put

EXCHANGE, KEEP = "exchange", "keep"  # the dealer's choice about the turned card
JOIN, SWAP, SIT_OUT = "play", "swap", "sit out"


class Terms(NamedTuple):
    exchanging: bool = False  # cards are being exchanged
    out: tuple[int, ...] = ()  # the seats that sit out this deal


class Rams(TrickGame):
    id = "rams"
    title = "Rams"
    other_names = tr("Rounce")
    booklet_title = "Рамс"
    summary = "Every trick sheds a chip. Play and take none, and you get five more."
    minutes = 12
    players = 4
    player_counts = range(3, 6)
    low_score_wins = True

    duties = (FOLLOW, TRUMP, BEAT)
    first_terms = Terms()

    chips = option(5, "Chips that each player starts with", range(1, 51))
    cards = option(5, "Cards dealt to each player", range(1, 6))
    penalty = option(5, "Chips for playing a deal and taking no trick", range(21))
    deals = option(20, "Deals before the fewest chips wins", range(1, 101))

    def dealt(self, state: State) -> State:
        return state._replace(phase=TURN_UP, terms=Terms())

    def turned_up(self, state: State) -> State:
        return state._replace(phase=CHOOSE, seat=state.dealer, terms=Terms(exchanging=True))

    def must_play(self, state: State) -> bool:
        """The dealer always plays, and needs at least one rival."""
        # All the others can be out only once they have all spoken.
        return state.seat == state.dealer or len(state.terms.out) == self.players - 2

    def choices(self, state: State) -> list[Any]:
        hand = hand_of(state, state.seat)
        if state.terms.exchanging:
            return [KEEP, *(Move(EXCHANGE, card) for card in hand)]
        playing = [JOIN, *(Move(SWAP, card) for card in hand)]
        return playing if self.must_play(state) else [*playing, SIT_OUT]

    def choose(self, state: State, move: Any) -> State:
        seat = state.seat
        if state.terms.exchanging:
            if move == KEEP:
                self.say("{who} leaves the turned card.", who=seat)
            else:
                self.say("{who} picks up {card}.", who=seat, card=state.turned)
                state = picked_up(self.discarded(state, move[1]), seat)
            return state._replace(seat=self.after(seat), terms=Terms())
        if move == SIT_OUT:
            self.say("{who} sits this deal out.", who=seat)
            return self.decided(state._replace(terms=Terms(out=(*state.terms.out, seat))))
        self.say("{who} will play.", who=seat)
        if move == JOIN:
            return self.decided(state)
        # The dealer may be giving up the turned card, so the others lose sight of it either way.
        hands, shown = give(state.hands, seat, state.shown[seat]), put(state.shown, seat, ())
        return self.discarded(state._replace(hands=hands, shown=shown, phase=DRAW), move[1])

    def discarded(self, state: State, card: Card) -> State:
        seat = state.seat
        told = {"only": seat, "who": seat, "card": card}
        self.say("{who} puts {card} aside.", otherwise="{who} puts a card aside.", **told)
        return parted_with(state, seat, card)._replace(discards=give(state.discards, seat, [card]))

    def resolve(self, state: State, outcome: Any) -> State:
        if state.phase != DRAW:
            return super().resolve(state, outcome)
        tell_draw(self, state.seat, (outcome,))
        hands = give(state.hands, state.seat, [outcome])
        return self.decided(state._replace(hands=hands, stock=less(state.stock, outcome)))

    def decided(self, state: State) -> State:
        if state.seat == state.dealer:
            return self.lead(state, state.terms.out)
        return state._replace(phase=CHOOSE, seat=self.after(state.seat))

    def why_not_choose(self, view: State, text: str) -> str:
        verb, _, rest = text.partition(" ")
        named = find_card(rest) if verb in (EXCHANGE, SWAP) else None
        if named is not None and named not in hand_of(view, view.seat):
            return tr("You do not hold that card.")
        if view.terms.exchanging:
            return tr("First exchange a card for the turned one, or keep your hand.")
        if text != SIT_OUT:
            return tr("First say whether you will play. You may swap one card if you do.")
        if view.seat == view.dealer:
            return tr("The dealer must play.")
        return tr("All the others sat out, so you must play against the dealer.")

    def took(self, state: State, trick: Trick) -> State:
        self.say("{who} sheds a chip.", who=trick.winner, paid=1, payer=trick.winner, payee=None)
        return state._replace(scores=add(state.scores, trick.winner, -1))

    def deal_is_over(self, state: State) -> bool:
        return not all(state.scores) or super().deal_is_over(state)

    def scored(self, state: State) -> State:
        if not all(state.scores):
            self.say("{who} has shed every chip!", who=state.scores.index(0), verdict=True)
            return state
        for seat in sorted(state.order):
            if not tricks_of(state, seat):
                told = {"paid": self.penalty, "payer": None, "payee": seat, "verdict": True}
                self.say("Rams! {who} took no trick, and gets {paid:chip}.", who=seat, **told)
                state = state._replace(scores=add(state.scores, seat, self.penalty))
        return state

    def is_over(self, state: State) -> bool:
        return len(state.sheet) == self.deals or not all(state.scores)
