"""Nothing that is not a student is pooled as one, and no student is dropped in silence."""

import io
import zipfile
from random import Random

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tests.teaching.test_files import workbook
from tests.teaching.test_sheets import CLASS, CLEAN, SHEETS, pool_with, pooled, read, tally
from tests.widgets.page import Page

COIN = ["heads", "tails"]
HEAD, BODY, TOTAL = "Pupil;Heads;Tails\n", "A;12;8\nB;9;11\nC;7;13\n", "Total;28;32\n"
COINS, TOSSES = HEAD + BODY, {"heads": 28, "tails": 32}
ROWS = [["Pupil", "Heads", "Tails"], ["A", 12, 8], ["B", 9, 11], ["C", 7, 13]]


def both(sheet, wanted=TOSSES):
    """It checks `read_results` and the pool, and returns the warnings."""
    frame, warning = read(sheet)
    assert frame.groupby("outcome")["count"].sum().to_dict() == pooled(sheet, COIN) == wanted
    return warning


def test_a_row_of_percentages_under_the_total():
    assert "Row 6, 'in %'" in both((SHEETS / "percent-row.csv").read_bytes())


# Finnish labels are unknown, so there only the figures tell.
DERIVED = [
    *("in %;47;53", "%;46,7;53,3", "Percentage of throws;47;53", "У відсотках;47;53"),
    *("Share of total;0,47;0,53", "Class average;9;11", "Expected if fair;30;30"),
    *("Expected;10;10", "Очікувана частота;30;30", "Difference;2;2", "Standard deviation;3;3"),
    *("Osuus;47;53", "Osuus;46;54", ";47;53", "Osuus;47%;53%", "Osuus;0,467;0,533"),
    *("Keskiarvo;9,3;10,7", "Odotettu;30;30", "Teoria;50;50", "Teoria;0,5;0,5", "Ero;-2;2"),
    "Osuus;47;53\nOdotettu;30;30\nEro;−2;+2",
]


@pytest.mark.parametrize("row", DERIVED)
@pytest.mark.parametrize(
    "place", [COINS + TOTAL + "{}", COINS + "{}", COINS + "{}\n" + TOTAL, HEAD + "{}\n" + BODY]
)
def test_a_derived_row_is_left_out_wherever_it_stands(place, row):
    assert "left out" in both(place.format(row))


@pytest.mark.parametrize(
    "sheet",
    [
        COINS + "Yhteensä;28;32\nOsuus;47;53",
        HEAD + TOTAL + BODY + "Osuus;47;53",
        HEAD + "A;12;8\nB;9;11\nTotal 7A;21;19\nOsuus;53;48\nC;7;13\n" + TOTAL,
        HEAD + "A;12;8\n;60;40\nB;9;11\n;45;55\nC;7;13\n;35;65",
        COINS + "\n" + HEAD + "A;60;40\nB;45;55\nC;35;65",
        "Pupil;Heads;Tails;% heads\nA;12;8;60\nB;9;11;45\nC;7;13;35",
        "Pupil;Heads;%;Tails;%\nA;12;60;8;40\nB;9;45;11;55\nC;7;35;13;65",
        "Pupil;Heads;Tails;Osuus\nA;12;8;60\nB;9;11;45\nC;7;13;35",
        "Pupil;Heads;Tails;Expected heads;Difference\nA;12;8;10;2\nB;9;11;10;-1\nC;7;13;10;-3",
        "Outcome;A;B;C;Total;Osuus\nHeads;12;9;7;28;47\nTails;8;11;13;32;53",
        "Outcome;A;B;C;%\nHeads;12;9;7;47\nTails;8;11;13;53",
        "Outcome;Count;%\nheads;28;47\ntails;32;53\nTotal;60;100",
        "Name;Outcome;Count\nA;heads;12\nA;tails;8\nB;heads;16\nB;tails;24\n"
        "Total;heads;28\nTotal;tails;32\n%;heads;47\n%;tails;53",
        "Name;Outcome;Count\nA;heads;12\nA;tails;8\nA;Total;20\nB;heads;16\nB;tails;24\nB;Total;40",
        workbook(a=ROWS, b=[ROWS[0], ["A", 60, 40], ["B", 45, 55], ["C", 35, 65]]),
        workbook(a=ROWS, Percentages=[ROWS[0], ["Class", 46.7, 53.3]]),
    ],
    ids=lambda sheet: "" if type(sheet) is str else "workbook",
)
def test_other_places_for_derived_figures(sheet):
    both(sheet)


def test_a_column_of_counts_is_taken_neither_for_a_remark_nor_for_names():
    both(HEAD + "A;1.2E+01;8\nB;9.0E+00;11\nC;7.0E+00;13")
    assert tally(read(sheet := CLEAN.replace("Name,1", "Name,1E+00"))[0]) == pooled(sheet) == CLASS
    with pytest.raises(tw.TabletopError, match="a column of names must come"):
        read(nameless := "Heads;Tails\n12;8\n9;11\n7;13")
    assert pooled(nameless, COIN) == {}


def test_a_column_about_an_outcome_is_not_that_outcome():
    sheet = "Name,1,2,3,4,5,6,{}\nAnn,3,4,2,5,1,5,25\nBo,6,2,3,3,4,2,10\nCy,1,5,4,2,6,2,10"
    for heading in "% of 6s", "6 (%)", "Expected 6s", "Ikä":
        assert tally(read(sheet.format(heading))[0]) == pooled(sheet.format(heading)) == CLASS


def test_outcomes_may_be_named_like_derived_figures():
    sheet = "Name,Below average,Average,Above average\nA,5,3,2\nB,1,1,8\nC,4,4,2"
    wanted = {"below average": 10, "average": 8, "above average": 12}
    assert read(sheet)[0].groupby("outcome")["count"].sum().to_dict() == wanted
    assert pooled(sheet, [*wanted]) == wanted


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def book_of(**sheets):
    return openpyxl.load_workbook(io.BytesIO(workbook(**sheets)))


def test_a_formula_over_the_students_or_a_percentage_format_is_no_student():
    book = book_of(a=[*ROWS, ["Keskiarvo", 9, 11], ["Osuus", 0.47, 0.53]])
    book["a"]["B6"].number_format = book["a"]["C6"].number_format = "0%"
    old, file = zipfile.ZipFile(io.BytesIO(saved(book))), io.BytesIO()
    with zipfile.ZipFile(file, "w") as new:  # openpyxl stores a formula or a value, never both
        for name in old.namelist():
            xml = old.read(name).decode()
            for c in "BC":
                start = f'<c r="{c}5" t="n">'
                xml = xml.replace(start, f"{start}<f>ROUND(AVERAGE({c}2:{c}4),0)</f>")
            new.writestr(name, xml.replace('<c r="C2" t="n">', '<c r="C2" t="n"><f>20-B2</f>'))
    assert "Keskiarvo" in both(file.getvalue())


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_left_out(state):
    book = book_of(now=ROWS, old=[ROWS[0], ["X", 3, 17], ["Y", 15, 5]])
    book["old"].sheet_state = state
    assert "'old' is hidden" in both(saved(book))
    assert "'old' is hidden" in pool_with(saved(book), COIN).frame["uploads"][0]["notes"][0]


@pytest.mark.parametrize("total", [[], ["Total", 28, 32], ["Total", 31, 49]])
def test_a_hidden_row_is_left_out_and_can_be_ticked(total):
    book = book_of(a=[*ROWS, ["X", 3, 17], total])
    book["a"].row_dimensions[5].hidden = True
    assert "Row 5, 'X', is hidden" in both(saved(book))
    (page := pool_with(saved(book), COIN)).send("tick", upload=0, place=3, ticked=True)
    page.send("add")
    assert page.table.tally == {"heads": 31, "tails": 49}


@pytest.mark.parametrize(
    ("rows", "hidden"),
    [
        (ROWS, "A"),  # the names, for a projector
        ([[*row, row[1]] for row in ROWS], "D"),
        ([[*row, n or "Old"] for n, row in enumerate(ROWS)], "D"),
        ([["Outcome", *"ABCX"], ["Heads", 12, 9, 7, 3], ["Tails", 8, 11, 13, 17]], "E"),
    ],
)
def test_a_hidden_column_adds_nothing(rows, hidden):
    book = book_of(a=rows)
    book["a"].column_dimensions[hidden].hidden = True
    assert ("hidden" in both(saved(book))) == (hidden != "A")


def test_a_hidden_outcome_is_refused():
    book = book_of(a=ROWS)
    book["a"].column_dimensions["C"].hidden = True
    with pytest.raises(tw.TabletopError, match=r"column C .*hidden. Show it"):
        read(saved(book))
    assert pooled(saved(book), COIN) == {}


def test_hidden_codes_are_not_pooled():
    codes = []
    for face in "123":
        (own := Page(tw.experiment("Ours", tw.Dice(1)))).send("real", text=face)
        codes.append([own.table.code])
    book = book_of(now=codes[:2], old=codes[2:])
    book["now"].row_dimensions[2].hidden, book["old"].sheet_state = True, "hidden"
    assert pooled(saved(book)) == {1: 1}


@pytest.mark.parametrize(
    "row", ["Max;12;8", "Mean Machine;15;5", "Mean;9;11", "Di;47;53", "Di;30;30", "Di;28;32"]
)
def test_whoever_the_total_includes_is_a_student(row):
    heads, tails = (int(n) + own for n, own in zip(row.split(";")[1:], (28, 32)))
    assert both(f"{COINS}{row}\nTotal;{heads};{tails}", {"heads": heads, "tails": tails}) == ""


@pytest.mark.parametrize("place", [COINS + "{}", COINS + TOTAL + "{}"])
def test_a_latecomer_counts(place):
    assert both(place.format("Di;14;6"), {"heads": 42, "tails": 38}) == ""


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        (COINS + TOTAL + "Last year;210;190", "is below a total"),
        (COINS + TOTAL + "Di;9;11", "is the mean"),
        (COINS + "Di;35;25", "as many trials as all"),
        (COINS + "Average Joe;15;5", "is named like"),
    ],
)
def test_a_row_in_doubt_is_refused_and_the_pool_asks(sheet, words):
    with pytest.raises(tw.TabletopError, match=f"{words}.*delete it.*“Total”"):
        read(sheet)
    page = pool_with(sheet, COIN)
    (preview,) = page.frame["uploads"]
    assert words in preview["notes"][0]
    assert [row["ticked"] for row in preview["rows"]] == [True, True, True, False]
    page.send("add")
    assert page.table.tally == TOSSES and preview["rows"][3]["name"] in page.frame["notes"][-1]


def test_an_unlikely_mean_is_refused():
    with pytest.raises(tw.TabletopError, match="is the mean"):
        read(CLEAN + "Keskiarvo,3,4,3,3,4,3")


def form(*rows):
    lines = (f"2026/03/04 10:1{n};{row}" for n, row in enumerate(rows))
    return "\n".join(["Timestamp;Email;Name;Heads;Tails", *lines])


def test_a_form_that_is_sent_again_counts_once_and_namesakes_are_told_apart():
    assert "replaces row 2" in both(form("a@x;A;1;19", "b@x;B;16;24", "a@x;A;12;8"))
    assert both(form("a@x;A;14;16", "b@x;A;14;16")) == ""
    assert both("No.;Name;Heads;Tails\n1;A;12;8\n2;A;16;24") == ""
    assert "has the name" not in both("Class;Name;Heads;Tails\n7A;A;12;8\n7B;A;16;24")


@pytest.mark.parametrize(
    "sheet", [form(";A;1;19", ";B;16;24", ";A;12;8"), HEAD + "A;12;8\nA;16;24"]
)
def test_two_rows_that_may_be_one_student_are_refused(sheet):
    with pytest.raises(tw.TabletopError, match=r"has the name of row 2. If they are two"):
        read(sheet)
    assert pooled(sheet, COIN) == TOSSES


def test_numbered_columns_that_may_be_throws_are_refused_until_they_are_settled():
    sheet = "Name,1,2,3,4,5,6\nAnn,3,6,6,1,2,4\nBo,5,5,4,2,6,1\nCy,1,1,3,2,6,2"
    with pytest.raises(tw.TabletopError, match="counts or single throws"):
        read(sheet)
    assert tally(read(sheet + "\nTotal,9,12,13,5,14,7")[0])[1] == 9
    page = pool_with(sheet)
    assert not page.frame["uploads"][0]["rows"]
    page.send("reread", upload=0, shape="throws")
    page.send("add")
    assert page.table.tally == {1: 4, 2: 4, 3: 2, 4: 2, 5: 2, 6: 4}
    miscounted = CLEAN + "Di,3,3,3,3,3,4"
    assert sum(tally(read(miscounted)[0]).values()) == 79


def test_even_sums_tell_whether_numbers_down_the_side_are_students():
    assert both("Oppilas;Heads;Tails\n1;12;8\n2;9;11\n3;7;13") == ""
    turned = (SHEETS / "transposed-face.csv").read_text().replace("Face", "Silmäluku")
    assert tally(read(turned)[0]) == CLASS


def test_rows_under_single_throws_are_not_throws():
    sheet = "Name,Throw 1,Throw 2,Throw 3\nAnn,1,2,2\nBo,1,3,4\n"
    for row in "Summa,2,5,6", "Mean,1,3,3", "Total,2,5,6":
        assert tally(read(sheet + row)[0]) == pooled(sheet + row) == {1: 2, 2: 2, 3: 1, 4: 1}


@given(
    st.integers().map(Random),
    st.sampled_from([2, 3, 6, 11]),
    st.integers(3, 30),
    st.sets(st.sampled_from(["sum", "percent", "share", "even"]), min_size=1),
    st.booleans(),
)
def test_a_class_with_unknown_words_under_it_is_read_right(rng, width, people, kinds, has_total):
    throws = [[rng.randrange(width) for _ in range(24)] for _ in range(people)]
    rows = [[own.count(n) for n in range(width)] for own in throws]
    sums, size = [sum(column) for column in zip(*rows)], 24 * people
    derived = {
        "sum": sums,
        "percent": [round(100 * n / size) for n in sums],
        "share": [f"{n / size:.2f}" for n in sums],
        "even": [round(size / width)] * width,
    }
    lines = [["Name", *"abcdefghijk"[:width]], *([f"P{n}", *row] for n, row in enumerate(rows))]
    lines += [["Total", *sums]] * has_total
    lines += [[f"Rivi {n}", *derived[kind]] for n, kind in enumerate(sorted(kinds))]
    frame, _ = read("\n".join(";".join(map(str, line)) for line in lines))
    assert frame["count"].tolist() == [count for row in rows for count in row]
