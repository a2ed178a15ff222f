from typing import Any

from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.engine.seats import Seat

from .rules import BLACK, RED, reds_in

LAPSE = 0.5
EASY = 4  # cards left, which anyone can keep in mind


def rollout_policy(seat: Seat) -> Any:
    """Say the colour of which more cards are left."""
    lead = 2 * reds_in(seat.view.stock) - len(seat.view.stock)
    return RED if lead > 0 else BLACK if lead else seat.rng.choice(seat.moves)


strong = rollout_policy  # a guess does not change the pack, so the likelier colour is best play


def casual(seat: Seat) -> Any:
    """Until the very end, it often loses count."""
    forgets = len(seat.view.stock) > EASY and seat.rng.random() < LAPSE
    return seat.rng.choice(seat.moves) if forgets else rollout_policy(seat)


def reason(seat: Seat, move: Any) -> str:
    reds = reds_in(seat.view.stock)
    return f"the cards left are {reds} red and {len(seat.view.stock) - reds} black."


STRATEGY = Strategy(rollout_policy=rollout_policy, casual=casual, strong=strong, reason=reason)
