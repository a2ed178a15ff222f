"""A long simulation on all the cores, against one."""

import os
from time import perf_counter
from unittest.mock import patch

import tabletop_widgets as tw

SECONDS = 20


def seconds(games):
    began = perf_counter()
    tw.simulate("war", games, seed=1, engine="stepped")
    return perf_counter() - began


def rows():
    with patch.dict(os.environ, CPU_LIMIT="1"):
        alone = seconds(games := round(SECONDS / seconds(500) * 500))
    with patch.dict(os.environ, CPU_LIMIT="2"):
        ratio = alone / seconds(games)
    yield f"a simulation of {alone:.0f} s, on two cores", f"{ratio:.2f}×", "1.7×", ratio >= 1.7
