from bisect import bisect_right
from functools import cache
from itertools import product

from ....engine import Move
from ....engine.seats import Seat
from .rules import STAY, Marathon, number, shortest_run


def sensible(seat: Seat) -> Move:
    """Never pass the line, and keep clear of places like 1112 to go, where few throws fit."""
    game, to_go = seat.game, seat.view.to_go[seat.number]
    assert isinstance(game, Marathon)
    after = {move: to_go if move == STAY else to_go - move[1] for move in seat.moves}
    return min((m for m in after if after[m] >= 0), key=lambda m: _turns(game, after[m]))


def _turns(game: Marathon, to_go: int) -> float:
    """A rough guess at the turns that are still needed."""
    if to_go <= 6:
        return 6 if to_go else 0
    dice = game.dice_for(to_go)
    waiting = 6**dice / bisect_right(_shortest_runs(dice), to_go)
    return 3 + 2 * dice + waiting + to_go / (5 * shortest_run(dice))


@cache
def _shortest_runs(dice: int) -> list[int]:
    """The shortest run that each throw allows."""
    return sorted(number(tuple(sorted(throw))) for throw in product(range(1, 7), repeat=dice))
