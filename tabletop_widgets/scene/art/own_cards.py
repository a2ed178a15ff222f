"""The cards of a user's game, which may be numbers, texts, tuples or records."""

from enum import Enum
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from tabletop_widgets.engine.cards import JOKERS, PACK_52, RANK_LETTERS, SUITS, NamedCard
from tabletop_widgets.engine.moves import words_of
from tabletop_widgets.engine.visibility import HIDDEN, fields_of

_RANKS = {11: ("jack", "в"), 12: ("queen", "д"), 13: ("king", "к"), 14: ("ace", "т", "1")}
SUIT_WORDS = {word: suit for suit in SUITS for word in (suit, suit[:-1], suit[0])}


class OwnCard(NamedTuple):
    """A card on the table. Copies of one card differ in their keys."""

    key: str
    face: Any  # one of our cards, or the words to write on it

    def __str__(self) -> str:
        return self.key

    @property
    def spoken(self) -> str:
        words: str = getattr(self.face, "spoken", self.face)
        return words


def written(value: Any) -> str:
    """A value in a few printable words, without brackets or the names of classes."""
    if isinstance(value, tuple | list) or fields_of(value):
        return " ".join(map(written, fields_of(value).values() or value))[:200]
    words = value.name if isinstance(value, Enum) and value is not HIDDEN else value
    return "" if value is None else "".join(filter(str.isprintable, str(words)[:200]))


def spelling(value: Any) -> str:
    """One word for a value, in whichever way a move spells it."""
    return "".join(words_of(written(value)))


def rank_words(rank: int) -> tuple[str, ...]:
    return str(rank), RANK_LETTERS.get(rank, "x").lower(), *_RANKS.get(rank, ())


def playing_card(value: Any) -> Any:
    """The card of ours that a value spells, as "10♥", (12, "spades") or "Ace of clubs" do."""
    if isinstance(value, NamedCard):
        return value
    return JOKERS[0] if "joker" in spelling(value) else _by_spelling().get(spelling(value))


@cache
def _by_spelling() -> dict[str, Any]:
    return {
        text: card
        for card, (suit, named) in product(PACK_52, SUIT_WORDS.items())
        for rank in (rank_words(card.rank) if named == card.suit else ())
        for text in (rank + suit, suit + rank, f"{rank}of{suit}")
    }
