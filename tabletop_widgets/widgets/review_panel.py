"""The review of a finished game. The browser asks for its work in slices, as for the odds."""

from time import perf_counter
from typing import Any

from ..bots.reviews import HEADS, Review
from ..engine.match import Match

SLICE = 0.05  # seconds
UNBROKEN = 2.0  # seconds, for a solve that cannot pause
POINTS = 200  # at most, on the chart


class ReviewPanel:
    def __init__(self, match: Match) -> None:
        self.review = Review(match, seconds=UNBROKEN)
        self._work = self.review._work()

    def work(self) -> dict[str, Any]:
        """Do one slice, and report all that is known."""
        stop, review = perf_counter() + SLICE, self.review
        more = any(perf_counter() > stop for _ in self._work)
        if not review._is_ready:
            return {"note": "Working…", "more": more}
        points = [(step, [round(float(n), 4) for n in row]) for step, row in review.course.items()]
        return {
            "note": review._note(),
            "chart": review._chart_title,
            "chances": review._charts_chances,
            "course": [*points[: -1 : -(-len(points) // POINTS)], points[-1]],
            "faults": review._faults(),
            "heads": HEADS,
            "splits": [review._cells(seat) for seat in range(len(review._names))],
            "more": more,
        }
