"""A question, and what to say to each reply."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted, reason
from tabletop_widgets.i18n import joined, listed, numeral, tr

from .answers import AnswerError, Number, exactly, is_moderate, read_number, readings, spell
from .spelling import in_english

MAX_WRITTEN = 2000  # characters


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

    def __post_init__(self) -> None:
        texts = [self.prompt, self.why, *self.choices, *self.mistakes.values()]
        if not self.prompt or not all(isinstance(text, str) for text in texts):
            raise SetupError("A question's prompt, choices, reason and feedback are all text.")
        if len(set(self.choices)) < len(self.choices):
            raise SetupError("Two of the choices are the same.")
        if self.is_written and (self.choices or self.mistakes or self.answer is not None):
            raise SetupError("A written answer is not marked, so it has no answer or choices.")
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
        answer = listed(choices, limit=100) if self.choices else spell(self.answer)
        return joined([tr("{answer}.", answer=answer), self.why])

    @property
    def _is_a_count(self) -> bool:
        return self.answer is None or self.answer == int(self.answer) or abs(self.answer) >= 100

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
        number = None if self.choices else self.read(reply)
        if self.answer is None:
            return Mark("noted", joined([tr("Your guess is noted."), self.why]))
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
        return Mark("wrong", self._nudge(number))

    def read(self, reply: str) -> Number:
        """Of the numbers that a reply may mean, one that is right or a known mistake."""
        if re.fullmatch(rf"{self.answer}[.,]000", reply.strip()):  # 7.000 may be just 7
            return Number(Fraction(self.answer), text=str(self.answer))
        try:
            numbers = readings(reply, self._is_a_count)
        except AnswerError as error:
            raise AnswerError(joined([reason(error), self._wanted])) from None
        numbers += self._as_a_count(numbers[0])
        right = (number for number in numbers if self._meant(number) == self.answer)
        known = (number for number in numbers if self._meant(number) is not None)
        return next(right, next(known, numbers[-1 if numbers[0].in_words else 0]))

    def _as_a_count(self, number: Number) -> list[Number]:
        """To "how many of the 100?", both `24 out of 100` and `24%` say 24."""
        if not number.out_of or self.answer is None or self.answer != int(self.answer):
            return []
        if self.answer < 2 and "how many" not in in_english(self.prompt.casefold()):
            return []  # 0 and 1 may be chances
        part, whole = number.out_of
        digits = re.findall(r"\d{1,20}", re.sub(r"(?<=\d)[,\s](?=\d{3})", "", self.prompt))
        named = list(map(int, digits))
        fits = whole in named or (number.in_words and all(n <= part for n in named))
        return [Number(part, text=str(part))] if fits else []

    def _meant(self, number: Number) -> Any:
        """A reply may round from both the answer and a mistake. The nearer is what was meant."""
        knowns = [] if self.answer is None else [self.answer, *self.mistakes]
        fits = filter(number.fits, knowns)
        return min(fits, key=lambda known: abs(number.value - known), default=None)

    def _nudge(self, number: Number) -> str:
        is_share = 0 < self.answer < 1
        if number.is_near(self.answer):
            return tr("Very close. Check your rounding, and give another digit or a fraction.")
        if is_share and Number(number.value / 100, number.unit / 100).fits(self.answer):
            return tr("If you mean a percentage, add the % sign.")
        if number._replace(value=-number.value).fits(self.answer):
            return tr("The size is right. Check the sign.")
        if self.answer > 1 and self.answer == int(self.answer) and 0 < number.value < 1:
            return tr("That is a chance or a share, and a count is wanted here.")
        if is_share and not 0 <= number.value <= 1:
            return tr("This answer lies between 0 and 1, which is between 0% and 100%.")
        return tr("That is too large.") if number.value > self.answer else tr("That is too small.")


def problem_of(
    prompt: Any, answer: Any, choices: Any, mistakes: Any, why: Any, written: bool = False
) -> Problem:
    """A problem from what a teacher wrote."""
    is_list = isinstance(choices, Iterable) and not isinstance(choices, str)
    if not is_list or not isinstance(mistakes, Mapping | None):
        raise SetupError("choices is a list, and mistakes is a dict from each one to its feedback.")
    choices = tuple(map(_choice, choices))
    meant = _choice if choices else _number
    if is_several := bool(choices) and isinstance(answer, list | tuple | set):
        right = list(map(_choice, answer))
        if not right or not all(each in choices for each in right):
            raise SetupError(f"{quoted(answer)} is not a list of choices: {listed(choices)}.")
        answer = "\n".join(str(choice) for choice in choices if choice in right)
    if not isinstance(answer, Real | str | None):
        raise SetupError(f"An answer is a number or a choice, not {quoted(answer)}.")
    known = {meant(wrong): words for wrong, words in (mistakes or {}).items()}
    return Problem(prompt, meant(answer), choices, known, why, is_several, written)


def _choice(given: Any) -> Any:
    """A number is offered as it is usually written: 1/6, but 0.25."""
    if isinstance(given, Real) and not is_moderate(given):
        raise SetupError(f"{quoted(given)} is no number of at most 100 digits.")
    is_short = isinstance(given, float | bool) and round(given, 4) == given
    return str(given if is_short else exactly(given)) if isinstance(given, Real) else given


def _number(given: Any) -> Any:
    """A teacher may spell a number as a student does."""
    if not isinstance(given, str):
        return exactly(given)
    try:
        number, whole = read_number(given).value, read_number(given, whole=True).value
    except AnswerError as error:
        raise SetupError(f"{error} For words, give choices.") from None
    if number != whole:
        raise SetupError(f"{given} could be {whole} or {float(number)}. Give it as a number.")
    return number
