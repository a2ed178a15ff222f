"""Each table keeps its unfinished match in a file of its own, so two notebooks never collide."""

import hashlib
import json
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from secrets import token_hex
from time import time as now
from typing import Literal, NamedTuple

from tabletop_widgets import processes
from tabletop_widgets.engine import OVER, Game, saves
from tabletop_widgets.engine.errors import SaveError, reason
from tabletop_widgets.engine.match import Match, dumps
from tabletop_widgets.i18n import joined, tr

MAX_AUTOSAVES = 200  # in one folder; older ones are deleted
VISITORS = 2000  # folders on a served page, one for each browser

# A table that has a game open says so in a file beside it, which names its process.
OPEN, DISMISSED = ".open", ".dismissed"
ROOM = ".room"  # beside the autosave of a game that is played on several devices


class Unfinished(NamedTuple):
    path: Path
    time: float
    save: saves.Save | None
    fault: str = ""  # why there is no save

    @property
    def open_in(self) -> Literal["this process", "another process"] | None:
        """Where a live table has it. In this process, only a table that is on show counts."""
        try:
            pid, started, is_shown = json.loads(self.path.with_suffix(OPEN).read_bytes())
            if not processes.is_alive(pid, started):
                return None
        except (OSError, ValueError, TypeError):
            return None
        return "another process" if pid != os.getpid() else "this process" if is_shown else None

    @property
    def has_room(self) -> bool:
        return self.path.with_suffix(ROOM).exists()

    def dismiss(self) -> None:
        with suppress(FileNotFoundError):
            self.path.replace(self.path.with_suffix(DISMISSED))

    def restore(self) -> None:
        if not self.path.exists():  # or its table has played on, and saved it again
            self.path.with_suffix(DISMISSED).replace(self.path)


@dataclass(frozen=True)
class Autosaves:
    """A folder of unfinished games. On a `shared` server, each visitor has one inside it."""

    root: Path
    shared: bool = False
    visitor: str = field(default_factory=token_hex)  # until a page says whose it is, nobody's

    @property
    def folder(self) -> Path:
        own = hashlib.sha256(self.visitor.encode(errors="replace")).hexdigest()[:32]
        return self.root / "visitors" / own if self.shared else self.root

    def unfinished(self, game: Game | None = None) -> Iterator[Unfinished]:
        """The autosaves of one game, or of all, newest first. Damaged ones are among them."""
        for time, path in _newest_first(self.folder, f"{_prefix(game.id) if game else '*'}-*.json"):
            try:
                save = saves.decode(saves.read(path))
            except SaveError as error:
                if path.exists():
                    yield Unfinished(path, time, None, reason(error))
            else:
                if game is None or (save.game, save.in_box) == saves.identity(game):
                    yield Unfinished(path, time, save)


def _prefix(id: str) -> str:
    return "".join(c if c.isascii() and c.isalnum() else "_" for c in id[:40])


class Autosave:
    def __init__(self, game: Game, place: Path) -> None:
        self.path = place / f"{_prefix(game.id)}-{uuid.uuid4().hex[:12]}.json"
        self.exists = False
        self._is_shown: bool | None = False  # None once its table has let go

    def take_over(self, earlier: Path) -> None:
        """Go on in the file of a resumed match, which is then offered to nobody else."""
        with suppress(OSError):
            earlier.replace(self.path)
            self.exists = True
            _remove(earlier)
            self._mark()

    def keep(self, match: Match) -> str:
        """Bring the file up to date. Returns a warning for the player if that fails."""
        try:
            self.discard() if match.turn == OVER else self._write(match)
        except (OSError, SaveError) as error:
            return joined(
                [tr("This game is not being autosaved; press Save to keep it."), reason(error)]
            )
        return ""

    def discard(self) -> None:
        self.exists = False
        with suppress(OSError):
            _remove(self.path)

    def hold(self, is_shown: bool) -> None:
        if is_shown != self._is_shown:
            self._is_shown = is_shown
            self._mark()

    def release(self) -> None:
        self._is_shown = None
        self._mark()

    def _mark(self) -> None:
        marker = self.path.with_suffix(OPEN)
        with suppress(OSError):
            if self._is_shown is None:
                marker.unlink()
            elif self.exists:
                marker.write_text(json.dumps([*processes.identity(), self._is_shown]))

    def _write(self, match: Match) -> None:
        if is_new := not self.exists:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            _prune(self.path.parent)
        self.exists = False  # so that a folder that has gone is made again
        saves.store(self.path, dumps(match))
        self.exists = True
        if is_new:
            self._mark()


def _remove(path: Path) -> None:
    for each in path, path.with_suffix(OPEN), path.with_suffix(ROOM):
        each.unlink(missing_ok=True)


def _prune(place: Path) -> None:
    if len(os.listdir(place)) >= MAX_AUTOSAVES:
        for pattern in "*.json", f"*{DISMISSED}":
            for _, old in _newest_first(place, pattern)[MAX_AUTOSAVES - 1 :]:
                _remove(old)
    for _, old in (
        _newest_first(place.parent, "*")[VISITORS:] if place.parent.name == "visitors" else ()
    ):
        shutil.rmtree(old, ignore_errors=True)
    # A kernel that is killed in the middle of a save leaves its unfinished file behind.
    for time, spare in _newest_first(place, f"{saves.SPARE}*"):
        if time < now() - 3600:
            spare.unlink(missing_ok=True)


def _newest_first(place: Path, pattern: str) -> list[tuple[float, Path]]:
    found = []
    with suppress(OSError):
        for path in place.glob(pattern):
            with suppress(OSError):  # another kernel may have just removed it
                found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)
