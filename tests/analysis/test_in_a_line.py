"""Named distributions, rerolls, pairs, matrices, paths and hitting, and SciPy in and out."""

from collections import Counter
from fractions import Fraction as F
from itertools import product
from math import comb, inf, pi, sqrt
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats

import tabletop_widgets as tw

d6 = tw.d(6)
faces = st.lists(st.integers(-3, 6), min_size=1, max_size=5)


def refused(words):
    return pytest.raises(tw.TabletopError, match=words)


def shares(outcomes):
    counts = Counter(outcomes)
    return {outcome: F(n, counts.total()) for outcome, n in counts.items()}


@given(st.integers(0, 30), st.fractions(0, 1, max_denominator=12))
def test_a_binomial_is_exact_even_for_a_chance_typed_as_a_float(n, p):
    chances = {k: comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)}
    made = tw.binomial(n, float(p))
    assert (made.method, dict(made)) == ("exact", {k: c for k, c in chances.items() if c})


@given(st.data(), st.integers(1, 60))
def test_a_hypergeometric_is_scipys(data, items):
    marked, drawn = (data.draw(st.integers(0, items)) for _ in "ab")
    made = tw.hypergeometric(items, marked, drawn)
    theirs = stats.hypergeom(items, marked, drawn).pmf(range(drawn + 1))
    assert made.method == "exact"
    assert np.allclose([made[k] for k in range(drawn + 1)], theirs, 1e-10, 0)


@pytest.mark.parametrize("p", [F(1, 6), F(1, 2), F(99, 100), F(1, 1000)])
def test_a_geometric_is_exact_in_spite_of_its_endless_tail(p):
    wait = tw.geometric(float(p))
    assert (wait[1], wait[3], wait.mean) == (p, (1 - p) ** 2 * p, 1 / p)
    assert wait.variance == (1 - p) / p**2
    assert wait.chance(wait > 3) == (wait >= 4)[True] == 1 - wait.cdf(3) == (1 - p) ** 3
    assert wait.given(wait > 2).mean == pytest.approx(2 + 1 / p)
    assert (wait + wait).mean == pytest.approx(2 / p) if p > 0.1 else wait.median == 693
    with refused("too rare"):
        wait.quantile(1)


def test_a_named_distribution_that_cannot_be_exact_is_numerical():
    large, odd = tw.binomial(10**6, 0.3), tw.binomial(4, pi / 4)
    assert (large.method, odd.method, tw.geometric(pi / 4).method) == ("numerical",) * 3
    assert (large.mean, large.variance, odd[4]) == pytest.approx((3e5, 2.1e5, (pi / 4) ** 4))
    assert tw.hypergeometric(10**6, 10**5, 5000).mean == pytest.approx(500)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: tw.binomial(1 / 6, 10), "trials"),
        (lambda: tw.binomial(10, 17), "from 0 to 1"),
        (lambda: tw.geometric("1/6"), "from 0 to 1"),
        (lambda: tw.geometric(0), "limit"),
        (lambda: tw.hypergeometric(4, 52, 5), "marked"),
        (lambda: tw.geometric(0.5).explode(1), "too rare"),
        (lambda: d6.explode(101), "times"),
        (lambda: d6.marginal(0), "tuples"),
        (lambda: d6.then(d6).marginal(2), "place"),
        (lambda: tw.Distribution(tw.Dice(2)).covariance, "ordered=True"),
        (lambda: d6.then(d6).then(d6).covariance, "pairs"),
        (lambda: d6.then([1]).correlation, "never varies"),
        (lambda: tw.d(stats.norm()), "continuous"),
        (lambda: tw.d(stats.poisson), "parameters"),
        (lambda: tw.d(stats.poisson(-1)), "parameters"),
        (lambda: tw.d(stats.poisson([1, 2])), "parameters"),
        (lambda: tw.d(stats.zipf(1.5)), "limit"),
        (lambda: np.sum(tw.d({0: 9, 1: 1})), "d.series"),
        (lambda: np.std(d6, ddof=1), "d.series"),
        (lambda: stats.skew(d6), "d.series"),
        (lambda: tw.d(["H", "T"]).plot(exact=stats.norm()), "only over numbers"),
    ],
)
def test_what_has_no_right_answer_is_refused(call, words):
    with refused(words):
        call()


@given(faces, st.sets(st.integers(-3, 6)))
def test_a_reroll_is_that_of_listing_both_throws(faces, again):
    both = product(faces, repeat=2)
    assert tw.d(faces).reroll(again) == shares(b if a in again else a for a, b in both)


@given(faces, st.integers(0, 3))
def test_an_explosion_is_that_of_listing_every_throw(faces, times):
    def total(throws):
        first, *rest = throws
        return first + (total(rest) if first == max(faces) and rest else 0)

    listed = shares(map(total, product(faces, repeat=times + 1)))
    assert tw.d(faces).explode(times) == listed
    in_floats = tw.d({n: float(p) + 1e-15 for n, p in shares(faces).items()}).explode(times)
    assert dict(in_floats) == pytest.approx(listed)


@given(st.lists(st.tuples(st.integers(-9, 9), st.sampled_from([0.1, 0.2, 2.5])), min_size=1))
def test_pairs_have_numpys_covariance_and_correlation(pairs):
    pair, (xs, ys) = tw.d(pairs), zip(*pairs)
    assert (pair.marginal(0), pair.marginal(1)) == (tw.d(xs), tw.d(ys))
    assert pair.covariance == pytest.approx(np.cov(xs, ys, bias=True)[0, 1], abs=1e-12)
    if len(set(xs)) > 1 and len(set(ys)) > 1:
        assert pair.correlation == pytest.approx(np.corrcoef(xs, ys)[0, 1], abs=1e-9)


def test_textbook_figures():
    pair = d6.then(lambda x: x + d6)
    assert (pair.covariance, pair.correlation) == (F(35, 12), pytest.approx(sqrt(0.5)))
    assert d6.then(lambda x: [7 - x]).correlation == -1
    assert (d6.reroll([1, 2]).mean, d6.reroll(d6 < 3).mean) == (F(25, 6),) * 2
    assert (d6.explode(2).mean, (d6 / 10).explode(2).mean) == (F(301, 72), F(301, 720))


@pytest.mark.parametrize(
    "theirs",
    [
        stats.poisson(3),
        stats.poisson(1e6),
        stats.binom(100, 0.5),
        stats.skellam(2, 5),
        stats.geom(0.01, loc=0.5),
        stats.rv_discrete(values=([1, 10, 10**7], [0.5, 0.3, 0.2])),
    ],
)
def test_scipys_distributions_come_in(theirs):
    ours = tw.d(theirs)
    assert (ours.mean, ours.variance) == pytest.approx((theirs.mean(), theirs.var()), rel=1e-8)
    assert ours[theirs.median()] == pytest.approx(theirs.pmf(theirs.median()))
    assert ours.method == "numerical"


def test_a_tail_that_scipy_has_and_we_cut_is_not_taken_for_an_end():
    assert tw.d(stats.binom(100, 0.5)).quantile(1) == 100
    with refused("too rare"):
        tw.d(stats.poisson(3)).quantile(1)


def test_numpys_summaries_weigh_the_outcomes():
    data = [0] * 7 + [1, 5, 5]
    for summary in np.mean, np.average, np.var, np.std, np.median:
        assert summary(tw.d(data)) == pytest.approx(summary(data))
    assert np.quantile(tw.d(data), 0.75) == np.quantile(data, 0.75, method="inverted_cdf")


def test_a_named_distribution_takes_scipys_letters():
    assert tw.binomial(n=10, p=0.5)[5] == F(252, 1024)
    assert tw.geometric(p=0.5)[3] == F(1, 8)


def test_a_joint_series_unstacks_into_a_table():
    table = d6.then(lambda x: x + d6).series.unstack(fill_value=0)
    assert (table.shape, table.loc[1, 7], table.loc[1, 8]) == ((6, 11), 1 / 36, 0)
    assert table.sum().to_dict() == pytest.approx(dict(2 @ d6))


def test_our_figures_go_into_numpy_and_scipy_as_they_are():
    assert np.sqrt(30 * d6.variance) == pytest.approx(sqrt(87.5))
    assert stats.binomtest(3, 10, d6[6]).pvalue == stats.binomtest(3, 10, 1 / 6).pvalue
    counts = [8, 9, 19, 5, 8, 11]
    for expected in [60 * d6[n] for n in d6], 60 * d6.series:
        assert stats.chisquare(counts, expected).statistic == pytest.approx(11.6)
    assert stats.describe((d6 / 10).sample(5, seed=1)).nobs == 5
    assert d6.cdf(np.array([6, 0.5, 3])).tolist() == [1, 0, 0.5]
    assert np.array([d6[1]] * 6, object).sum() == 1 == sum(d6.values())


def test_an_exact_mean_is_the_hypothesis_of_a_t_test():
    assert stats.ttest_1samp([1, 2, 4], d6.mean) == stats.ttest_1samp([1, 2, 4], 3.5)


def test_numpy_asks_for_several_quantiles_or_percentiles():
    expected = stats.binom(20, 0.3).ppf([0.025, 0.975]).tolist()
    assert np.quantile(tw.binomial(20, 0.3), [0.025, 0.975]).tolist() == expected
    assert np.percentile(tw.binomial(20, 0.3), np.array([2.5, 97.5])).tolist() == expected
    assert np.percentile(tw.d(10), 70) == 7


def test_a_curve_is_drawn_on_the_scale_of_the_bars():
    total = 2 * (30 @ d6)
    (ax,) = total.plot(exact=stats.norm(total.mean, total.sd)).axes
    assert ax.lines[0].get_ydata().max() == pytest.approx(total[210], rel=0.01)
    (ax,) = tw.binomial(9, 0.5).plot(exact=stats.binom(9, 0.5)).axes
    assert ax.lines[0].get_ydata() == pytest.approx([bar.get_height() for bar in ax.patches])


WEATHER = [[0.9, 0.1], [0.5, 0.5]]


@pytest.mark.parametrize("form", [list, np.array, sparse.csr_array, pd.DataFrame, np.float32])
def test_a_matrix_is_a_chain_with_its_states_in_its_own_order(form):
    chain = tw.markov(form(WEATHER), state=1)
    assert (chain.states, np.allclose(chain.matrix, WEATHER)) == ([0, 1], True)
    assert (chain.stationary[0], chain.hitting(0).steps) == pytest.approx((5 / 6, 2))


def test_a_frame_is_read_by_its_labels_and_fractions_stay_exact():
    frame = pd.DataFrame({"rain": [F(1, 10), F(1, 2)], "sun": [F(9, 10), F(1, 2)]}, ["sun", "rain"])
    chain = tw.markov(frame, state="rain")
    assert (chain.stationary["sun"], chain.states) == (F(5, 6), ["sun", "rain"])
    assert tw.markov(chain.frame, state="sun").frame.equals(chain.frame)


def test_an_absorbing_row_is_an_end_and_states_out_of_reach_are_never_visited():
    matrix = [[1, 0, 0, 0], [0.25, 0.75, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]]
    chain = tw.markov(matrix, state=1)
    assert chain.length.mean == pytest.approx(4)
    assert chain.visits == pytest.approx({0: 1, 1: 4, 2: 0, 3: 0})
    assert (dict(chain.stationary), chain.hitting(2)[:2]) == ({0: 1}, (0, inf))


@pytest.mark.parametrize(
    ("matrix", "words"),
    [
        (np.transpose(WEATHER), "transpose"),
        ([[0.5, 0.4], [0.5, 0.5]], "sum to 0.9"),
        ([[0.5, 0.5], [1]], "square"),
        ([[0.5, 0.5]], "square"),
        ([], "square"),
        ([[0.5, "0.5"], [0, 1]], "Row 0, column 1"),
        (np.array([[1.5, -0.5], [0, 1]]), "no chance"),
        (np.array([[1, np.nan], [0, 1]]), "no chance"),
        ([[0, 0], [0, 1]], "row of 0"),
        (pd.DataFrame(WEATHER, columns=["sun", "rain"]), "same states"),
        (pd.DataFrame(WEATHER, ["sun", "rain"], ["sun", "rain"]), "no state 0"),
    ],
)
def test_a_bad_matrix_is_refused(matrix, words):
    with refused(words):
        tw.markov(matrix, state=0)


@given(
    st.integers(2, 5).flatmap(
        lambda n: st.lists(
            st.lists(st.integers(0, 3), min_size=n, max_size=n).filter(any), min_size=n, max_size=n
        )
    )
)
def test_hitting_is_the_limit_of_a_matrixs_powers(weights):
    hit = tw.markov(weights, state=1).hitting(0)
    matrix = np.array(weights) / np.sum(weights, axis=1, keepdims=True)
    matrix[0] = np.eye(len(matrix))[0]
    chance = np.linalg.matrix_power(matrix, 2**20)[1, 0]
    assert (hit.chance, hit.method) == (pytest.approx(chance, abs=1e-8), "exact")
    among_the_rest, times = matrix[1:, 1:], np.ones(len(matrix) - 1)
    for _ in range(20):  # the sum of its first 2**20 powers
        among_the_rest, times = among_the_rest @ among_the_rest, times + among_the_rest @ times
    steps = times[0]
    assert hit.steps == (pytest.approx(steps) if hit.chance == 1 else inf)


def test_a_chain_with_no_bound_has_all_that_needs_none(monkeypatch):
    fair = tw.markov(lambda n: [n - 1, n + 1], state=0)
    assert (fair.after(10)[0], fair.after(0)[0]) == (F(63, 256), 1)
    assert fair.after(2000)[0] == pytest.approx(comb(2000, 1000) / 2**2000)
    assert (fair.hitting([-3, 7]), fair.hitting(0)[:2]) == ((1, 21, "exact"), (1, 0))
    assert set(np.diff(fair.path(3000, seed=1))) == {-1, 1}
    monkeypatch.setattr("tabletop_widgets.analysis.limits.STEPS", 9000)
    for figure in (lambda: fair.stationary), (lambda: fair.hitting(1)):
        with refused("may have no bound"):
            figure()


def test_a_path_follows_the_chances_and_its_seed_and_stays_at_an_end():
    chain = tw.markov(WEATHER, state=1)
    assert chain.path(20, seed=1) == chain.path(20, seed=1) != chain.path(20, seed=2)
    assert (len(chain.path(20)), chain.path(0)) == (21, [1])
    assert np.mean(chain.path(20_000, seed=1)) == pytest.approx(1 / 6, abs=0.02)
    assert tw.markov({"a": ["b"]}, state="a").path(3) == ["a", "b", "b", "b"]


def test_a_games_chain_has_paths_and_hitting_too():
    goose = tw.markov("goose", players=1)
    ends = goose.hitting(lambda state: goose.game.turn(state) == tw.OVER)
    assert (ends.chance, ends.steps) == (1, pytest.approx(goose.length.mean))
    assert set(goose.path(50, seed=1)) <= set(goose.states)


class Places(NamedTuple):
    squares: tuple
    seat: int


class Race(tw.Game):
    """A coin moves a piece one square or two, and square 3 is a ladder to 5."""

    player_counts = range(1, 3)

    def start(self):
        return Places((0,) * self.players, 0)

    def turn(self, state):
        return tw.OVER if max(state[0]) >= 6 else tw.CHANCE

    def chance(self, state):
        return tw.Dice(1, 2)

    def resolve(self, state, throw):
        squares, seat = list(state[0]), state[1]
        squares[seat] = {3: 5}.get(squares[seat] + throw[0], squares[seat] + throw[0])
        return Places(tuple(squares), (seat + 1) % self.players)

    def result(self, state):
        return tw.Result((state[0].index(max(state[0])),))


class PlainRace(Race):
    def start(self):
        return tuple(super().start())

    def resolve(self, state, throw):
        return tuple(super().resolve(state, throw))


def test_ones_own_race_has_a_heat_map():
    # By hand: square 2 is reached with chance 3/4, 4 with 3/8, and 5 with 1/4 + 3/8 + 3/16.
    busiest = "from 0 (1.00), 5 (0.81), 2 (0.75), 1 (0.50), 4 (0.38)"
    assert busiest in str(tw.markov(Race(1)).heat_map())
    rows = {n: [{3: 5}.get(m, m) for m in (n + 1, n + 2)] for n in (0, 1, 2, 4, 5)}
    assert busiest in str(tw.markov(rows, state=0).heat_map())
    second = str(tw.markov(Race(2)).heat_map(1))
    assert "from 0 (1.00), 2 (" in second
    assert second.split("from")[-1] == str(tw.markov(PlainRace(2)).heat_map(1)).split("from")[-1]


def test_a_heat_map_asks_which_part_is_the_square():
    walk = tw.markov(
        lambda s: None if sum(s) > 5 else [(s[0] + 1, s[1]), (s[0], s[1] + 1)], state=(0, 0)
    )
    with refused("square="):
        walk.heat_map()
    assert "from 0 (1.97)" in str(walk.heat_map(square=lambda state: state[0]))
