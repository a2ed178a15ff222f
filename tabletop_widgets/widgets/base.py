"""What our widgets share: they carry one client's frames and messages to and from a session."""

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any

import ipywidgets
import traitlets

from tabletop_widgets.engine.errors import language_of
from tabletop_widgets.i18n import ENGLISH, Language, using
from tabletop_widgets.i18n.catalogues import languages
from tabletop_widgets.processes import IN_BROWSER
from tabletop_widgets.session.hosts import schema
from tabletop_widgets.session.protocol import Client, Delivery, Json, Session, failure, speech
from tabletop_widgets.session.schema import Request
from tabletop_widgets.session.validation import BadMessage, validated
from tabletop_widgets.session.wire import packed

from . import cells, raster
from .stand_in import StandIn
from .threads import AnyThreadWidget

STATIC = Path(__file__).parents[1] / "static"
BURST, FRAMES_A_SECOND = 30, 10  # for changes made by code; more would hit Jupyter's message limit


def is_served() -> bool:
    """Is this a page with no cells, which a server shows to anyone who comes?"""
    marimo = sys.modules.get("marimo")
    is_voila = os.environ.get("SERVER_SOFTWARE", "").startswith("voila")
    return is_voila or bool(marimo and marimo.app_meta().mode == "run")


def is_request(message: Any, kind: type[Request]) -> bool:
    return isinstance(message, dict) and message.get("type") == kind.type()


class BaseWidget(AnyThreadWidget):
    """One client of a session. With no `language`, it follows the viewer's browser.

    When its cell is run again it is closed, but goes on working for code. A stand-in shows it then.
    """

    # JSON text: ipywidgets would search a nested value for buffers on every click.
    _frame = traitlets.Unicode("null").tag(sync=True)
    _served = traitlets.Bool().tag(sync=True)
    _forgetful = traitlets.Bool(IN_BROWSER).tag(sync=True)  # its files go with its kernel
    _speech = traitlets.Dict().tag(sync=True)

    _has_left_page = _is_behind = False
    _stand_in: StandIn | None = None

    def __init__(
        self, session: Session, client: Client, language: str | None = None, **traits: Any
    ) -> None:
        self._session, self._client, self._own_layout = session, client, ipywidgets.Layout()
        self._credit, self._credited = float(BURST), monotonic()
        client.language = ENGLISH if language is None else language_of(language)
        own = {"_served": is_served(), "_speech": speech(client.language, language is not None)}
        super().__init__(**{"layout": self._own_layout} | own | traits)
        self.on_msg(self._hear)
        session.on_change = self._changed

    @property
    def _on_page(self) -> AnyThreadWidget:
        """The widget that talks to the page."""
        return self._stand_in or self

    def _speak(self, language: Language, is_fixed: bool = True) -> None:
        with self._session.lock, self._on_page.hold_sync():
            self._session.speak(self._client, language)
            self._speech = dict(speech(language, is_fixed))
            self._show(self._session.frame(self._client))

    def _hear(self, widget: Any, message: Any, buffers: Sequence[Any]) -> None:
        if IN_BROWSER:  # JupyterLite hands over JavaScript's own null, which is not None
            message = json.loads(json.dumps(message))
        if is_request(message, schema.Language):
            with suppress(BadMessage):
                if language := languages().get(validated(message, schema.Language).code):
                    self._speak(language, self._speech["fixed"])
        else:
            self._receive(widget, message, buffers)

    def _receive(self, _widget: Any, message: Any, buffers: Sequence[Any]) -> None:
        with self._session.lock:
            try:
                self._deliver(self._session.handle(self._client, message, buffers))
            except Exception as error:  # from an observer; Jupyter would show it to nobody
                self._reply({"to": message.get("from")} | failure(error))

    def _changed(self) -> None:
        """Show a change that code made. A loop gets few frames, and the last asks for a sync."""
        now = monotonic()
        self._credit = min(BURST, self._credit + (now - self._credited) * FRAMES_A_SECOND)
        self._credited = now
        if self._credit < 1 and self._is_behind:
            self._tell_observers()
            return
        self._credit -= 1
        for _, _, frame in self._session.frames():
            self._show(frame | {"behind": self._credit < 1})

    def _deliver(self, deliveries: list[Delivery]) -> None:
        for _, kind, content in deliveries:
            self._show(content) if kind == "frame" else self._reply(content)

    def _reply(self, content: Json) -> None:
        plain = json.loads(json.dumps(content))  # marimo would send a `Message` as an object
        self._on_page.send(plain)

    def _show(self, frame: Json) -> None:
        self._is_behind = frame.setdefault("behind", False)
        self._send_frame(frame)
        self._tell_observers()

    def _tell_observers(self) -> None:
        with self.hold_trait_notifications():
            for name, value in self._observed().items():
                self.set_trait(name, value)

    def _observed(self) -> Json:
        """The values of its read-only traits. These stay in Python."""
        raise NotImplementedError

    def _send_frame(self, frame: Json) -> None:
        text = packed(frame)
        if text == self._frame:
            self._on_page.send_state("_frame")  # the page has missed it, or waits to hear from us
        self._frame = text

    @property
    def model_id(self) -> str:
        """The id by which a cell or a box shows this widget, or the stand-in that this makes."""
        if self._has_left_page and not self._stand_in:
            self._return_to_page()
        return str(self._stand_in.model_id if self._stand_in else super().model_id)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        bundle: Any = super()._repr_mimebundle_(**kwargs)
        cells.show(self._on_page, self._leave_page)
        # A user's art may be SVG that only a browser forgives.
        with suppress(ValueError), using(self._client.language):
            if not (is_served() or IN_BROWSER) and (still := self._still()):
                bundle[0]["image/png"] = raster.png(still)
        return bundle

    def _still(self) -> str:
        """Draw SVG of what anyone may see, for a notebook that is exported or read unrun."""
        return ""

    def _leave_page(self) -> None:
        """Close whatever shows this widget, so that it leaves the notebook's stored state too."""
        BaseWidget.close(self)
        self._own_layout.close()
        self.__dict__.pop("_repr_mimebundle_", None)  # closing hides this method from IPython
        self._has_left_page = True

    def _return_to_page(self) -> None:
        self._stand_in = StandIn(self)
        self._stand_in.on_msg(self._hear)

    def close(self) -> None:
        if self._on_page.comm:
            cells.unbox(self)
        if self._stand_in:
            self._stand_in.close()
            self._stand_in = None
        super().close()
