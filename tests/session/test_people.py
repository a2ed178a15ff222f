"""Who is who in a class, the games that it keeps, and its heavy presses."""

import base64
from threading import Thread
from unittest.mock import Mock

import pytest

from tabletop_widgets.analysis.sampling import forecast
from tabletop_widgets.bots import solved
from tabletop_widgets.session.table.screen import Screen
from tabletop_widgets.teaching.experiments.trials import Trial
from tests.session.test_class_record import sheet, thrown
from tests.session.test_live_class import COINS, NUMBER, POOL, TABLE, WRITTEN, School, trials

HEADS = "Heads in two tosses"


def restarted(school):
    school.kill()
    return School(folder=school.live.store.folder, start=False)


def claims(school):
    return school.teacher.lesson["teacher"]["claims"]


def second_ann(school):
    (tablet := school.arrive("second")).send(None, "join", name="Ann", is_new=True)
    return tablet


def test_a_name_gives_no_work_until_the_teacher_agrees_and_the_old_tablet_is_signed_out():
    school = School("Ann")
    school.students[0].send(WRITTEN, "reply", text="My essay.")
    school.teacher.send(None, "switch", name="locked", on=True)
    tablet = school.arrive("new")
    assert tablet.send(None, "join", name="ANN")["namesake"] == "Ann"
    tablet.send(None, "claim", name="ANN")
    assert claims(school) == [{"number": tablet.lesson["claim"], "name": "ANN", "student": 1}]
    assert tablet.send(None, "settle", claim=1, person=1)["failed"]
    school.teacher.send(None, "settle", claim=1)
    assert "said no" in tablet.heard and "claim" not in tablet.lesson
    tablet.send(None, "claim", name="")
    assert "My essay" not in tablet.heard and claims(school)[0]["student"] is None
    assert school.teacher.send(None, "settle", claim=2, person=0)["failed"]
    school.teacher.send(None, "settle", claim=2, person=1)
    school = restarted(school)
    assert school.arrive("new")[WRITTEN]["given"] == "My essay."
    assert school.arrive("token of Ann").lesson["phase"] == "joining"


def test_a_claim_shows_no_name_on_the_projector():
    school = School("Ann")
    school.teacher.send(None, "switch", name="anonymous", on=True)
    school.arrive("new").send(None, "claim", name="Ann")
    assert claims(school) == [{"number": 1, "name": "", "student": 1}]


def test_a_removed_students_browser_joins_again_only_if_the_teacher_lets_it():
    school = School("Eve", "Ann")
    eve = school.students[0]
    school.teacher.send(None, "remove", student=1, removed=True)
    assert eve.send(None, "join", name="Eve", is_new=True)["failed"]
    eve.send(None, "claim", name="Ann")
    assert claims(school)[0]["student"] == 1
    school.teacher.send(None, "settle", claim=1, person=2)
    assert school.arrive("token of Eve").lesson["phase"] == "joining"


@pytest.mark.parametrize("is_restarted", [False, True])
def test_two_who_are_one_are_joined_with_nothing_lost_or_doubled(is_restarted):
    school = School("Ann")
    first, second = school.students[0], second_ann(school)
    first.send(COINS, "real", text="0 1"), second.send(COINS, "real", text="1 2 2")
    second.send(NUMBER, "reply", text="1/3"), first.send(NUMBER, "reply", text="1/2")
    second.send(WRITTEN, "reply", text="Two ways.")
    old = [dict(each[COINS]) for each in (first, second)]
    school.teacher.send(None, "merge", student=2, into=1)
    school = restarted(school) if is_restarted else school
    ann, teacher = school.arrive("second"), school.teacher
    for each in old:
        ann.send(COINS, "keep", record=each["record"])
        teacher.send(POOL, "paste", text=each["code"])
    ann.send(COINS, "real", text="0")
    assert [(row[0], row[3]) for row in sheet(school, "results")] == [("Ann", 2)] * 3
    assert [row[2:] for row in sheet(school, "answers")] == [
        ("1/2", "right", 2),
        ("Two ways.", "noted", 1),
    ]
    assert (ann[NUMBER]["given"], ann[WRITTEN]["given"]) == ("1/2", "Two ways.")
    assert [each["name"] for each in teacher.lesson["teacher"]["students"]] == ["Ann"]
    assert teacher.send(None, "remove", student=2, removed=False)["failed"]


def test_a_result_code_counts_for_one_student_only():
    (earlier,) = School("Cy").students
    earlier.send(COINS, "run", count=1)
    school = School("Ann", "Bo")
    ann, bo = school.students
    ann.send(COINS, "run", count=10)
    code = ann[COINS]["code"]
    assert "Another student" in second_ann(school).send(COINS, "code", text=code)["notice"]
    ann.send(COINS, "again")
    assert bo.send(COINS, "code", text=code)["failed"]
    assert ann.send(COINS, "code", text=code)["accepted"]
    assert bo.send(COINS, "code", text=earlier[COINS]["code"])["accepted"]
    assert ann.send(COINS, "code", text=earlier[COINS]["code"])["failed"]
    school.teacher.send(POOL, "paste", text=f"{code} {earlier[COINS]['code']}")
    assert school.teacher[POOL]["notes"][0] == "Added 0 students."
    file = base64.b64decode(school.teacher.send(POOL, "csv")["file"]["base64"])
    upload = {"block": POOL, "type": "file", "name": "class.csv", **school.teacher.envelope}
    school.live.receive(school.live.teacher, upload, [file])
    school.teacher.send(POOL, "add")
    assert thrown(school) == {("Ann", HEADS): 10, ("Bo", HEADS): 1}


def test_a_code_that_the_teacher_has_added_gives_way_to_the_student_who_brings_it_back():
    (earlier,), school = School("Cy").students, School("Ann")
    earlier.send(COINS, "run", count=10)
    school.teacher.send(POOL, "paste", text=earlier[COINS]["code"])
    second = second_ann(school)
    second.send(COINS, "code", text=earlier[COINS]["code"])
    school.students[0].send(COINS, "run", count=1)
    school.teacher.send(None, "merge", student=2, into=1)
    assert thrown(school) == {("Ann", HEADS): 11}


def position(tablet):
    frame = tablet[TABLE]
    return frame["step"], frame["items"], [seat["name"] for seat in frame["seats"]]


def test_games_alone_and_with_a_classmate_survive_a_kill():
    school = School("Ann", "Bo", "Cy", "Di")
    ann, bo, cy, _ = school.students
    ann.send(None, "offer", table=TABLE)
    bo.send(None, "accept", table=TABLE, student=1)
    revisions = [each[TABLE]["revision"] for each in (ann, cy)]
    ann.send(TABLE, "move", move="throw"), cy.send(TABLE, "move", move="throw")
    before = list(map(position, school.students))
    assert [step for step, *_ in before] == [1, 1, 1, 0]
    school = restarted(restarted(school))
    ann, bo, cy, _ = tablets = [school.arrive(f"token of {n}") for n in ("Ann", "Bo", "Cy", "Di")]
    for tablet, revision in zip((ann, cy), revisions):  # a page sends its last move again
        tablet.send(TABLE, "move", move="throw", revision=revision)
    assert list(map(position, tablets)) == before
    ann.send(None, "alone", table=TABLE)
    school = restarted(school)
    ann, bo = school.arrive("token of Ann"), school.arrive("token of Bo")
    assert (ann[TABLE]["step"], bo[TABLE]["seats"][0]["bot"]) == (0, True)
    bo.send(None, "alone", table=TABLE)
    assert not school.live.store.newest("games/*/shared/*")


def test_a_game_follows_its_student_through_a_merge_and_its_table_through_an_edit(tmp_path):
    (path := tmp_path / "lesson.md").write_text("# Mine\n\n```game\npiglet\n```")
    school = School("Ann", lesson=path, folder=tmp_path / "class")
    second_ann(school).send(0, "move", move="throw")
    school.teacher.send(None, "merge", student=2, into=1)
    assert school.arrive("second")[0]["step"] == 1
    school.kill()
    path.write_text("# Mine\n\n```game\ngoose\n```\n\n```game\npiglet\n```")
    ann = School(lesson=path, folder=tmp_path / "class").arrive("second")
    assert (ann[0]["step"], ann[1]["step"]) == (0, 1)


def test_the_tables_of_a_class_share_the_graph_of_their_odds(tmp_path, monkeypatch):
    (path := tmp_path / "lesson.md").write_text("# Mine\n\n```game\ngoose\nplayers: 1\n```")
    monkeypatch.setattr(solved, "_WORK", {})
    monkeypatch.setattr(forecast, "Explorer", explorers := Mock(wraps=forecast.Explorer))
    for student in School("Ann", "Bo", lesson=path).students:
        while (odds := student.send(0, "odds")["odds"])["more"]:
            pass
        assert odds["note"].startswith("Calculated")
    assert explorers.call_count == 1


def test_heavy_presses_wait_their_turn_and_light_ones_do_not():
    school = School("Ann", "Bo")
    ann, bo = school.students

    def press(tablet, block, type, **fields):
        message = {"block": block, "type": type, "revision": 0, **fields, **tablet.envelope}
        school.live.receive(tablet.person, message)

    press(ann, POOL, "simulate")
    assert not ann.replies and len(school.jobs) == 1
    for _ in range(9):
        press(bo, COINS, "run", count=1000)
    assert [each.get("queued") for each in bo.replies] == [True] * 8 + [None]
    assert "still waiting" in bo.replies[-1]["notice"] and len(school.jobs) == 1
    press(bo, COINS, "run", count=1)
    assert bo[COINS]["series"][0]["trials"] == 1
    school.wait()
    assert (ann[POOL]["series"][1]["trials"], trials(school.teacher[POOL])) == (10**4, {"Bo": 8001})


@pytest.mark.parametrize(
    ("block", "kind", "slow"),
    [
        (POOL, "simulate", (Trial, "many")),
        (COINS, "run", (Trial, "many")),
        (TABLE, "hint", (Screen, "hint")),
    ],
)
def test_a_student_can_answer_while_their_own_heavy_press_runs(block, kind, slow, monkeypatch):
    (ann,), work = (school := School("Ann")).students, getattr(*slow)
    reply = {"block": NUMBER, "type": "reply", "text": "1/2", **ann.envelope}
    seen = []

    def answering_meanwhile(*arguments):
        (thread := Thread(target=school.live.receive, args=(ann.person, reply))).start()
        thread.join(10)
        seen.append(ann[NUMBER]["given"])
        return work(*arguments)

    monkeypatch.setattr(*slow, answering_meanwhile)
    ann.send(block, kind, count=1000)
    assert seen == ["1/2"]
