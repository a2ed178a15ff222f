"""The samples that have been drawn under one design."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from random import Random
from typing import Any

from tabletop_widgets.analysis.stats.outcomes import is_number
from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.match import checked_seed
from tabletop_widgets.engine.options import whole_number
from tabletop_widgets.i18n import tr

from .design import Design
from .intervals import Interval

MAX_SAMPLES, MAX_DRAWS = 100_000, 10_000_000


class Samples:
    """Its design never changes, so samples under two designs cannot mix.

    `runs` has each run's count and seed, from which the same samples can be drawn again.
    """

    def __init__(
        self, design: Design, confidence: Any = None, runs: Iterable[tuple[int, int]] = ()
    ) -> None:
        if confidence is not None and not (is_number(confidence) and 0 < confidence < 1):
            raise SetupError(f"confidence is a share such as 0.95, not {quoted(confidence)}.")
        self.design, self.confidence = design, confidence and float(confidence)
        self.runs: list[tuple[int, int]] = []
        self.values: list[Any] = []  # each sample's statistic
        self.counts = Counter[Any]()  # of the values
        self.intervals: list[Interval] = []
        self.caught = 0  # how many of the intervals hold the true value
        self.latest: list[Any] = []  # the last sample's outcomes
        for count, seed in runs:
            self.run(count, seed)

    def changed(self, **settings: Any) -> "Samples":
        """These samples if the settings are their design's already, and otherwise none."""
        design = self.design.changed(**settings)
        return self if design is self.design else Samples(design, self.confidence)

    def with_confidence(self, confidence: Any) -> "Samples":
        """The same samples, with intervals of another level, or with None, no intervals."""
        return (
            self if confidence == self.confidence else Samples(self.design, confidence, self.runs)
        )

    @property
    def verdict(self) -> str:
        return tr(
            "Intervals that caught the true value: {caught:,} of {count:,} ({share:.1%})",
            caught=self.caught,
            count=len(self.intervals),
            share=self.coverage,
        )

    @property
    def coverage(self) -> float | None:
        return self.caught / len(self.intervals) if self.intervals else None

    def catches(self, interval: tuple[Any, Any]) -> Any:
        """Does it hold the true value? Its ends may be arrays."""
        truth = self.design.truth
        noise = 1e-12 * abs(truth)  # a sample that never varies has an interval of no width
        return (interval[0] - noise <= truth) & (truth <= interval[1] + noise)

    def run(self, count: Any, seed: Any = None) -> None:
        """Draw `count` more samples: all of them, or if the statistic fails, none."""
        design, population = self.design, self.design.population
        count, seed = whole_number("count", count, range(1, MAX_SAMPLES + 1)), checked_seed(seed)
        if not population.total:
            raise SetupError(tr("There are no results to draw from yet."))
        if len(self.values) + count > (limit := min(MAX_SAMPLES, MAX_DRAWS // design.size)):
            raise SetupError(tr("The limit is {limit:,} samples of this size.", limit=limit))
        import numpy as np

        rng, values, ends = Random(seed), [], []
        batches = population.samples(design.array, design.size, count - 1, rng)
        # The last is drawn as places, so that it can be shown as outcomes.
        last = population.samples(np.arange(len(design.array)), design.size, 1, rng)
        for samples in chain(batches, (design.array[places := each] for each in last)):
            values.append(design.kind.measure(samples))
            if self.confidence and design.interval:
                ends.append(design.interval(samples, self.confidence))
        self.latest = [population.outcomes[place] for place in places[0]]
        self.runs.append((count, seed))
        self.values += (found := np.concatenate(values)).tolist()
        distinct, times = np.unique(found, return_counts=True)
        self.counts.update(dict(zip(distinct.tolist(), times.tolist())))
        for low, high in ends:
            self.intervals += zip(low.tolist(), high.tolist())
            self.caught += int(self.catches((low, high)).sum())
