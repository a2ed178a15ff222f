"""Decimals, NumPy's numbers, and numbers that are too large or too small for a float."""

import math
import operator
from collections import Counter
from decimal import Decimal
from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.analysis.stats.distribution import deferred
from tabletop_widgets.engine.cards import PACK_52

d6, inf, nan = tw.d(6), math.inf, math.nan
HUNDREDTHS = st.integers(-300, 300).map(lambda n: F(n, 100))
FACES = st.lists(HUNDREDTHS, min_size=1, max_size=4)
KINDS = st.sampled_from(
    [F, float, np.float64, lambda n: np.float32(float(n)), lambda n: Decimal(str(float(n)))]
)
NAMES = "add", "sub", "mul", "truediv", "floordiv", "mod", "lt", "le", "gt", "ge"
OPERATORS = st.sampled_from([getattr(operator, name) for name in NAMES])


def agree(distribution, outcomes):
    """Each exact value has its chance, whether it is asked for as a fraction or as a float."""
    counts = Counter(outcomes)
    assert len(distribution) == len(counts)
    for value, count in counts.items():
        assert distribution[value] == distribution[float(value)] == F(count, counts.total())


@given(FACES, FACES, KINDS, KINDS, OPERATORS)
def test_operators_on_decimals_agree_with_fractions(a, b, kind, other, operation):
    b = [n or F(1, 10) for n in b]
    left, right = tw.d(list(map(kind, a))), tw.d(list(map(other, b)))
    agree(operation(left, right), [operation(x, y) for x, y in product(a, b)])
    agree(operation(left, other(b[0])), [operation(x, b[0]) for x in a])
    agree(operation(kind(a[0]), right), [operation(a[0], y) for y in b])


@given(FACES, KINDS, st.integers(1, 3))
def test_sums_and_pools_of_decimals_agree_with_fractions(faces, kind, kept):
    die, throws = tw.d(list(map(kind, faces))), list(product(faces, repeat=3))
    agree(3 @ die, map(sum, throws))
    agree(die + die - die, [a + b - c for a, b, c in throws])
    agree(die.keep(3, highest=kept), [sum(sorted(throw)[-kept:]) for throw in throws])
    agree(die.larger(die).smaller(die), [min(max(a, b), c) for a, b, c in throws])


@given(FACES, HUNDREDTHS, KINDS, KINDS)
def test_figures_of_decimals_agree_with_fractions(faces, bound, kind, other):
    die, size = tw.d(list(map(kind, faces))), len(faces)
    for most in bound, faces[0]:
        below = F(sum(face <= most for face in faces), size)
        assert die.cdf(other(most)) == die.chance(die <= other(most)) == below
    assert die.chance([other(faces[0])]) == F(faces.count(faces[0]), size)
    mean = sum(faces) / size
    assert die.mean in (mean, float(mean))
    assert die.variance == pytest.approx(sum((face - mean) ** 2 for face in faces) / size)
    share = abs(bound) / 3 if other is F else F(round(abs(bound) * 33), 100)
    expected = sorted(faces)[max(0, math.ceil(share * size) - 1)]
    assert F(str(die.quantile(other(share)))) == expected


@given(
    st.dictionaries(st.integers(0, 120), st.integers(1, 120), min_size=1, max_size=3),
    st.sampled_from([np.int8, np.uint8, np.int64]),
)
def test_numpy_numbers_do_not_overflow(weights, kind):
    die = tw.d({kind(n): kind(weight) for n, weight in weights.items()})
    mean = F(sum(n * weight for n, weight in weights.items()), sum(weights.values()))
    assert (20 @ die).mean == 20 * mean and (die * die * kind(100)).mean == 100 * mean**2
    assert max(die.map(lambda n: n**12)) == max(die.map(kind) ** 12) == max(weights) ** 12
    throws = tw.Distribution(tw.Dice(3, np.array(list(weights), kind)))
    assert max(throws.map(sum)) == 3 * max(weights)


def test_tenths():
    tenths = d6 / 10
    assert (tenths >= 0.1)[True] == tenths.chance(lambda x: x >= 0.1) == 1
    assert tenths.chance(lambda x: 3 * x == 0.9) == tenths[0.3] == tenths[0.1 + 0.2] == F(1, 6)
    assert tenths.chance(lambda x: x + 0.2 <= 0.3) == F(1, 6)
    assert list(d6 * 0.1) == list(d6.map(lambda n: n * 0.1)) == [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]
    assert tenths.then(d6)[0.3, 1] == F(1, 36) and (d6 / 3)[1 / 3] == F(1, 6)
    assert tw.d([0.3, 0.1 + 0.2])[0.3] == 1 and len(tw.d([1.0, 1 + 1e-14, 1e15, 1e15 + 1])) == 4
    assert (d6 + 1e20) - 1e20 == d6 and (d6 + 1e-20 > 6)[True] == F(1, 6)
    assert tw.d(np.arange(1, 7)) == d6 == tw.d(dict.fromkeys(range(1, 7), Decimal("0.1")))
    assert (d6 * 0.5).chance(range(10**18)) == F(1, 2)


def test_numbers_that_no_float_holds_are_equal_but_for_rounding():
    roots = d6**0.5
    assert roots**2 == d6 and (roots * roots)[6**0.5] == F(4, 36)
    assert len(5 @ tw.d([math.pi, math.e, 2**0.5])) == math.comb(7, 2)
    assert (roots * math.pi > math.pi * roots)[True] == F(5, 12)
    assert (d6 * math.pi // math.pi == d6) and (d6 * math.pi % math.pi)[0] == 1
    assert (d6 + math.pi - math.pi).cdf(3) == F(1, 2)


def test_groups_of_decimals_hold_their_own_ends():
    shown = repr(tw.d(30) * 0.05).splitlines()
    assert [line.split()[-1] for line in shown[2:-1]] == ["1/15"] * 14


def test_large_numbers():
    assert ((d6 * 1e300) ** 2).mean == F(91, 6) * 10**600
    assert (d6 * 1e300).sd == pytest.approx(1e300 * math.sqrt(35 / 12))
    assert (d6 * 1e-200).sd == pytest.approx(1e-200 * math.sqrt(35 / 12), rel=1e-9, abs=0)
    assert "mean 1.51667e+601" in repr((d6 * 1e300) ** 2)
    assert "1.00000e+1000" in repr(tw.d(30) ** 1000)
    assert (tw.d({0: 0.5, 1: 0.5}) + 10**20).variance == 0.25
    assert tw.d({"a": 1e308, "b": 1e308, "c": 0})["a"] == 0.5
    assert tw.d({0: 0.5, -inf: 0.5}).variance == inf


@pytest.mark.slow
def test_five_thousand_dice():
    total = 5000 @ d6
    assert (total.mean, total.median, total[5001]) == (17_500, 17_500, F(5000, 6**5000))


def test_a_quantile_in_a_far_tail():
    total = 100 @ d6
    for share in 1e-20, F(1, 10**60), 1 - F(1, 10**20):
        found = total.quantile(share)
        assert total.cdf(found - 1) < share <= total.cdf(found)


def test_a_mode_that_ties_in_floats_is_the_least():
    tied = tw.d({1: 0.3, 2: 0.1, 3: 0.2, 4: 0.25, 5: 0.15}).map(lambda n: 2 if n == 3 else n)
    assert tied.mode == 1


def test_a_rare_face_is_kept_in_a_pool():
    best = tw.d({0: 1.0, 1: 1e-30}).keep(3, highest=1)
    assert best[1] == pytest.approx(3e-30, rel=1e-9, abs=0)


@pytest.mark.parametrize("prior", [[0.4, 0.5, 0.6], {0.4: 0.5, 0.5: 0.5, 0.6: 0.5}])
@pytest.mark.parametrize("times", [1, 5])
def test_a_likelihood_that_underflows(prior, times):
    def likelihood(p):
        return p ** (580 * times) * (1 - p) ** (490 * times)

    exact = [likelihood(F(n, 10)) for n in (4, 5, 6)]
    after = tw.d(prior).posterior(likelihood)
    assert after[0.6] == pytest.approx(float(exact[2] / sum(exact)), rel=1e-9, abs=0)


def test_later_evidence_brings_back_what_underflowed():
    belief = tw.d([0.1, 0.9])
    for likelihood in [lambda p: p**100] * 10 + [lambda p: (1 - p) ** 100] * 10:
        belief = belief.posterior(likelihood)
    assert belief[0.1] == pytest.approx(0.5)


def test_an_exact_likelihood_may_be_of_any_size():
    assert (
        d6.posterior(lambda n: n * 10**400)[6] == d6.posterior(lambda n: np.int8(n))[6] == F(2, 7)
    )


def tosses():
    """The number of tosses to a head, whose far tail is cut off."""
    return tw.markov(lambda s: [0, 1] if s == 0 else None, state=0).length


def test_an_endless_distribution_answers_what_its_tail_cannot_change():
    assert tosses().given(lambda n: n > 10).mean == pytest.approx(12)
    assert (tosses() ** 2).mean == pytest.approx(6)
    assert (tosses().quantile(0), tosses().quantile(0.999)) == (1, 10)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("((d6**1000) ** 1000) ** 1000", "digits than the limit"),
        ("math.prod([tw.d([6]) ** 1000] * 6)", "digits than the limit"),
        ("d6 * Decimal('1e999999999')", "digits than the limit"),
        ("(tw.d(3000) / 7) * (tw.d(3000) / 7) % 1", "limit"),
        ("(d6 * math.pi * 1e300) ** 2", "overflows"),
        ("(d6 * math.pi * 1e300) * (math.e * 1e300)", "overflows"),
        ("(d6**1000) ** 0.5", "overflows"),
        ("(d6**1000).sd", "overflows"),
        ("(d6**1000).plot()", "overflows"),
        ("(d6 * math.pi * 1e-200) ** 2", "underflows"),
        ("(-d6) ** 0.5", "not a real number"),
        ("tw.d([1, nan])", "nan"),
        ("d6.map(lambda n: nan)", "nan"),
        ("d6.cdf(nan)", "nan"),
        ("d6 > nan", "nan"),
        ("d6 + Decimal('nan')", "nan"),
        ("tw.d({1: Decimal('nan')})", "weight"),
        ("tw.d([1, inf]) - tw.d([1, inf])", "no number"),
        ("2 @ tw.d([-inf, inf])", "no number"),
        ("tw.d([-inf, inf]).mean", "no mean"),
        ("tw.d(PACK_52).mean", "Only numbers"),
        ("tw.d(PACK_52) > 10", "Only numbers"),
        ("tw.d(PACK_52).chance(14)", "no card"),
        ("tw.Distribution(tw.Draw(PACK_52, 2))[13, 14]", "no card"),
        ("tw.d(2000).map(lambda n, die=tw.d(2000): die)", "limit of 1,000,000"),
        ("tw.d({n: F(1, n) for n in range(1, 20_000)})", "limit of 30,000,000"),
        ("d6.posterior(lambda n: math.exp(-740 - n))", "underflowed"),
        ("(400 @ tw.d({0: 0.9, 1: 0.1})).given(lambda n: n > 370)", "underflowed"),
        ("(400 @ tw.d({0: 0.9, 1: 0.1})).posterior(lambda n: 1000**n)", "underflowed"),
        ("(400 @ tw.d({0: 0.9, 1: 0.1})).quantile(1)", "too rare"),
        ("(tosses() + 1).given(lambda n: n > 45)", "cut off"),
        ("tosses().quantile(1)", "too rare"),
        ("(2 ** tosses()).mean", "does not settle"),
        ("tosses().map(lambda n: 1.5**n).variance", "does not settle"),
        ("deferred({1: 0.5, 2: 0.502}.copy, 'numerical')[1]", "sum to 1.002"),
        ("deferred({1: 0.5, 2: nan}.copy, 'numerical')[1]", "sum to nan"),
    ],
)
def test_what_cannot_be_right_is_refused(code, words):
    with pytest.raises(tw.TabletopError, match=words):
        eval(code, globals() | {"deferred": deferred, "PACK_52": PACK_52})
