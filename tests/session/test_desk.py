"""The teacher's desk: restarts, the next class, past classes, edits and the preview."""

import base64
import io
import json
import os
import shutil
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from tabletop_widgets import folders
from tabletop_widgets.engine import OVER
from tabletop_widgets.i18n.catalogues import preferred
from tabletop_widgets.server.classes import plan_of
from tabletop_widgets.session.desk import schema
from tabletop_widgets.session.desk.desk import Desk
from tabletop_widgets.session.live.identities import held_section
from tabletop_widgets.session.protocol import Delivery
from tabletop_widgets.session.schema import Request
from tabletop_widgets.session.store import Store
from tabletop_widgets.session.wire import Wire
from tests.session.test_class_record import COINS_2, question
from tests.session.test_live_class import FIXTURES
from tests.widgets.page import unpacked

SIX = "What is the chanse of a six?"


class Page:
    """A page that has just been loaded."""

    def __init__(self, session, token):
        self.session, self.heard = session, []
        self.person = session.guest(token) or session.newcomer(token)
        session.attach(self.person, lambda delivery: self.heard.append(delivery.content))

    @property
    def frame(self):
        return self.session.frame(self.person)

    def send(self, type, **fields):
        lesson, known = self.frame.get("lesson", {}), len(self.heard)
        envelope = {name: lesson[name] for name in ("class_id", "version") if name in lesson}
        self.session.receive(self.person, {"type": type} | envelope | fields)
        return next((each for each in self.heard[known:] if "to" in each), {})


class Start:
    """One start of the server."""

    def __init__(self, lesson, port=1, resume=True, wanted=None):
        classes = Store(folders.classes())
        self.desk = Desk(plan_of(lesson), classes, resume, port if wanted is None else wanted)
        self.desk.address.port = port
        self.desk.open(lambda seconds, job: None)
        self.desk.start()

    @property
    def teacher(self):
        return Page(self.desk.current, self.desk.token)

    @property
    def notes(self):
        return self.teacher.frame["lesson"]["teacher"]["notes"]

    @property
    def classes(self):
        return self.teacher.send("browse")["classes"]

    def student(self, name):
        return Page(self.desk.current, f"token of {name}")

    def teach(self, name, reply="1/5"):
        (page := self.student(name)).send("join", name=name)
        page.send("reply", block=0, text=reply)
        return self

    def sheet(self, row, name="answers"):
        file = base64.b64decode(self.teacher.send("export", name=row["name"])["file"]["base64"])
        return list(load_workbook(io.BytesIO(file))[name].values)[1:]

    def kill(self):
        self.desk.live.release()

    def stop(self):
        self.desk.close(is_for_good=False)

    def fill_the_disk(self, is_full=True):
        self.desk.live._database._connection.execute(f"PRAGMA query_only = {int(is_full)}")


def write(path, *blocks):
    path.write_text("\n\n".join(["# Mine", *blocks]))
    return path


@pytest.fixture
def lesson(tmp_path):
    return write(tmp_path / "mine.md", question(SIX))


def names(start):
    return [student.name for student in start.desk.live.roster.admitted]


def age(hours):
    for path in folders.classes().glob("*/*"):
        os.utime(path, (then := path.stat().st_mtime - 3600 * hours, then))


@pytest.mark.parametrize(("hours", "is_asked"), [(11.9, False), (12.1, True)])
def test_a_crashed_class_goes_on_by_itself_for_twelve_hours(lesson, hours, is_asked):
    Start(lesson).teach("Ann").kill()
    age(hours)
    again = Start(lesson)
    assert ("lesson" not in again.student("Ann").frame) == is_asked
    assert is_asked or again.notes["continued"]


@pytest.mark.parametrize("goes_on", [True, False])
def test_a_stopped_class_is_shut_until_the_teacher_chooses(lesson, goes_on):
    (first := Start(lesson).teach("Ann")).stop()
    assert first.desk.live.workbook_path.exists()
    for _ in range(2):  # a start that is not answered changes nothing
        again = Start(lesson)
        for page in again.student("Ann"), again.student("Bo"):
            assert page.send("join", name="Bo")["failed"] and page.send("sync", block=0)["failed"]
            assert page.frame == {"revision": 0, "desk": True} and SIX not in str(page.heard)
        again.stop()
    again = Start(lesson)
    asked = again.teacher.frame["home"]["asking"]
    assert (asked["title"], asked["students"], again.desk.token) == ("Mine", 1, first.desk.token)
    again.teacher.send("reopen", name=asked["name"]) if goes_on else again.teacher.send("begin")
    assert again.student("Ann").frame["lesson"]["phase"] == ("open" if goes_on else "joining")
    assert again.sheet(asked) == [("Ann", SIX, "1/5", "wrong", 1)]
    again.desk.close()
    assert not (last := Start(lesson)).desk.is_asking and not names(last)


def test_a_new_class_is_begun_on_request_and_the_one_before_does_not_come_back(lesson):
    Start(lesson).teach("Ann").kill()
    assert not names(new := Start(lesson, resume=False))
    new.teach("Bo").desk.close()
    assert not names(Start(lesson))


def test_of_two_crashed_classes_the_port_decides_or_else_the_teacher(lesson):
    for start in Start(lesson, 1).teach("Ann"), Start(lesson, 2).teach("Bo"):
        start.kill()
    assert (unsure := Start(lesson, 2, wanted=0)).desk.is_asking
    unsure.stop()
    first, second = Start(lesson, 1), Start(lesson, 2)
    assert (names(first), names(second)) == (["Ann"], ["Bo"])
    assert first.notes["continued"] and second.notes["continued"]


def test_a_crashed_class_is_asked_about_once_another_lesson_has_had_its_port(lesson):
    Start(lesson).teach("Ann").kill()
    Start(1).teach("Bo").desk.close()
    assert Start(lesson).desk.is_asking


def test_the_same_start_goes_on_with_the_lesson_that_was_picked_since(lesson):
    (first := Start(lesson)).teacher.send("begin", lesson="uk/1")
    first.teach("Ann").kill()
    again = Start(lesson)
    assert (again.desk.live.plan.lesson.language.code, names(again)) == ("uk", ["Ann"])
    assert len(list(folders.classes().iterdir())) == 1  # the first had nobody, and left nothing


def test_past_classes_are_labelled_reopened_downloaded_and_deleted(lesson):
    start = Start(lesson).teach("Ann", "1/6")
    start.teacher.send("label", name=start.classes[0]["name"], text=" 7B\n")
    start.teacher.send("end")
    assert start.teacher.frame["home"]["kept"].endswith("class.xlsx")
    start.teacher.send("begin")
    new, old = start.teach("Bo").teach("Cy").classes
    about = [(row["label"], row["students"], row["state"]) for row in (new, old)]
    assert about == [("", 2, "running"), ("7B", 1, "ended")]
    assert time.time() - 600 < old["began"] <= time.time()
    assert start.sheet(old) == [("Ann", SIX, "1/6", "right", 1)]
    assert "End the class" in start.teacher.send("delete", name=new["name"])["notice"]
    start.teacher.send("reopen", name=old["name"])
    assert names(start) == ["Ann"] and [row[0] for row in start.sheet(new)] == ["Bo", "Cy"]
    assert len(start.teacher.send("delete", name=new["name"])["classes"]) == 1
    assert [path.name for path in folders.classes().iterdir()] == [old["name"]]


def test_a_class_is_listed_if_anyone_has_joined_or_the_teacher_has_worked(lesson):
    Start(write(lesson, question(SIX), COINS_2), resume=False).kill()
    (alone := Start(lesson, resume=False)).teacher.send("run", block=1, count=10)
    (other := Start(lesson, resume=False).teach("Ann").teach("Bo")).teacher.send(
        "remove", student=1, removed=True
    )
    alone.kill(), other.kill()
    assert sorted(row["students"] for row in Start(1).classes[1:]) == [0, 1]


def test_the_course_is_in_the_teachers_language_after_their_own_lesson(lesson):
    (teacher := Start(lesson).teacher).session.speak(teacher.person, preferred(["uk"]))
    own, *course = teacher.send("browse")["lessons"]
    assert [card["name"] for card in course] == [f"uk/{n}" for n in range(1, 17)]
    assert own["title"] == "Mine" and all(card["picture"] and card["summary"] for card in course)


def test_only_the_teacher_reaches_the_desk(lesson):
    start = Start(lesson).teach("Ann")
    fields = {"name": start.classes[0]["name"], "lesson": "1", "text": "x"}
    kinds = [each for each in Request.__subclasses__() if each.__module__ == schema.__name__]
    for _ in "during a class", "after it":
        for page in start.student("Ann"), start.student("Bo"):
            notices = {page.send(kind.type(), **fields)["notice"] for kind in kinds}
            assert notices == {"That cannot be done from this page."}
        start.desk.live.close()


def test_only_the_hosts_file_is_run_and_only_a_class_is_deleted(lesson, tmp_path):
    mark = tmp_path / "ran"
    other = write(tmp_path / "other.md", question(SIX), f"```python\nopen({str(mark)!r}, 'w')\n```")
    Start(other).teach("Ann").kill()
    mark.unlink()
    start = Start(lesson).teach("Bo")
    _, old = start.classes
    for kind in "begin", "preview":
        assert start.teacher.send(kind, lesson=str(other))["failed"]
    assert "start with that lesson" in start.teacher.send("reopen", name=old["name"])["notice"]
    assert start.sheet(old) == [("Ann", SIX, "1/5", "wrong", 1)] and not mark.exists()
    for name in "", ".", "..":
        assert start.teacher.send("delete", name=name)["failed"]
    assert len(start.classes) == 2 and names(start) == ["Bo"]


def test_a_class_that_runs_on_another_server_is_left_alone(lesson):
    running = Start(lesson).teach("Ann")
    other = Start(lesson, 2)
    for kind in "delete", "reopen":
        assert (
            "another server" in other.teacher.send(kind, name=running.classes[0]["name"])["notice"]
        )


@pytest.mark.parametrize("name", ["11", "2-uk"])
def test_an_ended_class_of_the_release_is_downloaded_and_reopened(lesson, name):
    released = FIXTURES / "classes.8672602"
    shutil.copytree(released / name, folder := folders.classes() / name, copy_function=shutil.copy)
    record = json.loads((folder / "class.json").read_text())
    (folder / "class.json").write_text(json.dumps(record | {"ended": True}))
    expected = json.loads((released / "expected.json").read_text(encoding="utf-8"))[name]
    start = Start(lesson)
    _, old = start.classes
    assert [list(row) for row in start.sheet(old)] == expected["answers"][1:]
    start.teacher.send("reopen", name=name)
    assert start.desk.live.workbook.results() == expected["results"]
    assert old["students"] == start.classes[0]["students"] > 0


def test_a_damaged_class_is_named_and_can_be_deleted(lesson):
    Start(lesson).teach("Ann").kill()
    (file,) = folders.classes().glob("*/class.sqlite")
    file.write_bytes(b"nonsense" * 99)
    start = Start(lesson)
    assert file.parent.name in start.notes["trouble"] and start.classes[1]["state"] == "damaged"
    start.teacher.send("delete", name=file.parent.name)
    assert not file.exists()


def test_the_teacher_is_told_when_a_delete_or_a_label_fails(lesson, monkeypatch):
    (start := Start(lesson).teach("Ann")).teacher.send("end")
    (old,) = start.classes
    (folders.classes() / old["name"] / "label.txt").mkdir()
    assert start.teacher.send("label", name=old["name"], text="7B")["failed"]
    monkeypatch.setattr(shutil, "rmtree", lambda *_, **__: None)
    assert "could not be deleted" in start.teacher.send("delete", name=old["name"])["notice"]


def test_work_that_the_disk_refused_can_be_downloaded_during_the_next_class(lesson):
    start = Start(lesson).teach("Ann")
    start.fill_the_disk()
    (start.desk.live.store.folder / "class.xlsx").mkdir()
    start.teach("Bo").teacher.send("begin")
    assert "could not be written" in start.notes["trouble"]
    old = start.classes[1]
    assert [row[0] for row in start.sheet(old)] == ["Ann", "Bo"]
    start.teacher.send("reopen", name=old["name"])
    assert names(start) == ["Ann", "Bo"]


def test_an_edit_is_taken_once_the_file_is_still_and_a_broken_one_is_not(lesson):
    start, mended = Start(lesson).teach("Ann"), SIX.replace("chanse", "chance")
    first = start.desk.live
    for broken in "```teacher\nA note\n```", "```python\nraise SystemExit\n```":
        write(lesson, question(SIX), broken)
        start.desk.watch(), start.desk.watch()
        assert "mine.md, line " in start.notes["trouble"] and start.desk.current is first
    write(lesson, "Half saved")
    start.desk.watch()
    assert start.desk.current is first
    write(lesson, question("Even?", "1/2"), question(mended))
    start.desk.watch(), start.desk.watch()
    start.student("Ann").send("reply", block=1, text="1/6")
    (row,) = start.classes
    assert [each[1:3] for each in start.sheet(row, "replies")] == [(SIX, "1/5"), (mended, "1/6")]
    assert start.notes == {"continued": False, "trouble": ""}


def test_an_edit_waits_for_a_full_disk(lesson):
    start = Start(lesson).teach("Ann")
    start.fill_the_disk()
    start.teach("Bo")
    write(lesson, question(SIX), "More")
    start.desk.watch(), start.desk.watch()
    assert "must be saved first" in start.notes["trouble"]
    start.fill_the_disk(False)
    start.desk.watch()
    assert names(start) == ["Ann", "Bo"] and "More" in str(start.student("Bo").frame)


def test_an_edit_opens_no_section_that_was_held_back(lesson):
    start = Start(write(lesson, "## One", "## Guess", question(SIX), "## Why", "Secret"))
    start.teach("Ann").teacher.send("hold", section=2)
    write(lesson, "## Guess", question(SIX), "## Why", "Secret")
    start.desk.reload_lesson()
    assert "Guess" in str(frame := start.student("Ann").frame) and "Secret" not in str(frame)


SECTIONS = st.lists(st.sampled_from("ABCDEF"), unique=True).map(lambda titles: ["", *titles])


@settings(derandomize=True)
@given(SECTIONS, SECTIONS, st.data())
def test_whatever_the_edit_a_closed_section_stays_closed(old, new, data):
    held = data.draw(st.integers(0, len(old) - 1))
    assert not {*new[: held_section(old, held, new) + 1]} & {*old[held + 1 :]}
    assert held_section(old, held, old) == held


def test_a_preview_is_a_students_page_that_follows_edits_and_leaves_nothing(lesson):
    start = Start(write(lesson, question(SIX), "```note\nA note\n```"))
    token = start.teacher.send("preview")["token"]
    page = Page(start.desk.preview, token)
    page.send("reply", block=0, text="1/6")
    assert page.heard[-1].get("block") == 0 and "A note" not in str(page.heard)
    assert Page(start.desk.preview, "another").send("join", name="Eve")["failed"]
    write(lesson, question(SIX), "More")
    start.desk.reload_lesson()
    assert "More" in str(Page(start.desk.preview, token).frame)
    assert not names(start) and [start.sheet(row) for row in start.classes] == [[]]
    folder = start.desk.preview.store.folder
    start.stop()
    assert not folder.exists()


@pytest.mark.parametrize("is_running", [True, False])
def test_the_class_stays_where_it_was_when_a_section_is_added(lesson, is_running):
    start = Start(write(lesson, "## Guess", question(SIX), "## Throw", COINS_2, "## End"))
    start.teach("Ann").student("Ann").send("turn", section=1)
    start.teacher.send("hold", section=2)
    start.teacher.send("project", block_number=0)
    write(lesson, "## New", question("Why?"), "## Guess", question(SIX), "## Throw", "## End")
    if is_running:
        start.desk.reload_lesson()
    else:
        start.kill()
        start = Start(lesson)
    controls = start.teacher.frame["lesson"]["teacher"]
    assert (controls["held"], controls["projected"]) == (3, 1)
    assert start.student("Ann").frame["lesson"]["section"] == 2


def test_a_classs_workbook_has_one_name_that_tells_it_from_the_others(lesson):
    start = Start(lesson).teach("Ann")
    name = start.classes[0]["name"]
    start.teacher.send("label", name=name, text="7B")
    files = start.teacher.send("workbook"), start.teacher.send("export", name=name)
    assert {each["file"]["name"] for each in files} == {f"{name[:15]}-7B-Mine.xlsx"}


def test_a_workbook_tells_apart_two_questions_with_one_wording(lesson):
    start = Start(write(lesson, question("Why?"), question("Why?")))
    (ann := start.student("Ann")).send("join", name="Ann")
    ann.send("reply", block=1, text="2")
    for sheet in "answers", "replies":
        assert start.sheet(start.classes[0], sheet)[0][1] == "Why? (2)"


def test_a_finished_game_outlasts_a_kill(lesson):
    def match():
        return start.student("Ann").person.blocks[0].table.match

    start = Start(write(lesson, "```game\nPiglet\n```"))
    start.student("Ann").send("join", name="Ann")
    played = match()
    while played.turn != OVER:
        played.advance() if played.is_automatic else played.play("throw")
    start.kill()
    start = Start(lesson)
    assert (match().turn, len(match().history)) == (OVER, len(played.history))


def test_a_page_that_opens_gets_the_pool_as_it_is_now(lesson):
    start = Start(write(lesson, COINS_2, "```pool\n```"))
    start.student("Ann").send("join", name="Ann")
    start.student("Ann").send("run", block=0, count=10)
    pool = next(each for each in start.student("Ann").heard if each.get("kind") == "pool")
    assert pool["series"][0]["trials"] == 10


def test_a_page_is_sent_the_lessons_text_only_when_that_changes(lesson):
    start, wire = Start(write(lesson, "Words. " * 9, "## Next", "More.")).teach("Ann"), Wire()

    def sent():
        frame = start.student("Ann").frame
        told = wire.told(Delivery(start.student("Ann").person, "frame", frame))
        return json.dumps(list(map(unpacked, filter(None, told["set"].values()))))

    assert "Words." in sent()
    start.teacher.send("switch", name="paused", on=True)
    assert "Words." not in (text := sent()) and "data:" not in text
    start.teacher.send("hold", section=0)
    assert "Words." in (text := sent()) and "More." not in text
