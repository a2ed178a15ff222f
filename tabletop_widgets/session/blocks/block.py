"""A block of a lesson, whose work the student's own browser keeps.

The server's disk will not do: on Binder it vanishes, and tablets that share a server share it.
Each frame carries a record of the work. The page stores it, and hands it back to a new kernel.
"""

import base64
import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple
from weakref import WeakSet, WeakValueDictionary

from tabletop_widgets.engine import SetupError, TabletopError
from tabletop_widgets.engine.errors import SaveError, reason
from tabletop_widgets.i18n import tr, translated
from tabletop_widgets.i18n.message import localised
from tabletop_widgets.session.protocol import Answer, Client, Json, Role, Session, on
from tabletop_widgets.session.schema import Download, Reply, Sync
from tabletop_widgets.session.validation import validated
from tabletop_widgets.teaching.files import exports

from . import schema
from .records import VERSION, Header, Versioned

MAX_RECORD = 4_000_000  # characters
UNDOS = 50
LEARNERS: tuple[Role, ...] = ("student", "host")
# Of a student's download. `teaching/files/headings.py` must know the headings in each language.
WORDS = {str(word): word for word in map(tr, (
    "results", "name", "experiment", "outcome", "count",
    "answers", "question", "answer", "verdict", "tries", "right", "wrong", "noted",
))}  # fmt: skip

# Who decides whether an answer shows: the student; or a teacher, who has kept it back or shown it.
Release = Literal["free", "kept", "shown"]
Workspace = WeakValueDictionary[str, "Block"]  # one student's blocks, by key


class MarkedReply(NamedTuple):
    """A reply as a workbook shows it."""

    question: str
    answer: str
    verdict: str


def id_for(*about: Any) -> str:
    """The id under which a notebook or a site keeps the work of a block that was given none."""
    return hashlib.sha256(json.dumps(about).encode()).hexdigest()[:16]


class Block(Session):
    """Blocks of one kind that have the same id share their work."""

    is_students_work = True

    def __init__(self, workspace: Workspace, kind: str, id: str) -> None:
        super().__init__()
        self.workspace, self.key = workspace, f"{kind}/{id}"
        self.serial = 0  # counts the changes to the work
        self.teachers_release: Callable[[], Release] = lambda: "free"
        self.is_teachers = False  # in a live class, its Show button is for everyone
        self._cleared: Mapping[str, object] | None = None  # what Clear my work took away
        self.followers = WeakSet[Block]()  # those that show its work too
        self._forget()
        workspace[self.key] = self

    @property
    def id(self) -> str:
        return self.key.partition("/")[2]

    @property
    def release(self) -> Release:
        return self.teachers_release()

    @property
    def replies(self) -> list[str]:
        """What the student has answered, the latest last."""
        return []

    @property
    def has_shown_answer(self) -> bool:
        """Has the student made it show its answer?"""
        return False

    def marked(self, reply: str) -> MarkedReply:
        """Mark one of its `replies`."""
        raise NotImplementedError

    def prepare(self) -> None:
        """Run the trials of its heaviest button ahead of the press, so that no lock is held."""

    def sheets(self) -> dict[str, list[list[Any]]]:
        """Its rows in the student's download, by sheet."""
        return {}

    def _forget(self) -> None:
        """Begin with no work."""
        raise NotImplementedError

    def _view(self, common: schema.BlockFrame) -> schema.BlockFrame:
        """Its whole frame."""
        raise NotImplementedError

    def _fields(self) -> Mapping[str, object]:
        """Its own fields of a record."""
        raise NotImplementedError

    def _restore(self, fields: Mapping[str, object]) -> None:
        """Take up the fields of a record, all of them or none."""
        raise NotImplementedError

    def _shows_answer(self, is_asked: bool) -> bool:
        return self.release == "shown" or (self.release == "free" and is_asked)

    def _must_be_free(self) -> None:
        if self.release == "kept":
            raise SetupError(tr("Your teacher will show the answer."))

    @property
    def record(self) -> str:
        """The work, as JSON for `take_up`."""
        cleared = {"cleared": self._cleared} if self._cleared else {}
        return json.dumps({"version": VERSION, "serial": self.serial, **self._fields(), **cleared})

    def take_up(self, record: str) -> None:
        """Go on from a record, if it is newer than the work here. Raises SaveError."""
        try:
            fields: Any = json.loads(record) if len(record) <= MAX_RECORD else None
            if validated(fields, Versioned)["version"] > VERSION:
                raise SaveError(tr("it is from a newer Tabletop Widgets."))
            if (header := validated(fields, Header))["serial"] > self.serial:
                self._restore(fields)
                self.serial, self._cleared = header["serial"], header.get("cleared")
        except (TabletopError, ValueError, RecursionError) as error:
            is_ours = isinstance(error, SaveError)
            why = reason(error) if is_ours else tr("it is damaged, or the task changed.")
            raise SaveError(
                tr("Your earlier work cannot be brought back: {why}", why=why)
            ) from None

    def clear(self) -> None:
        before = self._fields()
        self._forget()
        self._cleared = before if before != self._fields() else self._cleared
        self.serial += 1
        self.redraw()

    def unclear(self) -> None:
        if self._cleared:
            self._restore(self._cleared)
            self.serial, self._cleared = self.serial + 1, None
            self.redraw()

    def redraw(self, *clients: Client) -> None:
        super().redraw(*clients)
        for follower in self.followers:
            follower.redraw()

    def _frame(self, client: Client) -> schema.BlockFrame:
        common = schema.BlockFrame(
            key=self.key,
            serial=self.serial,
            record=self.record,
            cleared=bool(self._cleared),
            locked=self.release != "free" and not self.is_teachers,
        )
        return self._view(common)

    @contextmanager
    def working(self) -> Iterator[None]:
        """Change the work from code, as a press would."""
        with self.changing(), self._counting_changes():
            yield

    def _answer(self, client: Client, message: Json) -> Answer:
        with self._counting_changes():
            return super()._answer(client, message) or Reply()

    @contextmanager
    def _counting_changes(self) -> Iterator[None]:
        before, serial = self._fields(), self.serial
        try:
            yield
        finally:
            if self.serial == serial and self._fields() != before:
                self.serial, self._cleared = serial + 1, None
            self.redraw()

    @on(Sync, "host")
    def _sync(self, client: Client, request: Sync) -> None:
        """Change nothing. Every request is answered with a frame."""

    @on(schema.Keep, *LEARNERS)
    def _keep(self, client: Client, request: schema.Keep) -> None:
        self.take_up(request.record)

    @on(schema.Workbook, *LEARNERS)
    def _workbook(self, client: Client, request: schema.Workbook) -> Reply:
        sheets: dict[str, list[Any]] = {
            WORDS[name]: [[WORDS[heading] for heading in head]]
            for name, head in [("results", exports.RESULTS), ("answers", exports.ANSWERS)]
        }
        for block in list(self.workspace.values()):
            for name, rows in block.sheets().items():
                sheets[name] += rows
        shown = {
            translated(name): localised(rows, client.language) for name, rows in sheets.items()
        }
        return Reply(file=download("my-work.xlsx", exports.xlsx_file(shown)))

    @on(schema.Clear, *LEARNERS)
    def _clear(self, client: Client, request: schema.Clear) -> None:
        """Make way for the next student. The class's results are not this one's to clear."""
        for block in [block for block in self.workspace.values() if block.is_students_work]:
            block.clear()

    @on(schema.Unclear, *LEARNERS)
    def _unclear(self, client: Client, request: schema.Unclear) -> None:
        for block in list(self.workspace.values()):
            block.unclear()


def verdict_in_words(verdict: str, has_seen_answer: bool = False) -> str:
    words = WORDS.get(verdict, verdict)
    return tr("{verdict}, after seeing the answer", verdict=words) if has_seen_answer else words


def download(name: str, content: bytes) -> Download:
    return Download(name=name, base64=base64.b64encode(content).decode())
