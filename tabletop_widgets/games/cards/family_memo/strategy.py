from typing import Any

from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.families.memory import strategy as memory

strong, reason, deals = memory.strong, memory.reason, memory.deals


def rollout_policy(seat: Seat) -> Any:
    """It holds about the last dozen cards, and not surely, so that a child can win."""
    return memory.from_memory(seat, memory.recalled(seat, keep=0.93, study=1 / 3))


STRATEGY = Strategy(rollout_policy=rollout_policy, strong=strong, deals=deals, reason=reason)
