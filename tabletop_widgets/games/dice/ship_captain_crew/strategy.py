from typing import Any

from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.engine import Subset
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.parts.keeping import best_keep

from .rules import SAIL, ShipCaptainCrew

MILES = {face: face for face in range(1, 7)}
LAPSE = 0.3


def rollout_policy(seat: Seat) -> Any:
    """Sail as far as can be hoped; in the last turn of all, sail when that wins, and only then."""
    assert isinstance(seat.game, ShipCaptainCrew)
    cup, gap = seat.view.play.cup, seat.game.to_beat(seat.view)
    keep = best_keep(cup, MILES)
    if gap is None or gap == sum(cup.dice):
        return keep or SAIL
    return SAIL if sum(cup.dice) > gap else keep or Subset("keep", *cup.dice[1:])


def casual(seat: Seat) -> Any:
    """At times it is so glad of a crew that it sails at once."""
    assert isinstance(seat.game, ShipCaptainCrew)
    if seat.game.to_beat(seat.view) is None and seat.rng.random() < LAPSE:
        return SAIL
    return rollout_policy(seat)


STRATEGY = Strategy(rollout_policy=rollout_policy, casual=casual)
