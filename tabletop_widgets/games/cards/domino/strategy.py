"""Open the way to your own far cards, and keep the other ways shut."""

from typing import Any

from ....engine.cards import Card
from ....engine.seats import Seat
from ....parts.hands import Hand
from .rules import START


def sensible(seat: Seat) -> Any:
    if len(seat.moves) == 1:
        return seat.moves[0]
    hand = seat.view.hands[seat.number]
    return max(seat.moves, key=lambda card: _worth(card, hand))


def _worth(card: Card, hand: Hand) -> float:
    beyond = range(1, card.low) if card.low < START else range(card.low + 1, 14)
    mine = [other.low for other in hand if other.suit == card.suit and other.low in beyond]
    reach = max((abs(low - card.low) for low in mine), default=0)
    # Rivals' cards on the way to ours must be played. Those further out are better left stuck.
    return 2 * (reach - len(mine)) + sum(mine) / 8 - (len(beyond) - reach) + card.low / 10
