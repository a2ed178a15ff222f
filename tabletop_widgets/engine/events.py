"""Events explain a step. They feed the log, the animation, screen readers and a bot's memory."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tabletop_widgets.i18n import Message, listed
from tabletop_widgets.i18n.message import field_names


class Event(NamedTuple):
    """A message's template and fields. A field whose name starts with `who` holds seats.

    Code tells events apart by their `kind` or their fields, never by their words.
    """

    template: str
    fields: Mapping[str, Any]
    only: tuple[int, ...] | None = None  # the seats that see it; None for all
    otherwise: str = ""  # what the rest see
    fades: str = ""  # what the log keeps once the next step is made
    reveals: bool = False  # it names a hidden card on purpose
    kind: str = ""  # as `say` was given it, or else "move" or "chance"

    def seen_by(self, seat: int | None) -> "Event | None":
        """The event as this seat hears of it, or None if it hears nothing."""
        if self.only is None or seat in self.only:
            return self._replace(only=None, otherwise="") if self.only else self
        return self._retold(self.otherwise) if self.otherwise else None

    def faded(self) -> "Event":
        """The event as the log keeps it once the next step is made."""
        return self._retold(self.fades) if self.fades else self

    def _retold(self, template: str) -> "Event":
        fields = {name: self.fields[name] for name in field_names(template)}
        return Event(template, fields, kind=self.kind)

    def text(self, names: Sequence[str]) -> Message:
        """The event in words, with these names for the seats."""
        used = {
            name: self.fields[name] for name in field_names(self.template) if name in self.fields
        }
        for name, seats in used.items():
            if name.startswith("who"):
                used[name] = (
                    names[seats] if isinstance(seats, int) else listed(names[s] for s in seats)
                )
        return Message(self.template, **used)
