from collections import Counter
from typing import Any

from ....engine.seats import Seat
from .rules import FEINT, TOUCH, WAIT, four_alike


def sensible(seat: Seat) -> Any:
    """Keep the rank that is most held, touch only when that is true, and feint now and then."""
    hand, luck = seat.view.hands[seat.number], seat.rng.random
    if WAIT not in seat.moves:
        counts = Counter(card.rank for card in hand)
        # Luck breaks ties, or two players could hoard each other's cards for ever.
        return min(hand, key=lambda card: counts[card.rank] + 1.2 * luck())
    if four_alike(hand):
        return TOUCH
    return FEINT if luck() * len(seat.view.hands) < 0.3 else WAIT
