"""Every call answers or refuses with a `TabletopError`, whatever it is given and however large."""

import inspect
import subprocess
import sys
import warnings
from contextlib import suppress

import pytest

import tabletop_widgets as tw
from tabletop_widgets.analysis import limits
from tests.browser.lab import ROOT
from tests.own_games import Drifting, Nim, Ruin

JUNK = [
    None,
    True,
    -1,
    2.5,
    float("nan"),
    10**5000,
    "abc",
    b"x",
    [],
    [[]],
    {},
    {"a": []},
    object,
    len,
]
TOTAL = tw.Distribution(tw.Dice(2)).map(sum)
EVENTS = {"a": 2, "b": 3}


def played():
    return tw.Match(Nim(), players=[tw.bot("random")] * 2, seed=1)


def calls():
    """Each public function, with arguments that it accepts."""
    match, odds, best = tw.Match(Nim()), tw.odds(Ruin()), tw.solve(Nim())
    chain = tw.markov([[0, 1], [1, 0]], state=0)
    return {
        tw.Dice: (2, 6),
        tw.Draw: ([1, 2], 1),
        tw.Distribution: ([1, 2],),
        tw.Match: (Nim(),),
        tw.Result: ((0,), (1, 2)),
        tw.Result.lowest: ([1, 2],),
        tw.Result.highest: ([1, 2],),
        tw.Match.load: ("nowhere.json",),
        tw.binomial: (3, 0.5),
        tw.bot: (),
        tw.check: (Nim(), 1),
        tw.describe: (Nim(),),
        tw.experiment: ("x", tw.Dice(1), lambda dice: "ab"[dice[0] % 2]),
        tw.game: ("goose",),
        tw.geometric: (0.5,),
        tw.hypergeometric: (5, 2, 2),
        tw.lobby: (),
        tw.mystery_die: (),
        tw.odds: (Nim(),),
        tw.play: (Nim(),),
        tw.pool: (tw.experiment("x", tw.Dice(1)),),
        tw.question: ("x", 1),
        tw.read_pdn: (ROOT / "tests/fixtures/pdn/x-for-a-step.pdn",),
        tw.read_results: (ROOT / "tests/fixtures/sheets/row-number-No.csv",),
        tw.resume: (),
        tw.review: (played(),),
        tw.sampler: (TOTAL,),
        tw.simulate: (Nim(), 5),
        tw.solve: (Nim(),),
        tw.tournament: (Nim(), ["random", "random"], 2),
        tw.pictures.grid: (tw.Dice(2),),
        tw.pictures.tree: (tw.Dice(1),),
        tw.pictures.table: (TOTAL, EVENTS, EVENTS),
        tw.pictures.venn: (TOTAL, EVENTS),
        tw.poker.rank: ("As Ks Qs Js Ts",),
        tw.poker.rank_many: (["As Ks Qs Js Ts"],),
        tw.poker.kind_of: (1,),
        tw.poker.equity: ("As Ks", "2d 2c", "3d 4d 5d 6d"),
        **dict.fromkeys((TOTAL.chance, TOTAL.given, TOTAL.__getitem__), (7,)),
        TOTAL.map: (abs,),
        TOTAL.reroll: (2,),
        TOTAL.explode: (1,),
        TOTAL.then(TOTAL).marginal: (0,),
        chain.path: (2,),
        chain.hitting: (1,),
        TOTAL.then: (TOTAL,),
        TOTAL.quantile: (0.5,),
        TOTAL.plot: (),
        tw.simulate(Nim(), 5).plot: (),
        tw.review(played()).split: (),
        tw.review(played()).plot: (),
        odds.score: (),
        best.move_values: (match,),
        **dict.fromkeys((match.view, match.log, tw.Match(Nim()).resign), ()),
        match.play: (1,),
        match.save: ("nowhere/game.json",),
        Nim().with_options: (),
    }


@pytest.mark.slow
def test_a_wrong_type_gets_a_refusal(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    raw = {}
    for function, good in calls().items():
        signature = inspect.signature(function)
        names = [p.name for p in signature.parameters.values() if p.kind != p.VAR_KEYWORD]
        for name, junk in ((name, junk) for name in names for junk in JUNK):
            bound = signature.bind(*good)
            bound.arguments[name] = junk
            try:
                with suppress(tw.TabletopError), warnings.catch_warnings(action="ignore"):
                    function(*bound.args, **bound.kwargs)
            except Exception as error:
                if junk not in (len, object):  # what a user's own function raises is theirs
                    raw.setdefault((function.__qualname__, name), (type(junk), type(error)))
    assert not raw, "\n".join(map(str, raw.items()))


def test_many_dice_with_few_different_faces_are_not_refused():
    sixes = tw.Distribution(tw.Dice(24, [0, 0, 0, 0, 0, 1])).map(sum)
    assert (len(sixes), sixes.mean) == (25, 4)
    assert len(tw.Distribution(tw.Draw(["a"] * 1000 + list("bcdefghijk"), 500))) == 2**10
    assert len(tw.Distribution(tw.Draw(range(1001), 1000))) == 1001


def test_a_sample_that_cannot_be_played_in_time_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 0.01)
    with pytest.raises(tw.TabletopError, match="not even 10 games"):
        tw.odds("draughts", "strong")


def test_a_part_of_a_graph_is_solved_only_if_its_arrays_fit(monkeypatch):
    monkeypatch.setattr(limits, "STATES", 10_000)
    assert tw.odds(Drifting(), method="numerical").win[0] == pytest.approx(1)
    monkeypatch.setattr(limits, "STEP_BYTES", 10**6)
    with pytest.raises(limits.TooLarge, match="10,000 positions"):
        tw.odds(Drifting(), method="numerical")


CAPPED = """
import resource, tabletop_widgets as tw
from tabletop_widgets.analysis import limits
from tests.own_games import Escaping
resource.setrlimit(resource.RLIMIT_CPU, (150, 150))
limits.SECONDS /= 5  # the benchmarks take the two slowest to the full limits
try:
    print({})
except tw.TabletopError as error:
    print(error)
assert int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) < 700 * 1024
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Run on Linux, which can cap memory and time.")
@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("(ruin := tw.odds(Escaping()).win[0]).low < 8 / 27 < ruin.high", "True"),
        ("tw.odds(tw.game('seven', 12, rounds=20, dice=4, unlucky=24))", "seat 11 wins"),
        ("tw.solve(tw.game('yams', 1), 'win')", "far more than the limit"),
        ("tw.experiment('x', tw.Dice(50_000, 2), sum)", "limit of 35,000,000"),
        ("tw.Distribution(tw.Dice(10**6, 10**6))", "limit of 100,000"),
        ("tw.Draw(range(10**12))", "limit of 5,000,000"),
        ("tw.Dice(1, {'a': 10**12})", "limit of 5,000,000"),
    ],
)
def test_large_work_ends_under_a_cap(call, words):
    """The cap on processor time is far above the limits, so that it stops only what never ends."""
    command = [sys.executable, "-c", CAPPED.format(call)]
    assert words in subprocess.check_output(command, cwd=ROOT, text=True)
