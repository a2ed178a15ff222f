from typing import Any

from ....engine.seats import Seat
from .rules import BLACK, RED, reds_in

LAPSE = 0.5
EASY = 4  # cards left, which anyone can keep in mind


def sensible(seat: Seat) -> Any:
    """Say the colour of which more cards are left."""
    lead = 2 * reds_in(seat.view.stock) - len(seat.view.stock)
    return RED if lead > 0 else BLACK if lead else seat.rng.choice(seat.moves)


strong = sensible  # a guess does not change the pack, so the likelier colour is best play


def casual(seat: Seat) -> Any:
    """Until the very end, it often loses count."""
    forgets = len(seat.view.stock) > EASY and seat.rng.random() < LAPSE
    return seat.rng.choice(seat.moves) if forgets else sensible(seat)


def reason(seat: Seat, move: Any) -> str:
    reds = reds_in(seat.view.stock)
    return f"the cards left are {reds} red and {len(seat.view.stock) - reds} black."
