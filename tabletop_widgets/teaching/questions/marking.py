"""A question, and what to say to each reply."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain
from typing import Any, NamedTuple

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted, reason
from tabletop_widgets.i18n import joined, listed, numeral, tr

from .answers import is_moderate, read_back, readings, spell, spell_reply
from .guesses import Guess, guess_in
from .numerals import AnswerError, Number
from .prompts import asks_for_a_count, asks_for_a_percentage, gives, numbers_in

MAX_WRITTEN = 2000  # characters
PLAIN = tr("Work it out, and give one number.")
FACTORIAL = tr("! means a factorial. If you do not mean one, leave it off.")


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
    is_several: bool = False  # then the answer, like a reply, has a choice on each line
    is_written: bool = False
    is_plain: bool = False  # the working is the question, so it is no answer
    # The answer or mistakes that were given as decimals: value, last digit's unit, and text.
    decimals: Sequence[tuple[Any, Fraction, str]] = ()

    def __post_init__(self) -> None:
        texts = [self.prompt, self.why, *self.choices, *self.mistakes.values()]
        if not self.prompt or not all(isinstance(text, str) for text in texts):
            raise SetupError("A question's prompt, choices, reason and feedback are all text.")
        if len(set(self.choices)) < len(self.choices):
            raise SetupError("Two of the choices are the same.")
        if self.is_written and (self.choices or self.mistakes or self.answer is not None):
            raise SetupError("A written answer is not marked, so it has no answer or choices.")
        if self.is_plain and (self.choices or self.answer is None):
            raise SetupError("Only a question whose answer is a number can ask for a plain one.")
        if self.is_several and any("\n" in choice for choice in self.choices):
            raise SetupError("Where several choices are right, each must be on one line.")
        for reply in [*self.mistakes, *self.right]:
            if self.choices and reply not in self.choices:
                raise SetupError(f"{quoted(reply)} is not a choice: {listed(self.choices, 'or')}.")
            if not self.choices and not is_moderate(reply):
                raise SetupError(f"{quoted(reply)} is no number of at most 100 digits.")
        for answer in self.mistakes.keys() & self.right:
            raise SetupError(f"{quoted(answer)} is both the answer and a mistake.")

    @property
    def right(self) -> list[Any]:
        return [] if self.answer is None else self.picks(self.answer)

    def picks(self, reply: Any) -> list[Any]:
        return list(reply.split("\n")) if self.is_several else [reply]

    @property
    def solution(self) -> str:
        choices = (choice.removesuffix(".") for choice in self.right)
        answer = listed(choices, limit=100) if self.choices else self.spelled(self.answer)
        return joined([tr("{answer}.", answer=answer), self.why])

    def spelled(self, known: Any) -> str:
        """The answer or a mistake. A teacher's 0.17 stays so, since it need not be 17/100."""
        texts = (numeral(text) for value, _, text in self.decimals if value == known)
        return next(texts, None) or spell(known)

    @property
    def is_guess(self) -> bool:
        """Is it a guess at a number?"""
        return self.answer is None and not self.choices and not self.is_written

    @property
    def _is_a_count(self) -> bool:
        return bool(self.answer == int(self.answer) or abs(self.answer) >= 100)

    @property
    def _wanted(self) -> str:
        """What kind of reply is wanted, with examples that are not the answer."""
        if self.answer is not None and 0 < self.answer < 1:
            examples = ["3/4", "0.75", "75%"] if self.answer != 0.75 else ["2/5", "0.4", "40%"]
            return tr(
                "Give a chance or a share, such as {examples:or}.",
                examples=[*map(numeral, examples)],
            )
        if self.answer is not None and self.answer > 1 and self.answer == int(self.answer):
            return tr("Give a count, as a whole number such as {n}.", n=13 + (self.answer == 13))
        return tr("Give one number, such as 13, 0.75 or 3/4.")

    def mark(self, reply: str) -> Mark:
        if self.is_written:
            return self._mark_written(reply)
        return self._mark_several(reply) if self.is_several else self._mark_one(reply)

    def for_stored(self, reply: str) -> "Problem":
        """Working that was taken before the question asked for a plain number keeps its mark."""
        try:
            if self.is_plain:
                self.read(reply)
        except AnswerError:
            return replace(self, is_plain=False)
        return self

    def _mark_written(self, reply: str) -> Mark:
        if not 0 < len(reply.strip()) <= len(reply) <= MAX_WRITTEN:
            raise AnswerError(tr("Write an answer of up to {n:,} characters.", n=MAX_WRITTEN))
        return Mark("noted", joined([tr("Your answer is kept for your teacher."), self.why]))

    def _mark_several(self, reply: str) -> Mark:
        picks = self.picks(reply)
        if not set(picks) <= set(self.choices) or len(set(picks)) < len(picks):
            raise AnswerError(tr("Pick every choice that is right."))
        if wrong := [pick for pick in picks if pick not in self.right]:
            known = joined(self.mistakes.get(pick) for pick in wrong)
            return Mark("wrong", known or tr("Not all of those are right."))
        if len(picks) < len(self.right):
            return Mark("wrong", tr("That is right so far, but something is missing."))
        return Mark("right", joined([tr("Right."), self.why]))

    def meaning(self, reply: str) -> Any:
        """The answer or the known mistake that a number rounds from, or else its own value."""
        meant = self._meant(number := self.read(reply))
        return number.value if meant is None else meant

    def _mark_one(self, reply: str) -> Mark:
        if self.choices and reply not in self.choices:
            raise AnswerError(tr("Pick {choices}.", choices=listed(self.choices, "or")))
        if self.is_guess:
            self.guess(reply)
        if self.answer is None:
            return Mark("noted", joined([tr("Your guess is noted."), self.why]))
        number = None if self.choices else self.read(reply)
        meant = reply if number is None else self._meant(number)
        if meant == self.answer:
            return Mark(
                "right",
                tr("Right: {solution}", solution=self.solution)
                if number
                else joined([tr("Right."), self.why]),
            )
        if number is None or meant is not None:
            return Mark("wrong", self.mistakes.get(meant, tr("It is not that one.")))
        return Mark("wrong", FACTORIAL if self._is_exclaimed(reply) else self._nudge(number))

    def _is_exclaimed(self, reply: str) -> bool:
        """Would it be right without a last `!`?"""
        with suppress(AnswerError):
            return "!" in reply and self.meaning(reply.rstrip("! ")) == self.answer
        return False

    def guess(self, reply: str) -> Guess:
        with self._advising(reply):
            return guess_in(reply, self.prompt)

    def reading(self, reply: str) -> str:
        """A reply's number, as it was understood."""
        if self.is_guess:
            return self.guess(reply).text
        number = self.read(reply)
        return spell_reply(number.value) if number.is_working else read_back(number)

    def read(self, reply: str) -> Number:
        """Of the numbers that a reply may mean, one that is right, a known mistake, or near."""
        whole = self._is_a_count and "," in reply
        with self._advising(reply):
            numbers = readings(reply, whole, self.prompt, self._is_unworked)
        usual = numbers[0]
        if re.search(r"\d{3}", reply):  # 7.776 may be thousands, and 7,000 just 7
            with suppress(AnswerError):
                numbers += readings(reply, not whole, self.prompt, self._is_unworked)
        numbers += (counts := self._as_a_count(usual))
        numbers += (percentages := self._as_a_percentage(usual))
        if self._is_unworked(usual):
            raise AnswerError(PLAIN)
        found = chain(
            (number for number in numbers if self._meant(number) == self.answer),
            (number for number in numbers if self._meant(number) is not None),
            (number for number in numbers if number.is_near(self.answer)),
            counts if usual.in_words else (),
            percentages if usual.value > 1 else (),
        )
        return next(found, usual)

    @contextmanager
    def _advising(self, reply: str) -> Iterator[None]:
        """A refusal goes on to say what is wanted."""
        try:
            yield
        except AnswerError as error:
            advice = FACTORIAL if re.fullmatch(r" *[\d/]+ ?! *", reply) else self._wanted
            raise AnswerError(joined([reason(error), advice])) from None

    def _is_unworked(self, number: Number) -> bool:
        """Is it working, a division such as 12/4, or the question's own 6/36 or 2 × 10³?"""
        if not self.is_plain:
            return False
        if number.unit or not number.out_of:
            return number.is_working or ("e" in number.text and gives(self.prompt, number))
        is_reduced = number.out_of[1] == number.value.denominator
        is_division = number.value.denominator == 1 and not number.in_words
        return is_division or (not is_reduced and gives(self.prompt, number))

    def _as_a_count(self, number: Number) -> list[Number]:
        """To "how many of the 100?", both `24 out of 100` and `24%` say 24."""
        if not number.out_of:
            return []
        part, whole = number.out_of
        if number.text.endswith("%") and self.answer > 1 and asks_for_a_percentage(self.prompt):
            return [number.scaled(Fraction(100))]
        if self.answer != int(self.answer):
            return []
        if not asks_for_a_count(self.prompt) and (self.answer < 2 or not number.in_words):
            return []  # 0 and 1 may be chances, and 3/4 is not 3 just because a 4 is named
        named = numbers_in(self.prompt)
        fits = whole in named or (number.in_words and all(n <= part for n in named))
        return [Number(part, text=str(part))] if fits else []

    def _as_a_percentage(self, number: Number) -> list[Number]:
        """To "what percentage?", 16.7 says 16.7%."""
        is_bare = number.unit and not number.is_working and not number.text.endswith("%")
        if not (is_bare and 0 < self.answer < 1 and asks_for_a_percentage(self.prompt)):
            return []
        return [number.scaled(Fraction(1, 100))._replace(text=f"{number.text}%")]

    def _meant(self, number: Number) -> Any:
        """A reply may round from both the answer and a mistake. The nearer is what was meant."""
        fits = [*filter(number.fits, [self.answer, *self.mistakes])]
        fits += [
            known
            for known, unit, _ in self.decimals
            if number.unit < unit and Number(Fraction(known), unit).rounds(number.value)
        ]
        return min(fits, key=lambda known: abs(number.value - known), default=None)

    def _nudge(self, number: Number) -> str:
        is_share = 0 < self.answer < 1
        if number.is_near(self.answer):
            if abs(number.value - self.answer) > abs(self.answer) / 4:
                return tr("That is too rough to mark. Give another digit or a fraction.")
            return tr("Very close. Check your rounding, and give another digit or a fraction.")
        if is_share and Number(number.value / 100, number.unit / 100).fits(self.answer):
            return tr("If you mean a percentage, add the % sign.")
        if number._replace(value=-number.value).fits(self.answer):
            return tr("The size is right. Check the sign.")
        if self.answer > 1 > number.value > 0 and asks_for_a_percentage(self.prompt):
            return tr("That is a chance or a share. Give it as a percentage.")
        if self.answer > 1 and self.answer == int(self.answer) and 0 < number.value < 1:
            return tr("That is a chance or a share, and a count is wanted here.")
        if is_share and not 0 <= number.value <= 1:
            return tr("This answer lies between 0 and 1, which is between 0% and 100%.")
        return tr("That is too large.") if number.value > self.answer else tr("That is too small.")
