"""Outcomes as numbers, of whatever type, and when two of them are the same number.

A float stands for the short decimal or simple fraction that it rounds, so 0.1 + 0.2 is 3/10.
One that rounds none, such as pi, is called rounded, and is trusted to 13 digits.
"""

import fractions
import operator
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import chain, pairwise
from math import isclose, isfinite, isinf
from numbers import Rational, Real
from typing import Any

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.chance import plain

from . import ratio

NOISE = 1e-15  # the share of a float that a few roundings can change
ROUNDED = 1e-13
MAX_DIGITS = 4000
TOO_LONG = f"That gives a number of more digits than the limit of {MAX_DIGITS:,}."
NOT_HASHABLE = "An outcome cannot be a list, set or dict. Use a tuple."


def _comparing(compare: Callable[[Any, Any], bool]) -> Any:
    def method(self: Any, other: Any) -> bool:
        is_itself = isinstance(other, float) and is_close(self, other, NOISE)
        return compare(self, self if is_itself else other)

    return method


def _closed(operation: Callable[..., Any]) -> Any:
    def method(*operands: Any) -> Any:
        return _without_noise(operation(*operands))

    return method


class Fraction(ratio.Fraction):
    """An outcome that equals the float which rounds it, so that `lambda x: x >= 0.1` holds 1/10.

    So do its sums and products.
    """

    __slots__ = ()


ratio.wrap_operators(Fraction, "eq lt le gt ge", _comparing)
ratio.wrap_operators(Fraction, ratio.ARITHMETIC, _closed)


def is_number(value: Any) -> bool:
    """Is this a number? A card is not, though it has a number underneath."""
    return isinstance(plain(value), Real | Decimal) and not hasattr(value, "spoken")


def is_endless(value: Any) -> bool:
    return isinstance(value, float) and isinf(value)


def is_rounded(value: Any) -> bool:
    """Is a number that `meant` gave still a rounded float?"""
    return type(value) is float and isfinite(value)


def is_close(a: Any, b: Any, tolerance: float = ROUNDED) -> bool:
    try:
        return isclose(a, b, rel_tol=tolerance) and bool(a) == bool(b)
    except OverflowError:  # a number beyond all floats is close to none
        return False


def meant(number: Any) -> Any:
    """The int or fraction that a number stands for, or else a float."""
    if type(number) is int:
        return number
    number = plain(number)
    if isinstance(number, Decimal) and number.is_finite():
        if abs(number.adjusted()) > MAX_DIGITS:
            raise SetupError(TOO_LONG)
    elif not isinstance(number, Rational):
        return _read(float(number))
    return quotient(*fractions.Fraction(number).as_integer_ratio())


def quotient(numerator: Any, denominator: Any) -> Any:
    exact = fractions.Fraction(numerator, denominator)
    return exact.numerator if exact.denominator == 1 else exact


@lru_cache(maxsize=4096)
def _read(number: float) -> Any:
    if number != number:
        raise SetupError("nan is not a number, so it cannot be an outcome or be compared with one.")
    if isinf(number):
        return number
    if number.is_integer() and abs(number) < 2**53:
        return int(number)
    if is_close(float(short := f"{number:.12g}"), number, NOISE):
        return meant(Decimal(short))
    if round(number, 4) == number and abs(number) < 2**53:
        return meant(Decimal(repr(number)))
    simple = fractions.Fraction(number).limit_denominator(10**6)
    is_simple = abs(simple.numerator) * simple.denominator < 10**11
    return simple if is_simple and is_close(simple, number, NOISE) else number


def meant_throughout(outcome: Any) -> Any:
    return _throughout(lambda part: meant(part) if is_number(part) else part, outcome)


def nearest(number: Any, values: Sequence[Any], is_float: bool) -> Any:
    """The one of some sorted values that differs from a number only by rounding, or the number."""
    place = bisect_left(values, number)
    near = [
        value
        for value in values[max(place - 1, 0) : place + 1]
        if is_close(value, number, ROUNDED if is_rounded(value) else NOISE)
        and (is_rounded(value) or (is_float and is_rounded(number)))
    ]
    return min(near, key=lambda value: abs(value - number), default=number)


def twins(numbers: Iterable[Any], tolerance: float = ROUNDED) -> dict[Any, Any]:
    """Each number that is another but for rounding, with the one that stands for both."""
    found: dict[Any, Any] = {}
    for low, high in pairwise(sorted(numbers, key=_exactly)):
        if is_close(first := found.get(low, low), high, max(tolerance, 2 * NOISE)):
            a, b = meant(first), meant(high)
            if a == b or ((is_rounded(a) or is_rounded(b)) and is_close(a, b, tolerance)):
                found[high] = first
    return found


def _exactly(number: Any) -> Any:
    return fractions.Fraction(number) if isinstance(number, Decimal | Fraction) else number


def regrouped(weights: Mapping[Any, Any], change: Callable[[Any], Any]) -> dict[Any, Any]:
    found: dict[Any, Any] = defaultdict(int)
    for outcome, weight in weights.items():
        found[change(outcome)] += weight
    return dict(found)


def kinds_in(outcomes: Collection[Any]) -> set[type]:
    """The types of the outcomes, and of all that is in their tuples."""
    kinds = set(map(type, outcomes))
    if tuple not in kinds:
        return kinds
    tuples = outcomes if len(kinds) == 1 else [each for each in outcomes if type(each) is tuple]
    inner = set(map(type, chain.from_iterable(tuples)))
    return kinds | (kinds_in([*chain.from_iterable(tuples)]) if tuple in inner else inner)


def tidied(weights: Mapping[Any, Any], are_computed: bool = False) -> Mapping[Any, Any]:
    """The weights, with Python's numbers for NumPy's, and one outcome for each number.

    Floats that were given stay as they are. Those that were computed lose their rounding errors.
    """
    kinds = kinds_in(weights)
    if kinds <= {int, bool, str, tuple}:
        return weights
    if any(issubclass(k, float | Decimal | fractions.Fraction) or _is_numpy(k) for k in kinds):
        tidy = _without_noise if are_computed else _own
        weights = regrouped(weights, lambda outcome: _throughout(tidy, outcome))
    if not any(isinstance(outcome, float) for outcome in weights):
        return weights
    same = twins(filter(is_number, weights), ROUNDED if are_computed else 0)
    return regrouped(weights, lambda outcome: same.get(outcome, outcome)) if same else weights


def _is_numpy(kind: type) -> bool:
    return kind.__module__ == "numpy"


def _throughout(change: Callable[[Any], Any], outcome: Any) -> Any:
    if type(outcome) is tuple:
        return tuple([_throughout(change, part) for part in outcome])
    return change(outcome)


def _own(part: Any) -> Any:
    part = part if type(part) is float else plain(part)
    if isinstance(part, float | Decimal) and part != part:
        raise SetupError("nan is not a number, so it cannot be an outcome.")
    return Fraction(part) if isinstance(part, fractions.Fraction) else part


def _without_noise(part: Any) -> Any:
    if type(part := _own(part)) is not float or part.is_integer():
        return part
    return short if is_close(short := float(f"{part:.12g}"), part, NOISE) else part


def in_floats(weights: Mapping[Any, Any]) -> Mapping[Any, Any]:
    """The weights with floats for outcomes, unless all are exact and a float would spoil one."""
    if any(map(is_rounded, weights)):
        return regrouped(weights, float)
    try:
        floats = {float(number): weight for number, weight in weights.items()}
    except OverflowError:
        return weights
    is_faithful = len(floats) == len(weights) and all(map(operator.eq, map(meant, floats), weights))
    return floats if is_faithful else weights
