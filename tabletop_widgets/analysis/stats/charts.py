"""Matplotlib figures of sweeps, Markov chains and solved strategies."""

from numbers import Real
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from .plots import STYLES, axes_or_new

MARKS = ("", "///", "...", "xxx", "\\\\\\", "ooo")  # so that colour is not the only signal


def plot_sweep(frame: Any, varied: list[str], figure: str, ax: Any) -> Any:
    ax, (across, *others) = axes_or_new(ax), varied
    is_numeric = all(isinstance(v, Real) and not isinstance(v, bool) for v in frame[across])
    names = [
        ", ".join(f"{rule}={row[rule]}" for rule in others) for row in frame.to_dict("records")
    ]
    for number, (name, rows) in enumerate(frame.groupby(np.array(names), sort=False)):
        places = rows[across] if is_numeric else list(map(str, rows[across]))
        style = STYLES[number % len(STYLES)] if is_numeric else "none"
        ax.plot(places, rows[figure], marker="osD^v"[number % 5], linestyle=style, label=name)
    ax.set(xlabel=across, ylabel=figure, xmargin=0.05 if is_numeric else 0.3)
    if is_numeric:
        ax.xaxis.set_major_locator(MaxNLocator(integer=frame[across].dtype.kind == "i"))
    if figure.startswith(("win_", "draw")):
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    if others:
        ax.legend(frameon=False)
    return ax.figure


def plot_matrix(matrix: Any, labels: list[str], ax: Any) -> Any:
    """A small matrix in shades, and a large one as a dot for each entry."""
    ax = axes_or_new(ax, (5.2, 4.4))
    if len(labels) > 400:
        ax.spy(matrix, markersize=0.3)
    else:
        image = ax.imshow(matrix.toarray(), cmap="Blues", vmin=0)
        ax.figure.colorbar(image, ax=ax, format=PercentFormatter(1))
    if len(labels) <= 20:
        turn = 90 * (max(map(len, labels)) > 3)
        ax.set_xticks(range(len(labels)), labels, rotation=turn, parse_math=False)
        ax.set_yticks(range(len(labels)), labels, parse_math=False)
    ax.set(xlabel="to", ylabel="from")
    return ax.figure


def plot_choices(frame: Any, x: str, y: str, ax: Any) -> Any:
    """A cell is paler where other fields change the best move, and then shows the commonest."""
    ax, moves = axes_or_new(ax, (6.4, 4.2)), frame["best"].map(str)
    counts = moves.groupby([frame[y], frame[x]]).value_counts(normalize=True)
    shares = counts.unstack(fill_value=0)
    best = shares.idxmax(axis=1).unstack()
    is_sure = (shares.max(axis=1) == 1).unstack(fill_value=False).to_numpy(bool)
    keys = []
    for number, move in enumerate(sorted(set(shares.idxmax(axis=1)))):
        colour, mark = colormaps["tab10"](number % 10), MARKS[number % len(MARKS)]
        cells = (best == move).to_numpy()
        layer = np.full((*cells.shape, 4), colour)
        layer[..., 3] = cells * np.where(is_sure, 0.85, 0.4)
        ax.imshow(layer, origin="lower", aspect="auto", interpolation="nearest")
        parts = max(2, 200 // max(cells.shape))  # a hatch ends half a part from a cell's edge
        fine = np.kron(cells, np.ones((parts, parts)))
        places = ((np.arange(n) + 0.5) / parts - 0.5 for n in fine.shape[::-1])
        ax.contourf(*places, fine, [0.5, 2], colors="none", hatches=[mark])
        keys.append(Patch(facecolor=colour, hatch=mark, label=move))
    for axis, values in (ax.xaxis, best.columns), (ax.yaxis, best.index):
        step = 1 + len(values) // 22 if len(values) < 44 else len(values) // 10
        axis.set_ticks(range(len(values))[::step], list(map(str, values))[::step], parse_math=False)
    ax.set(xlabel=x, ylabel=y)
    ax.legend(handles=keys, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    return ax.figure
