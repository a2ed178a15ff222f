"""Chances from weights of any type, with neither overflow nor a silent underflow."""

import sys
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from math import fsum, inf, lcm
from numbers import Real
from typing import Any

from tabletop_widgets.analysis import limits
from tabletop_widgets.engine import Chance, SetupError
from tabletop_widgets.engine.chance import must_be_listable, plain
from tabletop_widgets.engine.errors import quoted

from .algebra import afford, length
from .outcomes import NOT_HASHABLE, is_number, meant

TINY = sys.float_info.min  # below this, floats lose their digits
WIDE = Context(prec=25, Emin=MIN_EMIN, Emax=MAX_EMAX)  # decimals that do not underflow


def weights_of(source: Any) -> Mapping[Any, Any]:
    """Each outcome's weight, as an int, a fraction or a float."""
    if isinstance(source, Chance):
        must_be_listable(source, limits.OUTCOMES)
        source = dict(source.outcomes())
    elif hasattr(source, "to_list"):
        raise SetupError(
            "A pandas series may hold weights or outcomes. Give its .to_dict() if it has each "
            "outcome's weight, or its .to_list() if it has the outcomes themselves."
        )
    elif is_listing(source):
        check_size(len(source[: limits.OUTCOMES + 1]))
        try:
            source = Counter(source)
        except TypeError:
            raise SetupError(NOT_HASHABLE) from None
    weights = source if isinstance(source, Mapping) else {}
    if not set(map(type, weights.values())) <= {int, float}:
        weights = {outcome: _weight(weight) for outcome, weight in weights.items()}
    if not all(0 <= weight < inf for weight in weights.values()) or not any(weights.values()):
        raise SetupError(
            "Give dice, a draw, a list of equally likely outcomes, "
            "or a dict from each outcome to a weight of 0 or more."
        )
    return dict(weights)


def is_listing(source: Any) -> bool:
    is_array = type(source).__name__ == "ndarray" and source.ndim == 1
    return is_array or isinstance(source, list | tuple | range)


def _weight(given: Any) -> Any:
    """Or -1, if it is no number."""
    if isinstance(given := plain(given), Decimal):
        return meant(given) if given.is_finite() else -1
    return given if isinstance(given, Real) else -1


def check_size(outcomes: int) -> None:
    if outcomes > limits.OUTCOMES:
        raise SetupError(f"That has more outcomes than the limit of {limits.OUTCOMES:,}.")


def has_floats(numbers: Collection[Any]) -> bool:
    return any(issubclass(kind, float) for kind in set(map(type, numbers)))


def total(numbers: Collection[Any]) -> Any:
    if has_floats(numbers):
        return fsum(numbers)
    return ratios_total((number.numerator, number.denominator) for number in numbers)


def ratios_total(ratios: Iterable[tuple[int, int]]) -> Fraction:
    """Long fractions are added in pairs, and reduced only once."""
    sums: dict[int, int] = defaultdict(int)
    for above, below in ratios:
        sums[below] += above
    left = deque(sorted(sums.items()) or [(1, 0)])
    while len(left) > 1:
        (below, above), (under, over) = left.popleft(), left.popleft()
        whole = lcm(below, under)
        left.append((whole, above * (whole // below) + over * (whole // under)))
    return Fraction(*reversed(left[0]))


def shares(weights: Mapping[Any, Any]) -> dict[Any, Any]:
    """The weights scaled to sum to 1: as fractions, or if one is a float, as floats."""
    if not has_floats(weights.values()):
        whole = meant(total(weights.values()))
        if whole == 1:  # then they need not be reduced again
            return {outcome: Fraction(weight) for outcome, weight in weights.items() if weight}
        afford(0, len(weights), length(whole))
        return {outcome: Fraction(weight, whole) for outcome, weight in weights.items() if weight}
    with suppress(OverflowError):
        whole = fsum(weights.values())
        if whole > 1e-200:
            return {outcome: float(weight / whole) for outcome, weight in weights.items() if weight}
    exact = shares({outcome: Fraction(weight) for outcome, weight in weights.items()})
    return {outcome: float(share) for outcome, share in exact.items()}


def check(chances: Collection[Any]) -> None:
    """Refuse floats that are not the chances of a distribution."""
    if has_floats(chances) and not (abs(sum(chances) - 1) < 1e-6 and min(chances) > -1e-9):
        raise SetupError(
            f"Floats were not precise enough for that: the chances sum to {sum(chances):.9g}, "
            f"and the least is {float(min(chances)):.3g}. Give the chances as fractions."
        )


def decimal(number: Any) -> Decimal:
    if isinstance(number, Fraction):
        return WIDE.divide(number.numerator, number.denominator)
    return Decimal(number)


def likelihood_of(given: Any) -> Any:
    if not 0 <= (number := _weight(given)) < inf:
        advice = " For the chance of an event, add [True]." if isinstance(given, Mapping) else ""
        raise SetupError(f"A likelihood is a number of 0 or more, not {quoted(given)}.{advice}")
    return number


def in_decimals(likelihood: Callable[[Any], Any], outcome: Any, seen: Any) -> Any:
    """A likelihood that may have underflowed is found again, if its function takes decimals."""
    if isinstance(seen, float) and seen < TINY and is_number(outcome):
        with suppress(Exception), localcontext(WIDE):
            again = likelihood(decimal(outcome))
            if isinstance(again, Decimal) and 0 <= again < 1:
                return again
    return seen


def bayes(prior: Mapping[Any, Any], seen: Mapping[Any, Any]) -> tuple[dict[Any, Decimal], Decimal]:
    """The posterior chances, and that of what was seen."""
    with localcontext(WIDE):
        weights = {outcome: decimal(p) * decimal(seen[outcome]) for outcome, p in prior.items()}
        whole = sum(weights.values(), Decimal())
        doubtful = (p for k, p in prior.items() if isinstance(seen[k], float) and seen[k] < TINY)
        if sum(map(decimal, doubtful)) * Decimal(TINY) * 10**12 > whole:
            raise SetupError(
                "What was seen has no chance, or its likelihood underflowed: it is too small for a "
                "float. Work it out in fractions, or take the evidence in several smaller parts."
            )
        return {outcome: weight / whole for outcome, weight in weights.items() if weight}, whole
