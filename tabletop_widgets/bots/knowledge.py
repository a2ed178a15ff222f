"""What a game's own `strategy.py` adds to the general players."""

from typing import Any

from ..engine import Game
from ..engine.registry import provider


def knowledge(game: Game, name: str) -> Any:
    return getattr(provider("games").sibling(game, "strategy"), name, None)
