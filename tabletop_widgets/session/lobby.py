"""The lobby: a gallery in which a game, its seats and its house rules are chosen with no code."""

import json
import re
from collections.abc import Callable, Sequence
from random import SystemRandom
from typing import Any, NamedTuple

from tabletop_widgets.engine import Game, SetupError, registry, saves
from tabletop_widgets.engine.errors import reason
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.options import Option, OptionName
from tabletop_widgets.engine.rules import option_of
from tabletop_widgets.engine.seats import bot, seated
from tabletop_widgets.i18n import Language, Message, tr
from tabletop_widgets.i18n.message import reworded

from .autosave import Unfinished
from .earlier import Earlier
from .gallery import entries, whole_box
from .protocol import BadMessage, Client, Json, Reply, field, on
from .rules_panel import rules_html
from .table import ANYONE, Place, TableSession


class Rooms(NamedTuple):
    """What lets a lobby's user host a room."""

    invite: Callable[[Game, str], Reply]  # given the game, and the host's name
    reopen: Callable[[Unfinished, Game | None], Reply]  # given the rules too, if they are a user's
    can_reopen: Callable[[Unfinished], bool]


class LobbySession(TableSession):
    """A table that shows the gallery whenever it has no match. By default it has every game."""

    def __init__(self, *table: Any, games: Sequence[Game] | None = None, **more: Any) -> None:
        super().__init__(*table, **more)
        self._games = None if games is None else _by_key(games)
        self.rooms: Rooms | None = None

    def catalogue(self, language: Language) -> str:
        """The gallery's entries, as JSON. They never change, so no frame repeats them."""
        return whole_box(language) if self._games is None else entries(self._games, language)

    @property
    def games(self) -> list[Game] | None:
        """Its list, or None if it has the whole box."""
        return None if self._games is None else list(self._games.values())

    def some_games(self) -> list[Game]:
        """Its list, or a spread of the whole box."""
        return self.games or [*map(registry.game, [*registry.GAMES][::7])]

    def open_gallery(self) -> None:
        self.clear()
        self._find_earlier()
        for client, old in self.places.items():
            self.places[client] = Place(old.revision + 1, old.revision + 1)
        self._redraw()

    def refresh(self) -> None:
        """Look again for unfinished games, if the gallery is showing."""
        if not self.has_match:
            self._find_earlier()

    def _find_earlier(self) -> None:
        if self.has_match:
            super()._find_earlier()
        elif self.autosaves:
            games = self.games or []
            wanted = set(map(saves.identity, games))
            found = [
                each
                for each in self.autosaves.unfinished()
                if not wanted or (each.save and (each.save.game, each.save.in_box) in wanted)
            ]
            self._earlier = Earlier(found, games)

    def _own_rules(self, id: str) -> Game | None:
        games = {saves.identity(game): game for game in self.games or ()}
        return games.get((id, False)) or super()._own_rules(id)

    def _picked(self, message: Json) -> Game:
        key = field(message, "game", str)
        if self._games is not None and key not in self._games:
            raise BadMessage
        return registry.game(key) if self._games is None else self._games[key]

    def _chosen(self, message: Json) -> Game:
        return _set_up(self._picked(message), message)

    def _frame(self, client: Client) -> Json:
        is_host = client.role == "host"
        if self.has_match:
            return super()._frame(client) | {"lobby": is_host}
        earlier = self._earlier.rows() if is_host else []
        gallery = {"gallery": True, "earlier": earlier, "invite": bool(self.rooms)}
        return {"revision": self.places[client].revision} | gallery

    @on("gallery", "host")
    def _gallery(self, client: Client, message: Json) -> None:
        self.open_gallery()

    @on("rules", *ANYONE)
    def _rules(self, client: Client, message: Json) -> Reply:
        if self.has_match:
            return super()._rules(client, message)
        game = self._chosen(message)
        return {"rules": rules_html(game), "game": message["game"]}

    @on("invite", "host")
    def _invite(self, client: Client, message: Json) -> Reply:
        if not self.rooms:
            raise BadMessage
        game = self._chosen(message)
        return self.rooms.invite(game, field(message["seats"][0], "name", str))

    @on("resume", "host")
    def _resume(self, client: Client, message: Json) -> Reply:
        found = self._earlier[field(message, "id", str)]
        if self.rooms and found.save and found.has_room and self.rooms.can_reopen(found):
            rules = None if found.save.in_box else self._own_rules(found.save.game)
            return self.rooms.reopen(found, rules)
        return super()._resume(client, message)

    @on("start", "host")
    def _start(self, client: Client, message: Json) -> Reply:
        players = seated([_player(seat) for seat in field(message, "seats", list)[:100]])
        # A rotation keeps neighbours, and so partners, as they were.
        first = SystemRandom().randrange(len(players)) if players and message.get("lots") else 0
        game = self._chosen(message)
        self.seat(Match(game, players=players[first:] + players[:first], paced=True))
        if message.get("lots"):
            return {"notice": tr("{name} wins the draw for first place.", name=players[first].name)}
        return None


def _by_key(games: Sequence[Game]) -> dict[str, Game]:
    """A game is known by its id, with a number if that is taken."""
    keyed: dict[str, Game] = {}
    for number, game in enumerate(games, 1):
        keyed[f"{game.id} {number}" if game.id in keyed else game.id] = game
    return keyed


def _set_up(game: Game, message: Json) -> Game:
    """The game with the form's seats and house rules."""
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
