"""`tw.host`: a room, with the notebook as the host's page."""

import os
from collections.abc import Sequence
from time import time
from typing import Any, cast

from tabletop_widgets.engine import Game, SetupError, registry
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.match import checked_seed
from tabletop_widgets.engine.options import whole_number
from tabletop_widgets.engine.seats import Player, seated
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import stills
from tabletop_widgets.session.autosave import Unfinished
from tabletop_widgets.session.lobby import LobbySession
from tabletop_widgets.session.room import record

from . import cells
from .lobby import Lobby, request_for
from .table import autosaves, check_speed, take_language


class Room(Lobby):
    """A table for several devices. It is listening from the moment that it is made."""

    _ends_when_hidden = False  # it ends when the cell that made it is run again

    def __init__(
        self,
        game: Game,
        address: record.Address,
        earlier: Unfinished | None,
        players: Sequence[Player] = (),
        seed: int | None = None,
        disable: Any = (),
        **traits: Any,
    ) -> None:
        is_own = not game_type(game).in_box
        games = [game, *map(registry.game, registry.GAMES)] if is_own else None
        super().__init__(LobbySession(autosaves(), disable, games=games), **traits)
        hosting = self._host(address, earlier and (earlier, _rules_for(earlier, game)))
        self._room, self._game = hosting.session, game
        if not earlier:
            self._room.seed = seed
            self._room.propose(game, players)
        self._enter(hosting)
        cells.when_run_again(self._suspend)

    @property
    def url(self) -> str:
        """The guests' link. Behind a hub it has no host name until the room has been shown."""
        return str(self._room.link["url"])

    def start(self) -> None:
        """Deal. Guests sit in order of arrival, and bots fill the empty seats."""
        self._room.start()

    def close(self) -> None:
        """Send the guests away, and stop listening. An unfinished game stays as an autosave."""
        if hasattr(self, "_room"):
            self._room.close()

    def __repr__(self) -> str:
        title = self._game.title if hasattr(self, "_game") else "a game"
        return f"<A room for {title}: run this cell to invite players>"

    def _still(self) -> str:
        """Never the QR code, since a notebook may be published."""
        if self._table.has_match:
            return super()._still()
        return stills.of_gallery([self._game], tr("Run this cell to invite players"))


def _rules_for(found: Unfinished, game: Game) -> Game | None:
    return None if found.save and found.save.in_box else game


def reopened(found: Unfinished, rules: Game | None, language: str | None = None) -> Room:
    assert found.save
    return Room(rules or registry.game(found.save.game), record.Address(), found, language=language)


def host(
    game: str | Game | type[Game] | None = None,
    /,
    players: int | Sequence[Any] | None = None,
    *,
    lesson: int | str | os.PathLike[str] | None = None,
    ip: str | None = None,
    port: int = 0,
    seed: int | None = None,
    speed: str = "normal",
    disable: Sequence[str] = (),
    resume: bool = True,
    **options: Any,
) -> Any:
    """A room, in which each player has a device of their own. It does not block.

    Guests open `room.url`, or scan the QR code that the room shows. `room.start()` deals,
    `room.match` is the game in play, and `room.close()` ends the room.

    `players` is the number of seats, or a list in which bots keep their seats and names are
    open ones. `ip` defaults to this computer's address on the local network, and `port` to a free
    one. If the same call's room was cut off in mid-game, it is reopened, unless `resume=False`.
    The other arguments are as for `tw.play`.

    With `lesson`, the number of one of ours or the path of your own, it is a live class.
    `room.start()` opens the lesson, `room.teacher_url` is your own page, and `room.results` and
    `room.answers` are the class's work as pandas frames. Any Python in the lesson is run.
    `language` picks the edition of one of ours.

    >>> room = tw.host("belote", ip="127.0.0.1")
    >>> room.url.startswith("http://127.0.0.1:")
    True
    >>> room.close()
    """
    check_speed(speed)
    language = take_language(game, options)
    if not isinstance(ip, str | None):
        raise SetupError(f'ip is an address such as "127.0.0.1", not {quoted(ip)}.')
    port = whole_number("port", port or 0, range(65536))
    if (game is None) == (lesson is None) or (lesson and (players or seed or disable or options)):
        raise SetupError('Give a game, as in tw.host("belote"), or only a lesson, as in lesson=2.')
    if game is None:
        from tabletop_widgets.server.live import Teaching, plan_of

        from .lesson_room import LessonRoom

        return LessonRoom(Teaching(plan_of(lesson, language), ip, port, bool(resume)))
    given = list(players) if isinstance(players, list | tuple) else []
    rules = registry.game(game, len(given) if given else cast(int | None, players), **options)
    seats = seated(given)
    address = record.Address(ip=ip, port=port, request=request_for(rules))
    seed = None if seed is None else checked_seed(seed)
    earlier = _cut_off(address.request) if resume else None
    return Room(rules, address, earlier, seats, seed, disable, speed=speed, language=language)


def _cut_off(request: str) -> Unfinished | None:
    for found in autosaves().unfinished():
        if found.time < time() - record.RECENT:
            break
        kept = record.read(found.path) if found.has_room and not found.open_in else None
        if found.save and kept and kept.address.request == request:
            return found
    return None
