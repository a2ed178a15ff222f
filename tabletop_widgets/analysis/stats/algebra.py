"""Arithmetic on independent distributions, as weights: whole numbers if exact, or else floats.

Nothing here lists a throw. A sum of many is a power of a polynomial, and the best of many is a sum
over the value of the last one kept.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable
from itertools import accumulate
from math import comb, gcd, lcm, log2
from operator import add
from typing import Any

from tabletop_widgets.analysis import limits
from tabletop_widgets.engine import SetupError

from .outcomes import MAX_DIGITS, TOO_LONG, quotient, regrouped, twins

Weights = dict[Any, Any]

MAX_WORK = 30_000_000  # products of small numbers, which take about ten seconds
MAX_BITS = MAX_DIGITS * log2(10)  # of an outcome
ADVICE = "Try fewer dice, chances given as floats, or a sample from tw.experiment."


def afford(products: float, outcomes: float, bits: float) -> None:
    """Long numbers cost more to multiply, and more again to reduce to lowest terms."""
    if outcomes > limits.OUTCOMES:
        raise SetupError(f"That has more outcomes than the limit of {limits.OUTCOMES:,}. {ADVICE}")
    if products + outcomes * (bits / 400) ** 2 > MAX_WORK:
        raise SetupError(f"That would take more than the limit of {MAX_WORK:,} steps. {ADVICE}")


def _bits(weights: Weights) -> float:
    total = sum(weights.values())
    return log2(total) if isinstance(total, int) else 0


def length(number: Any) -> int:
    """The length of a number, in bits."""
    if isinstance(number, float):
        return 1
    return int(max(number.numerator.bit_length(), number.denominator.bit_length()))


def _longest(outcomes: Weights) -> int:
    if set(map(type, outcomes)) == {int}:
        return length(max(map(abs, outcomes)))
    return max(map(length, outcomes))


def _cost(first: Weights, second: Weights) -> float:
    """The cost of an operation on their outcomes, where that of two small whole numbers is 1."""
    left, right = _longest(first), _longest(second)
    if {*map(type, first), *map(type, second)} == {int}:
        return 1 + (left + right) // 300 + left * right // 300_000
    return 10 + (left + right) ** 2 / 30_000


def in_units(work: Callable[..., Weights], *sides: Weights) -> Weights:
    """Work that adds outcomes, done on whole multiples of one fraction, which is far quicker."""
    outcomes = [outcome for side in sides for outcome in side]
    if float in map(type, outcomes):
        return work(*sides)
    scale = 1
    for denominator in {outcome.denominator for outcome in outcomes}:
        if (scale := lcm(scale, denominator)).bit_length() > 1000:
            return work(*sides)
    if scale == 1:
        return work(*sides)
    found = work(*({int(n * scale): weight for n, weight in side.items()} for side in sides))
    return {quotient(n, scale): weight for n, weight in found.items()}


def combine(first: Weights, second: Weights, operation: Callable[[Any, Any], Any]) -> Weights:
    left, right = _bits(first), _bits(second)
    afford(len(first) * len(second) * (_cost(first, second) + left * right / 300_000), 0, 0)
    found: Weights = defaultdict(int)
    pairs = list(second.items())
    for a, p in first.items():
        for b, q in pairs:
            found[operation(a, b)] += p * q
        if len(found) > limits.OUTCOMES:
            break
    afford(0, len(found), left + right)
    if _longest(found) > MAX_BITS:
        raise SetupError(TOO_LONG)
    if float in map(type, found) and (same := twins(found)):
        return regrouped(found, lambda outcome: same.get(outcome, outcome))
    return found


def mix(parts: list[tuple[Any, Weights]]) -> Weights:
    found: Weights = defaultdict(int)
    for share, weights in parts:
        for outcome, weight in weights.items():
            found[outcome] += share * weight
    return found


def afford_powers(weights: Weights, counts: Weights) -> None:
    most, bits = max(counts), _bits(weights) * (len(weights) > 1)
    products = sum(counts) * len(weights) ** 2 * (1 + most * bits / 3000) * (len(weights) > 1)
    afford(products, most * (len(weights) - 1), most * bits)


def power(weights: Weights, count: int, plus: Callable[[Weights, Weights], Weights]) -> Weights:
    """The sum of so many, where `plus` gives that of two."""
    if count == 0:
        return {0: 1}
    if len(weights) == 1:
        return {count * outcome: 1 for outcome in weights}
    if all(type(n) is int for n in (*weights, *weights.values())):
        low = min(weights)
        step = gcd(*(outcome - low for outcome in weights))
        if (max(weights) - low) // step < 20 * len(weights):
            return _by_recurrence(weights, count, low, step)
    half = power(weights, count // 2, plus)
    whole = plus(half, half)
    return plus(whole, weights) if count % 2 else whole


def _by_recurrence(weights: Weights, count: int, low: int, step: int) -> Weights:
    """J. C. P. Miller's recurrence for the coefficients of a power of a polynomial."""
    (_, first), *terms = sorted(((n - low) // step, weight) for n, weight in weights.items())
    size, bits = count * terms[-1][0], count * _bits(weights)
    afford(size * len(terms) * (1 + bits / 3000), size, bits)
    found = [first**count]
    for k in range(1, size + 1):
        total = sum([(j * (count + 1) - k) * a * found[k - j] for j, a in terms if j <= k])
        found.append(total // (k * first))
    return {count * low + step * k: weight for k, weight in enumerate(found) if weight}


def highest(weights: Weights, count: int, kept: int) -> Weights:
    """The sum of the `kept` highest of `count`. The weights are whole numbers."""
    faces, bits = sorted(weights, reverse=True), count * _bits(weights)
    afford(len(faces) ** 3 * kept**2 / 6 * (1 + bits / 3000), kept * len(faces), bits)
    afford(len(faces) * kept**2 * (1 + (bits / 600) ** 2), 0, 0)
    found: Weights = defaultdict(int)
    better: Weights = {}
    below = sum(weights.values())
    for face in faces:  # that of the last die to be kept
        weight, sums = weights[face], {0: 1}
        below -= weight
        for above in range(kept if better else 1):  # the dice that beat it
            rest, needed = count - above, kept - above
            too_few = sum(comb(rest, n) * weight**n * below ** (rest - n) for n in range(needed))
            ways = comb(count, above) * ((weight + below) ** rest - too_few)
            for total, orders in sums.items():
                found[total + needed * face] += ways * orders
            sums = combine(sums, better, add) if needed > 1 and better else sums
        better[face] = weight
    return found


def _cumulative(weights: Weights) -> tuple[list[Any], list[Any]]:
    outcomes = sorted(weights)
    return outcomes, [0, *accumulate(map(weights.__getitem__, outcomes))]


def less(first: Weights, second: Weights, or_equal: bool) -> Weights:
    """The weights of True and False, for whether the first is less than the second."""
    outcomes, below = _cumulative(first)
    above = [*accumulate(map(first.__getitem__, reversed(outcomes)))][::-1] + [0]
    find = bisect_right if or_equal else bisect_left
    places = [(find(outcomes, outcome), weight) for outcome, weight in second.items()]
    return mix(
        [(weight, {False: above[place]}) for place, weight in places if place < len(outcomes)]
        + [(weight, {True: below[place]}) for place, weight in places if place]
    )


def larger(first: Weights, second: Weights) -> Weights:
    found: Weights = defaultdict(int)
    for own, other, find in (first, second, bisect_right), (second, first, bisect_left):
        outcomes, below = _cumulative(other)
        for outcome, weight in own.items():
            if place := find(outcomes, outcome):
                found[outcome] += weight * below[place]
    return found
