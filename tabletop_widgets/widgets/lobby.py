"""The lobby as a widget. When its user invites others, it becomes the host's page of a room."""

import json
import logging
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

import traitlets

from tabletop_widgets.engine import Game, SetupError, registry, saves
from tabletop_widgets.engine.errors import language_of
from tabletop_widgets.i18n import ENGLISH, Language, tr
from tabletop_widgets.processes import IN_BROWSER
from tabletop_widgets.scene import stills
from tabletop_widgets.session.autosave import Unfinished
from tabletop_widgets.session.lobby import LobbySession, Rooms
from tabletop_widgets.session.protocol import Delivery, Json, Reply

from .base import is_served
from .table import Table, autosaves

if TYPE_CHECKING:
    from tabletop_widgets.server.hosting import Hosting
    from tabletop_widgets.session.room.record import Address

MAX_GAMES = 200


class Lobby(Table):
    """A table that shows the gallery whenever it has no match."""

    _catalogue = traitlets.Unicode("[]").tag(sync=True)

    _table: LobbySession
    _hosting: "Hosting | None" = None
    _ends_when_hidden = True

    def __init__(self, table: LobbySession, **traits: Any) -> None:
        if not (is_served() or IN_BROWSER):  # a visitor may not open a port
            table.rooms = Rooms(self._invite, self._reopen, lambda found: not found.open_in)
        super().__init__(table, **traits)
        self._own = table, self._client
        self.observe(self._set_pace, ["speed", "timed"])

    def close(self) -> None:
        if self._hosting:
            self._hosting.session.close()
        else:
            super().close()

    def __del__(self) -> None:
        if not self._hosting:  # a room's file must outlive the process
            super().__del__()

    def _invite(self, game: Game, name: str) -> Reply:
        from tabletop_widgets.session.room.record import Address

        hosting = self._host(Address(request=request_for(game)), None)
        hosting.session.propose(game)
        self._enter(hosting)
        return {"revision": 0}

    def _reopen(self, found: Unfinished, rules: Game | None) -> Reply:
        from tabletop_widgets.session.room.record import Address

        self._enter(self._host(Address(), (found, rules)))
        return {"revision": 0}

    def _host(
        self, address: "Address", earlier: tuple[Unfinished, Game | None] | None
    ) -> "Hosting":
        """Open a room. Nothing shows until `_enter`."""
        from tabletop_widgets.server.hosting import Hosting

        table = {"disable": self._table.disabled, "games": self._table.games}
        return Hosting(address, earlier, autosaves=autosaves(), **table)

    def _enter(self, hosting: "Hosting") -> None:
        self._hosting, room = hosting, hosting.session
        self._table = self._session = room
        room.speak(room.party.host, self._client.language)
        self._client = room.party.host
        self._set_pace()
        room.attach(room.party.host, self._take)

    def _leave(self) -> None:
        self._hosting = None
        self._own[1].language = self._client.language
        self._table, self._client = self._own
        self._session = self._table
        self._catalogue = self._table.catalogue(self._client.language)
        self._table.open_gallery()

    def _suspend(self) -> None:
        """The cell is being run again, and may well reopen the room."""
        if self._hosting:
            self._hosting.session.close(is_for_good=False)
            self._show(self._table.frame(self._client))

    def _rest(self) -> None:
        if self._ends_when_hidden:
            self._suspend()
        super()._rest()

    def _set_pace(self, _change: Any = None) -> None:
        if self._hosting:
            self._hosting.session.set_pace(self.speed, self.timed)

    def _receive(self, widget: Any, message: Any, buffers: Sequence[Any]) -> None:
        kind = message.get("type") if isinstance(message, dict) else None
        if not self._hosting:
            super()._receive(widget, message, buffers)
        elif kind == "origin":
            self._hosting.seen_from(str(message.get("origin")))
        elif kind == "gallery" and self._hosting.session.is_closed:
            self._leave()
        else:
            with self._table.lock:
                self._may_patch = kind != "sync"
                if kind == "sync":
                    self._show(self._table.frame(self._client))
            self._hosting.session.receive(self._hosting.session.party.host, message, buffers)

    def _take(self, delivery: Delivery) -> None:
        """On any of the room's threads. An observer that fails must not stop the guests."""
        try:
            self._deliver([delivery])
        except Exception:
            logging.getLogger(__name__).exception("An observer of the room failed.")
        self._may_patch = True

    def _show(self, frame: Json) -> None:
        if frame.get("gallery") and self._catalogue == "[]" and self._hosting:
            self._catalogue = self._table.catalogue(self._client.language)
        super()._show(frame)

    def _speak(self, language: Language, is_fixed: bool = True) -> None:
        with self._table.lock, self.hold_sync():
            if self._catalogue != "[]":
                self._catalogue = self._table.catalogue(language)
            self._may_patch = False
            super()._speak(language, is_fixed)

    def _still(self) -> str:
        if self._table.has_match:
            return super()._still()
        return stills.of_gallery(self._table.some_games(), tr("Run this cell to pick a game"))


def request_for(game: Game) -> str:
    """Hosting the same game again finds its room by this."""
    return json.dumps([saves.identity(game), game.players, game.options], default=str)


def lobby(
    games: Iterable[str | Game | type[Game]] | None = None,
    *,
    disable: Sequence[str] = (),
    language: str | None = None,
) -> Lobby:
    """A gallery of games. Once one is picked, the lobby is its table.

    `games` lists names, games with house rules from `tw.game`, or games of your own; by default
    it has the whole box. `disable` lists any of "hints", "odds", "review" and "undo".
    `language` is as for `tw.play`.

    >>> tw.lobby(games=["goose", tw.game("seven", rounds=2)])
    <Tabletop Widgets: run this cell to pick a game>
    """
    session = LobbySession(autosaves(), disable, games=None if games is None else _listed(games))
    session.open_gallery()
    catalogue = session.catalogue(ENGLISH if language is None else language_of(language))
    return Lobby(session, language=language, _catalogue=catalogue)


def _listed(games: Any) -> list[Game]:
    is_one = isinstance(games, str) or not isinstance(games, Iterable)
    found = [games] if is_one else list(islice(games, MAX_GAMES + 1))
    if not 0 < len(found) <= MAX_GAMES:
        raise SetupError(f"games lists from 1 to {MAX_GAMES} games. Leave it out to have all.")
    return list(map(registry.game, found))
