"""The games on offer at a table, and the form on which one is set up."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from tabletop_widgets.engine import Game, SetupError, registry
from tabletop_widgets.engine.errors import reason
from tabletop_widgets.engine.options import Option, OptionName
from tabletop_widgets.engine.rules import option_of
from tabletop_widgets.i18n import Language, Message, tr
from tabletop_widgets.i18n.message import reworded
from tabletop_widgets.session.protocol import Client, on
from tabletop_widgets.session.table.rules_panel import rules_html
from tabletop_widgets.session.table.schema import TableFrame
from tabletop_widgets.session.table.table import ANYONE, Table
from tabletop_widgets.session.validation import BadMessage

from .entries import catalogue
from .schema import GalleryFrame, LobbyReply, Rules, Setup, Start, Value


class Gallery:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._games = by_key(table.games, registry.GAMES if table.has_the_box else ())
        table.on_the_match.append(Start.type())

    def catalogue(self, language: Language) -> str:
        """Its entries, as JSON. They never change, so no frame repeats them."""
        return catalogue(self._games, self.table.has_the_box, language)

    def some_games(self) -> Sequence[Game]:
        """Its list, and a spread of the box if it has that."""
        spread = [*registry.GAMES][::7] if self.table.has_the_box else []
        return [*self.table.games, *map(registry.game, spread)]

    def frame(self, client: Client, can_invite: bool) -> GalleryFrame:
        return {
            "revision": self.table.revision(client),
            "gallery": True,
            "earlier": self.table.unfinished.rows() if client.role == "host" else [],
            "evening": self.table.standings(),
            "invite": can_invite,
            "teach": "hints" not in self.table.disabled,
        }

    def table_frame(self, client: Client) -> TableFrame:
        """The table's frame, with the way back here for its host, unless their real game waits."""
        is_away = self.table.tutor and self.table.tutor.has_interrupted
        return {**self.table.frame(client), "lobby": client.role == "host" and not is_away}

    def chosen(self, form: Setup) -> Game:
        """The game with the form's seats and house rules. Raises SetupError if they do not fit."""
        if not (self.table.has_the_box or form.game in self._games):
            raise BadMessage
        game = self._games[form.game] if form.game in self._games else registry.game(form.game)
        typed = form.options.items()
        options = {name: _value(option_of(game, name), value) for name, value in typed}
        try:
            return game.with_options(len(form.seats), **options)
        except SetupError as error:
            raise SetupError(reworded(reason(error), lambda part: _labelled(part, game))) from None

    @on(Rules, *ANYONE)
    def _rules(self, client: Client, request: Rules) -> LobbyReply:
        if self.table.has_match:
            return {"rules": rules_html(self.table.match.game)}
        return {"rules": rules_html(self.chosen(request)), "game": request.game}


def by_key(games: Sequence[Game], taken: Iterable[str]) -> dict[str, Game]:
    """A game is known by its id, with a number if that is taken."""
    keyed: dict[str, Game] = {}
    for number, game in enumerate(games, 1):
        keyed[f"{game.id} {number}" if game.id in (*taken, *keyed) else game.id] = game
    return keyed


def _labelled(part: Any, game: Game) -> Any:
    """A part of a refusal, with an option under the label that the form gives it."""
    if isinstance(part, OptionName):
        return tr("“{label}”", label=option_of(game, part).help)
    if not (isinstance(part, Message) and part.fields.keys() == {"option", "value"}):
        return part
    option, typed = part.fields["option"], part.fields["value"].strip("(),'")  # from its repr
    if typed == "True":
        return _labelled(option, game)
    return tr("{option} set to {value}", option=option, value=typed or tr("nothing"))


def _value(option: Option, typed: Value) -> Any:
    """What was typed in a box: nothing, a number, a list of numbers, or text."""
    if not isinstance(typed, str) or isinstance(option.default, str):
        return typed
    words = re.split(r"[\s,;]+", typed.strip(" ,;()[]")) if typed.strip() else []
    if not all(re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]{1,15})?", word) for word in words):
        return typed
    numbers = tuple(map(json.loads, (re.sub(r"^(-?)0+(?=\d)", r"\1", word) for word in words)))
    if len(numbers) > 1 or isinstance(option.default, tuple):
        return numbers
    return numbers[0] if numbers else option.default
