"""A rollout policy for any score sheet: collect a face, then fill the row most above its par."""

from functools import lru_cache
from typing import Any

from tabletop_widgets.bots import last_round
from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.engine import Subset
from tabletop_widgets.engine.seats import Seat


@lru_cache(maxsize=8)
def _pars(game: Any) -> list[tuple[float, int]]:
    """For each row, what is a fair score, and what is the most."""
    throws, full = list(game.cups[-1].outcomes()), (0,) * len(game.rows)
    pars = []
    for row in range(len(game.rows)):
        points = [(game.points(row, dice, full), chance) for dice, chance in throws]
        most, mean = max(n for n, _ in points), float(sum(n * chance for n, chance in points))
        pars.append((min(0.8 * most, mean * (1 + game.throws) / 1.5), most))
    return pars


def rollout_policy(seat: Seat) -> Any:
    game: Any = seat.game
    sheet, cup, pars = seat.view.sheets[seat.number], seat.view.cup, _pars(game)
    points = {row: game.points(row, cup.dice, sheet) for row, p in enumerate(sheet) if p is None}
    best = max(points, key=lambda row: points[row] - pars[row][0])
    face = max(reversed(cup.dice), key=cup.dice.count)
    kept = (face,) * cup.dice.count(face)
    is_rare = pars[best][0] < points[best] / 3 and points[best] == pars[best][1]
    stands = not cup.throws or is_rare or kept == cup.dice
    return game.names[best] if stands else Subset("keep", *kept)


STRATEGY = Strategy(rollout_policy=rollout_policy, chances=last_round.chances)
