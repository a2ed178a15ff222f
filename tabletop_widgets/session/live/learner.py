"""One person at a lesson, with their own copy of each of its blocks."""

import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any, NamedTuple

from tabletop_widgets.session.blocks import Block, Workspace
from tabletop_widgets.session.hosted import HostedSession
from tabletop_widgets.session.protocol import Client, Delivery, Json, Session
from tabletop_widgets.session.roster import Person
from tabletop_widgets.teaching.pools.codes import Tally

from .records import PersonRecord, Work


class SharedSeat(NamedTuple):
    """A table that they share with a classmate, and who they are at it."""

    room: HostedSession[Person]
    guest: Person


@dataclass(eq=False)
class Learner(Person):
    """Hold `lock` to use their blocks or their work, and never take the class's lock inside it."""

    tally_id: str = field(default_factory=lambda: token_hex(4))
    work: Work = field(default_factory=Work)
    lock: Any = field(default_factory=threading.RLock)
    workspace: Workspace = field(default_factory=Workspace)
    blocks: dict[int, Session] = field(default_factory=dict)  # by number, with their own tables
    shared: dict[int, SharedSeat] = field(default_factory=dict)

    @property
    def alias(self) -> str:
        return Tally(self.tally_id, "", Counter()).known_as

    @property
    def record(self) -> PersonRecord:
        return PersonRecord(self.id, self.name, self.key, self.tally_id, self.is_removed, self.work)

    def restore(self, record: PersonRecord) -> None:
        self.id, self.name, self.key = record.id, record.name, record.key
        self.tally_id, self.is_removed, self.work = record.tally_id, record.removed, record.work

    def send(self, number: int, delivery: Delivery) -> None:
        """Deliver something to one block of their pages."""
        self.deliver(Delivery(self, delivery.kind, delivery.content | {"block": number}))

    def add(self, number: int, block: Session) -> None:
        """Give them a block, or a table."""
        self.blocks[number] = block
        if isinstance(block, Block):
            block.clients.append(Client(self.role, language=self.language))  # no frame is due yet
        else:
            block.join(Client("host", None, self.language))

    def handle(
        self, number: int, message: Json, buffers: Sequence[Any] = ()
    ) -> list[tuple[int, Delivery]]:
        """Pass a message to a block. Returns what each block has to send, as several may change."""
        block = self.blocks[number]
        own = [(number, each) for each in block.handle(block.clients[0], message, buffers)]
        return [*((n, each) for n, other in self.blocks.items() for each in other.frames()), *own]
