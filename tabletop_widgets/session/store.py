"""Where sessions keep things. A session is given its store, and never finds one for itself."""

import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from glob import iglob
from pathlib import Path
from time import time
from typing import NamedTuple

from tabletop_widgets.engine import saves


class Stored(NamedTuple):
    time: float  # when it was last written
    name: str


@dataclass(frozen=True)
class Store:
    """Private files by name, in a folder that is made when it is first written to."""

    folder: Path

    def within(self, name: str) -> "Store":
        """A store of its own inside this one."""
        return Store(self.folder / name)

    def __contains__(self, name: str) -> bool:
        return (self.folder / name).exists()

    def newest(self, pattern: str) -> list[Stored]:
        """The files whose names match a glob pattern, the last written first."""
        found = []
        for name in iglob(pattern, root_dir=self.folder, include_hidden=True):
            with suppress(OSError):  # another process may have just removed it
                changed = os.stat(f"{self.folder}/{name}").st_mtime
                found.append(Stored(changed, name.replace(os.sep, "/")))
        return sorted(found, reverse=True)

    def size(self, name: str) -> int:
        """A file's length in bytes, or 0 if it has gone."""
        with suppress(OSError):
            return (self.folder / name).stat().st_size
        return 0

    def read(self, name: str) -> bytes:
        """Read a file. Raises SaveError if it is missing, unreadable or too large."""
        return saves.read(self.folder / name)

    def write(self, name: str, text: str) -> None:
        """Replace a file in one move, so that a crash leaves it whole. Raises SaveError."""
        with suppress(OSError):  # then the write fails too, and says why
            self.path(name)
        saves.store(self.folder / name, text)

    def path(self, name: str) -> Path:
        """A place for a file that a library writes, such as a database. Raises OSError."""
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        return self.folder / name

    def move(self, name: str, store: "Store", new_name: str) -> None:
        """Move a file. Raises OSError, so of two processes that claim it, only one succeeds."""
        (self.folder / name).replace(store.path(new_name))

    def delete(self, *names: str) -> None:
        """Remove these files, as far as they exist and can be removed."""
        for name in names:
            with suppress(OSError):
                (self.folder / name).unlink()

    def erase(self) -> None:
        """Remove the folder and all that it holds."""
        shutil.rmtree(self.folder, ignore_errors=True)

    def sweep(self) -> None:
        """Remove what processes left behind when they were killed in the middle of a write."""
        spares = self.newest(f"{saves.TEMPORARY}*")
        self.delete(*(spare.name for spare in spares if spare.time < time() - 3600))
