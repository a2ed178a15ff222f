"""The lobby: a gallery in which a game, its seats and its house rules are chosen with no code."""

import json
import re
from collections.abc import Sequence
from functools import cache
from random import SystemRandom
from typing import Any

from tabletop_widgets.engine import Game, SetupError, registry
from tabletop_widgets.engine.errors import reason
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.options import Option, OptionName
from tabletop_widgets.engine.rules import option_of
from tabletop_widgets.engine.seats import bot, seated
from tabletop_widgets.games.catalogue import kind_of
from tabletop_widgets.i18n import Language, Message, capitalised, tr, using
from tabletop_widgets.i18n.message import localised, reworded
from tabletop_widgets.scene.drawing import picture_of

from .earlier import Earlier
from .protocol import BadMessage, Client, Json, Reply, field, on
from .rules_panel import rules_html, shown
from .table import ANYONE, Place, TableSession


class LobbySession(TableSession):
    """A table that shows the gallery whenever it has no match."""

    def open_gallery(self) -> None:
        self.clear()
        self._find_earlier()
        for client, old in self.places.items():
            self.places[client] = Place(old.revision + 1, old.revision + 1)
        self._redraw()

    def _find_earlier(self) -> None:
        if self.has_match:
            super()._find_earlier()
        elif self.autosaves:
            self._earlier = Earlier(self.autosaves.unfinished())

    def _frame(self, client: Client) -> Json:
        is_host = client.role == "host"
        if self.has_match:
            return super()._frame(client) | {"lobby": is_host}
        earlier = self._earlier.rows() if is_host else []
        return {"revision": self.places[client].revision, "gallery": True, "earlier": earlier}

    @on("gallery", "host")
    def _gallery(self, client: Client, message: Json) -> None:
        self.open_gallery()

    @on("rules", *ANYONE)
    def _rules(self, client: Client, message: Json) -> Reply:
        if self.has_match:
            return super()._rules(client, message)
        game = _chosen(message)
        return {"rules": rules_html(game), "game": game.id}

    @on("start", "host")
    def _start(self, client: Client, message: Json) -> Reply:
        players = seated([_player(seat) for seat in field(message, "seats", list)[:100]])
        # A rotation keeps neighbours, and so partners, as they were.
        first = SystemRandom().randrange(len(players)) if players and message.get("lots") else 0
        self.seat(Match(_chosen(message), players=players[first:] + players[:first], paced=True))
        if message.get("lots"):
            return {"notice": tr("{name} wins the draw for first place.", name=players[first].name)}
        return None


def _chosen(message: Json) -> Game:
    """The game as the form has set it up."""
    game = registry.game(field(message, "game", str))
    typed = field(message, "options", dict).items()
    options = {name: _value(option_of(game, name), value) for name, value in typed}
    try:
        return game.with_options(len(field(message, "seats", list)), **options)
    except SetupError as error:
        raise SetupError(reworded(reason(error), lambda part: _labelled(part, game))) from None


def _labelled(part: Any, game: Game) -> Any:
    """A part of a refusal, with an option under the label that the form gives it."""
    if isinstance(part, OptionName):
        return tr("“{label}”", label=option_of(game, part).help)
    is_setting = isinstance(part, Message) and part.fields.keys() == {"option", "value"}
    return tr("{option} at {value}", **part.fields) if is_setting else part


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
def catalogue(language: Language) -> str:
    """The gallery's entries, as JSON. They never change, so no frame repeats them."""
    with using(language):
        entries = [_entry(cls()) for cls in registry.GAMES.values()]
    return json.dumps(localised(entries, language), ensure_ascii=False)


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
        "options": [_control(name, option) for name, option in game_type(game).options.items()],
        "presets": [
            {
                "id": id,
                "title": capitalised(tr(id)),
                "values": {k: _typed(v) for k, v in rules.items()},
            }
            for id, rules in game.presets.items()
        ],
    }


def _control(name: str, option: Option) -> dict[str, Any]:
    control = {"name": name, "help": option.help, "value": _typed(option.default)}
    if isinstance(allowed := option.allowed, range):
        return control | {"range": (allowed[0], allowed[-1], allowed.step)}
    if isinstance(allowed, Sequence):
        return control | {"choices": [(_typed(each), shown(option, each)) for each in allowed]}
    return control


def _typed(value: Any) -> Any:
    return ", ".join(map(str, value)) if isinstance(value, tuple) else value
