"""A question: it takes a guess or an answer, and has its own words for each known mistake."""

from typing import Any

from tabletop_widgets.classroom.answers import (
    spell,
)
from tabletop_widgets.classroom.marking import Mark, Problem
from tabletop_widgets.classroom.maths import FORMULA, typeset
from tabletop_widgets.engine import SetupError
from tabletop_widgets.i18n import tr, translated
from tabletop_widgets.session.protocol import BadMessage, Client, Json, Reply, field, on

from .block import LEARNERS, Block, Desk

MAX_REPLIES = 50  # that are remembered


class Question(Block):
    def __init__(self, desk: Desk, problem: Problem, id: str | None = None) -> None:
        self.problem = problem
        answer = None if problem.answer is None else spell(problem.answer)
        super().__init__(desk, "question", problem.prompt, problem.choices, answer, id=id)

    def copy(self, desk: Desk) -> "Question":
        """The same question, for another student."""
        return Question(desk, self.problem, self.key.partition("/")[2])

    @property
    def replies(self) -> list[str]:
        return self._replies

    def _forget(self) -> None:
        self._replies: list[str] = []
        self._gave_up = False

    @property
    def _mark(self) -> Mark | None:
        return self.problem.mark(self._replies[-1]) if self._replies else None

    def _view(self) -> Json:
        problem, mark = self.problem, self._mark
        is_right = mark and mark.verdict == "right"
        is_shown = (
            problem.right and not is_right and self._shows_answer(bool(mark) and self._gave_up)
        )
        words = mark.words if mark else ""
        solution = tr("The answer: {solution}", solution=problem.solution) if is_shown else ""
        return {
            "title": problem.prompt,
            "guess": problem.answer is None,
            "choices": problem.choices,
            "several": problem.is_several,
            "written": problem.is_written,
            "given": self._replies[-1] if mark else "",
            "verdict": mark.verdict if mark else "",
            "words": words,
            "read": self._reading(),
            "solution": solution,
            "maths": maths_of([problem.prompt, *problem.choices, words, solution]),
        }

    def _reading(self) -> str:
        """How the last reply was read, if that is not just as it was typed."""
        if self.problem.choices or self.problem.is_written or not self._replies:
            return ""
        text = self.problem.read(reply := self._replies[-1]).text
        return (
            tr("Read as {text}.", text=text)
            if text.replace(" ", "") != "".join(reply.split())
            else ""
        )

    def _record(self) -> Json:
        return {"replies": self._replies, "gave_up": self._gave_up}

    def _restore(self, record: Json) -> None:
        replies, gave_up = field(record, "replies", list), field(record, "gave_up", bool)
        if not all(isinstance(reply, str) for reply in replies):
            raise BadMessage
        for reply in replies[-1:]:
            self.problem.mark(reply)
        self._replies, self._gave_up = replies[-MAX_REPLIES:], gave_up

    def sheets(self) -> dict[str, list[list[Any]]]:
        if not (mark := self._mark):
            return {}
        verdict = mark.verdict + ", after seeing the answer" * self._gave_up
        reply = "; ".join(self.problem.picks(self._replies[-1]))
        return {"answers": [[self.problem.prompt, reply, verdict, len(self._replies)]]}

    @on("reply", *LEARNERS)
    def _on_reply(self, client: Client, message: Json) -> Reply:
        self.problem.mark(reply := field(message, "text", str))
        if [reply] != self._replies[-1:]:
            self._replies = [*self._replies, reply][
                -1 if self.problem.is_written else -MAX_REPLIES :
            ]
        return {"accepted": True}

    @on("reveal", *LEARNERS)
    def _on_reveal(self, client: Client, message: Json) -> None:
        self._must_be_free()
        if not self._replies:
            raise SetupError(tr("Have a try first."))
        self._gave_up = True


def maths_of(texts: list[str]) -> dict[str, str]:
    """The HTML for each of these texts that has maths in it."""
    return {text: typeset(text) for text in map(translated, texts) if FORMULA.search(text)}
