"""The lobby as a widget. When its user invites others, it becomes the host's page of a room."""

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import traitlets

from tabletop_widgets.engine import Game
from tabletop_widgets.engine.errors import language_of
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.seats import Player
from tabletop_widgets.i18n import ENGLISH, Language, tr
from tabletop_widgets.processes import IN_BROWSER
from tabletop_widgets.scene import stills
from tabletop_widgets.server.platforms import is_sealed
from tabletop_widgets.session.lobby.schema import Gallery, LobbyReply
from tabletop_widgets.session.lobby.session import LobbySession, Rooms
from tabletop_widgets.session.protocol import Delivery, Json
from tabletop_widgets.session.schema import Sync
from tabletop_widgets.session.table.autosave import MatchFiles, Unfinished
from tabletop_widgets.session.table.session import TableSession

from .base import is_request, is_served
from .table import Table, autosaves

if TYPE_CHECKING:
    from tabletop_widgets.session.room.session import RoomSession


class Lobby(Table):
    """A table that shows the gallery whenever it has no match."""

    _catalogue = traitlets.Unicode("[]").tag(sync=True)

    _room: "RoomSession | None" = None  # while it is the host's page of one
    _ends_when_hidden = True

    def __init__(self, lobby: LobbySession, **traits: Any) -> None:
        if not (is_served() or IN_BROWSER or is_sealed()):  # a visitor may not open a port
            lobby.rooms = Rooms(self._invite, self._reopen)
        self._lobby = lobby
        super().__init__(lobby, **traits)
        self._own_client = self._client
        self.observe(self._set_pace, ["speed", "timed"])

    def close(self) -> None:
        if self._room:
            self._room.close()
        else:
            super().close()

    def __del__(self) -> None:
        if not self._room:  # a room's file must outlive the process
            super().__del__()

    def _invite(self, game: Game, players: Sequence[Player], lots: bool, name: str) -> LobbyReply:
        from tabletop_widgets.server import rooms  # JupyterLite has a lobby, but no Tornado

        self._enter_room(rooms.invite(self._lobby, game, rooms.Endpoint(), players, lots))
        return {"revision": 0}

    def _reopen(self, found: Unfinished, rules: Game | None) -> LobbyReply:
        from tabletop_widgets.server import rooms

        room = rooms.reopen(self._lobby, found, rules)
        self.speed, self.timed = room.pacer.speed, room.pacer.is_timed
        self._enter_room(room)
        return {"revision": 0}

    def _enter_room(self, room: "RoomSession") -> None:
        self._room = room
        self._session, self._table = room, room.table
        room.speak(room.roster.host, self._client.language)
        self._client = room.roster.host
        self._set_pace()
        room.attach(room.roster.host, self._take)

    def _leave_room(self) -> None:
        self._room = None
        self._own_client.language = self._client.language
        self._session, self._table, self._client = self._lobby, self._lobby.table, self._own_client
        self._catalogue = self._lobby.gallery.catalogue(self._client.language)
        self._table.vacate()

    def _suspend(self) -> None:
        """Close the room so that it can be reopened, as the cell that runs again may well do."""
        if self._room:
            self._room.close(is_for_good=False)
            self._show(self._session.frame(self._client))

    def _leave_page(self) -> None:
        if self._ends_when_hidden:
            self._suspend()
        super()._leave_page()

    def _set_pace(self, _change: Any = None) -> None:
        if self._room:
            self._room.set_pace(self.speed, self.timed)

    def _receive(self, widget: Any, message: Any, buffers: Sequence[Any]) -> None:
        if not self._room:
            super()._receive(widget, message, buffers)
        elif is_request(message, Gallery) and self._room.is_closed:
            self._leave_room()
        else:
            if is_request(message, Sync):  # a suspended room sends no frame itself
                with self._session.lock:
                    self._show(self._session.frame(self._client))
            self._room.receive(self._room.roster.host, message, buffers)

    def _take(self, delivery: Delivery) -> None:
        """Show what the room sends, on any of its threads. An observer that fails stops nobody."""
        try:
            self._deliver([delivery])
        except Exception:
            logging.getLogger(__name__).exception("An observer of the room failed.")

    def _show(self, frame: Json) -> None:
        if frame.get("gallery") and self._catalogue == "[]":
            self._catalogue = self._lobby.gallery.catalogue(self._client.language)
        super()._show(frame)

    def _speak(self, language: Language, is_fixed: bool = True) -> None:
        with self._session.lock, self._on_page.hold_sync():
            if self._catalogue != "[]":
                self._catalogue = self._lobby.gallery.catalogue(language)
            super()._speak(language, is_fixed)

    def _still(self) -> str:
        if self._table.has_match:
            return super()._still()
        return stills.of_gallery(
            self._lobby.gallery.some_games(), tr("Run this cell to pick a game")
        )


def table_for(
    match: Match, replaces: MatchFiles | None = None, disable: Any = (), **traits: Any
) -> Table:
    """Seat a match at a new table. It goes on in the autosave that it `replaces`.

    The table leads on to the other games, unless it was set up for this one alone.
    """
    is_special = disable or match.manual or not game_type(match.game).in_box
    session = TableSession(autosaves(), disable) if is_special else LobbySession(autosaves())
    session.table.seat(match, replaces)
    try:
        if isinstance(session, LobbySession):
            return Lobby(session, **traits)
        return Table(session, **traits)
    except BaseException:  # its game cannot be drawn
        session.table.clear()
        raise


def lobby_for(games: list[Game] | None, disable: Sequence[str], language: str | None) -> Lobby:
    """Open a lobby at its gallery of these games, or of the whole box."""
    session = LobbySession(autosaves(), disable, games=games)
    session.table.vacate()
    catalogue = session.gallery.catalogue(ENGLISH if language is None else language_of(language))
    return Lobby(session, language=language, _catalogue=catalogue)
