"""Melds: sets of a rank, and runs in a suit with the ace low. A joker stands for any card."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple

from tabletop_widgets.engine.cards import JOKER, JOKERS, KING, PACK_54, SUITS, Card

from .hands import Hand

SHORTEST, FULL_SET = 3, 4
# In a longer run, a joker is not offered in place of a card that the hand holds. That would add
# thousands of melds to a large hand, and any such run can be laid in parts no longer than this.
LONGEST_PART = 2 * SHORTEST - 1
LETTERS = " A23456789TJQK"  # by low rank

Values = Sequence[int]  # what each low rank is worth, from index 1


class Meld(NamedTuple):
    """It reads `5c 5d 5h`, `5c 5d X1=5` or `4h 5h X1=6h`."""

    cards: Hand  # a run's from low to high, each joker in its place
    suit: str  # "" for a set
    low: int  # a set's rank, or a run's lowest, with the ace as 1

    def rank_at(self, index: int) -> int:
        """The rank of a card, or the one that a joker stands for."""
        return self.low + index if self.suit else self.low

    def value(self, values: Values) -> int:
        if self.suit:
            return sum(values[self.low : self.low + len(self.cards)])
        return values[self.low] * len(self.cards)

    def ends(self) -> tuple[int, ...]:
        """The ranks that would extend it."""
        if not self.suit:
            return (self.low,) if len(self.cards) < FULL_SET else ()
        return tuple(r for r in (self.low - 1, self.low + len(self.cards)) if 1 <= r <= KING)

    def extended(self, card: Card, rank: int) -> "Meld":
        """With one more card, which counts as one of the `ends`."""
        if not self.suit:
            return Meld(tuple(sorted((*self.cards, card))), "", self.low)
        if rank < self.low:
            return Meld((card, *self.cards), self.suit, rank)
        return Meld((*self.cards, card), self.suit, self.low)

    def __str__(self) -> str:
        return " ".join(
            [
                card.text if card.suit else f"{card.text}={LETTERS[self.rank_at(n)]}{self.suit[:1]}"
                for n, card in enumerate(self.cards)
            ]
        )


def ranks_for(card: Card, meld: Meld) -> tuple[int, ...]:
    """Each rank as which the card could join the meld."""
    if card.rank == JOKER:
        return meld.ends()
    return (card.low,) if meld.suit in ("", card.suit) and card.low in meld.ends() else ()


def melds_in(hand: Hand) -> list[Meld]:
    """Every meld that these cards can make: the sets by rank, then the runs by suit."""
    ranks: dict[int, list[Card]] = {}
    suits: dict[str, list[Card]] = {suit: [] for suit in (*SUITS, "")}
    for card in hand:
        ranks.setdefault(card.low, []).append(card)
        suits[card.suit].append(card)
    ranks.pop(JOKER, None)
    jokers = tuple(suits.pop(""))
    fewest = max(1, SHORTEST - len(jokers))
    found: list[Meld] = []
    for low in sorted(low for low, alike in ranks.items() if len(alike) >= fewest):
        found += _sets(tuple(ranks[low]), jokers)
    for cards in suits.values():
        if len(cards) >= fewest:
            found += _runs(tuple(cards), jokers)
    return found


@lru_cache(maxsize=1024)
def _sets(alike: Hand, jokers: Hand) -> list[Meld]:
    return [
        Meld(cards, "", alike[0].low)
        for size in (SHORTEST, FULL_SET)
        for cards in combinations(alike + jokers, size)
    ]


@lru_cache(maxsize=4096)
def _runs(cards: Hand, jokers: Hand) -> list[Meld]:
    suit, held = cards[0].suit, {card.low: card for card in cards}
    places = tuple([held.get(rank) for rank in range(KING + 1)])
    gaps = tuple([card is None for card in places])
    found = []
    for low in range(1, KING - SHORTEST + 2):
        for end in range(low + SHORTEST, KING + 2):
            if not (ways := _ways_to_fill(gaps[low:end], len(jokers))):
                break
            choices = places[low:end] + jokers
            found += [Meld(pick(choices), suit, low) for pick in ways]
    return found


@lru_cache(maxsize=2048)
def _ways_to_fill(gaps: tuple[bool, ...], jokers: int) -> list[Callable[[Hand], Hand]]:
    """Each way to put jokers in a run: in all its gaps, and maybe in place of other cards.

    A way picks the run's cards from its places followed by the jokers.
    """
    size, empty = len(gaps), {index for index, gap in enumerate(gaps) if gap}
    most = jokers if size <= LONGEST_PART else min(jokers, len(empty))
    return [
        itemgetter(*(dict(zip(wild, used)).get(index, index) for index in range(size)))
        for count in range(len(empty), most + 1)
        for wild in combinations(range(size), count)
        if empty.issubset(wild)
        for used in combinations(range(size, size + jokers), count)
    ]


_Priced = list[tuple[int, int]]  # melds as (value, a bit for each card)
_bit = {card: 1 << card for card in PACK_54}.__getitem__


def openers(melds: list[Meld], values: Values, needed: int) -> list[Meld]:
    """The melds that total what is needed, alone or with others that share no card with them."""
    priced = [(meld.value(values), sum(map(_bit, meld.cards))) for meld in melds]
    # In a large hand, the few melds with no joker nearly always settle it.
    first_joker = _bit(JOKERS[0])
    plain = sorted([meld for meld in priced if meld[1] < first_joker], reverse=True)
    return [
        meld
        for meld, (value, bits) in zip(melds, priced)
        if value >= needed
        or _reaches(plain, bits, needed - value)
        or _reaches(priced, bits, needed - value)
    ]


def _reaches(melds: _Priced, used: int, needed: int) -> bool:
    free = []
    for value, bits in melds:
        if not bits & used:
            if value >= needed:
                return True
            free.append((value, bits))
    while free:
        value, bits = free.pop()
        if _reaches(free, bits, needed - value):
            return True
    return False
