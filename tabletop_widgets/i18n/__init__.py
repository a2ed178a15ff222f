"""Text for players: a `Message` is written once in English, and rendered for each viewer."""

from .languages import ENGLISH, PSEUDO, Language, current, using
from .message import Message, capitalised, counted, joined, listed, spoken, tr, translated

__all__ = [
    "ENGLISH", "PSEUDO", "Language", "Message", "capitalised", "counted", "current", "joined",
    "listed", "spoken", "tr", "translated", "using",
]  # fmt: skip
