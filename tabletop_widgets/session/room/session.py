"""A room: guests join it, the host seats them, and the party plays one game after another."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from random import Random
from secrets import token_hex
from time import time
from typing import Any

from tabletop_widgets.engine import OVER, Game, SetupError, TabletopError
from tabletop_widgets.engine.errors import SaveError, StrategyError
from tabletop_widgets.engine.match import Match, checked_seed, replay
from tabletop_widgets.engine.seats import Player, bot, seated
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene.drawing import is_race, picture_of
from tabletop_widgets.session.hosted import HostedSession, Later
from tabletop_widgets.session.lobby import schema as lobby
from tabletop_widgets.session.lobby.gallery import Gallery
from tabletop_widgets.session.lobby.records_page import RecordsPage
from tabletop_widgets.session.protocol import Answer, Client, Json, handlers_of, on
from tabletop_widgets.session.roster import Person, Refusals, Roster, digest
from tabletop_widgets.session.schema import Claim, Envelope, Join, Reply, Sync
from tabletop_widgets.session.table.autosave import (
    BETWEEN,
    OPEN,
    ROOM,
    Autosaves,
    MatchFiles,
    Unfinished,
    visitor_id,
)
from tabletop_widgets.session.table.evening import rotated
from tabletop_widgets.session.table.panels import Panels
from tabletop_widgets.session.table.saved_games import SavedGames
from tabletop_widgets.session.table.schema import Hello, Move, Resign, Skip, Speed
from tabletop_widgets.session.table.table import ANYONE, PLAYERS, Table
from tabletop_widgets.session.validation import BadMessage, validated

from . import record, schema
from .claims import Claims
from .consent import Proposals
from .keepers import Keepers
from .notices import tell
from .pacer import Pacer
from .schema import Doorway, Room, RoomFrame, RoomGalleryFrame, RoomTableFrame
from .seating import Chair, Seating

MAX_GUESTS = 40
AT_THE_DOOR = Join.type(), Claim.type(), Sync.type(), Hello.type()  # all that a stranger may send

log = logging.getLogger(__name__)


class RoomSession(HostedSession[Person]):
    """It is in one of four phases: choosing a game, seating, playing, or closed."""

    def __init__(
        self,
        later: Later,
        autosaves: Autosaves | None = None,
        disable: Any = (),
        games: Sequence[Game] | None = None,
    ) -> None:
        refusals = Refusals(
            removed=tr("The host has removed you from this room."),
            locked=tr("The host has locked this room."),
            full=tr("This room is full: it takes {limit:guest}.", limit=MAX_GUESTS),
        )
        super().__init__(Roster(Person("host", name=tr("Host")), MAX_GUESTS, refusals))
        self.table = table = Table(self, autosaves, disable, games)
        table.on_step, table.is_looking = self._follow, self._is_looking
        table.saves_from_the_start = True  # who sits where is worth keeping
        # Revisions go on rising after a restart, so that no press from before it can count.
        table.first_revision = int(1000 * time())
        self.gallery, self.seating = Gallery(table), Seating(self.roster)
        table.party = self.seating.party
        table.on_finish = (keepers := Keepers(table, self.seating)).keep
        self.pacer = Pacer(table, later)
        self.proposals = Proposals(table, self.seating, self.pacer, self._rematch)
        self.claims = Claims(self.roster, self._people_changed, self._welcome)
        self.next_game: Game | None = None  # while the guests are being seated
        self.seed: int | None = None  # of the first match
        self.draws_lots = False  # for first place in the first match
        self.grows = False  # does each newcomer get a seat, until the host chooses how many?
        self.caller = ""  # the place in the host's code that opened it
        self._between = (
            MatchFiles(autosaves.store, f"{BETWEEN}-{token_hex(6)}") if autosaves else None
        )
        self._raced: Game | None = None  # the latest game that had a race of reflexes
        parts = table, Panels(table), SavedGames(table, self._bring), self.gallery
        records = RecordsPage(table, keepers.autosaves_of)
        self.handlers = handlers_of(*parts, records, self.pacer, self.proposals, self.claims, self)

    def newcomer(self, token: str) -> Person:
        return Person("onlooker", key=digest(token))

    def give_host(self, token: str) -> None:
        """Make a token the host's, for a host who is on a page and not in a notebook."""
        with self.changing():
            self.roster.host.key = digest(token)
            self._seats_changed()

    def seat_host(self, name: str) -> None:
        """Give the host a free seat, and this name unless it is empty."""
        with self.changing():
            if name.strip():
                self.roster.rename(self.roster.host, name)
            self.seating.offer_a_seat(self.roster.host)
            self._seats_changed()

    def propose(self, game: Game, players: Sequence[Player] = ()) -> None:
        """Start seating for a game. The bots among the `players` keep their seats."""
        with self.changing():
            self._leave_match()
            self.next_game = game
            self.seating.lay(players or [Player("")] * game.players)
            self._seats_changed()

    def start(self) -> None:
        """Deal, unless a game is under way."""
        with self.changing():
            if self.is_closed:
                raise SetupError(tr("This room is closed."))
            if self.next_game or self.table.match.turn == OVER:
                self._deal(self.next_game or self.table.match.game)

    def reopen(self, found: Unfinished, kept: record.Record, rules: Game | None = None) -> None:
        """Go on from its files, with everyone in their places, at the pace that it had.

        Help that was switched off stays so. The caller gives the room its `address`.
        """
        save = found.save
        if save and len(kept.seats) != len(save.players):
            raise SaveError(tr("That room's file does not go with its game."))
        self.table.disabled = sorted({*self.table.disabled, *kept.disable})
        self.pacer.speed, self.pacer.is_timed = kept.speed, kept.timed
        self.caller = self.caller or kept.caller
        self.table.evening = kept.evening
        record.restore_people(kept, self.roster)
        self.seating.restore(kept.seats, save.players if save else ())
        if save:
            self._seat(replay(save, rules), found.files)
        else:
            self._between = found.files
            self._leave_match()

    def set_pace(self, speed: Speed, is_timed: bool) -> None:
        with self.changing():
            self.pacer.speed, self.pacer.is_timed = speed, is_timed
            self._store()
            self.redraw()
            if self.table.has_match and is_race(self.table.match):
                self.table.revise(*self.clients)  # so that every stopwatch starts again
            self._plan()

    def dismiss(self, guest: Person) -> None:
        """Remove a guest. A bot plays on for them, and their name is free again."""
        had_seat = bool(guest.seats)
        self.roster.remove(guest)
        self.seating.stand(guest)
        guest.name = ""
        self._seats_changed() if had_seat else self._people_changed()
        if guest in self.clients and not guest.pages:
            self.leave(guest)

    def close(self, is_for_good: bool = True) -> None:
        with self.changing():
            if is_for_good:
                self._forget_file()
            elif self._between:
                self._between.delete(OPEN)
            self._may_reopen = not is_for_good and self._between is not None
            self.table.release()
            self.is_closed, self.table.autosave, self.proposals.open = True, None, None
            self.pacer.cancel()
            self.redraw()
        self.on_close()

    def leave(self, client: Client) -> None:
        super().leave(client)
        self.table.places.pop(client, None)

    def explain(self, error: BaseException) -> str:
        """Name a fault in a game's code. It may quote a position, so only the log has it whole."""
        if isinstance(error, TabletopError) and not isinstance(error, StrategyError):
            return super().explain(error)
        log.error("A game's code failed in a room.", exc_info=error)
        return tr("The game's code raised {error}.", error=type(error).__name__)

    def _deal(self, game: Game) -> None:
        if self.table.has_match:
            self.seating.seat_those_here()
        if self.table.has_counted:
            self.seating.rotate()
        if self.draws_lots:
            self.seating.rotate(Random(checked_seed(None)).randrange(game.players))
        self._seat(Match(game, self.seed, players=self.seating.players, paced=True))
        if self.draws_lots:
            first = self.table.match.players[0].name
            tell(self.roster.everyone, tr("{name} wins the draw for first place.", name=first))
        self.seed, self.draws_lots = None, False

    def _resize(self, game: Game, count: int) -> None:
        game = game.with_options(count)
        kept = [c.bot if c.is_reserved else Player(c.name) for c in self.seating.chairs]
        self.propose(game, [*kept, *[Player("")] * count][:count])

    def _rematch(self) -> None:
        left = self.table.autosave
        self._deal(self.table.match.game)
        if left:
            left.discard()

    def _bring(self, match: Match, replaces: MatchFiles | None) -> None:
        """Seat the party at a match that was begun elsewhere."""
        self.seating.resume(match.players)
        self._seat(match, replaces)

    def _seat(self, match: Match, replaces: MatchFiles | None = None) -> None:
        with self.changing():
            self._forget_file()
            self.seating.give_roles()
            match.players, match.lock, match.manual = seated(self.seating.players), self.lock, False
            self.proposals.open, self.pacer.is_skipping = None, False
            self.table.seat(match, replaces)
            self.next_game = None
            self._plan()
            self._store()

    def _leave_match(self) -> None:
        self._forget_file()
        self.next_game = self.proposals.open = None
        for chair in self.seating.chairs:
            chair.is_handed_over = False
        if self.table.has_counted:
            self.seating.rotate()
        self.pacer.cancel()
        self.table.vacate()
        self._store()

    def _seats_changed(self) -> None:
        self.seating.give_roles()
        if self.table.has_match:
            self.table.match.players, self.pacer.is_skipping = seated(self.seating.players), False
            self.table.renew_screens()
            self.table.follow()
            self._plan()
            self.proposals.settle()
        self._people_changed()

    def _people_changed(self) -> None:
        self._store()
        self.redraw()

    def _follow(self) -> None:
        """Bring the room up to date with its match. A request goes with its position."""
        with self.changing():
            self.proposals.lapse()
            was_saved = self.table.autosave and self.table.autosave.exists
            self.table.follow()
            self._plan()
            if is_race(self.table.match):
                self._raced = self._game
            if not was_saved or self.table.match.turn == OVER:
                self._store()

    def _plan(self) -> None:
        self.pacer.cancel() if self.is_closed or self.proposals.open else self.pacer.plan()

    def _store(self) -> None:
        """Write the room's file: beside the autosave during a game, and alone between games."""
        if self.is_closed or not (files := self._between):
            return
        if (saved := self.table.autosave) and self.table.match.turn != OVER:
            self.table.keep()
            if saved.exists:
                files.delete(ROOM, OPEN)
                files = saved.files
        if files is self._between:
            files.mark_open(is_shown=True)
        with suppress(SaveError):  # then the next autosave fails too, and says so
            record.write(files, self._record())

    def _record(self) -> record.Record:
        return record.Record(
            format=record.FORMAT,
            version=1,
            **asdict(self.address),
            locked=self.roster.is_locked,
            people=[record.Member(p.id, p.name, p.key, p.device) for p in self.roster.everyone],
            removed=[each.key for each in self.roster.admitted if each.is_removed],
            seats=rotated(self.seating.ids) if self.table.has_counted else self.seating.ids,
            disable=self.table.disabled,
            speed=self.pacer.speed,
            timed=self.pacer.is_timed,
            caller=self.caller,
            evening=self.table.evening,
        )

    def _forget_file(self) -> None:
        if self._between:
            self._between.delete(ROOM, OPEN)
        if self.table.autosave:
            self.table.autosave.files.delete(ROOM)

    def _is_looking(self, client: Client) -> bool:
        person = self.roster.of(client)
        return bool(person.pages and person.name)

    def _presence_changed(self, person: Person) -> None:
        self._show()
        self.proposals.settle()
        self.redraw()

    def _show(self) -> None:
        """Count as shown only while the host is here, so that they are offered a way back."""
        self.table.show(bool(self.roster.host.pages))

    def _checked(self, client: Client, message: Any) -> Json:
        """A page that reconnects sends its last move again, though it may have no seat by now."""
        envelope, shown = validated(message, Envelope), self.table.revision(client)
        if envelope["type"] == Move.type() and envelope.get("revision", shown) != shown:
            message = {**envelope, "type": Sync.type()}
        return super()._checked(client, message)

    def _answer(self, client: Client, message: Json) -> Answer:
        if self.is_closed:
            raise SetupError(tr("This room is closed."))
        if not self.roster.of(client).name and message["type"] not in AT_THE_DOOR:
            raise SetupError(tr("Join the room first."))
        self._show()
        return self.table.answer(client, message, super()._answer)

    def _stamp(self, client: Client, message: Json) -> Json:
        return {**super()._stamp(client, message), **self.table.stamp(client, message)}

    def _frame(self, client: Client) -> RoomFrame | RoomTableFrame | RoomGalleryFrame:
        if not (person := self.roster.of(client)).name:
            return self._waiting_frame(person, self._doorway(person))
        room = self._room(person)
        if room["phase"] == "playing":
            return self._table_frame(person, room)
        if room["phase"] == "choosing" and room["host"]:
            return RoomGalleryFrame(**self.gallery.frame(person, can_invite=False), room=room)
        return self._waiting_frame(person, room)

    def _waiting_frame(self, person: Person, room: Doorway) -> RoomFrame:
        games = [self._game] if self._game else self.gallery.some_games()[:3]
        return {
            "revision": self.table.revision(person),
            "room": room,
            "pictures": list(map(picture_of, games)),
            "claim": self.claims.number_of(person),
            "evening": self.table.standings() if person.name else [],
            "summary": self._game.summary if self._game else "",
        }

    @property
    def _game(self) -> Game | None:
        return self.table.match.game if self.table.has_match else self.next_game

    def _phase(self, person: Person) -> schema.Phase:
        if self.is_closed or not person.name:
            return "closed" if self.is_closed else "removed" if person.is_removed else "joining"
        return "playing" if self.table.has_match else "seating" if self.next_game else "choosing"

    def _doorway(self, person: Person) -> Doorway:
        title = self._game.title if self._game else ""
        return {"phase": self._phase(person), "host": person is self.roster.host, "title": title}

    def _room(self, viewer: Person) -> Room:
        game, is_host, people = self._game, viewer is self.roster.host, self.roster.everyone
        return {
            **self._doorway(viewer),
            "me": viewer.id,
            "people": [{"id": p.id, "name": p.name, "away": not p.pages} for p in people],
            "chairs": self.seating.views(),
            "counts": list(game.player_counts) if game and is_host else [],
            "teams": game.teams if game else [],
            "locked": self.roster.is_locked,
            "question": self.proposals.question(viewer),
            "speed": self.pacer.speed,
            "timed": self.pacer.is_timed,
            "claims": self.claims.views() if is_host else [],
            "races": game is not None and game is self._raced,
            "link": self.link if is_host else None,
        }

    def _table_frame(self, person: Person, room: Room) -> RoomTableFrame:
        frame = self.gallery.table_frame(person)
        return {
            **frame,
            "room": room,
            "can": self.proposals.abilities(person, frame["can"]),
            "warning": self.pacer.fault or frame["warning"],
            "skip": frame["skip"] and not self.pacer.is_skipping,
        }

    def _member(self, id: int) -> Person:
        if not (person := self.roster.with_id(id)) or person.is_removed:
            raise SetupError(tr("That guest is no longer here."))
        return person

    @on(Hello, *ANYONE)
    def _hello(self, person: Person, request: Hello) -> None:
        if person.device != (device := visitor_id(request.visitor)):
            person.device = device
            if person.name:
                self._store()

    @on(Join, *ANYONE)
    def _join(self, person: Person, request: Join) -> Reply | None:
        if person is self.roster.host:
            self.roster.rename(person, request.name)
            self._seats_changed()
        elif not person.name:  # or the page has sent it twice, across a lost connection
            namesake = self.claims.namesake(request.name)
            if namesake and not (request.is_new or person.is_removed):
                return Reply(namesake=namesake.name)
            self.roster.admit(person, request.name)
            self._welcome(person)
        return None

    def _welcome(self, person: Person) -> None:
        if game := self.next_game:
            self.seating.offer_a_seat(person)
            self.seating.give_roles()
            if self.grows and not person.seats:
                with suppress(SetupError):  # the game takes no more
                    self._resize(game, game.players + 1)
        elif self.table.has_match:
            words = tr("{name} has joined, and is watching.", name=person.name)
            tell({self.roster.host, *self.seating.playing}, words)
        self._people_changed()

    @on(lobby.Start, "host")
    def _start(self, person: Person, request: lobby.Start) -> None:
        self.propose(self.gallery.chosen(request))

    @on(lobby.Gallery, "host")
    def _gallery(self, person: Person, request: lobby.Gallery) -> None:
        self._leave_match()

    @on(schema.Deal, "host")
    def _deal_now(self, person: Person, request: schema.Deal) -> None:
        if self.next_game:
            self.start()

    @on(schema.Size, "host")
    def _size(self, person: Person, request: schema.Size) -> None:
        if self.next_game:
            self._resize(self.next_game, request.players)
            self.grows = False

    @on(schema.Sit, "host")
    def _sit(self, person: Person, request: schema.Sit) -> None:
        seat, who = self.seating.checked(request.seat), request.who
        if isinstance(who, str):
            self.seating.chairs[seat] = Chair(bot(who or "casual"), is_reserved=bool(who))
        elif self.table.has_match and self.table.match.turn != OVER and self._member(who).seats:
            raise SetupError(tr("Players can change places only between games."))
        else:
            self.seating.sit(self._member(who), seat)
        self._seats_changed()

    @on(schema.Hand, *PLAYERS)
    def _hand(self, person: Person, request: schema.Hand) -> None:
        """Hand a seat to its bot, or back. Only the host may do that for someone else."""
        chair = self.seating.chairs[self.seating.checked(request.seat)]
        if not chair.guest or person not in (chair.guest, self.roster.host):
            raise BadMessage
        if chair.is_handed_over != request.over:
            chair.is_handed_over = request.over
            self._seats_changed()

    @on(Resign, *PLAYERS)
    def _resign(self, person: Person, request: Resign) -> None:
        """End a game for two. In a larger one, a bot plays on."""
        screen, seat = self.table.screen(person), self.seating.seat_of(person)
        if self.table.match.game.players <= 2 or seat is None or screen.resigner is None:
            screen.resign(request.who)
        else:
            self.seating.chairs[seat].is_handed_over = True
            self._seats_changed()

    @on(Skip, *PLAYERS)
    def _skip(self, person: Person, request: Skip) -> None:
        screen = self.table.screen(person)
        if not self.pacer.is_skipping and screen.can_skip(screen.scene()):
            self.pacer.is_skipping = True
            self._plan()

    @on(schema.Remove, "host")
    def _remove(self, person: Person, request: schema.Remove) -> None:
        self.dismiss(self._member(request.guest))

    @on(schema.Lock, "host")
    def _lock(self, person: Person, request: schema.Lock) -> None:
        self.roster.is_locked = request.locked
        self._people_changed()

    @on(schema.Pace, "host")
    def _pace(self, person: Person, request: schema.Pace) -> None:
        self.set_pace(request.speed, request.timed)

    @on(schema.Close, "host")
    def _close(self, person: Person, request: schema.Close) -> None:
        self.close()
