"""The fractions that users are handed."""

import fractions
from collections.abc import Callable
from typing import Any

ARITHMETIC = "add radd sub rsub mul rmul truediv rtruediv pow neg abs"


class Fraction(fractions.Fraction):
    """A fraction that NumPy and SciPy take as a float. So are its sums and products."""

    __slots__ = ()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np

        return np.array(fractions.Fraction(self), dtype or float)

    @property
    def dtype(self) -> Any:
        """SciPy's tests ask `np.result_type` about each argument before they convert it."""
        return self.__array__().dtype

    def __format__(self, spec: str) -> str:
        """Let `f"{chance:.1%}"` work before Python 3.12."""
        is_decimal = spec[-1:] in tuple("eEfFgG%")
        return format(float(self) if is_decimal else str(self), spec)


def handed(value: Any) -> Any:
    """Return a figure as users get it."""
    return Fraction(value) if type(value) is fractions.Fraction else value


def wrap_operators(kind: type, names: str, wrap: Callable[[Any], Any]) -> None:
    """Give a kind of fraction these operators of the standard one, each wrapped."""
    for name in map("__{}__".format, names.split()):
        setattr(kind, name, wrap(getattr(fractions.Fraction, name)))


wrap_operators(Fraction, ARITHMETIC, lambda operation: lambda *both: handed(operation(*both)))


def is_rounded(number: Any) -> bool:
    """Is it a float that may stand for another number, as 0.1 does and 0.5 does not?"""
    return isinstance(number, float) and not (number * 1024).is_integer()
