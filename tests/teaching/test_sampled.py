"""Experiments whose outcomes cannot be listed."""

from fractions import Fraction

import pytest

import tabletop_widgets as tw
from tests.widgets.page import Page


def shared(days):
    return len(set(days)) < len(days)


def pooled(make, text=""):
    """Through a code, from another student's copy of the experiment."""
    mine, pool = Page(make()), Page(tw.pool(make()))
    assert (
        not mine.send("real", text=text).get("failed")
        if text
        else not mine.send("run", count=1000).get("failed")
    )
    pool.send("paste", text=mine.table.code)
    assert pool.table.tally == mine.table.tally
    return pool


def test_birthdays_with_and_without_an_exact_answer():
    pool = pooled(lambda: tw.experiment("Birthdays", tw.Dice(23, 365), shared))
    assert 420 < pool.table.tally["yes"] < 595 and pool.frame["estimated"]
    assert tw.experiment("Birthdays", tw.Dice(23, 365), shared).exact is None
    page = Page(tw.experiment("Coin", lambda rng: rng.random() < 0.25, exact=Fraction(1, 4)))
    page.send("reveal", shown=True)
    assert (page.frame["columns"], page.frame["exact"]["fractions"]) == (
        ["yes", "no"],
        ["1/4", "3/4"],
    )


def test_a_hundred_dice_beside_their_exact_sum():
    pool = pooled(lambda: tw.experiment("Sum", tw.Dice(100), sum, mean=True, exact=100 @ tw.d(6)))
    assert pool.frame["series"][0]["mean"] == pytest.approx(350, abs=3)


def test_a_hand_that_is_too_rare_for_the_pilot_still_counts():
    def hands(**more):
        hand = tw.Draw(tw.poker.PACK, 5)
        return tw.experiment("Poker", hand, lambda cards: tw.poker.rank(cards).kind, **more)

    assert pooled(lambda: hands(order=tw.poker.KINDS), "Straight flush").table.tally == {
        "straight flush": 1
    }
    trial = hands().block.trial
    assert trial.outcome_of("As Ks Qs Js Ts") == trial.columns[-1] == "other"


def test_a_number_beyond_those_seen_falls_in_an_open_column():
    pool = pooled(lambda: tw.experiment("Die", lambda rng: rng.randint(1, 3)), "-5 2 99")
    assert pool.frame["columns"] == ["≤1", "2", "3", "4+"]
    assert pool.frame["series"][0]["counts"] == [1, 1, 0, 1]


@pytest.mark.parametrize(
    ("source", "exact", "words"),
    [
        (lambda rng: str(rng.random()), None, "outcome function"),
        (lambda rng: [1], None, "list"),
        (lambda rng: rng.randint(1, 7), tw.d(6), "no chance in exact"),
        (lambda rng: 3, 0.5, "True or False"),
        (tw.Dice(1), tw.d(6), "leave out"),
        (tw.Dice(5000), None, "limit"),
    ],
)
def test_refusals(source, exact, words):
    with pytest.raises(tw.TabletopError, match=words):
        tw.experiment("A", source, exact=exact)
