"""`tw.records`: the finished games, as a frame."""

import warnings
from typing import TYPE_CHECKING

from tabletop_widgets.i18n import listed
from tabletop_widgets.session.table.records import Seat

from .table import autosaves

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = {
    "time": float,
    "game": str,
    "player": str,
    "bot": bool,
    "won": bool,
    "score": float,
    "path": str,
}


def records() -> "pd.DataFrame":
    """A row for each seat of each game that a person has finished at a table, the oldest first.

    `player` is as in Records, where a second Ann is "Ann (2)".
    `time` is in UTC, `score` is NaN where there was none, and `tw.resume(path)` opens the game.

    >>> list(tw.records())
    ['time', 'game', 'player', 'bot', 'won', 'score', 'path']
    """
    import pandas as pd

    kept = autosaves().records
    found, damaged = kept.listing()
    if damaged:
        warnings.warn(
            f"These files in {kept.store.folder} cannot be read, and are left out: "
            f"{listed(damaged)}.",
            stacklevel=2,
        )
    people = kept.people(found)

    def name(seat: Seat) -> str:
        return seat.name if seat.is_bot else people[seat.key].name

    paths = ((record, str(kept.store.folder / record.file)) for record in reversed(found))
    rows = [
        (record.time, record.game, name(seat), seat.is_bot, seat.won, seat.score, path)
        for record, path in paths
        for seat in record.seats
    ]
    frame = pd.DataFrame(rows, columns=[*COLUMNS]).astype(COLUMNS)
    return frame.assign(time=pd.to_datetime(frame["time"], unit="s", utc=True).dt.floor("s"))
