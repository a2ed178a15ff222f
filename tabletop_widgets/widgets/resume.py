"""`tw.resume`: a table or a room for a game that was left unfinished."""

import os
import warnings

from tabletop_widgets.engine import Game, registry
from tabletop_widgets.engine.errors import SaveError
from tabletop_widgets.engine.match import Match, replay
from tabletop_widgets.session.table.autosave import Unfinished

from .base import is_served
from .lobby import table_for
from .playing import check_page
from .room import Room, lobby_around
from .table import Table, autosaves


def resume(
    path: str | os.PathLike[str] | None = None,
    game: Game | type[Game] | None = None,
    *,
    language: str | None = None,
) -> Table:
    """A table for a saved game; with no path, for the last one that was left unfinished.

    A game that another notebook is playing is left to it. One that a table of this notebook is
    showing stays there too, and you get a copy. A game from `tw.host` reopens its room.

    >>> tw.play("yams", players=["Ann"]).match.play("throw")
    >>> tw.resume()
    <Yams for Ann: run this cell to play>
    """
    check_page("normal", language)
    if path is not None:
        return table_for(Match.load(path, game), language=language)
    rules = None if game is None else registry.game(game)
    found = _last_unfinished(rules)
    assert found.save
    if found.has_room and not found.open_in and not is_served():
        from tabletop_widgets.server import rooms  # JupyterLite resumes games, but has no Tornado

        lobby = lobby_around(rules or registry.game(found.save.game))
        return Room(lobby, rooms.reopen(lobby, found, rules), language=language)
    return table_for(
        replay(found.save, rules),
        replaces=None if found.open_in else found.files,
        language=language,
    )


def _last_unfinished(game: Game | None) -> Unfinished:
    is_elsewhere = False
    for found in autosaves().unfinished(game):
        if not found.save:
            warnings.warn(f"{found.files.path} is passed over. {found.fault}", stacklevel=3)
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
