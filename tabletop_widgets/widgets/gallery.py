"""The lobby: a gallery in which a game, its seats and its house rules are chosen with no code."""

import json
import re
from collections.abc import Sequence
from functools import cache
from random import SystemRandom
from typing import Any

import traitlets

from ..engine import Game, SetupError, registry
from ..engine.options import Option
from ..engine.seats import bot, seated
from ..games.catalogue import kind_of
from ..games.drawing import picture_of
from . import autosave
from .base import Reply
from .earlier import Earlier
from .messages import BadMessage, field
from .opening import new_match
from .rules_panel import rules_html
from .table import Table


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
        self._find_earlier()
        self.set_trait("revision", self.revision + 1)
        self._seated, self._backdrop = self.revision, ""
        self._redraw()

    def _find_earlier(self) -> None:
        if self._sitting:
            super()._find_earlier()
        else:
            self._earlier = Earlier(autosave.unfinished(self._folder))

    def _redraw(self) -> None:
        if self._sitting:
            super()._redraw()
        else:
            earlier = self._earlier.rows()
            self._send_frame({"revision": self.revision, "gallery": True, "earlier": earlier})

    def _on_gallery_message(self, message: Any) -> None:
        self._open_gallery()

    def _on_rules_message(self, message: Any) -> Reply:
        if self._sitting:
            return super()._on_rules_message(message)
        game = _chosen(message)
        return {"rules": rules_html(game), "game": game.id}

    def _on_start_message(self, message: Any) -> Reply:
        players = seated([_player(seat) for seat in field(message, "seats", list)[:100]])
        # A rotation keeps neighbours, and so partners, as they were.
        first = SystemRandom().randrange(len(players)) if players and message.get("lots") else 0
        self._seat(new_match(_chosen(message), players[first:] + players[:first], None, False, {}))
        if message.get("lots"):
            return {"notice": f"{self.match.players[0].name} wins the draw for first place."}
        return None


def _chosen(message: Any) -> Game:
    """The game as the form has set it up."""
    game = registry.game(field(message, "game", str))
    typed = field(message, "options", dict).items()
    options = {name: _value(game._option(name), value) for name, value in typed}
    try:
        return game.with_options(len(field(message, "seats", list)), **options)
    except SetupError as error:
        raise SetupError(_as_on_the_form(str(error), game)) from None


def _as_on_the_form(refusal: str, game: Game) -> str:
    """A refusal, with each option under the label that the form gives it."""

    def label(found: re.Match[str]) -> str:
        option = game._declared.get(found[0].strip("`="))
        return f"“{option.help}”{' at ' * found[0].endswith('=')}" if option else found[0]

    # A name may be an ordinary word too, so it counts only where it is used as a name.
    as_name = r"\w+=|\w+_\w+|\w+(?= has \d| from \d| at \d| allows| and \w+ both| both set)"
    return re.sub(rf"(?<!\ba )\b(?:{as_name})|`\w+`", label, refusal)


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
