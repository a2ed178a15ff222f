from ....engine.cards import Card
from ....engine.seats import Seat
from ....parts.trick_play import take_tricks
from .rules import worth


def sensible(seat: Seat) -> Card:
    return take_tricks(seat, worth)
