from typing import Any

from ....engine import Move
from ....engine.cards import JOKER, Card
from ....engine.seats import Seat
from .rules import AGAIN


def sensible(seat: Seat) -> Any:
    """Stay in the longest suit, and keep the cards that go on anything for last."""
    suits = [card.suit for card in seat.view.hands[seat.number]]

    def merit(move: Any) -> float:
        if isinstance(move, Move):
            return suits.count(move[1]) - 20
        if not isinstance(move, Card):
            return -99
        if move.rank == JOKER:
            return -10
        return suits.count(move.suit) + 5 * (move.rank == AGAIN and suits.count(move.suit) > 1)

    return max(seat.moves, key=merit)
