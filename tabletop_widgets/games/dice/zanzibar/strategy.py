from typing import Any

from ....engine.seats import Seat
from ....parts.keeping import best_keep
from .rules import STOP, Zanzibar


def sensible(seat: Seat) -> Any:
    """Play for the most points; in the last turn of all, stop as soon as that wins."""
    game, cup = seat.game, seat.view.play
    assert isinstance(game, Zanzibar)
    gap = game.to_beat(seat.view)
    if gap is not None and game.points(cup.dice) > gap:
        return STOP
    return best_keep(cup, game.worth) or STOP
