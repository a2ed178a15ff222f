"""Removes a cell's widgets when it runs again, which Jupyter would leave alive."""

import json
import os
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets
from ipywidgets.widgets.widget import _instances

from tabletop_widgets.teaching.running import GAME_CELL

_shown: dict[str, dict[Any, Callable[[], None]]] = {}  # by cell: each widget, and how to remove it
_endings: dict[str, list[Callable[[], None]]] = {}  # by cell: what to do before it runs again
_calls = defaultdict[str, Counter[str]](Counter)  # by cell: how often it has made each thing


def _running_cell() -> str | None:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    parent = shell.get_parent() if shell and hasattr(shell, "get_parent") else {}
    cell: str | None = parent.get("metadata", {}).get("cellId")
    if shell and cell and _clear not in shell.events.callbacks["pre_run_cell"]:
        shell.events.register("pre_run_cell", _clear)
    return cell


def is_a_lessons() -> bool:
    """Is the running cell a game in a lesson's notebook?"""
    return (_running_cell() or "").startswith(GAME_CELL)


def show(widget: Any, remove: Callable[[], None]) -> None:
    """Note that the running cell shows a widget, and `remove` it when that cell runs again."""
    # An Output widget that is taking it will keep it when the cell is run again.
    if (cell := _running_cell()) and not any(out.msg_id for out in _live(ipywidgets.Output)):
        _shown.setdefault(cell, {})[widget] = remove


def when_run_again(ending: Callable[[], None]) -> None:
    if cell := _running_cell():
        _endings.setdefault(cell, []).append(ending)


def caller() -> str:
    """Name this call by its notebook, its cell and its place there, as the next run will too."""
    return f"{os.environ.get('JPY_SESSION_NAME') or os.path.abspath(sys.argv[0])} {_counted('')}"


def has_gone(caller: str, since: float) -> bool:
    """Is the call of `tw.host` that `caller` named surely no longer in its notebook or script?"""
    name, cell, *_ = *caller.rsplit(" ", 2), ""
    if not os.path.isfile(name):
        return True
    try:
        code = Path(name).read_text(encoding="utf-8", errors="replace")
        if cell:
            if os.path.getmtime(name) < since:
                return False  # the cell may be newer than the file
            listed = json.loads(code)["cells"]
            code = "".join("".join(each["source"]) for each in listed if each.get("id") == cell)
    except (OSError, ValueError, LookupError, TypeError):
        return False
    return not re.search(r"\bhost\b", code)


def place_of(wording: str, runs_once: bool) -> str:
    """Tell this from others so worded; but with no cell, a second may be the first made again."""
    return _counted(wording) if runs_once or _running_cell() else ""


def _counted(thing: str) -> str:
    """The running cell, and how many of these it has now made."""
    (calls := _calls[cell := _running_cell() or ""])[thing] += 1
    return f"{cell} {calls[thing]}"


def _clear(run: Any) -> None:
    _calls.pop(getattr(run, "cell_id", None) or "", None)
    for ending in _endings.pop(getattr(run, "cell_id", ""), ()):
        ending()
    for widget, remove in _shown.pop(getattr(run, "cell_id", ""), {}).items():
        is_elsewhere = any(widget in others for others in _shown.values())
        if widget.comm and not is_elsewhere and not _is_boxed(widget):
            remove()


def _is_boxed(widget: Any) -> bool:
    """Does a layout of the user's own hold it?"""
    return any(widget in (getattr(each, "children", ()) or ()) for each in _live(ipywidgets.Widget))


def _live(kind: type) -> list[Any]:
    """The open widgets of a kind. `get_manager_state` fails once any box holds a closed one."""
    return [widget for widget in list(_instances.values()) if isinstance(widget, kind)]
