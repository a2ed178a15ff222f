"""A table by itself, on one device."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from tabletop_widgets.session.protocol import Answer, Client, Json, Session, handlers_of

from .autosave import Autosaves
from .hot_seat import HotSeat
from .panels import Panels
from .saved_games import SavedGames
from .schema import TableFrame
from .table import Table
from .teach_me import TeachMe


class TableSession(Session):
    """Its arguments are its `table`'s. Seat a match there before a client joins."""

    def __init__(
        self,
        autosaves: Autosaves | None = None,
        disable: Any = (),
        clock: Callable[[], float] = monotonic,
    ) -> None:
        super().__init__()
        self.table = table = Table(self, autosaves, disable, clock=clock)
        saved = SavedGames(table, table.seat)
        self.handlers = handlers_of(table, Panels(table), saved, HotSeat(table), TeachMe(table))

    def _answer(self, client: Client, message: Json) -> Answer:
        self.table.show(True)
        return self.table.answer(client, message, super()._answer)

    def _stamp(self, client: Client, message: Json) -> Json:
        return {**super()._stamp(client, message), **self.table.stamp(client, message)}

    def _frame(self, client: Client) -> TableFrame:
        return self.table.frame(client)
