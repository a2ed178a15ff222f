from functools import cache

from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.engine import THROW, Dice
from tabletop_widgets.engine.seats import Seat

from .rules import STOP, Seven

LAPSE = 0.25


def rollout_policy(seat: Seat) -> str:
    """Throw while that gains more than it risks; in the last turn of all, until ahead."""
    game, view = seat.game, seat.view
    assert isinstance(game, Seven)
    stake = view.play.at_risk
    if (gap := game.to_beat(view)) is not None:
        return THROW if stake <= gap else STOP
    if game.lose == "all":
        stake += view.totals[view.seat]
    return THROW if stake < _break_even(game.dice, game.unlucky) else STOP


def casual(seat: Seat) -> str:
    """Its nerves show: at times it banks too soon when ahead, and goes on too long when behind."""
    totals, mine = seat.view.totals, seat.view.totals[seat.number]
    assert isinstance(seat.game, Seven)
    is_last = seat.game.to_beat(seat.view) is not None
    if not is_last and min(totals) < max(totals) and seat.rng.random() < LAPSE:
        return STOP if mine == max(totals) else THROW
    return rollout_policy(seat)


@cache
def _break_even(dice: int, unlucky: int) -> float:
    """The stake at which one more throw gains, on average, as much as it loses."""
    sums = [(sum(throw), chance) for throw, chance in Dice(dice).outcomes()]
    gain = sum(points * chance for points, chance in sums if points != unlucky)
    return float(gain / sum(chance for points, chance in sums if points == unlucky))


STRATEGY = Strategy(rollout_policy=rollout_policy, casual=casual)
