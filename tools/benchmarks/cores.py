"""Long simulations on all the cores, against one core and against OpenSpiel."""

import os
import random
from time import perf_counter
from unittest.mock import patch

import pyspiel

import tabletop_widgets as tw

from .rules import their_steps
from .timing import rates

SECONDS, GAMES = 20, 100_000


def seconds(games):
    began = perf_counter()
    tw.simulate("war", games, seed=1, engine="stepped")
    return perf_counter() - began


def crazy_eights(cores):
    """Steps a second, by the wall clock, with the start of any workers."""
    game = tw.game("crazy_eights", players=5, match_rank=True)  # as OpenSpiel's rules have it
    with patch.dict(os.environ, CPU_LIMIT=str(cores)):
        began = perf_counter()
        runs = tw.simulate(game, GAMES, seed=1)
        spent = perf_counter() - began
    return runs.frame[["length", "moves"]].to_numpy().sum() / spent


def rows():
    with patch.dict(os.environ, CPU_LIMIT="1"):
        alone = seconds(games := round(SECONDS / seconds(500) * 500))
    with patch.dict(os.environ, CPU_LIMIT="2"):
        ratio = alone / seconds(games)
    yield f"a simulation of {alone:.0f} s, on two cores", f"{ratio:.2f}×", "1.7×", ratio >= 1.7
    peer, rng = pyspiel.load_game("crazy_eights"), random.Random(1)
    (theirs,) = rates(lambda: their_steps(peer, rng))
    one, two = crazy_eights(1) / theirs, crazy_eights(2) / theirs
    measured = f"{two:.2f}× OpenSpiel on two cores; {one:.2f}× on one"
    yield f"{GAMES:,} games of random Crazy Eights, steps", measured, "1×", two >= 1
