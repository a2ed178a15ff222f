"""A folder of students' files, with all that students do to them."""

import os
import pickle
import random
import signal
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from itertools import permutations
from types import SimpleNamespace

import psutil
import pytest

import tabletop_widgets as tw
from tabletop_widgets.analysis.tournament import guard
from tabletop_widgets.analysis.tournament.schedule import Schedule
from tests.own_games import Nim, Pig

PERFECT = "def strategy(seat):\n    return seat.view[0] % 4 or 1\n"
ONE = "def strategy(seat):\n    return 1\n"


def folder(path, **files):
    for name, source in files.items():
        (path / f"{name}.py").write_bytes(source if isinstance(source, bytes) else source.encode())
    return path


def first_reasons(cup):
    return {fault.strategy: fault.reason for fault in reversed(cup.forfeits)}


def workers():
    return [p for p in psutil.Process().children() if "worker import" in " ".join(p.cmdline())]


@pytest.mark.parametrize("limit", ["auto", None])
def test_a_real_folder(tmp_path, limit, capfd):
    files = {
        "ann (1)": b"\xef\xbb\xbf" + PERFECT.replace("\n", "\r\n").encode(),
        "Андріи\u0306 Б": "print('hello')\n" + ONE.replace("return", "print(seat); return"),
        "random": ONE,
        "bo": "import random, helper\ndef strategy(s):\n    return random.randint(1, helper.N)",
        "helper": "N = 1",
        "typed": "from __future__ import annotations\nimport dataclasses\n"
        "@dataclasses.dataclass\nclass A:\n    n: int\n" + ONE + "if __name__ == '__main__': 1/0",
        "typo": "def strategy(seat):\n    return (1\n",
        "missing": "\nimport no_such_library\n" + ONE,
        "misnamed": ONE.replace("strategy", "my_bot"),
        "quits": "import sys\n\nsys.exit()",
        "._bo": b"\0\5\26",
    }
    folder(tmp_path, **files)
    (tmp_path / "__pycache__").mkdir()
    (tmp_path / "cy.ipynb").write_text("{}")
    state, modules = random.getstate(), set(sys.modules)
    cup = tw.tournament(Nim(), tmp_path, 8, time_limit=limit)
    assert sorted(cup.ranking) == ["ann (1)", "bo", "random", "typed", "Андрій Б"]
    assert (cup.ranking[0], cup.forfeits) == ("ann (1)", [])
    assert {why.partition(":")[0] for why in cup.rejected.values()} == {
        *("typo.py, line 2", "missing.py, line 2", "quits.py, line 3", "misnamed.py", "cy.ipynb")
    }
    assert "typo was left out. typo.py, line 2: SyntaxError" in repr(cup)
    assert ("hello" in capfd.readouterr().out) == (limit is None)
    assert random.getstate() == state and "helper" not in set(sys.modules) - modules
    assert not workers()


FAULTS = {
    "loops": ("while True: pass", "more than 0.2 s over a move"),
    "Сон": ("time.sleep(60)", "more than 0.2 s over a move"),
    "holds the lock": ("sum(range(10**12))", "more than 0.2 s over a move"),
    "exits": ("os._exit(0)", "exit or crash"),
    "crashes": ("ctypes.string_at(0)", "exit or crash"),
    "asks": ("input('Your move?')", "EOFError"),
    "interrupts": ("raise KeyboardInterrupt", "KeyboardInterrupt"),
    "lies": ("seat.number = 1 - seat.number; 1 / 0", "ZeroDivisionError"),
}


def faulty(line):
    return f"import ctypes, os, time\ndef strategy(seat):\n    {line}\n    return 1\n"


@pytest.mark.slow
@pytest.mark.parametrize("name", FAULTS)
def test_a_bot_that_cannot_go_on_forfeits_with_its_line(tmp_path, name):
    line, words = FAULTS[name]
    cup = tw.tournament(Nim(), folder(tmp_path, ann=ONE, **{name: faulty(line)}), 2, time_limit=0.2)
    assert cup.win == {"ann": 1, name: 0} and [f.strategy for f in cup.forfeits] == [name] * 2
    assert all(f.reason.startswith(f"{name}.py, line 3: ") for f in cup.forfeits)
    assert words in cup.forfeits[0].reason and not workers()


@pytest.mark.slow
def test_memory_is_charged_to_the_bot_that_took_it(tmp_path):
    hoards = "KEPT = []\ndef strategy(seat):\n    KEPT.append(b'x' * 10**8)\n    return 1\n"
    gulps = faulty("[b'x' * 10**7 for _ in range(120)]; time.sleep(60)")
    folder(tmp_path, hoards=hoards, gulps=gulps, busy=faulty("b'x' * 6 * 10**7"))
    for name, line in ("hoards", 2), ("gulps", 3):
        files = [tmp_path / "busy.py", tmp_path / f"{name}.py"]
        reasons = first_reasons(tw.tournament(Nim(sticks=16), files, 1, time_limit=20))
        assert reasons == {name: f"{name}.py, line {line}: It took more than 500 MB of memory."}


@pytest.mark.slow
def test_a_file_that_hangs_or_dies_as_it_loads_is_listed(tmp_path, monkeypatch):
    monkeypatch.setattr(guard, "LEAST_LOADING", 0.5)
    folder(
        tmp_path, a=ONE, b="\nwhile True: pass", c="import os\n\nos._exit(1)", d="input()", e=ONE
    )
    cup = tw.tournament(Nim(), tmp_path, 2, time_limit=0.05)
    assert (cup.ranking, cup.forfeits) == (["a", "e"], [])
    assert [why.partition(":")[0] for why in cup.rejected.values()] == [
        *("b.py, line 2", "c.py, line 3", "d.py, line 1")
    ]


@pytest.mark.slow
def test_a_bot_that_keeps_hanging_is_not_asked_again_and_a_function_can_be_timed():
    def hangs(seat):
        while seat.view[0] < 5:
            pass
        return 1

    cup = tw.tournament(Nim(), [hangs, "random"], 200, seed=1, time_limit=0.1)
    assert cup.win["hangs"] == 0 and "After 3 such stops" in cup.forfeits[-1].reason
    match = cup.replay("hangs", "random")  # up to the position in which it hung
    assert match.state[0] < 5 and match.result.ending == "resigned"


@pytest.mark.slow
def test_a_system_with_no_signals_still_gets_the_line(tmp_path, monkeypatch):
    monkeypatch.setattr(guard, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    folder(tmp_path, ann=ONE, bo=faulty("while seat.number: time.sleep(0.01)"))
    (fault,) = tw.tournament(Nim(), tmp_path, 2, time_limit=0.5).forfeits
    assert fault.reason == "bo.py, line 3: It took more than 0.5 s over a move."


def test_the_matrix_is_of_the_functions_as_they_played_and_the_result_can_be_pickled():
    most = 2
    cup = tw.tournament(Nim(sticks=2), {"a": lambda s: min(most, s.view[0]), "b": lambda s: 1}, 2)
    most = 1
    assert pickle.loads(pickle.dumps(cup)).versus("a", "b") == 1


def test_a_seed_gives_the_same_marks_until_a_file_is_edited(tmp_path):
    files = {
        "dice": "import random\ndef strategy(seat):\n    return random.choice(seat.moves)",
        "numpy_": "import numpy\ndef strategy(s):\n    return s.moves[numpy.random.randint(2)]",
        "sets": "def strategy(seat):\n    return [*{'roll', 'hold', *'abcdef'} & {*seat.moves}][0]",
        "hold": "def strategy(seat):\n    return 'hold' if seat.view.points > 8 else 'roll'",
    }
    files["sets"] = files["sets"].replace("return", "return 'roll' if not seat.view.points else")
    run = partial(tw.tournament, Pig(), folder(tmp_path, **files), 30, 1)
    before = run()
    assert before.frame.equals(run().frame) and not before.forfeits
    folder(tmp_path, hold=files["hold"].replace("8", "0"))
    assert run().win["hold"] < before.win["hold"]
    folder(tmp_path, late=files["hold"])
    assert "late" in run().ranking


def test_no_bot_can_spoil_a_rivals_game_or_remember_the_deal(tmp_path):
    files = {
        "helper": "SEEN = []",
        "spoils": "def strategy(seat):\n    seat.game.sticks = 1\n    return 1",
        "checks": "def strategy(seat):\n    assert seat.game.sticks == 10\n    return 1",
        **dict.fromkeys(
            ("counts", "too"),
            "import helper\ndef strategy(seat):\n    helper.SEEN.append(1)\n"
            "    assert len(helper.SEEN) == (12 - seat.view[0]) // 2\n    return 1",
        ),
    }
    cup = tw.tournament(Nim(), folder(tmp_path, **files), 12)
    assert cup.forfeits == [] and set(cup.win.values()) == {0.5}


@pytest.mark.parametrize("limit", [1, None])
def test_a_bot_that_changes_its_folder_moves_nobody_else(tmp_path, monkeypatch, limit):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").mkdir()
    reads = "import os\n{}\ndef strategy(seat):\n    os.stat({!r})\n    return 1"
    folder(tmp_path, ann=reads.format("os.chdir('data')", "../bo.py"), bo=reads.format("", "bo.py"))
    cup = tw.tournament(Nim(), ".", 4, time_limit=limit)
    assert (cup.rejected, cup.forfeits) == ({}, []) and tmp_path.samefile(".")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Run where processes have groups.")
def test_a_program_that_a_bot_started_ends_though_the_bot_exited(tmp_path):
    starts = f"os.system('sleep 60 & echo $! >> {tmp_path}/pids'); os._exit(1)"
    tw.tournament(Nim(), folder(tmp_path, ann=ONE, bo=faulty(starts)), 1)
    for pid in (tmp_path / "pids").read_text().split():
        with suppress(psutil.NoSuchProcess):
            psutil.wait_procs([program := psutil.Process(int(pid))], 1)
            assert program.status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize("limit", [1, None])
def test_only_a_bot_that_is_sure_to_repeat_itself_is_called_exact(tmp_path, limit):
    head = "def strategy(seat):\n    "
    listed = {
        "one": ONE,
        "table": "import helper\nT = {1: 1}\n" + head + "n = 0; n += 1; return T[helper.f(n)]",
        "coin": head + "return seat.rng.choice(seat.moves[:2])",
    }
    sampled = {
        "list": "L = []\n" + head + "L.append(1); return 1 + (len(L) > 10**5)",
        "dict": "D = {0: 0}\n" + head + "D[0] += 1; return 1",
        "global": "n = 0\n" + head + "global n; n += 1; return 1",
        "default": "def strategy(seat, seen=[]):\n    seen += [1]; return 1",
        "draws": "import random\n" + head + "return 1 + (random.random() < 1e-9)",
        "drew": "import random\nN = random.randint(1, 1)\n" + head + "return N",
        "own": "import random\nN = random.Random().randint(1, 1)\n" + head + "return N",
        "clock": "import time\n" + head + "return 1 + (time.time() < 0)",
        "events": head + "return 1 + (len(seat.events) > 99)",
        "slips": head + "return 1 // (seat.view[0] != 2)",
    }
    folder(tmp_path, helper="def f(n):\n    return n", **listed, **sampled)
    cup = tw.tournament(Nim(sticks=3), tmp_path, 4, seed=1, time_limit=limit)
    folder(tmp_path, one=PERFECT)  # too late
    exact = {pair for pair, method in cup.methods.stack().items() if method == "exact"}
    assert exact == set(permutations(listed, 2))
    # Of three sticks, "one" wins first unless the coin takes 2, and second only if it takes 2.
    assert cup.versus("one", "coin") == Fraction(1, 2) and cup.matrix.loc["one", "table"] == 0.5


def test_a_pair_that_must_be_asked_too_often_is_sampled(monkeypatch):
    monkeypatch.setattr("tabletop_widgets.analysis.tournament.exact.ASKS", 15)
    bots = {"a": lambda s: 1, "b": lambda s: s.moves[-1], "c": lambda s: s.rng.choice(s.moves)}
    methods = tw.tournament(Nim(), bots, 2).methods
    assert (methods.loc["a", "b"], methods.loc["a", "c"]) == ("exact", "sampled")


def test_the_matrix_of_seven_is_worked_out_by_hand():
    def stop_at(points):
        return lambda seat: "stop" if seat.view.play.at_risk >= points else "throw"

    cup = tw.tournament("seven", {"a": stop_at(2), "b": stop_at(3)}, 2, rounds=1, dice=1, unlucky=1)
    a = {0: Fraction(1, 6)} | dict.fromkeys(range(2, 7), Fraction(1, 6))
    b = Counter({n: p for n, p in a.items() if n != 2})
    b.update({n and n + 2: p / 6 for n, p in a.items()})  # after a 2 it throws once more
    lead = sum(p * q * ((m > n) - (m < n)) for m, p in a.items() for n, q in b.items())
    assert (cup.versus("a", "b"), cup.versus("b", "a")) == ((1 + lead) / 2, (1 - lead) / 2)
    assert cup.matrix.loc["a", "b"] == pytest.approx((1 + lead) / 2)
    texts = [text.get_text() for text in cup.plot_matrix().axes[0].texts]
    assert sorted(texts) == sorted(f"{float(50 + sign * 50 * lead):.0f}" for sign in (1, -1))


@pytest.mark.parametrize("options", [{}, {"lose": "all"}])
def test_the_matrix_agrees_with_the_odds_of_each_pair(options):
    def chases(seat):
        return "throw" if seat.view.play.at_risk <= min(seat.view.totals[0], 5) else "stop"

    def by_seat(seat):
        return "throw" if seat.view.play.at_risk < 3 + 3 * seat.number else "stop"

    game = tw.game("seven", rounds=2, dice=1, unlucky=1, **options)
    bots = {"chases": chases, "by seat": by_seat, "stops": lambda seat: "stop"}
    cup = tw.tournament(game, bots, 2)
    for a, b in permutations(bots, 2):
        first, second = (tw.odds(game, [bots[one], bots[two]]) for one, two in ((a, b), (b, a)))
        assert cup.versus(a, b) == pytest.approx((first.win[0] + second.win[1]) / 2, abs=1e-9)


@pytest.mark.parametrize(
    ("name", "options"),
    [("crazy_eights", {"players": 4}), ("belote", {"target": 1}), ("seven", {"players": 1})],
)
def test_any_pairing_is_replayed(name, options):
    bots = {"first": lambda seat: seat.moves[-1], "second": "random", "third": "random"}
    cup = tw.tournament(name, bots, 40, seed=1, **options)
    for loser, winner in permutations(bots, 2):
        assert cup.matrix.loc[loser, winner] + cup.matrix.loc[winner, loser] == pytest.approx(1)
        assert cup.methods.loc[loser, winner] == "sampled"
        match = cup.replay(loser, winner)
        names = [player.name for player in match.players]
        assert match.result.ending == "played" and any(n.startswith(loser) for n in names)
        if len(names) > 1:
            assert any(names[seat].startswith(winner) for seat in match.result.winners)
    assert tw.play(match).match is match


def test_a_pairing_that_cannot_be_replayed_says_why(tmp_path):
    cup = tw.tournament(Nim(), folder(tmp_path, ann=PERFECT, bo=ONE, cy="1/0"), 2, time_limit=None)
    for pair, words in [
        (("ann", "bo"), r"Try replay\('bo', 'ann'\)"),
        (("anne", "bo"), "Did you mean 'ann'"),
        (("cy", "bo"), "cy.py, line 1"),
    ]:
        with pytest.raises(tw.TabletopError, match=words):
            cup.replay(*pair)


@pytest.mark.parametrize("sides", [2, 3, 4, 6])
@pytest.mark.parametrize("entrants", [12, 23, 30])
def test_sampled_seatings_are_balanced(entrants, sides):
    schedule, met = Schedule(entrants, sides, 200, seed=1), Counter()
    for deal in range(schedule.deals):
        tables = schedule.seatings(deal)
        for seat in zip(*tables):
            assert Counter(seat) == dict.fromkeys(range(entrants), len(tables) // entrants)
        met.update(pair for table in tables for pair in permutations(table, 2))
    assert met.keys() == set(permutations(range(entrants), 2))
    assert max(met.values()) / min(met.values()) <= (1 if sides == 2 else 1.3)
    assert 200 <= schedule.deals * schedule.tables * sides / entrants < 300


def test_a_class_of_23_plays_crazy_eights():
    cup = tw.tournament("crazy_eights", ["random"] * 23, 3, seed=1, players=3, cards=2)
    assert len(set(cup.games.values())) == 1 and cup.game.cards == 2
    assert sum(cup.win.values()) == pytest.approx(23 / 3)


@pytest.mark.parametrize(
    ("strategies", "more", "words"),
    [
        ("no/such/folder", {}, "no file or folder"),
        (["random"] * 2, {"time_limit": 0}, "seconds"),
        (["random"] * 2, {"time_limit": 1, "executor": SimpleNamespace(submit=0)}, "keep a time"),
        (["random"] * 2, {"timelimit": 1}, "no option"),
    ],
)
def test_a_mistake_is_named(strategies, more, words):
    with pytest.raises(tw.TabletopError, match=words):
        tw.tournament(Nim(), strategies, **more)


def test_a_file_that_holds_a_tournament_of_its_own_folder_is_listed(tmp_path):
    own = f"import tabletop_widgets as tw\ntw.tournament('seven', {str(tmp_path)!r})"
    with pytest.raises(
        tw.TabletopError, match="two strategies or more.*\nann.py, line 2.*__main__"
    ):
        tw.tournament("seven", folder(tmp_path, ann=own, bo=ONE))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Run where a process can be signalled.")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_an_interrupt_or_a_dead_kernel_leaves_no_process(tmp_path, how):
    os.mkfifo(pipe := tmp_path / "pid")
    tells = faulty(f"open({str(pipe)!r}, 'w').write(str(os.getpid())); time.sleep(600)")
    folder(tmp_path, ann=tells, bo=tells)
    code = f"import tabletop_widgets as tw; tw.tournament('seven', {str(tmp_path)!r},time_limit=99)"
    hears = partial(signal.signal, signal.SIGINT, signal.default_int_handler)
    env = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", code], preexec_fn=hears, env=env) as run:
        worker = psutil.Process(int(pipe.read_text()))
        run.send_signal(getattr(signal, how))
    while worker.is_running() and how == "SIGKILL" and worker.status() != psutil.STATUS_ZOMBIE:
        psutil.wait_procs([worker], 0.1)
    assert how == "SIGKILL" or not worker.is_running()


def test_a_bot_that_works_out_its_move_as_students_do_is_exact(tmp_path):
    head, cached = "def strategy(seat):\n    ", "from functools import cache\n@cache\n"
    listed = {
        "solves": cached + "def wins(n):\n    return any(not wins(n - m) for m in (1, 2, 3)[:n])\n"
        f"{head}return min(seat.moves, key=lambda m: wins(seat.view[0] - m))",
        "sums": f"DIE = [1, 2]\n{head}n = 0\n    for d in DIE: n += d\n    return n // 3",
        "counts": "import itertools\nfrom collections import Counter\n"
        f"{head}return Counter(map(sum, itertools.product((0, 1), repeat=2)))[0]",
        "raises": head + "if not seat.moves: raise ValueError('none')\n    return 1",
    }
    sampled = {
        "spoils": cached + f"def seen(): return []\n{head}seen().append(1); return 1",
        "drains": cached + f"def ones(): yield 1\n{head}return next(ones(), 1)",
        "alias": f"L = [1]\n{head}n = 0\n    n = L\n    n += [1]\n    return 1",
        "either": f"L = [1]\n{head}n = L if seat.moves else 0\n    n += [1]\n    return 1",
        "cycles": f"import itertools\nC = itertools.cycle([1])\n{head}return next(C)",
    }
    cup = tw.tournament(Nim(sticks=5), folder(tmp_path, **listed, **sampled), 4, time_limit=None)
    exact = {pair for pair, method in cup.methods.stack().items() if method == "exact"}
    assert exact == set(permutations(listed, 2)) and not cup.forfeits
    assert (
        cup.versus("solves", "sums") == 1
    )  # whoever begins, it leaves a multiple of 4 or takes the rest


def test_a_file_may_be_utf_16_or_be_the_assignments_cell(tmp_path):
    cell = "%%writefile homework/me.py\n"
    folder(tmp_path, ann=f"# Аня\n{ONE}".encode("utf-16"), bo=cell + ONE, cy=cell + "1 / 0")
    cup = tw.tournament(Nim(), tmp_path, 2, time_limit=None)
    assert cup.ranking == ["ann", "bo"] and cup.rejected["cy"].startswith("cy.py, line 2")


def test_a_replay_shows_the_losers_own_doing():
    bots = {"bold": lambda seat: "throw", "wrong": lambda seat: "hold", "shy": lambda seat: "stop"}
    for seed in range(12):  # one in six loses to its first throw, with no choice made
        cup = tw.tournament("seven", bots, 40, seed=seed, rounds=1)
        assert cup.replay("wrong", "shy").result.ending == "resigned"
        match = cup.replay("bold", "shy")
        assert "bold" in [match.players[step.turn].name for step in match.history if step.turn >= 0]


def test_the_matrix_is_not_ordered_by_luck_against_those_who_forfeited():
    bots = {n: lambda s, n=n: s.moves[s.view.play.at_risk >= n] for n in range(2, 14)}
    bots["wrong"] = lambda seat: "hold" if seat.view.play.at_risk > 4 else "stop"
    cup = tw.tournament("seven", bots, 1, seed=1, rounds=1, dice=1, unlucky=1)
    assert (
        cup.forfeits
        and cup.matrix.drop(columns="wrong").mean(axis="columns").is_monotonic_decreasing
    )


def test_one_long_name_does_not_crowd_out_the_results():
    long = "Oleksandra Kovalenko-Shevchenko_1234567_assignsubmission_file_seven_bot_final"
    cup = tw.tournament(Nim(), {long: "random", "bo": "random"}, 2)
    for figure in cup.plot(), cup.plot_matrix():
        figure.draw_without_rendering()
        assert figure.axes[0].get_position().width > 0.25
    assert long in repr(cup) and min(map(len, repr(cup).splitlines()[1:])) < 70


def test_a_cells_bot_that_uses_a_cache_can_be_timed():
    @cache
    def wins(sticks):
        return any(not wins(sticks - move) for move in (1, 2, 3)[:sticks])

    def solves(seat):
        return min(seat.moves, key=lambda move: wins(seat.view[0] - move))

    cup = tw.tournament(Nim(), {"solves": solves, "one": lambda seat: 1}, 2, time_limit=5)
    assert cup.win == {"solves": 1, "one": 0}


def test_one_sampled_bot_puts_no_luck_in_the_others_marks():
    bots = {n: lambda s, n=n: s.moves[s.view.play.at_risk >= n] for n in (2, 3, 4)}
    bots["reads"] = lambda seat: seat.moves[len(seat.events) > 2]
    game = tw.game("seven", rounds=1, dice=1, unlucky=1)
    one, other = (tw.tournament(game, bots, 12, seed=seed) for seed in (1, 2))
    assert one.versus("2", "reads") != other.versus("2", "reads")
    mean = (one.versus("2", "3") + one.versus("2", "4")) / 2
    assert one.marks["2"] == other.marks["2"] == pytest.approx(mean)
    assert list(one.marks.index) == list(one.matrix.index)


@pytest.mark.parametrize(("name", "options"), [("crazy_eights", {}), ("belote", {"target": 1})])
def test_a_replay_of_cards_is_seen_with_the_losers_hand(name, options):
    bots = {"ann": lambda seat: seat.moves[-1], "bo": "random"}
    match = tw.tournament(name, bots, 8, seed=1, **options).replay("ann", "bo")
    # A table shows nobody's hand in a review for several people.
    (person,) = (player for player in match.players if not player.is_bot)
    assert person.name == "ann" and match.result.ending == "played"


def test_a_file_may_be_in_a_code_page_with_or_without_saying_so(tmp_path):
    source = f"# Мій бот завжди бере один сірник\nсірники = 1\n{ONE}"
    said = "# coding: cp1251\n" + source
    folder(
        tmp_path, ann=source.encode("cp1251"), bo=said.encode("cp1251"), cy=bytes(range(256)), di=""
    )
    cup = tw.tournament(Nim(), tmp_path, 2, time_limit=None)
    assert sorted(cup.ranking) == ["ann", "bo"] and "no function" in cup.rejected["di"]
    assert cup.rejected["cy.py"] == "cy.py: It is not text."


def test_moodles_folders_are_entered_under_their_students_names(tmp_path):
    def handed_in(name, **files):
        (path := tmp_path / f"{name}_assignsubmission_file_").mkdir()
        folder(path, **files)

    handed_in("Ann Lee_101", bot="from mine import strategy", mine=ONE.replace("strategy", "f"))
    handed_in("Bo_102", bot="from mine import f\nstrategy = f", mine=ONE.replace("strategy", "f"))
    handed_in("Cy J. Day_103", bot=ONE)
    handed_in("Di_104", bot=ONE, final=ONE)
    handed_in("Ed_105")
    (tmp_path / "old").mkdir()
    folder(tmp_path / "old", bot=ONE)
    cup = tw.tournament(Nim(), tmp_path, 2, time_limit=None)
    assert sorted(cup.ranking) == ["Bo", "Cy J. Day", "Di (bot)", "Di (final)"]
    assert sorted(cup.rejected) == ["Ann Lee", "Ed", "old"]
    assert cup.rejected["Ann Lee"].startswith("bot.py, line 1: ImportError")


FIRST = "for n in kept(): break"
KEPT = {  # a cached value, and a use of it that leaves it changed
    "next": ("return itertools.cycle([1, 2])", "n = next(kept())"),
    "for": ("return iter(range(999))", FIRST),
    "zip": ("return (n for n in range(999))", "n = sum(n for _, n in zip('a', kept()))"),
    "in": ("return map(abs, range(999))", "n = 5 in kept()"),
    "alias": ("return endless([1, 2])", FIRST),
    "helper": ("return counts()", FIRST),
    "inside": ("return tuple(map(iter, [range(999)]))", "for n in kept()[0]: break"),
    "chosen": ("return max(iter(range(999)), 0, key=bool)", FIRST),
    "tee": ("return tuple(itertools.tee(range(999)))", "for n in kept()[0]: break"),
    "elements": ("return Counter(range(999)).elements()", FIRST),
    "closure": ("n = 0\n def up():\n  nonlocal n; n += 1; return n\n return up", "n = kept()()"),
    "subtract": ("return Counter()", "kept().subtract('a'); n = kept()['a']"),
    "grows": ("return Counter()", "c = kept(); c += Counter('a'); n = c['a']"),
    "default": ("return defaultdict(int)", "n = kept()[len(kept())] + len(kept())"),
    "luck": ("return 0", "n = chosen(seat.rng)"),
    "ranked": ("return Counter(range(999)).most_common()", "n = kept().pop()[0]"),
}


@pytest.mark.parametrize("case", KEPT)
def test_a_bot_that_changes_what_it_cached_is_not_called_exact(tmp_path, case):
    source = """import functools, itertools
from collections import Counter, defaultdict
{}
@functools.cache
def kept():\n {}
def strategy(seat):\n {}\n return seat.moves[n % len(seat.moves)]
""".format(
        {
            "alias": "from itertools import cycle as endless",
            "luck": "@functools.cache\ndef chosen(rng): return rng.choice([0, 1])",
            "helper": "def counts(): yield from range(999)",
        }.get(case, ""),
        *KEPT[case],
    )
    cup = tw.tournament(Nim(), folder(tmp_path, ann=source, bo=ONE), 2, time_limit=None)
    assert not cup.forfeits and cup.methods.loc["ann", "bo"] == "sampled"


def test_a_bot_with_a_cache_may_use_iterators_up_on_the_spot(tmp_path):
    source = """import functools, itertools, math
@functools.lru_cache(None)
def mean(dice):
    total = 0
    for _, faces in enumerate(itertools.product(range(1, 7), repeat=dice)):
        low, high = map(abs, (min(faces), max(face for face in faces)))
        total += math.fsum(a * b for a, b in zip(faces, reversed(faces))) + low + high
    return total, [*map(abs, faces)]
def strategy(seat):
    return next((move for move in seat.moves if move > mean(2)[0]), 1)
"""
    cup = tw.tournament(Nim(), folder(tmp_path, ann=source, bo=ONE), 2, time_limit=None)
    assert (cup.methods.loc["ann", "bo"], cup.versus("ann", "bo")) == ("exact", 0.5)
