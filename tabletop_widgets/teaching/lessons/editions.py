"""A lesson as a student's and a teacher's notebook, and the map of the course."""

import re
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from itertools import groupby
from pathlib import Path

from nbformat import NotebookNode, v4

from tabletop_widgets.i18n import ENGLISH, Language, tr
from tabletop_widgets.teaching.running import GAME_CELL
from tabletop_widgets.teaching.tasks import QuestionBlock

from .blocks import Heading, Note, Prose, Python
from .cells import code_for
from .lesson import Lesson, course, lessons
from .plain import PlainExperiment, PlainGame, PlainPool
from .plain_questions import PlainQuestion
from .plain_samplers import PlainSampler

QUESTION = "question-"  # how the id of a cell that asks one begins
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
UNRUN = tr("To begin, choose <b>Run ▸ Run All Cells</b> from the menu.")
PROJECT = tr(
    "This is the students' page, with your notes and the answers folded away, so you can project "
    "it. In JupyterLab, choose **Run ▸ Run All Cells** first. A notebook is not a live class: "
    "here the students send you result codes by a chat or form, and you count guesses yourself."
)


def editions(lesson: Lesson) -> dict[Path, NotebookNode]:
    """The student's notebook and the teacher's, by their paths in a folder of lessons."""
    words, file = lesson.words, f"{lesson.name}.ipynb"
    # Our styles hide this once the lesson is running.
    top = f'# {lesson.title}\n\n<p class="tw-unrun">{words(UNRUN)}</p>'
    title = words(tr("{title}: teacher's edition", title=lesson.title))
    plan = f"# {title}\n\n{lesson.plan()}\n\n{words(PROJECT)}"
    return {
        Path(file): _notebook([v4.new_markdown_cell(top), *_cells(lesson, is_teachers=False)]),
        Path("teacher", file): _notebook([v4.new_markdown_cell(plan), *_cells(lesson, True)]),
    }


def _cells(lesson: Lesson, is_teachers: bool) -> Iterator[NotebookNode]:
    """Prose and headings that stand together share a cell."""
    blocks = (placed.block for placed in lesson.blocks("notebook"))
    pooled: set[str] = set()
    asked = Counter[str]()
    for is_text, group in groupby(blocks, lambda block: isinstance(block, Heading | Prose)):
        texts = []
        for block in group:
            match block:
                case Heading():
                    texts.append(lesson.heading(block, is_timed=is_teachers))
                case Prose(markdown):
                    texts.append(markdown)
                case Note(markdown) if is_teachers:
                    summary = f"<summary><b>{lesson.caption(block)}</b></summary>"
                    yield v4.new_markdown_cell(f"<details>{summary}\n\n{markdown}\n\n</details>")
                case Python(code, mode) if code and mode != "figures":
                    yield (cell := _code_cell(code, is_hidden=mode == "hidden"))
                case PlainPool() if block.variable in pooled:
                    yield _code_cell(block.variable)
                case PlainPool():
                    pooled.add(block.variable)
                    yield _code_cell(code_for(block))
                case PlainQuestion() | PlainExperiment() | PlainSampler() | PlainGame():
                    yield (cell := _code_cell(code_for(block)))
                case QuestionBlock(problem):
                    # Replies are kept under the cell's id, so no edit elsewhere may change that.
                    asked[problem.prompt] += 1
                    about = f"{lesson.name} {problem.prompt} {asked[problem.prompt]}"
                    cell.id = f"{QUESTION}{sha256(about.encode()).hexdigest()[:12]}"
        if is_text:
            yield v4.new_markdown_cell("\n\n".join(texts))


def _code_cell(code: str, is_hidden: bool = True) -> NotebookNode:
    metadata = {"jupyter": {"source_hidden": True}} if is_hidden else {}
    return v4.new_code_cell(code, metadata=metadata)


def _notebook(cells: list[NotebookNode]) -> NotebookNode:
    for number, cell in enumerate(cells):
        if not cell.id.startswith(QUESTION):
            plays = cell.cell_type == "code" and re.search(r"tw\.(play|lobby)\(", cell.source)
            cell.id = f"{GAME_CELL if plays else 'cell-'}{number}"
    return v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def map_page(language: Language = ENGLISH) -> NotebookNode:
    rows = []
    for lesson in lessons(language):
        about, file = lesson.about, f"{lesson.name}.ipynb"
        links = lesson.words(tr("[teacher's]({file}), [student's](../{file})", file=file))
        facts = (about[key] for key in ("ages", "games", "misconception", "common_core", "gcse"))
        rows.append(f"| {lesson.number} | {about['title']} | {' | '.join(facts)} | {links} |")
    page = (course(language) / "map.md").read_text(encoding="utf-8")
    return _notebook([v4.new_markdown_cell(page.replace("LESSONS", "\n".join(rows)).strip())])
