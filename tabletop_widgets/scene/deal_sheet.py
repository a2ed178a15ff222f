"""Scores deal by deal, and the pause in which a finished deal stays on show."""

from collections.abc import Sequence

from ..engine import counted
from .stage import Scene


def show_deals(
    scene: Scene,
    scores: Sequence[Sequence[object]],
    totals: Sequence[int],
    deal: str,
    unit: str = "point",
) -> None:
    """A row for each player: the total, which is also their note, and then each finished deal.

    `deal` names the deal that is on the table, as in "Deal 2 of 3".
    """
    head = [deal, f"{unit.capitalize()}s", *(f"#{n + 1}" for n in range(len(scores)))]
    rows = [
        [name, totals[seat], *(row[seat] for row in scores)]
        for seat, name in enumerate(scene.names)
    ]
    scene.sheet(head, rows, column=1)
    scene.notes = {seat: counted(total, unit) for seat, total in enumerate(totals)}


def deal_name(finished: int, deals: int, paused: bool, word: str = "Deal") -> str:
    return f"{word} {max(1, finished + (not paused))} of {deals}"


def await_deal(scene: Scene) -> None:
    scene.go, scene.prompt, scene.dwell = "Deal", "press Deal when everyone is ready", 3
