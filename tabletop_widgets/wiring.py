"""The engine's plugins. Each loads on first use, so that importing the package stays quick."""

from collections.abc import Collection
from functools import cache

from .engine.match import Match
from .engine.plugins import Notation
from .engine.seats import Policy
from .games.catalogue import game_class, index

__all__ = ["bot", "game_class", "game_ids", "notation", "picture"]


def game_ids() -> Collection[str]:
    return index()


@cache
def bot(level: str) -> Policy:
    from .bots.levels import LEVELS

    return LEVELS[level]


def notation(suffix: str) -> Notation | None:
    if suffix != ".pdn":
        return None
    from .games.strategy.draughts import pdn

    return pdn


def picture(match: Match, seat: int | None) -> str:
    from .scene.drawing import scene_of
    from .scene.stills import of_table

    return of_table(scene_of(match, seat, seat or 0))
