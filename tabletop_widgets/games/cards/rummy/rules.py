"""Rummy: draw, lay down melds, and discard."""

from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from tabletop_widgets.engine import (
    ANYONE,
    CHANCE,
    OVER,
    AmbiguousMove,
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
    without,
)
from tabletop_widgets.engine.cards import ACE, JOKER, PACK_52, PACK_54, RANK_NAMES, Card, find_card
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.moves import words_of
from tabletop_widgets.engine.options import OptionName
from tabletop_widgets.i18n import listed, spoken, tr
from tabletop_widgets.parts.deals import Scores, totals
from tabletop_widgets.parts.hands import Hand, Hands, joined, less, tell_draw, undealt
from tabletop_widgets.parts.melds import LETTERS, Meld, melds_in, openers, ranks_for
from tabletop_widgets.parts.seats import add, put

DRAW, TAKE, MELD, ADD, DISCARD = "draw", "take", "meld", "add", "discard"
DEALING, CHOOSING, DRAWING, LAYING = range(4)
VALUES = (0, 11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)  # by rank, the ace first
DISCARDS = {card: Move(DISCARD, card) for card in PACK_54}


class State(NamedTuple):
    hands: Hands
    stock: Hand
    pile: Hand  # the discards, the newest last
    melds: tuple[Meld, ...]  # those on the table
    laid: tuple[int, ...]  # the points that each seat has laid down in this deal
    seat: int
    phase: int
    reshuffles: int
    scores: Scores


@lru_cache(maxsize=256)
def meld_moves(hand: Hand, needed: int) -> list[Move]:
    """The melds to offer. While points are needed, only those after which they can be reached."""
    melds = melds_in(hand)
    if melds and needed > 0:
        melds = openers(melds, VALUES, needed)
    return [Move(MELD, meld) for meld in melds]


def add_moves(hand: Hand, melds: tuple[Meld, ...]) -> list[Move]:
    """`add 7h to 2`; a joker that fits at both ends of a run says `low` or `high` too."""
    moves = []
    for number, meld in enumerate(melds, 1):
        likely = (*meld.ends(), JOKER)
        for card in [card for card in hand if card.low in likely]:
            ranks = ranks_for(card, meld)
            if len(ranks) == 1:
                moves.append(Move(ADD, card, "to", number))
            elif ranks:
                moves += [Move(ADD, card, "to", number, end) for end in ("low", "high")]
    return moves


def rank_added(move: Move, meld: Meld) -> int:
    return ranks_for(move[1], meld)[-1 if move[-1] == "high" else 0]


def meaning(meld: Meld, rank: int) -> str:
    """What a joker stands for, in words."""
    if meld.suit:
        return spoken(find_card(LETTERS[rank] + meld.suit[0]))
    name = RANK_NAMES[ACE if rank == 1 else rank]
    return tr("an {rank}" if rank in (1, 8) else "a {rank}", rank=name)


class Rummy(Game[State, Any]):
    id = "rummy"
    title = "Rummy"
    other_names = tr("Rami, Gin")
    booklet_title = "Рамми"
    summary = "Collect sets and runs, open with 30 points, and lay down your whole hand."
    minutes = 45
    presets = {
        "short": {"rounds": 1},
        "printed": {"rounds": 0, "take_discard": False},
        "traditional": {"take_discard": True},
    }
    players = 3
    player_counts = range(2, 6)
    low_score_wins = True
    pack = PACK_54
    hidden = {
        "hands": Private(unless=lambda state, seat, index: state.phase == DEALING),
        "stock": Secret(),
    }

    target = option(1000, "The total that ends the game", range(1, 10_001))
    rounds = option(5, "Deals in a game, at most; 0 for no limit", range(1001))
    cards = option(7, "Cards dealt to each player", range(3, 27))
    opening = option(30, "Points that a player's first melds must total", range(1, 61))
    joker_cost = option(20, "Points for a joker left in the hand", range(101))
    reshuffles = option(2, "Reshuffles in a deal; it ends when the stock runs out again", range(11))
    take_discard = option(False, "The top discard may be taken in place of a draw")

    def prepare(self) -> None:
        if self.cards > (most := len(PACK_52) // self.players):
            fields = {"n": self.players, "option": OptionName("cards"), "most": most}
            raise SetupError(tr("With {n:player}, give {option} from 3 to {most}.", **fields))
        if self.opening > (most := 10 * (self.cards + 1)):
            fields = {"n": self.cards, "option": OptionName("opening"), "most": most}
            raise SetupError(tr("With {n:card} each, give {option} from 1 to {most}.", **fields))

    def start(self) -> State:
        return State(((),) * self.players, PACK_54, (), (), (0,) * self.players, 0, DEALING, 0, ())

    def turn(self, state: State) -> int:
        if state.phase == DEALING:
            ended = max(totals(state.scores, self.players)) >= self.target
            return OVER if ended or 0 < self.rounds == len(state.scores) else CHANCE
        return CHANCE if state.phase == DRAWING else state.seat

    def thrower(self, state: State) -> int | None:
        return ANYONE if state.phase == DEALING and state.scores else None

    def chance(self, state: State) -> Chance:
        if state.phase == DRAWING:
            return Draw(state.stock)
        return Deal(PACK_54, [self.cards] * self.players)

    def resolve(self, state: State, outcome: Any) -> State:
        hands, stock, pile, melds, laid, seat, phase, reshuffles, scores = state
        if phase == DEALING:
            seat, stock = len(scores) % self.players, undealt(PACK_54, outcome)
            self.say("Everyone is dealt {dealt:card}. {who} starts.", dealt=self.cards, who=seat)
            return State(outcome, stock, (), (), (0,) * self.players, seat, CHOOSING, 0, scores)
        if self.telling:
            tell_draw(self, seat, (outcome,))
        hands, stock = put(hands, seat, joined(hands[seat], (outcome,))), less(stock, outcome)
        return State(hands, stock, pile, melds, laid, seat, LAYING, reshuffles, scores)

    def moves(self, state: State) -> list[Any]:
        if state.phase == CHOOSING:
            return [DRAW, TAKE] if state.pile and self.take_discard else [DRAW]
        hand, laid = state.hands[state.seat], state.laid[state.seat]
        melds = meld_moves(hand, max(0, self.opening - laid))
        if 0 < laid < self.opening:  # an opening that is begun must be finished
            return list(melds)
        additions = add_moves(hand, state.melds) if laid else ()
        return [*melds, *additions, *[DISCARDS[card] for card in hand]]

    def apply(self, state: State, move: Any) -> State:
        hands, stock, pile, melds, laid, seat, _, reshuffles, scores = state
        if move == DRAW:
            return State(hands, stock, pile, melds, laid, seat, DRAWING, reshuffles, scores)
        if move == TAKE:
            self.say("{who} takes {taken} from the discards.", who=seat, taken=pile[-1])
            hands = put(hands, seat, joined(hands[seat], pile[-1:]))
            return State(hands, stock, pile[:-1], melds, laid, seat, LAYING, reshuffles, scores)
        if move[0] == DISCARD:
            return self.discard(state, move[1])
        return self.meld(state, move[1]) if move[0] == MELD else self.add(state, move)

    def meld(self, state: State, meld: Meld) -> State:
        value = meld.value(VALUES)
        self.say("{who} lays down {laid}: {n:point}.", who=state.seat, laid=meld.cards, n=value)
        for index, card in enumerate(meld.cards):
            self.tell_joker(card, meld, meld.rank_at(index))
        if state.laid[state.seat] < self.opening <= state.laid[state.seat] + value:
            self.say("{who} has opened, and may now add to any meld.", who=state.seat)
        return self.laid_down(state, meld.cards, (*state.melds, meld), value)

    def add(self, state: State, move: Move) -> State:
        card, number = move[1], move[3]
        meld = state.melds[number - 1]
        rank = rank_added(move, meld)
        self.say("{who} adds {laid} to meld {number}.", who=state.seat, laid=(card,), number=number)
        self.tell_joker(card, meld, rank)
        melds = put(state.melds, number - 1, meld.extended(card, rank))
        return self.laid_down(state, (card,), melds, VALUES[rank])

    def tell_joker(self, card: Card, meld: Meld, rank: int) -> None:
        if self.telling and card.rank == JOKER:
            self.say("A joker stands for {meaning}.", meaning=meaning(meld, rank))

    def laid_down(self, state: State, cards: Hand, melds: tuple[Meld, ...], value: int) -> State:
        hands, seat = state.hands, state.seat
        hands = put(hands, seat, without(hands[seat], cards))
        state = state._replace(hands=hands, melds=melds, laid=add(state.laid, seat, value))
        return state if hands[seat] else self.scored(state)

    def discard(self, state: State, card: Card) -> State:
        hands, stock, pile, melds, laid, seat, _, reshuffles, scores = state
        self.say("{who} discards {discarded}.", who=seat, discarded=card)
        hands, following = put(hands, seat, less(hands[seat], card)), (seat + 1) % self.players
        state = State(
            hands, stock, (*pile, card), melds, laid, following, CHOOSING, reshuffles, scores
        )
        if not hands[seat]:
            return self.scored(state)
        if stock:
            return state
        if reshuffles == self.reshuffles:
            self.say("The stock has run out for the last time. Nobody is out.", kind="out")
            return self.scored(state)
        self.say("The discards are shuffled into a new stock.", reshuffled=pile)
        return state._replace(stock=joined((), pile), pile=(card,), reshuffles=reshuffles + 1)

    def cost(self, hand: Hand) -> int:
        return sum(self.joker_cost if card.rank == JOKER else VALUES[card.low] for card in hand)

    def scored(self, state: State) -> State:
        row = tuple(self.cost(h) if h else -laid for h, laid in zip(state.hands, state.laid))
        for seat, hand in enumerate(state.hands):
            if hand:
                self.say("{who} holds {cards}: {n:point}.", who=seat, cards=hand, n=row[seat])
            else:
                self.say("{who} is out, and scores {n}!", who=seat, n=row[seat], kind="out")
        return state._replace(seat=0, phase=DEALING, reshuffles=0, scores=(*state.scores, row))

    def result(self, state: State) -> Result:
        return Result.lowest(totals(state.scores, self.players))

    def parse(self, state: State, text: str) -> Any:
        """A meld may be typed in any order, and need only say what is in doubt about its jokers."""
        verb, words, meanings = _read(text)
        if verb != MELD or state.phase != LAYING:
            return super().parse(state, text)
        cards = Counter(map(find_card, words))
        fits = [
            move
            for move in self.moves(state)
            if move[0] == MELD
            and Counter(move[1].cards) == cards
            and meanings <= _read(str(move))[2]
        ]
        if len(fits) > 1:
            fields = {"text": quoted(text), "moves": listed(map(repr, map(str, fits)), "or")}
            raise AmbiguousMove(tr("{text} does not say what a joker is: play {moves}.", **fields))
        return fits[0] if fits else super().parse(state, text)

    def why_not(self, view: State, text: str) -> str | None:
        if text == TAKE and not self.take_discard:
            return tr("At this table, cards are drawn only from the stock.")
        if view.phase == CHOOSING:
            return tr("The discard pile is empty." if text == TAKE else "First draw a card.")
        if text in (DRAW, TAKE):
            return tr("You have already drawn. End your turn with a discard.")
        verb, words, _ = _read(text)
        hand, laid = view.hands[view.seat], view.laid[view.seat]
        cards = [card for word in words if (card := find_card(word))]
        if not all(card in hand for card in cards):
            return tr("You can only play cards that you hold.")
        if verb == MELD:
            return self.why_no_meld(joined((), cards), laid)
        if 0 < laid < self.opening:
            return tr("Finish your opening first: it needs {n} more.", n=self.opening - laid)
        if verb == ADD and not laid:
            return tr("Lay down {n:point} of your own before you add to a meld.", n=self.opening)
        if verb == ADD:
            return tr("A card must extend a run at one end, or be the fourth of a set.")
        return None

    def why_no_meld(self, cards: Hand, laid: int) -> str:
        if not any(len(meld.cards) == len(cards) for meld in melds_in(cards)):
            return tr(
                "A meld is three or four of a rank, or a run of three or more in a suit, ace low."
            )
        if laid < self.opening:
            return tr("Your first melds must total {n}, all in one turn.", n=self.opening)
        return tr("A joker cannot stand for that here. Lay a long run in parts to spare a card.")


@lru_cache(maxsize=512)
def _read(text: str) -> tuple[str, list[str], Counter[str]]:
    """The verb of `meld 4h 5h X1=6h`, its other words, and what its jokers stand for."""
    verb, *words = words_of(text.replace("=", " = ")) or [""]
    cards, meanings = [], Counter[str]()
    for before, word in zip(["", *words], words):
        if before == "=":
            meanings["t" if word == "10" else word] += 1
        elif word != "=":
            cards.append(word)
    return verb, cards, meanings
