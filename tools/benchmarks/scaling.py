"""Each call with ten times the games, steps or records, on one core and from a cold cache."""

import os
import tracemalloc
from functools import partial
from pathlib import Path

import tabletop_widgets as tw

from . import records
from .games import apart, played, seconds, warm_up

TARGET = 12


def long_match(steps):
    return played(tw.game("rummy"), steps)


def saving(steps):
    return partial(long_match(steps).save, Path(os.environ["TABLETOP_WIDGETS_HOME"], "long.json"))


def loading(steps):
    (save := saving(steps))()
    return partial(tw.Match.load, *save.args)


def reviewing(steps):
    (match := long_match(steps)).resign(0)
    return partial(tw.review, match)


def listing(count):
    records.fill(count)
    return tw.records


def asking(call, *arguments, **keywords):
    return lambda games: partial(call, *arguments, games=games, seed=1, **keywords)


# Each job's smaller size, and a function from a size to the call that is measured.
JOBS = {
    "simulate, stepped": (300, asking(tw.simulate, "crazy_eights", engine="stepped")),
    "simulate, compiled": (200_000, asking(tw.simulate, "goose")),
    "sampled odds": (300, asking(tw.odds, "domino", method="sampled")),
    "tournament": (100, asking(tw.tournament, "seven", ["random", "casual"])),
    "sweep": (300, asking(tw.sweep, "crazy_eights", method="sampled", players=[2, 3])),
    "saving": (140, saving),
    "loading": (140, loading),
    "review": (140, reviewing),
    "opening a table": (140, lambda steps: partial(tw.play, long_match(steps))),
    "records": (1000, listing),
}


def time_of(name, size):
    return seconds(JOBS[name][1](size))


def memory_of(name, size):
    call = JOBS[name][1](size)
    tracemalloc.start()
    call()
    return tracemalloc.get_traced_memory()[1]


def rows():
    warm_up()
    for name, (size, _) in JOBS.items():
        time, memory = (
            apart(cost, name, 10 * size) / apart(cost, name, size) for cost in (time_of, memory_of)
        )
        measured = f"{time:.1f}× the time; {memory:.1f}× the memory"
        yield name, measured, f"{TARGET}×", max(time, memory) <= TARGET
