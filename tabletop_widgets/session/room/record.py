"""A room's file, beside its match's autosave or, between games, alone. See `docs/files.md`."""

import json
import re
from dataclasses import asdict, dataclass, field
from typing import Literal

from tabletop_widgets.engine import TabletopError
from tabletop_widgets.engine.seats import checked_name
from tabletop_widgets.session.hosted import Address
from tabletop_widgets.session.roster import Person, Roster
from tabletop_widgets.session.table.autosave import ROOM, MatchFiles
from tabletop_widgets.session.table.evening import Evening
from tabletop_widgets.session.table.schema import Speed
from tabletop_widgets.session.validation import validated
from tabletop_widgets.teaching.tables import checked_disable

FORMAT: Literal["tabletop-widgets room"] = "tabletop-widgets room"


@dataclass
class Member:
    id: int
    name: str
    key: str
    device: str = ""

    def __post_init__(self) -> None:
        if not re.fullmatch("[0-9a-f]*", (self.device or self.key)[:32]) or self.device[32:]:
            raise ValueError("A device names a folder.")
        self.name = checked_name(self.name)


@dataclass(kw_only=True)
class Record:
    format: Literal["tabletop-widgets room"]
    version: Literal[1]
    invitation: str
    ip: str | None
    port: int
    request: str
    locked: bool
    people: list[Member]  # the host first
    removed: list[str]  # keys
    seats: list[int | None]  # ids; the save names the bots
    disable: list[str] = field(default_factory=list)
    speed: Speed = "normal"
    timed: bool = True
    caller: str = ""
    evening: Evening = field(default_factory=Evening)

    def __post_init__(self) -> None:
        self.disable = checked_disable(self.disable)
        ids = [each.id for each in self.people]
        if ids[:1] != [0] or not {*self.seats} <= {None, *ids}:
            raise ValueError("A room has a host, and its seats are for its own people.")

    @property
    def address(self) -> Address:
        return Address(self.invitation, self.ip, self.port, self.request)


def restore_people(record: Record, roster: Roster[Person]) -> None:
    """Fill an empty roster. Of those who were removed, only the keys are known."""
    host, *guests = record.people
    roster.host.key, roster.is_locked = host.key, record.locked
    if host.name != roster.host.name:  # "Host" is in each viewer's language
        roster.host.name = host.name
    roster.admitted += [Person("onlooker", **asdict(guest)) for guest in guests]
    for id, key in enumerate(record.removed, max(each.id for each in record.people) + 1):
        roster.admitted.append(Person("onlooker", key=key, id=id, is_removed=True))


def write(files: MatchFiles, record: Record) -> None:
    files.write(ROOM, json.dumps(asdict(record)))


def read(files: MatchFiles) -> Record | None:
    """Read a match's room. None if it has none, or its file is damaged: the game still opens."""
    try:
        return validated(json.loads(files.read(ROOM)), Record)
    except (TabletopError, ValueError, RecursionError):
        return None
