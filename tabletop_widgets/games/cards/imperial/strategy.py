from ....engine.cards import JACK, Card
from ....engine.seats import Seat
from ....parts.trick_play import take_tricks
from .rules import Imperial


def sensible(seat: Seat) -> Card:
    game = seat.game
    assert isinstance(game, Imperial)
    choice = take_tricks(seat, game.worth)
    if seat.view.trick or choice.rank >= JACK:
        return choice
    # The rival must trump a suit that they lack, so a long suit wears their trumps down.
    suits = [card.suit for card in seat.moves]
    return max(seat.moves, key=lambda card: (suits.count(card.suit), -game.worth(card), card.rank))
