"""The mean, variance and quantiles of some numbers, given as (value, chance) in rising order."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import fsum, isfinite, sqrt
from typing import Any

from tabletop_widgets.engine import SetupError

from .chances import TINY, WIDE, decimal, has_floats, ratios_total, total
from .outcomes import is_endless, is_rounded

Pairs = Sequence[tuple[Any, Any]]


@contextmanager
def refusing_overflow() -> Iterator[None]:
    try:
        yield
    except OverflowError:
        raise SetupError(
            "That overflows: it is too large for a float. Use whole numbers and fractions, "
            "or a larger unit."
        ) from None


def finite(number: Any) -> Any:
    if isinstance(number, float) and not isfinite(number):
        raise OverflowError
    return number


def mean(pairs: Pairs) -> Any:
    if endless := {value for value, _ in (pairs[0], pairs[-1]) if is_endless(value)}:
        if len(endless) > 1:
            raise SetupError("It has both inf and -inf, so it has no mean.")
        return endless.pop()
    if has_floats([number for pair in pairs for number in pair]):
        return finite(fsum(value * chance for value, chance in pairs))
    return ratios_total(
        (n.numerator * p.numerator, n.denominator * p.denominator) for n, p in pairs
    )


def variance(pairs: Pairs) -> Any:
    origin, _ = pairs[len(pairs) // 2]
    pairs = [(value - origin, chance) for value, chance in pairs]  # or floats would lose digits
    middle = mean(pairs)
    if isinstance(middle, float):
        return finite(fsum((value - middle) ** 2 * chance for value, chance in pairs))
    return mean([(value**2, chance) for value, chance in pairs]) - middle**2


def root(number: Any) -> float:
    if isinstance(number, float):
        return sqrt(number)
    return float(finite(float(WIDE.sqrt(decimal(number)))))


def as_float(number: Any) -> Any:
    """A number as a float, unless no float can hold it."""
    return float(number) if not number or TINY < abs(number) < 1e308 else number


def quantile_place(chances: Sequence[Any], share: Any) -> int:
    """The place of the first chance that brings the sum up to this share."""
    is_inexact = is_rounded(share) or has_floats(chances)
    slack = 1e-12 if is_inexact else 0
    if share <= 0.5:
        return _passing(chances, share * (1 - slack), or_reaching=True)
    # From the top, where floats can tell a small chance from none.
    rest = (1 - share) * (1 + slack) + (2e-16 if is_rounded(share) else 0)
    return len(chances) - 1 - _passing(chances[::-1], rest, or_reaching=False)


def _passing(chances: Sequence[Any], bound: Any, or_reaching: bool) -> int:
    low, high, below = 0, len(chances) - 1, 0
    while low < high:  # by halves, since long fractions are slow to add one at a time
        middle = (low + high) // 2
        reached = below + total(chances[low : middle + 1])
        if reached > bound or (or_reaching and reached == bound):
            high = middle
        else:
            low, below = middle + 1, reached
    return low
