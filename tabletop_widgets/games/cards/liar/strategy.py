"""Tell the truth while you can, and call when the suit has run thin or a rival is about to win."""

from collections import Counter
from typing import Any

from ....engine import HIDDEN, Move
from ....engine.cards import JOKER
from ....engine.seats import Seat
from .rules import BELIEVE, CALL, State, is_true, owner

TRUE_CARDS = 15  # a suit and the jokers


def sensible(seat: Seat) -> Any:
    view: State = seat.view
    if view.asking:
        return CALL if seat.rng.random() < _suspicion(view) else BELIEVE
    hand = view.hands[seat.number]
    lengths = Counter(card.suit for card in hand)
    plain = [card for card in hand if card.rank != JOKER]
    if not view.pile:
        if not plain:
            return next(move for move in seat.moves if isinstance(move, Move))
        return max(plain, key=lambda card: lengths[card.suit] + seat.rng.random())
    honest = [card for card in hand if is_true(card, view.suit)]
    # With one true card left, bluff now and then, so as to go out on it.
    if honest and (len(honest) > 1 or len(hand) != 2 or seat.rng.random() < 0.5):
        return honest[0]
    return min(plain or hand, key=lambda card: (card.suit == view.suit, lengths[card.suit]))


def _suspicion(view: State) -> float:
    """How often to call."""
    player = owner(view, len(view.pile) - 1)
    held = len(view.hands[player])
    if not held:
        return 1
    seen = [card for card in (*view.hands[view.seat], *view.pile) if card is not HIDDEN]
    unseen = TRUE_CARDS - sum(is_true(card, view.suit) for card in seen)
    claims = sum(owner(view, index) == player for index in range(1, len(view.pile)))
    if claims > unseen:
        return 1
    expected = unseen * (held + claims) / (54 - len(seen))
    return min(0.9, max(0.04, 0.35 + 0.35 * (claims - expected)))
