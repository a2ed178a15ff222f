"""A card table for games that spread their cards across its whole width."""

from .card_table import MIDDLE, CardTable
from .svg import Point

MOST_PLAYERS = 5  # with more, some must sit at the sides


class WideTable(CardTable):
    """Everyone but the viewer sits along the far edge, if there is room."""

    @property
    def is_wide(self) -> bool:
        return bool(self.scene.game.players <= MOST_PLAYERS)

    def spot(self, seat: int) -> Point:
        players = self.scene.game.players
        place = (seat - self.scene.anchor) % players
        if not place or not self.is_wide:
            return super().spot(seat)
        return MIDDLE + (place - players / 2) * (600 / (players - 1)), 86
