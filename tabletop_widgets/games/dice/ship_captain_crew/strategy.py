from typing import Any

from ....engine import Subset
from ....engine.seats import Seat
from ....parts.keeping import best_keep
from .rules import SAIL, ShipCaptainCrew

MILES = {face: face for face in range(1, 7)}
LAPSE = 0.3


def sensible(seat: Seat) -> Any:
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
    return sensible(seat)
