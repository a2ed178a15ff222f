"""A sampler as a still picture, for paper and for a notebook that is read unrun."""

from collections.abc import Sequence

from tabletop_widgets.i18n import tr
from tabletop_widgets.scene.palette import BLUE, GREY, INK, PAPER, RED
from tabletop_widgets.scene.scene import WIDTH
from tabletop_widgets.scene.svg import NOTHING, Art, document, group, rect, stroke, text

from .histogram import Histogram, histogram_of, written
from .sampler import Setup
from .samples import Samples

MARGIN, INTERVALS = 20, 25
PLOT = WIDTH - 2 * MARGIN


def picture(setup: Setup, samples: Samples, with_exact: bool = False) -> str:
    """The population, and under it the latest sample, the statistic and any intervals."""
    design = samples.design
    labels, weights, counts = setup.columns(design, samples.latest)
    rows = [(_columns(tr("The population"), labels, weights), 120)]
    if samples.runs:
        histogram = histogram_of(samples, setup.is_zoomed, with_exact)
        one = tr("One sample of {size:,}", size=design.size)
        rows += [(_columns(one, labels, counts, is_counted=True), 120)] if design.size > 1 else []
        rows += [(_statistic(setup, samples, histogram, with_exact), 170)]
        rows += [(_intervals(samples, histogram), 165)] if samples.intervals else []
    art, height = text(setup.caption, WIDTH / 2, 22, 21, bold=True, fit=PLOT), 40
    for row, room in rows:
        art, height = art + group(row, x=MARGIN, y=height), height + room
    return document(rect(0, 0, WIDTH, height, PAPER) + art, WIDTH, height, setup.caption)


def _heading(words: str) -> Art:
    return text(words, 0, 12, 15, anchor="start", bold=True, fit=PLOT)


def _bars(shares: Sequence[float], top: float, floor: float, room: float) -> Art:
    width, art = PLOT / len(shares), rect(0, floor, PLOT, 1, GREY)
    for place, share in enumerate(shares):
        height = room * share / (top or 1)
        art += rect(width * (place + 0.1), floor - height, 0.8 * width, height, BLUE)
    return art


def _columns(heading: str, labels: list[str], amounts: list[int], is_counted: bool = False) -> Art:
    width, every, most = PLOT / len(labels), -(-len(labels) // 12), max(amounts) or 1
    art = _heading(heading) + _bars(amounts, most, 92, 50)
    for place, (label, amount) in list(enumerate(zip(labels, amounts)))[::every]:
        share = tr("{share:.0%}", share=amount / (sum(amounts) or 1))
        x, y = width * (place + 0.5), 83 - 50 * amount / most
        art += text(amount if is_counted else share, x, y, 13, fit=every * width)
        art += text(label, x, 104, 13, fit=every * width - 2)
    return art


def _x(histogram: Histogram, number: float) -> float:
    low, high = histogram.edges[0], histogram.edges[-1]
    return PLOT * min(1, max(0, (number - low) / (high - low)))


def _statistic(setup: Setup, samples: Samples, histogram: Histogram, with_exact: bool) -> Art:
    count, design = len(samples.values), samples.design
    shares = [each / count for each in histogram.sums(samples.counts)]
    exact = histogram.shares(*design.ways) if with_exact and design.ways else []
    top, width = max([*shares, *exact]), PLOT / len(shares)
    words = tr("{statistic!c}, in {count:,sample}", statistic=setup.named(design), count=count)
    art = _heading(words) + _bars(shares, top, 142, 112)
    if exact:
        art += rect(PLOT - 20, 35, 20, 2, INK) + text(tr("Exact"), PLOT - 26, 36, 13, anchor="end")
    for place, share in enumerate(exact):
        art += rect(width * place, 141 - 112 * share / top, width, 2, INK) if share else NOTHING
    return art + group(
        text(written(tick), _x(histogram, tick), 154, 13) for tick in histogram.ticks
    )


def _intervals(samples: Samples, histogram: Histogram) -> Art:
    art = _heading(samples.verdict) + rect(_x(histogram, samples.design.truth), 26, 1, 134, INK)
    for row, interval in enumerate(samples.intervals[-INTERVALS:]):
        low, high = (_x(histogram, end) for end in interval)
        colour, dashes = (BLUE, None) if samples.catches(interval) else (RED, "1 5")
        art += stroke(f"M{low:.1f} {32 + 5 * row}H{high:.1f}", colour, 2.5, stroke_dasharray=dashes)
    return art
