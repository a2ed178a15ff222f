"""The three levels of play."""

from typing import Any

from ..engine.registry import provider
from ..engine.seats import Seat, Strategy


def random_move(seat: Seat) -> Any:
    return seat.moves[int(seat.rng.random() * len(seat.moves))]


def sensible_move(seat: Seat) -> Any:
    knowledge = provider("games").sibling(seat.game, "strategy")
    return getattr(knowledge, "sensible", random_move)(seat)


LEVELS: dict[str, Strategy] = {
    "random": random_move,
    "casual": sensible_move,
    "strong": sensible_move,
}
