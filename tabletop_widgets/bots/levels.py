"""The three levels of play."""

from typing import Any

from ..engine import Game
from ..engine.registry import provider
from ..engine.seats import Seat, Strategy


def random_move(seat: Seat) -> Any:
    return seat.moves[int(seat.rng.random() * len(seat.moves))]


def rule_of_thumb(game: Game) -> Strategy | None:
    return getattr(provider("games").sibling(game, "strategy"), "sensible", None)


def sensible_move(seat: Seat) -> Any:
    return (rule_of_thumb(seat.game) or random_move)(seat)


LEVELS: dict[str, Strategy] = {
    "random": random_move,
    "casual": sensible_move,
    "strong": sensible_move,
}
