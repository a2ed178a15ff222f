"""What our widgets share: a frame that goes to the page, and messages that come back."""

import json
import os
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from ..engine import TabletopError
from .messages import BadMessage, field

STATIC = Path(__file__).parent / "static"

Reply = dict[str, Any] | None


def bundled(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def is_served() -> bool:
    """Is this a page with no cells, which a server shows to anyone who comes?"""
    marimo = sys.modules.get("marimo")
    is_voila = os.environ.get("SERVER_SOFTWARE", "").startswith("voila")
    return is_voila or bool(marimo and marimo.app_meta().mode == "run")


class Talker(anywidget.AnyWidget):
    """A message of type `x` goes to the method `_on_x_message`."""

    # JSON text: ipywidgets would search a nested value for buffers on every click.
    _frame = traitlets.Unicode("null").tag(sync=True)
    _served = traitlets.Bool().tag(sync=True)

    _is_resting = False

    def __init__(self, **traits: Any) -> None:
        self._lock = threading.RLock()  # some hosts run clicks on another thread than cells
        self._own_layout = ipywidgets.Layout()
        super().__init__(**{"layout": self._own_layout, "_served": is_served()} | traits)
        self.on_msg(self._receive)

    def _send_frame(self, frame: dict[str, Any]) -> None:
        self._frame = json.dumps(frame, separators=(",", ":"), check_circular=False)

    def _receive(self, _widget: Any, message: Any, buffers: Sequence[Any]) -> None:
        """Jupyter shows an exception here to nobody, so each is caught and shown on the page."""
        with self._lock:
            before = self._frame
            try:
                reply = self._answer(message, buffers)
            except TabletopError as error:
                reply = {"notice": str(error), "failed": True}
            except (Exception, SystemExit) as error:
                reply = {"notice": f"{type(error).__name__}: {error}", "failed": True}
            if reply is not None or self._frame == before:
                self.send(self._addressed(reply or {}, message if type(message) is dict else {}))

    def _addressed(self, reply: dict[str, Any], message: dict[str, Any]) -> dict[str, Any]:
        sender = message.get("from")
        return {"to": sender if isinstance(sender, str) else None} | reply

    def _answer(self, message: Any, buffers: Sequence[Any]) -> Reply:
        return self._handler(message)(message | {"buffers": buffers})

    def _handler(self, message: Any) -> Callable[[Any], Reply]:
        if handler := getattr(self, f"_on_{field(message, 'type', str)[:20]}_message", None):
            return handler
        raise BadMessage

    @property
    def model_id(self) -> str:
        """Whatever wants to show a widget asks for this, and so wakes one that rests."""
        if self._is_resting:
            self._is_resting = False
            self._wake()
        return super().model_id

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        _CELLS.show(self)
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle:  # an older anywidget cuts the text short, and a question with it
            bundle[0]["text/plain"] = repr(self)
        return bundle

    def _rest(self) -> None:
        """Leave the page and the notebook's stored state, but go on working for code."""
        for widget in self, self._own_layout:
            ipywidgets.Widget.close(widget)
            del widget._repr_mimebundle_  # `close` puts None in its way
        self._is_resting = True

    def _wake(self) -> None:
        for widget in self._own_layout, self:
            widget._model_id = None  # the page must not take it for the one that was closed
            widget.open()


class _Cells:
    """Which cells show which widgets. Running a cell again would leave its old ones alive."""

    def __init__(self) -> None:
        self._shown: dict[str, list[Talker]] = {}
        self._is_watching = False

    def show(self, widget: Talker) -> None:
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        parent = shell.get_parent() if shell and hasattr(shell, "get_parent") else {}
        if any(getattr(other, "msg_id", "") for other in _live()):
            return  # an Output widget is taking it, and will keep it when the cell is run again
        if shell and (cell := parent.get("metadata", {}).get("cellId")):
            self._shown.setdefault(cell, []).append(widget)
            if not self._is_watching:
                shell.events.register("pre_run_cell", self._clear)
                self._is_watching = True

    def _clear(self, run: Any) -> None:
        for widget in self._shown.pop(getattr(run, "cell_id", ""), ()):
            if widget.comm and not _is_boxed(widget) and not self._is_shown(widget):
                widget._rest()

    def _is_shown(self, widget: Talker) -> bool:
        return any(widget in shown for shown in self._shown.values())


def _is_boxed(widget: Talker) -> bool:
    """Does a layout of the user's own hold it?"""
    return any(widget in getattr(other, "children", ()) for other in _live())


def _live() -> list[Any]:
    return list(getattr(sys.modules["ipywidgets.widgets.widget"], "_instances", {}).values())


_CELLS = _Cells()
