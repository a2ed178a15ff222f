"""One person in a live class, with their own copy of each of the lesson's blocks."""

import threading
from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tabletop_widgets.classroom.codes import Tally
from tabletop_widgets.i18n import ENGLISH, translated
from tabletop_widgets.i18n.catalogues import languages
from tabletop_widgets.session.classroom import Block, Desk, Experiment, Question
from tabletop_widgets.session.devices import Guest
from tabletop_widgets.session.protocol import Client, Delivery, Json, Session
from tabletop_widgets.session.table import TableSession

if TYPE_CHECKING:
    from tabletop_widgets.session.room.room import RoomSession


@dataclass(eq=False)
class Person(Guest):
    """Hold `lock` to use their blocks, and take it before the class's."""

    tally_id: str = ""
    lock: Any = field(default_factory=threading.RLock)
    desk: Desk = field(default_factory=Desk)
    blocks: dict[int, Session] = field(default_factory=dict)
    records: dict[str, str] = field(default_factory=dict)  # their work, by each block's key
    # A table that they share with a classmate, in place of their own, and who they are at it.
    shared: dict[int, tuple["RoomSession", Guest]] = field(default_factory=dict)

    @property
    def alias(self) -> str:
        return Tally(self.tally_id, "", Counter()).known_as

    @property
    def is_nameless(self) -> bool:
        """Did they take their alias for a name, in whichever language?"""
        is_plain = self.name.isascii() or not self.name[-1:].isdigit()  # then none need be loaded
        spoken = [ENGLISH] if is_plain else languages().values()
        return any(self.name == translated(self.alias, language) for language in spoken)

    def send(self, number: int, delivery: Delivery) -> None:
        routed = Delivery(self, delivery.kind, delivery.content | {"block": number})
        for page in list(self.pages):
            page(routed)

    def add(self, number: int, block: Session) -> None:
        is_table = isinstance(block, TableSession)
        client = Client("host", None) if is_table else Client(self.role)
        client.language, self.blocks[number] = self.language, block
        block.clients.append(client) if isinstance(block, Block) else block.join(client)

    def handle(self, number: int, message: Json, buffers: Any = ()) -> list[tuple[int, Delivery]]:
        """What a message brings about. Clearing one's work changes other blocks too."""
        block = self.blocks[number]
        own = [(number, each) for each in block.handle(block.clients[0], message, buffers)]
        return [*((n, each) for n, other in self.blocks.items() for each in other.frames()), *own]

    def has_done(self, number: int) -> bool:
        block = self.blocks.get(number)
        if isinstance(block, Question):
            return bool(block.replies)
        return isinstance(block, Experiment) and bool(block.kept.counts)
