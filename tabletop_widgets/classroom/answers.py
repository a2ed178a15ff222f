"""Numbers as students spell them, and how near to an answer is near enough."""

import re
from contextlib import suppress
from fractions import Fraction
from math import isclose
from numbers import Integral, Real
from typing import Any, NamedTuple, cast

from tabletop_widgets.engine import TabletopError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.i18n import numeral, tr

from .spelling import in_digits

MAX_ANSWER = 100  # characters

_PLAIN = r"(?:\d[\d.,' ]*|[.,]\d+)"


class AnswerError(TabletopError, ValueError):
    """Text that is not one number."""


class Number(NamedTuple):
    value: Fraction
    unit: Fraction = Fraction(0)  # of its last digit; 0 for a fraction
    text: str = ""  # as it was read
    out_of: tuple[Fraction, Fraction] | None = None  # a fraction's two numbers, or so many of 100
    in_words: bool = False  # it said "out of"

    def fits(self, answer: Any) -> bool:
        """Is it the answer, or the answer rounded to two digits or two places, or more?"""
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
        is_fine = size >= 10 * self.unit or self.unit <= min(size, Fraction(1, 100))
        return is_cut_off or (is_fine and gap <= self.unit / 2)

    def is_near(self, answer: Any) -> bool:
        """Does it look like the answer, rounded too far or the wrong way?"""
        gap = abs(self.value - Fraction(answer))
        if answer == int(answer):  # worked out from figures that were rounded
            return self.value != int(self.value) and gap < abs(answer) / 100
        return gap < min(self.unit, abs(answer) / 4)


def read_number(text: str, whole: bool = False) -> Number:
    """`1/6`, `0,167`, `.17`, `16.7 %` or `one in six`. If it is `whole`, `1,296` is thousands."""
    return readings(text, whole)[0]


def readings(text: str, whole: bool = False) -> list[Number]:
    """What it may mean: in `0.16 recurring`, one digit may recur, or both."""
    if len(text) > MAX_ANSWER:
        raise AnswerError(tr("An answer has at most {limit} characters.", limit=MAX_ANSWER))
    *working, last = in_digits(text)
    forms = [_one(last, text, whole)]
    for words in working:  # as in `18/42 = 3/7`, where a sum such as `1 - 5/6` is passed over
        with suppress(AnswerError):
            forms.append(_one(words, text, whole))
    best = min(forms, key=lambda form: form[0].unit)
    for form in forms:
        if not any(a.fits(b.value) or a.is_near(b.value) for a in form for b in best):
            raise AnswerError(
                tr(
                    "{text} and {other} are different numbers.",
                    text=form[0].text,
                    other=best[0].text,
                )
            )
    return best


def _one(words: str, text: str, whole: bool) -> list[Number]:
    if re.fullmatch(rf"{_PLAIN}(?::|to )\s*{_PLAIN}", words):
        raise AnswerError(tr("{text} could be odds or a fraction.", text=quoted(text)))
    if found := re.fullmatch(r"(-?)(\d*)[.,](\d*)(?:\((\d+)\)|(?<=\d)…) ?(%?)", words, re.A):
        return _recurring(*found.groups())
    pattern = rf"([-+]?)\s*(?:(\d+) (?=\d+ ?/))?({_PLAIN})(?:([/|])\s*({_PLAIN}))?(%?)"
    if not (found := re.fullmatch(pattern, words, re.A)):
        raise AnswerError(tr("{text} is not one number.", text=quoted(text)))
    sign, units, top, bar, bottom, percent = found.groups()
    number = _decimal(top, whole or bool(bottom))
    out_of = (number.value, Fraction(100)) if percent else None
    if bottom:
        if not (divisor := _decimal(bottom, True).value):
            raise AnswerError(tr("Nothing can be divided by 0."))
        out_of = None if units or percent else (number.value, divisor)
        number = Number(int(units or 0) + number.value / divisor)
    scale = Fraction(-1 if sign == "-" else 1, 100 if percent else 1)
    shown = re.sub(r"\s*([/%|])\s*", r"\1", words)
    if bar == "|":
        shown = tr("{part} out of {whole}", part=shown.split("|")[0], whole=shown.split("|")[1])
    out_of = None if sign == "-" else out_of
    return [Number(number.value * scale, number.unit * abs(scale), shown, out_of, bar == "|")]


def _recurring(
    sign: str, units: str, digits: str, period: str | None, percent: str
) -> list[Number]:
    scale = Fraction(-1 if sign else 1, 100 if percent else 1)
    splits = (
        [(digits, period)] if period else [(digits[:n], digits[n:]) for n in range(len(digits))]
    )
    numbers = []
    for fixed, repeated in reversed(splits):
        tail = Fraction(int(repeated), 10 ** len(repeated) - 1)
        value = (int(units + fixed or 0) + tail) / 10 ** len(fixed) * scale
        numbers.append(Number(value, text=f"{sign}{units or 0}.{fixed}{repeated * 3}…{percent}"))
    if not period:  # the dots may only say that more digits follow
        cut = _decimal(f"{units}.{digits}", False)
        shown = f"{sign}{units or 0}.{digits}…{percent}"
        numbers.append(Number(cut.value * scale, cut.unit * abs(scale), shown))
    return numbers


def _decimal(text: str, whole: bool) -> Number:
    digits = re.sub(r"(?<=\d)[ '](?=\d{3}(?!\d))", "", text.strip())
    if grouped := re.fullmatch(
        r"([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", digits
    ):
        thousands, mark, decimals = grouped.groups()
        if whole or decimals or thousands.count(mark) > 1:
            digits = f"{thousands.replace(mark, '')}.{decimals or ''}"
        elif mark == "," and digits.endswith("00"):  # as a decimal, the zeros would be idle
            thousand, pointed = digits.replace(",", ""), digits.replace(",", ".")
            raise AnswerError(
                tr(
                    "{digits} could be {thousand} or {pointed}. Type one of those.",
                    digits=digits,
                    thousand=thousand,
                    pointed=pointed,
                )
            )
    if not (found := re.fullmatch(r"(\d*)(?:[.,](\d*))?", digits)):
        raise AnswerError(tr("{text} is not one number.", text=quoted(text.strip())))
    units, decimals = found[1], found[2] or ""
    unit = Fraction(1, 10 ** len(decimals))
    value = int(units + decimals) * unit
    if not decimals and len(units) > 3:  # 1500 may be rounded to hundreds
        unit *= 10 ** min(len(units) - len(units.rstrip("0")), len(units) - 2)
    return Number(value, unit)


def spell(answer: Any) -> str:
    """An answer as a teacher would write it."""
    if isinstance(answer, str):
        return answer
    if answer == int(answer):
        return numeral(f"{int(answer):,}".replace("-", "−"))
    size = abs(float(answer))
    near = f"{float(answer):,.0f}" if size >= 100 else f"{float(answer):.3g}"
    if 0.0001 <= answer < 1:
        near = f"{100 * float(answer):.3g}%"
    near = numeral(near.replace("-", "−"))
    if not isclose(float(f"{size:.3g}"), size, rel_tol=1e-12):
        near = tr("about {number}", number=near)
    if _is_simple(answer) and abs(answer.numerator) < 10_000:
        return tr("{fraction}, or {decimal}", fraction=str(answer).replace("-", "−"), decimal=near)
    return near


def _is_simple(answer: Any) -> bool:
    return isinstance(answer, Fraction) and answer.denominator <= 10_000


def is_moderate(number: Any) -> bool:
    """Is it a number that a student could type?"""
    return isinstance(number, Real) and -(10**MAX_ANSWER) < cast(float, number) < 10**MAX_ANSWER


def exactly(number: Any) -> Any:
    """A float such as 1/6 means the simple fraction that it rounds."""
    if isinstance(number, Fraction) or not is_moderate(number):
        return number
    if isinstance(number, Integral):  # NumPy's too
        return int(number)
    number = float(number)
    simple = Fraction(number).limit_denominator(10_000)
    return simple if isclose(simple, number, rel_tol=1e-14) else number
