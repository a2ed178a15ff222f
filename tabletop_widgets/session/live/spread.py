"""What the class has answered to one question, for the teacher."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from tabletop_widgets.classroom.answers import spell
from tabletop_widgets.classroom.marking import Problem
from tabletop_widgets.engine import TabletopError
from tabletop_widgets.i18n import numeral, tr
from tabletop_widgets.session.classroom.question import maths_of
from tabletop_widgets.session.protocol import Json

Replies = Iterable[tuple[str, list[str]]]  # each student's name, and their replies in order


class Spread:
    """Replies that mean the same, such as 1/6 and 0.167, are counted together."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._groups: Callable[[str], list[Any]] = lru_cache(maxsize=2000)(self._read)

    def _read(self, reply: str) -> list[Any]:
        problem = self.problem
        try:
            is_text = problem.choices or problem.is_written
            problem.mark(reply)
            return problem.picks(reply) if is_text else [problem.meaning(reply)]
        except TabletopError:  # an earlier reply, from a browser's own record
            return []

    def view(self, replies: Replies, is_revealed: bool, is_projected: bool) -> Json:
        """On a projector, nothing tells which is right until the teacher reveals it."""
        problem, given = self.problem, [(name, texts) for name, texts in replies if texts]
        first: dict[Any, int] = defaultdict(int)
        names: dict[Any, list[str]] = defaultdict(list)
        for name, texts in given:
            for group in self._groups(texts[0]):
                first[group] += 1
            for group in self._groups(texts[-1]):
                names[group].append(name)
        groups = problem.choices or (
            list(names) if problem.is_written else sorted({*first, *names})
        )
        is_marked = bool(problem.right) and (is_revealed or not is_projected)
        rows = [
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
        solution = tr("The answer: {solution}", solution=problem.solution) if is_revealed else ""
        own = [str(row[part]) for row in rows for part in ("label", "mistake")]
        return {
            "kind": "spread",
            "title": problem.prompt,
            "rows": rows,
            "answered": len(given),
            "marked": bool(problem.right),
            "written": problem.is_written,
            "solution": solution,
            "maths": maths_of([problem.prompt, solution, *own * (not problem.is_written)]),
        }

    def _label(self, group: Any) -> str:
        if not self.problem.right and not isinstance(group, str) and 0 < group < 1:
            return numeral(f"{100 * float(group):.3g}%")  # guesses are compared, not worked out
        return spell(group)
