"""Each table keeps its unfinished match in a file of its own, so two notebooks never collide."""

import json
import os
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import inf
from pathlib import Path
from secrets import token_hex
from time import time as now
from typing import Literal, NamedTuple

from tabletop_widgets import processes
from tabletop_widgets.engine import OVER, Game, saves
from tabletop_widgets.engine.errors import SaveError, reason
from tabletop_widgets.engine.match import Match, dumps
from tabletop_widgets.i18n import joined, tr
from tabletop_widgets.session.roster import digest
from tabletop_widgets.session.store import Store

from .records import FOLDER, Records

MAX_AUTOSAVES = 200  # that are listed, that stay dismissed, and that a visitor may have
MAX_VISITORS = 10_000  # browsers that have unfinished games on a served page
VISITOR_RECORDS = 2_000_000  # bytes
ABANDONED = 180 * 24 * 3600  # seconds after which a visitor's games may give way to a newcomer's

SAVE, DISMISSED = ".json", ".dismissed"
OPEN = ".open"  # beside a game that a table has open; it names that table's process
ROOM = ".room"  # beside a game that is played on several devices
BETWEEN = "between.games"  # begins the name of a room's file that has no game beside it


class MatchFiles(NamedTuple):
    """One match's autosave and the files beside it, whose names differ only in their suffix."""

    store: Store
    stem: str

    @property
    def path(self) -> Path:
        """Where the autosave is, for a message to its user."""
        return self.store.folder / (self.stem + SAVE)

    def has(self, suffix: str) -> bool:
        return self.stem + suffix in self.store

    def read(self, suffix: str) -> bytes:
        return self.store.read(self.stem + suffix)

    def write(self, suffix: str, text: str) -> None:
        self.store.write(self.stem + suffix, text)

    def rename(self, suffix: str, new_suffix: str) -> None:
        self.store.move(self.stem + suffix, self.store, self.stem + new_suffix)

    def delete(self, *suffixes: str) -> None:
        self.store.delete(*(self.stem + suffix for suffix in suffixes))

    def mark_open(self, is_shown: bool) -> None:
        with suppress(SaveError):
            self.write(OPEN, json.dumps([*processes.identity(), is_shown]))


class Unfinished(NamedTuple):
    """An autosave that was found in a store."""

    files: MatchFiles
    time: float
    save: saves.Save | None
    fault: str = ""  # why there is no save

    @property
    def open_in(self) -> Literal["this process", "another process"] | None:
        """Where a live table has it. In this process, only a table that is on show counts."""
        try:
            pid, mark, is_shown = json.loads(self.files.read(OPEN))
            if not processes.is_alive(pid, mark):
                return None
        except (SaveError, ValueError, TypeError):
            return None
        return "another process" if pid != os.getpid() else "this process" if is_shown else None

    @property
    def has_room(self) -> bool:
        return self.files.has(ROOM)

    def dismiss(self) -> None:
        with suppress(FileNotFoundError):
            self.files.rename(SAVE, DISMISSED)

    def restore(self) -> None:
        if not self.files.has(SAVE):  # or its table has played on, and saved it again
            self.files.rename(DISMISSED, SAVE)


@dataclass(frozen=True)
class Autosaves:
    """The unfinished games in a store. On a `shared` server, each visitor has a part of it."""

    root: Store
    shared: bool = False
    visitor: str = field(default_factory=token_hex)  # until a page says whose it is, nobody's
    max_records: float = inf  # bytes
    in_a_lesson: bool = False  # where finished games are not counted
    keeps_finished: bool = False

    @property
    def records(self) -> Records:
        limit = VISITOR_RECORDS if self.shared else self.max_records
        return Records(self.store.within(FOLDER), limit)

    @property
    def store(self) -> Store:
        return self._visitors.within(self.visitor) if self.shared else self.root

    def of(self, visitor: str) -> "Autosaves":
        """The part of the store that is kept for a visitor, as `visitor_id` names them."""
        return replace(self, shared=True, visitor=visitor)

    @property
    def _visitors(self) -> Store:
        return self.root.within("visitors")

    def of_hosts(self) -> list["Autosaves"]:
        """The autosaves of each visitor who has a room."""
        names = {name.partition("/")[0] for _, name in self._visitors.newest(f"*/*{ROOM}")}
        return list(map(self.of, sorted(names)))

    def unfinished(self, game: Game | None = None) -> Iterator[Unfinished]:
        """The newest autosaves of one game, or of all. Damaged ones are among them."""
        pattern = f"{_prefix(game.id) if game else '*'}-*{SAVE}"
        for time, name in self.store.newest(pattern)[:MAX_AUTOSAVES]:
            files = MatchFiles(self.store, name.removesuffix(SAVE))
            try:
                save = saves.decode(files.read(SAVE))
            except SaveError as error:
                if files.has(SAVE):
                    yield Unfinished(files, time, None, reason(error))
            else:
                if game is None or (save.game, save.in_box) == saves.identity(game):
                    yield Unfinished(files, time, save)

    def between_games(self) -> Iterator[Unfinished]:
        """The files of rooms that have no game under way, and so no save."""
        for time, name in self.store.newest(f"{BETWEEN}-*{ROOM}"):
            yield Unfinished(MatchFiles(self.store, name.removesuffix(ROOM)), time, None)

    def admit(self) -> None:
        """Prepare for a visitor's first file. Raises SaveError if the server is full."""
        if self.visitor not in self._visitors:
            _make_room_for_a_visitor(self._visitors)

    def make_room(self) -> None:
        """Prepare for one more game. Raises SaveError rather than delete one that is wanted."""
        store = self.store
        if self.shared:
            if not (games := store.newest(f"*{SAVE}")):
                _make_room_for_a_visitor(self._visitors)
            if len(games) >= MAX_AUTOSAVES:
                raise SaveError(tr("You have too many unfinished games. Dismiss one in the lobby."))
        for _, name in store.newest(f"*{DISMISSED}")[MAX_AUTOSAVES:]:
            MatchFiles(store, name.removesuffix(DISMISSED)).delete(DISMISSED, OPEN, ROOM)
        store.sweep()


def visitor_id(secret: str) -> str:
    """The name of a browser's folder. Others may see it, since it does not give the secret away."""
    return digest(secret[:200])[:32]


def _make_room_for_a_visitor(visitors: Store) -> None:
    """At the limit, forget those who have no unfinished game, or who left theirs long ago.

    Of those, one who has records goes only if the place is needed, the longest away first.
    """
    if (count := len(everyone := visitors.newest("*"))) < MAX_VISITORS:
        return
    games = visitors.newest(f"*/*{SAVE}")
    playing = {name.partition("/")[0] for time, name in games if time > now() - ABANDONED}
    recorded = {name.partition("/")[0] for _, name in visitors.newest(f"*/{FOLDER}")}
    # In a folder that changed in the last minute, a first game may be on its way in.
    idle = [name for time, name in everyone[::-1] if name not in playing and time < now() - 60]
    for name in sorted(idle, key=recorded.__contains__):
        if name not in recorded or count >= MAX_VISITORS:
            visitors.within(name).erase()
            count -= 1
    if len(playing) >= MAX_VISITORS:
        raise SaveError(tr("This server has no room for more unfinished games."))


def _prefix(id: str) -> str:
    return "".join(c if c.isascii() and c.isalnum() else "_" for c in id[:40])


def _leads_to(earlier: saves.Save, later: saves.Save) -> bool:
    steps = later.steps[: len(earlier.steps)]
    return earlier == later._replace(steps=steps, ending=None, id=earlier.id and later.id)


class Autosave:
    """The file that one table writes."""

    def __init__(self, game: Game, autosaves: Autosaves) -> None:
        self.files = MatchFiles(autosaves.store, f"{_prefix(game.id)}-{uuid.uuid4().hex[:12]}")
        self.exists = False
        self._autosaves = autosaves
        self._is_shown: bool | None = False  # None once its table has let go

    def take_over(self, resumed: MatchFiles) -> None:
        """Go on in the file of a resumed match, which is then offered to nobody else."""
        with suppress(OSError):
            resumed.store.move(resumed.stem + SAVE, self.files.store, self.files.stem + SAVE)
            self.exists = True
            resumed.delete(OPEN, ROOM)
            self._mark()

    def keep(self, match: Match) -> str:
        """Bring the file up to date. Returns a warning for the player if that fails."""
        try:
            is_done_with = match.turn == OVER and not self._autosaves.keeps_finished
            self._finish(match) if is_done_with else self._write(match)
        except SaveError as error:
            return joined(
                [tr("This game is not being autosaved; press Save to keep it."), reason(error)]
            )
        return ""

    def discard(self) -> None:
        self.exists = False
        self.files.delete(SAVE, OPEN, ROOM)

    def hold(self, is_shown: bool) -> None:
        """Tell other tables that this game is open here, and whether it is on show."""
        if is_shown != self._is_shown:
            self._is_shown = is_shown
            self._mark()

    def release(self) -> None:
        """Let any other table resume this game."""
        self._is_shown = None
        self._mark()

    def _mark(self) -> None:
        if self._is_shown is None:
            self.files.delete(OPEN)
        elif self.exists:
            self.files.mark_open(self._is_shown)

    def _finish(self, match: Match) -> None:
        """Delete this file, and any of the same game that was left when it was saved and opened."""
        self.discard()
        with suppress(SaveError):
            whole = saves.decode(dumps(match).encode())
            for found in self._autosaves.unfinished(match.game):
                if found.save and _leads_to(found.save, whole) and not found.open_in:
                    found.files.delete(SAVE, OPEN, ROOM)

    def _write(self, match: Match) -> None:
        if is_new := not self.exists:
            self._autosaves.make_room()
        self.files.write(SAVE, dumps(match))
        self.exists = True
        if is_new:
            self._mark()
