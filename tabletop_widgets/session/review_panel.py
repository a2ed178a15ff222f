"""The review of a finished game. The browser asks for its work in slices, as for the odds."""

from collections.abc import Callable
from typing import Any

from tabletop_widgets.coach.postmortem import HEADS, Postmortem
from tabletop_widgets.i18n import tr

from .screen import Screen

SLICE = 0.05  # seconds
UNBROKEN = 2.0  # seconds, for a solve that cannot pause
POINTS = 200  # at most, on the chart
TITLES = {
    ("win", "exact"): tr("Chance to win"),
    ("win", "estimated"): tr("Chance to win, estimated"),
    ("score", "exact"): tr("Final score to expect"),
    ("score", "estimated"): tr("Final score to expect, estimated"),
}


class ReviewPanel:
    def __init__(self, screen: Screen, clock: Callable[[], float]) -> None:
        self.found = Postmortem(screen.match, seconds=UNBROKEN, viewers=screen.people)
        self.clock = clock
        self._work = self.found.work()

    def work(self) -> dict[str, Any]:
        """Do one slice, and report all that is known."""
        stop, found = self.clock() + SLICE, self.found
        more = any(self.clock() > stop for _ in self._work)
        if not found.is_ready:
            return {"note": tr("Working…"), "more": more}
        course = sorted(found.chart.course.items())
        points = [(step, [round(float(n), 4) for n in row]) for step, row in course]
        return {
            "note": found.note(),
            "chart": TITLES[found.chart.aim, found.chart.method],
            "chances": found.chart.aim == "win",
            "course": [*points[: -1 : -(-len(points) // POINTS)], points[-1]],
            "faults": found.faults(),
            "heads": HEADS,
            "splits": [found.cells(seat) for seat in range(len(found.names))],
            "more": more,
        }
