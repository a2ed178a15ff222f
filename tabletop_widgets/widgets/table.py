"""The table as a widget, and the function that opens one."""

from itertools import count
from typing import Any

import traitlets

from tabletop_widgets import folders
from tabletop_widgets.engine.match import Match
from tabletop_widgets.i18n import listed, tr
from tabletop_widgets.scene import stills
from tabletop_widgets.scene.drawing import scene_of
from tabletop_widgets.session.lobby.session import LobbySession
from tabletop_widgets.session.protocol import Client, Json
from tabletop_widgets.session.store import Store
from tabletop_widgets.session.table.autosave import Autosaves
from tabletop_widgets.session.table.session import TableSession
from tabletop_widgets.session.wire import model_values
from tabletop_widgets.teaching.tables import SPEEDS

from . import cells
from .base import STATIC, BaseWidget, is_served


def autosaves() -> Autosaves:
    return Autosaves(Store(folders.autosaves()), is_served(), in_a_lesson=cells.is_a_lessons())


class Table(BaseWidget):
    """A live match. Observe `revision`, `state`, `turn` or `result`, and set `speed` or `odds`."""

    _esm, _css = STATIC / "table.js", STATIC / "table.css"

    speed = traitlets.Enum(SPEEDS, "normal").tag(sync=True)
    timed = traitlets.Bool(True, help="Do races of reflexes run against the clock?").tag(sync=True)
    odds = traitlets.Bool(False, help="Is the odds panel open?").tag(sync=True)
    revision = traitlets.Int(0, read_only=True)
    state = traitlets.Any(read_only=True)
    turn = traitlets.Any(read_only=True)
    result = traitlets.Any(read_only=True)

    _backdrop = traitlets.Unicode().tag(sync=True)  # apart from the frame, since it seldom changes

    def __init__(self, session: TableSession | LobbySession, **traits: Any) -> None:
        self._table, self._serials = session.table, count(1)
        super().__init__(session, Client("host", seats=None), **traits)
        self._deliver(session.join(self._client))

    @property
    def match(self) -> Match:
        """The match on the table. Code and clicks drive the same one."""
        return self._table.match

    @property
    def disabled(self) -> list[str]:
        """The kinds of help that are switched off."""
        return list(self._table.disabled)

    def __repr__(self) -> str:
        if not (hasattr(self, "_table") and self._table.has_match):
            return "<Tabletop Widgets: run this cell to pick a game>"
        names = listed(player.name for player in self.match.players)
        return f"<{self.match.game.title} for {names}: run this cell to play>"

    def close(self) -> None:
        if hasattr(self, "_table"):
            self._table.clear()
        super().close()

    def _send_frame(self, frame: Json) -> None:
        with self._on_page.hold_sync():
            for name, value in model_values(frame, next(self._serials)).items():
                self.set_trait(name, value)

    def _still(self) -> str:
        caption = tr("{game}: run this cell to play", game=self.match.game.title)
        return stills.of_table(scene_of(self.match, None), caption)

    def _observed(self) -> Json:
        names = ("state", "turn", "result") if self._table.has_match else ()
        revision = self._table.revision(self._client)
        return {"revision": revision} | {name: getattr(self.match, name) for name in names}

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        self._table.show(True)
        return super()._repr_mimebundle_(**kwargs)

    def _leave_page(self) -> None:
        super()._leave_page()
        self._table.release()
        self._frame, self._backdrop = "null", ""

    def _return_to_page(self) -> None:
        self._show(self._session.frame(self._client))
        super()._return_to_page()
