"""A room: guests join it, the host seats them, and the party plays one game after another."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from tabletop_widgets.engine import OVER, Game, SetupError
from tabletop_widgets.engine.errors import SaveError
from tabletop_widgets.engine.match import Match, replay
from tabletop_widgets.engine.seats import Player, bot, seated
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene.palette import seat_colour
from tabletop_widgets.session.autosave import ROOM, Unfinished
from tabletop_widgets.session.devices import Guest, Later, digest
from tabletop_widgets.session.protocol import (
    BadMessage,
    Client,
    Json,
    Reply,
    field,
    item,
    on,
)
from tabletop_widgets.session.screen import Screen
from tabletop_widgets.session.table import PLAYERS

from . import consent, record, timing
from .party import Chair
from .shared_table import SharedTable


class RoomSession(SharedTable):
    """It is in one of four phases: choosing a game, seating, playing, or closed."""

    def __init__(self, later: Later, *table: Any, **more: Any) -> None:
        super().__init__(later, *table, **more)
        self.address = record.Address()
        self.next_game: Game | None = None  # while the guests are being seated
        self.seed: int | None = None  # of the first match
        self._proposal: consent.Proposal | None = None

    def guest(self, token: str) -> Guest | None:
        """Whose token this is."""
        key = digest(token)
        if key in self.party.removed:
            return Guest("onlooker", key=key, is_removed=True)
        known = [*self.party.everyone, *cast(list[Guest], self.clients)]
        return next((guest for guest in known if guest.key == key), None)

    def give_host(self, token: str) -> None:
        """For a host who is on a page, and not in a notebook."""
        with self.changing():
            self.party.host.key = digest(token)
            self._seats_changed()

    def propose(self, game: Game, players: Sequence[Player] = ()) -> None:
        """Start seating for a game. The bots among the `players` keep their seats."""
        with self.changing():
            self._leave_match()
            self.next_game = game
            self.party.lay(players or [Player("")] * game.players)
            self._seats_changed()

    def start(self) -> None:
        """Deal, unless a game is under way."""
        with self.changing():
            if self.is_closed:
                raise SetupError(tr("This room is closed."))
            if not self.next_game and self.match.turn != OVER:
                return
            self._deal(self.next_game or self.match.game)

    def _deal(self, game: Game) -> None:
        players = [chair.player for chair in self.party.chairs]
        self.seat(Match(game, self.seed, players=players, paced=True), is_laid=True)
        self.seed = None

    def seat(self, match: Match, replaces: Path | None = None, is_laid: bool = False) -> None:
        with self.changing():
            self._forget_file()
            if not is_laid:
                self.party.lay(match.players)
            match.players = self._give_seats()
            self._proposal = None
            super().seat(match, replaces)
            self.next_game = None
            self._store()

    def reopen(self, found: Unfinished, kept: record.Record, rules: Game | None = None) -> None:
        """Go on from an autosave, with everyone in their places."""
        if not found.save or len(kept.party.chairs) != len(found.save.players):
            raise SaveError(tr("That room's file does not go with its game."))
        self.address, self.party = kept
        for chair, player in zip(self.party.chairs, found.save.players):
            if player.is_bot:
                chair.bot = Player("" if chair.guest else player.name, player.strategy)
                chair.is_handed_over = bool(chair.guest)
        self.seat(replay(found.save, rules), found.path, is_laid=True)

    def close(self, is_for_good: bool = True) -> None:
        """Otherwise its file stays, and hosting the same game again reopens it."""
        with self.changing():
            if is_for_good:
                self._forget_file()
            self.show(None)
            self._may_reopen = not is_for_good and bool(self._autosave and self._autosave.exists)
            self.is_closed, self._autosave, self._proposal = True, None, None
            self._pace()
            self._redraw()
        self.on_close()

    def _leave_match(self) -> None:
        self._forget_file()
        self.next_game = self._proposal = None
        for chair in self.party.chairs:
            chair.is_handed_over = False
        self.open_gallery()

    def _give_seats(self) -> tuple[Player, ...]:
        for guest in [*self.party.everyone, *self.clients]:
            seat = self.party.seat_of(guest)
            guest.seats = frozenset(() if seat is None else [seat])
            if guest.role != "host":
                guest.role = "onlooker" if seat is None else "player"
        return seated([chair.player for chair in self.party.chairs])

    def _seats_changed(self) -> None:
        players = self._give_seats()
        if self.has_match:
            self.match.players, self._runs_on = players, False
            for client, place in self.places.items():
                place.screen, place.odds = Screen(self.match, client), None
            self._changed()
        self._store()
        self._redraw()

    def _changed(self) -> None:
        self._proposal, is_saved = None, self._autosave and self._autosave.exists
        super()._changed()
        if not is_saved:
            self._store()

    def _has_begun(self) -> bool:
        return True  # who sits where is worth keeping, even before the first move

    def _store(self) -> None:
        if self._autosave and self.match.turn != OVER:
            self._warning = self._autosave.keep(self.match)
            with suppress(SaveError):  # then the autosave has failed too, and has said so
                record.write(self._autosave.path, self.address, self.party)

    def _forget_file(self) -> None:
        if self._autosave:
            self._autosave.path.with_suffix(ROOM).unlink(missing_ok=True)

    @property
    def _is_paused(self) -> bool:
        return self.is_closed or bool(self._proposal)

    def _checked(self, client: Client, message: Any) -> Json:
        checked = super()._checked(client, message)
        if self.is_closed:
            raise SetupError(tr("This room is closed."))
        if not cast(Guest, client).name and checked["type"] not in ("join", "sync"):
            raise SetupError(tr("Join the room first."))
        return checked

    def _phase(self, guest: Guest) -> str:
        if self.is_closed or not guest.name:
            return "closed" if self.is_closed else "removed" if guest.is_removed else "joining"
        return "playing" if self.has_match else "seating" if self.next_game else "choosing"

    def _frame(self, client: Client) -> Json:
        guest, game = cast(Guest, client), self.match.game if self.has_match else self.next_game
        phase, is_host = self._phase(guest), client.role == "host"
        room = {"phase": phase, "host": is_host, "title": game.title if game else ""}
        frame: Json = {"revision": self.places[client].revision}
        if phase == "playing":
            frame = self._table_frame(guest)
        elif phase == "choosing" and is_host:
            frame = super()._frame(client)
        return frame | {"room": room | (self._about(guest, game) if guest.name else {})}

    def _table_frame(self, guest: Guest) -> Json:
        frame, match, seat = super()._frame(guest), self.match, self.party.seat_of(guest)
        plays = seat is not None and not match.players[seat].is_bot
        may_ask = (plays or guest.role == "host") and not self._proposal
        frame["can"] |= {
            "undo": may_ask and (bool(match.ending) or match.last_decision is not None),
            "redo": False,
            "draw": may_ask and plays and consent.can_draw(match),
            "rematch": may_ask,
            "resign": frame["can"]["resign"] if plays else None,
        }
        return frame | {
            "warning": self.fault or frame["warning"],
            "skip": frame["skip"] and not self._runs_on,
        }

    def _about(self, viewer: Guest, game: Game | None) -> Json:
        party, is_host = self.party, viewer.role == "host"
        return {
            "me": viewer.id,
            "people": [{"id": g.id, "name": g.name, "away": not g.pages} for g in party.everyone],
            "chairs": [_shown(seat, chair) for seat, chair in enumerate(party.chairs)],
            "counts": list(game.player_counts) if game and is_host else [],
            "teams": game.teams if game else [],
            "locked": party.is_locked,
            "question": self._proposal and self._proposal.shown_to(viewer),
            "speed": self.speed,
            "timed": self.is_timed,
            "link": self.link if is_host else None,
        }

    @on("join", "onlooker", "player", "host")
    def _join(self, client: Client, message: Json) -> None:
        guest, name = cast(Guest, client), field(message, "name", str)
        if guest is self.party.host:
            self.party.rename(guest, name)
            self._seats_changed()
        elif not guest.name:  # or the page has sent it twice, across a lost connection
            self.party.admit(guest, name)
            if self.next_game:
                self.party.offer_a_seat(guest)
                self._give_seats()
            self._store()
            self._redraw()

    @on("start", "host")
    def _start(self, client: Client, message: Json) -> None:
        self.propose(self._chosen(message))

    @on("gallery", "host")
    def _gallery(self, client: Client, message: Json) -> None:
        self._leave_match()

    @on("deal", "host")
    def _deal_now(self, client: Client, message: Json) -> None:
        if self.next_game:
            self.start()

    @on("size", "host")
    def _size(self, client: Client, message: Json) -> None:
        if self.next_game:
            game = self.next_game.with_options(field(message, "players", int))
            kept = [c.bot if c.is_reserved else Player("") for c in self.party.chairs]
            self.propose(game, [*kept, *[Player("")] * game.players][: game.players])

    @on("sit", "host")
    def _sit(self, client: Client, message: Json) -> None:
        """A seat goes to a guest, by their id; to a bot, by its level; or with "", to anyone."""
        party = self.party
        seat, who = item(message, "seat", party.chairs), field(message, "who", int, str)
        if isinstance(who, str):
            party.chairs[seat] = Chair(bot(who or "casual"), is_reserved=bool(who))
        elif self.has_match and self.match.turn != OVER and party[who].seats:
            raise SetupError(tr("Players can change places only between games."))
        else:
            party.sit(party[who], seat)
        self._seats_changed()

    @on("hand", *PLAYERS)
    def _hand(self, client: Client, message: Json) -> None:
        """Hand a seat to its bot, or back. Only the host may do that for someone else."""
        chair = self.party.chairs[item(message, "seat", self.party.chairs)]
        if not chair.guest or client not in (chair.guest, self.party.host):
            raise BadMessage
        if chair.is_handed_over != field(message, "over", bool):
            chair.is_handed_over = not chair.is_handed_over
            self._seats_changed()

    @on("remove", "host")
    def _remove(self, client: Client, message: Json) -> None:
        self.dismiss(self.party[field(message, "guest", int)])

    def dismiss(self, guest: Guest) -> None:
        had_seat = bool(guest.seats)
        self.party.remove(guest)
        self._seats_changed() if had_seat else self._store()
        self._redraw()
        if guest in self.clients and not guest.pages:
            self.leave(guest)

    @on("lock", "host")
    def _lock(self, client: Client, message: Json) -> None:
        self.party.is_locked = field(message, "locked", bool)
        self._store()
        self._redraw()

    @on("pace", "host")
    def _set_pace(self, client: Client, message: Json) -> None:
        if (speed := field(message, "speed", str)) not in timing.PACES:
            raise BadMessage
        self.set_pace(speed, field(message, "timed", bool))

    @on("close", "host")
    def _close(self, client: Client, message: Json) -> None:
        self.close()

    @on("resign", *PLAYERS)
    def _resign(self, client: Client, message: Json) -> None:
        if self.match.game.players <= 2 or self._screen(client).resigner is None:
            super()._resign(client, message)
        else:
            self.party.chair_of(client).is_handed_over = True
            self._seats_changed()

    @on("undo", *PLAYERS)
    def _undo(self, client: Client, message: Json) -> None:
        self._ask("undo", cast(Guest, client))

    @on("draw", *PLAYERS)
    def _draw(self, client: Client, message: Json) -> None:
        self._ask("draw", cast(Guest, client))

    @on("rematch", *PLAYERS)
    def _rematch(self, client: Client, message: Json) -> None:
        self._ask("rematch", cast(Guest, client))

    @on("redo")
    def _redo(self, client: Client, message: Json) -> None:
        """No role may send it: it would make other people's moves."""

    def _ask(self, kind: consent.Kind, guest: Guest) -> None:
        people = [chair.person for chair in self.party.chairs if chair.person]
        if guest not in (*people, self.party.host):
            raise SetupError(tr("Take your seat back first."))
        if self._proposal and self._proposal.kind != kind:
            raise SetupError(tr("Another request is waiting for an answer."))
        consent.check(kind, self.match, self._playing_seat(guest))
        self._proposal = self._proposal or consent.Proposal(kind, guest, people)
        self._agree(self._proposal, guest)

    def _playing_seat(self, guest: Guest) -> int | None:
        return next(iter(self._screen(guest).people), None)

    @on("consent", *PLAYERS)
    def _consent(self, client: Client, message: Json) -> Reply:
        proposal, guest = self._proposal, cast(Guest, client)
        if not proposal or proposal.kind != field(message, "kind", str):
            return {"notice": tr("That request is no longer open.")}
        if field(message, "yes", bool):
            self._agree(proposal, guest)
        elif guest in (*proposal.waiting, proposal.by, self.party.host):
            self._proposal = None
            self._pace()
            self._redraw()
            if guest is not proposal.by:
                self._tell(proposal.by, tr("{name} says no.", name=guest.name))
        return None

    def _agree(self, proposal: consent.Proposal, guest: Guest) -> None:
        proposal.waiting = [other for other in proposal.waiting if other is not guest]
        self._redraw()
        if proposal.waiting:
            self._plan += 1  # the bots wait too, or the question would go with its position
        elif proposal.kind == "undo":
            self._runs_on = False
            consent.undo(self.match, self._playing_seat(proposal.by))
        elif proposal.kind == "draw":
            self.match.agree_draw()
        else:
            left = self._autosave
            self._deal(self.match.game)
            if left:
                left.discard()

    @on("hello")
    def _hello(self, client: Client, message: Json) -> None:
        """No role may send it: a room's autosaves stay in its host's folder."""


def _shown(seat: int, chair: Chair) -> Json:
    level = chair.bot.strategy if isinstance(chair.bot.strategy, str) else "casual"
    return {
        "who": chair.guest.id if chair.guest else level if chair.is_reserved else "",
        "handed": chair.is_handed_over,
        "colour": seat_colour(seat),
    }
