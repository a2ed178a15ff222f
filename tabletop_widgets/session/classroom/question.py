"""A question: it takes a guess or an answer, and has its own words for each known mistake."""

from typing import Any

from tabletop_widgets.classroom.answers import (
    spell,
)
from tabletop_widgets.classroom.marking import Mark, Problem
from tabletop_widgets.engine import SetupError
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.protocol import Client, Json, Reply, field, on

from .block import LEARNERS, Block, Desk

MAX_REPLIES = 50  # that are remembered


class Question(Block):
    def __init__(self, desk: Desk, problem: Problem, id: str | None = None) -> None:
        self.problem = problem
        answer = None if problem.answer is None else spell(problem.answer)
        super().__init__(desk, "question", problem.prompt, problem.choices, answer, id=id)

    def _forget(self) -> None:
        self._replies: list[str] = []
        self._gave_up = False

    @property
    def _mark(self) -> Mark | None:
        return self.problem.mark(self._replies[-1]) if self._replies else None

    def _view(self) -> Json:
        problem, mark = self.problem, self._mark
        is_stuck = bool(mark and mark.verdict == "wrong")
        return {
            "title": problem.prompt,
            "guess": problem.answer is None,
            "choices": problem.choices,
            "given": self._replies[-1] if mark else "",
            "verdict": mark.verdict if mark else "",
            "words": mark.words if mark else "",
            "read": self._reading(),
            "solution": tr("The answer: {solution}", solution=problem.solution)
            if is_stuck and self._gave_up
            else "",
        }

    def _reading(self) -> str:
        """How the last reply was read, if that is not just as it was typed."""
        if self.problem.choices or not self._replies:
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
        for reply in replies[-1:]:
            self.problem.mark(reply)
        self._replies, self._gave_up = replies[-MAX_REPLIES:], gave_up

    def sheets(self) -> dict[str, list[list[Any]]]:
        if not (mark := self._mark):
            return {}
        verdict = mark.verdict + ", after seeing the answer" * self._gave_up
        return {"answers": [[self.problem.prompt, self._replies[-1], verdict, len(self._replies)]]}

    @on("reply", *LEARNERS)
    def _on_reply(self, client: Client, message: Json) -> Reply:
        self.problem.mark(reply := field(message, "text", str))
        if [reply] != self._replies[-1:]:
            self._replies = [*self._replies, reply][-MAX_REPLIES:]
        return {"accepted": True}

    @on("reveal", *LEARNERS)
    def _on_reveal(self, client: Client, message: Json) -> None:
        if not self._replies:
            raise SetupError(tr("Have a try first."))
        self._gave_up = True
