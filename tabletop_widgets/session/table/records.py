"""Finished games. Each is an ordinary save, with a summary that spares replaying it."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from math import inf, isfinite
from time import time as now
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

from tabletop_widgets.engine import CHANCE, Dice, Game, TabletopError, saves
from tabletop_widgets.engine.errors import SaveError
from tabletop_widgets.engine.match import Match, save_of
from tabletop_widgets.engine.seats import checked_name
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.store import Store, Stored
from tabletop_widgets.session.validation import validated

from .people import PEOPLE, Identity, identities, key_of, read_joins, write_joins

FOLDER = "records"
INDEX = "index.2.cache"  # of every `Record`, so its number changes with their fields
MAX_FACES = 20

Throws = dict[str, list[int]]  # by a die's faces, as JSON: how often each came up


class Outcome(TypedDict):
    """How one seat fared."""

    won: bool
    score: float | None
    throws: Throws
    device: NotRequired[str]  # in a room, unless it is that of whoever keeps the record


class Summary(TypedDict):
    """A save's field `record`."""

    version: Literal[1, 2]
    time: float
    title: str
    low_score_wins: bool
    seats: list[Outcome]


class Seat(NamedTuple):
    name: str
    is_bot: bool
    won: bool
    score: float | None
    throws: Throws
    device: str = ""

    @property
    def key(self) -> str:
        return key_of(self.name, self.device)


class Record(NamedTuple):
    time: float
    file: str
    game: str
    in_box: bool
    title: str
    options: str  # as JSON
    low_score_wins: bool
    seats: list[Seat]

    @property
    def own(self) -> list[int] | None:
        """The seats of the people at the keeper's device, or None if nobody played elsewhere."""
        here = [n for n, seat in enumerate(self.seats) if not (seat.device or seat.is_bot)]
        return here if any(seat.device for seat in self.seats) else None


class Listing(NamedTuple):
    records: list[Record]  # the newest first
    damaged: list[str]  # the files that cannot be read


@dataclass(frozen=True)
class Records:
    """A file for each game, so that writers never collide. Past `max_bytes` the oldest go."""

    store: Store
    max_bytes: float = inf

    @property
    def is_nearly_full(self) -> bool:
        return bool(self._beyond(0.9 * self.max_bytes))

    def _files(self) -> list[Stored]:
        return [each for each in self.store.newest("*.json") if each.name != PEOPLE]

    def _beyond(self, limit: float) -> list[str]:
        """The files for which the newer ones leave no room in so many bytes."""
        files = [file for _, file in self._files()] if limit < inf else []
        totals = accumulate(map(self.store.size, files))
        return [file for file, total in zip(files, totals) if total > limit]

    def add(self, match: Match, devices: Sequence[str] = ()) -> None:
        """Keep a finished match, in place of any earlier finish of it. Raises SaveError."""
        text = saves.encode(save_of(match)._replace(record=dict(_summary(match, devices))))
        if len(text.encode()) > self.max_bytes / 4:
            raise SaveError(tr("It is too long for the space here."))
        self.store.write(f"{_digest(match.id.encode(errors='replace'))}.json", text)
        self.store.delete(*self._beyond(self.max_bytes))

    def delete(self, files: Iterable[str]) -> None:
        self.store.delete(*files)
        left = self.people(self.listing().records)  # so that the other files forget their names too
        write_joins(self.store, ([k for k in keys if k in left] for keys in read_joins(self.store)))

    def people(self, records: list[Record]) -> dict[str, Identity]:
        """Who sat in each seat of a listing's records, by the seat's key."""
        seats = (seat for record in reversed(records) for seat in record.seats if not seat.is_bot)
        return identities({seat.key: seat.name for seat in seats}, read_joins(self.store))

    def join(self, key: str, other: str) -> None:
        """Count a person as another from now on; or with no other, part those who were joined."""
        same = read_joins(self.store)
        ours, theirs = (next((keys for keys in same if k in keys), [k]) for k in (key, other))
        rest = [keys for keys in same if keys not in (ours, theirs)]
        write_joins(self.store, [*rest, theirs + ours] if other else rest)

    def listing(self) -> Listing:
        """Every record. Only the files that have changed since the last listing are read."""
        known = self._index()
        keys = {f"{file} {time}": file for time, file in self._files()}
        found = {key: known.get(key) or self._read(file) for key, file in keys.items()}
        whole = {key: record for key, record in found.items() if record}
        if whole.keys() != known.keys():
            text = json.dumps(whole, separators=(",", ":"))
            self.store.delete(*(each.name for each in self.store.newest("index.*.cache")))
            with suppress(SaveError):
                self.store.write(INDEX, f"{_digest(text.encode())} {text}")
        return Listing(
            sorted(whole.values(), reverse=True), [keys[key] for key in found if key not in whole]
        )

    def _index(self) -> dict[str, Record]:
        try:
            checksum, _, text = (self.store.folder / INDEX).read_bytes().partition(b" ")
        except OSError:
            return {}
        rows = json.loads(text) if checksum == _digest(text).encode() else {}
        return {
            key: Record._make([*row[:-1], [*map(Seat._make, row[-1])]]) for key, row in rows.items()
        }

    def _read(self, file: str) -> Record | None:
        try:
            save = saves.decode(self.store.read(file))
            summary = validated(save.record, Summary)
            seats = [
                Seat(checked_name(player.name), player.is_bot, **outcome)
                for player, outcome in zip(save.players, summary["seats"], strict=True)
            ]
        except (TabletopError, ValueError):
            return None
        about = save.game, save.in_box, summary["title"], json.dumps(save.options, sort_keys=True)
        return Record(summary["time"], file, *about, summary["low_score_wins"], seats)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _summary(match: Match, devices: Sequence[str]) -> Summary:
    result, game = match.result, match.game
    assert result
    seats = [
        Outcome(
            won=seat in result.winners,
            score=_number(result.scores[seat]) if result.scores else None,
            throws=throws,
            device=devices[seat] if devices else "",
        )
        for seat, throws in enumerate(_throws(match))
    ]
    is_low = result.low_score_wins or game.low_score_wins
    return Summary(version=2, time=now(), title=game.title, low_score_wins=is_low, seats=seats)


def _number(score: Any) -> float | None:
    """Any real number as one that JSON holds."""
    with suppress(OverflowError):
        if isfinite(score):
            return int(score) if score == int(score) else float(score)
    return None


def _throws(match: Match) -> list[Throws]:
    """Each seat's throws of fair dice. Where throws may have been typed in, none count."""
    game, mover = match.game, CHANCE
    thrown: list[Throws] = [{} for _ in match.players]
    for index, step in enumerate(() if match.manual else match.history):
        state = match.state_at(index)
        dice = game.chance(state) if step.turn == CHANCE else None
        if type(dice) is Dice and _is_plain(dice):
            # A table does not wait for a throw that follows a move, so `thrower` may name nobody.
            seats = game.thrower(state), Game.thrower(game, state), mover
            if (seat := next((s for s in seats if s in range(game.players)), None)) is not None:
                die = json.dumps([getattr(face, "template", str(face)) for face in dice.faces])
                counts = thrown[seat].setdefault(die, [0] * len(dice.faces))
                for face in _shown(dice, step.text):
                    counts[dice.faces.index(face)] += 1
        mover = step.turn
    return thrown


def _is_plain(dice: Dice) -> bool:
    """Has each a few faces, all different and equally likely?"""
    return not dice.weights and 1 < len(dice.faces) == len({*dice.faces[:MAX_FACES]})


def _shown(dice: Dice, text: str) -> tuple[Any, ...]:
    try:
        return dice.parse(text)
    except TabletopError:  # a user's faces may be spelt with spaces
        return ()
