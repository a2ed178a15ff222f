"""A lesson as a student's and a teacher's notebook, and the map of the course."""

from pathlib import Path

from nbformat import NotebookNode, v4

from .lesson import COURSE, PART, Cell, Lesson, lessons

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
# Our styles hide this once the lesson is running.
UNRUN = '<p class="tw-unrun">To begin, choose <b>Run ▸ Run All Cells</b> from the menu.</p>'
FOLDS = {"note": "For the teacher", "answer": "Answer, and what students get wrong"}
PROJECT = (
    "This is the students' page, with your notes and the answers folded away, so you can project "
    "it. In JupyterLab, choose **Run ▸ Run All Cells** first. A notebook is not a live class: "
    "here the students send you result codes by a chat or form, and you count guesses yourself."
)


def editions(lesson: Lesson) -> dict[Path, NotebookNode]:
    """The student's notebook and the teacher's, by their paths in a folder of lessons."""
    cells, title = lesson.cells, f"# {lesson.title}"
    student = [Cell(c.kind, PART.sub(r"\1", c.text)) for c in cells if c.kind not in FOLDS]
    teacher = [Cell(c.kind, PART.sub(r"\1 (\2 minutes)", c.text)) for c in cells]
    plan = f"{title}: teacher's edition\n\n{lesson.plan()}\n\n{PROJECT}"
    return {
        Path(f"{lesson.name}.ipynb"): notebook([Cell("prose", f"{title}\n\n{UNRUN}"), *student]),
        Path("teacher", f"{lesson.name}.ipynb"): notebook([Cell("prose", plan), *teacher]),
    }


def notebook(cells: list[Cell]) -> NotebookNode:
    made: list[NotebookNode] = []
    for kind, text, *_ in cells:
        new = v4.new_code_cell if kind in ("code", "show") else v4.new_markdown_cell
        metadata = {"jupyter": {"source_hidden": True}} if kind == "code" else {}
        if kind in FOLDS:
            text = f"<details><summary><b>{FOLDS[kind]}</b></summary>\n\n{text}\n\n</details>"
        made.append(new(text, id=f"cell-{len(made)}", metadata=metadata))
    return v4.new_notebook(cells=made, metadata={"kernelspec": KERNEL})


def map_page() -> NotebookNode:
    rows = []
    for lesson in lessons():
        about, file = lesson.about, f"{lesson.name}.ipynb"
        links = f"[teacher's]({file}), [student's](../{file})"
        facts = (about[key] for key in ("ages", "games", "misconception", "common_core", "gcse"))
        rows.append(f"| {lesson.number} | {about['title']} | {' | '.join(facts)} | {links} |")
    page = (COURSE / "map.md").read_text(encoding="utf-8")
    return notebook([Cell("prose", page.replace("LESSONS", "\n".join(rows)).strip())])
