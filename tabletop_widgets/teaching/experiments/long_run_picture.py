"""The long run as a still picture, for paper."""

from random import Random

from tabletop_widgets.i18n import numeral, tr
from tabletop_widgets.scene.palette import BLUE, GREY, INK
from tabletop_widgets.scene.scene import WIDTH
from tabletop_widgets.scene.svg import document, group, rect, stroke, text, through

from .bins import Bins
from .long_run import LongRun
from .trials import Trial

TRIALS = 1000
SETTLING = 5  # the trials before this one would flatten the rest
LEFT, TOP, PLOT, HEIGHT = 70, 40, WIDTH - 100, 150


def long_run_picture(trial: Trial, follows: int, with_exact: bool) -> str:
    """A computer's running share of a column, or for -1 its running mean."""
    column = None if follows < 0 else follows
    chances = [float(chance) for chance in trial.exact.values()]
    outcomes = Random(0).choices(list(trial.exact), chances, k=TRIALS)
    line = [each for each in LongRun().then(trial, outcomes).line(column) if each[0] >= SETTLING]
    exact = trial.mean if column is None else trial.by_column(dict(trial.exact.items()))[column]
    limits = [float(exact)] if with_exact and exact is not None else []
    values = [*limits, *(value for _, value in line)]
    low, high = min(values) if column is None else 0, max(values)
    ticks = Bins.between(low, high if high > low else low + 1, 5).edges

    def y(value: float) -> float:
        return HEIGHT * (ticks[-1] - value) / (ticks[-1] - ticks[0])

    art = stroke(through((PLOT * n / TRIALS, y(value)) for n, value in line), BLUE, 2.5)
    for tick in ticks:
        label = _written(tick, is_share=column is not None)
        art += rect(0, y(tick), PLOT, 0.5, GREY) + text(label, -8, y(tick), 13, anchor="end")
    for n in range(0, TRIALS + 1, 200):
        art += text(numeral(f"{n:,}"), PLOT * n / TRIALS, HEIGHT + 14, 13)
    for limit in limits:
        art += stroke(f"M0 {y(limit):.1f}H{PLOT}", INK, 1.5, stroke_dasharray="6 6")
    title = _title(trial, column)
    heading = text(title, 0, 14, 15, anchor="start", bold=True, fit=WIDTH)
    return document(heading + group(art, x=LEFT, y=TOP), WIDTH, TOP + HEIGHT + 26, title)


def _written(value: float, is_share: bool) -> str:
    return numeral(f"{100 * value:.6g}%" if is_share else f"{value:.12g}".replace("-", "−"))


def _title(trial: Trial, column: int | None) -> str:
    if column is None:
        return tr("The mean so far, after each of a computer's trials")
    outcome = trial.columns[column]
    return tr("The share of “{outcome}” so far, after each of a computer's trials", outcome=outcome)
