"""The value of a student's working, such as `1 - (5/6)^2` or `5c2`, by recursive descent.

    sum       product (("+" | "-") product)*
    product   fraction (("*" | "÷" | nothing, before a bracket) fraction)*
    fraction  signed (("/" | "|") signed)?       so 1/2 ÷ 1/3 is 3/2
    signed    ("-" | "+")? power
    power     atom "!"? "%"? ("^" signed)?
    atom      numeral | mixed number | choice | "√" atom | "(" sum ")"

Each step is sized before it is taken, so that `9^9^9` is refused at once.
"""

import re
from fractions import Fraction
from math import comb, factorial, isqrt, log10, perm

from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.i18n import tr

from .numerals import NUMERAL, AnswerError, not_a_number, out_of_range, read_numeral

MAX_DIGITS = 4000  # above or below the line, at any step
MAX_FACTORIAL = 1000
MAX_DEPTH = 10  # of brackets

MIXED = r"(\d+) (\d+) ?/ ?(\d+)(?![\d.,'e^!])"
_CHOICE = r"(\d+)([cp])(\d+)(?![\d.,'])"
_TOKEN = re.compile(rf"(?<![/^√]){MIXED}|{_CHOICE}|{NUMERAL}|\S", re.A)


def value_of(words: str, text: str, whole: bool) -> Fraction:
    """`words` is what `spelling` makes of the `text`. `whole` is as for a numeral."""
    parser = _Parser(words, text, whole)
    if "|" in words and {*"+-*÷"} & {*parser.tokens}:  # 2 + 3 out of 36
        raise parser.unclear()
    if re.search(rf"(?<![% ]) ?/{NUMERAL}%", re.sub(MIXED, "0", words)):  # 1 - 1/6%
        raise parser.unclear()
    value = parser.sum()
    if parser.tokens:
        raise not_a_number(text)
    return value


def divided(top: Fraction, bottom: Fraction) -> Fraction:
    if not bottom:
        raise AnswerError(tr("Nothing can be divided by 0."))
    return _bounded(top / bottom)


class _Parser:
    def __init__(self, words: str, text: str, whole: bool) -> None:
        self.text, self.whole, self.depth = text, whole, 0
        self.tokens = [found[0] for found in _TOKEN.finditer(words)]

    def unclear(self) -> AnswerError:
        return AnswerError(
            tr("{text} can be read in two ways. Add brackets.", text=quoted(self.text))
        )

    def _sees(self, *signs: str) -> bool:
        return bool(self.tokens) and self.tokens[0] in signs

    def _take(self, *signs: str) -> str:
        return self.tokens.pop(0) if self._sees(*signs) else ""

    def sum(self) -> Fraction:
        value = self._product()
        while sign := self._take("+", "-"):
            value = _bounded(value + self._product() * (1 if sign == "+" else -1))
        return value

    def _product(self) -> Fraction:
        value = self._fraction()
        while (sign := self._take("*", "÷")) or self._sees("(", "√"):
            other = self._fraction()
            if sign == "÷" and self._sees("(", "√"):
                raise self.unclear()
            value = divided(value, other) if sign == "÷" else _bounded(value * other)
        return value

    def _fraction(self) -> Fraction:
        value = self._signed()
        if self._take("/", "|"):
            value = divided(value, self._signed())
            if self._sees("/", "|", "(", "√"):  # 1/2/3, or 1/2(3)
                raise self.unclear()
        return value

    def _signed(self) -> Fraction:
        sign = -1 if self._take("+", "-") == "-" else 1
        return sign * self._power()

    def _power(self) -> Fraction:
        value = self._atom()
        if self._take("!"):
            value = _factorial(value)
        if self._take("%"):
            value /= 100
        return _power(value, self._signed()) if self._take("^") else value

    def _atom(self) -> Fraction:
        if self._take("√"):
            return _power(self._atom(), Fraction(1, 2))
        if self._take("("):
            return self._bracket()
        token = self.tokens.pop(0) if self.tokens else ""
        if (mixed := re.fullmatch(MIXED, token, re.A)) and int(mixed[2]) < int(mixed[3]):
            return int(mixed[1]) + Fraction(int(mixed[2]), int(mixed[3]))
        if choice := re.fullmatch(_CHOICE, token, re.A):
            return _ways(int(choice[1]), int(choice[3]), in_order=choice[2] == "p")
        if re.fullmatch(NUMERAL, token, re.A):
            return read_numeral(token, self.whole).value
        raise not_a_number(self.text)

    def _bracket(self) -> Fraction:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise AnswerError(tr("Brackets may be at most {limit} deep.", limit=MAX_DEPTH))
        value = self.sum()
        if not self._take(")"):
            raise not_a_number(self.text)
        self.depth -= 1
        return value


def _digits(value: Fraction) -> float:
    return log10(max(abs(value.numerator), value.denominator))


def _bounded(value: Fraction) -> Fraction:
    if _digits(value) > MAX_DIGITS:
        raise out_of_range()
    return value


def _factorial(value: Fraction) -> Fraction:
    if value < 0 or value.denominator > 1:
        raise AnswerError(tr("! means a factorial, which needs a whole number."))
    if value > MAX_FACTORIAL:
        raise out_of_range()
    return Fraction(factorial(value.numerator))


def _ways(items: int, chosen: int, in_order: bool) -> Fraction:
    if chosen > items:
        raise AnswerError(tr("{k} cannot be chosen from {n}.", k=chosen, n=items))
    if (chosen if in_order else min(chosen, items - chosen)) * log10(items + 1) > MAX_DIGITS:
        raise out_of_range()
    return Fraction((perm if in_order else comb)(items, chosen))


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator > 2 or (exponent.denominator == 2 and base < 0):
        raise AnswerError(tr("The only root that can be read is a square root, of 0 or more."))
    root = base if exponent.denominator == 1 else _square_root(base)
    times = abs(exponent.numerator)
    if times > 10 * MAX_DIGITS or times * _digits(root) > MAX_DIGITS:
        raise out_of_range()
    value = root**times
    return divided(Fraction(1), value) if exponent < 0 else value


def _square_root(value: Fraction) -> Fraction:
    """Exact if it is a fraction, and otherwise good to 15 digits."""
    top, bottom = value.numerator, value.denominator
    return Fraction(isqrt(top * bottom * 10**30), bottom * 10**15)
