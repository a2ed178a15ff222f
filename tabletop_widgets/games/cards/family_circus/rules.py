"""Family Circus: ask the others for cards, and collect whole families."""

from collections import Counter
from random import Random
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
    SetupError,
    option,
)
from tabletop_widgets.engine.cards import find_card
from tabletop_widgets.engine.options import OptionName
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.circus import CIRCUS_PACK, FAMILIES, FAMILY_NAMES, ROLES, CircusCard
from tabletop_widgets.parts.hands import Hand, Hands, give, less, take, tell_draw, undealt
from tabletop_widgets.parts.seats import next_where

ASK = "ask"
MEMBERS = {name: tuple(card for card in CIRCUS_PACK if card.family == name) for name in FAMILIES}
# `ask 1 clown-mother` asks seat 1.
ASKS = [{card: Move(ASK, seat, card) for card in CIRCUS_PACK} for seat in range(6)]


class State(NamedTuple):
    hands: Hands
    stock: Hand
    laid: Hands  # each seat's whole families
    seat: int
    wanted: str  # while the seat draws after a no: the name of the card that it asked for


def could_be(state: State) -> bool:
    """Nobody holds a whole family, since it would have been laid down."""
    held = (Counter(card.family for card in hand).values() for hand in state.hands)
    return not any(len(ROLES) in counts for counts in held)


class FamilyCircus(Game[State, Move]):
    id = "family_circus"
    title = "Family Circus"
    other_names = tr("Go Fish, Happy Families, Quartets")
    booklet_title = "Сімейний цирк"
    summary = "Ask the others for the cards that you need, and bring whole families together."
    minutes = 15
    players = 3
    player_counts = range(2, 7)
    presets = {"short": {"families": 4}}
    hidden = {"hands": Private(), "stock": Secret()}

    cards = option(4, "Cards dealt to each player", range(1, 8))
    families = option(7, "Circus families in the pack", range(2, 8))

    def prepare(self) -> None:
        self.pack = CIRCUS_PACK[: self.families * len(ROLES)]
        if self.cards * self.players > len(self.pack):
            raise SetupError(
                tr(
                    "{families:family/families} are too few to deal {cards:card} to "
                    "{players:player}: give {option} from 1 to {most}.",
                    **self.options,
                    players=self.players,
                    option=OptionName("cards"),
                    most=len(self.pack) // self.players,
                )
            )

    def start(self) -> State:
        return State((), tuple(self.pack), ((),) * self.players, 0, "")

    def turn(self, state: State) -> int:
        if state.stock and (state.wanted or not state.hands or not all(state.hands)):
            return CHANCE
        return state.seat if any(state.hands) else OVER

    def chance(self, state: State) -> Chance:
        return Draw(state.stock) if state.hands else Deal(state.stock, [self.cards] * self.players)

    def resolve(self, state: State, outcome: Any) -> State:
        hands, stock, laid, seat, wanted = state
        if not hands:
            self.say("Everyone is dealt {count:card}.", count=self.cards)
            state = State(outcome, undealt(stock, outcome), laid, seat, "")
            for holder, hand in enumerate(outcome):
                for family in sorted({card.family for card in hand}):
                    state = self.lay_down(state, holder, family)
            return self.going_on(state)
        drawer = seat if wanted else self.empty_handed(state)
        if outcome.text == wanted:
            self.say("{who} draws {lucky}, and goes on!", reveals=True, who=seat, lucky=outcome)
        else:
            if not wanted:
                self.say("{who} has no cards left.", who=drawer)
            tell_draw(self, drawer, (outcome,))
            seat = (seat + 1) % self.players if wanted else seat
        state = State(give(hands, drawer, (outcome,)), less(stock, outcome), laid, seat, "")
        return self.going_on(self.lay_down(state, drawer, outcome.family))

    def empty_handed(self, state: State) -> int:
        """The first seat with no cards, from the one whose turn it is."""
        return next_where(state.seat - 1, self.players, lambda seat: not state.hands[seat]) or 0

    def moves(self, state: State) -> list[Move]:
        hand = state.hands[state.seat]
        families = dict.fromkeys([card.family for card in hand])
        missing = [card for family in families for card in MEMBERS[family] if card not in hand]
        rivals = [seat for seat, held in enumerate(state.hands) if held and seat != state.seat]
        return [ASKS[rival][card] for card in missing for rival in rivals]

    def apply(self, state: State, move: Move) -> State:
        (hands, stock, laid, seat, _), (_, rival, card) = state, move
        has_it = card in hands[rival]
        self.say(
            "{who} asks {whom} for {asked}, and gets it."
            if has_it
            else "{who} asks {whom} for {asked}. No luck.",
            reveals=True,
            who=seat,
            whom=rival,
            asked=card,
            given=has_it,
        )
        if has_it:
            state = State(give(take(hands, rival, (card,)), seat, (card,)), stock, laid, seat, "")
            return self.going_on(self.lay_down(state, seat, card.family))
        if stock:
            return State(hands, stock, laid, seat, card.text)
        return self.going_on(State(hands, stock, laid, (seat + 1) % self.players, ""))

    def lay_down(self, state: State, seat: int, family: str) -> State:
        hand, members = state.hands[seat], MEMBERS[family]
        if not all(card in hand for card in members):
            return state
        name = FAMILY_NAMES[family]
        self.say("{who} lays down the {name} family!", who=seat, family=family, name=name)
        hands = take(state.hands, seat, members)
        return state._replace(hands=hands, laid=give(state.laid, seat, members))

    def going_on(self, state: State) -> State:
        """Once the stock is gone, the turn skips those who have no cards."""
        if state.stock or state.hands[state.seat]:
            return state
        seat = next_where(state.seat, self.players, state.hands.__getitem__)
        return state._replace(seat=seat or 0)

    def imagine(self, view: State, rng: Random) -> State:
        deals = (Game.imagine(self, view, rng) for _ in range(1000))
        return next(filter(could_be, deals), None) or super().imagine(view, rng)

    def result(self, state: State) -> Result:
        return Result.highest([len(cards) // len(ROLES) for cards in state.laid])

    def why_not(self, view: State, text: str) -> str | None:
        *words, name = text.split()
        card, hand = find_card(name), view.hands[view.seat]
        if card in hand:
            return tr("You have that card. Ask for one that you lack.")
        if not isinstance(card, CircusCard) or len(words) != 2 or words[0] != ASK:
            return tr("Name a seat and a card, as in 'ask 1 clown-mother'.")
        if all(held.family != card.family for held in hand):
            return tr("You may ask only for a family of which you hold a card.")
        return tr("Ask another player, and one who has cards.")
