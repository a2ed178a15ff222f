"""A lesson for one student, with the same blocks as its notebook."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tabletop_widgets.i18n import Language
from tabletop_widgets.session.live.learner import Learner
from tabletop_widgets.session.live.tables import table_for, table_keys
from tabletop_widgets.session.protocol import Delivery, Json
from tabletop_widgets.session.store import Store
from tabletop_widgets.session.table.autosave import Autosaves
from tabletop_widgets.session.validation import BadMessage

from .frozen import thawed


class SoloLesson:
    """Its `page` tells its questions from another lesson's. Its games are kept in `folder`."""

    def __init__(self, templates: list[Json], page: str, folder: Path, language: Language) -> None:
        self.person = person = Learner("host", language=language)
        made: list[Any] = []
        for data in templates:
            made.append(thawed(data, person.workspace, made, page))
        keys = table_keys(made).items()
        kept = {n: Autosaves(Store(folder / key), in_a_lesson=True) for n, key in keys}
        for n, block in enumerate(made):
            person.add(n, table_for(block, "", kept[n]) if n in kept else block)

    def refresh(self) -> list[Delivery]:
        """Nothing is due when another tab plays: each tab goes on with its own copy of a game."""
        return []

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
