from typing import Any

from ....engine.seats import Seat
from ....parts.trick_play import avoid_tricks
from ....parts.tricks import PLAY
from .rules import BARBU, HEARTS, QUEENS, SALAD, TRICKS, Barbu, parts_of

# From the contract that a hand of high cards fears least to the one that it fears most.
BY_DANGER = (TRICKS, QUEENS, HEARTS, BARBU, SALAD)


def sensible(seat: Seat) -> Any:
    game, view = seat.game, seat.view
    assert isinstance(game, Barbu)
    if view.phase == PLAY:
        parts = parts_of(view.terms.contract)
        return avoid_tricks(seat, lambda card: sum([game.cost(card, part) for part in parts]))
    hand = view.hands[seat.number]
    is_low = sum(card.rank for card in hand) < 8 * len(hand)
    return (max if is_low else min)(seat.moves, key=BY_DANGER.index)
