"""The three levels of play, from a few general players and what each game's `strategy.py` knows."""

from dataclasses import replace
from time import monotonic
from typing import Any

from ..engine import Game
from ..engine.rules import has_secrets
from ..engine.seats import Seat, Strategy
from ..parts.sheet import ScoreSheet
from . import alphabeta, playouts, sheets, solved, tree
from .knowledge import knowledge

CASUAL_STEPS = 300  # of playouts, in a game that brings no rule of thumb
STRONG_STEPS = 12_000
STRONG_POSITIONS = 6_000
TREE_STEPS = 30_000
LEAST_SECONDS = 0.1  # of search at a table, or a solve that overran would leave a move at random


def rule_of_thumb(game: Game) -> Strategy | None:
    return knowledge(game, "sensible") or (
        sheets.sensible if isinstance(game, ScoreSheet) else None
    )


def random_move(seat: Seat) -> Any:
    return seat.rng.choice(seat.moves)


def casual(seat: Seat) -> Any:
    if len(seat.moves) == 1:
        return seat.moves[0]
    sensible = knowledge(seat.game, "casual") or rule_of_thumb(seat.game)
    return sensible(seat) if sensible else playouts.best_move(seat, None, CASUAL_STEPS)


def strong(seat: Seat) -> Any:
    game = seat.game
    if len(seat.moves) == 1:
        return seat.moves[0]
    if own := knowledge(game, "strong"):
        return own(seat)
    if evaluate := knowledge(game, "evaluate"):
        return alphabeta.best_move(seat, evaluate, STRONG_POSITIONS)
    if (move := solved.best_move(seat)) is not None:
        return move
    seat = replace(seat, deadline=seat.deadline and max(seat.deadline, monotonic() + LEAST_SECONDS))
    if (habit := rule_of_thumb(game)) or has_secrets(game):
        return playouts.best_move(seat, habit, STRONG_STEPS)
    return tree.best_move(seat, TREE_STEPS)


LEVELS: dict[str, Strategy] = {"random": random_move, "casual": casual, "strong": strong}
