"""A class's files under a time limit, against the same bots in one process with none."""

import os
import runpy
import tempfile
from pathlib import Path
from time import perf_counter
from unittest.mock import patch

import tabletop_widgets as tw

BOT = 'def strategy(seat):\n    return "stop" if seat.view.play.at_risk >= {} else "throw"\n'
TURNS = 3


def timed(bots, **limit):
    """By the clock, since most of the work may be another process's."""
    began = perf_counter()
    cup = tw.tournament("seven", bots, seed=1, **limit)
    return perf_counter() - began, cup


def rows():
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, CPU_LIMIT="1"):
        bots = {}
        for points in range(10, 40):
            (file := Path(folder, f"at{points}.py")).write_text(BOT.format(points))
            bots[file.stem] = runpy.run_path(file)["strategy"]
        turns = [(timed(bots), timed(folder, time_limit=1)) for _ in range(TURNS)]
    assert all(here.win == there.win for (_, here), (_, there) in turns)
    plain, guarded = (min(seconds for seconds, _ in side) for side in zip(*turns))
    measured = f"{guarded:.2f} s, {guarded / plain:.2f}× one process with no limit"
    yield "30 bots at Seven, from a folder, with a time limit", measured, "2×", guarded <= 2 * plain
