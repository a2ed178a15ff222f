"""The engine: what a game is, and how one is played. It needs only the standard library."""

from .chance import Chance, Dice
from .errors import AmbiguousMove, IllegalMove, MalformedMove, SetupError, TabletopError
from .events import Event
from .moves import THROW, Move, Subset
from .options import fixed, option
from .race import Race
from .result import Result
from .rules import Game
from .stocks import Deal, Draw, Shuffle, without
from .turns import ANYONE, CHANCE, OVER
from .visibility import HIDDEN, Private, Secret

__all__ = [
    "ANYONE", "CHANCE", "HIDDEN", "OVER", "THROW", "AmbiguousMove", "Chance", "Deal", "Dice",
    "Draw", "Event", "Game", "IllegalMove", "MalformedMove", "Move", "Private", "Race", "Result",
    "Secret", "SetupError", "Shuffle", "Subset", "TabletopError", "fixed", "option",
    "without",
]  # fmt: skip
