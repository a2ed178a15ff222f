"""Classic race, strategy, card and dice games that play in Jupyter and teach probability."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING, Any

from .engine import (
    CHANCE,
    OVER,
    AmbiguousMove,
    Dice,
    Draw,
    Game,
    IllegalMove,
    MalformedMove,
    Private,
    Result,
    Secret,
    TabletopError,
    option,
)
from .engine.match import Match
from .engine.registry import GAMES, game
from .engine.registry import PROVIDERS as _PROVIDERS
from .engine.seats import bot

if TYPE_CHECKING:
    from . import art, pictures, poker
    from .analysis.best import solve
    from .analysis.distribution import Distribution
    from .analysis.exact import odds
    from .analysis.simulation import simulate
    from .analysis.tournaments import tournament
    from .bots.reviews import review
    from .classroom.results import read_results
    from .engine.conformance import check
    from .games.strategy.draughts.pdn import read_pdn
    from .parts.sheet import Row, ScoreSheet
    from .widgets.classroom.experiments import experiment, mystery_die
    from .widgets.classroom.pools import pool
    from .widgets.classroom.questions import question
    from .widgets.gallery import lobby
    from .widgets.opening import play, resume

__version__ = "0.1.0"

__all__ = [
    "CHANCE",
    "GAMES",
    "OVER",
    "AmbiguousMove",
    "Dice",
    "Distribution",
    "Draw",
    "Game",
    "IllegalMove",
    "MalformedMove",
    "Match",
    "Private",
    "Result",
    "Row",
    "ScoreSheet",
    "Secret",
    "TabletopError",
    "art",
    "bot",
    "check",
    "experiment",
    "game",
    "lobby",
    "mystery_die",
    "odds",
    "option",
    "pictures",
    "play",
    "poker",
    "pool",
    "question",
    "read_pdn",
    "read_results",
    "resume",
    "review",
    "simulate",
    "solve",
    "tournament",
]

_PROVIDERS.update(games=f"{__name__}.games.catalogue", bots=f"{__name__}.bots.levels")
_PROVIDERS["drawing"] = f"{__name__}.games.drawing"
_PROVIDERS[".pdn"] = f"{__name__}.games.strategy.draughts.pdn"

# These load on first use, so that a script pays for neither Jupyter nor NumPy until it needs them.
_LAZY = {
    "Distribution": "analysis.distribution",
    "odds": "analysis.exact",
    "simulate": "analysis.simulation",
    "tournament": "analysis.tournaments",
    "review": "bots.reviews",
    "solve": "analysis.best",
    "Row": "parts.sheet",
    "ScoreSheet": "parts.sheet",
    "check": "engine.conformance",
    "read_results": "classroom.results",
    "experiment": "widgets.classroom.experiments",
    "mystery_die": "widgets.classroom.experiments",
    "pool": "widgets.classroom.pools",
    "question": "widgets.classroom.questions",
    "lobby": "widgets.gallery",
    "play": "widgets.opening",
    "read_pdn": "games.strategy.draughts.pdn",
    "resume": "widgets.opening",
}


def __getattr__(name: str) -> Any:
    if name in ("art", "pictures", "poker"):
        return _import_module(f"{__name__}.{name}")
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(_import_module(f"{__name__}.{_LAZY[name]}"), name)
    return value


def __dir__() -> list[str]:
    return list(__all__)
