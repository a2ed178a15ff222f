"""The review of a finished game. The browser asks for its work in slices, as for the odds."""

from collections.abc import Callable
from typing import Any

from tabletop_widgets.bots.effort import finished
from tabletop_widgets.coach.judge import Choice, Decision
from tabletop_widgets.coach.postmortem import HEADS, Postmortem
from tabletop_widgets.engine import IllegalMove
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene.drawing import move_names

from .marks import marks
from .schema import Mistake, ReviewReport, Verdict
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
        self.screen, self.clock = screen, clock
        self._mistakes: dict[int, Mistake] = {}  # by step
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
            "mistakes": list(map(self._mistake, sorted(postmortem.named()))),
            "heads": HEADS,
            "splits": postmortem.table(),
            "more": more,
        }

    def verdict(self, step: int, move: Any) -> Verdict:
        """Is this move about as good as the better one, at a costly decision?"""
        postmortem, then = self.postmortem, self.screen.match.after(step)
        any(postmortem.found.at(step) for _ in self._work)  # a new language has a new review
        if not (fault := postmortem.found.at(step)):
            raise IllegalMove(tr("No costly decision was found."))
        name, choice = move_names(then), Choice(step, then.seat(fault.seat), move)
        told = {"move": name(move), "better": name(fault.better)}
        if move == fault.better:
            return {"good": True, "words": tr("Yes! “{move}” is what a hint gives.", **told)}
        if move == fault.move:
            return {"good": False, "words": tr("“{move}” is what was played. Try another.", **told)}
        if finished(postmortem.judge.accepts(choice, fault)):
            return {
                "good": True,
                "words": tr("Yes! “{move}” is about as good as “{better}”.", **told),
            }
        return {
            "good": False,
            "words": tr("There is a better move than “{move}”. Try another.", **told),
        }

    def _mistake(self, fault: Decision) -> Mistake:
        if fault.step not in self._mistakes:
            name = move_names(self.screen.match.after(fault.step))
            self._mistakes[fault.step] = {
                "step": fault.step,
                "played": name(fault.move),
                "better": name(fault.better),
                "marks": marks(self.screen, fault),
                "mine": fault.seat in self.screen.people,
            }
        return self._mistakes[fault.step]
