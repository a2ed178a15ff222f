"""Keep what matches, tell the truth where it is enough, and doubt big claims."""

from typing import Any, cast

from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.engine import Subset
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

from . import reading
from .rules import ACCEPT, CHALLENGE, CLAIMS, EXCHANGE, JUDGING, LOOKING, LiarsPoker, State, worth


def rollout_policy(seat: Seat[State, Any]) -> Any:
    view = seat.view
    if view.phase == JUDGING:
        return CHALLENGE if seat.rng.random() < reading.doubt(view.claim) else ACCEPT
    return _exchange(seat) or _claim(seat, 4)


def strong(seat: Seat[State, Any]) -> Any:
    """It follows the hand from the last time that it saw it, through each exchange and claim."""
    view = seat.view
    if view.phase != JUDGING:
        return _exchange(seat) or _claim(seat, 2)
    true, beaten = reading.chances(seat)
    # Accepting wins or loses only if the next player challenges in turn.
    accepting = max(reading.doubt(view.claim + 1), 0.3) * (2 * beaten - 1)
    return CHALLENGE if 1 - 2 * true > accepting else ACCEPT


def reason(seat: Seat[State, Any], move: Any) -> str:
    view = seat.view
    if view.phase == JUDGING:
        p, q = reading.chances(seat)
        return tr("I put the claim at {p:.0%} to be true, and you at {q:.0%} to beat it.", p=p, q=q)
    if move[0] == EXCHANGE:
        return tr("those cards match nothing, and new ones may.")
    if move in CLAIMS[: worth(view.cards) + 1]:
        return tr("it is true, so a challenge would pay you.")
    return tr("you have to bluff, and a small step is the easiest to believe.")


def _exchange(seat: Seat[State, Any]) -> Subset | None:
    view = seat.view
    ranks = [card.rank for card in view.cards]
    odd = sorted((c for c in view.cards if ranks.count(c.rank) == 1), key=lambda c: c.rank)
    spare = odd[: min(cast(LiarsPoker, seat.game).exchange, 4)]
    return Subset(EXCHANGE, *sorted(spare)) if spare and view.phase == LOOKING else None


def _claim(seat: Seat, steps: int) -> Any:
    """A bluff may go up by a few steps, so that it looks like any other claim."""
    truth, last = worth(seat.view.cards), seat.view.claim
    bluff = min(last + seat.rng.randint(1, steps), len(CLAIMS) - 1)
    return CLAIMS[truth if truth > last else bluff]


STRATEGY = Strategy(rollout_policy=rollout_policy, strong=strong, reason=reason)
