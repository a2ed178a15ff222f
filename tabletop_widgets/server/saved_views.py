"""Opens a saved notebook with pictures in place of those of our widgets whose kernel has gone.

JupyterLab would show "model not found". A widget's id names its kernel's process, so one that is
still alive survives a reload. Only what the page is sent changes, and never the file.
"""

import inspect
import re
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any
from uuid import uuid4

from tabletop_widgets.processes import identity, is_alive

VIEW = "application/vnd.jupyter.widget-view+json"


def new_model_id() -> str:
    """Make an id for a widget of this process."""
    return "tabletop_{}_{}_{}".format(*identity(), uuid4().hex)


def _is_dead(view: Any) -> bool:
    id = view.get("model_id") if isinstance(view, dict) else None
    found = re.match(r"tabletop_(\d{1,9})_(-?\d{1,20})_", str(id))
    return bool(found and not is_alive(int(found[1]), int(found[2])))


def _without_dead_views(model: dict[str, Any]) -> dict[str, Any]:
    notebook = model.get("type") == "notebook" and model.get("content") or {}
    for cell in notebook.get("cells", ()):
        for output in cell.get("outputs", ()):
            if _is_dead(output.get("data", {}).get(VIEW)):
                del output["data"][VIEW]
    return model


async def _when_read(model: Awaitable[dict[str, Any]]) -> dict[str, Any]:
    return _without_dead_views(await model)


def dropping_dead_views(get: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a contents manager's `get`, whether it is async or not. Jupyter has no hook for it."""

    @wraps(get)
    def wrapped(*args: Any, **kwargs: Any) -> Any:
        model = get(*args, **kwargs)
        return _when_read(model) if inspect.isawaitable(model) else _without_dead_views(model)

    return wrapped
