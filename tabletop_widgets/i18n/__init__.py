"""Text for players: a `Message` is written once in English, and rendered for each viewer."""

from .languages import ENGLISH, PSEUDO, Language, current, using
from .message import (
    Message,
    capitalised,
    counted,
    joined,
    listed,
    numeral,
    spoken,
    tr,
    tr_as,
    translated,
)

__all__ = [
    "ENGLISH", "PSEUDO", "Language", "Message", "capitalised", "counted", "current", "joined",
    "listed", "numeral", "spoken", "tr", "tr_as", "translated", "using",
]  # fmt: skip
