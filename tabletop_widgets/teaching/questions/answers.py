"""Numbers as students spell them, and as a teacher would."""

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from math import isclose
from numbers import Integral, Rational, Real
from typing import Any

from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.i18n import Message, numeral, tr

from .numerals import (
    MAX_ANSWER,
    NUMERAL,
    AnswerError,
    Number,
    either,
    is_simple,
    not_a_number,
    out_of_range,
    read_numeral,
)
from .spelling import Rounding, Statement, statements
from .working import divided, value_of

_SIMPLE = re.compile(
    rf"([-+]?) ?(?:(\d+) (?=\d+ ?/))?({NUMERAL})(?: ?([/|]) ?({NUMERAL}))? ?(%?)", re.A
)


def read_number(text: str, whole: bool = False, about: str = "") -> Number:
    """The number in `1/6`, `0,167`, `16.7 %`, `one in six` or `1 - 5/6`, with no answer to go by.

    If it is `whole`, `1,296` is thousands; if not, that is refused. `about` may name its unit.
    """
    number = readings(text, whole, about)[0]
    if "," in text and not whole and not number.text.endswith("%"):
        grouped = readings(text, True, about)[0]
        if grouped.value != number.value and number.is_working:
            return grouped
        if grouped.value != number.value:
            raise either(text.strip(), grouped.text, number.text)
    return number


def readings(
    text: str,
    whole: bool = False,
    about: str = "",
    is_unwanted: Callable[[Number], bool] = lambda number: False,
) -> list[Number]:
    """What it may mean: in `0.16 recurring`, one digit may recur, or both.

    Where it states several numbers, they must agree, and the most exact that is wanted counts.
    """
    must_be_short(text)
    forms = [_stated(statement, text, whole) for statement in statements(text, about)]
    best = min(forms, key=lambda form: form[0].unit)
    for form in forms:
        if not any(_agree(number, exact) for number in form for exact in best):
            raise AnswerError(
                tr(
                    "{text} and {other} are different numbers.",
                    text=form[0].text,
                    other=best[0].text,
                )
            )
    return min(forms, key=lambda form: (is_unwanted(form[0]), form[0].unit, form[0].is_working))


def must_be_short(text: str) -> None:
    if len(text) > MAX_ANSWER:
        raise AnswerError(tr("An answer has at most {limit} characters.", limit=MAX_ANSWER))


def _agree(number: Number, exact: Number) -> bool:
    """Is it the other, rounded or cut off, but not so far as to be another number?"""
    is_shorter = number.rounds(exact.value) or (number.unit < 1 and number.cuts_off(exact.value))
    return is_shorter and abs(number.value - exact.value) <= abs(exact.value) / 4


def _stated(statement: Statement, text: str, whole: bool) -> list[Number]:
    words, rounding = statement
    numbers = _one(words, text, whole)
    if numbers[0].value and not is_moderate(max(abs(numbers[0].value), abs(1 / numbers[0].value))):
        raise out_of_range()
    return numbers + _as_rounded(numbers[-1], rounding) if rounding else numbers


def _as_rounded(number: Number, rounding: Rounding) -> list[Number]:
    """`0.5 (2dp)` is 0.50, and `350 (2sf)` is anything from 345 to 355."""
    if not number.unit:
        return []
    unit = Fraction(10) ** -rounding.digits
    if rounding.are_significant:
        unit *= Fraction(10) ** (Decimal(repr(float(number.value))).adjusted() + 1)
    elif number.text.endswith("%"):
        unit /= 100
    return [] if number.value % unit else [number._replace(unit=unit, is_rounded=True)]


def _one(words: str, text: str, whole: bool) -> list[Number]:
    if re.fullmatch(rf"{NUMERAL} ?(?::|to ) ?{NUMERAL}", words):
        raise AnswerError(tr("{text} could be odds or a fraction.", text=quoted(text)))
    if found := re.fullmatch(r"(-?)(\d*)[.,](\d*)(?:\((\d+)\)|(?<=\d)…) ?(%?)", words, re.A):
        return _recurring(*found.groups())
    if found := _SIMPLE.fullmatch(words):
        return [_simple(found, whole)]
    return [_working(words, text, whole)]


def _simple(found: re.Match[str], whole: bool) -> Number:
    """A decimal, a fraction or a mixed number, perhaps as a percentage."""
    sign, units, top, bar, bottom, percent = found.groups()
    number = read_numeral(top, (whole and not percent) or (bool(bottom) and "," in top))
    out_of = (number.value, Fraction(100)) if percent else None
    if bottom:
        divisor = read_numeral(bottom, whole or "," in bottom)
        share = divided(number.value, divisor.value)
        if units and (share >= 1 or not bottom.isdecimal()):
            raise not_a_number(found[0])
        out_of = None if units or percent else (number.value, divisor.value)
        written = f"{units or ''} {number.text}/{divisor.text}".strip()
        if bar == "|":
            written = tr("{part} out of {whole}", part=number.text, whole=divisor.text)
        is_decimal = units and bottom in ("100", "1000")  # as Ukrainian and Russian say one
        unit = 1 / divisor.value if is_decimal else Fraction(0)
        number = Number(int(units or 0) + share, unit, written)
    number = number.scaled(Fraction(-1 if sign == "-" else 1, 100 if percent else 1))
    shown = f"{sign}{number.text}{percent}" if sign or percent else number.text
    return number._replace(text=shown, out_of=None if sign == "-" else out_of, in_words=bar == "|")


def _working(words: str, text: str, whole: bool) -> Number:
    """Working in decimals is judged as the decimal that it comes to. Any other must be exact."""
    value = value_of(words, text, whole)
    is_odd = value < 0 or (value > 1 and "%" in words)  # 10-12 or 10-12%, but not 1-30%
    if is_odd and re.fullmatch(rf"{NUMERAL}%?-{NUMERAL}%?", words):
        raise AnswerError(tr("{text} could be a range or a subtraction.", text=quoted(words)))
    places = max(map(len, re.findall(r"[.,](\d+)", words)), default=0)
    units = (Fraction(1, 10**n) for n in range(places, 16)) if places else ()
    finest = abs(value) / 10**15 if places else Fraction(0)  # for one with no end, such as √2.92
    unit = next((unit for unit in units if not value % unit), finest)
    return Number(
        value, unit, words.replace("*", "×").replace("c", "C").replace("p", "P"), is_working=True
    )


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
        cut = read_numeral(f"{units}.{digits}", False)
        shown = f"{sign}{units or 0}.{digits}…{percent}"
        numbers.append(Number(cut.value * scale, cut.unit * abs(scale), shown))
    return numbers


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
    if is_simple(answer) and abs(answer.numerator) < 10_000:
        return tr("{fraction}, or {decimal}", fraction=str(answer).replace("-", "−"), decimal=near)
    return near


def spell_reply(value: Any) -> str:
    """A number that students gave. Beyond 1, a short decimal needs no fraction beside it."""
    if isinstance(value, Fraction) and 1 < abs(value) < 10**9 and 1000 % value.denominator == 0:
        return numeral(f"{float(value):,}".removesuffix(".0").replace("-", "−"))
    return spell(value)


def read_back(number: Number) -> str:
    """A number's text, with the viewer's decimal mark unless it has the student's own."""
    is_ready = isinstance(number.text, Message) or "," in number.text
    return number.text if is_ready else numeral(number.text)


def is_moderate(number: Any) -> bool:
    """Is it a number that a student could type?"""
    if not isinstance(number, Real):
        return False
    size = abs(number) if isinstance(number, Rational) else abs(float(number))  # NumPy's are narrow
    return bool(size < 10**MAX_ANSWER)


def exactly(number: Any) -> Any:
    """A float such as 1/6 means the simple fraction that it rounds."""
    if isinstance(number, Fraction) or not is_moderate(number):
        return number
    if isinstance(number, Integral):  # NumPy's too
        return int(number)
    number = float(number)
    simple = Fraction(number).limit_denominator(10_000)
    return simple if isclose(simple, number, rel_tol=1e-14) else number
