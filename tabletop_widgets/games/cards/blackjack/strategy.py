"""Basic strategy for one pack, a dealer who stands on every 17, and doubling after a split."""

from typing import Any

from ....engine.seats import Seat
from .rules import (
    BETTING,
    DECLINE,
    DOUBLE,
    HIT,
    INSURING,
    SPLIT,
    STAND,
    SURRENDER,
    VALUES,
    State,
    hard_total,
    total,
)

# Against which upcards, with the ace as 1.
ANY = range(1, 11)
SPLITS = {
    1: ANY,
    2: range(2, 8),
    3: range(2, 9),
    4: range(4, 7),
    6: range(2, 8),
    7: range(2, 9),
    8: ANY,
    9: (2, 3, 4, 5, 6, 8, 9),
}
HARD_DOUBLES = {8: range(5, 7), 9: range(2, 7), 10: range(2, 10), 11: ANY}
SOFT_DOUBLES = dict.fromkeys(range(13, 17), range(4, 7)) | {
    17: range(2, 7),
    18: range(3, 7),
    19: range(6, 7),
}


def sensible(seat: Seat) -> Any:
    view: State = seat.view
    if view.phase == BETTING:
        return min(seat.moves, key=lambda bet: abs(bet[1] - view.chips[seat.number] / 10))
    if view.phase == INSURING:
        return DECLINE
    cards, up = view.hands[view.at].cards, VALUES[view.dealer[0]]
    points, first = total(cards), VALUES[cards[0]]
    soft = points != hard_total(cards)
    if SPLIT in seat.moves and up in SPLITS.get(first, ()):
        return SPLIT
    hopeless = (points == 16 and up in (1, 10)) or (points, first, up) == (14, 7, 10)
    if SURRENDER in seat.moves and hopeless and not soft:
        return SURRENDER
    if DOUBLE in seat.moves and up in (SOFT_DOUBLES if soft else HARD_DOUBLES).get(points, ()):
        return DOUBLE
    enough = (19 if up >= 9 else 18) if soft else 12 if 4 <= up <= 6 else 13 if up in (2, 3) else 17
    return STAND if points >= enough else HIT
