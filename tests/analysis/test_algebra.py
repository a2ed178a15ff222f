"""Arithmetic on distributions, against brute force, icepool and published values."""

import operator
from collections import Counter
from fractions import Fraction as F
from itertools import product
from math import comb

import icepool
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw

d6 = tw.d(6)
FACES = st.lists(st.integers(-4, 9), min_size=1, max_size=5)
OPERATORS = st.sampled_from(
    [operator.add, operator.sub, operator.mul, operator.lt, operator.le, operator.gt, operator.ge]
)


def listed(function, *dice):
    counts = Counter(function(*throw) for throw in product(*dice))
    return {outcome: F(count, counts.total()) for outcome, count in counts.items()}


@given(FACES, FACES, OPERATORS)
def test_operators_agree_with_brute_force(a, b, operation):
    assert dict(operation(tw.d(a), tw.d(b))) == listed(operation, a, b)
    assert dict(operation(tw.d(a), b[0])) == listed(operation, a, b[:1])
    assert dict(operation(a[0], tw.d(b))) == listed(operation, a[:1], b)


@given(FACES, FACES)
def test_the_larger_and_the_smaller(a, b):
    assert dict(tw.d(a).larger(tw.d(b))) == listed(max, a, b)
    assert dict(tw.d(a).smaller(tw.d(b))) == listed(min, a, b)


@given(FACES, st.integers(1, 4), st.data())
def test_sums_and_pools_agree_with_brute_force(faces, count, data):
    kept, die, dice = data.draw(st.integers(1, count)), tw.d(faces), [faces] * count
    assert dict(count @ die) == listed(lambda *t: sum(t), *dice)
    assert dict(die.keep(count, highest=kept)) == listed(lambda *t: sum(sorted(t)[-kept:]), *dice)
    assert dict(die.keep(count, lowest=kept)) == listed(lambda *t: sum(sorted(t)[:kept]), *dice)


def chances(die):
    return {n: F(ways, die.denominator()) for n, ways in die.items()}


@given(FACES, st.integers(5, 14), st.integers(1, 5))
def test_larger_ones_agree_with_icepool(faces, count, kept):
    ours, theirs = tw.d(faces), icepool.Die(faces)
    assert dict(count @ ours) == chances(count @ theirs)
    assert dict(ours.keep(count, highest=kept)) == chances(theirs.highest(count, kept))
    assert dict(tw.d([0, 1, 3, 3]) @ ours) == chances(icepool.Die([0, 1, 3, 3]) @ theirs)


def test_the_other_operators():
    assert dict(d6 / 4) == listed(lambda n: F(n, 4), range(1, 7))
    assert dict(7 // d6 % 3) == listed(lambda n: 7 // n % 3, range(1, 7))
    assert dict(abs(-d6 + 3) ** 2) == listed(lambda n: (3 - n) ** 2, range(1, 7))
    assert np.int64(2) * d6 == 2 * d6 != d6 + d6 == sum([d6, d6]) == 2 @ d6
    assert dict(3 @ tw.d([0, 10**9, F(1, 2)])) == listed(
        lambda *t: sum(t), *[[0, 10**9, F(1, 2)]] * 3
    )


def test_published_values():
    assert float((100 @ d6)[350]) == pytest.approx(0.02332260601534536, abs=1e-17)
    assert (tw.d([4, 4, 4, 4, 0, 0]) > tw.d([3] * 6))[True] == F(2, 3)
    assert (1000 @ tw.d([0, 1]))[500] == F(comb(1000, 500), 2**1000)
    assert (10 @ (d6 > 5))[0] == F(5, 6) ** 10


def test_floats_give_numerical_figures():
    coin = tw.d({0: 0.7, 1: 0.3})
    assert (made := 20 @ coin + d6).method == "numerical"
    assert made.mean == pytest.approx(9.5)
    assert coin.keep(2000, lowest=1)[0] == 1
    assert coin.keep(3, highest=1)[0] == pytest.approx(0.343)


def test_a_comparison_refuses_to_be_true_or_false():
    for use in bool, lambda _: max(d6, tw.d(4)):
        with pytest.raises(tw.TabletopError, match="larger"):
            use(d6 > d6)
    assert d6 and d6 == tw.d(6) and tw.Distribution([d6, tw.d(4)])[d6] == F(1, 2)


def test_bayes():
    prior = tw.Distribution({F(1, 2): 1, F(1, 6): 9})
    assert prior.posterior(lambda six: six**3)[F(1, 2)] == F(3, 4)
    after = prior.posterior(lambda six: float(six) ** 8 * (1 - six) ** 12)
    assert (after[F(1, 2)], after.method) == (pytest.approx(0.6134330952491163), "numerical")


def test_cdf_sample_and_series():
    assert (d6.cdf(4), d6.cdf(4.5), d6.cdf(0)) == (F(2, 3), F(2, 3), 0)
    loaded = tw.d({"a": 9, "b": 1})
    assert loaded.sample(50, seed=1) == loaded.sample(50, seed=1) != loaded.sample(50, seed=2)
    assert 8850 < loaded.sample(10_000, seed=1).count("a") < 9150
    assert loaded.series.to_dict() == {"a": 0.9, "b": 0.1}


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("100_000 @ d6", "limit"),
        ("10_000 @ d6", "limit"),
        ("tw.d(50_000) * tw.d(50_000)", "limit"),
        ("tw.d(1000).keep(1000, highest=500)", "limit"),
        ("d6.keep(10**6, highest=3)", "limit"),
        ("d6 ** 10**9", "limit"),
        ("-1 @ d6", "counts the throws"),
        ("1 / (d6 - 1)", "divide by 0"),
        ("d6.keep(3, highest=4)", "highest=4"),
        ("d6.keep(3)", "how many"),
        ("d6.larger('a')", "neither"),
        ("tw.d(0)", "faces"),
        ("tw.Distribution(tw.Dice(2)) + 1", "map"),
        ("tw.simulate('goose', 20).length + 1", "sampled"),
        ("d6.posterior(lambda n: 0)", "no chance"),
        ("d6.posterior(lambda n: -1)", "likelihood"),
    ],
)
def test_a_refusal_says_what_to_try(code, words):
    with pytest.raises(tw.TabletopError, match=words):
        eval(code)
