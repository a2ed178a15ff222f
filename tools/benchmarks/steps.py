"""Random play on one core, and a score sheet's first hint, against a release.

The two take turns, in new processes with empty caches, and each keeps its best processor time.
"""

import compileall
import os
import tempfile
from pathlib import Path
from unittest.mock import patch

from tests.browser.lab import ROOT

from .against import cold, unpack

RELEASE, TURNS = "8672602", 5
# How many are played, and the target.
GAMES = {
    "halma": (100, 5),
    "ludo_express": (200, 2),
    "freecell": (8000, 2),
    "basset": (400, 2),
}
# Unlike the defaults, the printed rules are the same in both.
SETUP = """
import tabletop_widgets as tw
game = tw.GAMES[{0!r}](**tw.GAMES[{0!r}].presets.get("printed", {{}}))
tw.simulate(game, 1, engine="stepped").frame, tw.hint, tw.solve
"""
# The clock is set to show the time of a million steps.
STEPS = """
runs = tw.simulate(game, {}, seed=1, engine="stepped")
spent, steps = time.process_time() - began, runs.frame[["length", "moves"]].to_numpy().sum()
began = time.process_time() - float(spent / steps) * 1e6
"""
HINT = "match = tw.Match(game, seed=1); match.advance(); tw.hint(match)"


def seconds(code, id, release):
    turns = [[cold(code, SETUP.format(id), at) for at in (ROOT, release)] for _ in range(TURNS)]
    return map(min, zip(*turns))


def rows():
    with tempfile.TemporaryDirectory() as release, patch.dict(os.environ, CPU_LIMIT="1"):
        unpack(RELEASE, release)
        compileall.compile_dir(Path(release, "tabletop_widgets"), quiet=1)
        for id, (games, target) in GAMES.items():
            ours, theirs = seconds(STEPS.format(games), id, release)
            yield f"random {id}, steps", 1e6 / ours, RELEASE, 1e6 / theirs, target
        for id in "yams", "xi_yatzy":
            ours, theirs = seconds(HINT, id, release)
            measured = f"{ours:.2f} s, {ours / theirs:.2f}× the time of {RELEASE}"
            yield f"the first hint in {id}", measured, "0.33×", ours <= theirs / 3
