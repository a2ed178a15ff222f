"""The teacher's grid, each student's place in the lesson, and what the projector is given."""

import pytest

from tabletop_widgets.i18n import translated, using
from tabletop_widgets.i18n.catalogues import preferred
from tabletop_widgets.session.live.spread import Spread
from tabletop_widgets.teaching.questions.marking import Problem
from tests.session.test_live_class import (
    COINS,
    EXAMPLE,
    GUESS,
    NUMBER,
    POOL,
    SEVERAL,
    TABLE,
    WRITTEN,
    School,
    plan,
)


def grid(school, field):
    return {row["name"]: row[field] for row in school.teacher.lesson["teacher"]["students"]}


def test_the_grid_has_the_last_mark_and_a_students_work_has_every_try():
    school = School("Ann", "Bo")
    (ann, bo), teacher = school.students, school.teacher
    for block, text in (GUESS, "One head"), (SEVERAL, "HH"), (NUMBER, "1/3"), (WRITTEN, "Two"):
        ann.send(block, "reply", text=text)
    bo.send(COINS, "run", count=10)
    teacher.send(NUMBER, "reveal")
    ann.send(NUMBER, "reply", text="50%")
    columns = [(task["block"], task["section"]) for task in teacher.lesson["teacher"]["tasks"]]
    assert columns == [(GUESS, 1), (POOL, 2), (SEVERAL, 3), (NUMBER, 3), (WRITTEN, 3)]
    assert grid(school, "marks") == {
        "Ann": ["tried", "", "wrong", "right", "tried"],
        "Bo": ["", "tried", "", "", ""],
    }
    replies = teacher.send(None, "inspect", student=1)["work"][3]["replies"]
    assert [tuple(each.values()) for each in replies] == [
        ("1/3", "wrong", False),
        ("50%", "right", True),
    ]
    assert teacher.send(None, "inspect", student=2)["work"][1] == {"trials": 10, "replies": []}


@pytest.mark.parametrize(("opening", "section"), [("", 1), ("Welcome.", 0)])
def test_a_student_starts_in_the_first_section_that_they_can_see(tmp_path, opening, section):
    (path := tmp_path / "mine.md").write_text(f"# Mine\n{opening}\n## Guess [5]\nThink.")
    assert grid(School("Ann", lesson=path), "section") == {"Ann": section}


def test_none_of_it_reaches_a_student():
    school = School("Ann", "Bo")
    ann, bo = school.students
    ann.send(WRITTEN, "reply", text="My secret")
    school.teacher.send(None, "inspect", student=1)
    school.teacher.send(None, "project", block_number=WRITTEN)
    assert bo.send(None, "inspect", student=1)["failed"] and bo.send(None, "project")["failed"]
    assert school.teacher.lesson["teacher"]["projected"] == WRITTEN
    assert not any(each in bo.heard for each in ("My secret", "Ann", '"marks"', '"projected"'))


@pytest.mark.parametrize(
    "request_",
    [
        {"type": "turn", "section": 5},
        {"type": "turn", "section": -1},
        {"type": "inspect", "student": 9},
        {"type": "project", "block_number": TABLE},
    ],
)
def test_what_does_not_exist_is_refused(request_):
    assert School().teacher.send(None, **request_)["failed"]


def test_a_place_is_one_students_and_outlasts_a_hold_and_a_kill(tmp_path):
    school = School("Ann", "Bo", folder=tmp_path)
    school.students[0].send(None, "turn", section=3)
    assert grid(school, "section") == {"Ann": 3, "Bo": 0}
    school.teacher.send(None, "hold", section=1)
    assert grid(school, "section")["Ann"] == 1 and school.students[0].lesson["held"] == 3
    school.kill()
    again = School(folder=tmp_path)
    assert [again.arrive(f"token of {n}").lesson["section"] for n in ("Ann", "Bo")] == [3, 0]


def test_the_grid_is_marked_again_when_the_answer_is_edited(tmp_path):
    (path := tmp_path / "mine.md").write_text(text := EXAMPLE.read_text())
    school = School("Ann", lesson=path, folder=tmp_path / "class")
    school.students[0].send(NUMBER, "reply", text="1/4")
    school.kill()
    path.write_text(text.replace("answer: 1/2", "answer: 1/4"))
    assert grid(School(lesson=path, folder=tmp_path / "class"), "marks")["Ann"][3] == "right"


@pytest.mark.parametrize("answer", [35, None])
def test_a_decimal_is_labelled_as_one(answer):
    replies = [("", [text]) for text in ("37.5", "1234.25", "10/3")]
    view = Spread(Problem("The mean?", answer, [], {}, "")).view(replies, False, False)
    assert [row["label"] for row in view["rows"]] == ["10/3, or about 3.33", "37.5", "1,234.25"]


@pytest.mark.parametrize("answer", [0.5, None])
@pytest.mark.parametrize(("reply", "read"), [("0,(3)", "0,333…"), ("0,25", "0,25")])
def test_a_reply_is_read_back_with_the_languages_own_decimal_mark(answer, reply, read):
    with using(preferred(["uk"])):
        assert translated(Problem("Why?", answer, [], {}, "").reading(reply)) == read


@pytest.mark.slow
@pytest.mark.parametrize("number", range(1, 17))
def test_no_lesson_sends_a_tablet_to_jupyterlab(number):
    assert "JupyterLab" not in str(plan(number).up_to(None, is_teacher=False))
