"""How the teacher's page counts a class's replies together."""

import pytest

import tabletop_widgets as tw
from tabletop_widgets.session.live.spread import Spread


def rows(question, *replies):
    given = [(f"Pupil {n}", [reply]) for n, reply in enumerate(replies)]
    view = Spread(question.block.problem).view(given, False, False)
    return [(row["label"], row["now"]) for row in view["rows"]]


@pytest.mark.parametrize(
    ("prompt", "replies", "wanted"),
    [
        ("What is the chance?", ["90", "90", "90%", "0.9", "9 in 10"], [("90%", 5)]),
        ("Guess a percentage.", ["100", "certain", "0", "0%"], [("0%", 2), ("100%", 2)]),
        ("Well?", ["90", "90%"], [("90%", 2)]),
        ("Well?", ["7", "7", "50%"], [("50%", 1), ("7", 2)]),
        ("How many?", ["90", "90%"], [("90%", 1), ("90", 1)]),
        ("How many?", ["20+", "20 or more", "20", "15"], [("15", 1), ("20", 1), ("20 or more", 2)]),
    ],
)
def test_guesses_that_mean_the_same_are_counted_together(prompt, replies, wanted):
    assert rows(tw.question(prompt), *replies) == wanted


def test_working_is_counted_with_its_value():
    assert rows(tw.question("A six?", "0.17"), "1/6", "1 - 5/6", "0.17 (2dp)") == [("0.17", 3)]
    assert rows(tw.question("How many?", 7776, plain=True), "6^5", "7776") == [("7,776", 2)]
