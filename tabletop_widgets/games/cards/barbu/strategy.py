from functools import lru_cache
from typing import Any

from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.games.families.tricks.rules import State
from tabletop_widgets.games.families.tricks.strategy import Dodger, Worth

from .rules import BARBU, HEARTS, QUEENS, SALAD, TRICKS, Barbu, parts_of

# From the contract that a hand of high cards fears least to the one that it fears most.
BY_DANGER = (TRICKS, QUEENS, HEARTS, BARBU, SALAD)


def _contract(seat: Seat) -> Any:
    hand = seat.view.hands[seat.number]
    is_low = sum(card.rank for card in hand) < 8 * len(hand)
    return (max if is_low else min)(seat.moves, key=BY_DANGER.index)


def _cost(game: Barbu, view: State) -> Worth:
    return _cost_in(game, view.terms.contract)


@lru_cache(maxsize=32)
def _cost_in(game: Barbu, contract: str) -> Worth:
    parts = parts_of(contract)
    return {card: sum(game.cost(card, part) for part in parts) for card in game.pack}.__getitem__


STRATEGY = Dodger(_cost, _contract).strategy
