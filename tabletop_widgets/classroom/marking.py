"""A question, and what to say to each reply."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import isfinite
from numbers import Real
from typing import Any, NamedTuple

from ..engine import SetupError
from ..engine.errors import listed, quoted
from .answers import AnswerError, Number, read_number, spelled


class Mark(NamedTuple):
    verdict: str  # "right", "wrong", or for a guess, "noted"
    words: str


@dataclass(frozen=True)
class Problem:
    prompt: str
    answer: Any  # None for a guess
    choices: Sequence[str]
    mistakes: Mapping[Any, str]
    why: str

    def __post_init__(self) -> None:
        texts = [self.prompt, self.why, *self.choices, *self.mistakes.values()]
        if not self.prompt or not all(isinstance(text, str) for text in texts):
            raise SetupError("A question's prompt, choices, reason and feedback are all text.")
        if len(set(self.choices)) < len(self.choices):
            raise SetupError("Two of the choices are the same.")
        for reply in [*self.mistakes] + [self.answer] * (self.answer is not None):
            if self.choices and reply not in self.choices:
                raise SetupError(f"{quoted(reply)} is not a choice: {listed(self.choices, 'or')}.")
            if not self.choices and not (isinstance(reply, Real) and isfinite(reply)):
                raise SetupError(f"{quoted(reply)} is no number.")
        if self.answer in self.mistakes:
            raise SetupError(f"{quoted(self.answer)} is both the answer and a mistake.")

    @property
    def solution(self) -> str:
        return f"{spelled(self.answer).removesuffix('.')}. {self.why}".strip()

    @property
    def _is_a_count(self) -> bool:
        return self.answer is None or self.answer == int(self.answer) or abs(self.answer) >= 100

    def mark(self, reply: str) -> Mark:
        if self.choices and reply not in self.choices:
            raise AnswerError(f"Pick {listed(self.choices, 'or')}.")
        number = None if self.choices else read_number(reply, self._is_a_count)
        if self.answer is None:
            return Mark("noted", f"Your guess is noted. {self.why}".strip())
        if number is not None:
            if re.fullmatch(rf"{self.answer}[.,]000", reply.strip()):  # 7.000 may be just 7
                number = Number(Fraction(self.answer))
            return self._mark_number(number)
        if reply == self.answer:
            return Mark("right", f"Right. {self.why}".strip())
        return Mark("wrong", self.mistakes.get(reply, "It is not that one."))

    def _mark_number(self, number: Number) -> Mark:
        # A reply may round from both the answer and a mistake. The nearer is what was meant.
        fits = [known for known in (self.answer, *self.mistakes) if number.fits(known)]
        meant = min(fits, key=lambda known: abs(number.value - known), default=None)
        if meant == self.answer:
            return Mark("right", f"Right: {self.solution}")
        return Mark("wrong", self._nudge(number) if meant is None else self.mistakes[meant])

    def _nudge(self, number: Number) -> str:
        is_share = 0 < self.answer < 1
        if number.is_near(self.answer):
            return "Very close. Check your rounding, and give another digit or a fraction."
        if is_share and Number(number.value / 100, number.unit / 100).fits(self.answer):
            return "If you mean a percentage, add the % sign."
        if is_share and not 0 <= number.value <= 1:
            return "This answer lies between 0 and 1, which is between 0% and 100%."
        return f"That is too {'large' if number.value > self.answer else 'small'}."
