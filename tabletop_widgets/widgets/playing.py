"""`tw.play` and `tw.lobby`. They return widgets, or in a lesson, blocks that need no Jupyter."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, cast

from tabletop_widgets.engine import Game, SetupError, registry
from tabletop_widgets.engine.errors import language_of
from tabletop_widgets.engine.match import Match
from tabletop_widgets.teaching.running import is_in_a_lesson
from tabletop_widgets.teaching.tables import (
    LobbyBlock,
    TableBlock,
    checked_disable,
    checked_speed,
    new_match,
)

if TYPE_CHECKING:
    from .lobby import Lobby
    from .table import Table

MAX_GAMES = 200


def play(
    game: str | Game | type[Game] | Match,
    /,
    players: int | Sequence[Any] | None = None,
    *,
    seed: int | None = None,
    manual: bool = False,
    speed: str = "normal",
    odds: bool = False,
    disable: Sequence[str] = (),
    language: str | None = None,
    **options: Any,
) -> "Table":
    """A table for a game, or for a match under way.

    `players` lists names and bots, or is a number: you, and bots in the other seats. With
    `manual=True` you type in what real dice show, and `odds=True` opens the odds panel.
    `disable` lists any of "hints", "odds", "review" and "undo". With `language="uk"` it starts in
    that language, and not in the viewer's browser's. Other keywords are house rules.

    >>> table = tw.play("goose", players=["Ann", tw.bot()], seed=7, overshoot="bounce")
    >>> table.match.moves()
    ['throw']
    """
    check_page(speed, language)
    if not isinstance(game, Match):
        game = new_match(game, players, seed, manual, options)
    elif players is not None or seed is not None or manual or options:
        raise SetupError("A match under way keeps its players, seed and house rules.")
    block = TableBlock(game, checked_disable(disable), checked_speed(speed), bool(odds))
    if is_in_a_lesson():
        return cast("Table", block)
    from .lobby import table_for

    return table_for(game, None, disable, speed=block.speed, odds=block.odds, language=language)


def lobby(
    games: Iterable[str | Game | type[Game]] | None = None,
    *,
    disable: Sequence[str] = (),
    language: str | None = None,
) -> "Lobby":
    """A gallery of games. Once one is picked, the lobby is its table.

    `games` lists names, games with house rules from `tw.game`, or games of your own; by default
    it has the whole box. `disable` lists any of "hints", "odds", "review" and "undo".
    `language` is as for `tw.play`.

    >>> tw.lobby(games=["goose", tw.game("seven", rounds=2)])
    <Tabletop Widgets: run this cell to pick a game>
    """
    block = LobbyBlock(None if games is None else _listed(games))
    if is_in_a_lesson():
        return cast("Lobby", block)
    from .lobby import lobby_for

    return lobby_for(block.games, disable, language)


def check_page(speed: str, language: str | None) -> None:
    """Raise SetupError for a speed or a language that there is not, before anything is opened."""
    if language is not None:
        language_of(language)
    checked_speed(speed)


def _listed(games: Any) -> list[Game]:
    is_one = isinstance(games, str) or not isinstance(games, Iterable)
    found = [games] if is_one else list(islice(games, MAX_GAMES + 1))
    if not 0 < len(found) <= MAX_GAMES:
        raise SetupError(f"games lists from 1 to {MAX_GAMES} games. Leave it out to have all.")
    return list(map(registry.game, found))
