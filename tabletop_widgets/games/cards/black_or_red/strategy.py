from typing import Any

from ....engine.seats import Seat
from .rules import BLACK, RED, reds_in


def sensible(seat: Seat) -> Any:
    """Say the colour of which more cards are left."""
    lead = 2 * reds_in(seat.view.stock) - len(seat.view.stock)
    return RED if lead + seat.rng.random() > 0.5 else BLACK
