"""Names a call by its place in a notebook, so that the cell's next run is known as the same."""

import json
import os
import re
import sys
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

from . import cells

_made = defaultdict[str, Counter[str]](Counter)  # by cell: how often it has made each thing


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
    return _counted(wording) if runs_once or cells.running_cell() else ""


def _counted(thing: str) -> str:
    """The running cell, and how many of these it has now made."""
    if (cell := cells.running_cell() or "") not in _made:
        cells.when_run_again(partial(_made.pop, cell, None))
    _made[cell][thing] += 1
    return f"{cell} {_made[cell][thing]}"
