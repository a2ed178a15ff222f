"""Opening a game's room, for a notebook or a script."""

from typing import Any

from tabletop_widgets.engine import Game, SetupError
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.autosave import Unfinished
from tabletop_widgets.session.room import record
from tabletop_widgets.session.room.room import RoomSession

from .announcements import needed_relay
from .listener import Listener


class Hosting(Listener):
    """With `earlier`, it reopens that autosave's room, at the same address if it can."""

    def __init__(
        self,
        asked: record.Address,
        earlier: tuple[Unfinished, Game | None] | None = None,
        **table: Any,
    ) -> None:
        kept = record.read(earlier[0].path) if earlier else None
        if earlier and not kept:
            raise SetupError(tr("That room's file is damaged, or is from a newer version."))
        address = kept.address if kept else asked
        if asked.request:  # a call of `tw.host` says afresh where to listen
            address.ip = asked.ip
        super().__init__(address, asked.port, None if address.ip else needed_relay())
        self.session = RoomSession(self.server.later, **table)
        self.session.address = address
        self.serve(self.session)
        try:
            if earlier and kept:
                self.session.reopen(earlier[0], kept, earlier[1])
        except BaseException:
            self.stop()
            raise
