from typing import Any

from ....engine import Move
from ....engine.cards import ACE, JACK, Card
from ....engine.seats import Seat
from ....parts.trick_play import take_tricks
from ....parts.tricks import PLAY
from .rules import PASS, worth

ENOUGH = 50  # such as the jack, two small trumps and an ace


def sensible(seat: Seat) -> Any:
    view = seat.view
    if view.phase == PLAY:
        return take_tricks(seat, lambda card: worth(card, view.trumps))
    hand = (*view.hands[seat.number], view.turned)

    def promise(move: Any) -> int:
        if move == PASS:
            return ENOUGH
        trumps = move[1] if isinstance(move, Move) else view.trumps
        return sum(_promise(card, trumps) for card in hand)

    return max(seat.moves, key=promise)


def _promise(card: Card, trumps: str) -> int:
    if card.suit == trumps:
        return {JACK: 24, 9: 16, ACE: 12}.get(card.rank, 9)
    return {ACE: 9, 10: 3}.get(card.rank, 0)
