"""Removes a cell's widgets when it runs again, which Jupyter would leave alive."""

import sys
from collections.abc import Callable
from typing import Any

import ipywidgets
from ipywidgets.widgets.widget import _instances

from tabletop_widgets.teaching.running import GAME_CELL

_shown: dict[str, dict[Any, Callable[[], None]]] = {}  # by cell: each widget, and how to remove it
_endings: dict[str, list[Callable[[], object]]] = {}  # by cell: what to do before it runs again


def running_cell() -> str | None:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    parent = shell.get_parent() if shell and hasattr(shell, "get_parent") else {}
    cell: str | None = parent.get("metadata", {}).get("cellId")
    if shell and cell and _clear not in shell.events.callbacks["pre_run_cell"]:
        shell.events.register("pre_run_cell", _clear)
    return cell


def is_a_lessons() -> bool:
    """Is the running cell a game in a lesson's notebook?"""
    return (running_cell() or "").startswith(GAME_CELL)


def show(widget: Any, remove: Callable[[], None]) -> None:
    """Note that the running cell shows a widget, and `remove` it when that cell runs again."""
    # An Output widget that is taking it will keep it when the cell is run again.
    if (cell := running_cell()) and not any(out.msg_id for out in _live(ipywidgets.Output)):
        _shown.setdefault(cell, {})[widget] = remove


def when_run_again(ending: Callable[[], object]) -> None:
    if cell := running_cell():
        _endings.setdefault(cell, []).append(ending)


def _clear(run: Any) -> None:
    for ending in _endings.pop(getattr(run, "cell_id", ""), ()):
        ending()
    for widget, remove in _shown.pop(getattr(run, "cell_id", ""), {}).items():
        is_elsewhere = any(widget in others for others in _shown.values())
        if widget.comm and not is_elsewhere and not _boxes(widget):
            remove()


def unbox(widget: Any) -> None:
    """Put a blank in a closing widget's place, or no widget would show after the page reloads."""
    for box in _boxes(widget):
        box.children = [ipywidgets.Box() if each is widget else each for each in box.children]


def _boxes(widget: Any) -> list[Any]:
    """The layouts of the user's own that hold it."""
    return [w for w in _live(ipywidgets.Widget) if widget in (getattr(w, "children", ()) or ())]


def _live(kind: type) -> list[Any]:
    """The open widgets of a kind. `get_manager_state` fails once any box holds a closed one."""
    return [widget for widget in list(_instances.values()) if isinstance(widget, kind)]
