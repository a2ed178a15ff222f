"""A figure in a tail that was cut off is right, or carries its error, or is refused."""

import pickle
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import tabletop_widgets as tw


class Wait(tw.Game):
    players = 1

    def start(self):
        return 0

    def turn(self, state):
        return tw.OVER if state else tw.CHANCE

    def chance(self, state):
        return tw.Draw({1: 1, 0: 5})

    def resolve(self, state, step):
        return step

    def result(self, state):
        return tw.Result(winners=(0,))


WAITS = {
    "geometric": tw.geometric(1 / 6),
    "length": tw.odds(Wait()).length,
    "numerical length": tw.odds(Wait(), method="numerical").length,
    "chain": tw.markov([[5 / 6, 1 / 6], [0, 1]], state=0).length,
    "scipy": tw.d(stats.geom(1 / 6)),
}
geom, wait = stats.geom(1 / 6), WAITS["geometric"]


def close(truth):
    return pytest.approx(truth, rel=1e-6, abs=0)


@pytest.mark.parametrize("wait", WAITS.values(), ids=WAITS)
@pytest.mark.parametrize("n", [60, 150, 185, 195, 500, 3000])
def test_a_wait_is_right_far_out(wait, n):
    assert (wait[n], (wait == n)[True], wait.chance([n])) == (close(geom.pmf(n)),) * 3
    assert wait.chance(lambda k: k == n) == wait.chance(range(n, n + 1)) == close(geom.pmf(n))
    assert (wait > n)[True] == wait.chance(~(wait <= n)) == close(geom.sf(n))
    assert wait.chance(lambda k: k > n) == close(geom.sf(n))
    assert wait.chance((wait > n) & (wait < n + 3)) == close(geom.sf(n) - geom.sf(n + 2))
    later = wait.given(wait > n)
    assert (later[n + 1], later.mean, later.chance(wait > n + 1)) == close((1 / 6, n + 6, 5 / 6))
    assert wait.given([1, n])[n] == close(geom.pmf(n) / (geom.pmf(n) + 1 / 6))


@pytest.mark.parametrize("wait", [WAITS["geometric"], WAITS["length"]])
def test_only_what_is_exact_is_a_fraction(wait):
    none = [wait[0], wait[2.5], wait.cdf(0), (wait < 1)[True], wait.chance([-1, 0])]
    some = [wait.chance(event) for event in (wait < 3, range(3), [1, 2], lambda n: n < 3)]
    assert none + some == [0] * 5 + [F(11, 36)] * 4
    assert all(isinstance(chance, F) for chance in none + some)
    for event in [1, 500], [1, 10**9], (wait < 2) | (wait == 10**9), lambda n: n in (1, 500):
        assert isinstance(wait.chance(event), float)
    assert wait.chance(lambda n: 2.0**n < 5) == F(11, 36)  # which overflows far out


def test_both_of_scipys_tails_are_right():
    assert tw.d(stats.poisson(3))[40] == close(stats.poisson(3).pmf(40))
    assert tw.d(stats.poisson(1000)).cdf(500) == close(stats.poisson(1000).cdf(500))
    assert tw.d(stats.skellam(2, 5))[-70] == close(stats.skellam(2, 5).pmf(-70))
    assert tw.binomial(10**6, 0.3)[290_000] == close(stats.binom(10**6, 0.3).pmf(290_000))
    assert repr(tw.d(stats.poisson(3))[-1]) == "0.0"


SUMS = {2: wait + wait, 5: 5 @ wait}


@settings(max_examples=40)
@given(st.sampled_from(list(SUMS)), st.integers(0, 1200))
def test_what_is_made_from_a_cut_tail_is_right_or_carries_its_error(count, n):
    total, truth = SUMS[count], stats.nbinom(count, 1 / 6, loc=count)
    for ours, theirs in (total[n], truth.pmf(n)), ((total > n)[True], truth.sf(n)):
        if hasattr(ours, "interval"):
            assert ours.interval[0] <= theirs <= ours.interval[1] < 1e-7 and "±" in repr(ours)
        else:
            assert ours == close(theirs)


def test_what_cannot_be_had_says_so():
    assert repr(wait[10**6]) == repr(wait.chance(wait > 10**6)) == "0 ± 1e-300"
    assert repr(wait.map(lambda n: n == 500)[True]) == "0 ± 1e-14"
    assert repr(pickle.loads(pickle.dumps(WAITS["length"] > 5))[False]) == "Fraction(4651, 7776)"
    assert repr(pickle.loads(pickle.dumps(tw.geometric(0.5)))[500]) == "0 ± 1e-14"
    for call in (
        lambda: wait.given(wait > 10**6),
        lambda: (wait + 1).given([2, 500]).given([500]),
        lambda: wait.posterior(lambda n: int(n > 500)),
    ):
        with pytest.raises(tw.TabletopError, match="cut off"):
            call()
    with pytest.raises(tw.TabletopError, match="does not settle"):
        (wait.larger(500) - 500).mean  # noqa: B018


def test_a_rare_long_game_is_not_taken_for_none():
    rows = {0: tw.d({1: 1e-20, 50: 1.0}), 50: None} | {n: [n + 1] for n in range(1, 50)}
    assert tw.markov(rows, state=0).length[50] == close(1e-20)
