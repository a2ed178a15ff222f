"""The statistics that a student can pick, each with its exact distribution.

NumPy is imported only when it is needed, so a site opens a lesson without it.
"""

import statistics
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import accumulate, combinations, combinations_with_replacement, product
from math import comb, factorial, gcd, log2, prod
from operator import add
from typing import Any, NamedTuple

from tabletop_widgets.analysis import limits
from tabletop_widgets.analysis.stats import algebra
from tabletop_widgets.analysis.stats.algebra import Weights
from tabletop_widgets.i18n import tr

Measure = Callable[[list[Any]], Any]
MAX_LISTED = 10_000  # samples, for a statistic that has no formula
SCALE = 1e150  # of chances in floats, whose products would otherwise be subnormal, and slow


class Statistic(NamedTuple):
    """`measure` takes an array with a row for each sample, and gives an array.

    `exact` takes whole outcomes, a size, and the most steps that it may take. Its outcomes are
    `parts(size)` times too large.
    """

    label: str
    measure: Callable[[Any], Any]
    exact: Callable[[Weights, int, float], Weights | None] | None = None
    parts: Callable[[int], int] = lambda size: 1


def total(samples: Any) -> Any:
    return samples.sum(axis=1)


def mean(samples: Any) -> Any:
    return total(samples) / samples.shape[1]


def sd(samples: Any) -> Any:
    """With n - 1 as the divisor, and 0 for a sample of one."""
    return samples.std(axis=1, ddof=int(samples.shape[1] > 1))


def _median(samples: Any) -> Any:
    (ordered := samples.copy()).sort(axis=1)
    half, is_odd = divmod(samples.shape[1], 2)
    return ordered[:, half] if is_odd else mean(ordered[:, half - 1 : half + 1])


def _range(samples: Any) -> Any:
    return samples.max(axis=1) - samples.min(axis=1)


def _cost(steps: float, weights: Weights, size: int) -> float:
    return steps * (1 + size * log2(sum(weights.values())) / 3000)


def _lattice(weights: Weights) -> tuple[int, int, int]:
    """The least outcome, the gap that all are whole multiples of, and how many gaps they span."""
    low = min(weights)
    gap = gcd(*(outcome - low for outcome in weights)) or 1
    return low, gap, (max(weights) - low) // gap


def _sums(weights: Weights, size: int, most: float) -> Weights | None:
    (*_, span), faces = _lattice(weights), len(weights)
    steps = span * size * faces
    if span >= 20 * faces:  # the algebra then multiplies two halves
        steps = min(span * size, comb(size // 2 + faces, faces - 1)) ** 2
    plus = partial(algebra.combine, operation=add)
    return algebra.power(weights, size, plus) if _cost(steps, weights, size) <= most else None


def rounded_sums(weights: Weights, size: int) -> Weights | None:
    """The weight of each sum by convolution in floats, down to a chance of 1e-300."""
    low, gap, span = _lattice(weights)
    if span * size > limits.OUTCOMES:
        return None
    import numpy as np

    def plus(first: Any, second: Any) -> Any:
        both = np.convolve(first, second) / SCALE
        return both * (both > 1 / SCALE)

    whole = sum(weights.values())
    found = one = np.array([weights.get(low + gap * n, 0) / whole for n in range(span + 1)]) * SCALE
    for bit in f"{size:b}"[1:]:
        found = plus(plus(found, found), one) if bit == "1" else plus(found, found)
    return {size * low + gap * n: int(p * SCALE) for n, p in enumerate(found.tolist()) if p}


def _spans(weights: Weights) -> list[tuple[int, int, int]]:
    """Each outcome in order, with the weight below it and the weight up to it."""
    upto = list(accumulate(weights.values()))
    return list(zip(weights, [0, *upto], upto))


def _highest(weights: Weights, size: int, most: float) -> Weights | None:
    if _cost(100 * len(weights), weights, size) > most:
        return None
    return {outcome: upto**size - below**size for outcome, below, upto in _spans(weights)}


def _lowest(weights: Weights, size: int, most: float) -> Weights | None:
    return _highest(dict(reversed(weights.items())), size, most)


def _ranges(weights: Weights, size: int, most: float) -> Weights | None:
    if _cost(50 * len(weights) ** 2, weights, size) > most:
        return None
    found = Counter({0: sum(weight**size for weight in weights.values())})
    for (low, a, b), (high, c, d) in combinations(_spans(weights), 2):
        found[high - low] += (d - a) ** size - (d - b) ** size - (c - a) ** size + (c - b) ** size
    return found


def _medians(weights: Weights, size: int, most: float) -> Weights | None:
    """The sum of the two middle values, which for an odd size are the same one."""
    pairs = 0 if size % 2 else len(weights) ** 2
    if _cost(3 * size * len(weights) + 30 * pairs, weights, size) > most:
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


def listed(weights: Weights, size: int) -> tuple[Weights, bool] | None:
    """Each sample's weight, or if they are too many, each sorted one's; and whether it is those."""
    if len(weights) ** size <= MAX_LISTED:
        return {
            each: prod(map(weights.__getitem__, each)) for each in product(weights, repeat=size)
        }, False
    if comb(size + len(weights) - 1, size) > min(MAX_LISTED, 10 * MAX_LISTED // size):
        return None
    found = {}
    for sample in combinations_with_replacement(weights, size):
        orders = factorial(size) // prod(map(factorial, Counter(sample).values()))
        found[sample] = orders * prod(map(weights.__getitem__, sample))
    return found, True


STATISTICS = {
    "mean": Statistic(tr("mean"), mean, _sums, lambda size: size),
    "sum": Statistic(tr("sum"), total, _sums),
    "median": Statistic(tr("median"), _median, _medians, lambda size: 2),
    "min": Statistic(tr("lowest"), lambda samples: samples.min(axis=1), _lowest),
    "max": Statistic(tr("highest"), lambda samples: samples.max(axis=1), _highest),
    "range": Statistic(tr("range"), _range, _ranges),
    "sd": Statistic(tr("standard deviation"), sd),
    # These two see 1 for the outcome that is counted, and 0 for any other.
    "share": Statistic(tr("share"), mean, _sums, lambda size: size),
    "count": Statistic(tr("count"), total, _sums),
}
COUNTING = ("share", "count")
ADDING = ("mean", "sum", *COUNTING)
# Python's own functions are known by their names, which have formulas.
NAMED: dict[Any, str] = {sum: "sum", min: "min", max: "max", statistics.median: "median"}
NAMED |= {statistics.mean: "mean", statistics.fmean: "mean", statistics.stdev: "sd"}
