from typing import Any

from ....bots import memory
from ....engine.seats import Seat

strong, reason, deals = memory.strong, memory.reason, memory.deals


def sensible(seat: Seat) -> Any:
    """It holds only the last three or four cards well, so that a child can win."""
    return memory.from_memory(seat, memory.recalled(seat, keep=0.75))
