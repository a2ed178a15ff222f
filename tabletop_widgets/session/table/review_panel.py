"""The review of a finished game. The browser asks for its work in slices, as for the odds."""

from collections.abc import Callable

from tabletop_widgets.coach.postmortem import HEADS, Postmortem
from tabletop_widgets.i18n import tr

from .schema import ReviewReport
from .screen import Screen

SLICE = 0.05  # seconds
POINTS = 200  # at most, on the chart
TITLES = {  # by what is shown, and whether it is exact
    ("win", True): tr("Chance to win"),
    ("win", False): tr("Chance to win, estimated"),
    ("score", True): tr("Final score to expect"),
    ("score", False): tr("Final score to expect, estimated"),
}


class ReviewPanel:
    def __init__(self, screen: Screen, clock: Callable[[], float]) -> None:
        self.postmortem = Postmortem(screen.match, viewers=screen.people, hinted=screen.hinted)
        self.clock = clock
        self._work = self.postmortem.work()

    def work(self) -> ReviewReport:
        """Do one slice, and report all that is known."""
        stop, postmortem = self.clock() + SLICE, self.postmortem
        more = any(self.clock() > stop for _ in self._work)
        found, shows = postmortem.found, postmortem.judge.shows
        if more and len(found.course) < 3:
            return {"note": tr("Working…"), "more": more}
        course = sorted(found.course.items())
        points = [(step, [round(float(n), 4) for n in row]) for step, row in course]
        return {
            "note": postmortem.note() if postmortem.is_charted else "",
            "chart": TITLES[shows, found.is_exact],
            "chances": shows == "win",
            "course": [*points[: -1 : -(-len(points) // POINTS) or 1], *points[-1:]],
            "faults": postmortem.faults(),
            "heads": HEADS,
            "splits": postmortem.table(),
            "more": more,
        }
