"""The long run: how a tally stood as its trials came."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from operator import sub
from typing import NamedTuple

from .trials import Counts, Outcome, Trial

GROWTH = 1.05  # from one point's trials to the next's, so ten million trials leave under 300


class Point(NamedTuple):
    total: float  # of the numbers that came up
    counts: tuple[int, ...]  # by column

    @property
    def trials(self) -> int:
        return sum(self.counts)


@dataclass(frozen=True)
class LongRun:
    """The tally after each of the first trials, then ever less often, and lastly as it is now."""

    points: tuple[Point, ...] = ()

    @classmethod
    def ending_at(
        cls, trial: Trial, counts: Counts, steps: Sequence[Sequence[float]] = ()
    ) -> "LongRun":
        """Take up stored `steps` if they lead to this tally, or else begin from it."""
        now = Point((trial.mean_of(counts) or 0) * counts.total(), tuple(trial.by_column(counts)))
        is_sound = all(
            len(s) == 1 + len(now.counts) and min(s[1:]) >= 0 < sum(s[1:]) for s in steps
        )
        rows = zip(*map(accumulate, zip(*steps))) if is_sound else ()
        points = [Point(total, tuple(map(int, counts))) for total, *counts in rows]
        earlier = points[:-1] if points and points[-1].counts == now.counts else []
        return cls((*earlier, now) if now.trials else ())

    @cached_property
    def steps(self) -> list[list[float]]:
        """What each point adds to the one before, which is shorter to store."""
        start = [Point(0, (0,) * len(first.counts)) for first in self.points[:1]]
        return [
            [float(f"{b.total - a.total:.12g}"), *map(sub, b.counts, a.counts)]
            for a, b in pairwise([*start, *self.points])
        ]

    def then(self, trial: Trial, outcomes: Sequence[Outcome]) -> "LongRun":
        """Go on with these trials, in order."""
        points = list(self.points)
        now = points[-1] if points else Point(0, (0,) * len(trial.columns))
        if len(points) > 1 and now.trials < _next_stop(points[-2].trials):
            points.pop()  # it was kept only for being the latest
        total, counts, trials = now.total, list(now.counts), now.trials
        due = _next_stop(points[-1].trials) if points else 0
        known = {
            each: (trial.column_of(each), float(trial.number(each) or 0)) for each in {*outcomes}
        }
        for trials, outcome in enumerate(outcomes, now.trials + 1):
            column, number = known[outcome]
            counts[-1 if column is None else column] += 1
            total += number
            if trials >= due:
                points.append(Point(total, tuple(counts)))
                due = _next_stop(trials)
        is_kept = points[-1].trials == trials
        return LongRun(tuple(points) if is_kept else (*points, Point(total, tuple(counts))))

    def line(self, column: int | None) -> list[tuple[int, float]]:
        """The running share of a column, or for None the running mean, by the number of trials."""
        amounts = ((p.trials, p.total if column is None else p.counts[column]) for p in self.points)
        return [(trials, float(f"{amount / trials:.11g}")) for trials, amount in amounts]


def _next_stop(trials: int) -> float:
    """Each power of ten is one, so that a table can give it."""
    return min(GROWTH * trials, 10.0 ** len(str(trials)))
