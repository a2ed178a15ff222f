"""Start where your own run is longest and richest, and play board cards before their twins."""

from typing import Any

from ....engine.cards import JACK, KING, Card
from ....engine.seats import Seat
from .rules import BOARD, State


def sensible(seat: Seat) -> Any:
    view: State = seat.view
    game: Any = seat.game
    hand = view.hands[seat.number]

    def worth(card: Card) -> float:
        prize = view.chips[game.box(card)] if card in BOARD else 0
        return 4 + prize + (game.court_cost / 2 if card.low >= JACK else 0)

    if view.wanted:
        return max(seat.moves, key=worth)
    best = {card.low: worth(card) for card in sorted(hand, key=worth)}
    gone = [card.low for card in (*view.played, *hand)]

    def run_from(card: Card) -> float:
        total, rank = worth(card), card.low + 1
        while rank in best:
            total, rank = total + best[rank], rank + 1
        keeps_lead = rank > KING or gone.count(rank) == 4
        # Low cards are hard to be rid of later, since few runs pass through them.
        return total + 100 * keeps_lead + 2 * (KING - card.low)

    return max(seat.moves, key=run_from)
