"""A problem, from what a teacher wrote."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.i18n import listed

from .answers import exactly, is_moderate, read_number, readings
from .marking import Problem
from .numerals import AnswerError, Number


def problem_of(
    prompt: Any,
    answer: Any,
    choices: Any,
    mistakes: Any,
    why: Any,
    written: bool = False,
    plain: bool = False,
) -> Problem:
    """A problem from what a teacher wrote."""
    is_list = isinstance(choices, Iterable) and not isinstance(choices, str)
    if not is_list or not isinstance(mistakes, Mapping | None):
        raise SetupError("choices is a list, and mistakes is a dict from each one to its feedback.")
    choices = tuple(map(choice_of, choices))
    meant = choice_of if choices else _number
    if is_several := bool(choices) and isinstance(answer, list | tuple | set):
        right = list(map(choice_of, answer))
        if not right or not all(each in choices for each in right):
            raise SetupError(f"{quoted(answer)} is not a list of choices: {listed(choices)}.")
        answer = "\n".join(str(choice) for choice in choices if choice in right)
    if not isinstance(answer, Real | str | None):
        raise SetupError(f"An answer is a number or a choice, not {quoted(answer)}.")
    known = {meant(wrong): words for wrong, words in (mistakes or {}).items()}
    decimals = () if choices else tuple(filter(None, map(_decimal, [answer, *(mistakes or {})])))
    return Problem(prompt, meant(answer), choices, known, why, is_several, written, plain, decimals)


def choice_of(given: Any) -> Any:
    """A number is offered as it is usually written: 1/6, but 0.25."""
    if isinstance(given, Real) and not is_moderate(given):
        raise SetupError(f"{quoted(given)} is no number of at most 100 digits.")
    is_short = isinstance(given, float | bool) and round(given, 4) == given
    return str(given if is_short else exactly(given)) if isinstance(given, Real) else given


def _number(given: Any) -> Any:
    return teachers_number(given).value if isinstance(given, str) else exactly(given)


def teachers_number(text: str) -> Number:
    """A teacher may spell a number as a student does, and with any unit."""
    try:
        return read_number(text, about=text)
    except AnswerError as error:
        raise SetupError(f"{error} For words, give choices.") from None


def _decimal(given: Any) -> tuple[Any, Fraction, str] | None:
    """A number that may be rounded, such as 0.17, with its last digit's unit and its text."""
    text = given if isinstance(given, str) else _typed(given)
    if not text:
        return None
    value, number = _number(given), readings(text, about=text)[-1]
    is_rounded = number.is_rounded or number.is_fine
    if is_rounded and number.unit and number.value == Fraction(str(value)) != int(value):
        return None if number.is_working else (value, number.unit, number.text.replace(",", "."))
    return None


def _typed(given: Any) -> str:
    """The text of a float that looks typed, as 0.17 does. 1 / 4 and 1 / 100 are exact."""
    if not isinstance(given, float) or not 1e-20 < abs(given) < 1e20:
        return ""
    digits = Decimal(text := repr(float(given))).as_tuple().digits
    return text if 2 <= len(digits) <= 6 and Fraction(text).denominator > 20 else ""
