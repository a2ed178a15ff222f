"""The statistics that a student can pick, each with its exact distribution."""

import statistics
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import accumulate, combinations, combinations_with_replacement, product
from math import comb, dist, factorial, gcd, log2, prod, sqrt
from operator import add
from typing import Any, NamedTuple

from tabletop_widgets.analysis.stats import algebra
from tabletop_widgets.analysis.stats.algebra import Weights
from tabletop_widgets.analysis.stats.order import must_ignore_order
from tabletop_widgets.i18n import tr

Measure = Callable[[list[Any]], Any]
MAX_STEPS = 1_500_000  # for an exact distribution, which a dragged weight must not wait for
MAX_LISTED = 10_000  # samples, for a statistic that has no formula


class Statistic(NamedTuple):
    """`exact` takes whole outcomes and a size. Its outcomes are `parts(size)` times too large."""

    label: str
    measure: Measure
    exact: Callable[[Weights, int], Weights | None] | None = None
    parts: Callable[[int], int] = lambda size: 1


def mean(sample: list[Any]) -> Any:
    return sum(sample) / len(sample)


def sd(sample: list[Any]) -> float:
    """With n - 1 as the divisor, and 0 for a sample of one."""
    return dist(sample, [mean(sample)] * len(sample)) / sqrt(len(sample) - 1 or 1)


def _is_affordable(steps: float, weights: Weights, size: int) -> bool:
    return steps * (1 + size * log2(sum(weights.values())) / 3000) <= MAX_STEPS


def _sums(weights: Weights, size: int) -> Weights | None:
    low, faces = min(weights), len(weights)
    span = (max(weights) - low) // (gcd(*(outcome - low for outcome in weights)) or 1)
    steps = span * size * faces
    if span >= 20 * faces:  # the algebra then multiplies two halves
        steps = min(span * size, comb(size // 2 + faces, faces - 1)) ** 2
    plus = partial(algebra.combine, operation=add)
    return algebra.power(weights, size, plus) if _is_affordable(steps, weights, size) else None


def _spans(weights: Weights) -> list[tuple[int, int, int]]:
    """Each outcome in order, with the weight below it and the weight up to it."""
    upto = list(accumulate(weights.values()))
    return list(zip(weights, [0, *upto], upto))


def _highest(weights: Weights, size: int) -> Weights | None:
    if not _is_affordable(100 * len(weights), weights, size):
        return None
    return {outcome: upto**size - below**size for outcome, below, upto in _spans(weights)}


def _lowest(weights: Weights, size: int) -> Weights | None:
    return _highest(dict(reversed(weights.items())), size)


def _ranges(weights: Weights, size: int) -> Weights | None:
    if not _is_affordable(50 * len(weights) ** 2, weights, size):
        return None
    found = Counter({0: sum(weight**size for weight in weights.values())})
    for (low, a, b), (high, c, d) in combinations(_spans(weights), 2):
        found[high - low] += (d - a) ** size - (d - b) ** size - (c - a) ** size + (c - b) ** size
    return found


def _medians(weights: Weights, size: int) -> Weights | None:
    """The sum of the two middle values, which for an odd size are the same one."""
    if not _is_affordable(len(weights) * (3 * size + 30 * len(weights)), weights, size):
        return None
    total, spans, half = sum(weights.values()), _spans(weights), (size + 1) // 2

    def half_within(weight: int) -> int:
        ways, term = 0, weight**size
        for inside in range(size, half - 1, -1) if weight else ():
            ways += term
            term = term * inside * (total - weight) // ((size - inside + 1) * weight)
        return ways

    within = [0, *(half_within(upto) for *_, upto in spans)]
    found = Counter({2 * n: b - a for n, a, b in zip(weights, within, within[1:])})
    for (low, a, b), (high, c, d) in combinations(spans, 2) if size % 2 == 0 else ():
        ways = comb(size, half) * (b**half - a**half) * ((total - c) ** half - (total - d) ** half)
        found[low + high] += ways
        found[2 * low] -= ways
    return found


def by_listing(measure: Measure, weights: Weights, size: int) -> Weights | None:
    """Measure every sample; or if they are too many and order does not matter, every sorted one.

    Raises SetupError if the order turns out to matter.
    """
    found = Counter[Any]()
    if len(weights) ** size <= MAX_LISTED:
        for sample in product(weights, repeat=size):
            found[measure(list(sample))] += prod(map(weights.__getitem__, sample))
        return found
    if comb(size + len(weights) - 1, size) > min(MAX_LISTED, 10 * MAX_LISTED // size):
        return None
    values = {each: measure(list(each)) for each in combinations_with_replacement(weights, size)}
    must_ignore_order(lambda sample: measure(list(sample)), values, ((0, size),))
    for sample, value in values.items():
        orders = factorial(size) // prod(map(factorial, Counter(sample).values()))
        found[value] += orders * prod(map(weights.__getitem__, sample))
    return found


STATISTICS = {
    "mean": Statistic(tr("mean"), mean, _sums, lambda size: size),
    "sum": Statistic(tr("sum"), sum, _sums),
    "median": Statistic(tr("median"), statistics.median, _medians, lambda size: 2),
    "min": Statistic(tr("lowest"), min, _lowest),
    "max": Statistic(tr("highest"), max, _highest),
    "range": Statistic(tr("range"), lambda sample: max(sample) - min(sample), _ranges),
    "sd": Statistic(tr("standard deviation"), sd),
    # These two see 1 for the outcome that is counted, and 0 for any other.
    "share": Statistic(tr("share"), mean, _sums, lambda size: size),
    "count": Statistic(tr("count"), sum, _sums),
}
COUNTING = ("share", "count")
# Python's own functions are known by their names, which have formulas.
NAMED: dict[Any, str] = {sum: "sum", min: "min", max: "max", statistics.median: "median"}
NAMED |= {statistics.mean: "mean", statistics.fmean: "mean", statistics.stdev: "sd"}
