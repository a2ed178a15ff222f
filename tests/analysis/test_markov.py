"""Markov chains, counts of decisions, and sweeps."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction as F
from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tests.own_games import Nim, Pig


def test_a_small_chain_by_hand():
    chain = tw.markov({0: [1, 2], 1: [2, 3], 2: [3, 0]}, state=0)
    assert chain.frame.loc[2].to_dict() == {0: 0.5, 1: 0, 2: 0, 3: 0.5}
    assert chain.matrix[3].tolist() == [0, 0, 0, 1]
    assert dict(chain.after(2)) == {0: F(1, 4), 2: F(1, 4), 3: F(1, 2)}
    assert chain.visits == {0: F(8, 5), 1: F(4, 5), 2: F(6, 5), 3: 1}
    assert (chain.length.mean, dict(chain.after(0))) == (F(18, 5), {0: 1})
    assert chain.plot().axes[0].get_xlabel() == "to"


def test_the_long_run_of_a_ring():
    ring = tw.markov(lambda n: (2 @ tw.d(6) + n).map(lambda m: 10 if m == 30 else m % 40), state=0)
    assert ring.stationary[10] == pytest.approx(0.05)
    assert ring.stationary[0] == pytest.approx(0.02293961196368)
    assert ring.after(500)[0] == pytest.approx(0.02293961196368) and ring.visits[0] == inf


def test_several_closed_classes_and_a_period():
    chain = tw.markov({"s": ["s", "a", "e", "e"], "a": ["b"], "b": ["a"]}, state="s")
    assert dict(chain.stationary) == {"a": F(1, 6), "b": F(1, 6), "e": F(2, 3)}
    assert chain.visits == {"s": F(4, 3), "a": inf, "b": inf, "e": F(2, 3)}


@given(st.lists(st.lists(st.integers(0, 4), min_size=1, max_size=3), min_size=5, max_size=5))
def test_it_agrees_with_powers_of_a_matrix(steps):
    matrix = np.array([np.bincount(row, minlength=5) / len(row) for row in steps])
    lazy = np.linalg.matrix_power((matrix + np.eye(5)) / 2, 4096)[0]
    chain = tw.markov(dict(enumerate(steps)), state=0)
    assert [chain.stationary[n] for n in range(5)] == pytest.approx(list(lazy), abs=1e-9)
    assert [chain.after(7)[n] for n in range(5)] == pytest.approx(
        list(np.linalg.matrix_power(matrix, 7)[0])
    )


def test_decisions_are_summed_out():
    game = tw.game("seven", 1, rounds=1)
    chain = tw.markov(game, lambda seat: "stop" if seat.view.play.at_risk >= 10 else "throw")
    # The first throw ends it with a 7, a 10, an 11 or a 12.
    assert chain.after(1).chance(lambda state: game.turn(state) == tw.OVER) == F(12, 36)
    assert all(game.turn(state) < 0 for state in chain.states)


def test_goose_and_ludo_show_their_visits_on_their_boards():
    goose = tw.markov("goose", players=1)
    assert sum(goose.visits.values()) == pytest.approx(1 + tw.odds("goose", players=1).length.mean)
    assert "The most are from 31 (" in str(goose.heat_map())  # the well
    ludo = tw.markov("ludo", players=1, horses=1, ring=24).heat_map()
    assert "24 (6.00)" in str(ludo)  # the foot of the ladder needs a 1
    with pytest.raises(tw.TabletopError, match="no board"):
        tw.markov(Nim()).heat_map()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: tw.markov(lambda n: [n + 1]), "state="),
        (lambda: tw.markov("draughts"), "too large"),
        (lambda: tw.markov("goose").matrix, "sparse"),
        (lambda: tw.odds(tw.Match("goose"), dice=1), "keeps its own"),
        (lambda: tw.sweep("goose", dice=1), "as lists"),
        (lambda: tw.sweep("goose", dice=[1, 9]), "dice=9"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(tw.TabletopError, match=words):
        call()


def test_moves_counts_decisions_and_length_does_not():
    odds = tw.odds(Nim(), sticks=3)
    assert dict(odds.length) == {0: 1}
    assert odds.moves.mean == sum(n * p for n, p in odds.moves.items()) > 1
    seven = {"players": 1, "rounds": 1}
    assert tw.odds("seven", lambda seat: "stop", **seven).moves == {0: F(1, 6), 1: F(5, 6)}
    for engine in "compiled", "stepped":
        runs = tw.simulate("seven", 500, lambda seat: "stop", 1, engine=engine, **seven)
        assert list(runs.frame["moves"]) == list(runs.frame["score_0"] > 0)
        assert runs.moves.mean == pytest.approx(runs.frame["moves"].mean())


def test_a_keyword_that_is_also_a_house_rule_keeps_its_meaning():
    class Seeded(Pig):
        seed, target = 5, 4

    runs = tw.simulate(Seeded, 10, seed=9, target=3)
    assert (runs.seed, runs.game.seed, runs.game.target) == (9, 5, 3)
    assert tw.solve("seven", players=1, rounds=1).value == pytest.approx(14.2705187393)


def test_a_sweep():
    rules = {
        "players": [1, 2],
        "overshoot": ["restart", "bounce"],
        "geese": (9, 18, 27, 37, 45, 54),
    }
    with ThreadPoolExecutor(2) as pool:
        sweep = tw.sweep("goose", executor=pool, **rules)
    frame = sweep.frame
    assert list(frame)[:5] == ["players", "overshoot", "win_0", "win_1", "draw"]
    assert frame["win_0"][2] == pytest.approx(0.5026382143) and frame["win_1"].isna()[0]
    assert [len(line.get_xdata()) for line in sweep.plot(figure="length").axes[0].lines] == [2, 2]
