"""The choices in Goose's variants, judged by how a lone goose fares."""

from functools import lru_cache
from typing import Any

from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

from .rules import DELAYS, START, STUCK, UNTHROWN, Goose, Meeting, cup

_WAITS = {end: 2 if delay == STUCK else delay for end, (delay, _) in DELAYS.items()}
_DISCOUNT = 0.9  # what a win is worth for each turn that it is put off, since rivals race too


def rollout_policy(seat: Seat) -> Any:
    return _ranked(seat)[0]


def casual(seat: Seat) -> Any:
    """It can tell the worst choices from the rest, and no more."""
    ranked = _ranked(seat)
    return seat.rng.choice(ranked[: (2 * len(ranked) + 2) // 3])


def reason(seat: Seat, move: Any) -> str | None:
    game: Any = seat.game
    if move != rollout_policy(seat):
        return None
    if isinstance(seat.view, Meeting):
        square = game.pushed_to(seat.view, move)
        return tr("of the squares in reach, {square} is the worst to be on.", square=square)
    return tr("of the free geese, it promises the quickest win.")


def _ranked(seat: Seat) -> list[Any]:
    """The moves, the best first."""
    game: Any = seat.game
    rules = game.overshoot, game.goose_moves, game.geese, game.flights, game.dice, game.squares
    if isinstance(seat.view, Meeting):
        hopes = _hopes(rules, None)
        return sorted(seat.moves, key=lambda push: hopes[game.pushed_to(seat.view, push)])
    return sorted(seat.moves, key=lambda claim: -_hopes(rules, claim[1])[UNTHROWN])


@lru_cache(maxsize=128)
def _hopes(rules: tuple[Any, ...], claim: int | None) -> dict[int, float]:
    """For a free goose on each square, a number that grows as its win gets nearer."""
    overshoot, goose_moves, geese, flights, dice, finish = rules
    game = Goose(
        1, overshoot=overshoot, goose_moves=goose_moves, geese=geese, dice=dice, squares=finish
    )
    steps = {began: _steps(game, began, claim, flights == "any") for began in range(finish)}
    steps[UNTHROWN] = _steps(game, START, claim, True)
    hopes = dict.fromkeys(steps, 0.0) | {finish: 1.0}
    for _ in range(15):
        for began in (*range(finish - 1, START, -1), UNTHROWN, START):
            hopes[began] = sum([hopes[end] * weight for end, weight in steps[began]])
    return hopes


def _steps(game: Goose, began: int, claim: int | None, flies: bool) -> list[tuple[int, float]]:
    """Where each throw ends, and its chance, lessened for the turns that it takes."""
    steps = []
    for dice, chance in cup(game.dice).outcomes():
        end = game.travel(0, began, dice, lambda red: red == claim, flies)
        end = began if end is None else end
        steps.append(
            (end, float(chance) * _DISCOUNT ** (1 + _WAITS.get(end, 0) * (end < game.squares)))
        )
    return steps


# The choices are worth too little for a search to tell them apart, so strong does not search.
STRATEGY = Strategy(
    rollout_policy=rollout_policy, casual=casual, strong=rollout_policy, reason=reason
)
