"""The sampler beside icepool, NumPy and a bare anywidget."""

import tempfile
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

import icepool
import numpy as np

import tabletop_widgets as tw
from tests.browser.lab import running_lab

from .slow_line import timed
from .table import BARE
from .timing import rates

SAMPLER = "table = tw.sampler(tw.d(6), size=30)\ntable"
# From the moment when the mouse is let go to the paint that shows Python's answer.
WATCH = """
    window.answered = new Promise(done => addEventListener('pointerup', async () => {
        const began = now(), {revision} = root.dataset;
        await until(() => root.dataset.revision !== revision);
        await pause(0);
        done(now() - began);
    }, {once: true, capture: true}));
"""


def exact_row():
    sampler, loads = tw.sampler(tw.d(6), size=30), count(2)

    def ours(load):
        sampler.weights = [10, 10, 10, 10, 10, load % 50 + 1]
        return sampler.exact

    def theirs(load):
        weights = dict(enumerate([10, 10, 10, 10, 10, load % 50 + 1], 1))
        return (30 @ icepool.Die(weights)) / 30

    assert ours(1)[3] == theirs(1).probability(3)
    own, peers = rates(lambda: bool(ours(next(loads))), lambda: len(theirs(next(loads))) > 0)
    measured = f"{1000 / own:.1f} ms, {peers / own:.2f}× icepool's time"
    return (
        "the exact mean of 30 dice, after a change of weights",
        measured,
        "0.5×",
        own >= 2 * peers,
    )


DIE, LOADED = np.arange(1, 7), np.array([1, 1, 1, 1, 1, 2]) / 7
HEIGHTS = np.random.default_rng(1).normal(165, 9, 300).round(1)
MEAN = partial(np.mean, axis=1)
# What is drawn from, with any chances; the samples and their size; the statistic, and NumPy's.
DRAWINGS = [
    ("a fair die", DIE, None, 10_000, 30, "mean", MEAN),
    ("a loaded die", DIE, LOADED, 10_000, 30, "mean", MEAN),
    ("a fair die", DIE, None, 10_000, 500, "mean", MEAN),
    ("a fair die", DIE, None, 100_000, 3, "sum", partial(np.sum, axis=1)),
    ("a fair die", DIE, None, 10_000, 30, "sd", partial(np.std, axis=1, ddof=1)),
    ("a d20", np.arange(1, 21), None, 10_000, 11, "median", partial(np.median, axis=1)),
    ("a d100", np.arange(1, 101), None, 10_000, 30, "max", partial(np.max, axis=1)),
    ("300 heights", HEIGHTS, None, 10_000, 30, "mean", MEAN),
]


def drawing_row(name, values, chances, count, size, statistic, numpys):
    rng, shape = np.random.default_rng(1), (count, size)
    population = values if chances is None else dict(zip(values.tolist(), chances.tolist()))
    sampler = tw.sampler(population, size, statistic)

    def ours():
        sampler.block.clear()
        sampler.run(count)
        return len(sampler.samples)

    def theirs():
        if chances is None and values.dtype == int:
            return len(numpys(rng.integers(1, len(values) + 1, shape)))
        return len(numpys(rng.choice(values, shape, p=chances)))

    own, peers = rates(ours, theirs)
    work = f"{count:,} samples of {size} from {name}, and each one's {statistic}"
    return work, f"{peers / own:.1f}× NumPy's time", "3×", peers <= 3 * own


def release_times(lab, target):
    for y in range(10, 90, 5):
        timed(lab, WATCH, 0)
        lab.page.locator(target).last.click(position={"x": 9, "y": y if "div" in target else 9})
        yield lab.page.evaluate("answered")
        lab.page.wait_for_timeout(400)  # the bars settle


def release_row():
    bare, ours = [], []
    with tempfile.TemporaryDirectory() as home, running_lab(Path(home)) as lab:
        for _ in range(2):
            lab.run(BARE)
            bare += release_times(lab, ".tw-root button")
            lab.run(SAMPLER).root.get_by_label("Exact").click()
            lab.page.wait_for_selector(".tw-plot .tw-exact", state="attached")
            ours += release_times(lab, ".tw-chances > div")
    own, peers = median(ours), median(bare)
    measured = f"{own:.0f} ms, {own / peers:.2f}× a bare anywidget's {peers:.0f}"
    return "letting go of a weight to the new exact curve", measured, "2×", own <= 2 * peers


def rows():
    yield exact_row()
    yield from (drawing_row(*each) for each in DRAWINGS)
    yield release_row()
