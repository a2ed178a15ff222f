"""Classic race, strategy, card and dice games that play in Jupyter and teach probability."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING, Any

from . import wiring as _wiring
from .engine import (
    CHANCE,
    HIDDEN,
    OVER,
    AmbiguousMove,
    Deal,
    Dice,
    Draw,
    Game,
    IllegalMove,
    MalformedMove,
    Move,
    Private,
    Result,
    Secret,
    Shuffle,
    Subset,
    TabletopError,
    option,
)
from .engine.cards import PACK_52 as _PACK_52
from .engine.match import Match
from .engine.registry import GAMES, game
from .engine.seats import bot

if TYPE_CHECKING:
    from . import art, pictures, poker
    from .analysis.describe import describe
    from .analysis.markov import markov
    from .analysis.odds import odds
    from .analysis.simulate import simulate
    from .analysis.solve import solve
    from .analysis.stats.distribution import Distribution, d
    from .analysis.stats.named import binomial, geometric, hypergeometric
    from .analysis.sweep import sweep
    from .analysis.tournament.play import tournament
    from .coach.hints import hint
    from .coach.review import review
    from .engine.conformance import check
    from .games.families.scoresheet.rules import Row, ScoreSheet
    from .games.strategy.draughts.pdn import read_pdn
    from .teaching.files.results import read_results
    from .widgets.playing import lobby, play
    from .widgets.records import records
    from .widgets.resume import resume
    from .widgets.room import host
    from .widgets.tasks import experiment, mystery_die, pool, question, sampler

__version__ = "0.1.0"

CARDS = _PACK_52
"""The 52 playing cards, by suit and then by rank. Each prints as `As`, `Td` or `7h`.

A card has a `rank` from 2 to 14 with the ace high, a `suit` such as "spades", and a `spoken` name.
"""

__all__ = [
    "CARDS",
    "CHANCE",
    "GAMES",
    "HIDDEN",
    "OVER",
    "AmbiguousMove",
    "Deal",
    "Dice",
    "Distribution",
    "Draw",
    "Game",
    "IllegalMove",
    "MalformedMove",
    "Match",
    "Move",
    "Private",
    "Result",
    "Row",
    "ScoreSheet",
    "Secret",
    "Shuffle",
    "Subset",
    "TabletopError",
    "art",
    "binomial",
    "bot",
    "check",
    "d",
    "describe",
    "experiment",
    "game",
    "geometric",
    "hint",
    "host",
    "hypergeometric",
    "lobby",
    "markov",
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
    "records",
    "resume",
    "review",
    "sampler",
    "simulate",
    "solve",
    "sweep",
    "tournament",
]

_wiring.install()

# These load on first use, so that a script pays for neither Jupyter nor NumPy until it needs them.
_LAZY = {
    "Distribution": "analysis.stats.distribution",
    "d": "analysis.stats.distribution",
    "hint": "coach.hints",
    "describe": "analysis.describe",
    "markov": "analysis.markov",
    "sweep": "analysis.sweep",
    "odds": "analysis.odds",
    "simulate": "analysis.simulate",
    "solve": "analysis.solve",
    "tournament": "analysis.tournament.play",
    "review": "coach.review",
    "check": "engine.conformance",
    "read_results": "teaching.files.results",
    "read_pdn": "games.strategy.draughts.pdn",
    **dict.fromkeys(("binomial", "geometric", "hypergeometric"), "analysis.stats.named"),
    **dict.fromkeys(("Row", "ScoreSheet"), "games.families.scoresheet.rules"),
    **dict.fromkeys(("experiment", "mystery_die", "pool", "question", "sampler"), "widgets.tasks"),
    **dict.fromkeys(("lobby", "play"), "widgets.playing"),
    "records": "widgets.records",
    "resume": "widgets.resume",
    "host": "widgets.room",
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
