"""The sampler beside icepool, NumPy and a bare anywidget."""

import tempfile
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


def drawing_row():
    weights, rng = np.array([1, 1, 1, 1, 1, 2]), np.random.default_rng(1)
    sampler = tw.sampler(dict(enumerate(weights.tolist(), 1)), size=30)

    def ours():
        sampler.size, sampler.size = 1, 30  # which drops the last run's samples
        sampler.run(10_000)
        return len(sampler.samples)

    own, peers, fair = rates(
        ours,
        lambda: len(rng.choice(np.arange(1, 7), (10_000, 30), p=weights / 7).mean(axis=1)),
        lambda: len(rng.integers(1, 7, (10_000, 30)).mean(axis=1)),
    )
    measured = f"{peers / own:.1f}× the time of NumPy's choice; {fair / own:.0f}× its integers"
    return "10,000 samples of 30, and their means", measured, "3×", peers <= 3 * own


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
    yield from (exact_row(), drawing_row())
    yield release_row()
