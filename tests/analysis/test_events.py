"""A comparison with a number is an event, and nothing else passes for one."""

import operator
import pickle
from collections import Counter
from decimal import Decimal
from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tests.own_games import Ruin

d6, d4, coin = tw.d(6), tw.d(4), tw.d(["H", "T"])
FACES = st.lists(st.integers(-4, 9), min_size=1, max_size=6)
TESTS = st.tuples(
    st.sampled_from([operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne]),
    st.integers(-4, 9),
)


def shares(outcomes):
    counts = Counter(outcomes)
    return {outcome: F(n, counts.total()) for outcome, n in counts.items()}


@given(FACES, TESTS, st.sampled_from([int, float, F, Decimal, np.int8, np.float32]))
def test_an_event_agrees_with_brute_force(faces, test, kind):
    (compare, bound), die = test, tw.d(faces)
    hits = [face for face in faces if compare(face, bound)]
    event = compare(tw.d(faces * 2), kind(bound))
    assert die.chance(event) == event[True] == F(len(hits), len(faces)) == 1 - die.chance(~event)
    assert die.chance(compare(kind(bound), die)) * len(faces) == sum(
        compare(bound, face) for face in faces
    )
    if hits:
        assert dict(die.given(event)) == dict(die.posterior(event)) == shares(hits)
    pairs = list(product(faces, repeat=2))
    assert dict(die + event) == shares(a + compare(b, bound) for a, b in pairs)
    assert dict(2 @ event) == shares(compare(a, bound) + compare(b, bound) for a, b in pairs)


@given(FACES, TESTS, TESTS, st.sampled_from([operator.and_, operator.or_, operator.xor]))
def test_joined_events_are_about_one_outcome(faces, first, second, join):
    die, ((one, a), (other, b)) = tw.d(faces), (first, second)
    hits = sum(join(one(face, a), other(face, b)) for face in faces)
    event = join(one(die, a), other(die, b))
    assert die.chance(event) == F(hits, len(faces)) == 1 - die.chance(~event)


def test_known_values():
    total = 2 @ d6
    assert total.chance(total == 7) == total.chance(tw.d(6) + tw.d(6) == 7) == F(1, 6)
    assert (d6 + (d6 == 6)).mean == F(11, 3)
    assert (4 @ (d6 == 6))[0] == F(5, 6) ** 4
    assert (3 @ (coin == "H"))[3] == F(1, 8) and coin.chance(coin != "H") == F(1, 2)
    assert d6.chance(pickle.loads(pickle.dumps(d6 > 4))) == F(1, 3)
    throws = tw.Distribution(tw.Dice(2))
    assert throws.chance(throws == (4, 3)) == F(1, 18)


def test_two_distributions_are_equal_or_not_and_can_be_keys():
    assert (d6 == tw.d(6)) is True and (d6 != d4) is True and (d6 == "auto") is False
    assert {d6: "a", 6: "b"}[tw.d(6)] == "a" and d6 in [d4, tw.d(6)]
    assert 6 in d6 and 7 not in d6 and (d6 > 4) not in d6
    assert "1/2" in repr(tw.d([d6, 3]))


def test_a_sample_has_events_too():
    lengths = tw.simulate(Ruin(), 200, seed=1).length
    chance = lengths.chance(lengths > 3)
    assert chance == lengths.chance(lambda n: n > 3) and chance.low < chance < chance.high
    assert (lengths > 10**6).mean.high > 0.01  # 200 trials cannot rule it out
    assert not tw.Dice(2, lengths.map(lambda n: 1)).is_exact


def test_a_changed_die_with_the_same_chances_is_not_taken_for_the_die():
    bottom = 7 - d6
    assert set(bottom.given(bottom > 4)) == set(d6.given(d6 + 0 > 4)) == {5, 6}
    assert d6.chance(bottom > 4) == F(1, 3)


def test_pictures_take_events():
    table = tw.pictures.table(d6, {"big": d6 > 4}, {"one": d6 == 1})
    assert str(table) == str(tw.pictures.table(d6, {"big": [5, 6]}, {"one": 1}))


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("d6.chance(d4 > 2)", "another distribution"),
        ("d6.chance(d6 % 2 == 0)", "another distribution"),
        ("d6.given(d6 + d6 > 7)", "another distribution"),
        ("d6.given(7 - d6 > 4)", "another distribution"),
        ("d6.given(-(d6 - 7) > 4)", "another distribution"),
        ("d6.chance((d6 > 4) & (7 - d6 > 4))", "another distribution"),
        ("coin.given(coin.map({'H': 'T', 'T': 'H'}.get) == 'H')", "another distribution"),
        ("d6.posterior(d4 > 2)", "another distribution"),
        ("tw.pictures.tree(d6, mark=d4 > 2)", "another distribution"),
        ("d6.chance(d6 > d6)", "no comparison of two"),
        ("d6.given(d4)", "no distribution"),
        ("d6.chance([d6 > 4])", "no outcome"),
        ("d6[d6 > 4]", "chance"),
        ("d6.chance(d6 == d6)", "True is no outcome"),
        ("d6[d6 == d6]", "True is no outcome"),
        ("d6.chance(np.arange(1, 7) > 4)", "False is no outcome"),
        ("d6.chance(lambda n: n + d6)", "not a distribution"),
        ("d6.posterior(d4)", "takes a function"),
        ("d6.posterior(lambda n: tw.d(n) == 1)", r"add \[True\]"),
        ("d6.chance(2 < d6 < 5)", "neither true nor false"),
        ("d6.chance(d6 > 2 and d6 < 5)", "neither true nor false"),
        ("d6.chance(not d6 == 6)", "neither true nor false"),
        ("d6.chance(d6 in (1, 2))", "neither true nor false"),
        ("1 if d6 != 6 else 0", "neither true nor false"),
        ("d6.chance(d6 > 2 & d6 < 5)", "brackets"),
        ("~d6", "brackets"),
        ("(d6 > 2) & (d4 > 2)", "separate throws"),
        ("((d6 == 6) & (d6 == 6))[True]", "separate throws"),
        ("3 @ ((d6 == 1) | (d6 == 6))", "To count them"),
    ],
)
def test_what_is_no_event_of_it_is_refused(code, words):
    with pytest.raises(tw.TabletopError, match=words):
        eval(code)


@given(FACES, FACES, st.integers(-4, 9))
def test_map_mixes_in_a_distribution(faces, others, bound):
    mixed = tw.d(faces).map(lambda n: n + tw.d(others) if n < bound else n)
    assert dict(mixed) == shares(a + b if a < bound else a for a, b in product(faces, others))


def test_a_mixture_says_how_it_was_got():
    assert d6.map(lambda n: d6 if n == 1 else n).mean == F(47, 12)
    assert d6.map(lambda n: d6 > n)[True] == F(5, 12)
    assert d6.map(lambda n: tw.d({n: 0.5, 0: 0.5})).method == "numerical"
    assert d4.map(lambda n: tw.Dice(2, n))[2, 1] == (F(1, 2) + F(2, 9) + F(1, 8)) / 4
    with pytest.raises(tw.TabletopError, match="sampled"):
        d6.map(lambda n: tw.simulate(Ruin(), 20, seed=1).length)


def test_an_experiment_does_not_tally_a_distribution_as_an_outcome():
    with pytest.raises(tw.TabletopError, match=r"\.map"):
        tw.experiment("x", d6, lambda n: d6 if n == 1 else n)


@given(FACES, TESTS, TESTS, TESTS)
def test_an_event_fits_its_distribution_given_other_events(faces, first, second, third):
    die = tw.d(faces)
    kept = [n for n in faces if first[0](n, first[1]) and second[0](n, second[1])]
    if kept:
        known = die.given(first[0](die, first[1])).given(second[0](die, second[1]))
        hits = sum(third[0](n, third[1]) for n in kept)
        assert known.chance(third[0](die, third[1])) == F(hits, len(kept))


def test_an_event_of_the_prior_fits_each_posterior():
    sides = tw.d([4, 6, 8])
    seen = sides.posterior(lambda n: F(1, n))
    assert seen.chance(sides > 4) == F(7, 13)
    assert seen.posterior(lambda n: 1 / n).chance(sides > 4) == pytest.approx(25 / 61)


@pytest.mark.parametrize(
    "code",
    [
        "d6.given(d6 > 2).chance(7 - d6 > 4)",
        "d6.given(d6 > 2).chance(d4 > 2)",
        "(d6.given(d6 > 2) - 1).chance(d6 > 4)",
        "d6.given(d6 > 2).map(lambda n: n - 1).chance(d6 > 4)",
        "d6.chance(d6.given(d6 > 2) < 5)",
    ],
)
def test_a_condition_lets_in_no_event_of_another_distribution(code):
    with pytest.raises(tw.TabletopError, match="another distribution"):
        eval(code)


@pytest.mark.parametrize("words", [coin, tw.d(tw.poker.PACK)])
def test_the_advice_for_outcomes_that_are_text_can_be_followed(words):
    with pytest.raises(tw.TabletopError) as refusal:
        words.mean  # noqa: B018
    advice = str(refusal.value).rpartition("as in ")[2].removesuffix(".")
    assert eval(advice, {"d": words}).mean == F(1, len(words))
