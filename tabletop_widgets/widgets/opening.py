"""Opening a table: for a new game, a match under way, or a saved one."""

import os
import warnings
from collections.abc import Sequence
from typing import Any

from ..engine import Game, SetupError, registry
from ..engine.errors import SaveError, listed, quoted
from ..engine.match import Match
from ..engine.seats import bot
from . import autosave
from .base import is_served
from .table import SPEEDS, Table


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
    **options: Any,
) -> Table:
    """A table for a game, or for a match under way.

    `players` lists names and bots, or is a number: you, and bots in the other seats. With
    `manual=True` you type in what real dice show, and `odds=True` opens the odds panel.
    `disable` lists any of "hints", "odds", "review" and "undo". Other keywords are house rules.

    >>> table = tw.play("goose", players=["Ann", tw.bot()], seed=7, overshoot="bounce")
    >>> table.match.moves()
    ['throw']
    """
    if speed not in SPEEDS:
        raise SetupError(f"speed={quoted(speed)} is not allowed: give {listed(SPEEDS, 'or')}.")
    if isinstance(game, Match):
        if players is not None or seed is not None or manual or options:
            raise SetupError("A match under way keeps its players, seed and house rules.")
        return Table(game, speed=speed, odds=bool(odds), disable=disable)
    match = new_match(game, players, seed, manual, options)
    return Table(match, speed=speed, odds=bool(odds), disable=disable)


def new_match(game: Any, players: Any, seed: Any, manual: bool, options: dict[str, Any]) -> Match:
    is_list = isinstance(players, Sequence) and not isinstance(players, str)
    rules = registry.game(game, len(players) if is_list else players, **options)
    if not is_list:
        players = ["Player 1"] + [bot()] * (rules.players - 1)
    return Match._unplayed(rules, seed, manual, players)


def resume(
    path: str | os.PathLike[str] | None = None, game: Game | type[Game] | None = None
) -> Table:
    """A table for a saved game; with no path, for the last one that was left unfinished.

    A game that another notebook is playing is left to it. One that a table of this notebook is
    showing stays there too, and you get a copy.

    >>> tw.play("yams", players=["Ann"]).match.play("throw")
    >>> tw.resume()
    <Yams for Ann: run this cell to play>
    """
    if path is not None:
        return Table(Match.load(path, game))
    rules = None if game is None else registry.game(game)
    found = _last_unfinished(rules)
    assert found.save
    return Table(Match._replay(found.save, rules), replaces=None if found.open_in else found.path)


def _last_unfinished(game: Game | None) -> autosave.Unfinished:
    is_elsewhere = False
    for found in () if is_served() else autosave.unfinished(autosave.folder(), game):
        if not found.save:
            warnings.warn(f"{found.path} is passed over. {found.fault}", stacklevel=3)
        elif found.open_in == "another process":
            is_elsewhere = True
        elif found.save.in_box or game:
            return found
    if is_elsewhere:
        raise SaveError(
            "The only unfinished game is being played in another notebook. "
            "Shut that one down, or open a copy from tw.lobby()."
        )
    raise SaveError("There is no unfinished game to resume. Start one with tw.play or tw.lobby.")
