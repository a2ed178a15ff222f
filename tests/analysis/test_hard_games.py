"""Best play with rare escapes, and with payoffs of any scale, held to exact fractions."""

import math
from fractions import Fraction as F
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.analysis import limits, solve
from tabletop_widgets.analysis.solvers import equilibrium, linear
from tests.analysis.textbook import game_value, matrix_value
from tests.own_games import Kuhn, Leduc, Sixes


def drawn(nodes, results, seats):
    """A game from its graph. A node is (seat, targets), or (None, chances)."""

    class Drawn(tw.Game):
        players = seats

        def start(self):
            return 0

        def turn(self, node):
            if node in results:
                return tw.OVER
            return tw.CHANCE if nodes[node][0] is None else nodes[node][0]

        def moves(self, node):
            return list(nodes[node][1])

        def apply(self, node, target):
            return target

        chance, resolve = lambda self, node: nodes[node][1], apply

        def result(self, node):
            return results[node]

    return Drawn()


@pytest.fixture(params=["small", "large"])
def any_size(request, monkeypatch):
    """A large game is left to floats wherever their error bound allows."""
    if request.param == "large":
        monkeypatch.setattr(linear, "SMALL_STEPS", 0)


PLACES = st.integers(0, 7)
CHANCES = st.dictionaries(PLACES, st.sampled_from([1, 2, 10**9, 10**18]), min_size=2, max_size=3)
NODE = st.one_of(
    st.tuples(st.integers(0, 1), st.lists(PLACES, min_size=2, max_size=2, unique=True)),
    CHANCES.map(lambda row: (None, {n: F(w, sum(row.values())) for n, w in row.items()})),
)


@pytest.mark.usefixtures("any_size")
@pytest.mark.slow
@settings(max_examples=40)
@given(st.lists(NODE, min_size=6, max_size=6))
def test_any_small_game_has_the_value_that_brute_force_finds(listed):
    nodes, ends = dict(enumerate(listed)), {6: 1, 7: 0}
    best = tw.solve(drawn(nodes, {6: tw.Result((0,)), 7: tw.Result((1,))}, 2))
    value = pytest.approx(game_value(nodes, ends), abs=1e-9)
    assert best.value == value
    for seat in 0, 1:  # and each seat's strategy holds it against anything
        moves = {
            node: best.strategy(SimpleNamespace(number=seat, view=node, moves=targets))
            for node, (turn, targets) in nodes.items()
            if turn == seat
        }
        assert game_value(nodes, ends, moves) == value


@pytest.mark.usefixtures("any_size")
@pytest.mark.parametrize("e", [F(1, 10**6), 1e-12, 1e-17, F(1, 10**40)])
def test_a_long_shot_that_can_be_tried_again_is_a_sure_win(e):
    nodes = {
        0: (0, ["toss", "try"]),
        "toss": (None, {"won": F(1, 2), "lost": F(1, 2)}),
        "try": (None, {"won": e, 0: 1 - e}),
    }
    game = drawn(nodes, {"won": tw.Result((0,)), "lost": tw.Result()}, 1)
    best = tw.solve(game, "win")
    assert best.value == tw.odds(game, best.strategy).win[0] == pytest.approx(1, abs=1e-9)
    assert list(best.frame["best"]) == ["try"]


def climb(top, has_choice):
    up = 1 / math.e
    nodes = {n: (None, {n + 1: up, n - 1: 1 - up}) for n in range(1, top)}
    nodes[0] = (0, ["give up", 1]) if has_choice else (None, {1: 1})
    return drawn(nodes, {top: tw.Result((0,), (3,)), "give up": tw.Result((), (1,))}, 1)


@pytest.mark.usefixtures("any_size")
@pytest.mark.parametrize("has_choice", [False, True])
def test_a_climb_against_the_drift_is_sure_to_succeed(has_choice):
    assert tw.solve(climb(70, has_choice)).value == pytest.approx(3, abs=1e-9)


@pytest.mark.parametrize("up", [0.499, 0.5, 0.501])
def test_a_long_game_of_small_bets_is_settled_in_floats(up, monkeypatch):
    monkeypatch.setattr(solve, "StrategyIteration", None)
    monkeypatch.setattr(linear, "SMALL_STEPS", 0)
    start, goal, nodes = 100, 600, {}
    for n in range(1 - start, goal - start):
        nodes[n] = (0, [(n, "bet"), (n, "bad bet")])
        nodes[n, "bet"] = (None, {n + 1: up, n - 1: 1 - up})
        nodes[n, "bad bet"] = (None, {n + 1: 0.4, n - 1: 0.6})
    game = drawn(nodes, {-start: tw.Result(), goal - start: tw.Result((0,))}, 1)
    against = (1 - up) / up
    win = start / goal if up == 0.5 else (against**start - 1) / (against**goal - 1)
    assert tw.solve(game, "win").value == pytest.approx(win, abs=1e-9)


def test_what_neither_floats_nor_fractions_can_settle_is_refused(monkeypatch):
    def too_slow(*_):
        raise limits.TooLarge("it passed the limit of 26 seconds")

    monkeypatch.setattr(linear, "in_fractions", too_slow)
    with pytest.raises(tw.TabletopError, match="too long for floats.*26 seconds"):
        tw.solve(climb(70, has_choice=True))


@pytest.mark.usefixtures("any_size")
@pytest.mark.parametrize("unit", [1e-20, 1e-9, 1, 1e20])
@pytest.mark.parametrize("penalty", [1, 1e8, 1e17])
def test_neither_the_scale_of_a_score_nor_a_huge_penalty_changes_best_play(unit, penalty):
    nodes = {0: (0, [0, "fall", "stop", "throw"]), "throw": (None, {0: 0.9, "high": 0.1})}
    scores = {"fall": -penalty * unit, "stop": 1.1 * unit, "high": 1.3 * unit}
    game = drawn(nodes, {end: tw.Result((0,), (n,)) for end, n in scores.items()}, 1)
    best = tw.solve(game)
    assert best.value == pytest.approx(1.3 * unit, rel=1e-9, abs=0)
    assert list(best.frame["best"]) == ["throw"]


class Tiny(Sixes):
    def result(self, state):
        return tw.Result((0,), (state[0] * 1e-15,))


def test_an_endless_graph_with_tiny_scores():
    assert tw.solve(Tiny()).value == pytest.approx(5e-15, rel=1e-9, abs=0)


def test_a_trial_solve_is_not_begun_without_room_for_it(monkeypatch):
    monkeypatch.setattr(limits, "WITH_ARRAYS", -1000)
    monkeypatch.setattr(limits, "STATES", 10_000)
    monkeypatch.setattr(solve, "ValueIteration", None)
    with pytest.raises(tw.TabletopError, match="limit of 10,000 positions"):
        tw.solve(Sixes())


class Picks(NamedTuple):
    picks: tuple = ()


def matrix_game(matrix):
    class Matrix(tw.Game):
        hidden = {"picks": tw.Private()}

        def start(self):
            return Picks()

        def turn(self, state):
            return len(state.picks) if len(state.picks) < 2 else tw.OVER

        def moves(self, state):
            return [0, 1, 2]

        def apply(self, state, move):
            return Picks((*state.picks, move))

        def result(self, state):
            won = matrix[state.picks[0]][state.picks[1]]
            return tw.Result.highest((won, -won))

    return Matrix()


STAKES = st.builds(lambda n, size: n * size, st.integers(-3, 3), st.sampled_from([1, 1, 1e8, 1e16]))


@settings(max_examples=60)
@given(st.lists(STAKES, min_size=9, max_size=9), st.sampled_from([1e-9, 1e-20, 1, 1e12]))
def test_hidden_picks_with_stakes_of_any_size(stakes, unit):
    matrix = [[unit * stake for stake in stakes[n : n + 3]] for n in (0, 3, 6)]
    best = tw.solve(matrix_game(matrix), "score")
    assert best.value == pytest.approx(float(matrix_value(matrix)), rel=1e-12, abs=1e-7 * unit)


@pytest.mark.parametrize(("unit", "bonus"), [(1e-9, 0), (1e-30, 0), (1e20, 0), (1, 1e8), (1, 1e12)])
def test_kuhn_poker_is_worth_minus_an_eighteenth_at_any_scale(unit, bonus):
    class Scaled(Kuhn):
        def result(self, state):
            won = unit * super().result(state).scores[0]
            if state.hands[0] == "K" and state.bets == "pbp":  # nobody folds a king
                won -= bonus
            return tw.Result.highest((won, -won))

    best = tw.solve(Scaled(), "score")
    assert best.value == pytest.approx(-unit / 18, rel=1e-6, abs=0)
    assert best.exploitability <= 1e-7 * unit and "5556" in repr(best)


def test_unlike_stakes_are_refused_where_fractions_would_be_too_slow(monkeypatch):
    monkeypatch.setattr(equilibrium, "MAX_EXACT", 0)
    with pytest.raises(tw.TabletopError, match=r"stakes range from 1 to 1e\+16"):
        tw.solve(matrix_game([[1e16, -1e16, 1], [-1e16, 1e16, 1], [-1, -1, -1]]), "score")


@pytest.mark.parametrize(("unit", "fine"), [(1e-9, 0), (1, 1e8)])
@pytest.mark.slow
def test_leduc_poker_has_its_published_value_at_any_scale(unit, fine):
    class Scaled(Leduc):
        def moves(self, state):
            return super().moves(state) + ["fine: f"] * (state.rounds == ("",))

        def apply(self, state, move):
            if move == "fine: f":
                return state._replace(rounds=("!f",))
            return super().apply(state, move)

        def result(self, state):
            won = -fine - 9 if state.rounds == ("!f",) else super().result(state).scores[0]
            return tw.Result.highest((unit * won, -unit * won))

    assert tw.solve(Scaled(), "score").value == pytest.approx(-0.085606424 * unit, rel=1e-6, abs=0)
