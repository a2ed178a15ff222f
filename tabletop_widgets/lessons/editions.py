"""A lesson as a student's and a teacher's notebook, and the map of the course."""

from pathlib import Path

from nbformat import NotebookNode, v4

from tabletop_widgets.i18n import ENGLISH, Language, tr, translated

from .lesson import FOLDS, PART, Cell, Lesson, course, lessons

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
UNRUN = tr("To begin, choose <b>Run ▸ Run All Cells</b> from the menu.")
PROJECT = tr(
    "This is the students' page, with your notes and the answers folded away, so you can project "
    "it. In JupyterLab, choose **Run ▸ Run All Cells** first. A notebook is not a live class: "
    "here the students send you result codes by a chat or form, and you count guesses yourself."
)


def editions(lesson: Lesson) -> dict[Path, NotebookNode]:
    """The student's notebook and the teacher's, by their paths in a folder of lessons."""
    cells, words = lesson.cells, lesson.words
    student = [Cell(c.kind, PART.sub(r"\1", c.text)) for c in cells if c.kind not in FOLDS]
    teacher = [Cell(c.kind, lesson.timed(c.text)) for c in cells]
    # Our styles hide this once the lesson is running.
    top = f'# {lesson.title}\n\n<p class="tw-unrun">{words(UNRUN)}</p>'
    title = words(tr("{title}: teacher's edition", title=lesson.title))
    plan, file = f"# {title}\n\n{lesson.plan()}\n\n{words(PROJECT)}", f"{lesson.name}.ipynb"
    return {
        Path(file): notebook([Cell("prose", top), *student], lesson.language),
        Path("teacher", file): notebook([Cell("prose", plan), *teacher], lesson.language),
    }


def notebook(cells: list[Cell], language: Language = ENGLISH) -> NotebookNode:
    made: list[NotebookNode] = []
    for kind, text, *_ in cells:
        new = v4.new_code_cell if kind in ("code", "show") else v4.new_markdown_cell
        metadata = {"jupyter": {"source_hidden": True}} if kind == "code" else {}
        if kind in FOLDS:
            summary = translated(FOLDS[kind], language)
            text = f"<details><summary><b>{summary}</b></summary>\n\n{text}\n\n</details>"
        made.append(new(text, id=f"cell-{len(made)}", metadata=metadata))
    return v4.new_notebook(cells=made, metadata={"kernelspec": KERNEL})


def map_page(language: Language = ENGLISH) -> NotebookNode:
    rows = []
    for lesson in lessons(language):
        about, file = lesson.about, f"{lesson.name}.ipynb"
        links = lesson.words(tr("[teacher's]({file}), [student's](../{file})", file=file))
        facts = (about[key] for key in ("ages", "games", "misconception", "common_core", "gcse"))
        rows.append(f"| {lesson.number} | {about['title']} | {' | '.join(facts)} | {links} |")
    page = (course(language) / "map.md").read_text(encoding="utf-8")
    return notebook([Cell("prose", page.replace("LESSONS", "\n".join(rows)).strip())])
