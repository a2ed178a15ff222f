"""Where a chart shows: in a kernel, once, wherever pandas' would; and elsewhere, nowhere."""

import sys
from collections.abc import Iterator
from functools import partial
from traceback import walk_stack
from typing import Any

import matplotlib
import matplotlib.pyplot as plt
from matplotlib.figure import Figure


def _is_in_a_kernel() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


def new_axes(size: tuple[float, float]) -> Any:
    """Make a figure with one Axes. In a kernel it is pyplot's, which shows it as the cell ends."""
    if not _is_in_a_kernel():
        return Figure(figsize=size, layout="constrained").subplots()
    figure, ax = plt.subplots(figsize=size, layout="constrained")
    vars(figure)["_ipython_display_"] = partial(_before_display, figure)
    return ax


def show_once(figure: Any) -> None:
    """Keep a user's own figure from showing twice too, unless it is a live canvas or a window."""
    if _is_in_a_kernel() and "inline" in matplotlib.get_backend():
        vars(figure)["_ipython_display_"] = partial(_before_display, figure)


def _before_display(figure: Figure) -> None:
    """Close a figure that is being displayed, so that pyplot does not show it again."""
    is_open = figure.canvas.manager and plt.fignum_exists(figure.canvas.manager.num)
    plt.close(figure)
    if not (is_open and _is_returned_to_interact(figure)):
        raise NotImplementedError  # which asks IPython to display it in the usual way


def _is_returned_to_interact(figure: Figure) -> bool:
    """`interact` shows pyplot's figures and then what was returned, and only its frame says so."""
    callers: Iterator[Any] = (
        frame.f_locals.get("self")
        for frame, _ in walk_stack(None)
        if frame.f_globals.get("__name__") == "ipywidgets.widgets.interaction"
    )
    return any(getattr(each, "result", None) is figure and each.auto_display for each in callers)
