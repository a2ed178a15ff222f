"""Hands and stocks, kept as sorted tuples so that their order hides nothing."""

from collections.abc import Iterable
from typing import Any

from tabletop_widgets.engine import Game, without

from .seats import put

Hand = tuple[Any, ...]
Hands = tuple[Hand, ...]


def joined(hand: Hand, cards: Iterable[Any]) -> Hand:
    return tuple(sorted((*hand, *cards)))


def less(hand: Hand, card: Any) -> Hand:
    rest = [*hand]
    rest.remove(card)
    return tuple(rest)


def give(hands: Hands, seat: int, cards: Iterable[Any]) -> Hands:
    return put(hands, seat, joined(hands[seat], cards))


def take(hands: Hands, seat: int, cards: Iterable[Any]) -> Hands:
    return put(hands, seat, without(hands[seat], cards))


def undealt(stock: Hand, hands: Hands) -> Hand:
    """What a deal leaves in the stock."""
    return without(stock, (card for hand in hands for card in hand))


def tell_draw(game: Game, seat: int, cards: Hand) -> None:
    """Name drawn cards to their owner, and only count them for the rest."""
    game.say(
        "{who} draws {cards}.",
        only=seat,
        otherwise="{who} draws {count:card}.",
        who=seat,
        cards=cards,
        count=len(cards),
    )
