"""The notebooks are what their sources make, and the sources type no figure."""

import ast
import json
import re
from functools import cache
from pathlib import Path

import nbformat
import pytest

import tabletop_widgets as tw
from tabletop_widgets.classroom import codes
from tabletop_widgets.classroom.answers import spell
from tabletop_widgets.lessons.editions import editions as editions_of
from tabletop_widgets.lessons.editions import map_page
from tabletop_widgets.lessons.lesson import FIGURE, GETTING_STARTED, lessons
from tabletop_widgets.widgets import classroom
from tabletop_widgets.widgets.classroom import Experiment, Question
from tests.make_lessons import FOLDER
from tests.widgets.page import Page

LESSONS = {lesson.number: lesson for lesson in lessons()}
CODES = Path(__file__).parents[1] / "fixtures" / "classroom" / "lesson_codes.v1.json"
each_lesson = pytest.mark.parametrize("number", range(1, 13))


@cache
def editions(number):
    return editions_of(LESSONS[number])


def typed(reply):
    return reply if isinstance(reply, str) else str(spell(reply)).split(", or ")[0]


def sources(notebook):
    return [(cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]


@each_lesson
def test_both_editions_hold_the_figures_that_the_product_gives_now(number):
    for path, notebook in editions(number).items():
        assert sources(nbformat.read(FOLDER / path, 4)) == sources(notebook), (
            "Run python -m tests.make_lessons."
        )


@each_lesson
def test_no_chance_is_typed_into_the_prose(number):
    blocks = LESSONS[number].blocks
    prose = "\n".join(block.text for block in blocks if block.kind in ("prose", "note"))
    code = [block.text for block in blocks if block.kind.startswith("python")]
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
    lesson = LESSONS[number]
    cells = [c.source for c in next(iter(editions(number).values())).cells]
    questions = [eval(code, lesson.names) for code in cells if code.startswith("tw.question(")]
    assert len(questions) >= 6 and all(isinstance(each, Question) for each in questions)
    for problem in (
        each.block.problem for each in questions if each.block.problem.answer is not None
    ):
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


@each_lesson
def test_a_released_code_still_fits_its_lesson(number):
    editions(number)
    stored = json.loads(CODES.read_text(encoding="utf-8"))[str(number)]
    made = [value for value in LESSONS[number].names.values() if isinstance(value, Experiment)]
    trials = {experiment.block.trial.title: experiment.block.trial for experiment in made}
    assert stored
    for title, (code, counts) in stored.items():
        assert codes.decode(trials[title], code).counts == dict(map(tuple, counts))


@each_lesson
def test_released_work_opens_under_its_key(number, monkeypatch):
    """To reword a question, give it its old key as its id. Never edit the fixture."""
    widgets = {}
    monkeypatch.setattr(
        classroom.BlockWidget,
        "on_msg",
        lambda widget, receive: (
            widgets.update({widget.block.key: widget}),
            widget._msg_callbacks.register_callback(receive),
        ),
    )
    editions_of(lessons()[number - 1])
    stored = json.loads(CODES.with_name("lesson_records.v1.json").read_text(encoding="utf-8"))
    for key, work in stored[str(number)].items():
        page = Page(widgets[key])
        assert not page.send("keep", record=work["record"]).get("failed")
        if "verdict" in work:
            assert page.frame["verdict"] == work["verdict"]
        else:
            assert page.table.tally == dict(map(tuple, work["tally"]))


def test_lesson_11_has_a_column_for_each_likely_guess():
    editions(11)
    columns = Page(tw.experiment("Sixes", LESSONS[11].names["sixty"])).frame["columns"]
    assert {*map(str, range(10, 20)), "20+"} <= {*columns}


def test_the_map_lists_every_lesson():
    assert sources(nbformat.read(FOLDER / "teacher" / "course.ipynb", 4)) == sources(map_page())
