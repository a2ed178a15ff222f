"""A block of a lesson, whose work the student's own browser keeps.

The server's disk will not do: on Binder it vanishes, and tablets that share a server share it.
Each frame carries a record of the work. The page stores it, and hands it back to a new kernel.
"""

import base64
import hashlib
import json
from collections.abc import Callable
from typing import Any, Literal
from weakref import WeakValueDictionary

from tabletop_widgets.classroom.files import exports
from tabletop_widgets.engine import SetupError, TabletopError
from tabletop_widgets.engine.errors import SaveError, reason
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.protocol import Client, Json, Reply, Role, Session, field, on

VERSION = 1
MAX_RECORD = 4_000_000  # characters
UNDOS = 50
LEARNERS: tuple[Role, ...] = ("student", "host")

# Who decides whether an answer shows: the student; or a teacher, who has kept it back or shown it.
Release = Literal["free", "kept", "shown"]
Desk = WeakValueDictionary[str, "Block"]  # one student's blocks, by key


class Block(Session):
    is_students_work = True

    def __init__(self, desk: Desk, kind: str, *about: Any, id: str | None = None) -> None:
        """Blocks that are `about` the same thing, or have the same id, share their work."""
        super().__init__()
        id = id or hashlib.sha256(json.dumps(about).encode()).hexdigest()[:16]
        self.desk, self.kind, self.key, self._serial = desk, kind, f"{kind}/{id}", 0
        self._cleared: Json | None = None  # what Clear my work took away
        self.teacher: Callable[[], Release] = lambda: "free"
        self._forget()
        desk[self.key] = self

    @property
    def release(self) -> Release:
        return self.teacher()

    def _shows_answer(self, is_asked: bool) -> bool:
        return self.release == "shown" or (self.release == "free" and is_asked)

    def _must_be_free(self) -> None:
        if self.release == "kept":
            raise SetupError(tr("Your teacher will show the answer."))

    def _forget(self) -> None:
        """Begin with no work."""
        raise NotImplementedError

    def _view(self) -> Json:
        """What the page shows."""
        raise NotImplementedError

    def _record(self) -> Json:
        raise NotImplementedError

    def _restore(self, record: Json) -> None:
        """Take up a record, all of it or none."""
        raise NotImplementedError

    def sheets(self) -> dict[str, list[list[Any]]]:
        """Its rows in the student's download, by sheet."""
        return {}

    def clear(self) -> None:
        before = self._record()
        self._forget()
        self._cleared = before if before != self._record() else self._cleared
        self._serial += 1
        self._redraw()

    def unclear(self) -> None:
        if self._cleared:
            self._restore(self._cleared)
            self._serial, self._cleared = self._serial + 1, None
            self._redraw()

    def _frame(self, client: Client) -> Json:
        record = {"version": VERSION, "serial": self._serial} | self._record()
        record |= {"cleared": self._cleared} if self._cleared else {}
        about = {"kind": self.kind, "key": self.key, "serial": self._serial}
        about["locked"] = self.release != "free"
        return self._view() | about | {"record": json.dumps(record), "cleared": bool(self._cleared)}

    def _answer(self, client: Client, message: Json) -> Reply:
        before, serial = self._record(), self._serial
        try:
            return super()._answer(client, message) or {}
        finally:
            if self._serial == serial and self._record() != before:
                self._serial, self._cleared = serial + 1, None
            self._redraw()

    @on("keep", *LEARNERS)
    def _keep(self, client: Client, message: Json) -> None:
        """The page has newer work than this kernel: from before a restart, or another tab."""
        text = field(message, "record", str)
        try:
            record: Any = json.loads(text) if len(text) <= MAX_RECORD else None
            if field(record, "version", int) > VERSION:
                raise SaveError(tr("it is from a newer Tabletop Widgets."))
            if (serial := field(record, "serial", int)) > self._serial:
                self._restore(record)
                self._serial, self._cleared = serial, field(record, "cleared", dict, type(None))
        except (TabletopError, ValueError, TypeError, RecursionError) as error:
            is_ours = isinstance(error, SaveError)
            why = reason(error) if is_ours else tr("it is damaged, or the task changed.")
            raise SaveError(
                tr("Your earlier work cannot be brought back: {why}", why=why)
            ) from None

    @on("download", *LEARNERS)
    def _download(self, client: Client, message: Json) -> Reply:
        sheets: dict[str, list[Any]] = {"results": [exports.RESULTS], "answers": [exports.ANSWERS]}
        for block in list(self.desk.values()):
            for name, rows in block.sheets().items():
                sheets[name] += rows
        return download("my-work.xlsx", exports.xlsx_file(sheets))

    @on("clear", *LEARNERS)
    def _clear(self, client: Client, message: Json) -> None:
        """For the next student at this computer. The class's results are not theirs to clear."""
        for block in [block for block in self.desk.values() if block.is_students_work]:
            block.clear()

    @on("unclear", *LEARNERS)
    def _unclear(self, client: Client, message: Json) -> None:
        for block in list(self.desk.values()):
            block.unclear()


def download(name: str, content: bytes) -> Reply:
    return {"file": {"name": name, "base64": base64.b64encode(content).decode()}}
