"""What the lobby's gallery is told about each game."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import takewhile
from textwrap import shorten
from typing import Any

from tabletop_widgets.engine import Game, registry
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.options import Option
from tabletop_widgets.engine.rules import as_asked
from tabletop_widgets.games.catalogue import kind_of
from tabletop_widgets.i18n import Language, capitalised, tr, using
from tabletop_widgets.i18n.message import localised
from tabletop_widgets.scene.drawing import picture_of
from tabletop_widgets.session.table.rules_panel import page_of, shown

from .schema import Control, Entry


def catalogue(games: Mapping[str, Game], with_the_box: bool, language: Language) -> str:
    """The entries of these games by their keys, and then perhaps of the box, as JSON."""
    box = whole_box(language) if with_the_box else []
    return json.dumps([*_entries(games, language), *box], ensure_ascii=False)


@cache
def whole_box(language: Language) -> list[Entry]:
    return _entries({id: cls() for id, cls in registry.GAMES.items()}, language)


def _entries(games: Mapping[str, Game], language: Language) -> list[Entry]:
    with using(language):
        found = [_entry(key, game) for key, game in games.items()]
    in_words: list[Entry] = localised(found, language)
    return in_words


def _summary(game: Game) -> str:
    """By default, the start of the rules that a user has written."""
    if game.summary:
        return game.summary
    opening = takewhile(str.strip, (line.text for line in page_of(game)))
    return shorten(" ".join(opening).lstrip("# "), 90, placeholder="…")


def _entry(key: str, game: Game) -> Entry:
    options, values = game_type(game).options, as_asked(game)
    return {
        "id": key,
        "names": registry.other_names(type(game)),
        "title": game.title,
        "booklet": f"{game.booklet_title} {game.title}",  # to be searched in any language
        "summary": _summary(game),
        "kind": kind_of(game),
        "minutes": game.minutes,
        "players": game.players,
        "counts": list(game.player_counts or [game.players]),
        "picture": picture_of(game),
        "options": [_control(name, option, values[name]) for name, option in options.items()],
        "presets": [
            {
                "id": id,
                "title": capitalised(tr(id)),
                "values": {k: _typed(v) for k, v in rules.items()},
            }
            for id, rules in game.presets.items()
        ],
    }


def _control(name: str, option: Option, value: Any) -> Control:
    control: Control = {"name": name, "help": option.help, "value": _typed(value)}
    if option.unless:
        choices = [(each, shown(option, each)) for each in (True, False)]
        return {**control, "choices": [(None, tr("automatic")), *choices]}
    if isinstance(allowed := option.allowed, range):
        return {**control, "range": (allowed[0], allowed[-1], allowed.step)}
    if isinstance(allowed, Sequence):
        return {**control, "choices": [(_typed(each), shown(option, each)) for each in allowed]}
    return control


def _typed(value: Any) -> Any:
    return ", ".join(map(str, value)) if isinstance(value, tuple) else value
