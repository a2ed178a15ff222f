"""Belote: one team takes trumps, and must then win more points than the other."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tabletop_widgets.engine import Chance, Deal, Move, option
from tabletop_widgets.engine.cards import ACE, JACK, KING, QUEEN, SUIT_NAMES, SUITS, Card
from tabletop_widgets.games.families.tricks.rules import (
    CHOOSE,
    DRAW,
    FOLLOW,
    OVERTRUMP,
    TRUMP,
    TURN_UP,
    State,
    TrickGame,
    picked_up,
    plays,
)
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.hands import Hand, joined
from tabletop_widgets.parts.seats import add

TAKE, PASS = "take", "pass"
PLAIN_POINTS = {ACE: 11, 10: 10, KING: 4, QUEEN: 3, JACK: 2}
TRUMP_POINTS = PLAIN_POINTS | {JACK: 20, 9: 14}
TRICKS = 8


class Terms(NamedTuple):
    passes: int = 0  # in the bidding so far
    taker: int | None = None  # the seat that chose trumps
    held: int = 0  # the points that a tie left for the winners of the next deal


def worth(card: Card, trumps: str) -> int:
    return (TRUMP_POINTS if card.suit == trumps else PLAIN_POINTS).get(card.rank, 0)


def is_royal(card: Card, trumps: str) -> bool:
    return card.suit == trumps and card.rank in (KING, QUEEN)


def _trumping_rivals(game: TrickGame, cards: Sequence[Card], trick: Hand, trumps: str) -> Any:
    partner_holds = game.best(trick, trumps) == len(trick) - 2
    return () if partner_holds else TRUMP.cards(game, cards, trick, trumps)


class Belote(TrickGame):
    id = "belote"
    title = "Belote"
    other_names = tr("Belot, Klaberjass")
    booklet_title = "Белот"
    summary = "Dare to take trumps, then win the points with your partner."
    minutes = 25
    presets = {"short": {"target": 201}}
    players = 4
    player_counts = (4,)
    teams = ((0, 2), (1, 3))

    ranks = "ATKQJ987"
    trump_ranks = "J9ATKQ87"
    cards = 5  # and three more once trumps are taken
    first_terms = Terms()

    target = option(501, "Points that end the game", range(1, 5001))
    partner_exempt = option(False, "You need not trump a trick that your partner holds")
    contract = option(82, "Points that the takers need", range(1, 163))
    last_trick = option(10, "Points for the last trick", range(51))
    belote = option(20, "Points for the king and queen of trumps in one hand", range(101))
    all_tricks = option(252, "Points for takers who win every trick", range(202, 1001))

    def prepare(self) -> None:
        super().prepare()
        trump = TRUMP._replace(cards=_trumping_rivals) if self.partner_exempt else TRUMP
        self.duties = (FOLLOW, trump, OVERTRUMP)

    def dealt(self, state: State) -> State:
        return state._replace(phase=TURN_UP, terms=Terms(held=state.terms.held))

    def turned_up(self, state: State) -> State:
        return state._replace(phase=CHOOSE)

    def choices(self, state: State) -> list[Any]:
        if state.terms.passes < self.players:
            return [TAKE, PASS]
        return [*(Move(TAKE, suit) for suit in SUITS if suit != state.trumps), PASS]

    def choose(self, state: State, move: Any) -> State:
        seat, terms = state.seat, state.terms
        if move != PASS:
            trumps = state.trumps if move == TAKE else move[1]
            self.say("{who} takes, with {suit} as trumps.", who=seat, suit=SUIT_NAMES[trumps])
            terms = Terms(taker=seat, held=terms.held)
            return picked_up(state, seat)._replace(phase=DRAW, trumps=trumps, terms=terms)
        self.say("{who} passes.", who=seat)
        state = state._replace(seat=self.after(seat), terms=terms._replace(passes=terms.passes + 1))
        if state.terms.passes < 2 * self.players:
            return state
        self.say("Nobody takes, so the next dealer deals again.", verdict=True)
        return self.next_dealer(state)

    def why_not_choose(self, view: State, text: str) -> str:
        suit = SUIT_NAMES[view.trumps]
        if view.terms.passes < self.players:
            return tr("First take {suit} as trumps, or pass.", suit=suit)
        return tr("Everyone has passed on {suit}. Name another suit, or pass.", suit=suit)

    def chance(self, state: State) -> Chance:
        if state.phase != DRAW:
            return super().chance(state)
        return Deal(state.stock, [3 - len(shown) for shown in state.shown])

    def resolve(self, state: State, outcome: Any) -> State:
        if state.phase != DRAW:
            return super().resolve(state, outcome)
        self.say("{who} deals the rest of the cards.", who=state.dealer)
        return self.lead(state._replace(hands=tuple(map(joined, state.hands, outcome)), stock=()))

    def tell_play(self, state: State, card: Card) -> None:
        super().tell_play(state, card)
        if is_royal(card, state.trumps) and self.royal_players(state) == [state.seat]:
            told = {"who": state.seat, "points": self.belote}
            self.say(
                "Belote! {who} had the king and queen of trumps: {points:point}.",
                kind="belote",
                **told,
            )

    def royal_players(self, state: State) -> list[int]:
        return [seat for seat, card in plays(state) if is_royal(card, state.trumps)]

    def belote_points(self, state: State) -> tuple[int, ...]:
        seats = self.royal_players(state)
        one_hand = len(seats) == 2 and seats[0] == seats[1]
        return add((0, 0), seats[0] % 2, self.belote) if one_hand else (0, 0)

    def trick_points(self, state: State) -> list[int]:
        """What each team has won in tricks so far."""
        points = [0, 0]
        for _, cards, winner in state.taken:
            points[winner % 2] += sum([worth(card, state.trumps) for card in cards])
        if len(state.taken) == TRICKS:
            points[state.taken[-1].winner % 2] += self.last_trick
        return points

    def scored(self, state: State) -> State:
        _, taker, held = state.terms
        takers, defenders = taker % 2, 1 - taker % 2
        points, belote = self.trick_points(state), self.belote_points(state)
        ours, theirs = (points[team] + belote[team] for team in (takers, defenders))
        winners: int | None = takers
        told = {"ours": ours, "theirs": theirs, "verdict": True}
        if all(trick.winner % 2 == takers for trick in state.taken):
            self.say("The takers win every trick!", **told)
            points[takers] = self.all_tricks
        elif ours > theirs and ours >= self.contract:
            self.say("The takers make it, by {ours} to {theirs}.", **told)
        elif ours == theirs:
            self.say("A tie at {ours}: the takers' points wait for the next deal.", **told)
            winners, held, points[takers] = None, held + points[takers], 0
        else:
            self.say("The takers fall short, with {ours} to {theirs}.", **told)
            winners, points[defenders], points[takers] = defenders, sum(points), 0
        if held and winners is not None:
            self.say("The winners also get the {held:point} from the tie.", held=held, verdict=True)
            points[winners], held = points[winners] + held, 0
        state = state._replace(terms=Terms(taker=taker, held=held))
        return self.added(state, [won + bonus for won, bonus in zip(points, belote)])

    def is_over(self, state: State) -> bool:
        return max(state.scores) >= self.target
