"""A lesson for one student, with the same blocks as its notebook."""

from collections.abc import Sequence
from typing import Any

from tabletop_widgets.i18n import Language
from tabletop_widgets.session.live.learner import Learner
from tabletop_widgets.session.live.tables import table_for
from tabletop_widgets.session.protocol import Delivery, Json
from tabletop_widgets.session.validation import BadMessage
from tabletop_widgets.teaching.tables import TableBlock

from .frozen import thawed


class SoloLesson:
    def __init__(self, templates: list[Json], language: Language) -> None:
        self.person = person = Learner("host", language=language)
        made: list[Any] = []
        for number, data in enumerate(templates):
            made.append(block := thawed(data, person.workspace, made))
            person.add(number, table_for(block, "") if isinstance(block, TableBlock) else block)

    def opening(self) -> list[Delivery]:
        frames = ((n, block.frame(block.clients[0])) for n, block in self.person.blocks.items())
        return [Delivery(self.person, "frame", frame | {"block": n}) for n, frame in frames]

    def handle(self, message: Any, buffers: Sequence[bytes]) -> list[Delivery]:
        number = message.get("block") if isinstance(message, dict) else None
        if type(number) is not int or number not in self.person.blocks:
            raise BadMessage
        deliveries = self.person.handle(number, message, buffers)
        return [each._replace(content=each.content | {"block": n}) for n, each in deliveries]

    @property
    def sessions(self) -> list[Any]:
        return list(self.person.blocks.values())
