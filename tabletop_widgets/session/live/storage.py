"""A live class on disk: a file for the class, and one for each person. See `docs/files.md`."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from time import strftime, time

from tabletop_widgets import processes
from tabletop_widgets.engine import TabletopError, saves
from tabletop_widgets.session.protocol import Json, field

FORMAT, VERSION = "tabletop-widgets class", 1
MAX_CLASSES = 200  # older ones are deleted


class ClassFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._owner = processes.identity()

    @classmethod
    def new(cls, root: Path) -> "ClassFolder":
        for old in sorted(root.glob("*/class.json"), key=os.path.getmtime)[: 1 - MAX_CLASSES]:
            shutil.rmtree(old.parent, ignore_errors=True)
        return cls(root / f"{strftime('%Y-%m-%d-%H%M')}-{token_hex(3)}")

    def write(self, name: str, content: Json) -> None:
        self.path.mkdir(0o700, parents=True, exist_ok=True)
        record = {"format": FORMAT, "version": VERSION} | content
        saves.store(self.path / f"{name}.json", json.dumps(record))

    def write_class(self, content: Json, is_open: bool) -> None:
        self.write("class", content | {"owner": self._owner if is_open else None})

    def read(self, name: str) -> Json | None:
        with suppress(TabletopError, ValueError, RecursionError):
            record: Json = json.loads(saves.read(self.path / f"{name}.json"))
            if (field(record, "format", str), field(record, "version", int)) == (FORMAT, VERSION):
                return record
        return None

    def people(self) -> Iterator[Json]:
        return filter(None, (self.read(path.stem) for path in self.path.glob("person-*.json")))


def cut_off(root: Path, lesson: str, seconds: float) -> ClassFolder | None:
    """The latest class for this lesson that was neither ended nor is still running."""
    for path in sorted(root.glob("*/"), key=os.path.getmtime, reverse=True):
        if os.path.getmtime(path) < time() - seconds:
            break
        record = (folder := ClassFolder(path)).read("class") or {}
        if record.get("lesson") == lesson and not (record.get("ended") or _is_live(record)):
            return folder
    return None


def _is_live(record: Json) -> bool:
    with suppress(TypeError, ValueError, KeyError):
        return processes.is_alive(*record["owner"])
    return False
