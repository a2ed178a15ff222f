"""Replies that state their rounding or give their working, and those that say something else."""

import json
import math
import operator
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.teaching.questions.answers import read_number
from tests.teaching.test_answers import reply_to, said
from tests.widgets.page import Page


def value(text):
    return read_number(text).value


@pytest.mark.parametrize(
    "text",
    [
        *("3.33 (2dp)", "3.33 (3sf)", "3.3 (1 d.p.)", "3.33 to 2 d.p.", "3.33 points (2 d.p)"),
        *("3.33, to two decimal places", "3.33 correct to 3 significant figures"),
        *("3.3 (to the nearest tenth)", "10/3 = 3.33 (2dp)", "3.333 (3dp)", "3,333 (4 s.f.)"),
        *("3,33 (до сотих)", "3,33 (з точністю до 0,01)", "3,33 (2 знаки після коми)"),
        *("3,33 (до трьох значущих цифр)", "3,3, округлено до десятих"),
        *("3,33 с точностью до сотых", "3,33 (до двух знаков после запятой)"),
        "3,33 (3 значащие цифры)",
    ],
)
def test_a_reply_may_state_its_rounding(text):
    assert said(text, 10 / 3).startswith("Right")


@pytest.mark.parametrize(
    ("text", "answer", "words"),
    [
        ("0.5 (2dp)", 0.503, "Right"),
        ("350 (2sf)", 347.2, "Right"),
        ("7.7e-4", 1 / 1296, "Right"),
        ("7,7·10⁻⁴", 1 / 1296, "Right"),
        ("7.7 x 10^-4", 1 / 1296, "Right"),
        ("7.8e-4", 1 / 1296, "Very close"),
        ("3.34 (2dp)", 10 / 3, "Very close"),
        ("7800 (2sf)", 7776, "Very close"),
        ("3", 10 / 3, "Very close"),
        ("4", 10 / 3, "too large"),
        ("0", 1 / 6, "too small"),
        ("0.01", 0.006, "another digit"),
        ("0.01", 0.014, "another digit"),
        ("0.01 (2dp)", 0.014, "another digit"),
        ("3%", 1 / 29, "another digit"),
        ("0.00", 1 / 1296, "another digit"),
        ("0.01", 1 / 108, "Right"),
        ("1 - 0.694", 11 / 36, "Right"),
        ("0.167 × 0.167", 1 / 36, "Very close"),
        ("1/2", 0.5072972343, "too small"),
        ("1 - (364/365)^253", 0.5072972343, "too small"),
        ("1 - 365!/(342! × 365^23)", 0.5072972343, "Right"),
        ("635013559601", math.comb(52, 13), "too large"),
        ("123.456", Fraction(15432, 125), "Right"),
        ("35.001", 35, "Very close"),
    ],
)
def test_how_near_is_near_enough(text, answer, words):
    assert words in said(text, answer)


@given(st.fractions(Fraction(1, 5000), 50, max_denominator=5000), st.integers(0, 4))
def test_nothing_is_right_that_is_over_a_tenth_away(answer, places):
    reply = round(answer, places)
    words = said(f"{float(reply):.{places}f}", answer)
    if abs(reply - answer) > answer / 10:
        assert not words.startswith("Right") and (not places or "another digit" in words)
    elif places > 1:
        assert words.startswith("Right")


WORKING = {
    Fraction(11, 36): ["1 - 25/36", "1−(5/6)²", "1/6 + 1/6 – 1/36", "1 - P(none) = 1 - 25/36"],
    Fraction(1, 36): ["(1/6)^2", "1/6 × 1/6", "1/6x1/6", "⅙²", "(1/6)(1/6)", "6⁻²", "1/6 of 1/6"],
    10: ["C(5,2)", "С(5;2)", "5C2", "⁵C₂", "C₅²", "5 choose 2", "5!/(2!3!)", "5 × 4 ÷ 2", "√100"],
    120: ["5!", "6P3", "A₆³", "2C(5,2)*6", "5 times 24"],
    3: ["1/2 of 6", "half of 6", "50% of 6", "1,5 · 2", "1 1/2 * 2", "1/2 ÷ 1/6", "1/2 / 1/6"],
    Fraction(4, 9): ["⅔²", "2**2/9"],
    Fraction(-1, 9): [f"{minus}1/9" for minus in "‐‑‒–—―−﹣－˗"] + ["4/9 - 5/9"],
    Fraction(625, 3888): ["C(5,2) (1/6)^2 (5/6)^3"],
    Fraction(1, 6): [
        "a 6th",
        "¹⁄₆",
        "P(X=6) = 1/6",
        "(1/6)",
        "1/6 I think",
        "6:36 = 1/6",
        "1/6 × 100 = 16.7%",
        "the chance of a 6 = 1/6",
    ],
    Fraction(25, 54): ["3 600/7 776"],
    1_500_000: ["1.5 million", "1,5 мільйона"],
    60_466_176: ["6¹⁰"],
    512: ["2^3^2"],
}


@pytest.mark.parametrize(("text", "wanted"), [(t, n) for n in WORKING for t in WORKING[n]])
def test_working_is_worked_out(text, wanted):
    assert value(text) == wanted and said(text, wanted).startswith("Right")


def test_working_is_shown_as_it_was_read():
    assert reply_to("How many?", 5, "5!")["read"] == "Read as 120."
    assert reply_to("How many?", 5, "1,296")["read"] == "Read as 1296."
    assert reply_to("How likely?", 0.5, "1,296")["read"] == "Read as 1.296."


@pytest.mark.parametrize(
    "text",
    [
        *("2k", "5 bn", "3 thousands", "5 tens", "6 pairs", "5 per mille", "5‰", "5 pc", "50p"),
        *("2π", "2n", "6 doubled", "6 squared", "6 and a bit", "1/6 is wrong", "5 навпіл"),
        *("not 1/6", "1/6 or 1/3", "p != 1/6", "p <= 1/6", "not p = 1/6", "never 6", "<5"),
        *("1 - 5/6 = 1/3", "10/3 = 4", "5! = 5", "C(5,2) = 20", "2k = 5", "1/0 = 1/6"),
        *(
            "1:5 = 1/6",
            "p = 1:6",
            "6 square",
            "6 squared = 12",
            "6 × 6 = 36 × 6 = 216",
            "1/6 (1/6)",
            "3 (1/2)",
        ),
        *("1/2 million", "half a million", "one point five million", "two thousand million"),
        *("double 100", "half 100", "twice 1/6", "twenty-fifth", "1/6 and 1/6", "0.5 of 6"),
        *("1 3/2", "1 296/7776", "½3", "5₂", "①②", "10-12", "10–12%", "5!!", "0.17!", "C(2,5)"),
        *("1/2/3", "1/2(3)", "6÷2(3)", "2+3 out of 36", "1 - 1/6%", "8^(1/3)", "√(-4)", "0^-1"),
        *("__import__('os')", "(1/6", "1/6)", "1 +", "2 3"),
    ],
)
def test_what_says_something_else_is_refused(text):
    assert type(reply_to("How many?", 5, text)) is str


def test_a_fraction_is_a_count_only_where_a_count_is_asked_for():
    for prompt in "A 7 is how many times as likely as a 12?", "What is 72 ÷ 12?":
        assert reply_to(prompt, 6, "6/12")["verdict"] == "wrong"


def test_a_unit_is_one_that_the_question_names():
    prompt = "A bag has 3 thousand marbles, in pairs or not. How many marbles are red?"
    assert reply_to(prompt, 5, "5 red marbles")["verdict"] == "right"
    assert reply_to("Скільки кульок у мішку?", 3, "3 кульки")["verdict"] == "right"
    for text in "5 bananas", "5 thousands", "5 thousan", "5 or not":
        assert "not one number" in reply_to(prompt, 5, text)
    assert said("5", "5 bananas").startswith("Right")
    assert reply_to("What percentage are red?", 12.5, "12.5%")["verdict"] == "right"


@pytest.mark.parametrize(
    "text",
    [
        *("9^9^9", "99999!", "(99!)!", "1e999999", "2^-99999", "1^99999999999", "10^100", "70!"),
        *("C(999999999,499999999)", "99999P9999", "999!*999!*999!", "((9^99)^99)^99", "9⁹⁹⁹⁹⁹⁹⁹"),
        *("(1/9)^9^9", "2^(99999/2)", "1/70!", "(" * 11 + "1+1" + ")" * 11),
    ],
)
def test_working_is_bounded(text):
    with pytest.raises(tw.TabletopError, match=r"too many digits|at most 10 deep"):
        read_number(text)


def _written(tree, draw):
    """Its text with only the brackets that it needs, its value, and how tightly it binds."""
    if isinstance(tree, int):
        forms = [(str(tree), tree), (f"{tree},5", tree + Fraction(1, 2))]
        forms += [(f"{tree}!", math.factorial(tree)), (f"C(9,{tree})", math.comb(9, tree))]
        text, number = draw(st.sampled_from(forms))
        return text, Fraction(number), 4
    (signs, apply, binding), *sides = tree
    (left, a, before), (right, b, after) = (_written(side, draw) for side in sides)
    assume(b or apply is not operator.truediv)
    if apply is operator.pow:
        right, b, after = "2", 2, 4
    is_strict = apply in (operator.pow, operator.truediv)
    left = f"({left})" if before < binding + is_strict else left
    right = f"({right})" if after <= binding else right
    return f"{left}{draw(st.sampled_from(signs))}{right}", apply(a, b), binding


OPERATIONS = [
    (["+", " + "], operator.add, 1),
    ([" - ", " − ", " ‐ "], operator.sub, 1),
    (["*", " × ", " x "], operator.mul, 2),
    (["/", " ÷ "], operator.truediv, 2),
    (["^", "**"], operator.pow, 3),
]
TREES = st.recursive(
    st.integers(0, 6), lambda t: st.tuples(st.sampled_from(OPERATIONS), t, t), max_leaves=6
)


@given(TREES, st.data())
def test_any_expression_has_the_value_of_its_tree(tree, data):
    text, wanted, _ = _written(tree, data.draw)
    assert value(text) == wanted


# What may stand around a number, and what that makes of it; None if it is no number at all.
AROUND = {
    "{}!": lambda n: math.factorial(int(n)) if n.denominator == 1 and n < 99 else None,
    "({})²": lambda n: n * n,
    "{} squared": lambda n: n * n,
    "{} million": lambda n: n * 10**6,
    "{} dozen": lambda n: n * 12,
    "{}%": lambda n: n / 100,
    "‐{}": lambda n: -n,
    "minus {}": lambda n: -n,
    "half of {}": lambda n: n / 2,
    "half {}": lambda n: n / 2,
    "double {}": lambda n: n * 2,
    "{} tenths": lambda n: n / 10,
    "1 - {}": lambda n: 1 - n,
    **{f"{{}}{k}": lambda n: n * 1000 for k in ("k", " K", " thousands", " тис.", " тыс")},
    **dict.fromkeys(["not {}", "не {}", "{} or 777", "777 + 1 = {}", "{} < p", "> {}", "{}+"]),
}
NUMBERS = st.one_of(
    st.integers(1, 300).map(lambda n: (str(n), Fraction(n))),
    st.integers(1, 999).map(lambda n: (f"{n / 10}", Fraction(n, 10))),
    st.fractions(0, 9, max_denominator=12).filter(bool).map(lambda n: (str(n), n)),
)


@pytest.mark.parametrize("form", AROUND)
@given(NUMBERS)
def test_a_reply_is_read_as_what_it_says_or_is_refused(form, number):
    text, plain = number
    assume(form != "{}!" or "/" not in text)  # 1/3! is a sixth
    with suppress(tw.TabletopError):
        assert value(form.format(text)) == (AROUND[form] and AROUND[form](plain))


@given(st.from_regex(r"[a-zа-я]{1,8}", fullmatch=True), NUMBERS)
def test_no_unknown_word_is_passed_over(word, number):
    for text in f"{number[0]} zz{word}", f"zz{word} {number[0]}":
        with pytest.raises(tw.TabletopError):
            read_number(text)


@given(st.text("0123456789+-*/^!()%.,√ cCeP=²½", max_size=40))
def test_any_signs_give_a_mark_or_a_refusal(text):
    for answer in 1 / 6, 120, None:
        with suppress(tw.TabletopError):
            assert tw.question("Well?", answer).block.problem.mark(text).words


@pytest.mark.parametrize(
    ("prompt", "answer", "refused", "right"),
    [
        ("What is 5!?", 120, ["5!", "5 × 24", "240/2", "5! = 5 × 4!"], ["120", "5! = 120"]),
        ("Work out 1/6 + 1/6.", 1 / 3, ["1/6 + 1/6"], ["1/3", "2/6", "0.33 (2dp)", "33%"]),
        ("Simplify 6/36.", 1 / 6, ["6/36", "6 in 36"], ["1/6", "6/36 = 1/6"]),
        ("What is 12 ÷ 4?", 3, ["12 ÷ 4", "12/4"], ["three", "12/4 = 3"]),
        ("It was 318 in 600. Estimate it.", 0.53, ["318/600"], ["318/600 = 0.53"]),
        ("Write out 2 × 10³.", 2000, ["2 × 10³", "2e3"], ["2,000"]),
        ("How many of the 100?", 24, ["0.3 × 80"], ["24 out of 100"]),
    ],
)
def test_an_author_can_ask_for_a_plain_number(prompt, answer, refused, right):
    page = Page(tw.question(prompt, answer, plain=True))
    assert page.frame["hint"] == "Work it out, and give one number."
    for text in refused:
        assert page.send("reply", text=text)["notice"] == page.frame["hint"]
        assert page.frame["given"] == page.frame["read"] == ""
    for text in right:
        assert page.send("reply", text=text)["accepted"] and page.frame["verdict"] == "right"


def test_the_plain_side_of_a_chain_is_what_is_marked():
    assert "too large" in said("6^5 ≈ 7800", 7776, plain=True)
    assert "7,776" not in said("6^5 = 30", 7776, plain=True).replace("7776", "7,776")


@pytest.mark.parametrize("bad", [{}, {"written": True}, {"answer": 1, "choices": [1, 2]}])
def test_only_a_number_can_be_plain(bad):
    with pytest.raises(tw.TabletopError, match="plain"):
        tw.question("Well?", plain=True, **bad)


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("0.17", ["1/6", "0.167", "16.7%", "1 - 5/6", "17/100"], ["1/5", "0.176", "0.16"]),
        (0.17, ["1/6", "0.1667"], ["1/5"]),
        ("17%", ["1/6"], ["1/7"]),
        ("3,3", ["10/3", "3.33"], ["3.4"]),
        ("3.333", ["10/3"], ["3.3324"]),
        ("0.3 (1dp)", ["1/3"], ["0.36"]),
        # These are exact.
        ("0.5", ["1/2"], ["0.54", "6/11"]),
        ("1/4", ["0.25"], ["13/51"]),
        (1 / 4, ["25%"], ["13/51"]),
        (1 / 100, ["1%"], ["1/99"]),
        ("35", ["35.0"], ["35.2"]),
    ],
)
def test_a_reply_that_rounds_to_a_teachers_decimal_is_right(answer, right, wrong):
    assert [text for text in right + wrong if said(text, answer).startswith("Right")] == right


def test_a_teachers_decimal_is_not_called_a_fraction_and_may_be_a_mistake():
    assert said("1/6", "0.17") == "Right: 0.17."
    assert said("1/11", "0.17", mistakes={"0.09": "Count cells."}) == "Count cells."
    assert said("13/51", "0.25", mistakes={"13/51": "It goes back."}) == "It goes back."


@pytest.mark.parametrize(
    ("prompt", "text", "read"),
    [
        *(("How many?", t, "20 or more") for t in ("20+", "at least 20", "≥ 20", "20 або більше")),
        *(
            ("How many?", t, "20 or more")
            for t in ("20 sixes or more", "20 и более", "не менше 20")
        ),
        ("How many?", "over 20", "more than 20"),
        ("How many?", "no more than 20", "20 or less"),
        ("How many?", "менше ніж 20", "less than 20"),
        ("How many?", "10 + 10", "20"),
        ("How many?", "1,000", "1000"),
        ("What is the chance?", "90", "90%"),
        ("Яка ймовірність?", "90+", "90% or more"),
        ("Guess a percentage.", "1", "1%"),
        ("What is the chance?", "one", "100%"),
    ],
)
def test_a_guess(prompt, text, read):
    frame = reply_to(prompt, None, text)
    assert (frame["verdict"], frame["read"]) == ("noted", f"Read as {read}.")


def test_a_guess_at_a_count_is_no_percentage_and_no_range():
    for prompt in "The chance is 10%. How many of 900?", "With a chance of 1/6, what score?":
        assert reply_to(prompt, None, "90")["read"] == ""
    assert reply_to("How many?", None, "20 or more")["verdict"] == "noted"
    assert reply_to("The mean?", None, "3.333")["read"] == ""
    for text in "10 - 15", "20 or 30", "3,333":
        assert type(reply_to("How many?", None, text)) is str


@pytest.mark.parametrize(
    ("reply", "verdict"), [("6^5", "right"), ("7776 bananas", "noted"), ("1 + 1 = 7776", "noted")]
)
def test_a_stored_reply_that_would_be_refused_is_kept(reply, verdict):
    page = Page(question := tw.question("How many?", 7776, plain=True))
    assert page.frame["key"] == Page(tw.question("How many?", 7776)).frame["key"]
    record = {"version": 1, "serial": 2, "replies": ["30", reply], "gave_up": False}
    assert not page.send("keep", record=json.dumps(record)).get("failed")
    assert (json.loads(page.frame["record"]), page.frame["verdict"]) == (record, verdict)
    assert question.block.sheets()["answers"] == [["How many?", reply, verdict, 2]]


def test_a_teachers_decimal_keeps_its_released_key():
    assert tw.question("How likely?", "0.17").block.key == "question/e40ec69fe43b2bce"
