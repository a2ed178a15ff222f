"""The Python in a site's web worker. `js/src/entries/worker.ts` passes it the page's messages."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from importlib import invalidate_caches
from pathlib import Path
from typing import Any

from tabletop_widgets.engine.errors import language_of
from tabletop_widgets.i18n import Language, tr, translated
from tabletop_widgets.session.lobby.game_files import games_in
from tabletop_widgets.session.lobby.session import LobbySession
from tabletop_widgets.session.protocol import Client, Delivery, Json
from tabletop_widgets.session.store import Store
from tabletop_widgets.session.table.autosave import DISMISSED, Autosaves
from tabletop_widgets.session.table.records import FOLDER
from tabletop_widgets.session.table.session import TableSession
from tabletop_widgets.session.table.table import BesideTheBox
from tabletop_widgets.session.wire import Wire

from .libraries import COMPILED, NAMES, Finder, Wanted

MAX_RECORDS = 1_000_000  # bytes, of the five million that a browser stores for a site
GAME_FILES = Path(__file__).with_name("own")  # the builder packs the host's files here
Stamps = dict[str, tuple[int, int]]  # by file: when it was written, and its size


class SoloLobby:
    def __init__(self, folder: Path | None, language: Language, games: BesideTheBox | None) -> None:
        self.client = Client("host", None, language)
        kept = Autosaves(Store(folder), max_records=MAX_RECORDS) if folder else None
        self.session = LobbySession(kept, games=games)
        self.sessions = [self.session]

    def opening(self) -> list[Delivery]:
        self.session.refresh()
        return self.session.join(self.client)

    def refresh(self) -> list[Delivery]:
        """List the unfinished games again, if the gallery is showing."""
        if not self.session.table.has_match:
            self.session.refresh()
            self.session.redraw()
        return self.session.frames()

    def handle(self, message: Any, buffers: Sequence[bytes]) -> list[Delivery]:
        return self.session.handle(self.client, message, buffers)


class Worker:
    """Each method returns JSON: what the page is `told`, and the `files` that it is to keep.

    If a `library` is named, it is to be loaded, and the message given again.
    """

    def __init__(self, folder: str, setup: str) -> None:
        given = json.loads(setup)
        self.folder, self.language = Path(folder), language_of(given["language"])
        self.wire, self.finder, self._named = Wire(), Finder(), {""}
        self._records: tuple[object, Stamps] = None, {}  # their folder's state, and their stamps
        self._store(given["files"])
        self._lesson, self._name = given["lesson"], given["page"]
        self.page: Any = None

    def _open(self) -> list[Delivery]:
        """A host's file may import a library, so this too is work that can be done again."""
        if self._lesson is not None:
            from .lesson import SoloLesson

            self.page = SoloLesson(self._lesson, self._name, self.folder, self.language)
        else:
            games = games_in(sorted(GAME_FILES.rglob("*.[pP][yY]")))
            self.page = SoloLobby(self.folder, self.language, games)
        return list(self.page.opening())

    def _store(self, files: Json) -> None:
        for name, file in files.items():
            path = self.folder / name
            if file is None:
                path.unlink(missing_ok=True)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(file[0], encoding="utf-8")
                os.utime(path, (file[1], file[1]))
        self._stamps = self._listing()

    def store(self, files: str) -> str:
        """Take the autosaves that other tabs have changed. None is one that has gone."""
        self._store(json.loads(files))
        return json.dumps({"told": list(map(self.wire.told, self.page.refresh()))})

    def _listing(self) -> Stamps:
        """It is made at every press, so it skips the many records until their folder changes."""
        records = self.folder / FOLDER
        state = records.exists() and (records.stat().st_mtime_ns, os.listdir(records))
        if state != self._records[0]:
            self._records = state, self._stamped(records.glob("*"))
        others = [path for path in self.folder.glob("*") if path != records]
        inner = (path for folder in others for path in folder.glob("*"))
        return self._stamped([*others, *inner]) | self._records[1]

    def _stamped(self, paths: Iterable[Path]) -> Stamps:
        return {
            p.relative_to(self.folder).as_posix(): ((stat := p.stat()).st_mtime_ns, stat.st_size)
            for p in paths
            if p.suffix in (".json", DISMISSED)
        }

    def _changed_files(self) -> Json:
        """None stands for a file that has gone."""
        before, self._stamps = self._stamps, self._listing()
        changed = (name for name, stamp in self._stamps.items() if stamp != before.get(name))
        return dict.fromkeys(before.keys() - self._stamps.keys()) | {
            name: ((self.folder / name).read_text(encoding="utf-8"), self._stamps[name][0] / 1e9)
            for name in changed
        }

    def receive(self, text: str | None = None) -> str:
        """With no message, it gives the first frames."""
        if self.finder.wanted:
            invalidate_caches()
        self.finder.wanted = self.finder.missing = ""
        sys.meta_path.append(self.finder)
        try:
            deliveries = self.page.handle(*self.wire.read(text)) if text else self._open()
        except Wanted:
            self._drop_work()
            module = self.finder.wanted
            return json.dumps({"library": [module, NAMES[module], module in COMPILED]})
        finally:
            sys.meta_path.remove(self.finder)
        told = [*map(self.wire.told, deliveries), *self._apology(deliveries)]
        return json.dumps({"told": told, "files": self._changed_files()}, separators=(",", ":"))

    def _drop_work(self) -> None:
        for session in self.page.sessions if self.page else ():
            if isinstance(session, TableSession | LobbySession):
                for client in session.clients:
                    session.table.drop_work(client)

    def _apology(self, deliveries: list[Delivery]) -> list[Json]:
        """Once, if a bot has done without a library. Other work reports that itself."""
        missing = self.finder.missing
        if missing in self._named or any(each.kind == "reply" for each in deliveries):
            return []
        self._named.add(missing)
        words = tr("{library} could not be loaded, so the bots play more simply.", library=missing)
        reply = {"to": "all", "notice": translated(words, self.language), "lasting": True}
        return [{"reply": reply, "block": deliveries[0].content.get("block")}]
