"""A room's file, which lies beside its match's autosave. `docs/files.md` gives the format."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from secrets import token_urlsafe
from typing import NamedTuple

from tabletop_widgets.engine import TabletopError, saves
from tabletop_widgets.engine.seats import checked_name
from tabletop_widgets.session.autosave import ROOM
from tabletop_widgets.session.devices import Guest
from tabletop_widgets.session.protocol import field as typed

from .party import Chair, Party

FORMAT, VERSION = "tabletop-widgets room", 1
RECENT = 12 * 3600  # seconds for which a room that was cut off reopens by itself


@dataclass
class Address:
    """What finds a room again: for its guests, the link, and for its host, what they asked for."""

    invitation: str = field(default_factory=lambda: token_urlsafe(16))
    ip: str | None = None
    port: int = 0
    request: str = ""


class Record(NamedTuple):
    address: Address
    party: Party  # its chairs do not yet know their bots, which the save names


def write(autosave: Path, address: Address, party: Party) -> None:
    record = {
        "format": FORMAT,
        "version": VERSION,
        **asdict(address),
        "locked": party.is_locked,
        "people": [{"id": g.id, "name": g.name, "key": g.key} for g in party.everyone],
        "removed": party.removed,
        "seats": [chair.guest and chair.guest.id for chair in party.chairs],
    }
    saves.store(autosave.with_suffix(ROOM), json.dumps(record))


def read(autosave: Path) -> Record | None:
    """None if there is no room, or its file is damaged. The game still opens without it."""
    with suppress(TabletopError, ValueError, RecursionError):
        record = json.loads(saves.read(autosave.with_suffix(ROOM)))
        if (typed(record, "format", str), typed(record, "version", int)) == (FORMAT, VERSION):
            link = typed(record, "invitation", str), typed(record, "ip", str, type(None))
            address = Address(*link, typed(record, "port", int), typed(record, "request", str))
            return Record(address, _party(record))
    return None


def _party(record: object) -> Party:
    party = Party()
    party.host, *party.guests = map(_guest, typed(record, "people", list))
    party.host.role = "host"
    party.is_locked = typed(record, "locked", bool)
    party.removed = list(map(str, typed(record, "removed", list)))
    seats = typed(record, "seats", list)
    party.chairs = [Chair(guest=None if id is None else party[id]) for id in seats]
    return party


def _guest(person: object) -> Guest:
    name = checked_name(typed(person, "name", str))
    return Guest("onlooker", key=typed(person, "key", str), id=typed(person, "id", int), name=name)
