"""A guess at a number, which may be a bound such as `20 or more`."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tabletop_widgets.i18n import numeral, tr

from .answers import must_be_short, read_back, read_number, spell_reply
from .numerals import not_a_number
from .prompts import asks_for_a_chance, asks_for_a_count, asks_for_a_percentage
from .spelling import english

# In the order that they sort, about a guess with no bound.
_BOUNDS = {
    -2: (tr("less than {n}"), r"^(?:(?:less|fewer)(?: than)?|under|below|<(?!=))"),
    -1: (
        tr("{n} or less"),
        r"^(?:(?:at )?most|up to|not? more(?: than)?|<=|≤)"
        r"| (?:or|and) (?:less|fewer|under|below)\b",
    ),
    1: (
        tr("{n} or more"),
        r"^(?:(?:at )?least|not? (?:less|fewer)(?: than)?|>=|≥)"
        r"| (?:or|and) (?:more|over|above|up|higher)\b|(?<=[\d%]) ?(?:\+|plus)(?=[^\d(]*$)",
    ),
    2: (tr("more than {n}"), r"^(?:more(?: than)?|over|above|>(?!=))"),
}


class Guess(NamedTuple):
    value: Fraction
    bound: int = 0
    is_share: bool = False  # a chance or a percentage, and not a count
    written: str = ""

    @property
    def group(self) -> "Guess":
        """Guesses that mean the same have the same group."""
        return Guess(self.value, self.bound, self.is_share)

    @property
    def text(self) -> str:
        """Shares are percentages, since guesses are compared and not worked out."""
        share = numeral(f"{100 * float(self.value):.3g}%")
        number = self.written or (share if self.is_share else spell_reply(self.value))
        return tr(_BOUNDS[self.bound][0].template, n=number) if self.bound else number

    def as_a_percentage(self) -> "Guess":
        is_bare = not self.is_share and (self.value == 0 or 1 <= self.value <= 100)
        return Guess(self.value / 100, self.bound, True) if is_bare else self


def guess_in(reply: str, prompt: str) -> Guess:
    """Where the prompt asks for a chance, `90` is 90%."""
    must_be_short(reply)
    words, bound = _unbounded(reply)
    number = read_number(words, bool(re.search(r"\d,\d00\b", words)), prompt)
    if number.is_working and re.fullmatch(r"[\d.,% ]+-[\d.,% ]+", number.text):  # a range
        raise not_a_number(reply)
    is_share = 0 < number.value < 1 or number.text.endswith("%")
    guess = Guess(number.value, bound, is_share, "" if number.is_working else read_back(number))
    if not asks_for_a_chance(prompt) or is_share:
        return guess
    is_certain = number.value == 1 and not (number.unit and asks_for_a_percentage(prompt))
    return Guess(number.value, bound, True) if is_certain else guess.as_a_percentage()


def _unbounded(reply: str) -> tuple[str, int]:
    words = english(reply)
    for bound, (_, pattern) in _BOUNDS.items():
        if found := re.search(pattern, words):
            return words[: found.start()] + words[found.end() :], bound
    return reply, 0


def mean_percentages(guesses: Sequence[Guess], prompt: str) -> bool:
    """Whatever the wording, bare numbers are percentages if half the class gave shares."""
    shares = sum(guess.is_share for guess in guesses)
    return 0 < len(guesses) <= 2 * shares and not asks_for_a_count(prompt)
