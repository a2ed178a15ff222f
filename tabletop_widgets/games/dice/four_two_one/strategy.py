from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from ....engine.seats import Seat
from ....parts.dice import Cup, Throw
from .rules import DICE, STAND, FourTwoOne, ladder

THROWS = [[(throw, float(chance)) for throw, chance in dice.outcomes()] for dice in DICE]
USUAL_VALUE = 2.5  # roughly what a winning hand is worth


def sensible(seat: Seat) -> Any:
    """Keep the dice that shed the most chips in this round, on average."""
    game, cup = seat.game, seat.view.cup
    assert isinstance(game, FourTwoOne)
    shown = sorted(filter(None, seat.view.hands), key=game.ranks.__getitem__)
    worth = _planner(game.named, (*shown[:1], *shown[-1:]), game.players - len(shown) - 1)
    return max(seat.moves, key=lambda m: worth(cup.dice if m == STAND else m.args, cup.throws))


@lru_cache(maxsize=512)
def _planner(
    named: tuple[int, ...], shown: tuple[Throw, ...], later: int
) -> Callable[[Throw, int], float]:
    """What it is worth to hold some dice, with so many throws left for the rest."""
    shed = _chips_shed(ladder(named), shown, later)

    @cache
    def holding(kept: Throw, throws: int) -> float:
        if len(kept) == 3:
            return shed[kept]
        outcomes = THROWS[3 - len(kept)]
        return sum(p * choosing(tuple(sorted(kept + new)), throws - 1) for new, p in outcomes)

    @cache
    def choosing(hand: Throw, throws: int) -> float:
        return max([shed[hand], *(holding(k.args, throws) for k in Cup(hand, 0, throws).keeps())])

    return holding


def _chips_shed(
    values: dict[Throw, int], shown: tuple[Throw, ...], later: int
) -> dict[Throw, float]:
    """For each hand, against the lowest and highest `shown` and the players who throw `later`."""
    order, chances = {hand: rank for rank, hand in enumerate(values)}, dict(THROWS[3])
    low, high = (order[shown[0]], order[shown[1]]) if shown else (len(order), -1)
    risk = max(values[shown[1]] if shown else 0, USUAL_VALUE if later else 0)
    shed, below = {}, 0.0
    for hand, rank in order.items():
        beaten = below**3  # a later player's hand is taken for the best of three throws
        shed[hand] = (rank > high) * beaten**later * values[hand]
        shed[hand] -= (rank < low) * (1 - beaten) ** later * risk
        below += chances[hand]
    return shed
