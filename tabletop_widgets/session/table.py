"""A match and the clients at it. Each has its own screen, and is sent only what that shows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from time import monotonic
from typing import TYPE_CHECKING, Any

from tabletop_widgets.engine import OVER, THROW, Game, SetupError, plugins, saves
from tabletop_widgets.engine.errors import quoted, reason
from tabletop_widgets.engine.match import Match, dumps, replay
from tabletop_widgets.engine.options import Option
from tabletop_widgets.i18n import Language, joined, tr, translated, using

from .autosave import Autosave, Autosaves
from .earlier import Earlier
from .frame import frame_of
from .protocol import Client, Delivery, Json, Reply, Role, Session, buffer_of, field, on
from .screen import Screen

if TYPE_CHECKING:
    from .odds_panel import OddsPanel
    from .review_panel import ReviewPanel

THINKING = 0.9  # seconds, so that a bot has moved within one
SKIPPING = 0.25  # seconds of play between two frames, on the way to the end
PLAYERS: tuple[Role, ...] = ("host", "player")
ANYONE: tuple[Role, ...] = (*PLAYERS, "onlooker")
# What a teacher can switch off, by the messages that use it.
HELPS = {"hint": "hints", "odds": "odds", "review": "review", "undo": "undo", "redo": "undo"}
# Only these can be stale: they pick something in one position.
ON_THE_BOARD = ("move", "step", "race", "uncover", "odds")
# These would harm a match other than the one that was on the page.
ON_THE_MATCH = ("undo", "redo", "resign", "draw", "rematch", "start", "resume", "skip")


@dataclass
class Place:
    """What a table keeps for one client."""

    revision: int = 0  # counts the changes to what it is shown
    seated: int = 0  # the revision at which this match came
    screen: Screen | None = None
    drawn: Json | None = None  # the frame of this revision, if it has been made
    odds: "OddsPanel | None" = None
    review: "ReviewPanel | None" = None


class TableSession(Session):
    """With no `autosaves` it stores nothing. `clock` times the bots and the slices of slow work."""

    def __init__(
        self,
        autosaves: Autosaves | None = None,
        disable: Any = (),
        clock: Callable[[], float] = monotonic,
    ) -> None:
        super().__init__()
        names = disable if isinstance(disable, list | tuple | set) else [disable]
        known = Option(None, "", tuple(dict.fromkeys(HELPS.values())))
        self.disabled = sorted({known.accept("disable", name) for name in names})
        self.autosaves, self.clock = autosaves, clock
        self.places: dict[Client, Place] = {}
        self._match: Match | None = None
        self._autosave: Autosave | None = None
        self._earlier, self._warning, self._is_shown = Earlier(), "", False
        self._is_skipping, self.first_revision = False, 1

    @property
    def has_match(self) -> bool:
        return self._match is not None

    @property
    def match(self) -> Match:
        if self._match is None:
            raise SetupError(tr("No game is being played here yet. Pick one first."))
        return self._match

    def join(self, client: Client) -> list[Delivery]:
        screen = Screen(self._match, client) if self._match else None
        self.places[client] = Place(self.first_revision, self.first_revision, screen)
        return super().join(client)

    def leave(self, client: Client) -> None:
        super().leave(client)
        del self.places[client]

    def speak(self, client: Client, language: Language) -> None:
        with self.lock:
            super().speak(client, language)
            self.drop_work(client)

    def drop_work(self, client: Client) -> None:
        """What has been worked out for a client, or half worked out, is to be made afresh."""
        if place := self.places.get(client):
            place.drawn = place.odds = place.review = None

    def seat(self, match: Match, replaces: Path | None = None) -> None:
        """Put a match on the table. If it cannot be drawn, the one that is there stays."""
        match.paced = True
        while match.is_automatic and match.actor is None:  # the opening deal
            match.advance()
        screens = {client: Screen(match, client) for client in self.clients}
        drawn = {client: _drawn(client, screen) for client, screen in screens.items()}
        self.clear()
        self._match, self.lock, self._unwatch = match, match.lock, match.watch(self._changed)
        for client, old in self.places.items():
            self.places[client] = Place(
                old.revision + 1, old.revision + 1, screens[client], drawn[client]
            )
        self._steps_shown, self._warning = len(match.history), ""
        self._open_autosave(replaces)
        self._redraw()

    def clear(self) -> None:
        """Take the match off the table. Its autosave stays."""
        if self._match:
            self._unwatch()
            self.show(None)
        self._match = self._autosave = None

    def show(self, is_shown: bool | None) -> None:
        """Say whether a page shows the table, or with None, that none can any longer."""
        self._is_shown = self._is_shown if is_shown is None else is_shown
        if self._autosave:
            self._autosave.release() if is_shown is None else self._autosave.hold(is_shown)

    def _open_autosave(self, replaces: Path | None = None) -> None:
        if not self.autosaves:
            return
        game = self.match.game
        self._autosave = Autosave(game, self.autosaves.folder)
        self._autosave.hold(self._is_shown)
        if replaces:
            self._autosave.take_over(replaces)
        is_new = not replaces and not self._has_begun()
        self._earlier = Earlier(self.autosaves.unfinished(game) if is_new else (), [game])

    def _has_begun(self) -> bool:
        """Has a person done anything yet?"""
        has_people = not all(player.is_bot for player in self.match.players)
        return has_people and self.match.last_decision is not None

    def _changed(self) -> None:
        try:
            for client, place in self.places.items():
                assert place.screen
                place.screen.follow()
                # A loop in a cell may make many moves that are never drawn.
                is_wanted = self._is_handling and self._is_looking(client)
                place.drawn = _drawn(client, place.screen) if is_wanted else None
        except BaseException:  # a user's game can fail only now; the page must stay true to it
            if len(self.match.history) > self._steps_shown:
                self.match.rewind(self._steps_shown)
            raise
        self._steps_shown = len(self.match.history)
        for place in self.places.values():
            place.revision, place.review = place.revision + 1, None
        if self._autosave and (self._autosave.exists or self._has_begun()):
            self._earlier = Earlier()
            self._warning = self._autosave.keep(self.match)  # before a crash could lose the move
        self._redraw()

    def _is_looking(self, client: Client) -> bool:
        return not self._is_skipping

    def _slowly(self, client: Client, work: Callable[[Screen], Json]) -> Reply:
        """The reply of a job that only reads the screen, and may take a second."""
        return work(self._screen(client))

    def _screen(self, client: Client) -> Screen:
        screen = self.match and self.places[client].screen
        assert screen
        return screen

    def _turned(self, *clients: Client) -> None:
        """These clients' own screens have changed."""
        for place in map(self.places.__getitem__, clients):
            place.revision, place.drawn = place.revision + 1, None
        self._redraw(*clients)

    def _frame(self, client: Client) -> Json:
        place, is_host = self.places[client], client.role == "host"
        drawn, place.drawn = place.drawn or frame_of(self._screen(client)), None
        return drawn | {
            "revision": place.revision,
            "match": place.seated,
            "warning": self._warning if is_host else "",
            "earlier": self._earlier.rows() if is_host else [],
            "disabled": self.disabled,
        }

    def _stamp(self, client: Client, message: Json) -> Json:
        """The page drops a reply that comes after its position has gone, unless it is lasting."""
        lasting = message.get("type") not in (*ON_THE_BOARD, "hint")
        revision = self.places.get(client, Place()).revision
        return super()._stamp(client, message) | {"revision": revision, "lasting": lasting}

    def _answer(self, client: Client, message: Json) -> Reply:
        kind, revision, place = (
            message["type"],
            field(message, "revision", int),
            self.places[client],
        )
        self.show(True)
        if HELPS.get(kind) in self.disabled:
            raise SetupError(tr("That is switched off at this table."))
        if kind in ON_THE_BOARD and revision != place.revision:
            return {"odds": {}} if kind == "odds" else self._sync(client, message)
        if kind in ON_THE_MATCH and revision < place.seated:
            self._redraw(client)
            raise SetupError(tr("Another game has come to the table, so that press did nothing."))
        return super()._answer(client, message)

    @on("sync", *ANYONE)
    def _sync(self, client: Client, message: Json) -> Reply:
        """The page is behind, so its click meant another position. It gets this one again."""
        self._redraw(client)
        return {}

    @on("rules", *ANYONE)
    def _rules(self, client: Client, message: Json) -> Reply:
        from .rules_panel import rules_html  # no panel is loaded before it is first opened

        return {"rules": rules_html(self.match.game)}

    @on("odds", *ANYONE)
    def _odds(self, client: Client, message: Json) -> Reply:
        from .odds_panel import OddsPanel

        place = self.places[client]
        panel = place.odds = place.odds or OddsPanel(self._screen(client), self.clock)
        revision = place.revision

        def work(screen: Screen) -> Json:
            panel.screen = screen
            try:
                return {"odds": panel.work(revision)}
            except Exception as error:  # the game must go on, whatever stops its odds
                return {"odds": _apology(tr("The odds cannot be worked out here."), error)}

        return self._slowly(client, work)

    @on("review", *ANYONE)
    def _review(self, client: Client, message: Json) -> Reply:
        from .review_panel import ReviewPanel

        place = self.places[client]

        def work(screen: Screen) -> Json:
            try:
                if not (panel := place.review) or panel.found.match.history != screen.match.history:
                    panel = place.review = ReviewPanel(screen, self.clock)
                return {"review": panel.work()}
            except Exception as error:
                place.review = None
                return {"review": _apology(tr("This game cannot be reviewed."), error)}

        return self._slowly(client, work) if self.match.turn == OVER else {"review": {}}

    @on("look", *ANYONE)
    def _look(self, client: Client, message: Json) -> None:
        if self.match.turn == OVER:
            self._screen(client).look_at(field(message, "step", int, type(None)))
            self._turned(client)

    @on("move", *PLAYERS)
    def _move(self, client: Client, message: Json) -> None:
        self._screen(client).move(field(message, "move", str))

    @on("step", *PLAYERS)
    def _step(self, client: Client, message: Json) -> None:
        self.match.advance(self.clock() + THINKING)

    @on("skip", *PLAYERS)
    def _skip(self, client: Client, message: Json) -> None:
        match, screen, stop = self.match, self._screen(client), self.clock() + SKIPPING
        self._is_skipping = screen.can_skip(screen.scene())
        try:
            while self._is_skipping and match.turn != OVER:
                match.advance(self.clock() + THINKING) if match.is_automatic else match.push(THROW)
                self._is_skipping = self.clock() < stop
        finally:
            self._is_skipping = False

    @on("race", *PLAYERS)
    def _race(self, client: Client, message: Json) -> None:
        presses = field(message, "presses", list)
        times = {field(p, "seat", int): field(p, "time", int, float) for p in presses[:100]}
        self._screen(client).race(times, field(message, "elapsed", int, float, type(None)))

    @on("hint", *PLAYERS)
    def _hint(self, client: Client, message: Json) -> Reply:
        def work(screen: Screen) -> Json:
            marks, words = screen.hint(self.clock() + THINKING)
            return {"notice": words, "hint": marks}

        return self._slowly(client, work)

    @on("uncover", *PLAYERS)
    def _uncover(self, client: Client, message: Json) -> None:
        self._screen(client).uncover()
        self._turned(client)

    @on("resign", *PLAYERS)
    def _resign(self, client: Client, message: Json) -> None:
        seat = self._screen(client).resigner
        if seat is None or message.get("who") not in (
            None,
            translated(self.match.players[seat].name),
        ):
            raise SetupError(tr("The turn has passed on, so nobody has resigned."))
        self.match.resign(seat)

    @on("undo", "host")
    def _undo(self, client: Client, message: Json) -> None:
        self.match.undo()

    @on("redo", "host")
    def _redo(self, client: Client, message: Json) -> None:
        self.match.redo()

    @on("draw", "host")
    def _draw(self, client: Client, message: Json) -> None:
        if self._screen(client).resigner is not None:
            self.match.agree_draw()

    @on("rematch", "host")
    def _rematch(self, client: Client, message: Json) -> None:
        old, left = self.match, self._autosave
        self.seat(
            Match(
                old.game,
                manual=old.manual,
                players=old.players,
                step_limit=old.step_limit,
                paced=True,
            )
        )
        self._earlier = Earlier()  # whoever asks for a rematch wants no other game
        if left:
            left.discard()

    @on("save", "host")
    def _save(self, client: Client, message: Json) -> Reply:
        game = self.match.game
        suffix = game.notation if message.get("notation") and game.notation else ".json"
        return {"file": {"name": game.id + suffix, "text": dumps(self.match, suffix)}}

    @on("load", "host")
    def _load(self, client: Client, message: Json) -> Reply:
        raw, name, notes = buffer_of(message), field(message, "name", str), list[str]()
        notation = plugins.installed.notation(PurePath(name).suffix.casefold())
        matches = notation.loads(raw, notes.append, True) if notation else [self._replayed(raw)]
        self.seat(matches[0])
        words = [tr("Opened {file}.", file=quoted(name))]
        if notation and not any(player.is_bot for player in self.match.players):
            words.append(tr("People play both sides."))
        if len(matches) > 1:
            words.append(tr("It holds {count:game}, and this is the first.", count=len(matches)))
        more = tr("There are {count:,} more notes.", count=len(notes) - 5) if notes[5:] else ""
        return {"notice": joined([*words, *notes[:5], more])}

    @on("resume", "host")
    def _resume(self, client: Client, message: Json) -> Reply:
        found = self._earlier[field(message, "id", str)]
        if not found.path.exists():
            raise SetupError(tr("That game has since been finished, or resumed at another table."))
        self.seat(self._replayed(saves.read(found.path)), None if found.open_in else found.path)
        return None

    def _replayed(self, raw: bytes) -> Match:
        save = saves.decode(raw)
        return replay(save, None if save.in_box else self._own_rules(save.game))

    def _own_rules(self, id: str) -> Game | None:
        """A save of a user's own game is played by the rules that are on this table."""
        return self._match.game if self._match else None

    @on("dismiss", "host")
    def _dismiss(self, client: Client, message: Json) -> None:
        self._earlier.dismiss(field(message, "id", str))
        self._redraw(client)

    @on("restore", "host")
    def _restore(self, client: Client, message: Json) -> None:
        self._earlier.restore(field(message, "id", str))
        self._redraw(client)

    @on("hello", "host")
    def _hello(self, client: Client, message: Json) -> None:
        """A served page names its browser, and gets that browser's unfinished games."""
        visitor = field(message, "visitor", str)[:200]
        if self.autosaves and self.autosaves.shared and visitor != self.autosaves.visitor:
            self.autosaves = replace(self.autosaves, visitor=visitor)
            self._find_earlier()
            self._redraw(client)

    def _find_earlier(self) -> None:
        saved = self._autosave
        self._open_autosave(saved.path if saved and saved.exists else None)


def _drawn(client: Client, screen: Screen) -> Json:
    with using(client.language):
        return frame_of(screen)


def _apology(words: str, error: Exception) -> Json:
    return {"note": joined([words, reason(error)])}
