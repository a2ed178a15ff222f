from typing import Any

from ....engine.seats import Seat
from ....parts.memo import from_memory, recalled


def sensible(seat: Seat) -> Any:
    """It holds about the last dozen cards, and not surely, so that a child can win."""
    return from_memory(seat, recalled(seat, keep=0.93, study=1 / 3))


def strong(seat: Seat) -> Any:
    """It forgets nothing."""
    return from_memory(seat, recalled(seat, keep=1))
