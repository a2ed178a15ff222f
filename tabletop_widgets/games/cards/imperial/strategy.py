from tabletop_widgets.engine.cards import JACK, Card
from tabletop_widgets.games.families.tricks.strategy import InPlay, Taker, Worth


class _Player(Taker):
    def lead(self, seat: InPlay, worth: Worth) -> Card:
        if (choice := super().lead(seat, worth)).rank >= JACK:
            return choice
        # The rival must trump a suit that they lack, so a long suit wears their trumps down.
        suits = [card.suit for card in seat.moves]
        return max(seat.moves, key=lambda card: (suits.count(card.suit), -worth(card), card.rank))


STRATEGY = _Player(lambda game, view: game.worth).strategy
