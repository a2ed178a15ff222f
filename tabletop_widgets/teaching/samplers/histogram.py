"""The columns in which a sampler shows its statistic."""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import accumulate, pairwise
from math import ceil
from statistics import NormalDist
from typing import Any

from tabletop_widgets.i18n import numeral
from tabletop_widgets.teaching.experiments.bins import MAX_BINS, NOISE, Bins

from .samples import Samples

REACH = 4.5  # standard deviations on each side, when it is zoomed in
RARE = 100_000  # a value that comes less than once in so many may lie beyond the axis


class Histogram:
    """Bins for numbers from `low` to `high`, which may be `step` apart."""

    def __init__(self, low: float, high: float, step: float | None) -> None:
        most = MAX_BINS if step else MAX_BINS // 2
        self._bins, self._gap = Bins.between(low, high, most, step), step or 0
        self.edges = list(self._bins.edges)
        if step:  # a bar is centred on the numbers that it holds
            firsts = (low + ceil((edge - low) / step - 1e3 * NOISE) * step for edge in self.edges)
            self.edges = [first - step / 2 for first in firsts]

    @property
    def labels(self) -> list[str]:
        return self._bins.labels

    @property
    def ticks(self) -> list[float]:
        """Round numbers to mark along the axis."""
        low, high = self.edges[0], self.edges[-1]
        ticks = Bins.between(low, high, 8).edges
        if self._gap >= 1 and any(tick % 1 for tick in ticks):
            ticks = Bins.between(ceil(low), high, 8, 1).edges
        return [tick for tick in ticks if low <= tick <= high]

    def sums(self, amounts: Mapping[Any, int], parts: int = 1) -> list[int]:
        """Each column's total, where the keys are `parts` times too large."""
        low, high, numbers = self.edges[0], self.edges[-1], sorted(amounts)
        noise = NOISE * (high - low)
        cuts = low - noise, *self._bins.cuts, high + noise
        upto = [0, *accumulate(map(amounts.__getitem__, numbers))]
        below = (upto[bisect_left(numbers, cut, key=lambda n: n / parts)] for cut in cuts)
        return [after - before for before, after in pairwise(below)]

    def shares(self, weights: Mapping[Any, int], parts: int) -> list[float]:
        total = sum(weights.values())
        return [each / total for each in self.sums(weights, parts)]

    def normal(self, mean: float, sd: float) -> list[float]:
        """Each column's share under the normal curve."""
        return [b - a for a, b in pairwise(map(NormalDist(mean, sd).cdf, self.edges))]


def histogram_of(samples: Samples, is_zoomed: bool, with_exact: bool) -> Histogram:
    """Bins for the statistic. Unless it is zoomed in, they span all that it could be."""
    design, seen = samples.design, list(samples.counts)
    step, ends = design.step, [0]
    if step and design.values:
        low, high = (0, 1) if design.is_counting else (min(design.values), max(design.values))
        times = design.size if design.name in ("sum", "count") else 1
        ends = [times * low, times * high]
        ends = [0, high - low] if design.name == "range" else ends
    if step and is_zoomed and design.moments:
        (mean, sd), (low, high) = design.moments, ends
        first, last = (round((mean + side * REACH * sd - low) / step) for side in (-1, 1))
        seen += [max(low, low + first * step), min(high, low + last * step)]
    elif step and not is_zoomed:
        seen += ends
    elif with_exact and design.ways:
        ways, parts = design.ways
        total = sum(ways.values())
        seen += [value / parts for value, weight in ways.items() if weight * RARE > total]
    seen = seen or ends
    step = step or (1 if all(value % 1 == 0 for value in seen) else None)
    return Histogram(min(seen), max(seen), step)


def written(number: float) -> str:
    return numeral(f"{number + 0:.12g}".replace("-", "−"))
