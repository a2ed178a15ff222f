"""The table as a widget, and the functions that open one."""

import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from time import monotonic
from typing import Any

import traitlets

from tabletop_widgets import folders
from tabletop_widgets.engine import Game, SetupError, registry
from tabletop_widgets.engine.errors import SaveError, quoted
from tabletop_widgets.engine.match import Match, replay
from tabletop_widgets.engine.seats import bot
from tabletop_widgets.i18n import listed, tr
from tabletop_widgets.scene import stills
from tabletop_widgets.scene.drawing import scene_of
from tabletop_widgets.session.autosave import Autosaves, Unfinished
from tabletop_widgets.session.patches import patch
from tabletop_widgets.session.protocol import Client, Json
from tabletop_widgets.session.table import TableSession

from .base import BaseWidget, bundled, is_served

SPEEDS = ("slow", "normal", "fast", "instant")
BURST, FRAMES_A_SECOND = 30, 10  # for moves made by code; more would hit Jupyter's message limit


def autosaves() -> Autosaves:
    return Autosaves(folders.autosaves(), shared=is_served())


class Table(BaseWidget):
    """A live match. Observe `revision`, `state`, `turn` or `result`, and set `speed` or `odds`."""

    _esm, _css = bundled("table.js"), bundled("table.css")

    speed = traitlets.Enum(SPEEDS, "normal").tag(sync=True)
    timed = traitlets.Bool(True, help="Do races of reflexes run against the clock?").tag(sync=True)
    odds = traitlets.Bool(False, help="Is the odds panel open?").tag(sync=True)
    revision = traitlets.Int(0, read_only=True)
    state = traitlets.Any(read_only=True)
    turn = traitlets.Any(read_only=True)
    result = traitlets.Any(read_only=True)

    _backdrop = traitlets.Unicode().tag(sync=True)  # apart from the frame, since it seldom changes
    # A press is answered with only what has changed: the serial of the frame before, and a patch.
    # A page that has not got that frame asks for a whole one.
    _patch = traitlets.Any(None).tag(sync=True)
    _table: TableSession

    def __init__(self, table: TableSession, **traits: Any) -> None:
        self._table, self._is_behind = table, False
        self._sent: Json = {"serial": 0}
        self._may_patch = self._holds_cover = False
        self._credit, self._credited = float(BURST), monotonic()
        super().__init__(table, Client("host", seats=None), **traits)
        self._deliver(table.join(self._client))

    @property
    def match(self) -> Match:
        """The match on the table. Code and clicks drive the same one."""
        return self._table.match

    @property
    def disabled(self) -> list[str]:
        """The kinds of help that are switched off."""
        return list(self._table.disabled)

    def __repr__(self) -> str:
        if not (hasattr(self, "_table") and self._table.has_match):
            return "<Tabletop Widgets: run this cell to pick a game>"
        names = listed(player.name for player in self.match.players)
        return f"<{self.match.game.title} for {names}: run this cell to play>"

    def close(self) -> None:
        if hasattr(self, "_table"):
            self._table.clear()
        super().close()

    def _changed(self) -> None:
        """A loop in a cell gets only so many frames. The last one asks the page to catch up."""
        now = monotonic()
        self._credit = min(BURST, self._credit + (now - self._credited) * FRAMES_A_SECOND)
        self._credited = now
        if self._credit < 1 and self._is_behind:
            self._tell_observers()
            return
        self._credit -= 1
        for _, _, frame in self._table.frames():
            self._show(frame | {"behind": self._credit < 1})

    def _receive(self, widget: Any, message: Any, buffers: Sequence[Any]) -> None:
        with self._table.lock:
            self._may_patch = isinstance(message, dict) and message.get("type") != "sync"
            try:
                super()._receive(widget, message, buffers)
            finally:
                self._may_patch = False

    def _show(self, frame: Json) -> None:
        self._is_behind = frame.setdefault("behind", False)
        before, self._sent = self._sent, frame
        frame["serial"], backdrop = before["serial"] + 1, frame.pop("backdrop", "")
        if backdrop == self._backdrop:
            self._send_frame(before)
        else:
            with self.hold_sync():
                self._backdrop = str(backdrop)
                self._send_frame(before)
        self._tell_observers()

    def _send_frame(self, before: Json) -> None:
        if self._can_patch(before, self._sent):
            self._patch = [before["serial"], patch(before, self._sent)]
        else:
            self._show_whole()

    def _can_patch(self, before: Json, frame: Json) -> bool:
        """The page keeps the last whole frame, so that must hold no hand once a cover is up."""
        is_same = frame.get("match") and frame["match"] == before.get("match")
        return bool(self._may_patch and is_same and (self._holds_cover or not frame["cover"]))

    def _show_whole(self) -> None:
        self._holds_cover = bool(self._sent.get("cover"))
        with self.hold_sync():
            self._patch = None
            super()._show(self._sent)

    def _still(self) -> str:
        caption = tr("{game}: run this cell to play", game=self.match.game.title)
        return stills.of_table(scene_of(self.match, None), caption)

    def _tell_observers(self) -> None:
        with self.hold_trait_notifications():
            self.set_trait("revision", self._table.places[self._client].revision)
            for name in ("state", "turn", "result") if self._table.has_match else ():
                self.set_trait(name, getattr(self.match, name))

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        self._table.show(True)
        if self._patch:
            self._show_whole()
        return super()._repr_mimebundle_(**kwargs)

    def _rest(self) -> None:
        super()._rest()
        self._table.show(None)
        self._frame, self._backdrop, self._patch = "null", "", None

    def _wake(self) -> None:
        self._show(self._table.frame(self._client))
        super()._wake()


def _table(match: Match, replaces: Path | None = None, disable: Any = (), **traits: Any) -> Table:
    session = TableSession(autosaves(), disable)
    session.seat(match, replaces)
    try:
        return Table(session, **traits)
    except BaseException:  # its game cannot be drawn
        session.clear()
        raise


def play(
    game: str | Game | type[Game] | Match,
    /,
    players: int | Sequence[Any] | None = None,
    *,
    seed: int | None = None,
    manual: bool = False,
    speed: str = "normal",
    odds: bool = False,
    disable: Sequence[str] = (),
    **options: Any,
) -> Table:
    """A table for a game, or for a match under way.

    `players` lists names and bots, or is a number: you, and bots in the other seats. With
    `manual=True` you type in what real dice show, and `odds=True` opens the odds panel.
    `disable` lists any of "hints", "odds", "review" and "undo". With `language="uk"` it starts in
    that language, and not in the viewer's browser's. Other keywords are house rules.

    >>> table = tw.play("goose", players=["Ann", tw.bot()], seed=7, overshoot="bounce")
    >>> table.match.moves()
    ['throw']
    """
    check_speed(speed)
    page = {"speed": speed, "odds": bool(odds), "language": take_language(game, options)}
    if isinstance(game, Match):
        if players is not None or seed is not None or manual or options:
            raise SetupError("A match under way keeps its players, seed and house rules.")
        return _table(game, None, disable, **page)
    match = _new_match(game, players, seed, manual, options)
    return _table(match, None, disable, **page)


def take_language(game: Any, options: dict[str, Any]) -> Any:
    """The keyword is the page's, unless the game has a house rule of that name."""
    is_own = "language" in options and isinstance(game, Game | type)
    is_rule = is_own and "language" in registry.game(game).options
    return None if is_rule else options.pop("language", None)


def check_speed(speed: str) -> None:
    if speed not in SPEEDS:
        raise SetupError(f"speed={quoted(speed)} is not allowed: give {listed(SPEEDS, 'or')}.")


def _new_match(game: Any, players: Any, seed: Any, manual: bool, options: dict[str, Any]) -> Match:
    is_list = isinstance(players, Sequence) and not isinstance(players, str)
    rules = registry.game(game, len(players) if is_list else players, **options)
    if not is_list:
        players = [""] + [bot()] * (rules.players - 1)
    return Match(rules, seed, manual=manual, players=players, paced=True)


def resume(
    path: str | os.PathLike[str] | None = None,
    game: Game | type[Game] | None = None,
    *,
    language: str | None = None,
) -> Table:
    """A table for a saved game; with no path, for the last one that was left unfinished.

    A game that another notebook is playing is left to it. One that a table of this notebook is
    showing stays there too, and you get a copy. A game from `tw.host` reopens its room.

    >>> tw.play("yams", players=["Ann"]).match.play("throw")
    >>> tw.resume()
    <Yams for Ann: run this cell to play>
    """
    if path is not None:
        return _table(Match.load(path, game), language=language)
    rules = None if game is None else registry.game(game)
    found = _last_unfinished(rules)
    assert found.save
    if found.has_room and not found.open_in and not is_served():
        from .room import reopened

        return reopened(found, rules, language)
    return _table(
        replay(found.save, rules), replaces=None if found.open_in else found.path, language=language
    )


def _last_unfinished(game: Game | None) -> Unfinished:
    is_elsewhere = False
    for found in autosaves().unfinished(game):
        if not found.save:
            warnings.warn(f"{found.path} is passed over. {found.fault}", stacklevel=3)
        elif found.open_in == "another process":
            is_elsewhere = True
        elif found.save.in_box or game:
            return found
    if is_elsewhere:
        raise SaveError(
            "The only unfinished game is being played in another notebook. "
            "Shut that one down, or open a copy from tw.lobby()."
        )
    raise SaveError("There is no unfinished game to resume. Start one with tw.play or tw.lobby.")
