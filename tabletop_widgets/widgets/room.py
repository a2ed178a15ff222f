"""`tw.host`: a room, with the notebook as the host's page."""

import os
from collections.abc import Sequence
from typing import Any, cast

import traitlets

from tabletop_widgets.engine import Game, SetupError, registry
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.match import checked_seed
from tabletop_widgets.engine.options import whole_number
from tabletop_widgets.engine.seats import seated
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import stills
from tabletop_widgets.session.lobby.session import LobbySession
from tabletop_widgets.session.room.session import RoomSession
from tabletop_widgets.session.table.table import BesideTheBox
from tabletop_widgets.teaching.running import is_in_a_lesson

from . import cells, places
from .lobby import Lobby
from .playing import check_page
from .table import autosaves


class Room(Lobby):
    """A table for several devices. It is listening from the moment that it is made."""

    _ends_when_hidden = False  # it ends when the cell that made it is run again
    _reopens = traitlets.Bool(True).tag(sync=True)  # when its cell is run after a crash

    def __init__(self, lobby: LobbySession, room: RoomSession, **traits: Any) -> None:
        self._own_room, self._game = room, room.next_game or room.table.match.game
        pace = {"speed": room.pacer.speed, "timed": room.pacer.is_timed}
        super().__init__(lobby, **pace | traits)
        self._enter_room(room)
        cells.when_run_again(self._suspend)

    @property
    def url(self) -> str:
        """The guests' link. Behind a hub it has no host name until the room has been shown."""
        return str(self._own_room.link["url"])

    def start(self) -> None:
        """Deal. Guests sit in order of arrival, and bots fill the empty seats."""
        self._own_room.start()

    def close(self) -> None:
        """Send the guests away, and stop listening. An unfinished game stays as an autosave."""
        if hasattr(self, "_own_room"):
            self._own_room.close()

    def __repr__(self) -> str:
        title = self._game.title if hasattr(self, "_game") else "a game"
        return f"<A room for {title}: run this cell to invite players>"

    def _still(self) -> str:
        """Draw the game, and never the QR code, since a notebook may be published."""
        if self._table.has_match:
            return super()._still()
        return stills.of_gallery([self._game], tr("Run this cell to invite players"))


def lobby_around(game: Game, disable: Sequence[str] = ()) -> LobbySession:
    """Return the lobby from which a room's next game is picked: the box, and the user's own."""
    own = [] if game_type(game).in_box else [game]
    return LobbySession(autosaves(), disable, BesideTheBox(own))


def host(
    game: str | Game | type[Game] | None = None,
    /,
    players: int | Sequence[Any] | None = None,
    *,
    lesson: int | str | os.PathLike[str] | None = None,
    ip: str | None = None,
    port: int = 0,
    seed: int | None = None,
    speed: str | None = None,
    disable: Sequence[str] = (),
    resume: bool = True,
    language: str | None = None,
    **options: Any,
) -> Any:
    """A room, in which each player has a device of their own. It does not block.

    Guests open `room.url`, or scan the QR code that the room shows. `room.start()` deals,
    `room.match` is the game in play, and `room.close()` ends the room.

    `players` is the number of seats, or a list in which bots keep their seats and names are
    open ones. By default it listens at this computer's addresses on the network, on a free `port`;
    `ip` names just one. If the same call's room was cut off, it is reopened at the speed that it
    had, unless `resume=False`. The other arguments are as for `tw.play`.

    With `lesson`, the number of one of ours or the path of your own, it is a live class.
    `room.start()` opens the lesson, `room.teacher_url` is your own page, and `room.results` and
    `room.answers` are the class's work as pandas frames. Any Python in the lesson is run.
    `language` picks the edition of one of ours.

    >>> room = tw.host("belote", ip="127.0.0.1")
    >>> room.url.startswith("http://127.0.0.1:")
    True
    >>> room.close()
    """
    from tabletop_widgets.server import rooms  # JupyterLite imports this module, but has no Tornado

    if is_in_a_lesson():
        raise SetupError(
            'tw.host opens no room from here. Put it under `if __name__ == "__main__":`.'
        )
    check_page("normal" if speed is None else speed, language)
    if not isinstance(ip, str | None):
        raise SetupError(f'ip is an address such as "127.0.0.1", not {quoted(ip)}.')
    port = whole_number("port", port or 0, range(65536))
    if (game is None) == (lesson is None) or (lesson and (players or seed or disable or options)):
        raise SetupError('Give a game, as in tw.host("belote"), or only a lesson, as in lesson=2.')
    if game is None:
        from tabletop_widgets.server.classes import open_desk, plan_of

        from .lesson_room import LessonRoom

        return LessonRoom(open_desk(plan_of(lesson, language), ip, [port] if port else (), resume))
    given = list(players) if isinstance(players, list | tuple) else []
    rules = registry.game(game, len(given) if given else cast(int | None, players), **options)
    seats, seed = seated(given), None if seed is None else checked_seed(seed)
    lobby, where = lobby_around(rules, disable), rooms.Endpoint(ip, port)
    room = rooms.host(lobby, rules, where, seats, seed, places.caller(), places.has_gone, resume)
    return Room(
        lobby, room, speed=speed or room.pacer.speed, language=language, _reopens=bool(resume)
    )
