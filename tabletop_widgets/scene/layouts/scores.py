"""The score sheet of a card game, and the pause in which a finished deal stays on show."""

from collections.abc import Iterable, Sequence
from itertools import islice

from tabletop_widgets.i18n import counted, tr
from tabletop_widgets.scene.scene import Scene
from tabletop_widgets.scene.svg import cached

Deal = tuple[str, Sequence[int]]  # its heading, and what it brought each row
RECENT = 2  # deals that are looked up in events, where a state keeps none


def show_scores(
    scene: Scene,
    title: str,
    totals: Sequence[int],
    deals: Sequence[Deal],
    unit: str = "point",
    teams: Sequence[str] = (),
) -> None:
    """A row for each player or team: its total, and then the deals, which come oldest first.

    The newest stands next to the total, so that a narrow sheet scrolls only to reach old ones.
    `title` names the deal on the table, as in "Deal 2 of 3".
    """
    newest, written = deals[::-1], signed if unit == "chip" else _plain
    rows = [
        [name, _plain(totals[row]), *(written(gains[row]) for _, gains in newest)]
        for row, name in enumerate(teams or scene.names)
    ]
    heading = tr("Chips") if unit == "chip" else tr("Points")
    scene.sheet([title, heading, *(name for name, _ in newest)], rows, column=1)


def show_points(
    scene: Scene, scores: Sequence[Sequence[int]], deals: int, paused: bool, word: str = "Deal"
) -> None:
    """The sheet and the notes of a game whose `scores`, a row for each finished deal, add up."""
    totals = [sum(row[seat] for row in scores) for seat in range(len(scene.names))]
    note_totals(scene, totals)
    show_scores(scene, deal_name(len(scores), deals, paused, word), totals, numbered(scores))


def note_totals(scene: Scene, totals: Sequence[int], unit: str = "point") -> None:
    scene.notes = {seat: counted(total, unit) for seat, total in enumerate(totals)}


def numbered(deals: Iterable[Sequence[int]]) -> list[Deal]:
    return [(f"#{number}", gains) for number, gains in enumerate(deals, 1)]


def recent_deals(scene: Scene) -> list[Deal]:
    """From the last events that have a `number` and `gains`."""
    found = (e.fields for step in scene.past for e in step if "gains" in e.fields)
    return [(f"#{fields['number']}", fields["gains"]) for fields in islice(found, RECENT)][::-1]


@cached
def deal_name(finished: int, deals: int | None, paused: bool, word: str = "Deal") -> str:
    """A finished deal keeps its name while it is `paused` on show. `word` picks the template."""
    number = max(1, finished + (not paused))
    place = f"{number}/{deals}" if deals else number
    return {
        "Deal": tr("Deal {number}", number=place),
        "Round": tr("Round {number}", number=place),
        "Hand": tr("Hand {number}", number=place),
        "Bank": tr("Bank {number}", number=place),
    }[word]


def await_deal(scene: Scene) -> None:
    scene.go, scene.prompt, scene.dwell = tr("Deal"), tr("press Deal when everyone is ready"), 3


def signed(gain: int) -> str:
    return f"+{gain}" if gain > 0 else _plain(gain)


def _plain(number: int) -> str:
    return str(number).replace("-", "−")
