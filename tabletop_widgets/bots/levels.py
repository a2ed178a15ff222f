"""The three levels of play, from a few general players and what each game's `strategy.py` knows."""

from dataclasses import replace
from time import monotonic
from typing import Any

from tabletop_widgets.engine.errors import MissingLibrary
from tabletop_widgets.engine.rules import has_secrets
from tabletop_widgets.engine.seats import Policy, Seat

from . import solved
from .effort import Work, finished
from .hooks import strategy_of
from .search import alphabeta, mcts, pimc

CASUAL_STEPS = 300  # of rollouts, in a game that brings no policy for them
STRONG_STEPS = 12_000
STRONG_POSITIONS = 6_000
MCTS_STEPS = 30_000
LEAST_SECONDS = 0.1  # of search at a table, or a solve that overran would leave a move at random


def random_move(seat: Seat) -> Any:
    return seat.rng.choice(seat.moves)


def casual(seat: Seat) -> Any:
    if len(seat.moves) == 1:
        return seat.moves[0]
    own = strategy_of(seat.game)
    return (own.casual or own.rollout_policy or pimc.Search(None, CASUAL_STEPS))(seat)


def strong(seat: Seat) -> Any:
    return finished(thinking(seat))


def thinking(seat: Seat) -> Work[Any]:
    """The strong bot's move. The general searches can pause, since a user's rules may be slow."""
    try:
        return seat.moves[0] if len(seat.moves) == 1 else (yield from _best_move(seat))
    except MissingLibrary:
        return casual(seat)


def _best_move(seat: Seat) -> Work[Any]:
    own = strategy_of(seat.game)
    if own.strong:
        return own.strong(seat)
    if own.evaluate:
        return alphabeta.best_move(seat, own.evaluate, STRONG_POSITIONS)
    if (move := solved.best_move(seat)) is not None:
        return move
    seat = replace(seat, deadline=seat.deadline and max(seat.deadline, monotonic() + LEAST_SECONDS))
    if own.rollout_policy or has_secrets(seat.game):
        return (yield from pimc.Search(own.rollout_policy, STRONG_STEPS).thinking(seat))
    return (yield from mcts.grown(seat, MCTS_STEPS)).best_move()


LEVELS: dict[str, Policy] = {"random": random_move, "casual": casual, "strong": strong}
