from fractions import Fraction
from math import factorial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.teaching.questions.answers import read_number, spell
from tests.widgets.page import Page


def said(text, answer=1 / 6, **more):
    page = Page(tw.question("How likely?", answer, **more))
    return page.send("reply", text=text).get("notice") or page.frame["words"]


@pytest.mark.parametrize(
    "text",
    [
        "1/6",
        "0,167",
        ".17",
        "16.7 %",
        "16,67%",
        "17%",
        "6/36",
        " 1 / 6 ",
        "⅙",
        "1 in 6",
        "one in six",
        "1 out of 6",
        "a sixth",
        "0.166",
        "≈0.17",
        "about 17 percent",
        "16 2/3 %",
        "１／６",
        "٠٫١٦٧",
        "0.1666666666666667",
        "1/6.",
        "p = 1/6",
        "1-5/6",
    ],
)
def test_the_usual_spellings_of_a_sixth(text):
    assert said(text).startswith("Right: 1/6, or about 16.7%.")


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("7,776", 7776),
        ("7 776", 7776),
        ("7.776", 7776),
        ("1/1,296", 1 / 1296),
        ("3½", 3.5),
        ("3 1/2", 3.5),
        ("1,25", 1.25),
        ("−1/9", -1 / 9),
        ("-0.11", -1 / 9),
        ("35 points", 35),
        ("1,500", 1519.03),
        ("two thirds", 2 / 3),
        ("1 in 22", Fraction(347897, 7558272)),
        ("0", 0),
        ("7.000", 7),
        ("50/50", 0.5),
        ("1/6", 0.167),
        ("3", np.int64(3)),
        ("1/4", np.float32(0.25)),
        ("6^5", 7776),
        ("1/6⁴", 1 / 1296),
        ("±10 percentage points", 0.1),
        ("6x", 6),
        ("0.08", 1 / 12),
        ("8%", 1 / 12),
        ("0.034", 1 / 29),
        ("twenty-four", 24),
        ("thirty", 30),
        ("two hundred and sixteen", 216),
        ("one thousand two hundred ninety six", 1296),
        ("a hundred", 100),
        ("ninety percent", 0.9),
        ("nought point five", 0.5),
        ("zero point one seven", 1 / 6),
        ("one thirty-sixth", 1 / 36),
        ("eleven thirty-sixths", 11 / 36),
        ("1/6th", 1 / 6),
        ("a 1 in 6 chance", 1 / 6),
        ("1 chance in 6", 1 / 6),
        ("three and a half", 3.5),
        ("minus one ninth", -1 / 9),
        ("35 pts", 35),
        ("10 of them", 10),
        ("It's 10 sixes.", 10),
        ("6 times as likely", 6),
        ("6 times more likely", 6),
        ("twice as likely", 2),
        ("3.3 recurring", 10 / 3),
        ("0.27 recurring", 3 / 11),
        ("0.16 recurring", 1 / 6),
        ("0.1(6)", 1 / 6),
        ("3.333...", 10 / 3),
        ("3 and 1/3", 10 / 3),
        ("18/42 = 3/7", 3 / 7),
        ("1 - 5/6 = 1/6 ≈ 0.17", 1 / 6),
        ("1/6 (17%)", 1 / 6),
        ("1/6, or about 16.7%", 1 / 6),
        ("w = 36/11", 36 / 11),
        ("P(a 6) = 1/6", 1 / 6),
        ("P(6) = 1/6", 1 / 6),
        ("impossible", 0),
        ("Certain!", 1),
        ("24 out of 100", 24),
    ],
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_other_numbers(text, answer):
    assert said(text, answer).startswith("Right")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0.2", "Very close"),
        ("0.16", "Very close"),
        ("17", "add the % sign"),
        ("6", "between 0 and 1"),
        ("1/5", "too large"),
        ("17/100", "too large"),
        ("0.170", "too large"),
        ("1:6", "odds or a fraction"),
        ("1,200", "could be 1200 or 1.200"),
        ("0.5²", "too large"),
        ("1/6 or 1/3", "different numbers"),
        ("1/6 or more", "not one number"),
        ("1/6 squared", "not one number"),
        ("not 1/6", "not one number"),
        ("-1/6", "Check the sign"),
        ("0.00", "too small"),
        ("lots", "Give a chance"),
        ("1/0", "divided by 0"),
        ("", "not one number"),
        ("1" * 101, "at most 100"),
    ],
)
def test_what_is_not_a_sixth_is_told_why(text, words):
    assert words in said(text)


def test_a_whole_answer_must_be_exact():
    assert "too small" in said("7,800", 7801)
    assert "Very close" in said("34.98", 35)


def test_a_known_mistake_has_its_own_feedback_in_any_spelling():
    for text in "1/11", "9.1%", "0,09090":
        assert said(text, mistakes={1 / 11: "Count cells."}) == "Count cells."
    assert said("0.50", 0.5026, mistakes={0.5: "Not quite even."}) == "Not quite even."


def test_the_answer_reaches_the_page_only_when_earned_or_asked_for():
    page = Page(tw.question("How many?", 4321, why="Because."))
    assert page.send("reveal")["failed"]
    page.send("reply", text="5")
    assert "4,321" not in page.received and "Because" not in page.received
    page.send("reveal")
    assert page.frame["solution"] == "The answer: 4,321. Because."


def test_a_teacher_may_spell_the_answer_as_a_student_does():
    assert said("0.167", "1/6").startswith("Right")
    assert said("1/2", "1 in 6", mistakes={"50%": "No."}) == "No."
    assert said("7", "7", choices=["6", "7"]) == "Right."
    with pytest.raises(tw.TabletopError, match="could be"):
        tw.question("How many?", "1,296")


def test_choices_and_guesses():
    assert said("b", "a", choices=["a", "b"], mistakes={"b": "No."}) == "No."
    assert said("c", "a", choices=["a", "b"]) == "Pick a or b."
    assert said("1/6", Fraction(1, 6), choices=[0, 1 / 6, 0.25]) == "Right."
    assert said("0.25", 1 / 6, choices=[0, 1 / 6, 0.25], mistakes={0.25: "No."}) == "No."
    assert said("40%", None) == "Your guess is noted."


@pytest.mark.parametrize(
    "bad",
    [
        {"answer": "a"},
        {"answer": "c", "choices": ["a"]},
        {"answer": 1, "mistakes": {1: "x"}},
        {"choices": 5},
        {"choices": [1, "1"]},
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(bad):
    with pytest.raises(tw.TabletopError):
        tw.question("Well?", **bad)


@given(st.fractions(-5000, 5000, max_denominator=5000))
def test_each_way_that_we_spell_an_answer_is_accepted(answer):
    for text in spell(answer).split(", or "):
        assert read_number(text, abs(answer) >= 100).fits(answer)


def reply_to(prompt, answer, text):
    page = Page(tw.question(prompt, answer))
    return page.send("reply", text=text).get("notice") or page.frame


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        *((text, "right") for text in ("24 out of 100", "24 of the 100", "24/100", "24%")),
        *((text, "wrong") for text in ("24 out of 50", "25 out of 100", "0.24")),
    ],
)
def test_a_count_may_name_what_it_is_out_of(text, verdict):
    assert reply_to("In how many of the 100 turns?", 24, text)["verdict"] == verdict


def test_a_chance_of_1_is_not_1_out_of_6():
    assert reply_to("The chance of a face up to 6?", 1, "1 out of 6")["verdict"] == "wrong"


def test_a_reply_is_shown_as_it_was_read_and_a_refusal_says_what_is_wanted():
    assert reply_to("How many?", 24, "thirty of them")["read"] == "Read as 30."
    assert reply_to("How many?", 24, " 30 ")["read"] == ""
    assert "Give a count" in reply_to("How many?", 24, "a few")
    assert "count is wanted" in reply_to("How many?", 24, "1/4")["words"]


def test_a_rounded_mistake_gets_its_own_feedback():
    assert said("9%", 1 / 12, mistakes={9 / 99: "Divide by all."}) == "Divide by all."


def test_a_question_with_an_id_keeps_its_work_when_it_is_reworded():
    first, second = (Page(tw.question(prompt, 1, id="q")) for prompt in ("One?", "Just one?"))
    assert first.frame["key"] == second.frame["key"]


def marked(prompt, answer, text):
    page = Page(tw.question(prompt, answer))
    return page.send("reply", text=text).get("notice") or page.frame["words"]


@pytest.mark.parametrize(
    ("prompt", "answer", "text", "words"),
    [
        ("What percentage are sixes?", 1 / 6, "16.7", "Right"),
        ("Який відсоток кидків дає шістку?", 1 / 6, "17", "Right"),
        ("What percentage are sixes?", 1 / 6, "18", "too large"),
        ("What percentage are sixes?", 1 / 6, "12", "too small"),
        ("What percentage are even?", 50, "1/2", "Give it as a percentage"),
        ("How many hands?", 2_598_960, "2.60×10^6 (3sf)", "Right"),
        ("How many hands?", 2_598_960, "2.6 million", "Right"),
        ("How many hands?", 2_598_960, "2.5 million", "too small"),
        ("How many hands?", 2_598_960, "2598961", "too large"),
        ("How many hands?", 2_598_960, "3e6", "Very close"),
        ("How many shuffles?", factorial(52), "8.07e67", "Right"),
        ("Яка ймовірність?", 1 / 6, "нуль цілих сімнадцять сотих", "Right"),
        ("The standard deviation?", (35 / 12) ** 0.5, "√2.92", "Very close"),
        ("How likely?", 1 / 6, "0.143/0.857", "Very close"),
        ("How likely?", 1 / 6, "1/6!", "! means a factorial"),
        ("How many?", 6, "6!", "! means a factorial"),
        ("How many?", 120, "120!", "! means a factorial"),
        ("How many?", 120, "6!", "too large"),
    ],
)
def test_a_sound_reply_is_not_called_too_large_or_too_small(prompt, answer, text, words):
    assert words in marked(prompt, answer, text)
