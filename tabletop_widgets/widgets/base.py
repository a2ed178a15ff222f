"""What our widgets share: they carry one client's frames and messages to and from a session."""

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from tabletop_widgets.engine.errors import language_of
from tabletop_widgets.i18n import ENGLISH, Language, using
from tabletop_widgets.i18n.catalogues import languages
from tabletop_widgets.processes import IN_BROWSER
from tabletop_widgets.session.protocol import Client, Delivery, Json, Session, failure, speech

from . import cells, raster

STATIC = Path(__file__).parent / "static"


def bundled(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def is_served() -> bool:
    """Is this a page with no cells, which a server shows to anyone who comes?"""
    marimo = sys.modules.get("marimo")
    is_voila = os.environ.get("SERVER_SOFTWARE", "").startswith("voila")
    return is_voila or bool(marimo and marimo.app_meta().mode == "run")


class BaseWidget(anywidget.AnyWidget):
    # JSON text: ipywidgets would search a nested value for buffers on every click.
    _frame = traitlets.Unicode("null").tag(sync=True)
    _served = traitlets.Bool().tag(sync=True)
    _speech = traitlets.Dict().tag(sync=True)

    _is_resting = False

    def __init__(
        self, session: Session, client: Client, language: str | None = None, **traits: Any
    ) -> None:
        """With no `language`, it follows the viewer's browser."""
        self._session, self._client, self._own_layout = session, client, ipywidgets.Layout()
        client.language = ENGLISH if language is None else language_of(language)
        own = {"_served": is_served(), "_speech": speech(client.language, language is not None)}
        super().__init__(**{"layout": self._own_layout} | own | traits)
        self.on_msg(self._hear)
        session.on_change = self._changed

    def _speak(self, language: Language, is_fixed: bool = True) -> None:
        with self._session.lock, self.hold_sync():
            self._session.speak(self._client, language)
            self._speech = speech(language, is_fixed)
            self._show(self._session.frame(self._client))

    def _hear(self, widget: Any, message: Any, buffers: Sequence[Any]) -> None:
        if not (isinstance(message, dict) and message.get("type") == "language"):
            self._receive(widget, message, buffers)
        elif language := languages().get(str(message.get("code"))):
            self._speak(language, self._speech["fixed"])

    def _receive(self, _widget: Any, message: Any, buffers: Sequence[Any]) -> None:
        with self._session.lock:
            try:
                self._deliver(self._session.handle(self._client, message, buffers))
            except Exception as error:  # from an observer; Jupyter would show it to nobody
                self._reply({"to": message.get("from")} | failure(error))

    def _changed(self) -> None:
        self._deliver(self._session.frames())

    def _deliver(self, deliveries: list[Delivery]) -> None:
        for _, kind, content in deliveries:
            self._show(content) if kind == "frame" else self._reply(content)

    def _reply(self, content: Json) -> None:
        self.send(json.loads(json.dumps(content)))  # marimo would send a `Message` as an object

    def _show(self, frame: Json) -> None:
        text = json.dumps(frame, separators=(",", ":"), check_circular=False)
        if text == self._frame:
            self.send_state("_frame")  # the page has missed it, or waits to hear from us
        self._frame = text

    @property
    def model_id(self) -> str:
        """Whatever wants to show a widget asks for this, and so wakes one that rests."""
        if self._is_resting:
            self._is_resting = False
            self._wake()
        return str(super().model_id)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        cells.show(self, self._rest)
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle:  # an older anywidget cuts the text short, and a question with it
            bundle[0]["text/plain"] = repr(self)
            # A user's art may be SVG that only a browser forgives.
            with suppress(ValueError), using(self._client.language):
                if not (is_served() or IN_BROWSER) and (still := self._still()):
                    bundle[0]["image/png"] = raster.png(still)
        return bundle

    def _still(self) -> str:
        """SVG of what anyone may see, for a notebook that is exported or read unrun."""
        return ""

    def _rest(self) -> None:
        """Leave the page and the notebook's stored state, but go on working for code."""
        for widget in self, self._own_layout:
            ipywidgets.Widget.close(widget)
            widget.__dict__.pop("_repr_mimebundle_", None)  # or IPython could never show it again
        self._is_resting = True

    def _wake(self) -> None:
        for widget in self._own_layout, self:
            ipywidgets.Widget.__init__(widget)  # it opens a comm, under a new id
