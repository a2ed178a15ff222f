"""The lobby: a gallery in which a game, its seats and its house rules are chosen with no code."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from tabletop_widgets.engine import Game, SetupError
from tabletop_widgets.engine.match import Match, checked_seed
from tabletop_widgets.engine.seats import Player, bot, seated
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.protocol import Answer, Client, Json, Session, handlers_of, on
from tabletop_widgets.session.schema import Reply
from tabletop_widgets.session.table.autosave import Autosaves, Unfinished
from tabletop_widgets.session.table.evening import rotated
from tabletop_widgets.session.table.hot_seat import HotSeat
from tabletop_widgets.session.table.panels import Panels
from tabletop_widgets.session.table.saved_games import SavedGames
from tabletop_widgets.session.table.schema import Resume, TableFrame
from tabletop_widgets.session.table.table import Table
from tabletop_widgets.session.table.teach_me import TeachMe
from tabletop_widgets.session.validation import BadMessage

from . import schema
from .gallery import Gallery
from .records_page import RecordsPage
from .schema import GalleryFrame, LobbyReply, SeatChoice


class Rooms(NamedTuple):
    """What lets a lobby's user host a room."""

    invite: Callable[[Game, Sequence[Player], bool, str], LobbyReply]  # lots, and the host's name
    reopen: Callable[[Unfinished, Game | None], LobbyReply]  # given the rules, if they are a user's


class LobbySession(Session):
    """It shows its `gallery` whenever its `table` has no match. By default it has every game."""

    def __init__(
        self,
        autosaves: Autosaves | None = None,
        disable: Any = (),
        games: Sequence[Game] | None = None,
    ) -> None:
        super().__init__()
        self.table = table = Table(self, autosaves, disable, games)
        self.gallery, self.saved = Gallery(table), SavedGames(table, table.seat)
        self.rooms: Rooms | None = None
        parts = table, Panels(table), self.saved, HotSeat(table), self.gallery
        self._teach_me = TeachMe(table)
        self._records = RecordsPage(table, lambda client: table.autosaves)
        table.on_the_match.append(schema.Revisit.type())
        self.handlers = handlers_of(*parts, self._records, self._teach_me, self)

    def refresh(self) -> None:
        """Look again for unfinished games, if the gallery is showing."""
        if not self.table.has_match:
            self.table.find_unfinished()

    def _answer(self, client: Client, message: Json) -> Answer:
        self.table.show(True)
        return self.table.answer(client, message, super()._answer)

    def _stamp(self, client: Client, message: Json) -> Json:
        return {**super()._stamp(client, message), **self.table.stamp(client, message)}

    def _frame(self, client: Client) -> TableFrame | GalleryFrame:
        if self.table.has_match:
            return self.gallery.table_frame(client)
        return self.gallery.frame(client, can_invite=bool(self.rooms))

    @on(schema.Gallery, "host")
    def _gallery(self, client: Client, request: schema.Gallery) -> None:
        self.table.vacate()

    @on(schema.Start, "host")
    def _start(self, client: Client, request: schema.Start) -> Reply | None:
        game = self.gallery.chosen(request)
        players = _players(request.seats)
        first, words = self._first_seat(players, request.lots)
        self.table.seat(Match(game, players=rotated(players, first), paced=True))
        return {"notice": words} if words else None

    def _first_seat(self, players: Sequence[Player], draws_lots: bool) -> tuple[int, str]:
        """Which of the form's seats starts, and why, if that needs saying."""
        names = [player.name for player in players]
        if draws_lots:
            first = Random(checked_seed(None)).randrange(len(players))
            return first, tr("{name} wins the draw for first place.", name=names[first])
        if name := self.table.evening.next_to_start([p.name for p in players if not p.is_bot]):
            first = names.index(name)
            return first, tr("The first move passes to {name}.", name=names[first])
        return 0, ""

    @on(schema.Teach, "host")
    def _teach(self, client: Client, request: schema.Teach) -> None:
        if self.table.has_match:
            return self._teach_me.begin(self.table.match)
        game, players = self.gallery.chosen(request), _players(request.seats)
        return self._teach_me.begin(Match(game, players=players, paced=True))

    @on(schema.Revisit, "host")
    def _revisit(self, client: Client, request: schema.Revisit) -> None:
        """Put a past game on the table, at its start, which opens its review."""
        record, raw = self._records.opened(client, request.id)
        match = self.saved.replayed(raw)
        if not match.result:
            raise SetupError(tr("That game no longer ends as it did, so its rules have changed."))
        self.table.seat(match, own=record.own)
        if "review" not in self.table.disabled:
            self.table.screen(client).look_at(0)
            self.table.revise(client)

    @on(schema.Invite, "host")
    def _invite(self, client: Client, request: schema.Invite) -> LobbyReply:
        if not self.rooms:
            raise BadMessage
        # The form begins with plain bots, and those give way to guests.
        seats = [SeatChoice() if s == SeatChoice(bot="casual") else s for s in request.seats]
        name = next((seat.name for seat in request.seats if not seat.bot), "")
        return self.rooms.invite(self.gallery.chosen(request), _players(seats), request.lots, name)

    @on(Resume, "host")
    def _resume(self, client: Client, request: Resume) -> LobbyReply | None:
        """Reopen a game's room, if it has one. A copy is always played here."""
        found = self.table.unfinished[request.id]
        is_copy = self.table.unfinished.gives_a_copy(request.id)
        if self.rooms and found.save and found.has_room and not is_copy:
            return self.rooms.reopen(found, self.saved.rules_for(found.save))
        self.saved.resume(client, request)
        return None


def _players(seats: Sequence[SeatChoice]) -> tuple[Player, ...]:
    return seated([bot(seat.bot, seat.name) if seat.bot else seat.name for seat in seats])
