"""A live class's SQLite file.

Its one writer holds the file's lock until it closes or dies, which also tells others that the class
is running. There is no write-ahead log, since that needs shared memory, and hubs keep homes on NFS.
"""

import json
import logging
import sqlite3
import threading
from collections import deque
from collections.abc import Iterable
from contextlib import closing
from dataclasses import asdict
from typing import Any, Literal, TypeVar

from tabletop_widgets.engine.errors import SaveError
from tabletop_widgets.session.store import Store
from tabletop_widgets.session.validation import BadMessage, validated

from .records import VERSION, ClassRecord, PersonRecord, ReplyRecord, StoredClass

FILE = "class.sqlite"
Table = Literal["class", "people", "replies"]
T = TypeVar("T")


class ClassInUse(SaveError):
    """Another server is running the class."""


class ClassDatabase:
    """Any thread may call it. What cannot be written waits, and is tried with the next commit."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.has_failed = False  # something is waiting that could not be written
        self._connection: sqlite3.Connection | None = None
        self._waiting: deque[tuple[Table, int, str]] = deque()
        self._unwritten: dict[tuple[Table, int], str] = {}
        self._writes_begun = 0
        self._lock = threading.Lock()  # guards the connection

    def load(self) -> StoredClass | None:
        """Become the file's writer, and read its class, if it has one. Raises SaveError."""
        if FILE not in self.store:
            return None
        try:
            self._connection = self._connect()
            return _read(self._connection)
        except (sqlite3.Error, OSError, BadMessage, ValueError) as error:
            self.close()
            raise _refusal(self.store, error) from error

    def put(self, table: Table, id: int, record: ClassRecord | PersonRecord | ReplyRecord) -> None:
        """Add or replace a row, at the next commit."""
        self.put_together([(table, id, record)])

    def put_together(self, rows: Iterable[tuple[Table, int, Any]]) -> None:
        """Put rows so that no commit has only some of them."""
        self._waiting += [(table, id, json.dumps(asdict(record))) for table, id, record in rows]

    def commit(self) -> None:
        """Write all that is waiting, or none of it. Presses that come together share one write."""
        begun = self._writes_begun
        with self._lock:
            if self._writes_begun > begun:  # another thread has taken this one's rows with its own
                return
            self._writes_begun += 1
            while self._waiting:
                table, id, text = self._waiting.popleft()
                self._unwritten[table, id] = text
            try:
                if self._unwritten:
                    self._connection = self._connection or self._connect()
                    _write(self._connection, self._unwritten)
            except (sqlite3.Error, OSError):
                logging.getLogger(__name__).debug("A class was not stored.", exc_info=True)
                self.has_failed = True
            else:
                self._unwritten, self.has_failed = {}, False

    def close(self) -> None:
        """Let go of the file."""
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _connect(self) -> sqlite3.Connection:
        path = self.store.path(FILE)
        connection = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
        try:
            connection.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = NORMAL;"
                "BEGIN EXCLUSIVE; COMMIT"
            )
        except sqlite3.Error:
            connection.close()
            raise
        return connection


def peek(store: Store) -> tuple[ClassRecord, int, bool] | None:
    """A class's own record, how many students it has, and whether anyone has joined or worked.

    It does not become the file's writer. Raises SaveError.
    """
    try:
        with closing(sqlite3.connect(store.path(FILE), timeout=0.05)) as connection:
            if not (record := _class_record(connection)):
                return None
            students, busy = connection.execute(
                "SELECT total(id AND NOT json_extract(record, '$.removed')),"
                " total(id OR json_extract(record, '$.work.records') != '{}') FROM people"
            ).fetchone()
            return record, int(students), bool(busy)
    except (sqlite3.Error, OSError, BadMessage, ValueError) as error:
        raise _refusal(store, error) from error


def _refusal(store: Store, error: Exception) -> SaveError:
    if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
        return ClassInUse(f"The class in {store.folder} is running on another server.")
    return SaveError(f"The class in {store.folder} is damaged, or from a newer version: {error}")


def _version(connection: sqlite3.Connection) -> int:
    """The version of the file's format, which is 0 until its first commit."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _rows(connection: sqlite3.Connection, table: Table, shape: type[T]) -> list[T]:
    rows = connection.execute(f"SELECT record FROM {table} ORDER BY id")
    return [validated(json.loads(text), shape) for (text,) in rows]


def _class_record(connection: sqlite3.Connection) -> ClassRecord | None:
    if (version := _version(connection)) not in (0, VERSION):
        raise ValueError(f"its format is {version}.")
    return next(iter(_rows(connection, "class", ClassRecord)), None) if version else None


def _read(connection: sqlite3.Connection) -> StoredClass | None:
    if not (record := _class_record(connection)):
        return None
    people = _rows(connection, "people", PersonRecord)
    return StoredClass(record, people, _rows(connection, "replies", ReplyRecord))


def _write(connection: sqlite3.Connection, rows: dict[tuple[Table, int], str]) -> None:
    with connection:  # which commits, or rolls back
        connection.execute("BEGIN")
        if not _version(connection):
            for name in "class", "people", "replies":
                connection.execute(f"CREATE TABLE {name} (id INTEGER PRIMARY KEY, record TEXT)")
            connection.execute(f"PRAGMA user_version = {VERSION}")
        for (table, id), text in rows.items():
            connection.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", (id, text))
