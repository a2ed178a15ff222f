"""Every stake favours the bank, so stake little, on what is least likely to be turned."""

from collections import Counter
from typing import Any, cast

from ....engine import Move
from ....engine.seats import Seat
from .rules import DONE, Basset, State


def sensible(seat: Seat) -> Any:
    if seat.moves[-1] == DONE:
        return DONE
    view: State = seat.view
    hand, feature = view.hands[seat.number], cast(Basset, seat.game).match
    seen = (*hand, *view.turned, *(stake.card for stake in view.stakes))
    gone = Counter(getattr(card, feature) for card in seen)
    return Move("stake", max(hand, key=lambda card: gone[getattr(card, feature)]), 1)
