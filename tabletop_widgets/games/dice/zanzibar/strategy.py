from typing import Any

from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.parts.keeping import best_keep

from .rules import STOP, Zanzibar

LAPSE = 0.3


def rollout_policy(seat: Seat) -> Any:
    """Play for the most points; in the last turn of all, stop as soon as that wins."""
    game, cup = seat.game, seat.view.play
    assert isinstance(game, Zanzibar)
    gap = game.to_beat(seat.view)
    if gap is not None and game.points(cup.dice) > gap:
        return STOP
    return best_keep(cup, game.worth) or STOP


def casual(seat: Seat) -> Any:
    """At times it is content with one good die, and leaves its other throws unused."""
    game, cup = seat.game, seat.view.play
    assert isinstance(game, Zanzibar)
    is_fair = game.points(cup.dice) > max(game.worth.values())
    if is_fair and game.to_beat(seat.view) is None and seat.rng.random() < LAPSE:
        return STOP
    return rollout_policy(seat)


STRATEGY = Strategy(rollout_policy=rollout_policy, casual=casual)
