from ....engine.cards import Card
from ....engine.seats import Seat
from ....parts.trick_play import avoid_tricks
from .rules import Polignac


def sensible(seat: Seat) -> Card:
    assert isinstance(seat.game, Polignac)
    return avoid_tricks(seat, seat.game.cost)
