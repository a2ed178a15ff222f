"""Numbers as students spell them, and how near to an answer is near enough."""

import re
import unicodedata
from fractions import Fraction
from math import isclose, isfinite
from numbers import Integral, Real
from typing import Any, NamedTuple

from ..engine import TabletopError
from ..engine.errors import quoted

MAX_ANSWER = 100  # characters

_WORDS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
]
_PARTS = [
    "half",
    "third",
    "quarter",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
]
_BEFORE = r"^(?:p ?=|[=≈~±]|\+/?-|about|around|roughly|approx(?:imately|\.)?)\s*"
_UNITS = (
    r"\s*(?:point|throw|roll|chip|way|time|card|turn|game|trial|outcome|cell|square|sixe|lie"
    r"|call|chance|student|stake|people|phone|pause|(?<![a-z])[x×])s?$"
)
_PLAIN = r"(?:\d[\d.,' ]*|[.,]\d+)"


class AnswerError(TabletopError, ValueError):
    """Text that is not one number."""


class Number(NamedTuple):
    value: Fraction
    unit: Fraction = Fraction(0)  # of its last digit; 0 for a fraction

    def fits(self, answer: Any) -> bool:
        """Is it the answer, or the answer rounded to two digits or more?"""
        gap, size = abs(self.value - Fraction(answer)), abs(self.value)
        if gap <= 1e-9 * abs(answer):
            return True
        if answer == int(answer):
            return False
        if not self.unit:  # a simple fraction must be right, but may stand for one that is not
            if any(round(self.value, n) == answer != round(answer, n - 1) for n in (3, 4)):
                return True  # the answer itself was given rounded, as 0.167
            return not _is_simple(answer) and gap <= 0.02 * abs(answer)
        is_cut_off = size >= 100 * self.unit and size <= abs(answer) and gap < self.unit
        return is_cut_off or (size >= 10 * self.unit and gap <= self.unit / 2)

    def is_near(self, answer: Any) -> bool:
        """Does it look like the answer, rounded too far or the wrong way?"""
        gap = abs(self.value - Fraction(answer))
        if answer == int(answer):  # worked out from figures that were rounded
            return self.value != int(self.value) and gap < abs(answer) / 100
        return gap < min(self.unit, abs(answer) / 4)


def read_number(text: str, whole: bool = False) -> Number:
    """`1/6`, `0,167`, `.17`, `16.7 %` or `one in six`. If it is `whole`, `1,296` is thousands."""
    if len(text) > MAX_ANSWER:
        raise AnswerError(f"An answer has at most {MAX_ANSWER} characters.")
    words = _tidied(text)
    if re.fullmatch(rf"{_PLAIN}(?::|to )\s*{_PLAIN}", words):
        raise AnswerError(f"{quoted(text)} could be odds or a fraction. Write a chance as 1/6.")
    found = re.fullmatch(
        rf"([-+]?)\s*(?:(\d+) (?=\d+ ?/))?({_PLAIN})(?:/\s*({_PLAIN}))?(%?)", words, re.A
    )
    if not found:
        raise AnswerError(f"{quoted(text)} is not one number. Try it as 1/6, 0.17 or 17%.")
    sign, units, top, bottom, percent = found.groups()
    number = _decimal(top, whole or bool(bottom))
    if bottom:
        if not (divisor := _decimal(bottom, True).value):
            raise AnswerError("Nothing can be divided by 0.")
        number = Number(int(units or 0) + number.value / divisor)
    scale = Fraction(1, 100 if percent else 1)
    return Number(number.value * scale * (-1 if sign == "-" else 1), number.unit * scale)


def _tidied(text: str) -> str:
    """In digits, with `/` and `%` for their words."""
    kinds = {c: unicodedata.decomposition(c).partition(" ")[0] for c in text}
    # Or 3½ would become 31/2, and 6² 62.
    marked = "".join({"<fraction>": " ", "<super>": "^"}.get(kinds[c], "") + c for c in text)
    words = " ".join(unicodedata.normalize("NFKC", marked).casefold().split())
    words = "".join(str(unicodedata.decimal(c, c)) for c in words)
    words = words.translate(str.maketrans("−–—⁄÷\\’٫", "---///'."))
    words = re.sub(r"percentage points?$", "%", words)
    words = re.sub(
        r"\b(?<![.,^])(\d{1,3}) ?\^(\d{1,2})\b(?![.,^])",
        lambda w: str(int(w[1]) ** int(w[2])),
        words,
    )
    words = re.sub(_UNITS, "", re.sub(_BEFORE, "", words).rstrip(".!? "))
    words = re.sub(r"^(?:50|fifty)[-/: ]+(?:50|fifty)$", "1/2", words)
    words = re.sub(r"per ?cent$", "%", words)
    words = re.sub(r"(?:chances? |times? )?\b(?:in|out of|of|over)\b", "/", words)
    words = re.sub(rf"\b({'|'.join(_WORDS)})\b", lambda w: str(_WORDS.index(w[1])), words)
    part = re.fullmatch(rf"(?:a |an |(\d+)[ -])?({'|'.join(_PARTS)})s?", words)
    return f"{part[1] or 1}/{_PARTS.index(part[2]) + 2}" if part else words.strip()


def _decimal(text: str, whole: bool) -> Number:
    digits = re.sub(r"(?<=\d)[ '](?=\d{3}(?!\d))", "", text.strip())
    if grouped := re.fullmatch(
        r"([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", digits
    ):
        thousands, mark, decimals = grouped.groups()
        if whole or decimals or thousands.count(mark) > 1:
            digits = f"{thousands.replace(mark, '')}.{decimals or ''}"
        elif mark == "," and digits.endswith("00"):  # as a decimal, the zeros would be idle
            joined, pointed = digits.replace(",", ""), digits.replace(",", ".")
            raise AnswerError(f"{digits} could be {joined} or {pointed}. Type one of those.")
    if not (found := re.fullmatch(r"(\d*)(?:[.,](\d*))?", digits)):
        raise AnswerError(f"{quoted(text.strip())} is not one number.")
    units, decimals = found[1], found[2] or ""
    unit = Fraction(1, 10 ** len(decimals))
    value = int(units + decimals) * unit
    if not decimals and len(units) > 3:  # 1500 may be rounded to hundreds
        unit *= 10 ** min(len(units) - len(units.rstrip("0")), len(units) - 2)
    return Number(value, unit)


def spelled(answer: Any) -> str:
    """An answer as a teacher would write it."""
    if isinstance(answer, str):
        return answer
    if answer == int(answer):
        return f"{int(answer):,}".replace("-", "−")
    size = abs(float(answer))
    near = f"{float(answer):,.0f}" if size >= 100 else f"{float(answer):.3g}"
    if 0.0001 <= answer < 1:
        near = f"{100 * float(answer):.3g}%"
    near = near if isclose(float(f"{size:.3g}"), size, rel_tol=1e-12) else f"about {near}"
    is_short = _is_simple(answer) and abs(answer.numerator) < 10_000
    return (f"{answer}, or {near}" if is_short else near).replace("-", "−")


def _is_simple(answer: Any) -> bool:
    return isinstance(answer, Fraction) and answer.denominator <= 10_000


def exactly(number: Any) -> Any:
    """A float such as 1/6 means the simple fraction that it rounds."""
    if isinstance(number, Fraction) or not isinstance(number, Real) or not isfinite(number):
        return number
    if isinstance(number, Integral):  # NumPy's too
        return int(number)
    number = float(number)
    simple = Fraction(number).limit_denominator(10_000)
    return simple if isclose(simple, number, rel_tol=1e-14) else number
