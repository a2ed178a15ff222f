"""The pool counts nobody twice, shows what it is about to add, and can undo whatever it removes."""

import base64
from collections import Counter

import pytest

import tabletop_widgets as tw
from tabletop_widgets.teaching.pools import codes
from tabletop_widgets.teaching.pools.codes import Tally
from tests.widgets.page import Page


def die(title="Die"):
    return Page(tw.experiment(title, tw.Dice(1)))


def code(id, name, *throws):
    return codes.encode(die().table.block.trial, Tally(f"{id:08x}", name, Counter(throws)))


@pytest.fixture
def pool():
    return Page(tw.pool(die().table))


def upload(pool, text):
    pool.send("file", [text.encode() if type(text) is str else text], name="7B.csv")
    pool.send("add")
    return pool.frame["notes"]


def clashes(pool):
    return [
        [(row["name"], row["trials"], row["ticked"]) for row in rows]
        for rows in pool.frame["clashes"]
    ]


def test_a_file_is_shown_before_it_is_added_and_can_be_corrected(pool):
    pool.send("file", [b"name,1,2\nAna,4,5\nBo,3,3\nRazem,7,8"], name="7B.csv")
    (preview,) = pool.frame["uploads"]
    rows = [(row["name"], row["trials"], row["ticked"]) for row in preview["rows"]]
    assert (rows, pool.table.tally) == (
        [("Ana", 9, True), ("Bo", 6, True), ("Razem", 15, False)],
        {},
    )
    pool.send("tick", upload=0, place=0, ticked=False)
    pool.send("tick", upload=0, place=2, ticked=True)
    pool.send("add")
    assert (pool.table.tally, pool.frame["uploads"]) == ({1: 10, 2: 11}, [])


def test_the_teacher_may_say_which_way_a_sheet_lies_or_cancel(pool):
    pool.send("file", [b"name,1,2\nAna,4,5"], name="7B.csv")
    pool.send("reread", upload=0, shape="throws")
    assert pool.frame["uploads"][0]["rows"][0]["counts"] == [0, 0, 0, 1, 1, 0]
    pool.send("cancel")
    pool.send("add")
    assert pool.table.tally == {}


def test_a_bad_file_stops_no_other(pool):
    pool.send("file", [b"name,1,seven\nDi,1,1"], name="bad.csv")
    assert "'seven' is not an outcome here" in upload(pool, "name,1\nAna,2")[-1]
    assert pool.table.tally == {1: 2}


def test_another_experiments_results_are_named(pool):
    pool.send("file", [b"name,experiment,outcome,count\nDi,Coins,h,1"], name="x.csv")
    assert "'Coins'" in pool.frame["uploads"][0]["notes"][0]


def test_an_export_adds_nobody_again(pool):
    upload(pool, "name,1,2\nAna,1,5\nAna,1,5\nBo,0,4")
    pool.send("paste", text=code(1, "", 2, 2))
    for kind in "csv", "xlsx":
        assert "Added 0" in upload(pool, base64.b64decode(pool.send(kind)["file"]["base64"]))[0]
    assert pool.table.tally == {1: 2, 2: 16}


def test_a_corrected_code_counts_and_the_teacher_may_choose_otherwise(pool):
    chat = f"{code(1, 'Ana', 1, 1, 1)} {code(1, 'Ana', 1)} {code(2, 'Bo', 6)}"
    for _ in range(2):
        pool.send("paste", text=chat)
        assert clashes(pool) == [[("Ana", 3, False), ("Ana", 1, True)]]
    pool.send("choose", place=0, ticked=True)
    pool.send("choose", place=1, ticked=False)
    reloaded = Page(tw.pool(die().table))
    reloaded.send("keep", record=pool.frame["record"])
    assert clashes(reloaded) == [[("Ana", 3, True), ("Ana", 1, False)]]
    pool.send("decided")
    pool.send("paste", text=chat)
    assert (pool.table.tally, clashes(pool)) == ({1: 3, 6: 1}, [])


def test_a_corrected_sheet_counts_but_another_class_s_namesake_counts_too(pool):
    upload(pool, "name,1,2\nAna,30,5\nBo,1,4")
    upload(pool, "name,1,2\nAna,3,6\nBo,1,4")
    assert (pool.table.tally, clashes(pool)) == (
        {1: 4, 2: 10},
        [[("Ana", 35, False), ("Ana", 9, True)]],
    )
    upload(pool, "name,1,2\nBo,4,1")
    assert clashes(pool)[1] == [("Bo", 5, True), ("Bo", 5, True)]


def test_a_student_who_starts_again_counts_once(pool):
    student = die()
    for throws in "1 1 1", "2":
        student.send("again")
        student.send("real", text=throws)
        pool.send("paste", text=student.table.code)
    assert (pool.table.tally, len(clashes(pool))) == ({2: 1}, 1)


def test_twins_both_count(pool):
    pool.send("paste", text=f"{code(1, 'Ana', 1)} {code(2, 'Ana', 1)}")
    assert [student["name"] for student in pool.frame["students"]] == ["Ana", "Ana (2)"]


def test_a_student_has_one_alias_in_all_of_a_lessons_experiments():
    first, second = die("First"), die("Second")
    first.send("run", count=1)
    second.send("run", count=1, student={"id": first.frame["student"], "name": ""})
    assert first.frame["alias"] == second.frame["alias"] != ""


@pytest.mark.parametrize("message", [{"type": "remove", "name": "Ana"}, {"type": "again"}])
def test_what_is_removed_can_be_brought_back(pool, message):
    pool.send("paste", text=f"{code(1, 'Ana', 1)} {code(2, 'Bo', 6)}")
    pool.raw(message)
    assert 1 not in pool.table.tally
    pool.send("undo")
    assert pool.table.tally == {1: 1, 6: 1}


def test_clear_my_work_spares_the_pool_and_can_be_undone_after_a_reload():
    student, question = die(), Page(tw.question("Well?", 1))
    pool = Page(tw.pool(student.table))
    student.send("real", text="3")
    pool.send("mine")
    question.send("reply", text="1")
    question.send("clear")
    assert (student.table.tally, question.frame["given"], pool.table.tally) == ({}, "", {3: 1})
    (reloaded := die()).send("keep", record=student.frame["record"])
    question.send("unclear")
    assert (reloaded.table.tally, question.frame["given"]) == ({3: 1}, "1")


def test_a_full_pool_says_who_is_left_out(pool):
    notes = upload(pool, "name,1\n" + "".join(f"P{n},1\n" for n in range(501)))
    assert (notes[1], pool.table.tally) == (
        "P500 is left out: the limit is 500 students.",
        {1: 500},
    )
