"""Shed the lowest cards first, keep sets whole, and save the best for the end."""

from collections import Counter
from typing import Any

from ....engine.seats import Seat
from .rules import PASS, POWER, RANKS

HIGH = RANKS.index(2)


def sensible(seat: Seat) -> Any:
    held = Counter(POWER[card] for card in seat.view.hands[seat.number])
    plays = [move for move in seat.moves if move != PASS]
    # The plays come from low to high.
    whole = [move for move in plays if len(move.args) == held[POWER[move[1]]]]
    if not seat.view.top:
        # With two plays left, a high one wins the lead for the other.
        return whole[-1] if len(held) == 2 and max(held) >= HIGH else whole[0]
    strong = [move for move in plays if POWER[move[1]] >= HIGH - 2]
    return (whole or strong or [PASS])[0]
