"""A lesson's source is Markdown under a TOML header. It makes a student's and a teacher's notebook.

| in the source | means |
|---|---|
| `## Play [8]` | a part of the lesson, and its minutes |
| a `python` block | a cell, folded away; `python show` stays open |
| a `python figures` block | code for the prose alone |
| `{{ code }}` | a figure, worked out from the cells above it |
| lines between `:::` and `:::` | a note for the teacher |
"""

import io
import re
import tomllib
from collections.abc import Iterator
from contextlib import redirect_stdout
from fractions import Fraction
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, v4

from tabletop_widgets.classroom.answers import spell
from tabletop_widgets.classroom.marking import Problem

HERE = Path(__file__).parent / "course"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
BLOCK = re.compile(r"^```python ?(\w*)\n(.*?)\n```$|^:::\n(.*?)\n:::$", re.M | re.S)
PART = re.compile(r"^(## .*) \[(\d+)\]$", re.M)
FIGURE = re.compile(r"\{\{(.+?)\}\}")
# Our styles hide this once the lesson is running.
UNRUN = '<p class="tw-unrun">To begin, choose <b>Run ▸ Run All Cells</b> from the menu.</p>'

# What the prose of any lesson may use.
SHARED = {
    "percent": lambda share, places=0: f"{float(share):.{places}%}",
    "decimal": lambda number, places=1: f"{float(number):,.{places}f}".replace("-", "−"),
    "SEND": "Press **Copy my code** in your experiment, and send the code to your teacher, who "
    "will show the class's results. "
    "If you have your classmates' codes, you can paste them here yourself. Working alone? "
    "Press **Add mine**.",
    "FINISH": "Press **Show the exact answer**.",
    "CODING": "## If you like to code\n\nThis part is extra. It needs the lesson open in "
    "JupyterLab, where you can see its code and change it.",
}

Cell = tuple[str, str]  # its kind ("prose", "note", "code" or "show"), and its text


class Lesson:
    def __init__(self, path: Path) -> None:
        _, header, self.source = path.read_text(encoding="utf-8").split("+++\n", 2)
        self.about, self.number, self.name = tomllib.loads(header), int(path.name[:2]), path.stem
        self.minutes = {title[3:]: int(minutes) for title, minutes in PART.findall(self.source)}
        self.names: dict[str, Any] = dict(SHARED)

    def editions(self) -> dict[Path, NotebookNode]:
        """The student's notebook and the teacher's, by their paths in a folder of lessons."""
        cells, title = list(self._cells()), f"# {self.number}. {self.about['title']}"
        student = [(kind, PART.sub(r"\1", text)) for kind, text in cells if kind != "note"]
        teacher = [(kind, PART.sub(r"\1 (\2 minutes)", text)) for kind, text in cells]
        return {
            Path(f"{self.name}.ipynb"): notebook([("prose", f"{title}\n\n{UNRUN}"), *student]),
            Path("teacher", f"{self.name}.ipynb"): notebook(
                [("prose", f"{title}: teacher's edition\n\n{self._plan()}"), *teacher]
            ),
        }

    def _cells(self) -> Iterator[Cell]:
        """It runs the code as it goes, since the figures and the answers come from there."""
        done = 0
        for block in BLOCK.finditer(self.source):
            yield "prose", self._filled(self.source[done : block.start()])
            kind, code, note = block.groups()
            done = block.end()
            if note:
                yield "note", folded("For the teacher", self._filled(note))
                continue
            value = self._run(code := self._filled(code))
            if kind != "figures":
                yield kind or "code", code
            if (
                problem := getattr(getattr(value, "block", None), "problem", None)
            ) and problem.answer is not None:
                yield "note", folded("Answer, and what students get wrong", answers(problem))
        yield "prose", self._filled(self.source[done:])

    def _run(self, code: str) -> Any:
        is_question = code.startswith("tw.question(")
        with redirect_stdout(io.StringIO()):
            return (eval if is_question else exec)(code, self.names)

    def _filled(self, text: str) -> str:
        return FIGURE.sub(lambda found: written(eval(found[1], self.names)), text).strip()

    def _plan(self) -> str:
        about = self.about
        timings = ", ".join(f"{title.lower()} {n}" for title, n in self.minutes.items())
        return "\n".join(
            [
                f"For ages {about['ages']}. **Aims.** Students will:\n",
                *(f"- {aim}" for aim in about["aims"]),
                f"\n**What students get wrong.** They believe that {about['misconception']}.",
                f"\n**Timings,** in minutes: {timings}.",
                f"\n**You need** {about['needs']}, and a chat or form for the students' codes.",
                "\nThis is the students' page, with your notes and the answers folded away, so you "
                "can project it. In JupyterLab, choose **Run ▸ Run All Cells** first.",
            ]
        )


def written(figure: Any) -> str:
    if isinstance(figure, float):
        raise TypeError(f"Say how to round {figure}, with percent() or decimal().")
    if isinstance(figure, int | Fraction):
        return (f"{int(figure):,}" if figure == int(figure) else str(figure)).replace("-", "−")
    return str(figure)


def folded(title: str, text: str) -> str:
    return f"<details><summary><b>{title}</b></summary>\n\n{text}\n\n</details>"


def answers(problem: Problem) -> str:
    wrong = (f"- *{spell(reply)}* is told: {words}" for reply, words in problem.mistakes.items())
    return "\n".join([f"**Answer:** {problem.solution}\n", *wrong]).strip()


def notebook(cells: list[Cell]) -> NotebookNode:
    made: list[NotebookNode] = []
    for kind, text in (cell for cell in cells if cell[1]):
        new = v4.new_markdown_cell if kind in ("prose", "note") else v4.new_code_cell
        metadata = {"jupyter": {"source_hidden": True}} if kind == "code" else {}
        made.append(new(text, id=f"cell-{len(made)}", metadata=metadata))
    return v4.new_notebook(cells=made, metadata={"kernelspec": KERNEL})


def lessons() -> list[Lesson]:
    return [Lesson(path) for path in sorted(HERE.glob("[0-9]*.md"))]


def map_page() -> NotebookNode:
    rows = []
    for lesson in lessons():
        about, file = lesson.about, f"{lesson.name}.ipynb"
        links = f"[teacher's]({file}), [student's](../{file})"
        facts = (about[key] for key in ("ages", "games", "misconception", "common_core", "gcse"))
        rows.append(f"| {lesson.number} | {about['title']} | {' | '.join(facts)} | {links} |")
    page = (HERE / "map.md").read_text(encoding="utf-8")
    return notebook([("prose", page.replace("LESSONS", "\n".join(rows)).strip())])
