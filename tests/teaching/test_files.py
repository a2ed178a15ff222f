import csv
import io
import re
import unicodedata
import zipfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.teaching.files import exports
from tabletop_widgets.teaching.files.grids import File
from tabletop_widgets.teaching.files.results import read as read_grids
from tabletop_widgets.teaching.files.results import rows_of

FIXTURES = Path(__file__).parents[1] / "fixtures" / "classroom"
CLEAN = "name,six,other\nNA,12,1200\n007,0,7\nJosé,3,4\n"
ROWS = [("NA", 12, 1200), ("007", 0, 7), ("José", 3, 4)]
WANTED = [[n, "", o, c] for n, *counts in ROWS for o, c in zip(("six", "other"), counts)]
SEMI = CLEAN.replace(",", ";")


@pytest.fixture
def read(tmp_path):
    def read(content):
        (path := tmp_path / "class").write_bytes(
            content.encode() if type(content) is str else content
        )
        return tw.read_results(path).values.tolist()

    return read


@pytest.mark.parametrize(
    "heading",
    [
        "Height",
        "7B, Monday\n\nHeight, cm",
        "Time, s",
        "Result, cm",
        "sep=;\nHeight,cm",
        "Time",
        "Sum",
    ],
)
def test_a_lone_column_keeps_its_decimal_commas(read, heading):
    with pytest.warns(UserWarning, match="as one throw"):
        rows = read(f"{heading}\n152,5\n160,2\n152,5\n171\n")
    assert [row[2:] for row in rows] == [["152,5", 2], ["160,2", 1], ["171", 1]]


def test_a_word_among_measurements_is_refused(read):
    with pytest.raises(tw.TabletopError, match="Row 3.*absent"):
        read("Height, cm\n152,5\nabsent\n160,2\n")


@pytest.mark.parametrize("top", ["Height\n152 cm", "Height\nunder 150", "152.5\nabsent"])
def test_no_measurement_is_dropped_as_a_title(read, top):
    with pytest.raises(tw.TabletopError):
        read(f"{top}\n160\n171\n165\n")


def test_a_number_below_a_list_does_not_make_the_list_a_title(read):
    with pytest.raises(tw.TabletopError):
        read("Coin\nH\nT\nH\n3\n")
    with pytest.warns(UserWarning, match="Row 4, '7'"):
        assert ["Ann", "", "six", 3] in read("Kid, six\nAnn, 3\nBo, 4\n7\n")


@pytest.mark.parametrize("header", ["name,six", "Name, six", "sep=,\nID,six"])
def test_students_who_are_known_by_numbers_are_no_decimals(read, header):
    assert read(f"{header}\n152,5\n160,2\n") == [["152", "", "six", 5], ["160", "", "six", 2]]


@pytest.mark.parametrize("heading", ["Height,cm", "Time,s", "Result,cm", "Shoe size, students"])
def test_a_comma_that_may_be_a_decimal_one_or_a_separator_is_refused(read, heading):
    with pytest.raises(tw.TabletopError, match="152,5.* could be one number"):
        read(f"{heading}\n152,5\n160,2\n")


def test_outcomes_and_their_counts_are_no_decimals(read):
    assert [row[2:] for row in read("Sum, count\n2,5\n7,2\n")] == [["2", 5], ["7", 2]]
    assert read("Outcome;Result\n1;4\n2;6\n3;3\n")[0][2:] == ["1", 4]
    rows = read("Face,Ann\n1,5\n2,2\n3,4\n4,6\n")
    assert rows == [["Ann", "", face, count] for face, count in zip("1234", [5, 2, 4, 6])]


@pytest.mark.parametrize("outcomes", [("0", "1"), ("red", "blue")])
def test_a_frequency_table_has_outcomes_and_no_students(read, outcomes):
    rows = read("Spinner,Frequency\n{},5\n{},2\n".format(*outcomes))
    assert rows == [["", "", outcomes[0], 5], ["", "", outcomes[1], 2]]


@pytest.mark.parametrize(
    "text",
    [
        "Hand span, cm\n17,5\n18,2\n19,5\n20,5",
        '"Hand span, left"\n17,5\n18,2\n19,5\n20,5',
        "Student;Span (cm)\n1;17,5\n2;18,2\n3;19,5\n4;20,5",
        "name;Height\nAnn;17,5\nBo;18,2\nCy;19,5\nDi;20,5",
    ],
)
def test_a_unit_or_a_measures_name_heads_measurements(read, text):
    with pytest.warns(UserWarning, match="as one throw"):
        assert [row[2:] for row in read(text)] == [[f, 1] for f in ("17,5", "18,2", "19,5", "20,5")]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("header", ["Throw,Score", "Roll,Face", "Trial,Result"])
def test_the_number_of_a_throw_is_no_outcome(read, header):
    rows = read(f"{header}\n1,4\n2,6\n3,3\n4,6\n5,2\n")
    assert sorted(row[2] for row in rows for _ in range(row[3])) == [*"23466"]


@pytest.mark.parametrize("last", [6, 9])
def test_one_column_of_counts_does_not_tell_numbered_students_from_outcomes(read, last):
    with pytest.raises(tw.TabletopError, match="could be students or outcomes"):
        read(f"No;Heads\n1;4\n2;6\n3;5\n4;3\n5;7\n{last};5\n")


@pytest.mark.parametrize("word", ["Attempt", "Trial"])
def test_an_outcome_that_is_named_like_a_throw_is_counted(read, word):
    assert read(f"name,{word},Miss\nAnn,10,4\nBo,9,3\n")[0] == ["Ann", "", word.lower(), 10]


def test_a_measure_beside_other_columns_is_no_count(read):
    with pytest.warns(UserWarning, match="'Height' holds no results"):
        rows = read("name;Heads;Tails;Height\nAnn;3;7;150\nBo;4;6;160\n")
    assert [row[3] for row in rows] == [3, 7, 4, 6]
    with pytest.raises(tw.TabletopError, match="names no outcome"):
        read("name;Height;Weight\nAnn;150;40\nBo;160;45\n")


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


FORMS = {
    "clean": CLEAN,
    "semicolons": SEMI,
    "tabs": CLEAN.replace(",", "\t"),
    "sep line": "sep=;\n" + SEMI,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "title": "Class 7B, Monday\n\n" + SEMI,
    "title as wide as the table": "Class 7B,Monday,Dice\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,\n\n"),
    "trailing separators": SEMI.replace("\n", ";;\n"),
    "empty first column": "," + CLEAN.replace("\n", "\n,"),
    "capitals": CLEAN.replace("name,six,other", "NAME, Six, OTHER"),
    "no corner": CLEAN.removeprefix("name"),
    "unknown corner": CLEAN.replace("name", "Group 7B"),
    "decimal commas": "name;six;other\nNA;12,0;1200,0\n007;0,0;7,0\nJosé;3,0;4,0",
    "thousands": CLEAN.replace("1200", "1 200"),
    "narrow space": CLEAN.replace("1200", "1\u202f200"),
    "thousands comma": CLEAN.replace("1200", '"1,200"'),
    "exponent": CLEAN.replace("12,1200", "1.2E+01,1.200E+03"),
    "blank for none": CLEAN.replace("007,0", "007,"),
    "totals row": CLEAN + "Total,15,1211",
    "totals with no label": CLEAN + ",15,1211",
    "a class's row": CLEAN + "Whole class,15,1211",
    "subtotals": "name,six,other\nNA,12,1200\n007,0,7\nTotal A,12,1207\nJosé,3,4\nΣ,15,1211",
    "numbered": "No.,name,six,other\n1,NA,12,1200\n2,007,0,7\n3,José,3,4",
    "groups": CLEAN.replace("name", "Group"),
    "two name columns": "Name,Your name,six,other\n,NA,12,1200\n,007,0,7\n,José,3,4",
    "totals on top": CLEAN.replace("other\n", "other\nTOTAL:,15,1211\n"),
    "totals column": "name,six,other,Total\nNA,12,1200,1212\n007,0,7,7\nJosé,3,4,7",
    "timestamp": "Timestamp," + CLEAN.strip().replace("\n", "\n12/25/2026 9:14:03,"),
    "foreign timestamp": "Tijdstempel," + CLEAN.strip().replace("\n", "\n25-12-2026 9:14,"),
    "two files joined": CLEAN.replace("\n007", "\nname,six,other\n007"),
    "workbook": workbook(a=[["7B"], [], ["name", "six", "other"], *ROWS], empty=[]),
    "workbook with a form's times and sums": workbook(
        a=[
            ["Start time", "Name", "six", "other"],
            *([datetime(2026, 12, 25), *row] for row in ROWS),
            [None, "Total", "=SUM(C2:C4)", "=SUM(D2:D4)"],
        ]
    ),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.filterwarnings("error")
def test_each_form_reads_as_the_clean_file_does(form, read):
    assert read(FORMS[form]) == WANTED


@pytest.mark.parametrize("file", [io.BytesIO(CLEAN.encode()), io.StringIO(CLEAN)])
def test_an_open_file_reads_as_a_path_does(file):
    assert tw.read_results(file).values.tolist() == WANTED


NAMED = {
    "cp1251": ["Оля Коваль", "Ян", "Ірина", "Євген Мороз", "Юля", "Дмитро"],
    "cp1252": ["Zoë", "Émile", "Þór", "Conceição", "Ann Müller", "José"],
    "cp1250": ["Łukasz Wójcik", "Żaneta", "Michał", "Paweł Dąbrowski", "Jiří Dvořák"],
    "cp1253": ["Γιώργος", "Μαρία", "Νίκος Παππάς", "Ελένη", "Άννα", "Κώστας"],
    "cp1255": ["דוד", "שרה כהן", "משה", "רחל", "יוסי", "נועה"],
    "cp1256": ["محمد", "فاطمة", "علي حسن", "ليلى", "عمر", "سارة"],
    "cp1257": ["Jānis", "Līga Bērziņa", "Žydrūnas", "Eglė", "Mārtiņš", "Rūta"],
}


def names_read(names, page):
    """What a class file in this code page is read as, and the page that its warning names."""
    text = "name;six;other\r\n" + "".join(f"{name};5;15\r\n" for name in names)
    with pytest.warns(UserWarning, match="read as") as heard:
        frame = tw.read_results(io.BytesIO(text.encode(page)))
    return list(frame["name"][::2]), re.search(r"read as (\w+)", str(heard[0].message))[1]


@pytest.mark.parametrize("page", NAMED)
def test_a_class_in_an_old_code_page_is_read_and_the_page_is_named(page):
    assert names_read(NAMED[page], page) == (NAMED[page], page)


@given(st.sampled_from([*NAMED]), st.data())
def test_a_few_names_are_read_in_the_page_that_is_named(page, data):
    names = data.draw(st.lists(st.sampled_from(NAMED[page]), min_size=3, unique=True))
    found, guess = names_read(names, page)
    assert found == [name.encode(page).decode(guess) for name in names]
    assert guess == page or page == "cp1252"  # a few Western names can pass for Central European


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [*NAMED["cp1251"], *NAMED["cp1252"], "Łukasz", "李", "O’Neil"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
def test_unicode_is_never_taken_for_a_code_page(name, encoding, read):
    assert read(f"name;1;2\n{name};5;4".encode(encoding))[0] == [name, "", "1", 5]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("name;six\nAna;0,25", r"Row 2, column B \('six'\): '0,25' is not a count"),
        ("name;share\nAna;25", "names no outcome"),
        ("7B\n\nname,a,b\nAna,1,-2", "Row 4, column C .*'-2' is not a count"),
        ("name,a\nAna,NA", "Row 2, column B"),
        ("name,a\nAna,1e3", "Row 2, column B"),
        ("name,a\nAna,1,2\nBo,3", "Row 2, column C: '2' has no heading"),
        ("name,a,A\nAna,1,2", "column C .*repeats"),
        ('name,a\nAna,"1,000"', "could be 1 or 1000"),
        ("name,a\nAna,1\nBo,2\nTotal,4", "Row 4.*the counts add up to 3"),
        ("name,a,total\nAna,1,20", "Row 2, column C.*add up to 1"),
        ("Ana,3,9,4\nBo,1,2,3", "Row 1 looks like a student's counts"),
        ("name,experiment,outcome,count\nAna,x,2,", "the count is missing"),
        (",2,3\n,1,4", "a column of names"),
        ("name,a\nAna,1\nTotal,4\nBo,2", "Row 3.*add up to 3"),
        ("name;a;b\nAna;3,000;5", "could be 3 or 3000"),
        ("name;a;b\nAna;3,125;5", "'3,125' is not a count"),
        (workbook(a=[["name", "a"], ["Ana", 1], ["Bo", 3.125]]), "'3.125' is not a count"),
        ("Outcome,Ana,Bo\nsix,1,x\nother,3,4", "Row 2, column C"),
        ("Name,Result,Goes\nAna,6,2", "head the column “count”"),
        ('name,a\n"Ana,3\n"Bo",5', "stray quote"),
        ("name," + ",".join(f"o{n}" for n in range(900)) + "\nA,1" * 300, "200,000 cells"),
        ("just words", "names no outcome"),
        ("", "holds no results"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0", "is not text"),
        (b"name,a\x01", "is not text"),
        pytest.param(b"name,a\n" * 30 + b"\x01", "neither text nor a workbook", id="control"),
        (b"\xd0\xcf\x11\xe0", "old or locked Excel"),
        (workbook(a=[["name", "a"], ["Ana", 1]])[:-40], "damaged"),
        (workbook(a=[["name", datetime(2001, 2, 4)], ["Ana", 1]]), "turned into a date"),
        (workbook(a=[["name", "a"], ["Ana", "=1+1"]]), "Row 2, column B .*has no value"),
        (workbook(a=[["name", "a"], ["Ana", True]]), "'TRUE' is not a count"),
        (b"x" * 5_000_001, "limit is 5 MB"),
        ("name,a\n" + "A,1\n" * 100_001, "200,000 cells"),
    ],
    ids=lambda value: value if type(value) is str and len(value) < 70 else "file",
)
def test_what_cannot_be_read_is_refused_with_its_place(content, words, read):
    with pytest.raises(tw.TabletopError, match=words):
        read(content)


def test_a_small_file_that_unpacks_to_a_large_one_is_refused(read):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 20_000_001)
    with pytest.raises(tw.TabletopError, match="20 MB, unpacked"):
        read(file.getvalue())


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("name,outcome,count,mood\nAna,2,1,happy", "column 'mood'"),
        ("name,2,Notes\nAna,1,late", "column 'Notes'"),
        ("name,2.0\nAna,1\nBo was away", "Row 3, 'Bo was away'"),
        ("name,2\nAna,1\nTotal,1\nMean,0.5", "Row 4, 'Mean'"),
    ],
)
def test_what_is_left_out_is_named(content, words, read):
    with pytest.warns(UserWarning, match=words):
        assert read(content) == [["Ana", "", "2", 1]]


def test_a_student_who_only_looks_like_a_total_stays(read):
    assert [row[0] for row in read("name,a\nSum,9\nAna,1\nBo,2")] == ["Sum", "Ana", "Bo"]
    assert [row[0] for row in read("Kid,a\nAna,3\nPlayer,5\nCy,1")] == ["Ana", "Player", "Cy"]
    assert [row[2:] for row in read("Outcome,Count\n2,1\n3,4\n4,5")][-1] == ["4", 5]
    assert [row[2:] for row in read("Date,h,t\n1/2/2024,3,17")] == [["h", 3], ["t", 17]]
    with pytest.raises(tw.TabletopError, match="Row 4, 'Cy', is the sum of other rows"):
        read(few := "name,a,b\nAna,1,0\nBo,0,1\nCy,1,1")
    assert len(read(f"{few}\nTotal,2,2")) == 6


def test_empty_rows_count_across_all_the_sheets(read):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for _ in range(3):
        book.create_sheet()["A1048576"] = 1
    book.save(file)
    with pytest.raises(tw.TabletopError, match="too large"):
        read(file.getvalue())


def test_each_sheet_is_an_experiment_and_one_that_is_left_out_is_named(read):
    sheets = {
        "dice": [["name", 1], ["A", 2]],
        "coins": [["name", "h"], ["A", 3]],
        "notes": [["hi"]],
    }
    with pytest.warns(UserWarning, match="'notes' holds no counts"):
        assert read(workbook(**sheets)) == [["A", "dice", "1", 2], ["A", "coins", "h", 3]]


AWKWARD = [
    "=1+1", "+44", "-x", "@cmd", "007", "4-2-1", "1/6", "1e5", "May 5", "SEPT2", "TRUE", "'tis",
    "'007", "12345678901234567", "#N/A", "a;=1+1", "NA", "Total",
]  # fmt: skip


def test_no_name_becomes_a_formula_or_a_date():
    rows = [[name] for name in AWKWARD]
    written = [
        row[0] for row in csv.reader(exports.csv_file(rows).decode("utf-8-sig").splitlines())
    ]
    assert written == [f"'{name}" for name in AWKWARD[:-3]] + AWKWARD[-3:]
    cells = openpyxl.load_workbook(io.BytesIO(exports.xlsx_file({"a": rows}))).active["A"]
    assert {cell.data_type for cell in cells} == {"s"}
    assert [cell.value for cell in cells][:12] == AWKWARD[:12]


NAMES = st.sampled_from(AWKWARD) | st.text(
    st.characters(categories=["L", "N", "P", "S"]), max_size=9
)


@given(
    st.lists(st.tuples(NAMES, NAMES.filter(bool), st.integers(0, 10**7)), min_size=1, max_size=5)
)
def test_an_export_reads_back(rows):
    rows = [
        [unicodedata.normalize("NFC", n), "Dice", unicodedata.normalize("NFC", o), c]
        for n, o, c in rows
    ]
    whole = [exports.RESULTS, *rows]
    for file in exports.csv_file(whole), exports.xlsx_file({"results": whole}):
        assert list(map(list, rows_of(read_grids(File(file).grids, print).students))) == rows


@pytest.mark.parametrize("name", ["class.v1.csv", "class.v1.xlsx"])
def test_a_released_export_opens(name):
    frame = tw.read_results(FIXTURES / name)
    assert list(frame.columns) == ["name", "experiment", "outcome", "count"]
    assert frame.values.tolist() == [["007", "Dice", "4-2-1", 3], ["=Ана", "Dice", "7", 1200]]
