"""The faces of the Circus pack."""

from ..engine.cards import CircusCard
from .svg import Art, text


def circus_face(card: CircusCard) -> Art:
    return text(card.family, y=-20, size=14, fit=64) + text(card.role, y=20, size=14, fit=64)
