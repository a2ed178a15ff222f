"""Keep what matches, tell the truth where it is enough, and doubt big claims."""

from typing import Any, cast

from ....engine import Subset
from ....engine.seats import Seat
from ....parts.poker import HIGH, PAIR, THREE, TWO_PAIR
from .rules import (
    ACCEPT,
    CHALLENGE,
    CLAIMS,
    EXCHANGE,
    JUDGING,
    LADDER,
    LOOKING,
    LiarsPoker,
    State,
    worth,
)


def sensible(seat: Seat) -> Any:
    view: State = seat.view
    if view.phase == JUDGING:
        kind, rank = LADDER[view.claim]
        doubt = {HIGH: 0, PAIR: 0.025 * rank, TWO_PAIR: 0.55, THREE: 0.7}.get(kind, 1)
        return CHALLENGE if seat.rng.random() < doubt else ACCEPT
    if view.phase == LOOKING:
        ranks = [card.rank for card in view.cards]
        odd = sorted((c for c in view.cards if ranks.count(c.rank) == 1), key=lambda c: c.rank)
        if spare := odd[: min(cast(LiarsPoker, seat.game).exchange, 4)]:
            return Subset(EXCHANGE, *sorted(spare))
    # A bluff goes up by a little more than it must, so that it looks like any other claim.
    truth, bluff = worth(view.cards), view.claim + 1 + int(seat.rng.random() * 4)
    return CLAIMS[truth if truth > view.claim else min(bluff, len(CLAIMS) - 1)]
