"""This checkout against an earlier commit, in one run: python -m tools.benchmarks.against COMMIT

The two take turns at each job, in new processes, and each keeps its best processor time.
"""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.browser.lab import ROOT

from . import odds
from .timing import in_new_process

SETUP = f"""{odds.LOADED}
import gc, random, numpy
from tools.benchmarks import clicks, odds, poker, rules
rng, rank = random.Random(1), tw.poker.rank
batch = numpy.random.default_rng(1).random((100_000, 52)).argsort()[:, :7].copy()
hands = [[tw.poker.PACK[n] for n in hand] for hand in batch[:50_000].tolist()]
gc.collect()  # or a full collection that the set-up has made due may fall in one side's job
"""
REPEAT = "for _ in range({}): {}".format
# Only Python's share counts, and not that of the stand-in for the browser.
# Unlike the defaults, the printed rules are the same in every commit.
CLICKS = """
each = [
    clicks.each_click(id, g.players, 40, time.process_time, **g.presets.get("printed", {}))
    for id, g in tw.GAMES.items()
]
began = time.process_time() - sum(map(sum, each)) / 1000
"""
JOBS = {
    "every game's clicks": CLICKS,
    "a long match": "clicks.long_match_times(20)",
    "odds of one turn": REPEAT(30, "tw.odds(tw.game('ship_captain_crew', 1)).score(0)[0]"),
    "odds of a race to 12": REPEAT(30, "tw.odds(odds.Race(), method='exact')"),
    "20,000 games of Pig": REPEAT(5, "tw.simulate(Pig(), 20_000)"),
    "Goose, step by step": "tw.simulate('goose', 5000, seed=1, engine='stepped')",
    **{
        f"random {id}": f"g = tw.GAMES[{id!r}]; "
        f"tw.simulate(g(**g.presets.get('printed', {{}})), {games}, seed=1, engine='stepped')"
        for id, games in {
            "halma": 100,
            "ludo_express": 100,
            "freecell": 8000,
            "basset": 200,
        }.items()
    },
    "Crazy Eights": "g = tw.game('crazy_eights', 5, match_rank=True)\n"
    + REPEAT(300, "rules.our_steps(g, rng)"),
    "draughts move paths": "g = tw.game('draughts'); rules.our_paths(g, g.start(), 6)",
    "blackjack": "poker.random_games(tw.game('blackjack', rounds=1), random.Random.choice, 9000)()",
    "hold'em": "poker.random_games(tw.game('texas_holdem', 6, hands=1), poker.any_verb, 3000)()",
    "ranking hands": "list(map(rank, hands))",
    "ranking batches": REPEAT(30, "tw.poker.rank_many(batch)"),
    **{work: code for work, code, *_ in odds.JOBS if "cache" not in work and "refus" not in work},
}


def cold(code, setup, folder):
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLETOP_WIDGETS_HOME"] = home
        return in_new_process(code, setup, folder)[0]


def row(work, code, setup, earlier):
    pairs = []
    while len(pairs) < 3 or (len(pairs) < 11 and sum(map(sum, pairs)) < 30):
        pairs.append([cold(code, setup, folder) for folder in (ROOT, earlier)])
    now, before = map(min, zip(*pairs))
    return f"| {work} | {now:.2f} s | {before:.2f} s | {now / before:.2f}× |"


def unpack(commit, folder):
    archive = Path(folder, "commit.tar")
    subprocess.run(["git", "archive", "-o", archive, commit], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, folder)


def main(commit, *words):
    jobs = [("import and first table", "import tabletop_widgets as tw; tw.play('goose')", "")]
    jobs += [(work, code, SETUP) for work, code in JOBS.items()]
    with tempfile.TemporaryDirectory() as earlier:
        unpack(commit, earlier)
        shutil.copytree(Path(__file__).parent, f"{earlier}/tools/benchmarks", dirs_exist_ok=True)
        for folder in ROOT, earlier:
            compileall.compile_dir(Path(folder, "tabletop_widgets"), quiet=1)
        wanted = [job for job in jobs if not words or any(word in job[0] for word in words)]
        print(f"| work | this checkout | {commit} | ratio |\n|---|---|---|---|")
        for job in wanted:
            print(row(*job, earlier), flush=True)


if __name__ == "__main__":
    os.environ["TQDM_DISABLE"] = "1"
    main(*sys.argv[1:])
