"""The teacher's record of a class, through edits, restarts, other classes and a full disk."""

import base64
import io
import json
import shutil
import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

import tabletop_widgets as tw
from tests.session.test_live_class import (
    COINS,
    EXAMPLE,
    FIXTURES,
    NUMBER,
    POOL,
    WRITTEN,
    School,
    plan,
    trials,
)

EXPLAIN = "```question\nExplain your answer.\nwritten: yes\n```"
COINS_2 = "```experiment\nHeads\ncoins: 2\n```"


def question(wording, answer="1/6"):
    return f"```question\n{wording}\nanswer: {answer}\n```"


def downloaded(school):
    return io.BytesIO(base64.b64decode(school.teacher.send(None, "workbook")["file"]["base64"]))


def sheet(school, name):
    return list(load_workbook(downloaded(school))[name].values)[1:]


def thrown(school):
    """How many trials each student has in each experiment, as the workbook is read back."""
    frame = tw.read_results(downloaded(school))
    return frame.groupby(["name", "experiment"])["count"].sum().to_dict()


@pytest.fixture
def taught(tmp_path):
    """Starts the same class again, with a lesson of these blocks. Returns it, and Ann's tablet."""
    schools = []

    def teach(*blocks):
        if schools:
            schools[-1].kill()
        (path := tmp_path / "lesson.md").write_text("\n\n".join(["# Mine", *blocks]))
        schools.append(school := School(lesson=path, folder=tmp_path / "class"))
        return school, school.join("Ann")

    return teach


def test_a_corrected_typo_keeps_the_answers_with_the_wording_that_was_asked(taught):
    old, new = "What is the chanse of a six?", "What is the chance of a six?"
    taught(question(old))[1].send(0, "reply", text="1/5")
    school, ann = taught(question("And of a five?"), question(new))
    assert (ann[0]["given"], ann[1]["given"]) == ("", "1/5")
    assert sheet(school, "answers") == [("Ann", old, "1/5", "wrong", 1)]
    ann.send(1, "reply", text="1/6")
    assert sheet(school, "answers") == [("Ann", new, "1/6", "right", 2)]
    replies = sheet(school, "replies")
    assert [row[1:4] for row in replies] == [(old, "1/5", "wrong"), (new, "1/6", "right")]
    assert all(isinstance(row[4], datetime) for row in replies)


def test_a_corrected_answer_marks_the_replies_afresh(taught):
    taught(question("A six?", "1/5"))[1].send(0, "reply", text="1/6")
    assert sheet(taught(question("A six?"))[0], "answers") == [("Ann", "A six?", "1/6", "right", 1)]


@pytest.mark.parametrize(
    "other",
    [question("What is the chance of a 5?"), question("What is the chance of no 6?", "5/6")],
)
def test_another_question_gets_no_old_reply_and_the_workbook_keeps_it(taught, other):
    asked = "What is the chance of a 6?"
    taught(question(asked))[1].send(0, "reply", text="1/6")
    school, ann = taught(other)
    assert ann[0]["given"] == ""
    assert sheet(school, "answers") == [("Ann", asked, "1/6", "right", 1)]
    assert taught(question(asked))[1][0]["given"] == "1/6"


def test_two_questions_with_one_wording_are_two_and_a_third_may_come_before_them(taught):
    blocks = question("A six?"), EXPLAIN, question("No six?", "5/6"), EXPLAIN
    _, ann = taught(*blocks)
    ann.send(1, "reply", text="One face of six.")
    ann.send(3, "reply", text="The other five.")
    school, ann = taught(question("Even?", "1/2"), EXPLAIN, *blocks)
    assert [ann[n]["given"] for n in (1, 3, 5)] == ["", "One face of six.", "The other five."]
    assert [row[2] for row in sheet(school, "answers")] == ["One face of six.", "The other five."]


def test_a_changed_experiment_starts_empty_and_the_workbook_keeps_the_old_one_apart(taught):
    school, ann = taught(COINS_2, "```pool\n```")
    ann.send(0, "run", count=10)
    school.join("Bo").send(0, "run", count=10)
    school.teacher.send(1, "remove", name="Bo")
    school.teacher.send(0, "run", count=1)
    school.teacher.send(1, "mine")
    school, ann = taught(COINS_2.replace("2", "3"), "```pool\n```")
    ann.send(0, "run", count=1)
    assert trials(school.teacher[1]) == {"Ann": 1}
    expected = {("Ann", "Heads"): 1, ("Ann", "Heads (2)"): 10, ("Teacher", "Heads (2)"): 1}
    assert thrown(school) == expected


def test_a_page_of_an_earlier_version_of_the_lesson_is_told_and_not_marked(taught):
    _, before = taught(question("A six?"))
    assert taught(question("A six?"))[1].envelope == before.envelope
    school, ann = taught(question("Even?", "1/2"), question("A six?"))
    assert "lesson has changed" in ann.send(0, "reply", text="1/6", **before.envelope)["notice"]
    assert sheet(school, "answers") == []


def test_a_page_of_another_class_can_neither_join_nor_hand_in_its_work():
    (old,) = School("Ann").students
    old.send(COINS, "run", count=10)
    school = School()
    page = school.arrive("token of Ann")
    assert "class has ended" in page.send(None, "join", name="Ann", **old.envelope)["notice"]
    assert not school.teacher.lesson["teacher"]["students"]
    page.send(None, "join", name="Ann")
    page.send(COINS, "keep", record=old[COINS]["record"], **old.envelope)
    school.live.receive(
        page.person, {"type": "keep", "block": COINS, "record": old[COINS]["record"]}
    )
    assert page[COINS]["series"][0]["trials"] == 0


def test_a_browser_keeps_each_students_work_in_each_class_apart():
    scopes = [each.lesson["scope"] for _ in range(2) for each in School("Ann", "", "  ").students]
    assert len(set(scopes)) == 6


def test_nothing_that_reaches_a_page_is_worked_out_from_the_lesson_alone():
    (first,), (second,) = School("Ann").students, School("Ann").students
    assert first[NUMBER]["key"] != second[NUMBER]["key"]
    assert first.lesson["version"] != second.lesson["version"]
    assert plan(EXAMPLE).templates[NUMBER].key.partition("/")[2] not in first.heard


def test_a_copied_answer_is_marked_so_even_after_it_is_hidden_again():
    school = School("Ann", "Bo", "Cy")
    (ann, bo, cy), teacher = school.students, school.teacher
    ann.send(NUMBER, "reply", text="1/2")
    teacher.send(None, "switch", name="free", on=True)
    cy.send(NUMBER, "reply", text="1/4")
    for kind in "reveal", "clear":
        cy.send(NUMBER, kind)
    cy.send(NUMBER, "reply", text="1/2")
    for is_shown in True, False:
        teacher.send(NUMBER, "reveal", shown=is_shown)
    bo.send(NUMBER, "reply", text="1/2")
    copied = "right, after seeing the answer"
    assert [row[3:] for row in sheet(school, "answers")] == [("right", 1), (copied, 1), (copied, 2)]
    assert [row[5] for row in sheet(school, "replies")] == ["no", "yes", "no", "yes"]


def test_a_second_verdict_on_a_mystery_die_is_a_second_try():
    school = School("Ann", lesson=11)
    (ann,) = school.students
    die = next(block for block, frame in ann.frames.items() if frame.get("mystery"))
    ann.send(die, "verdict", text="It is fair")
    ann.send(die, "clear")
    ann.send(die, "verdict", text="It favours 6")
    ((*_, verdict, tries),) = sheet(school, "answers")
    assert verdict.endswith("after seeing the answer") and tries == 2


def test_clear_my_work_takes_nothing_from_the_teacher_and_bringing_it_back_doubles_nothing():
    school = School("Ann")
    (ann,) = school.students
    ann.send(COINS, "run", count=10)
    ann.send(WRITTEN, "reply", text="Two ways.")
    ann.send(COINS, "clear")
    assert [row[2] for row in sheet(school, "answers")] == ["Two ways."]
    assert school.teacher[WRITTEN]["answered"] == 1
    assert sum(row[3] for row in sheet(school, "cleared")) == 10
    ann.send(COINS, "unclear")
    assert thrown(school) == {("Ann", "Heads in two tosses"): 10}
    assert len(sheet(school, "replies")) == 1
    assert "cleared" not in load_workbook(downloaded(school))
    ann.send(COINS, "clear")
    ann.send(COINS, "run", count=1)
    assert thrown(school) == {("Ann", "Heads in two tosses"): 1}


def test_a_question_takes_only_so_many_replies():
    school = School("Ann")
    replies = [school.students[0].send(WRITTEN, "reply", text=f"{n}") for n in range(201)]
    assert "at most 200" in replies[-1]["notice"] and sheet(school, "answers")[0][-1] == 200


def test_a_student_who_starts_again_still_counts_after_a_kill(tmp_path):
    old = School("Ann", folder=tmp_path)
    old.students[0].send(COINS, "run", count=10)
    old.teacher.send(POOL, "remove", name="Ann")
    old.students[0].send(COINS, "again")
    old.students[0].send(COINS, "run", count=1)
    old.kill()
    assert trials(School(folder=tmp_path).teacher[POOL]) == {"Ann": 1}


def test_a_class_that_is_stopped_writes_its_workbook(tmp_path):
    school = School("Ann", folder=tmp_path)
    school.students[0].send(COINS, "run", count=10)
    school.live.close(is_for_good=False)
    assert tw.read_results(tmp_path / "class.xlsx")["count"].sum() == 10
    assert school.students[0].send(COINS, "run", count=1)["failed"]


def test_a_workbook_that_cannot_be_written_is_not_named_and_goes_to_the_teachers_page(
    tmp_path, monkeypatch
):
    def cut_short(path, content):
        path.write_text("PK")
        raise OSError(28, "No space left on device")

    school = School("Ann", folder=tmp_path)
    school.students[0].send(COINS, "run", count=10)
    monkeypatch.setattr(Path, "write_bytes", cut_short)
    school.teacher.send(None, "end")
    controls = school.teacher.lesson["teacher"]
    assert controls["kept"] == "" and "could not be written" in controls["warning"]
    assert not list(tmp_path.glob("class.xlsx*"))
    backup = io.BytesIO(base64.b64decode(controls["backup"]["base64"]))
    assert tw.read_results(backup)["count"].sum() == 10


def refuse_writes(school, is_refused):
    school.live._database._connection.execute(f"PRAGMA query_only = {int(is_refused)}")


def test_the_warning_of_a_full_disk_goes_only_when_everyones_work_is_written(tmp_path):
    school = School("Ann", "Bo", folder=tmp_path)
    ann, bo = school.students
    refuse_writes(school, True)
    ann.send(COINS, "run", count=10)
    assert "not being saved" in school.teacher.lesson["teacher"]["warning"]
    refuse_writes(school, False)
    bo.send(COINS, "run", count=1)
    assert school.teacher.lesson["teacher"]["warning"] == ""
    school.kill()
    assert trials(School(folder=tmp_path).teacher[POOL]) == {"Ann": 10, "Bo": 1}


def test_presses_from_many_threads_are_all_written(tmp_path):
    def throw(tablet):
        for _ in range(5):
            school.live.receive(tablet.person, message | tablet.envelope)

    school = School(*"ABCDEFGH", folder=tmp_path)
    message = {"type": "run", "count": 1, "block": COINS}
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(throw, school.students))
    school.kill()
    assert trials(School(folder=tmp_path).teacher[POOL]) == dict.fromkeys("ABCDEFGH", 5)


def test_a_class_has_one_writer_and_no_write_ahead_log(tmp_path):
    school = School("Ann", folder=tmp_path)
    with pytest.raises(tw.TabletopError, match="running on another server"):
        School(folder=tmp_path)
    school.kill()
    with closing(sqlite3.connect(tmp_path / "class.sqlite")) as file:
        assert file.execute("PRAGMA journal_mode").fetchone() == ("delete",)


@pytest.mark.parametrize("change", ["PRAGMA user_version = 3", "UPDATE people SET record = '{}'"])
def test_a_newer_or_damaged_class_is_refused_and_left_as_it_is(tmp_path, change):
    School("Ann", folder=tmp_path).kill()
    with closing(sqlite3.connect(path := tmp_path / "class.sqlite", isolation_level=None)) as file:
        file.execute(change)
    content = path.read_bytes()
    with pytest.raises(tw.TabletopError, match="damaged, or from a newer version"):
        School(folder=tmp_path)
    assert path.read_bytes() == content


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(FIXTURES / "classes.8672602" / "example", tmp_path / "class")


def test_the_students_of_a_released_class_find_their_work(released):
    school = School(folder=released, start=False)
    ann, eve = school.arrive("token of Ann"), school.arrive("token of Eve")
    assert (ann[NUMBER]["given"], ann[COINS]["series"][0]["trials"]) == ("1/2", 10)
    assert school.arrive("token of Богдан")[NUMBER]["solution"] and eve.lesson["phase"] == "removed"
    school.teacher.send(None, "remove", student=3, removed=False)
    assert trials(school.teacher[POOL]) == {"Ann": 10, "Богдан": 10, "Eve": 10}


def test_a_damaged_file_of_a_released_class_is_named(released):
    (released / "person-2.json").write_text('{"format": "tabletop-wi')
    school = School(folder=released, start=False)
    assert "person-2.json" in school.teacher.lesson["teacher"]["warning"]
    assert trials(school.teacher[POOL]) == {"Ann": 10}


def test_a_released_class_whose_lesson_has_been_rewritten_keeps_its_replies(released, taught):
    work = json.loads((released / "person-1.json").read_text())["work"].values()
    last = [record.get("code") or record["replies"][-1] for record in map(json.loads, work)]
    school, _ = taught(question("Something else?"))
    assert [row[2] for row in sheet(school, "answers") if row[0] == "Ann"] == last


STEPS = st.tuples(st.sampled_from(["throw", "reply", "kill", "stop", "disk"]), st.integers(0, 1))


@pytest.mark.slow
@settings(max_examples=20)
@given(st.lists(STEPS, min_size=8, max_size=16))
def test_every_acknowledged_press_is_in_the_record_once_under_its_student(steps):
    school, pressed = School("Ann", "Bo"), Counter()
    for count, (step, n) in enumerate(steps):
        name, tablets = ("Ann", "Bo")[n], school.students
        if step == "throw":
            tablets[n].send(COINS, "run", count=1)
        elif step == "reply":
            tablets[n].send(NUMBER, "reply", text=f"{count}/99")
        elif step == "disk":
            refuse_writes(school, n)
        else:
            school.kill() if step == "kill" else school.live.close(is_for_good=False)
            school = School(folder=school.live.store.folder)
            school.students = [school.arrive(f"token of {name}") for name in ("Ann", "Bo")]
            for old, new in zip(tablets, school.students):  # each hands back its browser's copy
                for block in COINS, NUMBER:
                    new.send(block, "keep", record=old[block]["record"], **old.envelope)
        pressed[name, step] += step in ("throw", "reply")
    school.kill()
    found = Counter((row[0], "reply") for row in school.live.workbook.replies()[1:])
    for name, _, _, count in school.live.workbook.results()[1:]:
        found[name, "throw"] += count
    assert found == pressed
