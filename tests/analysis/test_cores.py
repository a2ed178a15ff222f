"""A long call shares its work among the cores, and gives what one core would."""

import math
import os
import random
import signal
import subprocess
import sys
from collections import Counter
from functools import partial
from random import Random

import psutil
import pytest
from scipy.stats import chisquare

import tabletop_widgets as tw
from tabletop_widgets.analysis.sampling import cores, workers
from tests.helpers import random_match

LIMIT, SEEN = 20, []


@pytest.fixture
def pools(monkeypatch):
    """Every call counts as long, on two cores. This lists the pools that were started."""
    started, pool = [], cores.pool
    monkeypatch.setattr(workers, "TRIAL", -1)
    monkeypatch.setattr(workers, "WORTH_SHARING", -1)
    monkeypatch.setattr("loky.cpu_count", lambda: 2)
    monkeypatch.setattr(cores, "pool", lambda count: started.append(count) or pool(count))
    return started


def holds(seat, target=LIMIT):
    return max(seat.moves, key=lambda move: (seat.view.play.at_risk < target) == (move == "throw"))


def remembers(seat):
    SEEN.append(os.getpid())
    return seat.moves[0]


def counter():
    calls = 0

    def counts(seat):
        nonlocal calls
        calls += 1

    return counts


@pytest.mark.parametrize(
    "call",
    [
        lambda: tw.simulate("seven", 12, [holds, "casual"], 1, engine="stepped").frame,
        lambda: tw.tournament("seven", [holds, "random"], 12, 1).frame,
        lambda: tw.sweep("seven", method="sampled", games=1, rounds=range(1, 6)).frame,
    ],
)
def test_a_seed_gives_what_it_gives_on_one_core(call, pools, monkeypatch):
    shared = call()
    monkeypatch.setenv("CPU_LIMIT", "1.0")
    assert (shared.equals(call()), pools) == (True, [2])


def test_a_short_call_starts_no_process(monkeypatch):
    monkeypatch.setattr(cores, "worker_count", pytest.fail)
    assert tw.simulate("war", 5, seed=1).games == 5


def test_a_strategy_with_a_memory_stays_here(pools):
    SEEN.clear()
    runs = tw.simulate("seven", 12, remembers, 1, engine="stepped")
    assert (len(SEEN), pools) == (runs.frame["moves"].sum(), [])


def test_a_game_that_cannot_be_pickled_stays_here(pools):
    class Locked(tw.GAMES["seven"]):
        file = (line for line in ())

    assert (tw.simulate(Locked, 12, seed=1, engine="stepped").games, pools) == (12, [])


def test_a_worker_that_dies_loses_no_game(pools):
    class Homebound(tw.GAMES["seven"]):
        def result(self, state, home=os.getpid()):  # noqa: B008
            return super().result(state) if os.getpid() == home else os._exit(1)

    frames = [tw.simulate(g, 12, seed=1, engine="stepped").frame for g in (Homebound, "seven")]
    assert (frames[0].equals(frames[1]), pools) == (True, [2, 2])


@pytest.mark.parametrize(
    ("strategy", "is_stateless"),
    [
        ("strong", True),
        (holds, True),
        (partial(holds, target=3), True),
        (lambda seat: holds(seat, math.sqrt(LIMIT)), True),
        (remembers, False),
        (lambda seat: remembers(seat), False),
        (counter(), False),
        (partial(holds, target=[]), False),
        (lambda seat, seen={}: seen, False),
        (lambda seat: random.choice(seat.moves), False),
        (lambda seat: print(seat), False),
        (lambda seat: [SEEN for _ in seat.moves], False),
        (Random(1).choice, False),
    ],
)
def test_which_strategies_are_sure_to_keep_no_state(strategy, is_stateless):
    assert cores.is_stateless(strategy) == is_stateless


def test_a_containers_memory_limits_the_workers(monkeypatch, tmp_path):
    monkeypatch.setattr("loky.cpu_count", lambda: 64)
    monkeypatch.setattr(cores, "_CGROUP", tmp_path)
    (tmp_path / "memory.current").write_text(f"{300 * 2**20}\n")
    (tmp_path / "memory.max").write_text(f"{1000 * 2**20}\n")
    assert cores.worker_count(300) == 2
    monkeypatch.setenv("MEM_LIMIT", str(psutil.Process().memory_info().rss + 400 * 2**20))
    assert cores.worker_count(300) == 1


SCRIPT = """
import os, loky, tabletop_widgets as tw
loky.cpu_count, home, told = lambda: 2, os.getpid(), []
print("began", flush=True)
class Mine(tw.GAMES["war"]):
    def result(self, state):
        if os.getpid() != home and not told:
            told.append(os.write(1, b"%d\\n" % os.getpid()))
        return super().result(state)
try:
    tw.simulate(Mine, 10**6, engine="stepped")
except KeyboardInterrupt:
    print("stopped", flush=True)
    input()
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Run where a process group can be signalled.")
def test_a_script_needs_no_main_guard_and_an_interrupt_ends_its_workers(tmp_path):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    hears = partial(signal.signal, signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(
        [sys.executable, script], text=True, start_new_session=True, preexec_fn=hears, **pipes
    ) as run:
        assert run.stdout.readline() == "began\n"
        pids = set()
        while len(pids) < 2:
            pids.add(int(run.stdout.readline()))
        os.killpg(run.pid, signal.SIGINT)
        assert "stopped\n" in iter(run.stdout.readline, "")
        assert not any(map(psutil.pid_exists, pids))
        assert run.communicate("\n") == ("", "")


@pytest.mark.parametrize("options", [{}, {"size": 5, "pieces": 3}])
def test_halmas_random_move_is_uniform_among_the_legal_ones(options):
    game, rng = tw.game("halma", **options), Random(1)
    for step, match in zip(range(41), random_match(game, 1)):
        if step % 40 == 0 and (moves := match.moves()):
            counts = Counter(game._uniform_move(match.state, rng) for _ in range(40 * len(moves)))
            assert counts.keys() == set(moves)
            assert chisquare(list(counts.values())).pvalue > 0.001


def test_a_variant_of_halma_plays_its_own_moves_at_random():
    class OneWay(tw.GAMES["halma"]):
        def moves(self, state):
            return super().moves(state)[:1]

    game = OneWay()
    assert game._uniform_move(game.start(), Random(1)) == game.moves(game.start())[0]
