"""The cards themselves, which both rules and scenes must know."""

from collections.abc import Iterable
from typing import Any, Self

from tabletop_widgets.i18n import tr

from .errors import SetupError, quoted
from .moves import words_of

SUITS = ("clubs", "diamonds", "spades", "hearts")  # colours alternate in a sorted hand
JACK, QUEEN, KING, ACE, JOKER = 11, 12, 13, 14, 15
RANK_LETTERS = dict(zip(range(2, 15), "23456789TJQKA"))
RANK_NAMES: dict[int, str] = dict(
    enumerate(map(tr, ("2", "3", "4", "5", "6", "7", "8", "9", "10")), 2)
)
RANK_NAMES |= {JACK: tr("jack"), QUEEN: tr("queen"), KING: tr("king"), ACE: tr("ace")}
RANK_NAMES[JOKER] = tr("joker")
SUIT_NAMES = dict(zip(SUITS, (tr("clubs"), tr("diamonds"), tr("spades"), tr("hearts"))))

_COURT_LETTERS = dict(zip((JACK, QUEEN, KING, ACE), map(tr, ("J", "Q", "K", "A"))))

_BY_TEXT: dict[str, Any] = {}


def rank_index(rank: int) -> str:
    """What the corner of a card shows."""
    return _COURT_LETTERS.get(rank, str(rank))


class NamedCard(int):
    """A card of any pack: a number that sorts it, with a text and a name. Each exists once."""

    text: str
    spoken: str

    def __new__(cls, code: int, text: str, spoken: str, **facts: Any) -> Self:
        self = _BY_TEXT[text.casefold()] = super().__new__(cls, code)
        vars(self).update(facts, text=text, spoken=spoken)
        return self

    def __repr__(self) -> str:
        return self.text

    __str__ = __repr__

    def __format__(self, spec: str) -> str:
        return format(self.text, spec)

    def __reduce__(self) -> tuple[Any, ...]:
        return card, (self.text,)


class Card(NamedCard):
    """A playing card. It reads `As`, `Td` or `7h`; the jokers are `X1` and `X2`."""

    rank: int  # 2 to 14, ace high; a joker is 15
    low: int  # the rank with the ace as 1
    suit: str  # one of SUITS; "" for a joker
    red: bool


def _card(suit: str, rank: int) -> Card:
    return Card(
        16 * SUITS.index(suit) + rank,
        RANK_LETTERS[rank] + suit[0],
        tr("the {rank} of {suit}", rank=RANK_NAMES[rank], suit=SUIT_NAMES[suit]),
        rank=rank,
        low=1 if rank == ACE else rank,
        suit=suit,
        red=suit in ("diamonds", "hearts"),
    )


PACK_52: tuple[Card, ...] = tuple(_card(suit, rank) for suit in SUITS for rank in RANK_LETTERS)
JOKERS: tuple[Card, ...] = tuple(
    Card(64 + n, f"X{n}", tr("a joker"), rank=JOKER, low=JOKER, suit="", red=n == 1) for n in (1, 2)
)
PACK_54 = PACK_52 + JOKERS
PACK_32 = tuple(card for card in PACK_52 if card.rank >= 7)


def find_card(text: str) -> Any:
    """The card with this text, or None."""
    return _BY_TEXT.get(" ".join(words_of(text)))


def card(text: str) -> Any:
    """The card with this text. Raises `SetupError` if there is none."""
    if (found := find_card(text)) is None:
        raise SetupError(f"{quoted(text)} is not a card. Cards read like As, Td, 10♦ or 7h.")
    return found


def cards(text: str | Iterable[Any]) -> tuple[Any, ...]:
    """The cards that a text such as "As Td" names, in the order given."""
    return tuple(map(card, words_of(text) if isinstance(text, str) else map(str, text)))
