"""The notebooks are what their sources make, and the sources type no figure."""

import ast
import json
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import nbformat
import pytest

import tabletop_widgets as tw
from tabletop_widgets.teaching.lessons import paper
from tabletop_widgets.teaching.lessons.blocks import Note, Prose, Python
from tabletop_widgets.teaching.lessons.editions import editions as editions_of
from tabletop_widgets.teaching.lessons.editions import map_page
from tabletop_widgets.teaching.lessons.figures import FIGURE
from tabletop_widgets.teaching.lessons.lesson import COURSE, GETTING_STARTED, Lesson, lessons
from tabletop_widgets.teaching.pools import codes
from tabletop_widgets.teaching.questions.answers import spell
from tabletop_widgets.teaching.tasks import ExperimentBlock, QuestionBlock
from tabletop_widgets.widgets.base import BaseWidget
from tabletop_widgets.widgets.blocks import BlockWidget
from tests.widgets.page import Page
from tools.make_lessons import FOLDER

LESSONS = {lesson.number: lesson for lesson in lessons()}
CODES = Path(__file__).parents[1] / "fixtures" / "classroom" / "lesson_codes.v1.json"
MAKES_A_WIDGET = re.compile(r"tw\.(question|experiment|mystery_die|pool|sampler|play)\(")
each_lesson = pytest.mark.parametrize("number", range(1, 17))
each_released_lesson = pytest.mark.parametrize("number", range(1, 13))


@cache
def editions(number):
    return editions_of(LESSONS[number])


def problems_in(lesson, medium):
    return [b.problem for b, *_ in lesson.blocks(medium) if isinstance(b, QuestionBlock)]


def widgets_of(lesson):
    """Run the cells of the student's notebook that make widgets, and return those."""
    names, shown = dict(lesson.run.names), []
    for cell in next(iter(editions_of(lesson).values())).cells:
        if cell.cell_type == "code" and MAKES_A_WIDGET.search(cell.source):
            *statements, last = ast.parse(cell.source).body
            exec(compile(ast.Module(statements, []), "cell", "exec"), names)
            shown.append(eval(ast.unparse(last), names))
    assert shown and all(isinstance(each, BaseWidget) for each in shown)
    return shown


def typed(reply):
    return reply if isinstance(reply, str) else str(spell(reply)).split(", or ")[0]


def sources(notebook):
    return [(cell.cell_type, cell.id, cell.source, cell.metadata) for cell in notebook.cells]


@each_lesson
def test_both_editions_hold_the_figures_that_the_product_gives_now(number):
    for path, notebook in editions(number).items():
        assert sources(nbformat.read(FOLDER / path, 4)) == sources(notebook), (
            "Run python -m tools.make_lessons."
        )


@each_lesson
def test_the_teachers_notebook_has_the_students_code_and_outputs(number):
    """So nbval need only run the student's."""
    student, teacher = (
        [(c.source, c.outputs) for c in nbformat.read(FOLDER / path, 4).cells if "outputs" in c]
        for path in editions(number)
    )
    assert teacher == student != []


@each_lesson
def test_no_chance_is_typed_into_the_prose(number):
    blocks = [placed.block for placed in LESSONS[number].source]
    prose = "\n".join(block.markdown for block in blocks if isinstance(block, Prose | Note))
    code = [block.code for block in blocks if isinstance(block, Python)]
    nodes = (node for text in code for node in ast.walk(ast.parse(FIGURE.sub("", text))))
    strings = [n.value for n in nodes if isinstance(n, ast.Constant) and type(n.value) is str]
    found = re.findall(
        r"\d+[./]\d+|\d+ ?%(?!$)", "\n".join([FIGURE.sub("", prose), *strings]), re.M
    )
    assert found == []


@each_lesson
def test_a_lesson_fills_its_45_minutes_and_keeps_the_teachers_notes_apart(number):
    (_, student), (path, teacher) = editions(number).items()
    assert sum(LESSONS[number].minutes.values()) + GETTING_STARTED == 45 and GETTING_STARTED == 5
    assert "teacher" in path.parts and "Answer, and what" in str(teacher)
    assert "<details>" not in str(student) and "minutes)" not in str(student)


@each_lesson
def test_each_answer_is_accepted_and_each_mistake_gets_its_feedback(number):
    problems = problems_in(LESSONS[number], "notebook")
    assert len(problems) >= 6
    for problem in (each for each in problems if each.answer is not None):
        assert problem.mark(typed(problem.answer)).verdict == "right"
        for wrong, words in problem.mistakes.items():
            assert problem.mark(typed(wrong)) == ("wrong", words)


@pytest.mark.parametrize(
    ("number", "words"),
    [
        (1, "About 33% of players"),  # (5/6)⁶
        (2, "11/36"),
        (3, "the true chance is 54.0%"),
        (4, "19/27"),  # 1 - (2/3)³
        (5, "30.04 of 52"),
        (6, "from 20% to 43%"),  # 18 of 18 + 24
        (7, "3,600"),
        (8, "| 15.2 |"),  # 3752/247
        (9, "−3/34"),  # 3/4 × (12 - 1)/51 - 1/4
        (10, "14.3 against"),
        (11, "| 16 or more | 3.4% |"),  # a binomial table's 0.0338
        (12, "18/5"),
    ],
)
def test_a_figure_that_is_known_from_elsewhere(number, words):
    _, teacher = editions(number).values()
    assert words in "".join(cell.source for cell in teacher.cells)


@each_released_lesson
def test_a_released_code_still_fits_its_lesson(number):
    stored = json.loads(CODES.read_text(encoding="utf-8"))[str(number)]
    made = [b for b, *_ in LESSONS[number].run.blocks if isinstance(b, ExperimentBlock)]
    trials = {experiment.trial.title: experiment.trial for experiment in made}
    assert stored
    for title, (code, counts) in stored.items():
        assert codes.decode(trials[title], code).counts == dict(map(tuple, counts))


@each_released_lesson
def test_released_work_opens_under_its_key(number):
    """To reword a question, give it its old key as its id. Never edit the fixture."""
    shown = widgets_of(LESSONS[number])
    widgets = {each.block.key: each for each in shown if isinstance(each, BlockWidget)}
    stored = json.loads(CODES.with_name("lesson_records.v1.json").read_text(encoding="utf-8"))
    for key, work in stored[str(number)].items():
        page = Page(widgets[key])
        assert not page.send("keep", record=work["record"]).get("failed")
        if "verdict" in work:
            assert page.frame["verdict"] == work["verdict"]
        else:
            assert page.table.tally == dict(map(tuple, work["tally"]))


def test_lesson_11_has_a_column_for_each_likely_guess():
    columns = Page(tw.experiment("Sixes", LESSONS[11].run.names["sixty"])).frame["columns"]
    assert {*map(str, range(10, 20)), "20+"} <= {*columns}


def test_the_map_lists_every_lesson():
    assert sources(nbformat.read(FOLDER / "teacher" / "course.ipynb", 4)) == sources(map_page())


@pytest.mark.parametrize("folder", ["", "uk"])
@pytest.mark.parametrize(("number", "replies"), [(3, ["318 in 600", "1/√100"]), (7, ["6^5"])])
def test_where_the_working_is_the_question_it_is_no_answer(folder, number, replies):
    (path,) = (COURSE / folder).glob(f"{number:02}-*.md")
    problems = problems_in(Lesson(path) if folder else LESSONS[number], "live")
    numeric = [each for each in problems if each.right and not each.choices]
    for problem, reply in zip(numeric, replies):
        assert replace(problem, is_plain=False).mark(reply).verdict == "right"
        with pytest.raises(tw.TabletopError, match="Work it out"):
            problem.mark(reply)


@each_lesson
def test_paper_asks_for_nothing_that_needs_a_screen(number):
    sheet, key = (paper.page(LESSONS[number], is_key) for is_key in (False, True))
    assert re.findall(r"(?i)\bpress|\bbutton|\bmenu\b|Undo|result code", sheet + key) == []
    assert re.findall(r"box above|both boxes|black line|small ring", sheet) == []


def test_lesson_11s_slips_give_away_die_b_to_a_class_and_stay_in_the_key():
    names = LESSONS[11].run.names
    slips = [row.split("|")[2] for row in names["slips"].splitlines()]
    counts = [[int(n) for n in re.findall(r"\d+", slip)] for slip in slips]
    totals = [sum(face) for face in zip(*counts[:25])]
    assert {sum(slip) for slip in counts} == {60}
    # A fair die's face comes 250 times in 1,500 throws, with a standard deviation of 14.4.
    assert totals[names["die_b"].exact.mode - 1] == max(totals) > 250 + 3 * 14.4
    assert "<strong>B</strong>" in paper.page(LESSONS[11], True)
    assert "<strong>B</strong>" not in paper.page(LESSONS[11])
