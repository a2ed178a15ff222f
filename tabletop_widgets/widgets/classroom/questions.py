"""A question: it takes a guess or an answer, and has its own words for each known mistake."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any

from ...classroom.answers import AnswerError, exactly, is_moderate, read_number, spelled
from ...classroom.marking import Mark, Problem
from ...engine import SetupError
from ...engine.errors import quoted
from ..base import Reply
from ..messages import field
from .kept import Kept

MAX_REPLIES = 50  # that are remembered


class Question(Kept):
    def __init__(self, problem: Problem, id: str | None = None) -> None:
        self._problem = problem
        answer = None if problem.answer is None else spelled(problem.answer)
        super().__init__("question", problem.prompt, problem.choices, answer, id=id)

    def __repr__(self) -> str:
        problem = getattr(self, "_problem", None)
        lines = [problem.prompt, *(f"  ( ) {c}" for c in problem.choices)] if problem else []
        return "\n".join([*lines, "<Run this cell to answer.>"])

    def _forget(self) -> None:
        self._replies: list[str] = []
        self._gave_up = False

    @property
    def _mark(self) -> Mark | None:
        return self._problem.mark(self._replies[-1]) if self._replies else None

    def _view(self) -> dict[str, Any]:
        problem, mark = self._problem, self._mark
        is_stuck = bool(mark and mark.verdict == "wrong")
        return {
            "title": problem.prompt,
            "guess": problem.answer is None,
            "choices": problem.choices,
            "given": self._replies[-1] if mark else "",
            "verdict": mark.verdict if mark else "",
            "words": mark.words if mark else "",
            "read": self._reading(),
            "solution": f"The answer: {problem.solution}" if is_stuck and self._gave_up else "",
        }

    def _reading(self) -> str:
        """How the last reply was read, if that is not just as it was typed."""
        if self._problem.choices or not self._replies:
            return ""
        text = self._problem.read(reply := self._replies[-1]).text
        return f"Read as {text}." if text.replace(" ", "") != "".join(reply.split()) else ""

    def _record(self) -> dict[str, Any]:
        return {"replies": self._replies, "gave_up": self._gave_up}

    def _restore(self, record: dict[str, Any]) -> None:
        replies, gave_up = field(record, "replies", list), field(record, "gave_up", bool)
        for reply in replies[-1:]:
            self._problem.mark(reply)
        self._replies, self._gave_up = replies[-MAX_REPLIES:], gave_up

    def _sheets(self) -> dict[str, list[list[Any]]]:
        if not (mark := self._mark):
            return {}
        verdict = mark.verdict + ", after seeing the answer" * self._gave_up
        return {"answers": [[self._problem.prompt, self._replies[-1], verdict, len(self._replies)]]}

    def _on_reply_message(self, message: Any) -> Reply:
        self._problem.mark(reply := field(message, "text", str))
        if [reply] != self._replies[-1:]:
            self._replies = [*self._replies, reply][-MAX_REPLIES:]
        return {"accepted": True}

    def _on_reveal_message(self, message: Any) -> None:
        if not self._replies:
            raise SetupError("Have a try first.")
        self._gave_up = True


def question(
    prompt: str,
    answer: Any = None,
    *,
    choices: Sequence[Any] = (),
    mistakes: Mapping[Any, str] | None = None,
    why: str = "",
    id: str | None = None,
) -> Question:
    """A question whose `answer` is a number, or one of its `choices`. With none, it is a guess.

    `1/6`, `0,167`, `.17` and `16.7 %` are all the same reply. `mistakes` gives each known wrong
    answer its own feedback, and `why` follows a right one. A student's replies are kept under
    `id`, or else under the wording.

    >>> tw.question("The chance of a 7?", 1 / 6, mistakes={1 / 11: "Sums are not equally likely."})
    The chance of a 7?
    <Run this cell to answer.>
    """
    is_list = isinstance(choices, Iterable) and not isinstance(choices, str)
    if not is_list or not isinstance(mistakes, Mapping | None):
        raise SetupError("choices is a list, and mistakes is a dict from each one to its feedback.")
    if id is not None and not (isinstance(id, str) and 0 < len(id) <= 100):
        raise SetupError("A question's id is text of 1 to 100 characters.")
    choices = tuple(map(_choice, choices))
    meant = _choice if choices else _number
    if not isinstance(answer, Real | str | None):
        raise SetupError(f"An answer is a number or a choice, not {quoted(answer)}.")
    known = {meant(wrong): words for wrong, words in (mistakes or {}).items()}
    return Question(Problem(prompt, meant(answer), choices, known, why), id)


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
