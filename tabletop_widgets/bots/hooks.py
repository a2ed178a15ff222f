"""What a game adds to the general players. Its `strategy.py` ends in `STRATEGY = Strategy(...)`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from tabletop_widgets.engine import Game
from tabletop_widgets.engine.gametype import game_type, siblings
from tabletop_widgets.engine.seats import Policy, Seat, choose

from .effort import Work

Figures = tuple[str, dict[Any, Any]]  # "win", "score" or a noun such as "chip"; each move's worth


@dataclass(frozen=True, kw_only=True)
class Strategy:
    # A reasonable move, found quickly. In a rollout, `seat.events` is empty.
    rollout_policy: Policy | None = None
    is_slow: bool = False  # the rollout policy can take more than a few milliseconds
    peeks: bool = False  # it would read hidden cards, if a rollout gave it the state for a view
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
    # Each seat's chance to win, by the strong bot's own method, given the game, a state and a share
    # of that bot's effort. None where it cannot say. With no `evaluate`, it must be exact.
    chances: Callable[[Any, Any, float], Work[list[float] | None]] | None = None
    # The `pimc.Search` that tests moves for a review, where the usual rollouts would mislead.
    tester: Any = None
    # About how much chance to win a seat gives up by playing the second move and not the first.
    regret: Callable[[Seat, Any, Any], float | None] | None = None

    @property
    def quick_policy(self) -> Policy | None:
        return None if self.is_slow else self.rollout_policy

    def needs_view(self, policy: Policy | None) -> bool:
        """Must a rollout hide the cards from this policy? That can be half of its time."""
        return self.peeks or policy is not self.rollout_policy


_GENERAL = Strategy()


def strategy_of(game: Game) -> Strategy:
    modules = siblings(game_type(game).packages, "strategy")
    found: Strategy = modules[0].STRATEGY if modules else _GENERAL
    if not game_type(game).has_own_policy:
        return found
    # An author's policy is checked as any strategy is, and is never trusted with hidden cards.
    policy = partial(choose, getattr(game, "rollout_policy"))  # noqa: B009
    return replace(found, rollout_policy=policy, casual=None, is_slow=False, peeks=True)
