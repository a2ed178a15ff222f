"""The operators of a distribution. The two sides of each are independent."""

import fractions
import operator
from collections.abc import Callable
from math import isfinite
from numbers import Integral, Rational, Real
from typing import Any, Self

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.options import whole_number

from . import algebra
from .algebra import Weights
from .ratio import Fraction

MAX_COUNT = 1_000_000


class Undecided(SetupError, TypeError):
    """A TypeError too, which is what `sorted` is expected to raise for things with no order."""


def _divided(a: Any, b: Any) -> Any:
    if not (isinstance(a, Rational) and isinstance(b, Rational)):
        return a / b
    return int(ratio) if (ratio := Fraction(a, b)).denominator == 1 else ratio


def _raised(a: Any, b: Any) -> Any:
    if abs(b) > 1000:
        raise SetupError("The limit for a power is 1,000.")
    if not isinstance(
        value := fractions.Fraction(a) ** b if b < 0 and type(a) is int else a**b, Real
    ):
        raise SetupError(f"{a} to the power of {b} is not a real number.")
    return value


def _arithmetic(operation: Callable[[Any, Any], Any]) -> tuple[Any, Any]:
    def apply(first: Weights, second: Weights) -> Weights:
        try:
            return algebra.combine(first, second, operation)
        except ZeroDivisionError:
            raise SetupError("That can divide by 0. Leave it out first, with .given().") from None

    def forward(self: "Operators", other: Any) -> Any:
        return self._with(other, apply)

    def reflected(self: "Operators", other: Any) -> Any:
        return self._with(other, lambda mine, theirs: apply(theirs, mine))

    return forward, reflected


def _comparison(is_less: bool, or_equal: bool) -> Any:
    def compare(self: "Operators", other: Any) -> Any:
        made = self._with(
            other, lambda a, b: algebra.less(*((a, b) if is_less else (b, a)), or_equal)
        )
        if made is not NotImplemented:
            vars(made)["_is_a_comparison"] = True
        return made

    return compare


def _negated(weights: Weights) -> Weights:
    return {-outcome: weight for outcome, weight in weights.items()}


class Operators:
    method: str
    _is_a_comparison = False
    __array_ufunc__ = None  # so that NumPy's numbers leave the work to these methods

    def _weights(self, is_exact: bool) -> Weights:
        """Its numbers, with whole weights or with their chances as floats."""
        raise NotImplementedError

    def _weighted(self, weights: Weights, is_exact: bool) -> Self:
        raise NotImplementedError

    @property
    def _is_exact(self) -> bool:
        raise NotImplementedError

    def _with(self, other: Any, work: Callable[[Weights, Weights], Weights]) -> Any:
        if isinstance(other, Real) and other == other:
            number = int(other) if isinstance(other, Integral) else other
            theirs, is_exact = {number: 1}, self._is_exact
        elif isinstance(other, Operators):
            is_exact = self._is_exact and other._is_exact  # noqa: SLF001 (it is one of us)
            theirs = other._weights(is_exact)  # noqa: SLF001
        else:
            return NotImplemented
        return self._weighted(work(self._weights(is_exact), theirs), is_exact)

    __add__, __radd__ = _arithmetic(operator.add)
    __sub__, __rsub__ = _arithmetic(operator.sub)
    __mul__, __rmul__ = _arithmetic(operator.mul)
    __truediv__, __rtruediv__ = _arithmetic(_divided)
    __floordiv__, __rfloordiv__ = _arithmetic(operator.floordiv)
    __mod__, __rmod__ = _arithmetic(operator.mod)
    __pow__, __rpow__ = _arithmetic(_raised)
    __lt__, __le__ = _comparison(True, False), _comparison(True, True)
    __gt__, __ge__ = _comparison(False, False), _comparison(False, True)

    def __neg__(self) -> Any:
        return 0 - self

    def __abs__(self) -> Any:
        return self._with(0, lambda mine, zero: algebra.combine(mine, zero, lambda n, _: abs(n)))

    def __matmul__(self, other: Any) -> Any:
        return self._with(other, _sum_of_many)

    def __rmatmul__(self, other: Any) -> Any:
        return self._with(other, lambda mine, counts: _sum_of_many(counts, mine))

    def __bool__(self) -> bool:
        if self._is_a_comparison:
            raise Undecided(
                "A comparison of distributions is itself a distribution, so `if`, max and min "
                "cannot use it. For its chance write (a > b)[True], and for max, a.larger(b)."
            )
        return True

    def larger(self, other: Any) -> Self:
        """The larger of this and another distribution, or a number."""
        return self._checked(self._with(other, algebra.larger), other)

    def smaller(self, other: Any) -> Self:
        """The smaller of this and another distribution, or a number."""
        made = self._with(other, lambda a, b: _negated(algebra.larger(_negated(a), _negated(b))))
        return self._checked(made, other)

    def _checked(self, made: Any, other: Any) -> Self:
        if not isinstance(made, type(self)):
            raise SetupError(f"{quoted(other)} is neither a number nor a distribution.")
        return made

    def keep(self, count: int, *, highest: int | None = None, lowest: int | None = None) -> Self:
        """The sum of the `highest` few of so many, or of the `lowest`."""
        count = whole_number("count", count, range(1, MAX_COUNT + 1))
        if (highest is None) == (lowest is None):
            raise SetupError("Say how many to keep, with highest= or with lowest=.")
        name, given = ("lowest", lowest) if highest is None else ("highest", highest)
        kept, turn = (
            whole_number(name, given, range(1, count + 1)),
            dict if lowest is None else _negated,
        )
        weights = self._weights(self._is_exact)
        if not self._is_exact:  # in floats, the differences of large powers would lose every digit
            weights = {n: whole for n, p in weights.items() if (whole := round(p * 2**64))}
        if not all(map(isfinite, weights)):
            raise SetupError("An endless outcome cannot be added up. Leave it out with .given().")
        return self._weighted(turn(algebra.highest(turn(weights), count, kept)), self._is_exact)


def _sum_of_many(counts: Weights, each: Weights) -> Weights:
    if not all(isinstance(n, Integral) and 0 <= int(n) <= MAX_COUNT for n in counts):
        raise SetupError(f"The left side of @ counts the throws: 0 to {MAX_COUNT:,}, and whole.")
    total, most = sum(each.values()), max(counts)
    algebra.afford_powers(each, counts)
    # Each power is brought to the denominator of the largest.
    scales = {
        n: 1 if len(each) == 1 or isinstance(total, float) else total ** (most - n) for n in counts
    }
    return algebra.mix(
        [(weight * scales[n], algebra.power(each, n)) for n, weight in counts.items()]
    )
