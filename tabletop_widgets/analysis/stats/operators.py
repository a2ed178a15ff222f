"""The operators of a distribution. The two sides of each are independent."""

import fractions
import operator
from collections.abc import Callable, Mapping
from functools import partial
from math import floor, frexp, inf, isinf, ldexp
from typing import Any, Self

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.options import whole_number

from . import algebra
from .algebra import Weights
from .chances import TINY
from .events import Event, Undecided, joining
from .moments import refusing_overflow
from .outcomes import (
    TOO_LONG,
    is_close,
    is_endless,
    is_number,
    meant,
    quotient,
    regrouped,
    twins,
)

MAX_COUNT = 1_000_000
MAX_EXPLOSIONS = 100
Operation = Callable[[Any, Any], Any]


def _divided(a: Any, b: Any) -> Any:
    return a / b if isinstance(a, float) or isinstance(b, float) else quotient(a, b)


def _raised(a: Any, b: Any) -> Any:
    if abs(b) > 1000:
        raise SetupError("The limit for a power is 1,000.")
    if (algebra.length(a) - 1) * abs(b) > algebra.MAX_BITS:
        raise SetupError(TOO_LONG)
    if isinstance(
        value := fractions.Fraction(a) ** b if b < 0 and type(a) is int else a**b, complex
    ):
        raise SetupError(f"{quoted(a)} to the power of {b} is not a real number.")
    return meant(value) if isinstance(value, fractions.Fraction) else value


def _whole_times(a: Any, b: Any) -> Any:
    times = a / b
    return (
        times if isinf(times) else round(times) if is_close(times, round(times)) else floor(times)
    )


def _in_floats(operation: Operation, a: Any, b: Any) -> Any:
    """The operation on floats, which may be rounded or endless, and may overflow or underflow."""
    if not (isinstance(a, float) or isinstance(b, float)):
        return operation(a, b)
    are_finite = abs(a) < inf and abs(b) < inf
    if operation in (operator.floordiv, operator.mod) and are_finite:
        times = _whole_times(a, b)
        return times if operation is operator.floordiv else _in_floats(operator.sub, a, b * times)
    if (value := operation(a, b)) != value:
        raise SetupError(f"That is no number for {a} and {b}. Leave out inf, with .given().")
    if are_finite and is_endless(value):
        raise OverflowError
    if operation in (operator.add, operator.sub):
        return 0 if are_finite and is_close(a, b if operation is operator.sub else -b) else value
    if are_finite and a and b and abs(value) < TINY:
        raise SetupError("That underflows: it is too small for a float. Use a smaller unit.")
    return value


def _combined(operation: Operation, first: Weights, second: Weights) -> Weights:
    if float in map(type, (*first, *second)):
        operation = partial(_in_floats, operation)
    try:
        if operation in (operator.add, operator.sub):
            return algebra.in_units(partial(algebra.combine, operation=operation), first, second)
        return algebra.combine(first, second, operation)
    except ZeroDivisionError:
        raise SetupError("That can divide by 0. Leave it out first, with .given().") from None


def _arithmetic(operation: Operation) -> tuple[Any, Any]:
    def forward(self: "Operators", other: Any) -> Any:
        return self._with(other, partial(_combined, operation))

    def reflected(self: "Operators", other: Any) -> Any:
        return self._with(other, lambda mine, theirs: _combined(operation, theirs, mine))

    return forward, reflected


def _comparison(compare: Operation) -> Any:
    def work(first: Weights, second: Weights) -> Weights:
        if float in map(type, (*first, *second)) and (same := twins({*first, *second})):
            first, second = (regrouped(side, lambda n: same.get(n, n)) for side in (first, second))
        return algebra.less(*((first, second) if compare(0, 1) else (second, first)), compare(0, 0))

    def method(self: "Operators", other: Any) -> Any:
        if is_number(other):
            return self._indicator(self._compared(compare, other))
        if (made := self._with(other, work)) is not NotImplemented:
            vars(made)["_is_a_comparison"] = True
        return made

    return method


def _negated(weights: Weights) -> Weights:
    return {-outcome: weight for outcome, weight in weights.items()}


class Operators:
    method: str
    _is_a_comparison = False
    _event: Event | None = None  # if it is a comparison with one value
    __array_ufunc__ = None  # so that NumPy's numbers leave the work to these methods

    def _weights(self, is_exact: bool) -> Weights:
        """Its numbers, with whole weights or with their chances as floats."""
        raise NotImplementedError

    def _weighted(self, weights: Mapping[Any, Any], other: Any, throws: int) -> Self:
        """The result of an operation on so many throws of this, and another or a number."""
        raise NotImplementedError

    def _compared(self, compare: Operation, number: Any) -> Event:
        """The event that it compares so with a number."""
        raise NotImplementedError

    def _indicator(self, event: Event) -> Self:
        """The distribution of whether an event happens."""
        raise NotImplementedError

    def quantile(self, share: float) -> Any:
        raise NotImplementedError

    @property
    def _is_exact(self) -> bool:
        raise NotImplementedError

    def _with(
        self, other: Any, work: Callable[[Weights, Weights], Weights], throws: Any = 1
    ) -> Any:
        if is_number(other):
            theirs, is_exact = {meant(other): 1}, self._is_exact
        elif isinstance(other, Operators):
            is_exact = self._is_exact and other._is_exact  # noqa: SLF001 (it is one of us)
            theirs = other._weights(is_exact)  # noqa: SLF001
        else:
            return NotImplemented
        with refusing_overflow():
            return self._weighted(work(self._weights(is_exact), theirs), other, throws)

    __add__, __radd__ = _arithmetic(operator.add)
    __sub__, __rsub__ = _arithmetic(operator.sub)
    __mul__, __rmul__ = _arithmetic(operator.mul)
    __truediv__, __rtruediv__ = _arithmetic(_divided)
    __floordiv__, __rfloordiv__ = _arithmetic(operator.floordiv)
    __mod__, __rmod__ = _arithmetic(operator.mod)
    __pow__, __rpow__ = _arithmetic(_raised)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __and__ = __rand__ = joining(operator.and_)
    __or__ = __ror__ = joining(operator.or_)
    __xor__ = __rxor__ = joining(operator.xor)

    def __neg__(self) -> Any:
        return 0 - self

    def __abs__(self) -> Any:
        return self._with(0, lambda mine, _: regrouped(mine, abs))

    def __invert__(self) -> Any:
        if self._event is not None:
            return self._event.subject._indicator(~self._event)  # noqa: SLF001
        if not self._is_a_comparison:
            raise SetupError("~ takes a comparison, in brackets: ~(d > 4).")
        return self < 1

    def __matmul__(self, other: Any) -> Any:
        return self._with(other, _sum_of_many)

    def __rmatmul__(self, other: Any) -> Any:
        return self._with(other, lambda mine, counts: _sum_of_many(counts, mine), throws=other)

    def __bool__(self) -> bool:
        if self._is_a_comparison:
            raise Undecided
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

    def explode(self, times: int) -> Self:
        """The sum of throws, where the top face adds another throw, at most so many times."""
        times = whole_number("times", times, range(MAX_EXPLOSIONS + 1))
        top = meant(self.quantile(1))

        def work(weights: Weights, zero: Weights) -> Weights:
            rest, found = {n: w for n, w in weights.items() if n != top}, weights
            for _ in range(times):
                more = _combined(operator.add, {top: weights[top]}, found)
                found = algebra.mix([(sum(found.values()), rest), (1, more)])
            return found

        return self._checked(self._with(0, work), 0)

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

        def work(weights: Weights, _: Weights) -> Weights:
            if any(map(is_endless, weights)):
                raise SetupError(
                    "An endless outcome cannot be added up. Leave it out with .given()."
                )
            best = partial(algebra.highest, count=count, kept=kept)
            if self._is_exact:
                return _without_overflow(turn(algebra.in_units(best, turn(weights))), weights)
            found = turn(algebra.in_units(best, turn(_whole(weights))))
            whole = sum(found.values())
            return _without_overflow({n: weight / whole for n, weight in found.items()}, weights)

        return self._checked(self._with(0, work, count), 0)


def _whole(chances: Weights) -> Weights:
    """Whole weights, since in floats the differences of large powers would lose every digit."""
    _, least = frexp(min(filter(None, chances.values())))
    parts = ((outcome, *frexp(chance)) for outcome, chance in chances.items() if chance)
    return {outcome: int(ldexp(digits, 53)) << (size - least) for outcome, digits, size in parts}


def _without_overflow(sums: Weights, each: Weights) -> Weights:
    if any(map(is_endless, sums)) and not any(map(is_endless, each)):
        raise OverflowError
    return sums


def _sum_of_many(counts: Weights, each: Weights) -> Weights:
    if not all(type(n) is int and 0 <= n <= MAX_COUNT for n in counts):
        raise SetupError(f"The left side of @ counts the throws: 0 to {MAX_COUNT:,}, and whole.")
    total, most = sum(each.values()), max(counts)
    algebra.afford_powers(each, counts)
    # Each power is brought to the denominator of the largest.
    scales = {
        n: 1 if len(each) == 1 or isinstance(total, float) else total ** (most - n) for n in counts
    }

    def sums(each: Weights) -> Weights:
        add = partial(_combined, operator.add)
        return algebra.mix(
            [(w * scales[n], algebra.power(each, n, add)) for n, w in counts.items()]
        )

    return _without_overflow(algebra.in_units(sums, each), each)
