"""A whole review of each game against the release's, and the wait for its first picture.

The release takes several minutes, so its games and times are kept in the temporary folder.
"""

import os
import tempfile
from pathlib import Path
from statistics import median

import tabletop_widgets as tw
from tests.browser.lab import ROOT, running_lab

from .against import unpack
from .slow_line import timed
from .timing import in_new_process

RELEASE = "8672602"
KEPT = Path(tempfile.gettempdir(), f"tabletop-widgets-reviews-{RELEASE}")
SLOW, SLOWEST, LONGEST = 10, 19, 120  # seconds; games; seconds after which a review is cut short
BOARDS = "draughts", "five_in_a_row"  # which the release reviewed quickly, by a shallow search
PLAY = """
import tabletop_widgets as tw
from tabletop_widgets.engine.seats import choose
match = tw.Match({id!r}, 1, players=["Ann", *[tw.bot()] * (tw.game({id!r}).players - 1)])
while not match.result:
    match.play(match.moves()[0] if match.turn < 0 else choose("casual", match.seat(0)))
match.save({save!r})
"""
LOAD = """
import contextlib, signal, scipy.sparse.linalg, tabletop_widgets as tw
match = tw.Match.load({save!r})
signal.signal(signal.SIGPROF, signal.default_int_handler)
signal.setitimer(signal.ITIMER_PROF, {longest})
"""
REVIEW = "with contextlib.suppress(KeyboardInterrupt{}): tw.review(match)"
# From a press to the paint that shows its answer: of Back, as a click; and of Review itself.
PRESSES = """
    const press = async (button, test) => {
        await pause(300);
        const began = now();
        button.click();
        await until(test);
        await new Promise(requestAnimationFrame);
        await pause(0);
        return now() - began;
    };
    const find = selector => root.querySelector(selector);
    const isListed = () => find('.tw-timeline') && find('.tw-moves li');
    const first = await press(find('.tw-actions [aria-expanded]'), isListed), clicks = [];
    await until(() => !find('[data-working]'));
    while (clicks.length < count) {
        const {revision} = root.dataset;
        const isAnswered = () => root.dataset.revision !== revision;
        clicks.push(await press(find('.tw-actions button'), isAnswered));
    }
    return [first, ...clicks];
"""


def save_of(id):
    return str(KEPT / f"{id}.json")


def seconds(id, folder, faults=""):
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLETOP_WIDGETS_HOME"] = home
        setup = LOAD.format(save=save_of(id), longest=LONGEST)
        return in_new_process(REVIEW.format(faults), setup, folder)[0]


def release():
    if not (folder := KEPT / "release").exists():
        folder.mkdir(parents=True)
        unpack(RELEASE, folder)
    return folder


def released(id):
    if not (kept := KEPT / f"{id}.txt").exists():
        in_new_process(PLAY.format(id=id, save=save_of(id)), "", release())
        kept.write_text(str(seconds(id, release(), ", ValueError")))  # it fails on Reverse Goose
    return float(kept.read_text())


def whole_rows():
    before, ratios = {id: released(id) for id in tw.GAMES}, []
    for rank, id in enumerate(sorted(before, key=before.get, reverse=True)):
        if (is_slow := rank < SLOWEST or before[id] >= SLOW) or id in BOARDS:
            ratio, target = (now := seconds(id, ROOT)) / before[id], 0.25 if is_slow else 1
            ratios += [ratio] * is_slow
            measured = f"{now:.1f} s, {ratio:.2f}× the release's {before[id]:.1f}"
            yield f"a whole review, {id}", measured, f"{target}×", ratio <= target
    measured = f"{median(ratios):.2f}× at the median, and {max(ratios):.2f}× at worst"
    yield f"the same, in its {len(ratios)} slowest games", measured, "0.25×", max(ratios) <= 0.25


def first_picture_rows():
    with tempfile.TemporaryDirectory() as home, running_lab(Path(home)) as lab:
        for id in "draughts", "belote", "texas_holdem":
            lab.run(f"table = tw.play(tw.Match.load({save_of(id)!r}), speed='instant')\ntable")
            first, *clicks = timed(lab, PRESSES, 9)
            measured = f"{first:.0f} ms, {first / median(clicks):.1f} clicks"
            yield f"a review's first picture, {id}", measured, "3", first <= 3 * median(clicks)


def rows():
    yield from whole_rows()
    yield from first_picture_rows()
