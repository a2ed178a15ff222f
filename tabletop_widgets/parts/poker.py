"""Poker hands: the best five of up to seven cards, one hand at a time or many at once.

But for flushes, a hand's rank depends only on how many cards it has of each rank. So each card has
a key, the keys add up to those counts, and each sum is worked out once, when it is first met.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import comb
from typing import TYPE_CHECKING, Any

from tabletop_widgets.engine.cards import ACE, JACK, KING, PACK_52, QUEEN, RANK_NAMES, Card
from tabletop_widgets.i18n import Message, tr

if TYPE_CHECKING:
    from numpy.typing import NDArray

KINDS: tuple[str, ...] = (
    tr("high card"), tr("pair"), tr("two pair"), tr("three of a kind"), tr("straight"),
    tr("flush"), tr("full house"), tr("four of a kind"), tr("straight flush"),
)  # fmt: skip
HIGH, PAIR, TWO_PAIR, THREE, STRAIGHT, FLUSH, FULL_HOUSE, FOUR, STRAIGHT_FLUSH = range(9)
KIND_SHIFT = 20  # below the kind lie five ranks of four bits each
MOST_CARDS = 7

RANK_PLURALS = dict(enumerate(map(tr, ("2s", "3s", "4s", "5s", "6s", "7s", "8s", "9s", "10s")), 2))
RANK_PLURALS |= {JACK: tr("jacks"), QUEEN: tr("queens"), KING: tr("kings"), ACE: tr("aces")}
_NAMES = (
    tr("{rank} high"), tr("a pair of {ranks}"), tr("two pair, {ranks} and {others}"),
    tr("three {ranks}"), tr("a straight, {rank} high"), tr("a flush, {rank} high"),
    tr("a full house, {ranks} and {others}"), tr("four {ranks}"),
    tr("a straight flush, {rank} high"),
)  # fmt: skip


class Rank(int):
    """How good a poker hand is. The better hand is the greater number, and equal hands tie.

    >>> from tabletop_widgets import poker
    >>> hand = poker.rank("Ks Kd 7c 7h 2s")
    >>> hand.kind, hand.name
    ('two pair', 'two pair, kings and 7s')
    """

    __slots__ = ()

    @property
    def kind(self) -> str:
        return KINDS[self >> KIND_SHIFT]

    @property
    def ranks(self) -> tuple[int, ...]:
        """The ranks that settle a tie between hands of this kind, the weightiest first."""
        return tuple(rank for shift in (16, 12, 8, 4, 0) if (rank := self >> shift & 15))

    @property
    def name(self) -> str:
        ranks = self.ranks
        plurals = dict(zip(("ranks", "others"), map(RANK_PLURALS.get, ranks)))
        return Message(_NAMES[self >> KIND_SHIFT].template, rank=RANK_NAMES[ranks[0]], **plurals)

    spoken = name  # as a field of a message, it is named only when that is shown

    def __repr__(self) -> str:
        return f"<Rank: {self.name}>"

    def __str__(self) -> str:
        return self.name


def ranked(kind: int, ranks: Sequence[int]) -> Rank:
    value = kind
    for rank in ranks:
        value = value << 4 | rank
    return Rank(value << 4 * (5 - len(ranks)))


def by_sets(ranks: Iterable[int]) -> Rank:
    """The rank of one card or more, where straights and flushes do not count."""
    held = sorted(ranks, reverse=True)
    distinct = list(dict.fromkeys(held))
    groups = sorted(distinct, key=held.count, reverse=True)  # stable, so the higher comes first
    most, second = held.count(groups[0]), held.count(groups[1]) if len(groups) > 1 else 0
    if most == 4:
        kind, sets, kickers = FOUR, 1, 1
    elif most == 3:
        kind, sets, kickers = (FULL_HOUSE, 2, 0) if second > 1 else (THREE, 1, 2)
    elif most == 2:
        kind, sets, kickers = (TWO_PAIR, 2, 1) if second > 1 else (PAIR, 1, 3)
    else:
        kind, sets, kickers = HIGH, 1, 4
    return ranked(kind, groups[:sets] + sorted(groups[sets:], reverse=True)[:kickers])


def _straight(bits: int) -> int:
    """The top of the best straight among the ranks whose bits are set, or 0."""
    bits |= (bits >> ACE & 1) << 1  # the ace is low too
    return (bits & bits << 1 & bits << 2 & bits << 3 & bits << 4 | 1).bit_length() - 1


def _unsuited(ranks: Sequence[int]) -> Rank:
    sets = by_sets(ranks)
    top = _straight(sum([1 << rank for rank in set(ranks)]))
    return max(sets, ranked(STRAIGHT, [top])) if top else sets


def _ranks_in(bits: int) -> list[int]:
    return [rank for rank in range(ACE, 1, -1) if bits >> rank & 1]


def _suited(bits: int) -> Rank:
    """Five or more of one suit. Seven cards cannot hold these and a full house or four as well."""
    top = _straight(bits)
    return ranked(STRAIGHT_FLUSH, [top]) if top else ranked(FLUSH, _ranks_in(bits)[:5])


class _Memo(dict[int, Rank]):
    def __init__(self, work: Callable[[int], Rank]) -> None:
        self.work = work

    def __missing__(self, key: int) -> Rank:
        rank = self[key] = self.work(key)
        return rank


def _counted(key: int) -> Rank:
    return _unsuited([r for r in range(2, ACE + 1) for _ in range(key // _DIGITS[r] % 5)])


# A card's number is 16 times its suit plus its rank, and a hand's key is the sum of its cards'.
# From the top: a bit for each card, a base-5 digit for each rank, and four bits for each suit.
# Those start at 3, so that a fifth card of the suit sets the top one.
_DIGITS = {rank: 5 ** (rank - 2) for rank in range(2, ACE + 1)}
CARDS_SHIFT = 48
KEYS = [1 << CARDS_SHIFT + n | _DIGITS.get(n % 16, 0) << 16 | 1 << 4 * (n // 16) for n in range(64)]
NO_CARDS, _FIVE_OF_A_SUIT = 0x3333, 0x8888
_UNSUITED, _SUITED = _Memo(_counted), _Memo(_suited)


def strength(cards: Sequence[Card]) -> Rank:
    """The rank of one to seven different cards. It does not check them."""
    key = NO_CARDS
    for card in cards:
        key += KEYS[card]
    return rank_of_key(key)


def rank_of_key(key: int) -> Rank:
    if flush := key & _FIVE_OF_A_SUIT:
        return _SUITED[key >> CARDS_SHIFT + 4 * (flush.bit_length() - 4) & 0xFFFF]
    return _UNSUITED[key >> 16 & 0xFFFF_FFFF]


def best_five(cards: Sequence[Card]) -> list[Card]:
    """Five of the cards that make their best hand."""
    best, kept = strength(cards), list(cards)
    for card in cards:
        fewer = [other for other in kept if other != card]
        if len(kept) > 5 and strength(fewer) == best:
            kept = fewer
    return kept


# In a batch, a hand is a mask: a 64-bit number with a bit for each of its cards.

_LOW, _HIGH = range(2, 9), range(9, ACE + 1)
_HIGH_SHIFT, _COUNT_SHIFT = 17, 32  # 5 ** 7 is less than 2 ** 17
CHUNK = 16_384  # hands whose working stays in the processor's cache


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << card for card in cards)


def masks_of_every(cards: Sequence[Card], count: int) -> "NDArray[Any]":
    """Every way to choose `count` of the cards."""
    import numpy as np

    masks = np.zeros(1, np.int64)
    for size in range(count):  # those that use only the first n cards always come first
        masks = np.concatenate([masks[: comb(n, size)] | 1 << card for n, card in enumerate(cards)])
    return masks


def masks_of_rows(rows: "NDArray[Any]") -> "NDArray[Any]":
    """A mask for each row of places in PACK_52."""
    import numpy as np

    bits = np.array([1 << card for card in PACK_52], np.int64)
    masks = np.zeros(len(rows), np.int64)
    for start in range(0, len(rows), CHUNK):
        part = masks[start : start + CHUNK]
        for column in rows[start : start + CHUNK].astype(np.intp, copy=False).T:
            part |= bits.take(column)
    return masks


def strengths(masks: "NDArray[Any]") -> tuple["NDArray[Any]", "NDArray[Any]"]:
    """For each mask of up to seven cards, its `strength`, and how many cards it has."""
    import numpy as np

    keys, flushes, starts, places, unsuited = _tables()
    values, counts = np.empty(len(masks), np.int32), np.empty(len(masks), np.int8)
    for start in range(0, len(masks), CHUNK):
        part = slice(start, start + CHUNK)
        suits = [masks[part] >> 16 * suit + 2 & 0x1FFF for suit in range(4)]
        key = sum(map(keys.take, suits))
        low, high = key & (1 << _HIGH_SHIFT) - 1, key >> _HIGH_SHIFT & 0x3FFF
        best = unsuited.take(starts.take(low) + places.take(high))
        for suit in suits:
            np.maximum(best, flushes.take(suit), out=best)
        values[part], counts[part] = best, key >> _COUNT_SHIFT
    return values, counts


def _multisets(ranks: range) -> list[tuple[int, ...]]:
    """Every handful of these ranks, the smallest first."""
    every = (s for n in range(MOST_CARDS + 1) for s in combinations_with_replacement(ranks, n))
    return [held for held in every if all(held.count(rank) <= 4 for rank in held)]


def _base_5(held: Iterable[int], ranks: range) -> int:
    return sum(5 ** ranks.index(rank) for rank in held if rank in ranks)


@cache
def _tables() -> tuple["NDArray[Any]", ...]:
    """The counts of the low ranks pick a run of `unsuited`, and the high ranks a place in it."""
    import numpy as np

    keys, flushes = [], []
    for bits in range(0, 1 << 15, 4):
        held = _ranks_in(bits)
        counts = _base_5(held, _LOW) | _base_5(held, _HIGH) << _HIGH_SHIFT
        keys.append(counts | len(held) << _COUNT_SHIFT)
        flushes.append(_suited(bits) if len(held) >= 5 else 0)
    starts, places = np.zeros(5 ** len(_LOW), np.int32), np.zeros(5 ** len(_HIGH), np.int32)
    highs = _multisets(_HIGH)
    places[[_base_5(high, _HIGH) for high in highs]] = range(len(highs))
    unsuited: list[int] = []
    for low in _multisets(_LOW):
        starts[_base_5(low, _LOW)] = len(unsuited)
        for high in highs:
            if len(low) + len(high) > MOST_CARDS:
                break
            unsuited.append(_unsuited(low + high) if low or high else 0)
    tables = np.array(keys, np.int64), np.array(flushes, np.int32), starts, places
    return *tables, np.array(unsuited, np.int32)
