"""A live class on a server that wants no personal data, and keeps no file."""

import base64
import io

import pytest
from openpyxl import load_workbook

from tabletop_widgets.session.live.live_class import LiveClass
from tests.session import test_live_class
from tests.session.test_live_class import COINS, School


@pytest.fixture(autouse=True)
def on_binder(monkeypatch):
    monkeypatch.setattr(test_live_class, "LiveClass", lambda *given: LiveClass(*given, 21_600.0))


def test_students_get_aliases_and_no_name_is_stored_unless_the_teacher_asks(tmp_path):
    school = School("Ann Smith", "", folder=tmp_path)
    waiting = school.arrive("a token")
    school.students[0].send(COINS, "run", count=10)
    assert waiting.lesson["names"] is False
    stored = (tmp_path / "class.sqlite").read_text("latin-1")
    assert school.students[0].lesson["name"] in stored
    assert "Smith" not in stored + school.teacher.heard
    assert "cannot be done" in school.students[0].send(None, "names", on=True)["notice"]
    school.teacher.send(None, "names", on=True)
    assert waiting.lesson["names"] is True
    assert school.join("Bo").lesson["name"] == "Bo"


def test_students_with_aliases_do_not_share_a_tablets_stored_work():
    first, second = (student.lesson["scope"] for student in School("Ann", "Bo").students)
    assert first != second


def backed_up_trials(school):
    backup = school.teacher.lesson["teacher"]["backup"]
    sheet = load_workbook(io.BytesIO(base64.b64decode(backup["base64"])))["results"]
    return sum(row[-1] for row in list(sheet.values)[1:])


def test_only_the_teachers_page_holds_a_copy_of_the_work_and_the_last_one_is_whole():
    school = School("")
    (student,) = school.students
    student.send(COINS, "run", count=10)
    assert backed_up_trials(school) == 10
    message = {"type": "real", "block": COINS, "text": "2 2 1"}
    school.live.receive(student.person, message | student.envelope)
    school.jobs.clear()  # the class ends before the next copy is due
    school.teacher.send(None, "end")
    assert backed_up_trials(school) == 13
    assert '"base64"' not in student.heard
