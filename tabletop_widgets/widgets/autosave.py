"""Each table keeps its unfinished match in a file of its own, so two notebooks never collide."""

import uuid
from contextlib import suppress
from pathlib import Path
from time import time as now
from typing import NamedTuple

from ..engine import OVER, Game, saves
from ..engine.errors import SaveError
from ..engine.match import Match
from ..folders import autosaves as folder

KEPT = 200  # autosaves, enough for a class on one server; older ones are deleted


class Unfinished(NamedTuple):
    path: Path
    time: float
    save: saves.Save


def _prefix(id: str) -> str:
    return "".join(c if c.isascii() and c.isalnum() else "_" for c in id[:40])


class Autosave:
    def __init__(self, game: Game, replaces: Path | None = None) -> None:
        """A resumed match `replaces` the file it came from, once it has one of its own."""
        self.path = folder() / f"{_prefix(game.id)}-{uuid.uuid4().hex[:12]}.json"
        self._replaces, self._written = replaces, False

    def keep(self, match: Match) -> str:
        """Bring the file up to date. Returns a warning for the player if that fails."""
        try:
            if match.turn == OVER:
                self.path.unlink(missing_ok=True)
            else:
                self._write(match)
            if self._replaces:
                self._replaces.unlink(missing_ok=True)
                self._replaces = None
        except (OSError, SaveError) as error:
            return f"This game is not being autosaved; press Save to keep it. {error}"
        return ""

    def _write(self, match: Match) -> None:
        if not self._written:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            for _, old in _newest_first("*")[KEPT - 1 :]:
                old.unlink(missing_ok=True)
            _sweep()
        self._written = False  # so that a folder that has gone is made again
        saves.write(self.path, match._dumps(), durable=False)
        self._written = True


def _sweep() -> None:
    """A kernel that is killed in the middle of a save leaves its unfinished file behind."""
    for spare in folder().glob(f"{saves.SPARE}*"):
        with suppress(OSError):
            if spare.stat().st_mtime < now() - 3600:
                spare.unlink()


def _newest_first(prefix: str) -> list[tuple[float, Path]]:
    found = []
    with suppress(OSError):
        for path in folder().glob(f"{prefix}-*.json"):
            with suppress(OSError):  # another kernel may have just removed it
                found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def unfinished(game: Game | None = None, limit: int = 1) -> list[Unfinished]:
    """The newest autosaves of one game, or of any in the box."""
    found: list[Unfinished] = []
    for time, path in _newest_first(_prefix(game.id) if game else "*"):
        with suppress(SaveError):
            save = saves.decode(saves.read(path))
            if (save.game, save.in_box) == saves.identity(game) if game else save.in_box:
                found.append(Unfinished(path, time, save))
        if len(found) == limit:
            break
    return found
