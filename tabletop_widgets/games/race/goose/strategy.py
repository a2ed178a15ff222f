"""The choices in Goose's variants, judged by how a lone goose fares."""

from functools import lru_cache
from typing import Any

from ....engine.seats import Seat
from .rules import DELAYS, FINISH, START, STUCK, TWO_DICE, Goose, Meeting

_THROWS = [(dice, float(chance)) for dice, chance in TWO_DICE.outcomes()]
_PATIENCE = 0.9  # what a win is worth for each turn that it is put off, since rivals race too


def sensible(seat: Seat) -> Any:
    return _ranked(seat)[0]


strong = sensible  # the choices are worth too little for a search to tell them apart


def casual(seat: Seat) -> Any:
    """It can tell the worst choices from the rest, and no more."""
    ranked = _ranked(seat)
    return seat.rng.choice(ranked[: (2 * len(ranked) + 2) // 3])


def reason(seat: Seat, move: Any) -> str | None:
    game: Any = seat.game
    if move != sensible(seat):
        return None
    if isinstance(seat.view, Meeting):
        return f"of the squares in reach, {game.pushed_to(seat.view, move)} is the worst to be on."
    return "of the free geese, it promises the quickest win."


def _ranked(seat: Seat) -> list[Any]:
    """The moves, the best first."""
    game: Any = seat.game
    rules = game.overshoot, game.goose_moves, game.geese
    if isinstance(seat.view, Meeting):
        hopes = _hopes(*rules, None)
        return sorted(seat.moves, key=lambda push: hopes[game.pushed_to(seat.view, push)])
    return sorted(seat.moves, key=lambda claim: -_hopes(*rules, claim[1])[START])


@lru_cache(maxsize=128)
def _hopes(
    overshoot: str, goose_moves: str, geese: tuple[int, ...], claim: int | None
) -> list[float]:
    """For a free goose on each square, a number that grows as its win gets nearer."""
    game = Goose(1, overshoot=overshoot, goose_moves=goose_moves, geese=geese)
    waits = {end: 2 if delay == STUCK else delay for end, (delay, _) in DELAYS.items()}
    steps = []
    for began in range(FINISH):
        walks = [(game.travel(0, began, dice, lambda red: red == claim), p) for dice, p in _THROWS]
        ends = [(began if end is None else end, p) for end, p in walks]
        steps.append([(end, p * _PATIENCE ** (1 + waits.get(end, 0))) for end, p in ends])
    hopes = [0.0] * FINISH + [1.0]
    for _ in range(15):
        for began in reversed(range(FINISH)):
            hopes[began] = sum([hopes[end] * weight for end, weight in steps[began]])
    return hopes
