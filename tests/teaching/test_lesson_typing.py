"""Lessons as teachers type them: read right, or refused at a line. Nothing private gets through."""

import zipfile
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.session.live.plan import Plan
from tabletop_widgets.teaching.lessons import paper
from tabletop_widgets.teaching.lessons.editions import editions
from tabletop_widgets.teaching.lessons.lesson import Lesson, find

SAMPLES = Path(__file__).parents[1] / "fixtures" / "lessons" / "typed"
THREE_TO_TWO = [Fraction(2, 5), Fraction(3, 5)]


@pytest.fixture
def plan(tmp_path):
    def plan(text):
        (tmp_path / "my.md").write_text(text.replace(" | ", "\n"), encoding="utf-8")
        return Plan(Lesson(tmp_path / "my.md"))

    return plan


def sample(name):
    return Plan(Lesson(SAMPLES / f"{name}.md"))


def for_students(plan):
    """All that a student can read before answering: on the page, on paper and in a notebook."""
    notebook, _ = editions(plan.lesson).values()
    prose = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    return str([plan.up_to(None, is_teacher=False), paper.page(plan.lesson), prose])


def test_a_lesson_from_word():
    made = sample("from-word")
    guess, bag, red, explain, green, again = made.templates
    assert guess.problem.choices == ("Red", "Green", "They’re the same")
    assert (guess.problem.answer, red.problem.answer) == (None, Fraction(3, 5))
    assert dict(bag.exact) == {"red": Fraction(3, 5), "green": Fraction(2, 5)}
    assert green.problem.mark("2/5").verdict == "right"
    assert green.problem.mark("1/2") == ("wrong", "There aren’t equal numbers.")
    assert explain.problem.is_written and explain.key != again.key
    assert not any(secret in for_students(made) for secret in ("3/5", "[x]", "equal numbers"))


def test_other_fences_and_a_header_between_dashes():
    made = sample("other-fences")
    assert (made.title, made.sections, made.lesson.minutes) == (
        "One die",
        ["", "Guess"],
        {"Guess": 3},
    )
    for secret in "PRIVATE", "1/6", "One face of six is a six.":
        assert secret in paper.page(made.lesson, is_key=True) and secret not in for_students(made)
    assert "title:" not in for_students(made)


def test_quotes_for_a_fence():
    with pytest.raises(tw.TabletopError, match="line 3: .*three backticks"):
        sample("quotes-for-a-fence")


def test_a_cyrillic_x():
    bag, question = sample("cyrillic-x").templates
    assert (bag.exact["червона"], bag.exact["чорна"]) == (Fraction(3, 5), Fraction(2, 5))
    assert (question.problem.answer, question.problem.choices) == ("червона", ("червона", "чорна"))


def test_a_central_european_code_page():
    assert sample("polish-cp1250").title == "Rzuć kostką"


@pytest.mark.parametrize(
    "text",
    [
        " ```note | SECRET | ```",
        "```note | SECRET |  ```",
        "\xa0```note | SECRET | \xa0```",
        "~~~ Note | SECRET | ~~~~",
        "```note | SECRET | ````",
        "- A step |   ```note |   SECRET |   ```",
        "> ```note | > SECRET | > ```",
        " ::: | SECRET |  :::",
        "::::note | SECRET | ::::",
        "$$ x | ```note | SECRET | ``` | y $$",
        " | +++ | needs = “SECRET” | +++",
        "--- | aims: |   - SECRET | ---",
    ],
)
def test_a_note_is_read_as_one(plan, text):
    made = plan(text)
    assert "SECRET" in paper.page(made.lesson, is_key=True) and "SECRET" not in for_students(made)


@pytest.mark.parametrize(
    "line",
    ["Correct answer: 1/6", "answer = 1/6", "Answer\xa0: 1/6", "\tANSWER:1/6", "Відповідь: 1/6"],
)
def test_an_answer_is_read_as_one(plan, line):
    (question,) = plan(f"```question | A six? | {line} | ```").templates
    assert (question.problem.prompt, question.problem.answer) == ("A six?", Fraction(1, 6))


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        *((f"{bullet}[x] red", f"{bullet}green -> No.") for bullet in ("• ", "– ", "-\t", "-")),
        *((f"- {box} red", "- [] green -> No.") for box in ("[x ]", "(x)", "[✓]", "[х]", "☑")),
        *(("- [X]red", f"- ( ) green {arrow} No.") for arrow in ("–>", "=>", "-->", "—>", "→")),
        ("1. [x] red", "2. [ ] green -> No."),
        ("a) (x) red", "b) green -> No."),
        ("[x] red", "[ ] green -> No."),
        ("\tred", "\tgreen -> No. | answer: Red"),
        ("1. red", "2. green | answer: red | wrong: green => | No."),
    ],
)
def test_choices_are_read_as_choices(plan, right, wrong):
    problem = plan(f"```question | Which | colour? | {right} | {wrong} | ```").templates[0].problem
    assert (problem.prompt, problem.choices) == ("Which colour?", ("red", "green"))
    assert (problem.answer, problem.mistakes) == ("red", {"green": "No."})


@pytest.mark.parametrize(
    "wording",
    [
        "1. What is $E[X]$?",
        "Do this: | 1. Throw. | 2. Count. | How many?",
        "Sam's answer is 1/2. | Give your answer to 2 places.",
        "Red: 3 | Green: 2 | How many are there?",
    ],
)
def test_a_wording_stays_whole(plan, wording):
    (question,) = plan(f"```question | {wording} | answer: 5 | ```").templates
    assert (question.problem.prompt, question.problem.choices) == (wording.replace(" | ", " "), ())


@pytest.mark.parametrize(
    "outcomes",
    [
        "3 red, 2 green",
        "red X 3, green X 2",
        "red×3, green×2",
        "3 x red; 2x green",
        "red (3), green (2)",
        "red: 3, green 2",
        "3 red and 2 green",
    ],
)
def test_a_bag_has_its_counts(plan, outcomes):
    (bag,) = plan(f"```experiment | A sweet | outcomes: {outcomes} | ```").templates
    assert [bag.exact["green"], bag.exact["red"]] == THREE_TO_TWO


@pytest.mark.parametrize("heading", ["##Guess [5]", "##\xa0Guess\xa0[5]", " ## Guess[5]"])
def test_a_heading_starts_a_section(plan, heading):
    made = plan(f"#\xa0Dice | Text | {heading} | ```text | ## Shown | ```")
    assert (made.title, made.sections, made.lesson.minutes) == ("Dice", ["", "Guess"], {"Guess": 5})


def test_a_setting_may_be_in_any_case(plan):
    (table,) = plan("```game | Goose | Speed: Fast | disable: Odds | ```").templates
    assert (table.speed, table.disable) == ("fast", ["odds"])


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("A | ``note | B | ``", 2, "three backticks"),
        ("A | '''note | B | '''", 2, "three backticks"),
        ('A | """question | B | ```', 2, "three backticks"),
        ("A | ```note B```", 2, "three backticks"),
        ("A ```note | B | ```", 1, "three backticks"),
        ("A |  | \t```note | \tB | \t```", 3, "three backticks"),
        (":: | B | ::", 1, "three backticks"),
        ("```paper | A | ::: | B | ::: | ```", 3, "three backticks"),
        ("```note | - A |   ``` |   B |   ``` | ```", 3, "cannot hold another"),
        ("::: | A | ::: note | B | :::", 1, "no line of :::"),
        ("- A |   ```note | B | ```", 2, "no line of ```"),
        ("~~~qestion | B | ~~~", 1, "Did you mean 'question'"),
        ("``` | note | B | ```", 2, "has no kind"),
        ("``` | B? | Answer: 2 | ```", 3, "has no kind"),
        ("```question | B? | ``` | Answer: 2", 4, "Move it into"),
        ("```question | B? | ``` |  | - [x] 2", 5, "Move it into"),
        ("B? | answer: 2", 2, "Move it into"),
        ("A <!-- B -->", 1, "note block"),
        ("```question | B? Answer: 2 | ```", 2, "line of its own"),
        ("```question | answer: 2 | B? | ```", 2, "Start with the question"),
        ("```question | B? | **Answer:** 2 | ```", 3, "line of its own"),
        ("```question | B? | The answer is 2 | ```", 3, "line of its own"),
        ("```question | B? | Solution: count | answer: 2 | ```", 3, "why:"),
        ("```question | B? | Teacher's note: go slowly | ```", 3, "note block"),
        ("```question | B? | Odpowiedź: 1/6 | ```", 3, "write answer: 1/6"),
        ("```question | B? | 1/6 | ```", 3, "write answer: 1/6"),
        ("```question | B? | answer: heads | ```", 3, r"list the choices.*\[x\]"),
        ("```question | B? | answer: 1,500 | ```", 3, r"1500 or 1.500. Type one of those.$"),
        ("```question | B? | - [y] a | - b | ```", 3, r"Put \[x\]"),
        ("```question | B? | - a | - b ✓ | ```", 4, r"Put \[x\]"),
        ("```question | B? | - a (correct) | - b | ```", 3, r"Put \[x\]"),
        ("```question | B? | - a -> No, | not that. | - b | ```", 4, "on one line"),
        ("```question | B? | 1. 2 | 2. 4 | answer: 2 | ```", 5, "a choice or its number"),
        ("```question | B? | answer: 2 | why: So. | wrng: 3 -> No. | ```", 5, "'wrong'"),
        ("```experiment | B | outcomes: 3 red, green | ```", 3, "red x 3"),
        ("```experiment | B | outcomes: 3 red 2 green | ```", 3, "comma"),
        ("```experiment | B | outcomes: red 30%, green 70% | ```", 3, "whole number"),
        ("```experiment | B | mystery: no | ```", 1, "one of dice"),
        ("```game | Goose | speed: quick | ```", 3, "fast"),
        ("```game | Goose | 3 players | ```", 3, "speed: fast"),
        ("--- | ages: 12 | title: A: B | ---", 3, "header"),
        ("+++ | title = 'A'", 1, r"no line of \+\+\+"),
        ("```pool x | ``` | " * 2, 1, "no kind of block"),
        ("```note | ``` | " * 501, 1001, "limit is 500 blocks"),
    ],
    ids=lambda value: str(value)[:50],
)
def test_what_is_doubtful_is_refused_with_its_line_and_a_remedy(plan, text, line, words):
    with pytest.raises(tw.TabletopError, match=f"my.md, line {line}: .*{words}"):
        plan(text)


def test_ordinary_prose_is_not_refused(plan):
    text = (
        '"Note" this. | Use a `note` here. | Answer: ____ |  | Answer: 1/6, as we saw. | ... | ---'
    )
    assert "as we saw" in for_students(plan(text))


def test_a_picture_must_be_in_the_lessons_folder(tmp_path):
    (folder := tmp_path / "lesson").mkdir()
    (secret := tmp_path / "private.png").write_bytes(b"private")
    for name in "../private.png", "%2E%2E/private.png", secret.as_posix():
        (folder / "my.md").write_text(f"A\n\n![]({name})")
        with pytest.raises(tw.TabletopError, match="line 3: .*outside the lesson's folder"):
            Plan(Lesson(folder / "my.md"))


def test_an_empty_file_is_refused(plan):
    with pytest.raises(tw.TabletopError, match="my.md is empty"):
        plan("\n")


def test_a_word_document_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "my.docx", "w") as document:
        document.writestr("word/document.xml", "<w:t>Dice</w:t>")
    with pytest.raises(tw.TabletopError, match="Save the lesson as plain text"):
        Lesson(tmp_path / "my.docx")


def test_a_file_that_notepad_named_is_found(tmp_path):
    (tmp_path / "dice.md.txt").write_text("Text")
    assert [Lesson(find(tmp_path / name)).name for name in ("dice.md", "dice.md.txt")] == [
        "dice"
    ] * 2


INDENTS = st.sampled_from(["", "", "", " ", "   ", "    ", "\t", "\xa0", "\u200b", "> ", "- "])
MARKS = st.sampled_from(["```"] * 4 + ["~~~", ":::", "````", "``", "'''", "‘‘‘", "´´´", "`"])
PRIVATE = st.sampled_from(["note\nSECRET", " Note\n\nSECRET", "question\nHow?\nwhy: SECRET"])
BLOCKS = st.builds("{0}{1}{2}\n{3}{4}".format, INDENTS, MARKS, PRIVATE, INDENTS, MARKS)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(BLOCKS | st.sampled_from(["", "Text", "- Item", "## A"]), max_size=4))
def test_however_it_is_fenced_a_note_never_reaches_a_student(plan, pieces):
    try:
        made = plan("\n".join(["# Title", *pieces]))
    except tw.TabletopError as error:
        assert "my.md, line " in str(error)
    else:
        assert "SECRET" not in for_students(made)


def test_feedback_on_the_right_choice_is_its_explanation(plan):
    made = plan("```question | Which? | - [x] One -> Well seen. | - Two -> No. | why: Half. | ```")
    problem = made.templates[0].problem
    assert (problem.why, problem.mistakes) == ("Well seen. Half.", {"Two": "No."})
    assert "Well seen" not in for_students(made)
