from typing import Any

from ....engine import Move
from ....engine.cards import ACE, KING, Card
from ....engine.seats import Seat
from ....parts.trick_play import take_tricks
from ....parts.tricks import PLAY, hand_of
from .rules import EXCHANGE, JOIN, KEEP, SIT_OUT, SWAP

ENOUGH = 0.5  # tricks that a hand should promise, to be worth the risk of a rams


def sensible(seat: Seat) -> Any:
    view = seat.view
    if view.phase == PLAY:
        return take_tricks(seat)
    hand, trumps = hand_of(view, seat.number), view.trumps
    worst = min(hand, key=lambda card: (card.suit == trumps, card.rank))
    if view.terms.exchanging:
        is_better = worst.suit != trumps or worst.rank < view.turned.rank
        return Move(EXCHANGE, worst) if is_better else KEEP
    if SIT_OUT in seat.moves and sum(_promise(card, trumps) for card in hand) < ENOUGH:
        return SIT_OUT
    return JOIN if worst.suit == trumps or worst.rank == ACE else Move(SWAP, worst)


def _promise(card: Card, trumps: str) -> float:
    if card.suit == trumps:
        return 1 - 0.09 * (ACE - card.rank)
    return {ACE: 0.5, KING: 0.2}.get(card.rank, 0)
