"""A number as it was written, and how near to an answer is near enough."""

import re
from fractions import Fraction
from typing import Any, NamedTuple

from tabletop_widgets.engine import TabletopError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.i18n import tr

MAX_ANSWER = 100  # characters; and digits on either side of the point, once it is worked out
LARGE = 10**6  # a count that may be given rounded, as 8.07e67 is
NUMERAL = r"(?:\d[\d.,']*|[.,]\d+)(?:e[-+]?\d+)?"


class AnswerError(TabletopError, ValueError):
    """Text that is not one number."""


def not_a_number(text: str) -> AnswerError:
    return AnswerError(tr("{text} is not one number.", text=quoted(text)))


def out_of_range() -> AnswerError:
    return AnswerError(tr("That has too many digits to work out."))


def either(text: str, one: str, other: str) -> AnswerError:
    return AnswerError(
        tr(
            "{digits} could be {thousand} or {pointed}. Type one of those.",
            digits=text,
            thousand=one,
            pointed=other,
        )
    )


class Number(NamedTuple):
    value: Fraction
    unit: Fraction = Fraction(0)  # of its last digit; 0 for a fraction
    text: str = ""  # as it was read
    out_of: tuple[Fraction, Fraction] | None = None  # a fraction's two numbers, or so many of 100
    in_words: bool = False  # it said "out of"
    is_working: bool = False  # an expression, such as 1 - 25/36
    is_rounded: bool = False  # it said so

    def scaled(self, factor: Fraction) -> "Number":
        return self._replace(value=self.value * factor, unit=self.unit * abs(factor))

    @property
    def is_fine(self) -> bool:
        """Has it two significant digits, or two decimal places?"""
        size = abs(self.value)
        return size >= 10 * self.unit or self.unit <= min(size, Fraction(1, 100))

    def rounds(self, exact: Any) -> bool:
        """Is it that number, to as many digits as it has?"""
        return abs(self.value - Fraction(exact)) <= max(self.unit / 2, abs(exact) / 10**9)

    def cuts_off(self, exact: Any) -> bool:
        """Is it that number with its later digits dropped?"""
        gap = abs(self.value - Fraction(exact))
        return abs(self.value) <= abs(exact) and gap < self.unit

    def fits(self, answer: Any) -> bool:
        """Is it the answer, or the answer rounded finely and by no more than a tenth?"""
        gap, size = abs(self.value - Fraction(answer)), abs(Fraction(answer))
        if self.is_rounded and self.is_fine and size >= LARGE and self.rounds(answer):
            return True
        if self.value.denominator == 1 and answer == int(answer):
            return not gap
        if gap <= size / 10**9:  # a float, or a root
            return True
        if answer == int(answer) or gap > size / 10:
            return False
        if self.unit:
            has_three_digits = abs(self.value) >= 100 * self.unit
            is_cut_off = has_three_digits and self.cuts_off(answer)
            return is_cut_off or (self.is_fine and self.rounds(answer))
        if self.is_working or is_simple(answer):
            return False
        # A fraction may stand for a number that has no simple one, as 1 in 22 does for 4.6%.
        return gap <= size / 200 or 1 / self.value == round(1 / Fraction(answer)) >= 10

    def is_near(self, answer: Any) -> bool:
        """Does it look like the answer, rounded too far or the wrong way?"""
        gap, size = abs(self.value - Fraction(answer)), abs(Fraction(answer))
        if self.is_rounded and self.rounds(answer):
            return True
        has_decimals = self.is_working if self.unit else any(n % 1 for n in self.out_of or ())
        if answer == int(answer) or has_decimals:  # it may come from rounded figures
            return self.value != int(self.value) and gap < size / 100
        if self.rounds(answer):
            return self.unit < 1 or gap < size / 4
        return gap < min(self.unit, size / 10)


def is_simple(answer: Any) -> bool:
    return isinstance(answer, Fraction) and answer.denominator <= 10_000


def read_numeral(text: str, whole: bool) -> Number:
    """`0,167`, `1'296` or `7.7e-4`. If it is `whole`, `1,296` and `1.296` are thousands."""
    digits, has_exponent, exponent = text.partition("e")
    if not has_exponent:
        return _decimal(digits, whole)
    if abs(int(exponent)) > MAX_ANSWER:
        raise out_of_range()
    number = _decimal(digits, False).scaled(Fraction(10) ** int(exponent))
    return number._replace(text=text, is_rounded=True)


def _decimal(text: str, whole: bool) -> Number:
    digits = re.sub(r"(?<=\d)'(?=\d{3}(?!\d))", "", text)
    if grouped := re.fullmatch(
        r"([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", digits
    ):
        thousands, mark, decimals = grouped.groups()
        if whole or decimals or thousands.count(mark) > 1:
            digits = f"{thousands.replace(mark, '')}.{decimals or ''}".removesuffix(".")
        elif mark == "," and digits.endswith("00"):  # as a decimal, the zeros would be idle
            raise either(digits, digits.replace(",", ""), digits.replace(",", "."))
        else:
            digits = digits.replace(",", ".")  # so that the student sees which it was taken for
    if not (found := re.fullmatch(r"(\d*)(?:[.,](\d*))?", digits)):
        raise not_a_number(text)
    units, decimals = found[1], found[2] or ""
    unit = Fraction(1, 10 ** len(decimals))
    value = int(units + decimals) * unit
    if not decimals and len(units) > 3:  # 1500 may be rounded to hundreds
        unit *= 10 ** min(len(units) - len(units.rstrip("0")), len(units) - 2)
    return Number(value, unit, digits)
