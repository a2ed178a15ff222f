"""War and Corsican War: all turn a card, and the highest takes them.

No pile has an order. Chance picks each card as it is turned, from those that could be on top, which
is the same as shuffling them beforehand. So nothing is hidden, and real cards need no typed deal.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import product
from math import perm, prod
from random import Random
from typing import Any, NamedTuple

from tabletop_widgets.engine import (
    ANYONE,
    CHANCE,
    OVER,
    Chance,
    Draw,
    Game,
    MalformedMove,
    Race,
    Result,
    option,
    without,
)
from tabletop_widgets.engine.cards import PACK_54
from tabletop_widgets.engine.chance import Outcomes
from tabletop_widgets.engine.moves import words_of
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.hands import Hand, Hands, less
from tabletop_widgets.parts.seats import put


class State(NamedTuple):
    unseen: Hand  # the cards that were never turned, with any that were set aside
    dealt: tuple[int, ...]  # how many of those lie on top of each seat's pile
    won: tuple[Hands, ...]  # and below them, what it won in each battle, the oldest first
    table: Hands  # the cards face up before each seat, the newest last
    fighters: tuple[int, ...]  # the seats that turn next, or in a race, that have just turned
    battles: int  # those fought, where there is a limit
    racing: bool = False  # these two belong to Corsican War
    slapper: int | None = None  # who owes a card for a false slap


class Tops(Chance):
    """A card from each of several heaps, in order. Two heaps are the same, or share no card."""

    __slots__ = ("heaps",)

    def __init__(self, heaps: list[Hand]) -> None:
        self.heaps = heaps

    def size(self) -> int:
        return prod(perm(len(heap), draws) for heap, draws in Counter(self.heaps).items())

    def outcomes(self) -> Outcomes:
        chance = Fraction(1, self.size())
        return ((cards, chance) for cards in product(*self.heaps) if len(set(cards)) == len(cards))

    def sample(self, rng: Random) -> Hand:
        cards: list[Any] = []
        for heap in self.heaps:
            while (card := heap[int(rng.random() * len(heap))]) in cards:
                pass
            cards.append(card)
        return tuple(cards)

    def parse(self, text: str) -> Hand:
        words, n = words_of(text), len(self.heaps)
        if len(words) != n:
            raise MalformedMove(tr("Name {n:card}, in seat order, not {m}.", n=n, m=len(words)))
        cards: list[Any] = []
        for word, heap in zip(words, self.heaps):
            cards.append(Draw(card for card in heap if card not in cards).parse(word))
        return tuple(cards)


def pile_size(state: State, seat: int) -> int:
    return state.dealt[seat] + sum(map(len, state.won[seat]))


def armed(state: State, seats: Iterable[int]) -> tuple[int, ...]:
    """Those of the seats that have a card to turn."""
    return tuple([seat for seat in seats if state.dealt[seat] or state.won[seat]])


def on_top(state: State, seat: int) -> Hand:
    """The cards that could be the top of a pile."""
    return state.unseen if state.dealt[seat] else state.won[seat][0]


def turned(state: State, seats: tuple[int, ...], cards: Hand) -> State:
    """The state with each seat's top card face up on the table."""
    unseen, dealt, won, table = state.unseen, list(state.dealt), list(state.won), list(state.table)
    for seat, card in zip(seats, cards):
        if dealt[seat]:
            dealt[seat] -= 1
        else:
            rest = less(won[seat][0], card)
            won[seat] = (rest, *won[seat][1:]) if rest else won[seat][1:]
        table[seat] += (card,)
    if any(state.dealt):
        unseen = without(unseen, [c for seat, c in zip(seats, cards) if state.dealt[seat]])
    return State(unseen, tuple(dealt), tuple(won), tuple(table), state.fighters, state.battles)


def highest(state: State) -> tuple[int, ...]:
    """The fighters whose newest card is the highest."""
    ranks = [state.table[seat][-1].rank for seat in state.fighters]
    best = max(ranks)
    return tuple([seat for seat, rank in zip(state.fighters, ranks) if rank == best])


class War(Game[State, Any]):
    id = "war"
    title = "War"
    other_names = tr("Battle, Bataille")
    booklet_title = "Війна"
    summary = "Everyone turns a card, and the highest takes them all. A tie means war!"
    minutes = 25
    players = 2
    player_counts = range(2, 7)
    presets = {"short": {"battles": 30}}
    pack = PACK_54

    battles: int | None = option(None, "Battles before the most cards wins", range(1, 1001))

    def start(self) -> State:
        seats, each = self.players, len(PACK_54) // self.players
        return State(PACK_54, (each,) * seats, ((),) * seats, ((),) * seats, (*range(seats),), 0)

    def turn(self, state: State) -> int:
        is_over = len(armed(state, state.fighters)) < 2 or state.battles == self.battles
        return OVER if is_over else CHANCE

    def thrower(self, state: State) -> int | None:
        return ANYONE

    def chance(self, state: State) -> Chance:
        return Tops([on_top(state, seat) for seat in state.fighters])

    def resolve(self, state: State, outcome: Any) -> State:
        if self.telling:
            for seat, card in zip(state.fighters, outcome):
                self.say("{who} turns {card}.", who=seat, card=card)
        return self.fight(turned(state, state.fighters, outcome))

    def fight(self, state: State) -> State:
        tied = highest(state)
        if len(tied) == 1:
            return self.take(state, tied[0])
        able = armed(state, tied)
        self.say("{who} tie: war!", who=tied, war=able)
        for seat in tied:
            if seat not in able:
                self.say("{who} has no card left to fight with.", who=seat)
        if len(able) > 1:
            return state._replace(fighters=able)
        if able:
            return self.take(state, able[0])
        if not (others := armed(state, range(self.players))):
            return state._replace(fighters=tied)
        self.say("The cards wait for the next battle.")
        return state._replace(fighters=others, battles=self.one_more(state))

    def take(self, state: State, seat: int) -> State:
        cards = tuple(sorted([card for shown in state.table for card in shown]))
        self.say("{who} takes {count:card}.", who=seat, count=len(cards), battle=state.table)
        dealt, won = state.dealt, put(state.won, seat, (*state.won[seat], cards))
        left = tuple([s for s in range(self.players) if dealt[s] or won[s]])
        if self.telling:
            for loser, shown in enumerate(state.table):
                if shown and loser not in left:
                    self.say("{who} is out.", who=loser)
        return State(state.unseen, dealt, won, ((),) * self.players, left, self.one_more(state))

    def one_more(self, state: State) -> int:
        return state.battles + 1 if self.battles else 0

    def result(self, state: State) -> Result:
        sizes = tuple(pile_size(state, seat) for seat in range(self.players))
        # If the very last cards tie, those who turned them share the win.
        return Result.highest(sizes) if any(sizes) else Result(state.fighters, sizes)


class CorsicanWar(War):
    """A race follows every battle, tie or not, so that a false slap is possible."""

    id = "corsican_war"
    title = "Corsican War"
    other_names = tr("Egyptian Ratscrew, Snap, Beggar My Neighbour")
    booklet_title = "Корсиканська війна"
    summary = "War with quick hands: when the top cards tie, the first to slap takes them."
    minutes = 40
    presets = {**War.presets, "printed": {"forfeit": False}}

    forfeit = option(True, "A false slap costs a card")

    def turn(self, state: State) -> int:
        return CHANCE if state.racing else super().turn(state)

    def thrower(self, state: State) -> int | None:
        return ANYONE if state.slapper is None else None

    def chance(self, state: State) -> Chance:
        if not state.racing:
            return super().chance(state)
        if state.slapper is not None:
            return Draw(on_top(state, state.slapper))
        if len(tied := highest(state)) == 1:
            return Race((), state.fighters)
        return Race(tied, (), bystanders=[seat for seat in state.fighters if seat not in tied])

    def fight(self, state: State) -> State:
        return state._replace(racing=True)

    def resolve(self, state: State, outcome: Any) -> State:
        if not state.racing:
            return super().resolve(state, outcome)
        winner, *tied = highest(state)
        if state.slapper is not None:
            self.say("{who} pays {card}.", who=state.slapper, card=outcome, slap=state.slapper)
            return self.take(turned(state, (state.slapper,), (outcome,)), winner)
        if tied:
            self.say("A tie! The slap goes to {who}.", who=outcome, slap=outcome)
            return self.take(state, outcome)
        if outcome is not None:
            self.say("{who} slaps, but there is no tie.", who=outcome, slap=outcome, false=True)
            if self.forfeit and outcome != winner and armed(state, (outcome,)):
                return state._replace(slapper=outcome)
        return self.take(state, winner)
