"""A table whose clients are on different devices. It paces the bots and judges the races itself."""

import copy
import logging
from collections.abc import Callable, Sequence
from functools import partial
from time import time
from typing import Any, cast

from tabletop_widgets.engine import CHANCE, OVER, THROW, TabletopError
from tabletop_widgets.engine.errors import StrategyError
from tabletop_widgets.engine.match import Match
from tabletop_widgets.i18n import joined, tr, using
from tabletop_widgets.i18n.message import localised
from tabletop_widgets.scene.drawing import is_race, scene_of
from tabletop_widgets.session.devices import Devices, Guest, Later
from tabletop_widgets.session.lobby import LobbySession
from tabletop_widgets.session.protocol import Client, Delivery, Json, Reply, field, on
from tabletop_widgets.session.screen import Screen
from tabletop_widgets.session.table import PLAYERS, THINKING

from . import timing
from .party import Party

log = logging.getLogger(__name__)


class SharedTable(Devices, LobbySession):
    """Any thread may call `receive`, and `later` may run its jobs on any. Bots, hints, odds and
    reviews work on a copy of the match, outside the lock, so that they hold up nobody.
    """

    def __init__(self, later: Later, *table: Any, **more: Any) -> None:
        super().__init__(*table, **more)
        self.party, self.later = Party(), later
        self.speed, self.is_timed = "normal", True
        # Revisions go on rising after a restart, so that no press from before it can count.
        self.first_revision = int(1000 * time())
        self.fault = ""  # why the bots have stopped
        self._plan = 0  # counts the calls of `_pace`; a job from an earlier one does nothing
        self._runs_on, self._watches = False, timing.Stopwatches()

    def _presence_changed(self, guest: Guest) -> None:
        self.show(bool(self.party.host.pages))
        self._redraw()

    def receive(self, guest: Guest, message: Any, buffers: Sequence[Any] = ()) -> None:
        with self.lock:
            deliveries = self.handle(guest, message, buffers)
            slow = [each.content for each in deliveries if "work" in each.content]
            self._deliver([each for each in deliveries if "work" not in each.content])
        for stamp in slow:
            reply = self._worked(guest, stamp.pop("work"))
            with self.lock:
                self._deliver([Delivery(guest, "reply", stamp | reply)])

    def _worked(self, guest: Guest, work: Callable[[], Json]) -> Json:
        with guest.working, using(guest.language):
            try:
                return cast(Json, localised(work(), guest.language))
            except (Exception, SystemExit) as error:
                return self._failure(error)

    def _slowly(self, client: Client, work: Callable[[Screen], Json]) -> Reply:
        return {"work": partial(work, self._screen(client).frozen())}

    def _failure(self, error: BaseException) -> Json:
        """A fault in a game's code may quote a position, so only the host's log has it whole."""
        if isinstance(error, TabletopError) and not isinstance(error, StrategyError):
            return super()._failure(error)
        log.error("A game's code failed in a room.", exc_info=error)
        words = tr("The game's code raised {error}.", error=type(error).__name__)
        return {"notice": words, "failed": True}

    def _is_looking(self, client: Client) -> bool:
        guest = cast(Guest, client)
        return bool(guest.pages and guest.name)

    def _tell(self, guest: Guest, words: str) -> None:
        """A notice on all of someone's pages."""
        notice = localised({"to": "all", "notice": words, "lasting": True}, guest.language)
        self._deliver([Delivery(guest, "reply", notice)])

    def seat(self, match: Match, replaces: Any = None) -> None:
        match.lock, match.manual, self._runs_on = self.lock, False, False
        with self.changing():
            super().seat(match, replaces)
            self._pace()

    def show(self, is_shown: bool | None) -> None:
        """It counts as shown only while its host is here, so that they are offered a way back."""
        super().show(is_shown and bool(self.party.host.pages))

    def clear(self) -> None:
        self._plan += 1
        super().clear()

    def _changed(self) -> None:
        with self.changing():
            super()._changed()
            self._pace()

    def set_pace(self, speed: str, is_timed: bool) -> None:
        with self.changing():
            self.speed, self.is_timed = speed, is_timed
            self._redraw()
            if self.has_match and is_race(self.match):
                self._turned(*self.clients)  # so that every stopwatch starts again
            self._pace()

    @property
    def _is_paused(self) -> bool:
        return False

    def _pace(self) -> None:
        """Plan the next step, if no person makes it."""
        self._plan += 1
        self._watches, self.fault = timing.Stopwatches(), ""
        if not self.has_match or self.match.turn == OVER or self._is_paused:
            return
        if self._runs_on or self.match.is_automatic:
            speed = "instant" if self._runs_on else self.speed
            delay = timing.dwell(scene_of(self.match, None, moves=()), speed)
            self.later(delay, partial(self._advance, self._plan))

    def _advance(self, plan: int) -> None:
        with self.lock:
            if plan != self._plan:
                return
            match, done = copy.copy(self.match), len(self.match.history)
        try:
            steps = self._think(match)[done:]
            with self.changing():
                for step in steps if plan == self._plan else ():
                    self.match.push(step)
        except (Exception, SystemExit) as error:
            with self.changing():
                words = self._failure(error)["notice"]
                self.fault = joined([words, tr("The bots have stopped.")])
                self._redraw()

    def _think(self, match: Match) -> list[str]:
        """The match's steps after one more, or on the way to the end, after several."""
        for _ in range(10 if self._runs_on else 1):
            if match.is_automatic:
                match.advance(self.clock() + THINKING)
            elif match.turn == CHANCE:
                match.push(THROW)
        return match.steps

    @on("step")
    def _step(self, client: Client, message: Json) -> None:
        """No role may send it: the fastest page would set the pace."""

    @on("skip", *PLAYERS)
    def _skip(self, client: Client, message: Json) -> None:
        screen = self._screen(client)
        if not self._runs_on and screen.can_skip(screen.scene()):
            self._runs_on = True
            self._pace()

    @on("race", *PLAYERS)
    def _race(self, client: Client, message: Json) -> None:
        presses, match, watches = field(message, "presses", list), self.match, self._watches
        elapsed = field(message, "elapsed", int, float, type(None)) or 0
        press = field(presses[0], "time", int, float) if presses else None
        if not is_race(match):
            return
        racers: list[int] = cast(Any, match.chance()).seats
        for seat in self._screen(client).people:
            if self.is_timed and not watches.elapsed:
                self.later(timing.longest_race(self.speed), partial(self._close_race, watches))
            watches.report(seat, press if seat in racers else None, elapsed)
            people = [each for each in racers if self.party.chairs[each].person]
            self._settle(watches.outcome(match, people, self.is_timed))

    def _close_race(self, watches: timing.Stopwatches) -> None:
        with self.changing():
            if watches is self._watches and self.has_match:
                self._settle(watches.close(self.match))

    def _settle(self, outcomes: list[Any]) -> None:
        for outcome in outcomes:
            self.match.push(self.match.chance().text(outcome))
