"""Teachers' own sheets are read right, or get a warning that names the cause."""

import io
import warnings
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tests.teaching.test_files import workbook
from tests.widgets.page import Page

SHEETS = Path(__file__).parents[1] / "fixtures" / "sheets"
CLASS = dict(zip(range(1, 7), (10, 11, 9, 10, 11, 9)))
CLEAN = "Name,1,2,3,4,5,6\nAnn,3,4,2,5,1,5\nBo,6,2,3,3,4,2\nCy,1,5,4,2,6,2\n"
# Each sheet's tally, and the words of its warning where it must have one.
SAMPLES = {
    "class-average.csv": (CLASS, "Class average"),
    "first-last-short.csv": (CLASS, ""),
    "gforms-resubmit.csv": (CLASS, "repeats row 4"),
    "gforms-uk.csv": (CLASS, ""),
    "long-result-count.csv": ({1: 9, 2: 6}, ""),
    "merged-header.xlsx": (CLASS, ""),
    "names-el-cp1253.csv": (CLASS, "read as cp1253"),
    "names-pl-cp1250.csv": (CLASS, "read as cp1250"),
    "per-throw-result.csv": ({1: 1, 3: 1, 5: 1, 6: 1}, "one throw"),
    "row-number-No.csv": (CLASS, ""),
    "summary-sheet.xlsx": (CLASS, "'Summary' only adds up"),
    "throws-column.csv": (CLASS, ""),
    "total-row-class-total.csv": (CLASS, ""),
    "total-summe-stale.csv": (CLASS, "'Summe', is nearly the sum"),
    "total-then-expected.csv": (CLASS, "Expected frequency"),
    "total-top-razem.csv": (CLASS, "'Razem', is the sum"),
    "transposed-face.csv": (CLASS, ""),
}
# Only the experiment's outcomes settle these.
POOLED = {
    "gforms-howmany.csv": (CLASS, "are questions"),
    "throws-across-numbered.csv": ({1: 1, 2: 2, 3: 1, 4: 1, 5: 2, 6: 3}, "“Throw 1”"),
}


def read(raw, **more):
    with warnings.catch_warnings(record=True, action="always") as heard:
        frame = tw.read_results(io.BytesIO(raw.encode() if type(raw) is str else raw), **more)
    return frame, " ".join(str(warning.message) for warning in heard)


def tally(frame):
    return {int(outcome): n for outcome, n in frame.groupby("outcome")["count"].sum().items()}


def pool_with(raw, source=None, outcome=None):
    page = Page(tw.pool(tw.experiment("Ours", source or tw.Dice(1), outcome)))
    page.send("file", [raw.encode() if type(raw) is str else raw], name="7B")
    return page


def pooled(*arguments):
    (page := pool_with(*arguments)).send("add")
    return page.table.tally


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_read_right(name):
    (frame, warning), (wanted, words) = read((SHEETS / name).read_bytes()), SAMPLES[name]
    assert tally(frame) == wanted
    assert words in warning if words else warning == ""
    assert frame["name"].nunique() == (3 if wanted == CLASS else 2)


@pytest.mark.parametrize("name", POOLED)
def test_a_sample_that_is_in_doubt_says_so(name):
    try:
        said = read((SHEETS / name).read_bytes())[1]
    except tw.TabletopError as refusal:
        said = str(refusal)
    assert POOLED[name][1] in said


@pytest.mark.parametrize("name", SAMPLES | POOLED)
def test_the_pool_reads_every_sample_right(name):
    assert pooled((SHEETS / name).read_bytes()) == (SAMPLES | POOLED)[name][0]


@pytest.mark.parametrize(("name", "first"), [("pl-cp1250", "Łukasz Wójcik"), ("el-cp1253", None)])
def test_a_guessed_code_page_can_be_overridden(name, first):
    raw, page = (SHEETS / f"names-{name}.csv").read_bytes(), name[3:]
    first = first or raw.decode(page).splitlines()[1].split(";")[0]
    frame, warning = read(raw, encoding=page)
    assert (frame["name"][0], warning) == (first, "")
    (pool := pool_with(raw)).send("reread", upload=0, encoding=page)
    assert pool.frame["uploads"][0]["rows"][0]["name"] == first


@pytest.mark.parametrize(
    "sheet",
    [
        CLEAN + "Yhteensä,10,11,9,10,11,9\nOdotettu,10,10,10,10,10,10",
        CLEAN + "Yhteensä,10,11,9,10,11,9\nKeskiarvo,3,4,3,3,4,3",
        CLEAN + "Yhteensä,10,11,9,10,12,9",
        CLEAN + "Odotettu,10,10,10,10,10,10",
        CLEAN.replace("Cy", "Ryhmä A,9,6,5,8,5,7\nCy"),
        CLEAN.replace("Name", "Sum"),
        CLEAN.replace("Name", "Nro,Nimi")
        .replace("Ann", "1,Ann")
        .replace("Bo", "2,Bo")
        .replace("Cy", "3,Cy"),
        CLEAN.replace("\n", ",20\n").replace("6,20", "6,Heitot", 1),
        CLEAN.replace("\n", ",ok\n").replace("6,ok", "6,Huom", 1),
        (SHEETS / "transposed-face.csv").read_text() + "Total,20,20,20",
    ],
)
def test_the_structure_tells_in_any_language(sheet):
    assert tally(read(sheet)[0]) == pooled(sheet) == CLASS


@pytest.mark.parametrize(
    ("sheet", "wanted"),
    [
        ("Silmäluku,Ann,Bo\n1,3,6\n2,4,2\n3,2,3", {1: 9, 2: 6, 3: 5}),
        ("Nimi,Tulos,Määrä\nAnn,1,3\nAnn,2,4\nBo,1,6", {1: 9, 2: 4}),
        ("Nimi,Tulos\nAnn,3\nAnn,5\nBo,3", {3: 2, 5: 1}),
        ("Name,1,2,3,4,5,6,7\nAnn,1,1,2,2,3,3,6", {1: 2, 2: 2, 3: 2, 6: 1}),
    ],
)
def test_the_outcomes_tell_which_way_a_sheet_lies_and_without_them_it_is_refused(sheet, wanted):
    assert pooled(sheet) == wanted
    if "7" not in sheet:
        with pytest.raises(tw.TabletopError, match=r"Head that column|has the name of"):
            read(sheet)


def test_sums_down_the_side_and_throws_across():
    sums = "Sum,Ann,Bo\n" + "".join(f"{n},1,{n}\n" for n in range(2, 13))
    assert tally(read(sums)[0]) == {n: n + 1 for n in range(2, 13)}
    assert tally(read("Name,Throw 1,Throw 2\nAnn,6,6\nBo,1,")[0]) == {1: 1, 6: 2}
    assert tally(read("Name,Throw,Result\nAnn,1,6\nAnn,2,6")[0]) == {6: 2}


@given(st.integers().map(Random), st.integers(1, 35), st.sampled_from([10, 20, 60, 1000]))
def test_a_real_class_loses_no_student(rng, students, throws):
    counts = [[rng.randrange(6) for _ in range(throws)].count for _ in range(students)]
    rows = [[f"Pupil {n}", *map(count, range(6))] for n, count in enumerate(counts)]
    text = "\n".join(",".join(map(str, row)) for row in [["Name", *range(1, 7)], *rows])
    assert read(text)[0]["count"].sum() == students * throws


def test_a_header_from_a_grouped_table_is_pooled_by_its_groups():
    game = tw.game("dead_die", 1)
    columns = pool_with("", game).frame["columns"]
    head = ",".join(["Name", columns[0], columns[1].replace("–", "-"), columns[-1]])
    (page := pool_with(f"{head}\nAnn,5,3,1", game)).send("add")
    counts = page.frame["series"][0]["counts"]
    assert (counts[:2], counts[-1], page.frame["series"][0]["mean"]) == ([5, 3], 1, None)
    again = pool_with("", game)
    assert not again.send("keep", record=page.frame["record"]).get("failed")
    assert again.table.tally == page.table.tally


def test_a_workbook_of_codes_and_counts_loses_neither():
    own = Page(tw.experiment("Ours", tw.Dice(1)))
    own.send("real", text="6")
    book = workbook(codes=[["Your code"], [own.table.code]], counts=[["Name", 1, 2], ["Bo", 3, 4]])
    assert pooled(book) == {1: 3, 2: 4, 6: 1}


def test_rows_with_no_name_take_linear_work(monkeypatch):
    from tabletop_widgets.teaching.files import summaries, totals

    added, usual = [], totals.sum_of
    for module in summaries, totals:
        monkeypatch.setattr(module, "sum_of", lambda rows: added.append(len(rows)) or usual(rows))
    assert len(read("Name,a,b\n" + ",1,2\n" * 2000)[0]) == 4000
    assert sum(added) < 20 * 2000
