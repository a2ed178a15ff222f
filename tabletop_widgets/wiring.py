"""Gives the engine what it needs from the layers above it: games, bots, notations and pictures.

Each loads on first use, so that importing the package stays quick.
"""

from functools import cache
from typing import Any

from .engine import match, registry, seats
from .engine.match import Match, Notation
from .engine.seats import Policy
from .games.catalogue import game_class, index


def install() -> None:
    registry.plugins.game_ids, registry.plugins.game_class = index, game_class
    seats.plugins.policy = _policy_of_level
    match.plugins.notation, match.plugins.picture = _notation_for, _picture_of
    match.plugins.scene = _scene_of


@cache
def _policy_of_level(level: str) -> Policy:
    from .bots.levels import LEVELS

    return LEVELS[level]


def _notation_for(suffix: str) -> Notation | None:
    if suffix != ".pdn":
        return None
    from .games.strategy.draughts import pdn

    return pdn


def _scene_of(played: Match, seat: int | None) -> Any:
    from .scene.drawing import scene_of

    return scene_of(played, seat, seat or 0)


def _picture_of(played: Match, seat: int | None) -> str:
    from .scene.stills import of_table

    return of_table(_scene_of(played, seat))
