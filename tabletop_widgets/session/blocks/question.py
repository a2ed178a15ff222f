"""A question: it takes a guess or an answer, and has its own words for each known mistake."""

from collections.abc import Mapping
from typing import Any

from tabletop_widgets.engine import SetupError
from tabletop_widgets.i18n import joined, tr, translated
from tabletop_widgets.session.protocol import Client, on
from tabletop_widgets.session.schema import Reply
from tabletop_widgets.session.validation import validated
from tabletop_widgets.teaching.questions.answers import must_be_short, spell
from tabletop_widgets.teaching.questions.marking import PLAIN, Problem
from tabletop_widgets.teaching.questions.maths import has_maths, typeset
from tabletop_widgets.teaching.questions.numerals import AnswerError
from tabletop_widgets.teaching.tasks import MAX_REPLIES, stored_mark, with_reply

from . import schema
from .block import LEARNERS, Block, MarkedReply, Workspace, id_for, verdict_in_words
from .records import QuestionRecord

KEPT_HERE = tr("Your answer is kept in this browser. To hand it in, press Download my work.")


class Question(Block):
    """In a notebook or on a site it has a `place`, such as its cell, which tells it from another
    with the same wording.
    """

    def __init__(
        self,
        workspace: Workspace,
        problem: Problem,
        id: str | None = None,
        place: str | None = None,
    ) -> None:
        self.problem, self._is_placed = problem, place is not None
        answer = None if problem.answer is None else spell(problem.answer)
        id = id or id_for(problem.prompt, problem.choices, answer)
        self._unplaced_key = f"question/{id}"  # under which earlier releases stored its work
        super().__init__(workspace, "question", id_for(id, place) if place else id)

    def copy(self, workspace: Workspace, id: str | None = None) -> "Question":
        """The same question, for another student."""
        return Question(workspace, self.problem, id or self.id)

    @property
    def replies(self) -> list[str]:
        return self._replies

    @property
    def has_shown_answer(self) -> bool:
        return self._gave_up

    def marked(self, reply: str) -> MarkedReply:
        answer = "; ".join(self.problem.picks(reply))
        return MarkedReply(self.problem.prompt, answer, stored_mark(self.problem, reply).verdict)

    def _forget(self) -> None:
        self._replies: list[str] = []
        self._gave_up = False

    def answer(self, reply: str) -> None:
        """Take a reply. Raises AnswerError if it cannot be read."""
        self._replies = with_reply(self.problem, self._replies, reply)

    def _view(self, common: schema.BlockFrame) -> schema.QuestionFrame:
        problem = self.problem
        mark = stored_mark(problem, self._replies[-1]) if self._replies else None
        is_right = mark and mark.verdict == "right"
        is_shown = (
            problem.right and not is_right and self._shows_answer(bool(mark) and self._gave_up)
        )
        words = mark.words if mark else ""
        if mark and problem.is_written and self._is_placed:  # no teacher is connected
            words = joined([KEPT_HERE, problem.why])
        solution = tr("The answer: {solution}", solution=problem.solution) if is_shown else ""
        return {
            **common,
            # A search could find the answer from the key. After a try, the answer is free to see.
            "key": "" if self._is_placed and not self.serial else self.key,
            "kind": "question",
            "title": problem.prompt,
            "guess": problem.answer is None,
            "choices": list(problem.choices),
            "several": problem.is_several,
            "written": problem.is_written,
            "hint": PLAIN if problem.is_plain else "",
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
        try:
            text = self.problem.for_stored(reply := self._replies[-1]).reading(reply)
        except AnswerError:
            return ""
        is_as_typed = text.replace(" ", "") == "".join(reply.split())
        return "" if is_as_typed else tr("Read as {text}.", text=text)

    def _fields(self) -> QuestionRecord:
        return {"replies": self._replies, "gave_up": self._gave_up}

    def _restore(self, fields: Mapping[str, object]) -> None:
        record = validated(fields, QuestionRecord)
        replies, gave_up = record["replies"], record["gave_up"]
        is_number = not (self.problem.choices or self.problem.is_written)
        for reply in replies[-1:]:
            (must_be_short if is_number else self.problem.mark)(reply)
        self._replies, self._gave_up = replies[-MAX_REPLIES:], gave_up

    def sheets(self) -> dict[str, list[list[Any]]]:
        if not self._replies:
            return {}
        question, answer, verdict = self.marked(self._replies[-1])
        verdict = verdict_in_words(verdict, self._gave_up)
        return {"answers": [[question, answer, verdict, len(self._replies)]]}

    @on(schema.Find, "host")
    def _on_find(self, client: Client, request: schema.Find) -> None:
        if record := request.records.get(self.key) or request.records.get(self._unplaced_key):
            self.take_up(record)

    @on(schema.Reply, *LEARNERS)
    def _on_reply(self, client: Client, request: schema.Reply) -> Reply:
        self.answer(request.text)
        return Reply(accepted=True)

    @on(schema.Reveal, *LEARNERS)
    def _on_reveal(self, client: Client, request: schema.Reveal) -> None:
        self._must_be_free()
        if not self._replies:
            raise SetupError(tr("Have a try first."))
        self._gave_up = True


def maths_of(texts: list[str]) -> schema.Maths:
    """The HTML for each of these texts that has maths in it."""
    return {text: typeset(text) for text in map(translated, texts) if has_maths(text)}
