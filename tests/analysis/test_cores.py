"""A long call shares its work among the cores, and gives what one core would."""

import math
import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from random import Random

import psutil
import pytest
from scipy.stats import chisquare

import tabletop_widgets as tw
from tabletop_widgets.analysis import limits
from tabletop_widgets.analysis.sampling import cores, stateless, workers
from tests.helpers import random_match
from tests.own_games import Nim

LIMIT, SEEN = 20, []


@pytest.fixture
def pools(monkeypatch):
    """Every call counts as long, on two cores. This lists each pool's size, and any failure."""
    started, pool = [], workers.pool

    @contextmanager
    def listed(count, job):
        with pool(count, job) as submit:
            started.append(count)
            try:
                yield submit
            except Exception as error:
                started.append(type(error).__name__)
                raise

    monkeypatch.setattr(workers, "TRIAL", -1)
    monkeypatch.setattr(workers, "WORTH_SHARING", -1)
    monkeypatch.setattr("loky.cpu_count", lambda: 2)
    monkeypatch.setattr(workers, "pool", listed)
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
        lambda: tw.odds("freecell", method="sampled", columns=4, cells=0).frame,
    ],
)
def test_a_seed_gives_what_it_gives_on_one_core(call, pools, monkeypatch):
    shared = call()
    monkeypatch.setenv("CPU_LIMIT", "1.0")
    assert (shared.equals(call()), pools) == (True, [2])


@pytest.mark.slow
def test_workers_keep_to_a_samples_time(pools, monkeypatch):
    class Slow(Nim):
        def result(self, state, home=os.getpid()):  # noqa: B008
            while os.getpid() != home and time.thread_time() < 0.8:
                pass
            return super().result(state)

    monkeypatch.setattr(limits, "SECONDS", 1.6)
    played = tw.odds(Slow, lambda seat: seat.moves[len(seat.events) > 99], method="sampled").games
    assert (played < 1000, pools) == (True, [2, "OutOfTime"])


def test_workers_play_the_game_that_was_imported_and_not_its_edited_file(
    pools, tmp_path, monkeypatch
):
    source = """
import functools, tabletop_widgets as tw
RARE = 0
@functools.cache
def prize(total): return prize(total - 7) if total > 7 else RARE * (total == 1)
class Lottery(tw.GAMES["seven"]):
    def result(self, state): return tw.Result(scores=(prize(sum(state.totals)), 0))
"""
    (file := tmp_path / "lottery.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    game = import_module("lottery").Lottery(2)
    file.write_text(source.replace("RARE = 0", "RARE = 100"))
    runs = tw.simulate(game, 40, seed=1, engine="stepped")
    del sys.modules["lottery"]
    assert (runs.score(0).mean, pools) == (0, [2])


def test_moves_in_a_sets_order_give_what_they_give_on_one_core(pools, monkeypatch):
    class Lettered(Nim):
        sticks = 300

        def moves(self, state):
            return list({"|" * n for n in range(1, 13) if n <= state[0]})

        def apply(self, state, move):
            return super().apply(state, len(move))

    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    shared = tw.simulate(Lettered, 600, seed=1, engine="stepped").frame
    monkeypatch.setenv("CPU_LIMIT", "1")
    assert shared.equals(tw.simulate(Lettered, 600, seed=1, engine="stepped").frame)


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
    assert (frames[0].equals(frames[1]), pools) == (True, [2, "TerminatedWorkerError", 2])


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
    assert stateless.is_stateless(strategy) == is_stateless


def test_a_containers_memory_limits_the_workers(monkeypatch, tmp_path):
    monkeypatch.setattr("loky.cpu_count", lambda: 64)
    monkeypatch.setattr(cores, "_CGROUP", tmp_path)
    (tmp_path / "memory.current").write_text(f"{300 * 2**20}\n")
    (tmp_path / "memory.max").write_text(f"{1000 * 2**20}\n")
    (tmp_path / "memory.stat").write_text("anon 7\n")
    assert cores.worker_count(300) == 2
    (tmp_path / "memory.stat").write_text(f"active_file 7\ninactive_file {250 * 2**20}\n")
    assert cores.worker_count(300) == 3  # the kernel gives up cached files
    monkeypatch.setenv("MEM_LIMIT", str(psutil.Process().memory_info().rss + 400 * 2**20))
    assert cores.worker_count(300) == 1


@pytest.mark.slow
def test_a_scripts_sweep_shares_a_cached_function_and_leaves_no_warning(tmp_path):
    (file := tmp_path / "sweep.py").write_text("""
import functools, os, loky, tabletop_widgets as tw
from tabletop_widgets.analysis.sampling import workers
workers.TRIAL = workers.WORTH_SHARING = -1
loky.cpu_count, home = lambda: 2, os.getpid()
@functools.cache
def is_away(): return int(os.getpid() != home)
class Mine(tw.GAMES["seven"]):
    def result(self, state): return tw.Result(scores=(0, is_away() * (self.rounds > 2)))
print(*tw.sweep(Mine, method="sampled", games=1, rounds=range(1, 6)).frame.score_1)
""")
    run = subprocess.run([sys.executable, file], capture_output=True, text=True, check=True)
    assert (run.stdout, "Warning" in run.stderr) == ("0.0 0.0 1.0 1.0 1.0\n", False)


SCRIPT = """
import os, loky, threading, tabletop_widgets as tw
from tabletop_widgets.analysis.sampling import workers
workers.TRIAL = 0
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
    print("stopped", threading.enumerate(), flush=True)
    input()
"""


@pytest.fixture
def script(tmp_path):
    """SCRIPT, which has no main guard, once two workers are playing."""
    if sys.platform == "win32":
        pytest.skip("Run where a process group can be signalled.")
    (file := tmp_path / "script.py").write_text(SCRIPT)
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    hears = partial(signal.signal, signal.SIGINT, signal.default_int_handler)
    with psutil.Popen(
        [sys.executable, file], text=True, start_new_session=True, preexec_fn=hears, **pipes
    ) as run:
        assert run.stdout.readline() == "began\n"
        pids = set()
        while len(pids) < 2:
            pids.add(int(run.stdout.readline()))
        yield run
        with suppress(ProcessLookupError):
            os.killpg(run.pid, signal.SIGKILL)


@pytest.mark.slow
def test_an_interrupt_leaves_no_process_and_no_complaint(script):
    os.killpg(script.pid, signal.SIGINT)
    said = next(line for line in script.stdout if line.startswith("stopped"))
    assert "QueueFeederThread" not in said
    assert script.children(recursive=True) == []
    assert script.communicate("\n") == ("", "")


@pytest.mark.slow
def test_workers_end_when_their_parent_is_killed(script):
    script.kill()
    script.communicate(timeout=30)  # its pipes stay open while any worker lives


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
