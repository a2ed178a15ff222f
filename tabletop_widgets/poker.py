"""Rank poker hands, and count exactly how often one beats another.

Cards are text, such as "As Td 7h" or "A♠ 10♦ 7♥", or a list of such cards.

>>> tw.poker.rank("Ks Kd 7c 7h 2s").name
'two pair, kings and 7s'
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from tabletop_widgets.engine.cards import PACK_52, Card
from tabletop_widgets.engine.cards import cards as _cards
from tabletop_widgets.engine.errors import SetupError, quoted
from tabletop_widgets.parts import poker as _poker
from tabletop_widgets.parts.poker import CARDS_SHIFT, KINDS, NO_CARDS, Rank, rank_of_key

if TYPE_CHECKING:
    from numpy.typing import NDArray

__all__ = ["KINDS", "PACK", "Equity", "Rank", "equity", "kind_of", "rank", "rank_many"]

PACK: tuple[str, ...] = tuple(map(str, PACK_52))

_BY_TEXT = dict(zip(PACK, PACK_52))
_KEYS = {str(card): _poker.KEYS[card] for card in PACK_52}
_HAND = range(5, _poker.MOST_CARDS + 1)


class Equity(NamedTuple):
    """The boards that a hand wins, loses and ties.

    >>> from tabletop_widgets import poker
    >>> poker.Equity(won=6, lost=3, tied=1).share
    Fraction(13, 20)
    """

    won: int
    lost: int
    tied: int

    @property
    def share(self) -> Fraction:
        """Its share of the pot on average, with a tie as a half."""
        return Fraction(2 * self.won + self.tied, 2 * sum(self))


def rank(cards: str | Iterable[Any]) -> Rank:
    """The best five-card hand among five to seven cards. The better hand is the greater.

    >>> rank("As Ks Qs Js Ts 2d 2c")
    <Rank: a straight flush, ace high>
    >>> rank("2c 2d 5h 4s 3c") > rank("Ac Kd Qh Js 9c")
    True
    """
    words: Any = cards.split() if type(cards) is str else cards
    try:
        count, key = len(words), NO_CARDS
        for word in words:
            key += _KEYS[word]
        if 5 <= count == (key >> CARDS_SHIFT).bit_count() <= 7:  # a card given twice carries
            return rank_of_key(key)
    except (KeyError, TypeError):  # not in the usual spelling
        pass
    return _poker.strength(_read(cards, _HAND, "A hand has 5, 6 or 7 cards"))


def rank_many(hands: Any) -> "NDArray[Any]":
    """An array with the `rank` of each hand, as plain numbers.

    `hands` is a list of hands. Far quicker is a NumPy array with a row for each hand, and for each
    card its place in PACK, from 0 to 51.

    >>> values = rank_many(["Ac Ad Ah 7s 7c", "2c 3c 4c 5c 7d"])
    >>> [Rank(value).name for value in values]
    ['a full house, aces and 7s', '7 high']
    """
    import numpy as np

    if isinstance(hands, str) or not isinstance(hands, Iterable):
        raise SetupError(f"Give a list of hands, or an array of them, not {quoted(hands)}.")
    if not isinstance(hands, np.ndarray) or (hands.ndim and hands.dtype.kind in "UO"):
        return np.array([rank(hand) for hand in hands], np.int32)
    if hands.ndim != 2 or hands.shape[1] not in _HAND or hands.dtype.kind not in "iu":
        raise SetupError(
            "An array of hands has a row of 5, 6 or 7 whole numbers for each; "
            f"this one holds {hands.dtype} and has the shape {hands.shape}."
        )
    if hands.size and not 0 <= hands.min() <= hands.max() < len(PACK):
        raise SetupError("In an array, a card is its place in PACK: a number from 0 to 51.")
    values, counts = _poker.strengths(_poker.masks_of_rows(hands))
    if len(short := np.flatnonzero(counts != hands.shape[1])):
        row = " ".join(PACK[place] for place in hands[short[0]])
        raise SetupError(f"Row {short[0]} has the same card twice: {row}.")
    return values


def kind_of(ranks: Any) -> Any:
    """The place in KINDS of a rank, or of each in an array of them.

    >>> import numpy as np
    >>> packs = np.random.default_rng(1).random((1000, 52)).argsort()
    >>> KINDS[np.bincount(kind_of(rank_many(packs[:, :7]))).argmax()]
    'pair'
    """
    try:
        return ranks >> _poker.KIND_SHIFT
    except TypeError:
        raise SetupError(f"Give what rank or rank_many returned, not {quoted(ranks)}.") from None


def equity(hand: str | Iterable[Any], other: str | Iterable[Any], board: Any = "") -> Equity:
    """How one hold'em hand fares against another, over every way to complete the board.

    >>> equity("Ac Ad", "Ks Kh")
    Equity(won=1388072, lost=317694, tied=6538)
    >>> equity("Ac Ad", "Ks Kh", board="Kd 7c 2s 9h")
    Equity(won=2, lost=42, tied=0)
    """
    pairs = [_read(cards, (2,), "A hold'em hand has 2 cards") for cards in (hand, other)]
    shared = _read(board, range(6), "A board has at most 5 cards")
    seen = _different([*pairs[0], *pairs[1], *shared])
    boards = _poker.masks_of_every([c for c in PACK_52 if c not in seen], 5 - len(shared))
    ours, theirs = (_poker.strengths(boards | _poker.mask_of(p + shared))[0] for p in pairs)
    won, lost = int((ours > theirs).sum()), int((ours < theirs).sum())
    return Equity(won, lost, len(boards) - won - lost)


def _read(given: Any, sizes: Sequence[int], rule: str) -> list[Card]:
    try:
        words = given.split() if isinstance(given, str) else given if type(given) is list else None
        cards = [_BY_TEXT[str(word)] for word in words]  # type: ignore[union-attr]
    except (KeyError, TypeError):  # not in the usual spelling
        if not isinstance(given, Iterable):
            raise SetupError(f"Give cards such as 'As Td', not {quoted(given)}.") from None
        cards = list(_cards(given))
        if strays := [card for card in cards if card not in PACK_52]:
            raise SetupError(f"{strays[0]} is not one of the 52 cards of poker.") from None
    if len(cards) not in sizes:
        raise SetupError(f"{rule}, but {quoted(given)} has {len(cards)}.")
    return _different(cards)


def _different(cards: list[Card]) -> list[Card]:
    if len(set(cards)) < len(cards):
        twice = max(cards, key=cards.count)
        raise SetupError(f"{twice} is given twice, but a pack has only one of each card.")
    return cards
