"""Chains that are large, nearly decomposable, periodic or reducible, held to exact fractions."""

import math
from fractions import Fraction as F
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

import tabletop_widgets as tw
from tabletop_widgets.analysis import limits
from tabletop_widgets.analysis.solvers import krylov, linear, reduction
from tests.analysis.textbook import visits_and_shares
from tests.own_games import Nim, Ruin, Sixes


def close(expected):
    """To nine digits, however small."""
    if isinstance(expected, dict):
        return pytest.approx({k: float(v) for k, v in expected.items()}, rel=1e-9, abs=0)
    return pytest.approx(float(expected), rel=1e-9, abs=0)


def floats(figures):
    return {state: float(figure) for state, figure in figures.items()}


@pytest.fixture(params=["reduction", "iteration first", "decimals"])
def in_floats(request, monkeypatch):
    monkeypatch.setattr(linear, "SMALL_STEPS", 0)
    monkeypatch.setattr(linear, "FEW_STATES", 0 if request.param == "iteration first" else 10**6)
    monkeypatch.setattr(krylov, "BLOCK", 5)
    if request.param == "decimals":
        monkeypatch.setattr(reduction, "LONGEST", 0)


def scaled(weights):
    return {state: F(weight) / sum(weights.values()) for state, weight in weights.items()}


WEIGHTS = st.sampled_from([1, 2, 7, 10**8, 10**17, 10**20])
ROWS = st.lists(st.dictionaries(st.integers(0, 8), WEIGHTS, min_size=1, max_size=3), min_size=7)


@pytest.mark.usefixtures("in_floats")
@settings(max_examples=60)
@given(ROWS)
def test_any_small_chain_agrees_with_fractions(weights):
    rows = dict(enumerate(weights[:8]))
    visits, shares = visits_and_shares({s: scaled(row) for s, row in rows.items()}, 0)
    chain = tw.markov(rows, state=0)
    assert floats(chain.stationary) == close(shares)
    assert {state: chain.visits[state] for state in visits} == close(visits)
    if not shares.keys() & rows.keys():
        assert chain.length.mean == close(sum(visits.values()))


@settings(max_examples=8)
@given(
    st.integers(0, 999),
    st.sampled_from([60, 300]),
    st.sampled_from([1, 10**6, 10**12, 10**20]),
    st.sampled_from([2, 3]),
)
def test_large_clusters_with_weak_links(seed, size, strength, period):
    """A sum of cycles has the same flow into a state as out of it, which is then its share."""
    rng, flows = Random(seed), {}

    def add(cycle, weight):
        for state, target in zip(cycle, cycle[1:] + cycle[:1]):
            flows.setdefault(state, {})[target] = flows.get(state, {}).get(target, 0) + weight

    for cluster in range(4):
        add([(cluster, n) for n in range(size)], strength)
        for _ in range(size // 2):
            cycle = [(cluster, rng.randrange(phase, size, period)) for phase in range(period)]
            add(cycle, strength * rng.randint(1, 9))
        add([((cluster + phase) % 4, phase) for phase in range(period)], rng.randint(1, 9))
    shares = scaled({state: sum(row.values()) for state, row in flows.items()})
    rows = {state: floats(scaled(row)) for state, row in flows.items()}
    assert floats(tw.markov(rows, state=(0, 0)).stationary) == close(shares)


@settings(max_examples=10)
@given(st.integers(0, 999), st.sampled_from([60, 700]), st.sampled_from([1, 3]))
def test_a_long_walk_between_two_ends(seed, size, drift):
    rng = Random(seed)
    rows = {n: {n - 1: drift * rng.randint(1, 5), n + 1: rng.randint(1, 5)} for n in range(1, size)}
    odds_against = [F(1)]
    for n, row in rows.items():
        odds_against.append(odds_against[-1] * F(row[n - 1], row[n + 1]))
    top = sum(odds_against[: size - 9]) / sum(odds_against)
    chain = tw.markov({n: floats(scaled(row)) for n, row in rows.items()}, state=size - 9)
    assert floats(chain.stationary) == close({0: 1 - top, size: top})


@pytest.mark.parametrize("balls", [32, 60])
def test_two_ehrenfest_urns(balls):
    def step(state):
        a, b = state
        return {(a - 1, b): a, (a + 1, b): balls - a, (a, b - 1): b, (a, b + 1): balls - b}

    chain = tw.markov(step, state=(0, 0))
    shares = {
        (a, b): F(math.comb(balls, a) * math.comb(balls, b), 4**balls) for a, b in chain.states
    }
    assert floats(chain.stationary) == close(shares)


@pytest.mark.parametrize("e", [1e-9, 1e-17, 1e-200])
def test_two_states_that_are_seldom_left(e):
    chain = tw.markov({0: {0: 1 - e, 1: e}, 1: {0: 2 * e, 1: 1 - 2 * e}}, state=0)
    assert floats(chain.stationary) == close({0: F(2, 3), 1: F(1, 3)})


def uphill(top, up=1 / math.e):
    return tw.markov(lambda n: {n + 1: up, max(n - 1, 0): 1 - up} if n < top else None, state=0)


@pytest.mark.parametrize("top", [60, 70, 1000])
def test_a_walk_against_the_drift_surely_ends(top):
    chain, up, climbs = uphill(top), F(1 / math.e), [0]
    for _ in range(top):
        climbs.append(float((1 + (1 - up) * climbs[-1]) / up))
    assert chain.stationary[top] == 1 and 1 - 1e-9 < chain.visits[top] <= 1
    assert chain.length.mean == close(sum(climbs))


def test_a_chance_holds_where_the_visits_are_too_many_for_a_float():
    chain = uphill(1500)
    assert chain.stationary[1500] == 1
    assert tw.odds(chain.game).method == "numerical"
    for ask in (lambda: chain.visits), (lambda: chain.length.mean):
        with pytest.raises(tw.TabletopError, match="largest float"):
            ask()


def test_two_wells_with_a_barrier_too_high_for_a_float():
    def step(n):
        inward = 1 / math.e**3 if n else 0.5
        side = 1 if n > 0 else -1
        return {n - side: inward, side * min(abs(n) + 1, 300): 1 - inward}

    assert tw.markov(step, state=300).stationary.chance(lambda n: n < 0) == close(0.5)


def test_a_chance_too_small_for_a_float_is_refused_only_where_it_decides():
    tiny, rounded = F(1, 10**400), 1 / math.pi
    rows = {0: {1: rounded, 0: 1 - rounded}, 1: {1: 1 - tiny, 2: tiny}}
    with pytest.raises(tw.TabletopError, match="too small for a float"):
        tw.markov(rows, state=0).visits  # noqa: B018
    assert tw.markov(rows | {1: {3: 1 - tiny, 2: tiny}}, state=0).stationary[3] == close(1)


def test_what_can_be_neither_iterated_nor_eliminated_is_refused_and_not_sampled(monkeypatch):
    monkeypatch.setattr(reduction, "MAX_FILL", 100)
    with pytest.raises(tw.TabletopError, match="lingers too long among its 501 states"):
        tw.odds(uphill(500).game)


def test_a_large_chain_that_mixes_well_needs_no_elimination(monkeypatch):
    monkeypatch.setattr(linear, "Reduction", None)
    monkeypatch.setattr(linear, "SMALL_STEPS", 0)
    monkeypatch.setattr(krylov, "BLOCK", 500)
    size = 1009  # a prime, so each step is a permutation, and every state is as likely
    chain = tw.markov(lambda n: [(n + 1) % size, 7 * n % size, (31 * n + 5) % size], state=0)
    assert floats(chain.stationary) == close(dict.fromkeys(range(size), 1 / size))
    leaky = tw.markov(lambda n: None if n < 0 else [-1, (n + 1) % size, 7 * n % size], state=0)
    assert leaky.length.variance == close(6)


def test_a_large_chain_with_no_cycle_is_solved_in_one_pass(monkeypatch):
    monkeypatch.setattr(linear, "Reduction", None)
    monkeypatch.setattr(linear, "krylov", None)
    monkeypatch.setattr(linear, "SMALL_STEPS", 0)
    # Each of 500 rungs takes a geometric number of tries, with mean 3 and variance 6.
    chain = tw.markov(lambda n: None if n == 500 else [n, n, n + 1], state=0)
    assert (chain.visits[7], chain.length.mean) == (close(3), close(1500))
    assert chain.length.variance == close(3000)


def test_iteration_keeps_to_one_thread_and_then_gives_the_others_back(monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    def watched(*arguments, **keywords):
        during.update(threads())
        return iterate(*arguments, **keywords)

    during, iterate = set(), krylov.linalg.bicgstab
    monkeypatch.setattr(krylov.linalg, "bicgstab", watched)
    monkeypatch.setattr(linear, "SMALL_STEPS", 0)
    with threadpool_limits(2, "blas"):
        ring = tw.markov(lambda n: None if n < 0 else [-1, (n + 1) % 500], state=0)
        assert ring.length.mean == close(2)
        assert during <= {1} and threads() <= {2}


def test_the_error_bound_sees_what_a_small_residual_hides():
    chain = uphill(45)
    exits, start = np.arange(46) == 45, np.eye(46)[0]
    onward = linear._onward(chain.sparse, ~exits)
    system = krylov._System(onward, exits, limits.Budget(), forward=True)
    wrong = np.array(list(chain.visits.values())) * (1 + 1e-6)
    assert np.abs((start - system.times(wrong)) / wrong)[:-1].max() < 1e-14
    assert not system.bounds(wrong, start, wrong)


def test_a_rare_long_wait_counts_in_the_variance():
    e, wait = F(1, 10**16), 10**12
    rows = {0: {2: 1 - float(e), 1: float(e)}, 1: {1: 1 - 1 / wait, 2: 1 / wait}}
    variance = e * (2 * wait**2 - wait) - (e * wait) ** 2
    assert tw.markov(rows, state=0).length.variance == close(variance)


@pytest.mark.parametrize("unit", [1, F(1, 10**40)])
def test_a_moment_that_does_not_settle_is_refused_at_any_scale(unit):
    class Prize(Sixes):
        growth = F(11, 10)

        def result(self, state):
            return tw.Result((0,), (unit * self.growth ** state[0],))

    score = tw.odds(Prize()).score(0)
    assert score.mean == close(2 * unit)
    with pytest.raises(tw.TabletopError, match="variance does not settle"):
        score.variance  # noqa: B018
    Prize.growth = 2
    with pytest.raises(tw.TabletopError, match="mean does not settle"):
        tw.odds(Prize()).score(0).mean  # noqa: B018


def test_a_sweep_names_a_mean_that_does_not_settle():
    class Prize(Sixes):
        growth = 1

        def result(self, state):
            return tw.Result((0,), (self.growth ** state[0],))

    with pytest.raises(tw.TabletopError, match="mean does not settle"):
        tw.sweep(Prize, growth=[1, 2])


def test_a_strategys_rare_move_is_not_rounded_away():
    class Wait(Nim):
        def moves(self, state):
            return [0, 1]

    win = tw.odds(Wait(sticks=1), [lambda seat: int(seat.rng.random() < 1e-15), lambda seat: 0]).win
    assert win == (1, 0)


def test_a_sample_does_not_claim_to_know_how_a_game_that_it_cut_off_would_end():
    class Slow(Ruin):
        def chance(self, chips):
            return {"stay": 1 - F(1, 10**12), "win": F(1, 10**12)}

        def resolve(self, chips, outcome):
            return self.goal if outcome == "win" else chips

    runs = tw.simulate(Slow(), 20, seed=1)
    assert runs.unfinished == 20 and runs.win[0].high == tw.odds(Slow()).win[0] == 1


@pytest.mark.parametrize(
    "row", [{1: 0.5, 2: 0.4}, {1: F(1, 2), 2: F(2, 5)}, {1: 1, 2: 0.5}, dict.fromkeys("abc", 0.333)]
)
def test_chances_that_do_not_sum_to_one_are_refused(row):
    for rows in {0: row}, {0: row}.get:
        with pytest.raises(tw.TabletopError, match="chances from 0 sum to .*not to 1"):
            tw.markov(rows, state=0)


@pytest.mark.parametrize(
    "row",
    [
        {1: 3, 2: 7},
        {1: 3.0, 2: np.int64(7)},
        {1: 0.1 * 3, 2: 0.7},
        {1: np.float32(0.3), 2: np.float32(0.7)},
        tw.Distribution({1: 1.5, 2: 3.5}),
    ],
)
def test_whole_weights_are_scaled_and_rounding_is_forgiven(row):
    assert tw.markov({0: row}, state=0).stationary[1] == pytest.approx(0.3)


@pytest.mark.parametrize(
    ("listed", "typed"),
    [
        ("sun", "Sun"),
        ("rain", "rian"),
        ("sun", "sun "),
        ("light rain", "Lightrain"),
        ("дощ", "одщ"),
        (("sun", 1), ("snu", 1)),
    ],
)
def test_a_mistyped_state_is_refused_unless_it_is_declared_an_end(listed, typed):
    rows = {listed: [listed, "fog"], "fog": {typed: 1}}
    for mistyped, start in (rows, listed), ({listed: ["fog"]}, typed):
        with pytest.raises(tw.TabletopError, match="has no row, but .* row of None"):
            tw.markov(mistyped, state=start)
    assert tw.markov(rows | {typed: None}, state=listed).stationary[typed] == 1


@pytest.mark.parametrize(
    ("listed", "end"),
    [
        (["rain"], "ruin"),
        (["win"], "wins"),
        (["HHT"], "HTH"),
        (["Aa"], "AA"),
        (["123"], "132"),
        (["X O"], "XO "),
        (["bac", "cab"], "abc"),
    ],
)
def test_any_other_state_with_no_row_is_an_end(listed, end):
    assert tw.markov({state: [end] for state in listed}, state=listed[0]).stationary[end] == 1


@pytest.mark.parametrize(
    ("rows", "start", "words"),
    [
        ({"a": ["b"]}, "c", "no state 'c'"),
        ({"a": ["b"], "b": []}, "a", "row of 'b'"),
        ({"a": "b"}, "a", "row of 'a'"),
        ({"a": [["b"]]}, "a", "row of 'a'"),
        ({"a": {"b": -1, "c": 2}}, "a", "row of 'a'"),
        ({"a": ["b"]}, ["a"], "Use a tuple"),
    ],
)
def test_a_row_or_a_start_that_makes_no_sense_is_named(rows, start, words):
    with pytest.raises(tw.TabletopError, match=words):
        tw.markov(rows, state=start)


WEATHER = [[0.9, 0.1], [0.5, 0.5]]


@pytest.mark.parametrize(
    ("rows", "first"),
    [
        (dict(enumerate(WEATHER)), 0),
        (dict(enumerate(np.array(WEATHER))), 0),
        (WEATHER.__getitem__, 0),
        ({"sun": (0.9, 0.1), "rain": (0.5, 0.5)}, "sun"),
        ({"sun": [9, 1], "rain": [1, 1]}, "sun"),
        ({0: [0, 1, 0], 1: [0.333, 0.333, 0.333], 2: [0, 1, 0]}, 0),
    ],
)
def test_the_rows_of_a_matrix_are_not_taken_for_lists_of_states(rows, first):
    with pytest.raises(tw.TabletopError, match="matrix"):
        tw.markov(rows, state=first)


def test_states_may_be_shares():
    drift = {0.5: [0.25, 0.75], 0.25: [0, 0.5], 0.75: [0.5, 1]}
    assert tw.markov(drift, state=0.5).stationary[1] == 0.5
    assert tw.markov({"bet": [0.25, 0.75], 0.25: None, 0.75: None}, state="bet").length.mean == 1
    assert tw.markov({"bet": tw.d([0.25, 0.75])}, state="bet").length.mean == 1


def test_a_state_is_not_both_a_number_and_text():
    with pytest.raises(tw.TabletopError, match="Spell them alike"):
        tw.markov({"1": {1: 0.5, 2: 0.5}, "2": {1: 1}}, state="1")
