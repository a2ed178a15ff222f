import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from math import comb
from multiprocessing import get_context

import pytest
from matplotlib.figure import Figure

import tabletop_widgets as tw
from tabletop_widgets.analysis.stats.estimates import proportion
from tests.own_games import Nim, Pig, Ruin, Sixes

CELL = """
from typing import NamedTuple
import tabletop_widgets as tw

class State(NamedTuple):
    total: int = 0
    done: bool = False

class Bust(tw.Game):
    players = 1
    def start(self): return State()
    def turn(self, state): return tw.OVER if state.done else 0 if state.total % 2 else tw.CHANCE
    def moves(self, state): return ["go", "stop"]
    def apply(self, state, move): return State(state.total + 1, move == "stop")
    def chance(self, state): return tw.Dice(1)
    def resolve(self, state, dice): return State(state.total + dice[0], state.total > 9)
    def result(self, state): return tw.Result((0,), (state.total,))

def bold(seat): return "go" if seat.rng.random() < 0.8 else "stop"
"""


def same_on(executor):
    exec(CELL, cell := {"__name__": "__main__"})
    for engine, games in ("compiled", 70_000), ("stepped", 600):
        alone, shared = (
            tw.simulate(cell["Bust"](), games, cell["bold"], 1, e, engine=engine)
            for e in (None, executor)
        )
        assert len(shared.frame) == games
        assert alone.frame.equals(shared.frame)


@pytest.mark.parametrize("workers", [1, 3])
def test_one_seed_gives_one_result_on_threads(workers):
    with ThreadPoolExecutor(workers) as pool:
        same_on(pool)


def test_and_on_processes_with_a_game_from_a_cell():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        same_on(pool)


@pytest.mark.slow
def test_and_on_a_dask_cluster():
    from distributed import Client, LocalCluster

    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        same_on(client.get_executor())
        same_on(client)


def test_other_seeds_give_other_games():
    assert not tw.simulate(Ruin(), 200, seed=1).frame.equals(tw.simulate(Ruin(), 200, seed=2).frame)
    assert tw.simulate(Ruin(), 5).seed != tw.simulate(Ruin(), 5).seed


def test_it_compiles_where_the_graph_fits():
    assert (
        tw.simulate(Pig(target=8), 5000).engine == tw.simulate(Sixes(), 5000).engine == "compiled"
    )
    assert tw.simulate("crazy_eights", 5).engine == tw.simulate("yams", 5).engine == "stepped"


@pytest.mark.parametrize("room", [0, 1000])
def test_both_kinds_of_table_follow_uneven_chances(monkeypatch, room):
    class Loaded(Ruin):
        def chance(self, chips):
            return {(1,): 0.1, (2,): 0.15, (6,): 0.75}

    monkeypatch.setattr("tabletop_widgets.analysis.sampling.compiled.MAX_SLOTS", room)
    assert tw.simulate(Loaded(), 100_000, seed=1).win[0] == pytest.approx(0.9, abs=0.004)


def test_the_frame_has_a_row_for_each_game():
    runs = tw.simulate(Ruin(), 500, seed=1)
    assert list(runs.frame) == ["win_0", "score_0", "draw", "unfinished", "length", "moves"]
    assert (runs.frame.score_0 == 4 * runs.frame.win_0).all()
    assert (runs.frame.win_0.mean(), runs.frame.length.mean()) == pytest.approx(
        (runs.win[0], runs.length.mean)
    )


def test_play_that_never_ends_is_an_unfinished_draw():
    runs = tw.simulate(Pig(), 1000, lambda seat: "hold")
    assert (runs.draw, runs.unfinished) == (1, 1000)


@pytest.mark.slow
def test_intervals_cover_the_exact_value_about_95_times_in_100():
    covered = [0, 0, 0]
    for seed in range(600):
        ruin, sixes = (
            tw.simulate(Ruin(), 200, seed=seed),
            tw.simulate(Sixes(), 60, seed=seed, engine="stepped"),
        )
        for n, (estimate, truth) in enumerate(
            [(ruin.win[0], 0.2), (ruin.length.mean, 3.6), (sixes.score(0).mean, 5)]
        ):
            covered[n] += estimate.low <= truth <= estimate.high
    assert all(0.925 < count / 600 < 0.98 for count in covered), covered


@pytest.mark.parametrize("expected", [0.02, 0.17, 0.5, 1, 2, 3.5, 8, 30])
def test_intervals_cover_rare_events_too(expected):
    n, p = 1000, expected / 1000
    hits = [k for k in range(120) if proportion(k / n, n).low <= p <= proportion(k / n, n).high]
    assert 0.925 < sum(comb(n, k) * p**k * (1 - p) ** (n - k) for k in hits) < 0.99


@pytest.mark.parametrize("games", [0, -5, 2.5, "100", True, None, 10**12, float("nan")])
def test_a_senseless_count_is_refused(games):
    with pytest.raises(tw.TabletopError, match="from 1 to 20000000"):
        tw.simulate(Nim(), games)


def test_an_interrupt_cancels_the_waiting_work():
    begun = []

    def interrupted(seat):
        begun.append(seat)
        time.sleep(0.1)
        raise KeyboardInterrupt

    with ThreadPoolExecutor(1) as pool, pytest.raises(KeyboardInterrupt):
        tw.simulate(Nim(), 1000, interrupted, executor=pool, engine="stepped")
    assert len(begun) < 40


def test_long_work_shows_a_bar(monkeypatch, capsys):
    monkeypatch.delenv("TQDM_DISABLE")
    monkeypatch.setattr("tabletop_widgets.analysis.limits.BAR_DELAY", 0)
    tw.simulate(Nim(), 10)
    assert "Playing" in capsys.readouterr().err


def test_plots_draw_on_the_axes_that_they_are_given():
    runs, odds = tw.simulate(Ruin(), 400, seed=1), tw.odds(Ruin())
    left, right = (figure := Figure()).subplots(1, 2)
    assert (
        runs.plot(ax=left, exact=odds)
        is runs.score(0).plot(ax=right, exact=odds.score(0))
        is figure
    )
    assert [line.get_ydata()[-1] for line in left.lines] == pytest.approx([runs.score(0).mean, 0.8])
    assert [bar.get_height() for bar in right.patches] == pytest.approx(
        [1 - runs.win[0], runs.win[0]]
    )
    assert list(right.lines[0].get_ydata()) == [0.8, 0.2]
    assert len(tw.simulate(Nim(), 50).plot().axes[0].lines) == 2
