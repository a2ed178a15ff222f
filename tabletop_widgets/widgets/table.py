"""The table: one widget for every game."""

from collections.abc import Sequence
from pathlib import Path
from secrets import token_hex
from time import monotonic
from typing import Any

import traitlets

from ..engine import OVER, SetupError, registry, saves
from ..engine.errors import listed, quoted
from ..engine.match import Match
from ..engine.options import Option
from . import autosave
from .base import Reply, Talker, bundled, is_served
from .earlier import Earlier
from .frame import frame_of
from .messages import BadMessage, field
from .rules_panel import rules_html
from .sitting import Sitting

SPEEDS = ("slow", "normal", "fast", "instant")
# What a teacher can switch off, by the messages that use it.
HELPS = {"hint": "hints", "odds": "odds", "review": "review", "undo": "undo", "redo": "undo"}
# Only these can be stale: they pick something in one position.
ON_THE_BOARD = ("move", "step", "race", "uncover", "odds")
# These would harm a match other than the one that was on the page.
ON_THE_MATCH = ("undo", "redo", "resign", "draw", "rematch", "start", "resume")
BURST, FRAMES_A_SECOND = 30, 10  # for moves made by code; more would hit Jupyter's message limit


class Table(Talker):
    """A live match. Observe `revision`, `state`, `turn` or `result`, and set `speed` or `odds`."""

    _esm, _css = bundled("table.js"), bundled("table.css")

    speed = traitlets.Enum(SPEEDS, "normal").tag(sync=True)
    timed = traitlets.Bool(True, help="Do races of reflexes run against the clock?").tag(sync=True)
    odds = traitlets.Bool(False, help="Is the odds panel open?").tag(sync=True)
    revision = traitlets.Int(0, read_only=True)
    state = traitlets.Any(read_only=True)
    turn = traitlets.Any(read_only=True)
    result = traitlets.Any(read_only=True)

    _backdrop = traitlets.Unicode().tag(sync=True)

    def __init__(
        self,
        match: Match | None = None,
        *,
        replaces: Path | None = None,
        disable: Any = (),
        **traits: Any,
    ) -> None:
        self._sitting: Sitting | None = None
        self._earlier, self._seated, self._is_shown = Earlier(), 0, False
        # Until a served page says whose it is, it is nobody's.
        self._folder = autosave.visitors_folder(token_hex()) if is_served() else autosave.folder()
        self._odds_panel: Any = None
        self._review_panel: Any = None
        self._warning = ""
        names = disable if isinstance(disable, list | tuple | set) else [disable]
        known = Option(None, "", tuple(dict.fromkeys(HELPS.values())))
        self._disabled = sorted({known.accept("disable", name) for name in names})
        self._answering = self._behind = False
        self._credit, self._credited = float(BURST), monotonic()
        super().__init__(**traits)
        if match:
            self._seat(match, replaces)

    @property
    def match(self) -> Match:
        """The match on the table. Code and clicks drive the same one."""
        return self._playing.match

    @property
    def _playing(self) -> Sitting:
        if self._sitting is None:
            raise SetupError("No game is being played here yet. Pick one first.")
        return self._sitting

    def __repr__(self) -> str:
        sitting = getattr(self, "_sitting", None)
        if sitting is None:
            return "<Tabletop Widgets: run this cell to pick a game>"
        names = listed(player.name for player in sitting.match.players)
        return f"<{sitting.match.game.title} for {names}: run this cell to play>"

    def close(self) -> None:
        if hasattr(self, "_sitting"):
            self._leave()
        super().close()

    def _rest(self) -> None:
        super()._rest()
        self._odds_panel = self._review_panel = None
        self._frame, self._backdrop = "null", ""
        if self._sitting:
            self._autosave.release()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        self._on_show()
        return super()._repr_mimebundle_(**kwargs)

    def _on_show(self) -> None:
        self._is_shown = True
        if self._sitting:
            self._autosave.hold(is_shown=True)

    def _wake(self) -> None:
        if self._sitting:
            self._show()
        super()._wake()

    def _leave(self) -> None:
        if self._sitting:
            self._sitting.match._watchers.remove(self._changed)
            self._autosave.release()
            self._sitting = None

    def _seat(self, match: Match, replaces: Path | None = None) -> None:
        """Put a match on the table. If it cannot be drawn, the one that is there stays."""
        sitting = Sitting(match)
        drawn = frame_of(sitting)
        self._leave()
        self._sitting, self._lock = sitting, match._lock
        self._odds_panel = self._review_panel = None
        self._seated, self._warning = self.revision + 1, ""
        self._open_autosave(replaces)
        match._watchers.append(self._changed)
        self._publish(drawn)

    def _open_autosave(self, replaces: Path | None = None) -> None:
        game = self.match.game
        self._autosave = autosave.Autosave(game, self._folder)
        self._autosave.hold(self._is_shown)
        if replaces:
            self._autosave.take_over(replaces)
        is_new = not replaces and not self._has_begun()
        self._earlier = Earlier(autosave.unfinished(self._folder, game) if is_new else (), game)

    def _has_begun(self) -> bool:
        """Has a person done anything yet?"""
        return bool(self._playing.people) and self.match._last_decision() is not None

    def _changed(self) -> None:
        try:
            self._playing.follow()
            drawn = frame_of(self._playing) if self._answering else None
        except BaseException:  # a user's game can fail only now; the page must stay true to it
            self.match._rewind(self._steps_shown)
            self._playing.follow()
            raise
        self._review_panel = None
        if self._autosave.exists or self._has_begun():
            self._earlier = Earlier()
            self._warning = self._autosave.keep(self.match)  # before a crash could lose the move
        self._publish(drawn)

    def _publish(self, drawn: tuple[dict[str, Any], str] | None = None) -> None:
        """Show the match as it stands, then tell the observers."""
        match = self.match
        self._steps_shown = len(match._steps)
        with self.hold_trait_notifications():
            self.set_trait("revision", self.revision + 1)
            for name in ("state", "turn", "result"):
                self.set_trait(name, getattr(match, name))
            self._spend(drawn)

    def _spend(self, drawn: tuple[dict[str, Any], str] | None) -> None:
        """A loop in a cell gets only so many frames. The last one asks the browser to catch up."""
        now = monotonic()
        self._credit = min(BURST, self._credit + (now - self._credited) * FRAMES_A_SECOND)
        self._credited = now
        if self._answering:
            self._show(drawn)
        elif self._credit >= 1 or not self._behind:
            self._credit -= 1
            self._show(drawn, behind=self._credit < 1)

    def _show(self, drawn: tuple[dict[str, Any], str] | None = None, behind: bool = False) -> None:
        frame, backdrop = drawn or frame_of(self._playing)
        frame |= self._extras() | {
            "revision": self.revision,
            "match": self._seated,
            "behind": behind,
        }
        self._behind = behind
        self._backdrop = str(backdrop)
        self._send_frame(frame)

    def _extras(self) -> dict[str, Any]:
        earlier = self._earlier.rows()
        return {"warning": self._warning, "earlier": earlier, "disabled": self._disabled}

    def _addressed(self, reply: dict[str, Any], message: dict[str, Any]) -> dict[str, Any]:
        """The page drops a reply that comes after its position has gone, unless it is lasting."""
        lasting = message.get("type") not in (*ON_THE_BOARD, "hint")
        return super()._addressed(reply, message) | {"revision": self.revision, "lasting": lasting}

    def _answer(self, message: Any, buffers: Sequence[Any]) -> Reply:
        handler, kind = self._handler(message), message["type"]
        revision = field(message, "revision", int)
        self._on_show()
        if HELPS.get(kind) in self._disabled:
            raise SetupError("That is switched off at this table.")
        if kind in ON_THE_BOARD and revision != self.revision:
            return {"odds": {}} if kind == "odds" else self._on_sync_message(message)
        if kind in ON_THE_MATCH and revision < self._seated:
            self._on_sync_message(message)
            raise SetupError("Another game has come to the table, so that press did nothing.")
        self._answering = True
        try:
            with self.hold_sync():
                return handler(message | {"buffers": buffers})
        finally:
            self._answering = False

    def _on_sync_message(self, message: Any) -> Reply:
        """The page is behind, so its click meant another position. It gets this one again."""
        if self._sitting and self._behind:
            self._show()
        else:
            self.send_state(["_frame", "_backdrop"])
        return {}

    def _on_hello_message(self, message: Any) -> None:
        """A served page names its browser, and gets that browser's unfinished games."""
        place = autosave.visitors_folder(field(message, "visitor", str)[:200])
        if self._served and place != self._folder:
            self._folder = place
            self._find_earlier()
            self._redraw()

    def _find_earlier(self) -> None:
        self._open_autosave(self._autosave.path if self._autosave.exists else None)

    def _on_move_message(self, message: Any) -> None:
        self._playing.move(field(message, "move", str))

    def _on_step_message(self, message: Any) -> None:
        self._playing.step()

    def _on_race_message(self, message: Any) -> None:
        presses = field(message, "presses", list)
        times = {field(p, "seat", int): field(p, "time", int, float) for p in presses[:100]}
        self._playing.race(times, field(message, "elapsed", int, float, type(None)))

    def _on_odds_message(self, message: Any) -> Reply:
        from .odds_panel import OddsPanel  # not before the panel is first opened

        self._odds_panel = self._odds_panel or OddsPanel(self._playing)
        try:
            report = self._odds_panel.work(self.revision) if self.odds else {}
        except Exception as error:  # the game must go on, whatever stops its odds
            report = {"note": f"The odds cannot be worked out here. {error}"}
        return {"odds": report}

    def _on_review_message(self, message: Any) -> Reply:
        from .review_panel import ReviewPanel

        if self.match.turn != OVER:
            return {"review": {}}
        try:
            self._review_panel = self._review_panel or ReviewPanel(self.match)
            return {"review": self._review_panel.work()}
        except Exception as error:
            self._review_panel = None
            return {"review": {"note": f"This game cannot be reviewed. {error}"}}

    def _on_look_message(self, message: Any) -> None:
        if self.match.turn == OVER:
            self._playing.look_at(field(message, "step", int, type(None)))
            self._publish()

    def _on_hint_message(self, message: Any) -> Reply:
        marks, words = self._playing.hint()
        return {"notice": words, "hint": marks}

    def _on_uncover_message(self, message: Any) -> None:
        self._playing.uncover()
        self._publish()

    def _on_undo_message(self, message: Any) -> None:
        self.match.undo()

    def _on_redo_message(self, message: Any) -> None:
        self.match.redo()

    def _on_resign_message(self, message: Any) -> None:
        self.match._must_be_open()
        if (seat := self._playing.resigner) is None:
            raise SetupError("Only the person whose turn it is can resign.")
        if message.get("who") not in (None, self.match.players[seat].name):
            raise SetupError("The turn has passed on, so nobody has resigned.")
        self.match.resign(seat)

    def _on_draw_message(self, message: Any) -> None:
        if self._playing.resigner is not None:
            self.match.agree_draw()

    def _on_rematch_message(self, message: Any) -> None:
        left = self._autosave
        self._seat(self._playing.rematch())
        left.discard()
        self._earlier = Earlier()  # whoever asks for a rematch wants no other game
        self._show()

    def _on_rules_message(self, message: Any) -> Reply:
        return {"rules": rules_html(self.match.game)}

    def _on_save_message(self, message: Any) -> Reply:
        game = self.match.game
        suffix = game.notation if message.get("notation") and game.notation else ".json"
        notation = registry.notation(suffix)
        text = notation.dumps(self.match) if notation else self.match._dumps()
        return {"file": {"name": game.id + suffix, "text": text}}

    def _on_load_message(self, message: Any) -> Reply:
        if len(message["buffers"]) != 1:
            raise BadMessage
        raw, name = bytes(message["buffers"][0]), field(message, "name", str)
        notes: list[str] = []
        if notation := registry.notation(name):
            matches = notation.loads(raw, notes.append, skips=True)
        else:
            matches = [self._replayed(saves.decode(raw))]
        self._seat(matches[0])
        if len(matches) > 1:
            notes.insert(0, f"It holds {len(matches)} games, and this is the first.")
        if notation and not any(player.is_bot for player in self.match.players):
            notes.insert(0, "People play both sides.")
        more = [f"There are {len(notes) - 5:,} more notes."] if len(notes) > 5 else []
        return {"notice": " ".join([f"Opened {quoted(name)}.", *notes[:5], *more])}

    def _on_resume_message(self, message: Any) -> None:
        found = self._earlier[field(message, "id", str)]
        if not found.path.exists():
            raise SetupError("That game has since been finished, or resumed at another table.")
        match = self._replayed(saves.decode(saves.read(found.path)))
        self._seat(match, None if found.open_in else found.path)

    def _on_dismiss_message(self, message: Any) -> None:
        self._earlier.dismiss(field(message, "id", str))
        self._redraw()

    def _on_restore_message(self, message: Any) -> None:
        self._earlier.restore(field(message, "id", str))
        self._redraw()

    def _redraw(self) -> None:
        self._show()

    def _replayed(self, save: saves.Save) -> Match:
        """A save of a user's own game is played by the rules that are on this table."""
        own = self._sitting.match.game if self._sitting and not save.in_box else None
        return Match._replay(save, own)
