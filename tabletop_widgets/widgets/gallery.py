"""The lobby: a gallery in which a game, its seats and its house rules are chosen with no code."""

import json
import re
from collections.abc import Sequence
from functools import cache
from random import SystemRandom
from typing import Any

import traitlets

from ..engine import Game, registry
from ..engine.options import Option
from ..engine.seats import bot
from ..games.catalogue import kind_of
from ..games.drawing import picture_of
from . import autosave
from .base import Reply
from .messages import BadMessage, field
from .opening import new_match
from .rules_panel import rules_html
from .table import Table, describe

RESUMABLE = 3


class Lobby(Table):
    """A table that shows the gallery whenever it has no match."""

    _catalogue = traitlets.Unicode("[]").tag(sync=True)

    def __init__(self, disable: Sequence[str] = ()) -> None:
        super().__init__(disable=disable, _catalogue=_catalogue())
        self._open_gallery()

    def _extras(self) -> dict[str, Any]:
        return super()._extras() | {"lobby": True}

    def _wake(self) -> None:
        if not self._sitting:
            self._open_gallery()
        super()._wake()

    def _open_gallery(self) -> None:
        self._leave()
        self._earlier = autosave.unfinished(limit=RESUMABLE)
        self.set_trait("revision", self.revision + 1)
        earlier = [describe(game) for game in self._earlier]
        self._backdrop = ""
        self._send_frame({"revision": self.revision, "gallery": True, "earlier": earlier})

    def _on_gallery_message(self, message: Any) -> None:
        self._open_gallery()

    def _on_rules_message(self, message: Any) -> Reply:
        if self._sitting:
            return super()._on_rules_message(message)
        return {"rules": rules_html(registry.game(field(message, "game", str)))}

    def _on_start_message(self, message: Any) -> Reply:
        game = registry.game(field(message, "game", str))
        players = [_player(seat) for seat in field(message, "seats", list)[:100]]
        options = {
            name: _value(game._option(name), typed)
            for name, typed in field(message, "options", dict).items()
        }
        # A rotation keeps neighbours, and so partners, as they were.
        first = SystemRandom().randrange(len(players)) if players and message.get("lots") else 0
        self._seat(new_match(game, players[first:] + players[:first], None, False, options))
        if message.get("lots"):
            return {"notice": f"{self.match.players[0].name} wins the draw for first place."}
        return None


def _player(seat: Any) -> Any:
    name, level = field(seat, "name", str), field(seat, "bot", str)
    return bot(level, name) if level else name


def _value(option: Option, typed: Any) -> Any:
    """What was typed in a box: nothing, a number, a list of numbers, or text."""
    if not isinstance(typed, str | int | float | None):
        raise BadMessage
    if not isinstance(typed, str) or isinstance(option.default, str):
        return typed
    words = re.split(r"[\s,;]+", typed.strip(" ,;()[]")) if typed.strip() else []
    if not all(re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]{1,15})?", word) for word in words):
        return typed
    numbers = tuple(map(json.loads, (re.sub(r"^(-?)0+(?=\d)", r"\1", word) for word in words)))
    if len(numbers) > 1 or isinstance(option.default, tuple):
        return numbers
    return numbers[0] if numbers else option.default


@cache
def _catalogue() -> str:
    return json.dumps([_entry(cls()) for cls in registry.GAMES.values()], ensure_ascii=False)


def _entry(game: Game) -> dict[str, Any]:
    return {
        "id": game.id,
        "title": game.title,
        "booklet": game.booklet_title,
        "summary": game.summary,
        "kind": kind_of(game),
        "minutes": game.minutes,
        "players": game.players,
        "counts": list(game.player_counts or [game.players]),
        "picture": picture_of(game),
        "options": [_control(name, option) for name, option in game._declared.items()],
        "presets": {
            title: {name: _typed(value) for name, value in rules.items()}
            for title, rules in game.presets.items()
        },
    }


def _control(name: str, option: Option) -> dict[str, Any]:
    control = {"name": name, "help": option.help, "value": _typed(option.default)}
    if isinstance(allowed := option.allowed, range):
        return control | {"range": (allowed[0], allowed[-1], allowed.step)}
    return (
        control | {"choices": list(map(_typed, allowed))}
        if isinstance(allowed, Sequence)
        else control
    )


def _typed(value: Any) -> Any:
    return ", ".join(map(str, value)) if isinstance(value, tuple) else value


def lobby(*, disable: Sequence[str] = ()) -> Lobby:
    """A gallery of all the games. Once one is picked, the lobby is its table.

    `disable` lists any of "hints", "odds", "review" and "undo".

    >>> tw.lobby()
    <Tabletop Widgets: run this cell to pick a game>
    """
    return Lobby(disable)
