"""A class's sheet that began as its register, or as a textbook's frequency table."""

import io

import pytest

import tabletop_widgets as tw

COUNTS = [("Ann", "heads", 12), ("Ann", "tails", 8), ("Bob", "heads", 7), ("Bob", "tails", 13)]


def read(text):
    frame = tw.read_results(io.BytesIO(text.replace("|", "\n").encode()))
    return list(zip(frame["name"], frame["outcome"], frame["count"]))


@pytest.mark.parametrize("heading", ["Year", "Table", "Mark", "Age", "Оцінка", "Heads so far"])
@pytest.mark.parametrize("cells", [(8, 8), (12, 19)])
def test_a_column_about_the_students_is_no_outcome(heading, cells):
    with pytest.warns(UserWarning, match=f"'{heading}' holds no results"):
        assert read("Name,Heads,Tails,{}|Ann,12,8,{}|Bob,7,13,{}".format(heading, *cells)) == COUNTS


def test_an_outcome_or_a_student_may_have_such_a_name():
    assert ("Ann", "table", 9) in read("Name,Floor,Chair,Table|Ann,7,4,9|Bob,3,5,12")
    assert ("Mark", "heads", 7) in read("Outcome,Ann,Mark,Cy|Heads,12,7,9|Tails,8,13,11")


@pytest.mark.parametrize("heading", ["Tosses", "Number of throws", "Кількість кидків"])
def test_the_number_of_trials_is_no_outcome(heading):
    with pytest.raises(tw.TabletopError, match="a column for each outcome"):
        read(f"Name,{heading},Heads|Ann,20,12|Bob,20,7")


@pytest.mark.parametrize("row", ["Cy,absent,", "Cy,-,-", "Cy,н,н", "Cy,N/A,n/a", "Example,10,10"])
def test_an_absent_student_and_an_example_are_left_out(row):
    with pytest.warns(UserWarning, match="Row 2.*left out"):
        assert read(f"Name,Heads,Tails|{row}|Ann,12,8|Bob,7,13") == COUNTS


def test_a_count_beside_such_a_word_is_not_dropped():
    with pytest.raises(tw.TabletopError, match="not a count"):
        read("Name,Heads,Tails|Cy,5,absent|Ann,12,8")


@pytest.mark.parametrize("marks", [("IIII", "III", "III"), ("", "", "")])
def test_a_frequency_table_with_tally_marks(marks):
    with pytest.warns(UserWarning, match="'Tally' holds no results"):
        found = read("Score,Tally,Frequency|1,{},4|2,{},3|3,{},3|Total,,10".format(*marks))
    assert found == [("", "1", 4), ("", "2", 3), ("", "3", 3)]
