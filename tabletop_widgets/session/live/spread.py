"""What the class has answered to one question, for the teacher."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from tabletop_widgets.engine import TabletopError
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.blocks.question import maths_of
from tabletop_widgets.teaching.questions.answers import spell_reply
from tabletop_widgets.teaching.questions.guesses import Guess, mean_percentages
from tabletop_widgets.teaching.questions.marking import Problem

from .schema import SpreadFrame, SpreadRow

Replies = Sequence[tuple[str, list[str]]]  # each student's name, and their replies in order


class Spread:
    """Replies that mean the same, such as 1/6 and 0.167, are counted together."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._groups: Callable[[str], list[Any]] = lru_cache(maxsize=2000)(self._read)

    def _read(self, reply: str) -> list[Any]:
        problem = self.problem.for_stored(reply)
        try:
            if problem.is_guess:
                return [problem.guess(reply).group]
            is_text = problem.choices or problem.is_written
            problem.mark(reply)
            return problem.picks(reply) if is_text else [problem.meaning(reply)]
        except TabletopError:  # an earlier reply, from a browser's own record
            return []

    def _grouping(self, latest: list[str]) -> Callable[[str], list[Any]]:
        """The class's guesses may show that `90` means 90%."""
        problem = self.problem
        guesses = [guess for reply in latest if problem.is_guess for guess in self._groups(reply)]
        if mean_percentages(guesses, problem.prompt):
            return lambda reply: [guess.as_a_percentage() for guess in self._groups(reply)]
        return self._groups

    def view(self, replies: Replies, is_revealed: bool, is_projected: bool) -> SpreadFrame:
        """Count the replies. On a projector, nothing tells which is right until it is revealed."""
        problem, given = self.problem, [(name, texts) for name, texts in replies if texts]
        first: dict[Any, int] = defaultdict(int)
        names: dict[Any, list[str]] = defaultdict(list)
        groups_of = self._grouping([texts[-1] for _, texts in given])
        for name, texts in given:
            for group in groups_of(texts[0]):
                first[group] += 1
            for group in groups_of(texts[-1]):
                names[group].append(name)
        groups = problem.choices or (
            list(names) if problem.is_written else sorted({*first, *names})
        )
        is_marked = bool(problem.right) and (is_revealed or not is_projected)
        rows: list[SpreadRow] = [
            {
                "label": self._label(group),
                "first": first[group],
                "now": len(names[group]),
                "names": [] if is_projected else names[group],
                "right": is_marked and group in problem.right,
                "mistake": problem.mistakes.get(group, "") if is_marked else "",
            }
            for group in groups
        ]
        is_solved = is_revealed and problem.right
        solution = tr("The answer: {solution}", solution=problem.solution) if is_solved else ""
        words = (text for row in rows for text in (row["label"], row["mistake"]))
        own = [] if problem.is_written else list(map(str, words))  # a student's text stays text
        return {
            "kind": "spread",
            "title": problem.prompt,
            "rows": rows,
            "answered": len(given),
            "students": len(replies),
            "marked": bool(problem.right),
            "written": problem.is_written,
            "solution": solution,
            "maths": maths_of([problem.prompt, solution, *own]),
        }

    def _label(self, group: Any) -> str:
        if isinstance(group, Guess):
            return group.text
        is_teachers_decimal = any(group == value for value, *_ in self.problem.decimals)
        return self.problem.spelled(group) if is_teachers_decimal else spell_reply(group)
