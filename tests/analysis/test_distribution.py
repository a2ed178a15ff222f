import pickle
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw

TOTAL = tw.Distribution(tw.Dice(2)).map(sum)


def test_the_figures_of_two_dice():
    assert (TOTAL.mean, TOTAL.variance, TOTAL.mode, TOTAL.median) == (7, Fraction(35, 6), 7, 7)
    assert [TOTAL.quantile(q) for q in (0, 1 / 12, 0.09, 1)] == [2, 3, 4, 12]
    assert [TOTAL.chance(e) * 36 for e in (7, (7, 11), range(5), lambda n: n > 10, 13)] == [
        6,
        8,
        6,
        3,
        0,
    ]
    assert TOTAL.given(lambda n: n > 10) == tw.Distribution({11: 2, 12: 1})


def test_listed_outcomes_are_equally_likely():
    assert tw.Distribution(["red", "red", "blue"]) == tw.Distribution({"red": 2, "blue": 1})
    assert tw.Distribution(range(1, 7)).mean == 3.5
    assert tw.experiment("A coin", ("heads", "tails")).exact["heads"] == 0.5


def test_it_is_an_immutable_value():
    assert len({TOTAL, pickle.loads(pickle.dumps(TOTAL)), tw.Distribution(dict(TOTAL))}) == 1
    with pytest.raises(AttributeError):
        TOTAL.mean = 3
    with pytest.raises(TypeError):
        TOTAL[7] = 1


@given(st.dictionaries(st.integers(-50, 900), st.integers(1, 9), min_size=2, max_size=60))
def test_the_law_of_total_expectation(weights):
    whole, least = tw.Distribution(weights), min(weights)
    rest = whole.given(lambda n: n > least)
    assert whole.mean == whole[least] * least + (1 - whole[least]) * rest.mean
    shown = [float(line.split("%")[0].split()[-1]) for line in repr(whole).splitlines()[1:]]
    assert sum(shown) == pytest.approx(100, abs=0.11)


def test_it_shows_a_fraction_a_percentage_and_a_bar_and_text_stays_text():
    html = tw.Distribution({"<i>": 1, "b": 2})._repr_html_()
    assert "<th>&lt;i&gt;</th><td>1/3</td><td>33.33%</td>" in html
    assert "width:6.00em" in html


@pytest.mark.parametrize(
    "call",
    [
        lambda: TOTAL.given(13),
        lambda: TOTAL.quantile(50),
        lambda: tw.Distribution(tw.Dice(2)).mean,
        lambda: tw.Distribution({1: -1, 2: 3}),
        lambda: tw.Distribution({}),
        lambda: tw.Distribution([]),
        lambda: tw.Distribution("heads"),
        lambda: tw.Distribution([[1], [2]]),
        lambda: tw.Distribution(range(10**30)),
        lambda: tw.Distribution(tw.Dice(100)),
    ],
)
def test_nonsense_is_refused(call):
    with pytest.raises(tw.TabletopError):
        call()
