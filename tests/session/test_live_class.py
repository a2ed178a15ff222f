"""A live class with no network, in which time passes only when a test says so."""

import base64
import io
import json
import shutil
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

import tabletop_widgets as tw
from tabletop_widgets import folders
from tabletop_widgets.server.classes import plan_of
from tabletop_widgets.session.blocks import Experiment, Pool, Question, Sampler
from tabletop_widgets.session.live.live_class import LiveClass
from tabletop_widgets.session.live.storage import new_class
from tabletop_widgets.session.schema import Request
from tabletop_widgets.session.store import Store
from tabletop_widgets.teaching.lessons import paper
from tabletop_widgets.teaching.lessons.lesson import COURSE
from tests.teaching.test_course import typed
from tests.widgets.page import Page

EXAMPLE = COURSE.with_name("example.md")
FIXTURES = Path(__file__).parents[1] / "fixtures"
GUESS, COINS, POOL, SEVERAL, NUMBER, WRITTEN, TABLE = range(7)
plan = cache(plan_of)


class Tablet:
    def __init__(self, school, person):
        self.school, self.person = school, person
        self.frames, self.replies, self.heard = {}, [], ""
        school.live.attach(person, self.take)
        self.envelope = {name: self.lesson[name] for name in ("class_id", "version")}

    def take(self, delivery):
        self.heard += (text := json.dumps(delivery.content))
        content = json.loads(text)
        if delivery.kind == "frame":
            self.frames[content.get("block")] = content
        else:
            self.replies.append(content)

    def send(self, block, type, **fields):
        self.replies.clear()
        revision = self.frames.get(block, {}).get("revision", 0)
        message = {"type": type, "revision": revision} | self.envelope | fields
        self.school.live.receive(self.person, message | ({} if block is None else {"block": block}))
        self.school.wait()
        return self.replies[-1] if self.replies else {}

    def __getitem__(self, block):
        return self.frames[block]

    @property
    def lesson(self):
        return self.frames[None]["lesson"]


class School:
    def __init__(self, *names, lesson=EXAMPLE, folder=None, start=True):
        self.jobs = []
        store = Store(folder) if folder else new_class(Store(folders.classes()))
        made = plan(lesson) if lesson in (EXAMPLE, *range(17)) else plan_of(lesson)
        self.live = LiveClass(made, lambda _, job: self.jobs.append(job), store)
        self.live.open()
        self.teacher = Tablet(self, self.live.teacher)
        self.students = [self.join(name) for name in names]
        if start:
            self.teacher.send(None, "start")

    def arrive(self, token):
        return Tablet(self, self.live.guest(token) or self.live.newcomer(token))

    def join(self, name):
        (tablet := self.arrive(f"token of {name}")).send(None, "join", name=name)
        return tablet

    def kill(self):
        """Write nothing more, and let go of the class's file, as a process that dies does."""
        self.live._database.close()

    def wait(self):
        while self.jobs:
            self.jobs.pop(0)()


def trials(pool):
    return {row["name"]: row["trials"] for row in pool["students"]}


def test_students_wait_until_the_lesson_starts_and_never_get_the_notes():
    school = School("Ann", "", start=False)
    ann, nameless = school.students
    assert (ann.lesson["phase"], list(ann.frames)) == ("waiting", [None])
    assert "not open" in ann.send(COINS, "run", count=1)["notice"]
    school.teacher.send(None, "start")
    assert "<mfrac>" in ann.heard and nameless.lesson["name"][-3:].isdigit()
    for private in "spread of guesses", "Two of the four", "three results", school.live.token:
        assert private not in ann.heard
    assert "spread of guesses" in school.teacher.heard


def test_the_pool_fills_as_students_throw():
    school = School("Ann", "Bo")
    (ann, bo), teacher = school.students, school.teacher
    ann.send(COINS, "run", count=10)
    bo.send(COINS, "real", text="2 2 1")
    assert trials(teacher[POOL]) == {"Ann": 10, "Bo": 3}
    assert bo[POOL]["series"][0]["trials"] == 13 and trials(bo[POOL])["You"] == 3
    assert "Ann" not in bo.heard
    assert [s["marks"][COINS] for s in teacher.lesson["teacher"]["students"]] == ["tried"] * 2


def test_the_teacher_sees_the_spread_with_the_known_mistakes_named():
    school = School("Ann", "Bo", "Cy", "Di")
    for student, texts in zip(school.students, [["1/3", "50%"], ["0.33"], ["0,5"], []]):
        for text in texts:
            student.send(NUMBER, "reply", text=text)
    school.students[0].send(WRITTEN, "reply", text="$x$ <b>")
    spread = school.teacher[NUMBER]
    rows = [(r["first"], r["names"], r["right"], r["mistake"][:9]) for r in spread["rows"]]
    assert rows == [(2, ["Bo"], False, "There are"), (1, ["Ann", "Cy"], True, "")]
    assert (spread["answered"], spread["students"]) == (3, 4)
    assert (school.teacher[WRITTEN]["rows"][0]["label"], school.teacher[WRITTEN]["maths"]) == (
        "$x$ <b>",
        {},
    )


def test_hiding_names_hides_them_everywhere_and_the_marks_too():
    school = School("Ann")
    school.students[0].send(NUMBER, "reply", text="1/2")
    school.students[0].send(COINS, "run", count=1)
    school.teacher.send(None, "switch", name="anonymous", on=True)
    assert '"Ann"' not in json.dumps(school.teacher.frames)
    assert not school.teacher[NUMBER]["rows"][0]["right"]
    assert school.live.workbook.results()[1][0] == "Ann"


def test_an_answer_reaches_a_page_only_when_it_is_earned_or_revealed():
    school = School("Ann", "Bo")
    (ann, bo), teacher = school.students, school.teacher
    ann.send(NUMBER, "reply", text="1/4")
    record = json.loads(ann[NUMBER]["record"]) | {"serial": 9, "gave_up": True}
    ann.send(NUMBER, "keep", record=json.dumps(record))
    for block in NUMBER, COINS, POOL:
        assert "teacher will show" in ann.send(block, "reveal", shown=True)["notice"]
    bo.send(NUMBER, "reply", text="1/2")
    assert "Two of the four" in bo.heard and "Two of the four" not in ann.heard
    assert "shares" not in ann.heard
    teacher.send(NUMBER, "reveal", shown=True)
    teacher.send(POOL, "reveal", shown=True)
    assert "Two of the four" in ann[NUMBER]["solution"]
    assert ann[POOL]["exact"]["shares"] == ann[COINS]["exact"]["shares"] == [0.25, 0.5, 0.25]
    teacher.send(POOL, "reveal", shown=False)
    teacher.send(None, "switch", name="free", on=True)
    assert ann[POOL]["exact"] is None
    ann.send(POOL, "reveal", shown=True)
    assert ann[POOL]["exact"] and not bo[POOL]["exact"]


def test_every_button_of_an_experiment_works_on_the_teachers_own_page():
    teacher = School().teacher
    teacher.send(COINS, "run", count=10, student=None)
    teacher.send(COINS, "real", text="1 2", student={"id": "0123abcd", "name": "Ann"})
    assert teacher[COINS]["series"][0]["trials"] == 12
    for kind in "csv", "again", "undo", "workbook", "clear", "unclear":
        assert not teacher.send(COINS, kind).get("failed")
    teacher.send(POOL, "mine")
    assert trials(teacher[POOL]) == {"Teacher": 12}


def test_the_teacher_shows_a_mystery_die_to_everyone():
    school = School("Ann", lesson=11)
    (ann,), teacher = school.students, school.teacher
    die = next(block for block, frame in ann.frames.items() if frame.get("mystery"))
    assert not teacher.send(die, "verdict", text="It is fair").get("failed")
    for is_shown in False, True, False:
        assert not teacher.send(die, "reveal", shown=is_shown).get("failed")
        assert bool(ann[die]["exact"]) == bool(teacher[die]["exact"]) == is_shown
        assert (ann[die]["locked"], teacher[die]["locked"]) == (True, False)


def test_the_teacher_pauses_the_class_and_holds_it_at_a_section():
    school = School(start=False)
    school.teacher.send(None, "hold", section=1)
    school.teacher.send(None, "start")
    ann = school.join("Ann")
    assert "Toss two coins" not in ann.heard and set(ann.frames) == {None, GUESS}
    assert ann.send(NUMBER, "reply", text="1/2")["failed"]
    school.teacher.send(None, "hold", section=None)
    school.teacher.send(None, "switch", name="paused", on=True)
    assert "paused" in ann.send(COINS, "run", count=1)["notice"] and ann.lesson["paused"]
    school.teacher.send(None, "switch", name="paused", on=False)
    assert not ann.send(COINS, "run", count=1).get("failed")


def test_a_stray_result_and_a_student_can_be_removed_and_brought_back():
    school = School("Ann", "Bo")
    (ann, bo), teacher = school.students, school.teacher
    for student in ann, bo:
        student.send(COINS, "run", count=10)
    teacher.send(POOL, "remove", name="Bo")
    bo.send(COINS, "run", count=10)
    assert trials(teacher[POOL]) == {"Ann": 10} and len(school.live.workbook.results()) == 1 + 3
    teacher.send(POOL, "undo")
    teacher.send(None, "remove", student=1, removed=True)
    assert (trials(teacher[POOL]), ann.lesson["parts"]) == ({"Bo": 20}, [])
    assert ann.send(COINS, "run", count=1)["failed"]
    teacher.send(None, "remove", student=1, removed=False)
    teacher.send(POOL, "remove", name="Bo")
    bo.send(COINS, "again")
    bo.send(COINS, "run", count=1)
    assert trials(teacher[POOL]) == {"Ann": 10, "Bo": 1}


def test_a_pasted_code_joins_the_pool_and_counts_once():
    school = School("Ann")
    school.students[0].send(COINS, "run", count=10)
    absent = Page(tw.experiment("Heads in two tosses", tw.Dice(2, (0, 1)), sum))
    absent.send("run", count=1)
    absent.send("name", name="Bo")
    school.teacher.send(
        POOL, "paste", text=f"{absent.table.code} {school.students[0][COINS]['code']}"
    )
    assert trials(school.teacher[POOL]) == {"Ann": 10, "Bo": 1}


def test_the_work_survives_a_kill_and_downloads_as_one_workbook(tmp_path):
    old = School("=Ann", "Bo", folder=tmp_path)
    old.students[0].send(COINS, "real", text="1 1 2")
    old.students[1].send(COINS, "real", text="0")
    old.students[0].send(SEVERAL, "reply", text="HT\nTH")
    old.teacher.send(POOL, "remove", name="Bo")
    old.teacher.send(None, "hold", section=3)
    old.kill()
    new = School(folder=tmp_path, start=False)
    ann = new.arrive("token of =Ann")
    assert (ann[COINS]["code"], new.live.token) == (old.students[0][COINS]["code"], old.live.token)
    assert TABLE not in ann.frames
    book = io.BytesIO(base64.b64decode(new.teacher.send(None, "workbook")["file"]["base64"]))
    assert list(load_workbook(book)["answers"].values)[1] == (
        *("=Ann", "Which outcomes have exactly one head?", "HT; TH", "right", 1),
    )
    book.seek(0)
    frame = tw.read_results(book)
    assert (set(frame["name"]), list(frame["count"])) == ({"=Ann"}, [0, 2, 1])


def test_a_class_folder_of_version_1_opens(tmp_path):
    shutil.copytree(FIXTURES / "live_class.v1", tmp_path / "a")
    school = School(lesson=2, folder=tmp_path / "a", start=False)
    assert [row for row in school.live.workbook.results()[1:] if row[3]] == [
        ["Ann", "The sum of two dice", 7, 2],
        ["Ann", "The sum of two dice", 12, 1],
    ]
    assert school.live.workbook.answers()[1] == [
        "Ann",
        "Which sum would you choose?",
        "7",
        "noted",
        1,
    ]
    assert school.arrive("token of Ann").lesson["phase"] == "open"


def test_a_game_can_be_played_against_a_classmate():
    school = School("Ann", "Bo", "Cy")
    ann, bo, cy = school.students
    ann.send(None, "offer", table=TABLE)
    assert bo.lesson["tables"][str(TABLE)]["offers"] == [[1, "Ann"]]
    bo.send(None, "accept", table=TABLE, student=1)
    assert cy.send(None, "accept", table=TABLE, student=1)["failed"]
    ann.send(TABLE, "move", move="throw")
    assert [seat["name"] for seat in bo[TABLE]["seats"]] == ["Ann", "Bo"]
    assert (bo[TABLE]["step"], cy[TABLE]["step"]) == (1, 0)
    ann.send(None, "alone", table=TABLE)
    assert (ann[TABLE]["step"], bo[TABLE]["seats"][0]["bot"]) == (0, True)


@pytest.mark.parametrize("number", range(1, 17))
def test_a_student_finishes_the_lesson_and_it_prints(number):
    school = School("Ann", lesson=number)
    (ann,), templates = school.students, plan(number).templates
    for block, template in enumerate(templates):
        if isinstance(template, Question):
            problem = template.problem
            guess = problem.choices[0] if problem.choices else "10"
            ann.send(block, "reply", text=typed(problem.answer) if problem.right else guess)
            assert ann[block]["verdict"] in ("right", "noted")
        elif isinstance(template, Experiment):
            ann.send(block, "run", count=10)
            if ann[block]["mystery"]:
                ann.send(block, "verdict", text="It is fair")
        elif isinstance(template, Pool):
            assert trials(school.teacher[block]) == {"Ann": 10}
            assert not ann.send(block, "simulate").get("failed")
        elif isinstance(template, Sampler):
            ann.send(block, "run", count=10)
            assert ann[block]["count"] == 10
        else:
            assert ann[block]["items"]
    assert sum(map(bool, school.teacher.lesson["teacher"]["students"][0]["marks"])) == len(
        plan(number).tasks
    )
    assert "Copy my code" not in ann.heard and "show of hands" not in school.teacher.heard
    # A trial of lesson 12 is a whole game, which takes too long by hand.
    assert ("20 trials" if number == 12 else "my tally") in paper.page(plan(number).lesson)


TEACHERS = ["start", "switch", "hold", "remove", "workbook", "print", "end", "origin"]


@pytest.mark.parametrize(
    ("block", "kind"),
    [*((None, kind) for kind in TEACHERS), *((POOL, kind) for kind in ("paste", "xlsx", "remove"))],
)
def test_a_student_cannot_act_as_the_teacher(block, kind):
    assert (
        School("Ann").students[0].send(block, kind)["notice"]
        == "That cannot be done from this page."
    )


METHODS = [getattr(cls, n) for cls in (LiveClass, Experiment, Pool, Question) for n in dir(cls)]
SCHEMAS = "session", "hosts", "live", "blocks"
KINDS = sorted(
    {each.type() for each in Request.__subclasses__() if each.__module__.split(".")[-2] in SCHEMAS}
)
VALUES = st.sampled_from([None, True, 1, TABLE, -1, 0.5, "", "1/3", "TW1-", [], {}])
FIELDS = dict.fromkeys(("text", "count", "name", "table", "student", "shown", "record"), VALUES)
BLOCKS = st.sampled_from([None, *range(-1, 8), "a", True])


@given(
    st.lists(st.tuples(BLOCKS, st.sampled_from(KINDS), st.fixed_dictionaries(FIELDS)), min_size=9)
)
def test_no_messages_from_a_student_reach_an_answer_or_anothers_work(messages):
    school = School("Ann", "Bo")
    ann, bo = school.students
    bo.send(COINS, "run", count=10)
    for block, kind, fields in messages:
        assert "Error" not in ann.send(block, kind, **fields).get("notice", "")
    assert trials(school.teacher[POOL])["Bo"] == 10
    assert "shares" not in ann.heard and "Two of the four" not in ann.heard
    school.kill()
