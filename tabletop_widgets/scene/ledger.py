"""The sheet of a game for chips: what each seat won or lost lately, and what it has."""

from collections.abc import Sequence
from itertools import islice

from .stage import Scene

RECENT = 3


def signed(gain: int) -> str:
    return f"+{gain}" if gain > 0 else f"−{-gain}" if gain else "0"


def show_ledger(scene: Scene, chips: Sequence[int], title: str) -> None:
    """A column for each recent event that has a `number` and `gains`, one for each seat."""
    found = (e.fields for step in scene.past for e in step if "gains" in e.fields)
    recent = list(islice(found, RECENT))[::-1]
    rows = (
        [name, *(signed(fields["gains"][seat]) for fields in recent), chips[seat]]
        for seat, name in enumerate(scene.names)
    )
    head = [title, *(f"#{fields['number']}" for fields in recent), "Chips"]
    scene.sheet(head, rows, title="Chips", column=len(head) - 1)
