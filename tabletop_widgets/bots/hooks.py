"""What a game adds to the general players. Its `strategy.py` ends in `STRATEGY = Strategy(...)`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from tabletop_widgets.engine import Game
from tabletop_widgets.engine.gametype import game_type, siblings
from tabletop_widgets.engine.seats import Policy, Seat

Figures = tuple[str, dict[Any, Any]]  # "win", "score" or a noun such as "chip"; each move's worth


@dataclass(frozen=True, kw_only=True)
class Strategy:
    # A reasonable move, found quickly. In a rollout, `seat.events` is empty.
    rollout_policy: Policy | None = None
    is_slow: bool = False  # the rollout policy can take more than a few milliseconds
    casual: Policy | None = None
    strong: Policy | None = None
    # How good an unfinished position is for seat 0, for alpha-beta. About ±100 is a won game.
    evaluate: Callable[[Any, Any], float] | None = None
    # Endless determinizations that agree with all that the seat has seen.
    deals: Callable[[Seat], Iterator[Any]] | None = None
    # Can a puzzle still be won, given the game, a state and a deadline? None if that is unknown.
    outlook: Callable[[Any, Any, float | None], bool | None] | None = None
    reason: Callable[[Seat, Any], str | None] | None = None  # for a hint: a true clause
    figures: Callable[[Seat], Figures | None] | None = None

    @property
    def quick_policy(self) -> Policy | None:
        return None if self.is_slow else self.rollout_policy


_GENERAL = Strategy()


def strategy_of(game: Game) -> Strategy:
    modules = siblings(game_type(game).packages, "strategy")
    found: Strategy = modules[0].STRATEGY if modules else _GENERAL
    return found
