"""A teacher's own lesson: plain blocks, mistakes with their lines, maths and printing."""

import json
from fractions import Fraction

import pytest

import tabletop_widgets as tw
from tabletop_widgets import cli
from tabletop_widgets.session.blocks import Workspace
from tabletop_widgets.session.live.plan import Plan
from tabletop_widgets.site.frozen import frozen, thawed
from tabletop_widgets.teaching.lessons import paper
from tabletop_widgets.teaching.lessons.editions import editions
from tabletop_widgets.teaching.lessons.lesson import COURSE, Lesson
from tabletop_widgets.teaching.questions.maths import typeset
from tests.widgets.page import Page

EXAMPLE = COURSE.with_name("example.md")


@pytest.fixture
def plan(tmp_path):
    def plan(text, encoding="utf-8"):
        (tmp_path / "my.md").write_bytes(text.replace(" | ", "\n").encode(encoding))
        return Plan(Lesson(tmp_path / "my.md"))

    return plan


@pytest.mark.parametrize(
    ("settings", "outcome", "chance"),
    [
        ("dice: 2", 7, Fraction(1, 6)),
        ("Dice: 2 | Tally: highest", 6, Fraction(11, 36)),
        ("dice: 2 | sides: 4 | tally: product", 4, Fraction(3, 16)),
        ("dice: 3 | tally: all alike", "yes", Fraction(1, 36)),
        ("dice: 4 | tally: sixes", 0, Fraction(625, 1296)),
        ("coins: 3", 2, Fraction(3, 8)),
        ("outcomes: red x 3, black, black", "red", Fraction(3, 5)),
        ("game: Ship, Captain and Crew", 0, pytest.approx(1 - 0.5399751080)),
    ],
)
def test_an_experiment_needs_no_python(plan, settings, outcome, chance):
    made = plan(f"```experiment | It's mine | {settings} | ``` | ```pool | ``` | ```pool | ```")
    experiment, pool = made.templates
    assert (experiment.trial.title, experiment.exact[outcome]) == ("It's mine", chance)
    assert pool.experiment is experiment


def test_questions_and_games_need_none_either():
    made = Plan(Lesson(EXAMPLE))
    guess, _, _, several, number, written, table = made.templates
    assert (made.title, made.sections[1:3]) == ("Two coins", ["Guess", "Experiment"])
    assert guess.problem.mark("One head").verdict == written.problem.mark("So.").verdict == "noted"
    assert several.problem.mark("HH\nHT") == ("wrong", "That has two heads.")
    assert [number.problem.mark(text).verdict for text in ("50%", "0,33")] == ["right", "wrong"]
    assert (table.game.id, table.speed, table.disable) == ("piglet", "fast", ["odds"])


def test_a_plain_blocks_text_is_never_run(plan):
    text = "'); raise SystemExit('{{1/0}}"
    assert plan(f"```question | {text} | why: {text} | ```").templates[0].problem.why == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_lesson_opens_as_editors_save_it(plan, encoding):
    text = "# Кубики и монеты\r\n\r\n```question \r\nСколько граней у кубика?\r\nanswer: 6\r\n```"
    assert plan(text, encoding).title == "Кубики и монеты"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("# A | ```qestion | B | ```", 2, "question"),
        ("A | ```question | B | ```game | goose | ```", 2, "no line of ``` to end it"),
        ("::: | A note", 1, "no line of :::"),
        ("```question | B | anser: 2 | ```", 3, "answer"),
        ("```question | B | answer: lots | ```", 3, "lots"),
        ("```question | B | answer: 2 | wrong: 3 | ```", 4, "->"),
        ("```question | B | answer: 2 | answer: 3 | ```", 4, "twice"),
        (" | ```question | B | - a | - a | ```", 2, "the same"),
        ("```experiment | B | dice: two | ```", 3, "whole number"),
        ("```experiment | B | ```", 1, "one of dice"),
        ("A | ```pool | ```", 2, "after its experiment"),
        ("```game | gose | ```", 2, "goose"),
        ("```game | goose | speed: fast | overshoot: fly | ```", 4, "bounce"),
        ("```python | a = 1 | b = a / 0 | ```", 3, "ZeroDivisionError"),
        ("```python | a = 1 | b = ( | ```", 3, "SyntaxError"),
        ("# T | A | {{nothing}}", 3, "NameError"),
        ("A |  | ![a](gone.png)", 3, "gone.png"),
        ("A |  | ![a](my.md)", 3, "not a picture"),
        ("A |  | $x^$", 3, "LaTeX"),
        ("+++ | ages = 3 | title = Dice | +++", 3, "header"),
    ],
)
def test_a_mistake_is_reported_with_its_line(plan, text, line, words):
    with pytest.raises(tw.TabletopError, match=f"my.md, line {line}: .*{words}"):
        plan(text)


def test_prose_has_maths_and_pictures_but_no_html(plan, tmp_path):
    (tmp_path / "a b.svg").write_text("<svg/>")
    text = r"<script>a</script> $\frac{{1}}{6}$ costs $5 or $10 ![a](a%20b.svg) [x](javascript:a)"
    (part,) = plan(text).up_to(None, False)
    assert all(each in part["html"] for each in ("<mfrac>", "$5 or $10", "data:image/svg+xml"))
    assert "<script" not in part["html"] and "href" not in part["html"]


def test_a_questions_maths_is_typeset_and_the_rest_stays_text():
    assert "<script" not in typeset(r"<script> $\text{<script>} < \href{javascript:a}{b}$")
    assert "javascript" not in typeset(r"$\href{javascript:a}{b}$")
    frame = Page(tw.question("Is $x^2$ over $5?", "$2^3$", choices=["$2^3$", "$5 or $6"])).frame
    assert list(frame["maths"]) == ["Is $x^2$ over $5?", "$2^3$"]
    assert "<msup>" in frame["maths"]["$2^3$"]


def test_several_choices_can_be_right():
    page = Page(tw.question("Even?", [4, 2], choices=[2, 3, 4]))
    verdicts = []
    for text in "2", "2\n3\n4", "4\n2":
        page.send("reply", text=text)
        verdicts.append(page.frame["verdict"])
    assert verdicts == ["wrong", "wrong", "right"]
    assert page.send("reply", text="")["failed"] and page.send("reply", text="2\n2")["failed"]
    with pytest.raises(tw.TabletopError, match="list of choices"):
        tw.question("Even?", [6], choices=[2, 3])


def test_a_written_answer_is_kept_and_not_marked():
    page = Page(tw.question("Why?", written=True))
    page.send("reply", text="Because.\nSo.")
    assert (page.frame["verdict"], page.frame["given"]) == ("noted", "Because.\nSo.")
    assert "2,000" in page.send("reply", text="a" * 2001)["notice"]
    with pytest.raises(tw.TabletopError, match="not marked"):
        tw.question("Why?", 3, written=True)


def test_a_plain_lesson_makes_notebooks_that_run():
    student, teacher = editions(Lesson(EXAMPLE)).values()
    names = {}
    for cell in student.cells:
        exec(cell.source * (cell.cell_type == "code"), names)
    assert names["pool_1"].tally == {}
    assert "spread of guesses" in str(teacher) and "spread of guesses" not in str(student)


def test_the_worksheet_has_room_to_tally_and_only_the_key_has_answers():
    sheet, key = (paper.page(Lesson(COURSE / "02-sums.md"), is_key) for is_key in (False, True))
    assert "my tally" in sheet and sheet.count("<td><td><td>") == 11
    for secret in "11/36", "Project the spread", "16.7%":
        assert secret in key and secret not in sheet


def test_the_command_copies_and_prints_a_lesson(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in "2 --copy", "mine.md --copy", "mine.md --print", "02-sums.md --print":
        cli.main(["--lesson", *line.split()])
    assert "Two coins (answer key)" in (tmp_path / "mine-answers.html").read_text("utf-8")
    assert (tmp_path / "02-sums-worksheet.html").exists()
    with pytest.raises(SystemExit, match="exists"):
        cli.main(["--lesson", "mine.md", "--copy"])
    with pytest.raises(SystemExit, match="Cannot read the lesson"):
        cli.main(["--lesson", "gone.md"])


def test_a_plain_number_and_a_decimal_hold_in_a_class_on_the_site_and_on_paper(plan, tmp_path):
    ours = plan(
        "```question | What is 5!? | answer: 120 | plain: yes | ``` | "
        "```question | A six? | answer: 0.17 | ```"
    ).templates
    on_site = [thawed(json.loads(json.dumps(frozen(t, ours))), Workspace(), []) for t in ours]
    for factorial, six in [each.copy(Workspace()) for each in ours], on_site:
        with pytest.raises(tw.TabletopError, match="Work it out"):
            factorial.problem.mark("5!")
        assert factorial.problem.mark("120").verdict == six.problem.mark("1/6").verdict == "right"
    assert paper.page(Lesson(tmp_path / "my.md")).count("Work it out, and give one number.") == 1


def test_real_dice_keep_their_order_on_the_site():
    ours = tw.experiment("First less second", tw.Dice(2, ordered=True), lambda d: d[0] - d[1]).block
    on_site = thawed(json.loads(json.dumps(frozen(ours, [ours]))), Workspace(), [])
    assert ours.trial.typed("6+1, 1+6") == on_site.trial.typed("6+1, 1+6") == [5, -5]
