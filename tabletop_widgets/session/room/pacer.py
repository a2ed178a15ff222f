"""A room's clock. It paces the bots and judges the races, since no one page can."""

import copy
from functools import partial
from typing import Any

from tabletop_widgets.engine import CHANCE, OVER, THROW
from tabletop_widgets.engine.match import Match
from tabletop_widgets.i18n import joined, tr
from tabletop_widgets.scene.drawing import is_race, scene_of
from tabletop_widgets.session.hosted import Later
from tabletop_widgets.session.protocol import Client, on
from tabletop_widgets.session.table import pacing
from tabletop_widgets.session.table.schema import Race, Speed
from tabletop_widgets.session.table.table import PLAYERS, Table

from .stopwatches import Stopwatches, longest_race

SHORTEST = 0.02  # seconds between steps, or a game of bots would flood the pages


class Pacer:
    """`later` may run jobs on any thread. Bots think on a copy of the match, outside the lock."""

    def __init__(self, table: Table, later: Later) -> None:
        self.table, self._session, self._later = table, table.session, later
        self.speed: Speed = "normal"
        self.is_timed = True
        self.is_skipping = False  # to the end
        self.fault = ""  # why the bots have stopped
        self._plan = 0  # counts the plans; a job from an earlier one does nothing
        self._watches = Stopwatches()

    def wait(self) -> None:
        """Keep the bots waiting until the next plan."""
        self._plan += 1

    def cancel(self) -> None:
        """Drop the step that was planned, and any race that is being timed."""
        self.wait()
        self._watches, self.fault = Stopwatches(), ""

    def plan(self) -> None:
        """Plan the next step, if no person makes it."""
        self.cancel()
        if not self.table.has_match or (match := self.table.match).turn == OVER:
            return
        if self.is_skipping or match.is_automatic:
            speed: Speed = "instant" if self.is_skipping else self.speed
            delay = pacing.dwell(scene_of(match, None, moves=()), speed)
            self._later(max(SHORTEST, delay), partial(self._advance, self._plan))

    def _advance(self, plan: int) -> None:
        with self._session.lock:
            if plan != self._plan:
                return
            match, done = copy.copy(self.table.match), len(self.table.match.history)
        try:
            steps = self._think(match)[done:]
            with self._session.changing():
                for step in steps if plan == self._plan else ():
                    self.table.match.push(step)
        except (Exception, SystemExit) as error:
            with self._session.changing():
                self.fault = joined([self._session.explain(error), tr("The bots have stopped.")])
                self._session.redraw()

    def _think(self, match: Match) -> list[str]:
        """The match's steps after one more, or on the way to the end, after several."""
        for _ in range(10 if self.is_skipping else 1):
            if match.is_automatic:
                match.advance(self.table.clock() + pacing.THINKING)
            elif match.turn == CHANCE:
                match.push(THROW)
        return match.steps

    @on(Race, *PLAYERS)
    def _race(self, client: Client, request: Race) -> None:
        match, watches = self.table.match, self._watches
        if not is_race(match):
            return
        race: Any = match.chance()
        press = request.presses[0].time if request.presses else None
        people = [seat for seat in race.seats if not match.players[seat].is_bot]
        for seat in self.table.screen(client).people:
            if self.is_timed and not watches.elapsed:
                self._later(longest_race(self.speed), partial(self._close_race, watches))
            watches.report(seat, press if seat in race.seats else None, request.elapsed or 0)
            self._settle(watches.outcome(match, people, self.is_timed))

    def _close_race(self, watches: Stopwatches) -> None:
        with self._session.changing():
            if watches is self._watches and self.table.has_match:
                self._settle(watches.close(self.table.match))

    def _settle(self, outcomes: list[Any]) -> None:
        match = self.table.match
        for outcome in outcomes:
            match.push(match.chance().text(outcome))
