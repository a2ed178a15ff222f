"""Liar's Poker: one hand goes round the table, and each claim about it must beat the last."""

from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

from tabletop_widgets.engine import (
    ANYONE,
    CHANCE,
    OVER,
    Chance,
    Draw,
    Game,
    Move,
    Result,
    Secret,
    Subset,
    option,
    without,
)
from tabletop_widgets.engine.cards import ACE, PACK_52, RANK_LETTERS, RANK_NAMES
from tabletop_widgets.i18n import Message, tr
from tabletop_widgets.parts.chips import Chips, pay
from tabletop_widgets.parts.hands import Hand, joined
from tabletop_widgets.parts.poker import (
    FOUR,
    FULL_HOUSE,
    HIGH,
    KIND_SHIFT,
    PAIR,
    RANK_PLURALS,
    THREE,
    TWO_PAIR,
    by_sets,
)
from tabletop_widgets.parts.seats import round_from

SIZE, RIGHT, NO_CLAIM = 5, -1, -1
ACCEPT, CHALLENGE, EXCHANGE = "accept", "challenge", "exchange"
LOOKING, DRAWING, CLAIMING, JUDGING, SHOWN = "looking", "drawing", "claiming", "judging", "shown"
RANK_WORDS = RANK_LETTERS | {10: "10"}


class Kind(NamedTuple):
    word: str  # in a move
    lowest: int  # the lowest leading rank that five cards can have
    shape: str  # its five cards: the leading set, the second set, and the rest
    name: str
    phrase: Message


KINDS = {
    HIGH: Kind("high", 6, "a....", tr("High card"), tr("{rank} high")),
    PAIR: Kind("pair", 2, "aa...", tr("Pair"), tr("a pair of {ranks}")),
    TWO_PAIR: Kind("two-pair", 3, "aabb.", tr("Two pair"), tr("two pair, led by {ranks}")),
    THREE: Kind("three", 2, "aaa..", tr("Three"), tr("three {ranks}")),
    FULL_HOUSE: Kind("full-house", 2, "aaabb", tr("Full house"), tr("a full house of {ranks}")),
    FOUR: Kind("four", 2, "aaaa.", tr("Four"), tr("four {ranks}")),
}
# A claim is a place on this ladder of (kind, leading rank).
LADDER = [(kind, rank) for kind in KINDS for rank in range(KINDS[kind].lowest, ACE + 1)]
CLAIMS = [Move("claim", KINDS[kind].word, RANK_WORDS[rank]) for kind, rank in LADDER]
PLACES = {claim: place for place, claim in enumerate(CLAIMS)}


def worth(cards: Hand) -> int:
    """The highest claim that is true of the cards."""
    rank = by_sets([card.rank for card in cards])
    return LADDER.index((rank >> KIND_SHIFT, rank.ranks[0]))


@cache
def phrase(claim: int, plural: str = "") -> str:
    """A claim in words. `plural` is another name for the cards of its leading rank."""
    kind, rank = LADDER[claim]
    ranks = plural or RANK_PLURALS[rank]
    return Message(KINDS[kind].phrase.template, rank=RANK_NAMES[rank], ranks=ranks)


class State(NamedTuple):
    """The cards of a challenge stay on show until the next hand is dealt."""

    chips: Chips
    played: int  # hands
    phase: str
    seat: int  # who acts, or starts the next hand
    holder: int  # who looked at the cards last
    cards: Hand  # the hand that is passed round
    aside: Hand  # those being exchanged
    stock: Hand
    claim: int  # the last claim's place among all of them, from the lowest


def _sees(state: State, seat: int | None, index: int) -> bool:
    return state.phase == SHOWN or seat == state.holder


class LiarsPoker(Game[State, Any]):
    id = "liars_poker"
    title = "Liar's Poker"
    other_names = tr("Bluff Poker")
    booklet_title = "Покер-брехун"
    summary = "Pass five cards on with an ever bigger claim, until someone calls the bluff."
    minutes = 15
    presets = {"short": {"rounds": 8}, "printed": {"rounds": 0}}
    players = 4
    player_counts = range(4, 9)
    pack = PACK_52
    hidden = {"cards": Secret(unless=_sees), "aside": Secret(unless=_sees), "stock": Secret()}

    rounds = option(
        20, "Hands after which the most chips wins; 0 for no limit", range(1001), examples=[1]
    )
    chips = option(5, "Chips that each player starts with", range(1, 101))
    stake = option(1, "Chips that the loser of a challenge pays", range(1, 101), examples=[3])
    exchange = option(4, "The most cards that may be exchanged", range(SIZE + 1), examples=[SIZE])

    def start(self) -> State:
        return State((self.chips,) * self.players, 0, SHOWN, 0, 0, (), (), PACK_52, NO_CLAIM)

    def turn(self, state: State) -> int:
        if state.phase != SHOWN:
            return CHANCE if state.phase == DRAWING else state.seat
        alone = state.chips.count(0) == self.players - 1
        return OVER if alone or 0 < self.rounds == state.played else CHANCE

    def chance(self, state: State) -> Chance:
        return Draw(PACK_52, SIZE) if state.phase == SHOWN else Draw(state.stock, len(state.aside))

    def thrower(self, state: State) -> int | None:
        return ANYONE if state.phase == SHOWN and state.played else None

    def resolve(self, state: State, outcome: Hand) -> State:
        chips, played, phase, seat, _, cards, aside, stock, claim = state
        if phase == SHOWN:
            self.say("Hand {hand}: {who} takes five cards.", hand=played + 1, who=seat)
            self.say("{who} sees {held}.", only=seat, who=seat, held=outcome)
            stock = without(PACK_52, outcome)
            return State(chips, played, LOOKING, seat, seat, outcome, (), stock, NO_CLAIM)
        cards, stock = joined(cards, outcome), joined(without(stock, outcome), aside)
        self.say("{who} draws {cards}.", only=seat, who=seat, cards=outcome, held=cards)
        return State(chips, played, CLAIMING, seat, seat, cards, (), stock, claim)

    def moves(self, state: State) -> list[Any]:
        if state.phase == JUDGING:
            return [ACCEPT, CHALLENGE] if state.claim + 1 < len(CLAIMS) else [CHALLENGE]
        sizes = range(1, self.exchange + 1) if state.phase == LOOKING else ()
        swaps = [Subset(EXCHANGE, *some) for n in sizes for some in combinations(state.cards, n)]
        return [*swaps, *CLAIMS[state.claim + 1 :]]

    def apply(self, state: State, move: Any) -> State:
        seat = state.seat
        if move == CHALLENGE:
            return self.challenge(state)
        if move == ACCEPT:
            self.say("{who} accepts the cards from {who_gave}.", who=seat, who_gave=state.holder)
            self.say("{who} sees {held}.", only=seat, who=seat, held=state.cards)
            return state._replace(phase=LOOKING, holder=seat)
        if move[0] == EXCHANGE:
            self.say("{who} exchanges {count:card}.", who=seat, count=len(move.args))
            cards = without(state.cards, move.args)
            return state._replace(phase=DRAWING, cards=cards, aside=move.args)
        claim = PLACES[move]
        self.say("{who} claims {claim}.", who=seat, claim=phrase(claim), place=claim)
        return state._replace(phase=JUDGING, seat=self.right_of(seat, state.chips), claim=claim)

    def right_of(self, seat: int, chips: Chips) -> int:
        return next(other for other in round_from(seat, self.players, RIGHT) if chips[other])

    def challenge(self, state: State) -> State:
        truth, doubter, claimer = worth(state.cards), state.seat, state.holder
        loser, winner = (doubter, claimer) if truth >= state.claim else (claimer, doubter)
        chips = pay(state.chips, loser, winner, self.stake)
        self.say("{who} challenges!", who=doubter)
        self.say("The cards are {shown}: {truth}.", shown=state.cards, truth=phrase(truth))
        self.say(
            "The claim was true, so {who} pays {paid:chip} to {whom}."
            if loser == doubter
            else "The claim was false, so {who} pays {paid:chip} to {whom}.",
            who=loser,
            whom=winner,
            paid=state.chips[loser] - chips[loser],
            number=state.played + 1,
            gains=tuple(map(int.__sub__, chips, state.chips)),
        )
        if not chips[loser]:
            self.say("{who} has no chips left, and is out.", who=loser)
        starter = loser if chips[loser] else self.right_of(loser, chips)
        return state._replace(chips=chips, played=state.played + 1, phase=SHOWN, seat=starter)

    def simplest(self, state: State) -> State:
        if state.phase != SHOWN:
            return state
        played = state.played if self.rounds else 0
        return self.start()._replace(chips=state.chips, played=played, seat=state.seat)

    def result(self, state: State) -> Result:
        return Result.highest(state.chips)

    def why_not(self, view: State, text: str) -> str | None:
        verb = text.split()[0]
        if view.phase == JUDGING:
            if view.claim + 1 == len(CLAIMS):
                return tr("Nothing beats four aces, so you must challenge.")
            return tr("First accept the cards, or challenge the claim.")
        if verb == EXCHANGE:
            if view.phase == CLAIMING:
                return tr("You may exchange only once. Now make your claim.")
            return tr("You may exchange at most {n} of the cards that you hold.", n=self.exchange)
        if verb != "claim":
            return tr("You hold the cards, so you must make a claim.")
        if view.claim == NO_CLAIM:
            return tr("Claim a kind of hand, then a leading rank that five cards could have.")
        return tr("You must claim a possible hand that beats {claim}.", claim=phrase(view.claim))
