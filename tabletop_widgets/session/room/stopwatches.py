"""Races of reflexes between devices."""

from collections.abc import Collection
from math import inf
from typing import Any

from tabletop_widgets.engine.match import Match
from tabletop_widgets.session.table import reflex
from tabletop_widgets.session.table.pacing import PACING
from tabletop_widgets.session.table.schema import Speed

GRACE = 3.0  # after a race's window, for a slow device to report


def longest_race(speed: Speed) -> float:
    """The seconds after which a race is closed, whoever has not reported."""
    return max(0.7, PACING["speeds"][speed]) * reflex.WINDOW / 1000 + GRACE


class Stopwatches:
    """Each device times its own player, from when it showed the cards.

    A press counts only once every other device has timed as far, so delay in the network is no
    handicap.
    """

    def __init__(self) -> None:
        self.presses: dict[int, float] = {}
        self.elapsed: dict[int, float] = {}

    def report(self, seat: int, press: float | None, elapsed: float) -> None:
        if press is not None:
            self.presses.setdefault(seat, max(press, 0))
        self.elapsed[seat] = max(elapsed, self.presses.get(seat, 0), self.elapsed.get(seat, 0))

    def outcome(self, match: Match, awaited: Collection[int], is_timed: bool) -> list[Any]:
        """As `reflex.judge` gives it. Only the `awaited` seats can keep the race open."""
        if not is_timed:
            is_ready = all(seat in self.elapsed for seat in awaited)
            return reflex.judge(match, self.presses, None) if is_ready else []
        undecided = [self.elapsed.get(seat, -inf) for seat in awaited if seat not in self.presses]
        horizon = min(undecided, default=max(self.elapsed.values()))
        counted = {seat: time for seat, time in self.presses.items() if time <= horizon}
        return reflex.judge(match, counted, horizon)

    def close(self, match: Match) -> list[Any]:
        """Whoever has not reported by now did not press."""
        return reflex.judge(match, self.presses, reflex.WINDOW)
