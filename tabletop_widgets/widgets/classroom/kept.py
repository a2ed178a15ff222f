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

_LIVE: "WeakValueDictionary[str, Kept]" = WeakValueDictionary()


class Kept(Talker):
    _esm, _css = bundled("classroom.js"), bundled("classroom.css")

    def __init__(self, kind: str, *about: Any) -> None:
        """Widgets that are `about` the same thing share their work."""
        digest = hashlib.sha256(json.dumps(about).encode()).hexdigest()[:16]
        self._kind, self._key, self._serial = kind, f"{kind}/{digest}", 0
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
        record = json.dumps({"version": VERSION, "serial": self._serial} | self._record())
        keeping = {"kind": self._kind, "key": self._key, "serial": self._serial, "record": record}
        return json.dumps(self._view() | keeping)

    def _answer(self, message: Any, buffers: Sequence[Any]) -> Reply:
        before, serial = self._record(), self._serial
        try:
            return super()._answer(message, buffers)
        finally:
            self._serial += self._serial == serial and self._record() != before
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
                self._serial = serial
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
        """For the next student at this computer."""
        for widget in list(_LIVE.values()):
            widget._forget()
            widget._serial += 1
            widget._frame = widget._framed()


def download(name: str, content: bytes) -> Reply:
    return {"file": {"name": name, "base64": base64.b64encode(content).decode()}}
