"""The named distributions of a first course. They are exact while their fractions are short."""

from fractions import Fraction
from functools import partial
from math import ceil, comb, log, log1p
from typing import Any

from tabletop_widgets.analysis import limits
from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.options import whole_number

from .algebra import length
from .distribution import Distribution, deferred
from .outcomes import is_number, meant
from .ratio import handed
from .tails import CUT, FAINT

EXACT_BITS = 8000  # of a denominator: a binomial of 2,000 dice is within it
EXACT_WAITS = 200  # longer waits have their chances as floats
COUNTS = range(10**9 + 1)


def binomial(n: int, p: Any) -> Distribution:
    """The number of successes in `n` independent trials, which each have the chance `p`.

    >>> sixes = tw.binomial(3, 1 / 6)
    >>> sixes[0], sixes.mean
    (Fraction(125, 216), Fraction(1, 2))
    """
    n, p = whole_number("n, the number of trials,", n, COUNTS), _chance(p)
    if isinstance(p, float) or n * length(p) > EXACT_BITS:
        from scipy.stats import binom

        return Distribution(binom(n, float(p)))
    hits, misses = p.numerator, p.denominator - p.numerator
    total: Distribution = n @ Distribution({0: misses, 1: hits})
    return total


def geometric(p: Any) -> Distribution:
    """The number of trials until the first success, counting that one. Each has the chance `p`.

    >>> wait = tw.geometric(1 / 6)
    >>> wait[1], wait.chance(wait > 2), wait.mean
    (Fraction(1, 6), Fraction(25, 36), Fraction(6, 1))
    """
    if (p := _chance(p)) == 1:
        return Distribution([1])
    if not (chances := _waits(p, CUT / 10)):
        raise SetupError(
            f"With a chance of {float(p):.6g}, the wait passes the limit of "
            f"{limits.OUTCOMES:,} outcomes. scipy.stats.geom has no limit."
        )
    # The last stays a float, which marks the listing as cut off.
    chances |= {k: p * (1 - p) ** (k - 1) for k in range(1, min(len(chances), EXACT_WAITS + 1))}
    method = "numerical" if isinstance(p, float) else "exact"
    moments = {"mean": 1 / p, "variance": lambda: handed((1 - p) / p**2)}
    return deferred(chances.copy, method, deeper=partial(_waits, p, FAINT), **moments)


def _waits(p: Any, left: float) -> dict[int, Any] | None:
    """The chance of each wait until only so much is left, or None if those are too many."""
    if float(p) * limits.OUTCOMES < -log(left):
        return None
    last = ceil(log(left) / (log1p(-p) if p < 0.5 else log(1 - p))) + 1
    return {k: float(p) * float(1 - p) ** (k - 1) for k in range(1, last + 1)}


def hypergeometric(items: int, marked: int, drawn: int) -> Distribution:
    """The number of marked items among those that are drawn without replacement.

    >>> tw.hypergeometric(52, 4, 5)[2]  # two aces in five cards
    Fraction(2162, 54145)
    """
    items = whole_number("items", items, COUNTS[1:])
    marked = whole_number("marked", marked, range(items + 1))
    drawn = whole_number("drawn", drawn, range(items + 1))
    few, many = sorted([marked, drawn])  # the two can change places
    if few * length(items) > EXACT_BITS:
        from scipy.stats import hypergeom

        return Distribution(hypergeom(items, marked, drawn))
    ways = {k: comb(many, k) * comb(items - many, few - k) for k in range(few + 1)}
    return Distribution(ways)


def _chance(given: Any) -> Any:
    """Read a chance as the fraction that it stands for, if there is one."""
    if not is_number(given) or given != given or not 0 <= (chance := meant(given)) <= 1:
        raise SetupError(f"A chance is a number from 0 to 1, such as 1 / 6, not {quoted(given)}.")
    return chance if isinstance(chance, float) else Fraction(chance)
