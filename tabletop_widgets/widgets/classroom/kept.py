"""A widget whose work the student's own browser keeps.

The server's disk will not do: on Binder it vanishes, and tablets that share a server share it.
Each frame carries a record of the work. The page stores it, and hands it back to a new kernel.
"""

import base64
import hashlib
import json
from collections.abc import Sequence
from typing import Any
from weakref import WeakValueDictionary

from ...classroom import exports
from ...engine import TabletopError
from ...engine.errors import SaveError
from ..base import Reply, Talker, bundled
from ..messages import field

VERSION = 1
MAX_RECORD = 4_000_000  # characters
UNDOS = 50

_LIVE: "WeakValueDictionary[str, Kept]" = WeakValueDictionary()


class Kept(Talker):
    _esm, _css = bundled("classroom.js"), bundled("classroom.css")

    _is_students_work = True

    def __init__(self, kind: str, *about: Any, id: str | None = None) -> None:
        """Widgets that are `about` the same thing, or have the same id, share their work."""
        id = id or hashlib.sha256(json.dumps(about).encode()).hexdigest()[:16]
        self._kind, self._key, self._serial = kind, f"{kind}/{id}", 0
        self._cleared: dict[str, Any] | None = None  # what Clear my work took away
        self._forget()
        super().__init__(_frame=self._framed())
        _LIVE[self._key] = self

    def _forget(self) -> None:
        """Begin with no work."""
        raise NotImplementedError

    def _view(self) -> dict[str, Any]:
        """What the page shows."""
        raise NotImplementedError

    def _record(self) -> dict[str, Any]:
        raise NotImplementedError

    def _restore(self, record: dict[str, Any]) -> None:
        """Take up a record, all of it or none."""
        raise NotImplementedError

    def _sheets(self) -> dict[str, list[list[Any]]]:
        """Its rows in the student's download, by sheet."""
        return {}

    def _framed(self) -> str:
        head = {"version": VERSION, "serial": self._serial}
        record = json.dumps(
            head | self._record() | ({"cleared": self._cleared} if self._cleared else {})
        )
        keeping = {"kind": self._kind, "key": self._key, "serial": self._serial, "record": record}
        return json.dumps(self._view() | keeping | {"cleared": bool(self._cleared)})

    def _answer(self, message: Any, buffers: Sequence[Any]) -> Reply:
        before, serial = self._record(), self._serial
        try:
            return super()._answer(message, buffers)
        finally:
            if self._serial == serial and self._record() != before:
                self._serial, self._cleared = serial + 1, None
            self._frame = self._framed()

    def _on_keep_message(self, message: Any) -> None:
        """The page has newer work than this kernel: from before a restart, or another tab."""
        text = field(message, "record", str)
        try:
            record: Any = json.loads(text) if len(text) <= MAX_RECORD else None
            if field(record, "version", int) > VERSION:
                raise SaveError("it is from a newer Tabletop Widgets.")
            if (serial := field(record, "serial", int)) > self._serial:
                self._restore(record)
                cleared = field(record, "cleared", dict, type(None))
                self._serial, self._cleared = serial, cleared
        except (TabletopError, ValueError, TypeError, RecursionError) as error:
            cause = error if isinstance(error, SaveError) else "it is damaged, or the task changed."
            raise SaveError(f"Your earlier work cannot be brought back: {cause}") from None

    def _on_download_message(self, message: Any) -> Reply:
        sheets: dict[str, list[Any]] = {"results": [exports.RESULTS], "answers": [exports.ANSWERS]}
        for widget in list(_LIVE.values()):
            for name, rows in widget._sheets().items():
                sheets[name] += rows
        return download("my-work.xlsx", exports.xlsx_file(sheets))

    def _on_clear_message(self, message: Any) -> None:
        """For the next student at this computer. The class's results are not theirs to clear."""
        for widget in [widget for widget in _LIVE.values() if widget._is_students_work]:
            before = widget._record()
            widget._forget()
            if before != widget._record():
                widget._cleared = before
            widget._publish()

    def _on_unclear_message(self, message: Any) -> None:
        for widget in list(_LIVE.values()):
            if widget._cleared:
                widget._restore(widget._cleared)
                widget._cleared = None
                widget._publish()

    def _publish(self) -> None:
        self._serial += 1
        self._frame = self._framed()


def download(name: str, content: bytes) -> Reply:
    return {"file": {"name": name, "base64": base64.b64encode(content).decode()}}
