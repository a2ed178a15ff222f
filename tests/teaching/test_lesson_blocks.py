"""A lesson is data: it keeps its released meaning, and each medium renders the same blocks."""

import json
import re
import subprocess
import sys

import pytest

import tabletop_widgets as tw
from tabletop_widgets.session.live.plan import Plan
from tabletop_widgets.teaching.lessons import paper
from tabletop_widgets.teaching.lessons.editions import editions
from tabletop_widgets.teaching.lessons.lesson import Lesson
from tabletop_widgets.teaching.tasks import ExperimentBlock
from tools.fixtures.make_lesson import FOLDER, meaning

RELEASED = FOLDER / "lesson.v1.md"


@pytest.fixture
def lesson(tmp_path):
    def lesson(text):
        (tmp_path / "my.md").write_text(text.replace(" | ", "\n"), encoding="utf-8")
        return Lesson(tmp_path / "my.md")

    return lesson


@pytest.fixture(scope="module")
def released():
    return Lesson(RELEASED)


def notebook_names(lesson):
    """Run the student's notebook, and return its names and the value of each question's cell."""
    names, questions = {"display": print}, []
    for cell in next(iter(editions(lesson).values())).cells:
        if cell.source.startswith("tw.question("):
            questions.append(eval(cell.source, names))
        elif cell.cell_type == "code":
            exec(cell.source, names)
    return names, questions


def test_a_released_lesson_means_what_it_meant(released):
    stored = json.loads(RELEASED.with_suffix(".json").read_text(encoding="utf-8"))
    found = meaning(Plan(released), editions(released).values())
    for name in stored:
        assert found[name] == stored[name]


def test_a_notebook_has_the_experiments_that_a_class_has(released):
    names, _ = notebook_names(released)
    plain = {k: v for k, v in released.run.names.items() if isinstance(v, ExperimentBlock)}
    assert len(plain) == 17
    assert {name: names[name].exact for name in plain} == {k: v.exact for k, v in plain.items()}


def test_serving_printing_and_freezing_a_lesson_need_no_widgets(lesson):
    code = (
        "die = tw.mystery_die() | sums = tw.experiment('Sums', tw.Dice(2), sum) | "
        "display(die, sums, tw.pool(sums), tw.question('How?'), tw.play('goose')) | tw.lobby() | 1"
    )
    path = lesson(f"```question | Why? | ``` | ```python | {code} | ```").path
    program = f"""
import sys
from pathlib import Path
from tabletop_widgets import cli
from tabletop_widgets.server.classes import plan_of
from tabletop_widgets.site.build import _lesson_data
plan = plan_of(Path({str(path)!r}))
_lesson_data(plan.lesson)
cli.main(["--lesson", {str(path)!r}, "--print"])
print(len(plan.templates), sorted({{"ipywidgets", "anywidget"}} & sys.modules.keys()))
"""
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=path.parent, capture_output=True, text=True
    )
    assert done.stdout.endswith("6 []\n"), done.stderr


def test_a_lessons_blocks_have_the_attributes_of_widgets(lesson):
    code = (
        "import tabletop_widgets as tw | sums = tw.experiment('Sums', tw.Dice(2), sum) | "
        "table = tw.play('goose', ['Ann', 'Bo'], manual=True) | table.observe(print, 'result') | "
        "table.match.play('6 3') | "
        "found = sums.tally, sums.exact[7], tw.pool(sums).tally, sums.code[:2], table.state, "
        "table.turn, table.result, table.speed, table.odds, table.timed"
    )
    in_a_notebook = {}
    exec(code.replace(" | ", "\n"), in_a_notebook)
    assert lesson(f"```python | {code} | ```").run.names["found"] == in_a_notebook["found"]


def test_widgets_come_back_after_a_lesson_fails(lesson):
    with pytest.raises(tw.TabletopError):
        Plan(lesson("```python | 1 / 0 | ```"))
    assert tw.question("Why?").model_id


def test_a_lobby_is_listed_on_paper_and_refused_on_a_page(lesson):
    made = lesson("```python | import tabletop_widgets as tw | tw.lobby(['goose', 'yams']) | ```")
    assert "<b>Yams.</b>" in paper.page(made)
    with pytest.raises(tw.TabletopError, match="line 2: .*its own tw.play"):
        Plan(made)


def test_each_medium_shows_what_is_marked_for_it(lesson):
    made = lesson(
        "Always. | ```screen | Press it. | ``` | ```paper | ## By hand | Throw it. | ``` | "
        "```note paper | Bring dice. | ``` | ```question screen | Which bar? | ``` | {{SEND}}"
    )
    student, teacher = map(str, editions(made).values())
    live, site = Plan(made), Plan(made, "site")
    shown = {
        "notebook": student + teacher,
        "live": str([live.parts, [each.problem for each in live.templates]]),
        "site": str([site.parts, [each.problem for each in site.templates]]),
        "worksheet": paper.page(made),
        "key": paper.page(made, is_key=True),
    }
    where = {
        "Always.": {"notebook", "live", "site", "worksheet", "key"},
        "Press it.": {"notebook", "live", "site"},
        "Which bar?": {"notebook", "live", "site"},
        "By hand": {"worksheet", "key"},
        "Throw it.": {"worksheet", "key"},
        "Bring dice.": {"key"},
        "Copy my code": {"notebook", "site"},
        "results arrive here": {"live"},
        "Give your counts": {"worksheet", "key"},
    }
    assert {text: {name for name in shown if text in shown[name]} for text in where} == where


def test_a_simulation_is_printed_as_a_table(lesson):
    made = lesson(
        "```experiment | Heads | coins: 2 | mean: yes | ``` | {{simulated(experiment_1, 4000)}}"
    )
    *counts, mean = map(float, re.findall(r"<td>([\d.]+)</td>", paper.page(made)))
    assert sum(counts) == 4000 and counts == pytest.approx([1000, 2000, 1000], abs=100)
    assert mean == round((counts[1] + 2 * counts[2]) / 4000, 2)


def test_a_teachers_own_words_are_never_replaced(lesson):
    assert "Press <strong>Show" in paper.page(lesson("Press **Show the exact answer**."))


def test_two_questions_with_one_wording_keep_their_replies_apart(lesson):
    explain = "```question | Explain. | written: yes | ``` | "
    (alone,) = Plan(lesson(explain)).templates
    made = lesson(f"{explain}```question | How many? | ``` | {explain}{explain}")
    keys = [template.key for template in Plan(made).templates]
    assert len(set(keys)) == 4 and keys[0] == alone.key
    assert [question.block.key for question in notebook_names(made)[1]] == keys


def test_a_block_that_is_shown_twice_is_one_block(lesson):
    code = "import tabletop_widgets as tw | q = tw.question('A?', id='a') | display(q, q)"
    plan = Plan(lesson(f"```python | {code} | ```"))
    assert [part.shown for part in plan.parts] == [{"block": 0}, {"block": 0}]


@pytest.mark.parametrize(
    "second",
    [
        "```question | B? | id: a | ```",
        "```python | tw.question('A?', id='a') | ```",
        "```python | tw.experiment('One', tw.Dice(2), sum) | ```",
    ],
)
def test_two_blocks_cannot_share_an_id(lesson, second):
    first = "```question | A? | id: a | ``` | ```experiment | One | dice: 1 | ```"
    with pytest.raises(tw.TabletopError, match="line 9: An earlier .* Give each its own"):
        Plan(lesson(f"{first} | {second}"))
