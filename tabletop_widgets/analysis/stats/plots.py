"""Matplotlib figures. Each takes the axes to draw on, or makes its own."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tabletop_widgets.engine.errors import SetupError, quoted

from .display import how, label
from .estimates import Z, proportion
from .moments import refusing_overflow
from .outcomes import is_endless, is_number
from .showing import new_axes, show_once

BLUE = "#2f74c9"
STYLES = ("-", "--", "-.", (0, (5, 1, 1, 1, 1, 1)))  # so that colour is not the only signal


def axes_or_new(ax: Any, size: tuple[float, float] = (6.4, 3.4)) -> Any:
    if ax is None:
        ax = new_axes(size)
    elif isinstance(ax, Axes):
        show_once(ax.figure.figure)  # the whole of it, if the axes are in a subfigure
    else:
        raise SetupError(f"ax is a Matplotlib Axes, not {quoted(ax)}.")
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def plot_distribution(distribution: Any, ax: Any, exact: Any) -> Any:
    """Bars, under the dots of an `exact` distribution or the curve of a continuous one."""
    ax = axes_or_new(ax)
    listed = exact if isinstance(exact, Mapping) else {}
    others = [outcome for outcome in listed if outcome not in distribution]
    outcomes = [outcome for outcome in (*distribution, *others) if not is_endless(outcome)]
    if all(map(is_number, outcomes)):
        if len(outcomes) > 40:  # leave out the tails that could not be seen
            finite = distribution.given(lambda n: not is_endless(n))
            low, high = finite.quantile(0.0005), finite.quantile(0.998)
            outcomes = [outcome for outcome in outcomes if low <= outcome <= high]
        with refusing_overflow():
            places = np.array(outcomes, float)
        ax.xaxis.set_major_locator(MaxNLocator(12, integer=bool((places % 1 == 0).all())))
    elif exact is not None and not listed:
        raise SetupError("A curve can be drawn only over numbers. Try .map(sum) on a throw.")
    else:
        places = np.arange(len(outcomes), dtype=float)
        names = list(map(label, outcomes))
        ax.set_xticks(places, names, rotation=90 * (len(outcomes) > 8), parse_math=False)
    gap = np.diff(np.sort(places)).min() if len(places) > 1 else 1
    width = 0.85 * gap if len(places) < 100 else gap  # hairline gaps would shimmer
    heights = [float(distribution[outcome]) for outcome in outcomes]
    ax.bar(places, heights, width, color=BLUE, label=how(distribution.method, distribution.trials))
    if listed:
        dots = [float(exact[outcome]) for outcome in outcomes]
        size = 5 if len(dots) < 40 else 2.5
        ax.plot(places, dots, "o", color="#d9480f", markersize=size, label=exact.method)
    elif exact is not None:  # a density is scaled to the chance of one bar's width
        along = np.linspace(places.min() - gap, places.max() + gap, 400)
        ax.plot(along, gap * exact.pdf(along), color="#d9480f", label="curve")
    ax.set(xlabel="outcome", ylabel="chance")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(frameon=False)
    return ax.figure


def plot_settling(
    series: Iterable[np.ndarray[Any, Any]], truths: Sequence[Any] | None, ax: Any, are_chances: bool
) -> Any:
    """Each series' running mean, in its 95% band."""
    ax = axes_or_new(ax)
    for seat, values in enumerate(series):
        values = values.astype(float)
        counts = np.unique(np.geomspace(min(10, len(values)), len(values), 200).round().astype(int))
        means = np.cumsum(values)[counts - 1] / counts
        if are_chances:
            low, high = zip(*(proportion(m, n).interval for m, n in zip(means, counts)))
        else:
            spread = np.maximum(np.cumsum(values**2)[counts - 1] / counts - means**2, 0)
            reach = Z * np.sqrt(spread / np.maximum(counts - 1, 1))
            low, high = means - reach, means + reach
        name = f"seat {seat}" if are_chances else "simulated"
        (line,) = ax.plot(counts, means, linestyle=STYLES[seat % len(STYLES)], label=name)
        ax.fill_between(counts, low, high, color=line.get_color(), alpha=0.15, linewidth=0)
        if truths is not None:
            ax.axhline(
                float(truths[seat]), color="0.25", linestyle=":", label=None if seat else "exact"
            )
    ax.set(xscale="log", xlabel="games played", ylabel="games won" if are_chances else "mean score")
    if are_chances:
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(frameon=False, ncols=3)
    return ax.figure


def plot_standings(estimates: Mapping[str, Any], ax: Any, are_chances: bool) -> Any:
    ax = axes_or_new(ax, (6.4, min(max(3.4, 0.22 * len(estimates)), 30)))
    values = list(estimates.values())
    errors = [[value - value.low for value in values], [value.high - value for value in values]]
    ax.errorbar(values, range(len(values)), xerr=errors, fmt="o", color=BLUE, capsize=4)
    ax.set_yticks(range(len(values)), _shortened(estimates), parse_math=False)
    ax.set(ylim=(len(values) - 0.5, -0.5), xlabel="games won" if are_chances else "mean score")
    if are_chances:
        ax.xaxis.set_major_formatter(PercentFormatter(1))
    return ax.figure


def _shortened(names: Iterable[str]) -> list[str]:
    """A course's site gives files long names, with the student's at either end."""
    return [name if len(name) <= 25 else f"{name[:16]}…{name[-8:]}" for name in names]


def plot_course(
    course: Mapping[int, Sequence[Any]],
    names: Sequence[str],
    marks: Sequence[tuple[int, int]],
    ax: Any,
    are_chances: bool,
) -> Any:
    """A line for each player. A mark is a step, and the seat that chose badly there."""
    ax = axes_or_new(ax)
    steps, values = list(course), np.array(list(course.values()), float)
    lines = [
        ax.plot(steps, column, linestyle=STYLES[seat % len(STYLES)])[0]
        for seat, column in enumerate(values.T)
    ]
    for step, seat in marks:
        ax.plot(step, np.interp(step, steps, values[:, seat]), "v", color="#d9480f", markersize=9)
    ax.set(xlabel="steps played", ylabel="chance to win" if are_chances else "mean final score")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    if are_chances:
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    for words in ax.legend(lines, names, frameon=False, ncols=3).get_texts():
        words.set_parse_math(False)
    return ax.figure


def plot_matrix(shares: Any, is_sampled: Any, ax: Any) -> Any:
    """A heat map of a frame of shares, with each written as a percentage; ~ marks a sample."""
    count, names = len(shares), _shortened(shares.index)
    side = min(2 + 0.08 * max(map(len, names)) + 0.38 * count, 18)
    ax = axes_or_new(ax, (side + 0.8, side))
    ax.imshow(shares, cmap="RdBu", vmin=-0.2, vmax=1.2)  # pale enough for black figures
    for (row, column), share in np.ndenumerate(shares.to_numpy() if count <= 40 else []):
        if row != column:
            words = f"{'~' * int(is_sampled.iat[row, column])}{100 * share:.0f}"
            ax.text(column, row, words, ha="center", va="center", size=8, color="black")
    ax.set_xticks(range(count), names, rotation=90, parse_math=False)
    ax.set_yticks(range(count), names, parse_math=False)
    note = " (~ sampled)" if is_sampled.any(axis=None) else ""
    ax.set_title(f"% won against each rival{note}", size="medium")
    ax.set_xlabel("rival")
    return ax.figure
