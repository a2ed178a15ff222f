from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

from .rules import BLACK, RED, State, reds_in

LAPSE = 0.5
EASY = 4  # cards left, which anyone can keep in mind


def rollout_policy(seat: Seat[State, str]) -> str:
    """Say the colour of which more cards are left."""
    lead = 2 * reds_in(seat.view.stock) - len(seat.view.stock)
    return RED if lead > 0 else BLACK if lead else seat.rng.choice(seat.moves)


def casual(seat: Seat[State, str]) -> str:
    """Until the very end, it often loses count."""
    forgets = len(seat.view.stock) > EASY and seat.rng.random() < LAPSE
    return seat.rng.choice(seat.moves) if forgets else rollout_policy(seat)


def reason(seat: Seat[State, str], move: str) -> str:
    reds = reds_in(seat.view.stock)
    blacks = len(seat.view.stock) - reds
    return tr("the cards left are {reds} red and {blacks} black.", reds=reds, blacks=blacks)


# A guess does not change the pack, so the likelier colour is best play.
STRATEGY = Strategy(
    rollout_policy=rollout_policy, casual=casual, strong=rollout_policy, reason=reason
)
