"""The fractions that users are handed."""

import fractions
import sys
from typing import Any

if sys.version_info >= (3, 12):
    Fraction = fractions.Fraction
else:

    class Fraction(fractions.Fraction):
        """Lets `f"{chance:.1%}"` work, as it does from Python 3.12 on."""

        __slots__ = ()

        def __format__(self, spec: str) -> str:
            is_decimal = spec[-1:] in tuple("eEfFgG%")
            return format(float(self) if is_decimal else str(self), spec)


def formattable(value: Any) -> Any:
    return Fraction(value) if isinstance(value, fractions.Fraction) else value


def is_rounded(number: Any) -> bool:
    """Is it a float that may stand for another number, as 0.1 does and 0.5 does not?"""
    return isinstance(number, float) and not (number * 1024).is_integer()
