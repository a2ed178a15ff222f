"""What each move would do to the board, so that a page can show a press before Python answers.

A forecast is worked out from the mover's view alone, and never from the match's state or seed.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from tabletop_widgets.engine import CHANCE, Dice
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.rules import determinized, has_secrets
from tabletop_widgets.scene.drawing import scene_of
from tabletop_widgets.scene.schema import Item

from .schema import Forecast
from .screen import Screen

SLICE = 0.01  # seconds of forecasting, for which a press may have to wait
_LOOKS = ("art", "x", "y", "angle", "scale")


def forecasts(screen: Screen, moves: Sequence[str]) -> Iterator[tuple[str, Forecast]]:
    """Each move with its forecast, which is empty if the move cannot be tried."""
    forecaster = None
    for move in moves:
        forecast = Forecast(gone=[], items=[], dice=[])
        with suppress(Exception, SystemExit):  # a fault in the rules is told if the move is made
            if screen.match.turn == screen.viewer:
                forecaster = forecaster or _Forecaster(screen)
                forecast = forecaster.forecast(move)
        yield move, forecast


class _Forecaster:
    def __init__(self, screen: Screen) -> None:
        match, scene = screen.match, screen.scene()
        self.screen, self.offers = screen, scene.offers
        self.shown = {item["key"]: item for item in scene.items}
        self.guess = match.supposing(determinized(match.game, scene.view, Random(0)))

    def forecast(self, move: str) -> Forecast:
        self.guess.rewind(len(self.screen.match.history))
        self.guess.push(move)
        items = self._items()
        if has_secrets(self.guess.game):
            items = self._pressed_only(move, items)
        keys = {item["key"] for item in items}
        return {
            "gone": [key for key in self.shown if key not in keys],
            "items": [(at, change) for at, i in enumerate(items) if (change := self._change(i))],
            "dice": self._dice() if _throws_next(self.guess) else [],
        }

    def _items(self) -> list[Item]:
        return scene_of(self.guess, self.screen.viewer, self.screen.anchor).items

    def _pressed_only(self, move: str, items: list[Item]) -> list[Item]:
        """The board with only the pressed items moved. The rest may depend on guessed cards."""
        pressed = {key for offer in self.offers if offer["move"] == move for key in offer["keys"]}
        moved = [item for item in items if item["key"] in pressed]
        still = [item for key, item in self.shown.items() if key not in pressed]
        return still + [{**i, "art": self.shown[i["key"]]["art"], "effect": ""} for i in moved]

    def _change(self, item: Item) -> Item | None:
        """The item if it looks different, without its words or any art that the page has."""
        old = self.shown.get(item["key"])
        if old and all(item.get(field) == old.get(field) for field in _LOOKS):
            return None
        change = item.copy()
        change.pop("label", None)
        change.pop("why", None)
        if old and old["art"] == item["art"]:
            change["art"] = ""
        return change

    def _dice(self) -> list[str]:
        self.guess.advance()
        return [item["key"] for item in self._items() if item.get("effect") == "tumble"]


def _throws_next(match: Match) -> bool:
    """Will dice now be thrown for the mover, with no further press?"""
    return match.turn == CHANCE and match.actor is None and isinstance(match.chance(), Dice)
