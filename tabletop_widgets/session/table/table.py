"""A match and the clients at it. Each has its own screen, and is sent only what that shows."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from secrets import token_hex
from time import monotonic
from typing import TYPE_CHECKING, Any

from tabletop_widgets.engine import OVER, Game, SetupError, TabletopError, saves
from tabletop_widgets.engine.errors import SaveError, reason
from tabletop_widgets.engine.match import Match
from tabletop_widgets.i18n import Language, joined, tr, using
from tabletop_widgets.session.protocol import Answer, Client, Json, Role, Session, on
from tabletop_widgets.session.schema import Envelope, Reply, Sync
from tabletop_widgets.session.validation import BadMessage, validated
from tabletop_widgets.teaching.tables import checked_disable

from .autosave import Autosave, Autosaves, MatchFiles
from .evening import Evening, Party, party_at
from .frame import frame_of
from .pacing import PACING
from .schema import (
    Advise,
    Attempt,
    Draw,
    Foresee,
    Hint,
    History,
    Look,
    Move,
    Odds,
    Position,
    Proceed,
    Race,
    Redo,
    Rematch,
    Resign,
    Resume,
    Retry,
    Return,
    Review,
    Save,
    Skip,
    Standing,
    Step,
    TableFrame,
    TableReply,
    Teach,
    Uncover,
    Undo,
)
from .screen import Screen
from .tutor import Tutor
from .unfinished import UnfinishedList

if TYPE_CHECKING:  # these are imported when they are first opened
    from .odds_panel import OddsPanel
    from .review_panel import ReviewPanel

PLAYERS: tuple[Role, ...] = ("host", "player")
ANYONE: tuple[Role, ...] = (*PLAYERS, "onlooker")
# What a teacher can switch off, by the messages that use it.
HELPS = {
    Hint.type(): "hints",
    Teach.type(): "hints",
    Advise.type(): "hints",
    Odds.type(): "odds",
    Review.type(): "review",
    Retry.type(): "review",
    Attempt.type(): "review",
    Undo.type(): "undo",
    Redo.type(): "undo",
}
# Only these can be stale: they pick something in one position.
ON_THE_BOARD = [
    each.type() for each in (Move, Step, Race, Uncover, Odds, Foresee, Attempt, Proceed, Advise)
]
# Nobody waits for these, so a stale one gets an empty reply and no frame.
UNAWAITED = {
    Odds.type(): TableReply(odds={}),
    Foresee.type(): TableReply(forecasts="[]"),
    Advise.type(): TableReply(advice=""),
}
# These would harm a match other than the one that was on the page.
ON_THE_MATCH = [
    each.type() for each in (Undo, Redo, Resign, Draw, Rematch, Resume, Skip, Teach, Return)
]
TAUGHT = tr("This game is only for learning. Leave it first.")
# With one of these, a person has played, and not only code or bots.
BY_A_PERSON = [each.type() for each in (Move, Race, Resign, Draw)]


class BesideTheBox(tuple[Game, ...]):
    """A user's own games, which are on offer as well as the whole box."""


@dataclass
class Place:
    """What a table keeps for one client."""

    language: Language
    revision: int  # counts the changes to what it is shown
    seated: int  # the revision at which this match came
    screen: Screen | None = None
    drawn: Position | None = None  # that of this revision, if it has been made
    odds: "OddsPanel | None" = None
    review: "ReviewPanel | None" = None


class Table:
    """The table that a session holds for its clients.

    With no `autosaves` it stores nothing. `games` are the only ones on offer, unless they are
    `BesideTheBox`. `clock` times the bots and the slices of slow work.
    """

    def __init__(
        self,
        session: Session,
        autosaves: Autosaves | None = None,
        disable: Any = (),
        games: Sequence[Game] | None = None,
        clock: Callable[[], float] = monotonic,
    ) -> None:
        self.session, self.autosaves, self.clock = session, autosaves, clock
        self.games = BesideTheBox() if games is None else games
        self.has_the_box = isinstance(self.games, BesideTheBox)
        self.disabled = checked_disable(disable)
        self.first_revision = 1
        self.on_step: Callable[[], None] = self.follow  # called when the match has changed
        self.on_finish: Callable[[], None] = self._record  # of a game that counts
        self.is_looking: Callable[[Client], bool] = lambda client: True
        self.saves_from_the_start = False  # and not only once a person has moved
        self.tutor: Tutor | None = None
        self.on_the_match = list(ON_THE_MATCH)
        self.autosave: Autosave | None = None
        self.unfinished = UnfinishedList()
        self.evening = Evening()
        self.party: Callable[[], Party] = lambda: party_at(self._match)
        self.places: dict[Client, Place] = {}
        self._match: Match | None = None
        self._own: Collection[int] | None = None
        self._warning, self._is_shown = "", False
        self._came_finished = self._was_over = False

    @property
    def has_match(self) -> bool:
        return self._match is not None

    @property
    def is_taught(self) -> bool:
        """Is the match Teach me's? It then has open cards, and is neither kept nor counted."""
        return self.tutor is not None

    @property
    def match(self) -> Match:
        if self._match is None:
            raise SetupError(tr("No game is being played here yet. Pick one first."))
        return self._match

    def seat(
        self,
        match: Match,
        replaces: MatchFiles | None = None,
        tutor: Tutor | None = None,
        own: Collection[int] | None = None,
    ) -> None:
        """Put a match on the table. If it cannot be drawn, the one that is there stays.

        A room's past game is seen only from the seats that were this device's `own`.
        """
        if self.tutor and match is not self.tutor.real:
            raise SetupError(TAUGHT)
        match.paced = True
        while match.is_automatic and match.actor is None:  # the opening deal
            match.advance()
        if tutor:
            tutor.begin()
        screens = {each: Screen(match, each, bool(tutor), own) for each in self.session.clients}
        places = {client: self._next_place(client, screen) for client, screen in screens.items()}
        self.clear()
        self._match, self.places, self.session.lock = match, places, match.lock
        self.tutor, self._own = tutor, own
        self._unwatch = match.watch(self.on_step)
        self._steps_shown, self._warning = len(match.history), ""
        self._came_finished = self._was_over = match.turn == OVER
        self._open_autosave(replaces)
        self.session.redraw()

    def clear(self) -> None:
        """Take the match off the table. Its autosave stays."""
        if self._match:
            self._unwatch()
            self.release()
        self._match = self.autosave = self.tutor = None

    def vacate(self) -> None:
        """Take the match off the table, and show the clients that another can be chosen."""
        self.clear()
        self.find_unfinished()
        self.places = {client: self._next_place(client) for client in self.session.clients}
        self.session.redraw()

    def follow(self) -> None:
        """Bring the screens and the autosave up to date with the match."""
        try:
            if self.tutor:
                self.tutor.follow()
            for client in self.session.clients:
                (screen := self.screen(client)).follow()
                # A loop in a cell may make many moves that are never drawn.
                is_wanted = self.session.is_changing and self.is_looking(client)
                self.place(client).drawn = _drawn(client, screen) if is_wanted else None
        except BaseException:  # a user's game can fail only now; the page must stay true to it
            if len(self.match.history) > self._steps_shown:
                self.match.rewind(self._steps_shown)
            raise
        self._steps_shown = len(self.match.history)
        for place in self.places.values():
            place.revision, place.review = place.revision + 1, None
        if self.autosave and (self.autosave.exists or self._has_begun()):
            self.keep()  # before a crash could lose the move
        if self._was_over != (self.match.turn == OVER):
            self._was_over = not self._was_over
            self._count()
        self.session.redraw()

    @property
    def counts_its_match(self) -> bool:
        """Is it a game that people play here, outside any lesson?"""
        in_a_lesson = self.is_taught or (self.autosaves and self.autosaves.in_a_lesson)
        has_people = not all(player.is_bot for player in self.match.players)
        return bool(self.match.id) and has_people and not (in_a_lesson or self._came_finished)

    @property
    def has_counted(self) -> bool:
        """Has a game that counts been played to its end?"""
        return self.has_match and self.match.turn == OVER and self.counts_its_match

    def _count(self) -> None:
        """Note that the match has ended, or that its end has been undone."""
        if not self.counts_its_match:
            return
        self.evening.count(self.match, self.party().seats)
        try:
            if self.match.turn == OVER:
                self.on_finish()
        except SaveError as error:
            words = tr("This game is not in Records; press Save to keep it.")
            self._warning = joined([words, reason(error)])

    def _record(self) -> None:
        if self.autosaves:
            self.autosaves.records.add(self.match)

    def standings(self) -> list[Standing]:
        return self.evening.standings(self.party().names)

    def place(self, client: Client) -> Place:
        if client not in self.places:
            match, first = self._match, self.first_revision
            screen = Screen(match, client, self.is_taught, self._own) if match else None
            self.places[client] = Place(client.language, first, first, screen)
        if (place := self.places[client]).language is not client.language:
            place.language = client.language
            self.drop_work(client)
        return place

    def _next_place(self, client: Client, screen: Screen | None = None) -> Place:
        revision = self.revision(client) + 1
        drawn = _drawn(client, screen) if screen else None
        return Place(client.language, revision, revision, screen, drawn)

    def revision(self, client: Client) -> int:
        return self.places[client].revision if client in self.places else self.first_revision

    def screen(self, client: Client) -> Screen:
        """Raises SetupError if there is no match."""
        screen = self.match and self.place(client).screen
        assert screen
        return screen

    def renew_screens(self) -> None:
        """Give each client a new screen, since their seats have changed."""
        for client, place in self.places.items():
            place.screen, place.odds, place.review = Screen(self.match, client), None, None

    def revise(self, *clients: Client) -> None:
        """Give these clients a new revision, though the match is as it was."""
        for place in map(self.place, clients):
            place.revision, place.drawn = place.revision + 1, None
        self.session.redraw(*clients)

    def drop_work(self, client: Client) -> None:
        """Forget what has been worked out for a client, or half worked out."""
        if place := self.places.get(client):
            place.drawn = place.odds = place.review = None

    def frame(self, client: Client) -> TableFrame:
        place, is_host = self.place(client), client.role == "host"
        drawn, place.drawn = place.drawn or frame_of(self.screen(client)), None
        frame: TableFrame = {
            **drawn,
            "revision": place.revision,
            "match": place.seated,
            "warning": self._warning if is_host else "",
            "earlier": self.unfinished.rows() if is_host and not self.tutor else [],
            "evening": self.standings() if self.has_counted else [],
            "disabled": self.disabled,
            "pacing": PACING,
            "lobby": False,
            "behind": False,
            "teaching": None,
        }
        return self.tutor.added_to(frame) if self.tutor else frame

    def show(self, is_shown: bool) -> None:
        """Note whether a page shows the table. If one does, others can only copy its game."""
        self._is_shown = is_shown
        if self.autosave:
            self.autosave.hold(is_shown)

    def release(self) -> None:
        """Let any other table resume this game, since no page can show this one any longer."""
        if self.autosave:
            self.autosave.release()

    def keep(self) -> None:
        """Write the autosave. If that fails, the host's frame has a warning."""
        if self.autosave:
            self.unfinished = UnfinishedList()
            self._warning = self.autosave.keep(self.match)

    def find_unfinished(self) -> None:
        """Look again for games to offer: those like the match, or with no match, any on offer."""
        if self._match:
            saved = self.autosave
            self._open_autosave(saved.files if saved and saved.exists else None)
        elif self.autosaves:
            wanted = set(map(saves.identity, self.games))
            found = [
                each
                for each in self.autosaves.unfinished()
                if self.has_the_box or (each.save and (each.save.game, each.save.in_box) in wanted)
            ]
            self.unfinished = UnfinishedList(found, self.games)

    def _open_autosave(self, replaces: MatchFiles | None) -> None:
        if not self.autosaves or self.tutor:
            return
        game = self.match.game
        self.autosave = Autosave(game, self.autosaves)
        self.autosave.hold(self._is_shown)
        if replaces:
            self.autosave.take_over(replaces)
        if self.match.turn == OVER:
            self.keep()
        is_new = not replaces and not self._has_begun()
        self.unfinished = UnfinishedList(self.autosaves.unfinished(game) if is_new else (), [game])

    def _has_begun(self) -> bool:
        has_people = not all(player.is_bot for player in self.match.players)
        return self.saves_from_the_start or (has_people and self.match.last_decision is not None)

    def answer(
        self, client: Client, message: Json, handle: Callable[[Client, Json], Answer]
    ) -> Answer:
        """Pass a message to `handle`, unless it is switched off, or meant for what has gone."""
        envelope, place = validated(message, Envelope), self.place(client)
        if "revision" not in envelope:
            raise BadMessage
        kind, revision = envelope["type"], envelope["revision"]
        if HELPS.get(kind) in self.disabled:
            raise SetupError(tr("That is switched off at this table."))
        if self.tutor and kind == Save.type():
            raise SetupError(TAUGHT)
        if kind in ON_THE_BOARD and revision != place.revision:
            return UNAWAITED.get(kind) or self._sync(client, Sync())
        if kind in self.on_the_match and revision < place.seated:
            self.session.redraw(client)
            raise SetupError(tr("Another game has come to the table, so that press did nothing."))
        match = self._match
        if kind not in BY_A_PERSON or not match or match.id or match.turn == OVER:
            return handle(client, message)
        match.id, steps = _id_for(match), len(match.history)  # the move's autosave needs the id
        try:
            return handle(client, message)
        except TabletopError:
            if len(match.history) == steps:
                match.id = ""
            raise

    def stamp(self, client: Client, message: Json) -> Reply:
        """Date a reply. The page drops it if its position has gone, unless it is lasting."""
        lasting = message.get("type") not in (*ON_THE_BOARD, Hint.type())
        return {"revision": self.revision(client), "lasting": lasting}

    @on(Sync, *ANYONE)
    def _sync(self, client: Client, request: Sync) -> Reply:
        self.session.redraw(client)
        return {}

    @on(Move, *PLAYERS)
    def _move(self, client: Client, request: Move) -> None:
        self.screen(client).move(request.move)

    @on(Uncover, *PLAYERS)
    def _uncover(self, client: Client, request: Uncover) -> None:
        self.screen(client).shown.uncover()
        self.revise(client)

    @on(History, *ANYONE)
    def _history(self, client: Client, request: History) -> None:
        if self.has_match:  # leaving the table closes the panel too
            self.screen(client).show_history(request.is_open)
            self.place(client).drawn = None
            self.session.redraw(client)

    @on(Look, *ANYONE)
    def _look(self, client: Client, request: Look) -> None:
        if self.match.turn == OVER:
            self.screen(client).look_at(request.step)
            self.revise(client)

    @on(Retry, *PLAYERS)
    def _retry(self, client: Client, request: Retry) -> None:
        if self.match.turn == OVER:
            self.screen(client).retry(request.step)
            self.revise(client)


def _id_for(match: Match) -> str:
    """A new id, unless the match came here under way: then its copies must get the same."""
    return token_hex(8) if match.last_decision is None else f"{match.game.id} {match.seed}"


def _drawn(client: Client, screen: Screen) -> Position:
    with using(client.language):
        return frame_of(screen)
