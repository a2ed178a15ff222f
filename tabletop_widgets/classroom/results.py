"""`read_results`: a class's counts, from our own export or a teacher's sheet."""

import os
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..engine.errors import quoted
from .exports import ANSWERS, unguarded
from .grids import MAX_BYTES, Date, FileError, Formula, Row, grids_of
from .headings import is_date, role_of

MAX_COUNT = 10**12
TITLE_ROWS = 30  # that may stand above the header


class Entry(NamedTuple):
    name: str
    experiment: str
    outcome: str
    count: int  # type: ignore[assignment]  # the column's name, though a tuple has such a method


def read_results(path: str | os.PathLike[str]) -> Any:
    """A class file, .xlsx or .csv, as a pandas frame of `name`, `experiment`, `outcome`, `count`.

    It reads our export, which has those columns, and a sheet with a row for each student and a
    column for each outcome. A cell that is no count is refused, with its row and column.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = (path := pathlib.Path(folder, "7B.csv")).write_text("Name;six;other\\n007;3;17")
    ...     tw.read_results(path).to_dict("list")
    {'name': ['007', '007'], 'experiment': ['', ''], 'outcome': ['six', 'other'], 'count': [3, 17]}
    """
    import pandas

    try:
        with Path(path).expanduser().open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except (OSError, ValueError, TypeError) as error:
        raise FileError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    entries = entries_of(grids_of(raw), lambda words: warnings.warn(words, stacklevel=4))
    return pandas.DataFrame(entries, columns=Entry._fields).astype({"count": "int64"})


def entries_of(grids: dict[str, list[Row]], warn: Callable[[str], None]) -> list[Entry]:
    """Where several sheets hold counts, a sheet's name is its experiment unless it states one."""
    sheets = {name: rows for name, rows in grids.items() if rows and rows[0].cells != ANSWERS}
    if len(sheets) > 1:
        for name in [name for name, rows in sheets.items() if not _has_numbers(rows)]:
            warn(f"The sheet {quoted(name)} holds no counts, so it was left out.")
            del sheets[name]
    if not sheets:
        raise FileError("This file holds no results.")
    entries: list[Entry] = []
    for name, rows in sheets.items():
        try:
            entries += _Table(rows, name if len(sheets) > 1 else "").entries(warn)
        except FileError as error:
            raise FileError(f"Sheet {quoted(name)}: {error}" if name else str(error)) from None
    return entries


def _has_numbers(rows: list[Row]) -> bool:
    return any(_is_number(cell) for row in rows for cell in row.cells[1:])


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?\d[\d.,' ]*", cell))


def _written_out(text: str) -> str:
    """`1.2E+01` as 12. `1.2E+03` stays, since digits may have been rounded away."""
    found = re.fullmatch(r"(\d)[.,]?(\d*)E\+?(\d{1,2})", text, re.I)
    if not found or len(found[2]) < (power := int(found[3])):
        return text
    return f"{found[1]}{found[2][:power]}.{found[2][power:].rstrip('0') or 0}"


class _Table:
    """One sheet. It is `long` if it has our columns, with a row for each count."""

    def __init__(self, rows: list[Row], experiment: str) -> None:
        self.head, self.experiment = _header(rows), experiment
        rows = [row for row in rows if row.number > self.head.number]
        self.body = [row for row in rows if row.cells != self.head.cells]  # of files joined up
        self.columns = range(max(len(row.cells) for row in (self.head, *self.body)))
        self.roles = {column: self._role(column) for column in self.columns}
        self.is_long = None not in (self._column("outcome"), self._column("count"))
        self.name = self._name_column()
        self.counted = self._counted_columns()
        cells = (row(column) for row in self.body for column in self.counted)
        self.has_plain_counts = any(map(str.isdecimal, cells))

    def entries(self, warn: Callable[[str], None]) -> Iterator[Entry]:
        self._check_headings(warn)
        experiment, outcome = self._column("experiment"), self._column("outcome")
        for row in self._students():
            name, title = self._text(row, self.name), self._text(row, experiment) or self.experiment
            if len(set(row.cells) - {""}) == 1 and not any(row(c) for c in self.counted):
                warn(f"Row {row.number}, {quoted(row.cells[-1])}, has no counts and is left out.")
                continue
            counts = [self._count(row, column) for column in self.counted]
            if not self.is_long:
                self._check_total(row, self._column("total"), sum(counts))
            for column, count in zip(self.counted, counts):
                label = self._text(row, outcome) if self.is_long else self._outcome(column)
                if not label:
                    raise self._fault(row, outcome or 0, "the outcome is missing")
                yield Entry(name, title, label, count)

    def _role(self, column: int) -> str:
        cells = [row(column) for row in self.body if row(column)]
        if not cells and not self.head(column):
            return "empty"
        role = role_of(self.head(column))
        are_dates = cells and all(isinstance(cell, Date) or is_date(cell) for cell in cells)
        return role or ("time" if are_dates and not _is_number(self.head(column)) else "")

    def _column(self, role: str) -> int | None:
        return next((column for column in self.columns if self.roles[column] == role), None)

    def _name_column(self) -> int | None:
        """The one that says so; or else a form's addresses; or else the first."""
        free = [column for column in self.columns if not self.roles[column]][:1]
        has_words = free and not all(_is_number(row(free[0]) or "0") for row in self.body)
        guesses = [self._column("address"), *free]
        found = [self._column("name"), *(guesses[::-1] if has_words else guesses)]
        return next((column for column in found if column is not None), None)

    def _counted_columns(self) -> list[int]:
        role = "count" if self.is_long else ""
        counted = [c for c in self.columns if self.roles[c] in (role, "count") and c != self.name]
        if not counted:
            raise FileError(
                f"Row {self.head.number} names no outcome. A class file has a header such as "
                "“name, 2, 3, 4”, and then a row for each student."
            )
        return counted

    def _check_headings(self, warn: Callable[[str], None]) -> None:
        """Nothing may be dropped in silence, so every column must have its use."""
        seen = set()
        for column in self.columns:
            role, heading = self.roles[column], self.head(column)
            if column == self.name and _is_number(heading):
                raise self._fault(self.head, column, "a column of names must come before this one")
            if column == self.name or role in ("empty", "time", "address"):
                continue
            if not heading:
                row = next(row for row in self.body if row(column))
                raise self._fault(row, column, f"{quoted(row(column))} has no heading above it")
            if (key := role or self._outcome(column)) in seen or role == "name":
                raise self._fault(self.head, column, "this repeats an earlier column")
            if role in (("", "total", "remark") if self.is_long else ("outcome", "remark")):
                warn(f"The column {quoted(str(heading))} holds no results and is left out.")
            seen.add(key)

    def _students(self) -> list[Row]:
        """The rows, less a totals row, which must add up."""
        totals = [row for row in (self.body[:1] + self.body[-1:]) if self._is_totals(row)][-1:]
        students = [row for row in self.body if row not in totals]
        for row in totals:
            for column in self.counted:
                self._check_total(row, column, sum(self._count(s, column) for s in students))
        return students

    def _is_totals(self, row: Row) -> bool:
        others = [other for other in self.body if other is not row]
        labels = [row(c) for c in self.columns if c not in self.counted and row(c)]
        words = [label for label in labels if not _is_number(label) and type(label) is not Formula]
        if len(words) > 1 or not others:
            return False
        if words and row is self.body[-1]:
            return role_of(words[0]) == "total"
        if (role_of(words[0]) != "total") if words else (row(self.name) or len(others) < 2):
            return False
        # With no label, or at the top, only its sums can tell.
        return all(
            type(row(c)) is Formula or self._count(row, c) == sum(self._count(o, c) for o in others)
            for c in self.counted
        )

    def _check_total(self, row: Row, column: int | None, total: int) -> None:
        if column is None or not row(column) or isinstance(row(column), Formula):
            return
        if self._count(row, column) != total:
            wrong = f"the total is {row(column)}, but the counts add up to {total}"
            raise self._fault(row, column, f"{wrong}. Correct it, or delete it")

    def _outcome(self, column: int) -> str:
        """In lower case, so that a header's style makes no difference."""
        heading = unicodedata.normalize("NFKC", self._text(self.head, column)).lower()
        return re.sub(r"^(-?\d+)[.,]0{1,2}$", r"\1", heading)

    def _text(self, row: Row, column: int | None) -> str:
        if column is not None and isinstance(row(column), Date | Formula):
            what = "has turned into a date" if isinstance(row(column), Date) else "is a formula"
            raise self._fault(row, column, f"this {what}. Type it again, after an apostrophe")
        return unicodedata.normalize("NFC", unguarded(row(column)))

    def _count(self, row: Row, column: int) -> int:
        cell = row(column)
        if isinstance(cell, Formula):
            raise self._fault(row, column, "this formula has no value. Open the file and save it")
        text = _written_out(unguarded(cell)) or ("" if self.is_long else "0")
        if re.fullmatch(r"[1-9]\d{0,2}[.,]000", text) and not self.has_plain_counts:
            raise self._fault(row, column, f"{text} could be {text[:-4]} or {text[:-4]}000")
        found = re.fullmatch(
            r"\+?([1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,]0+)?|\+?(\d+)(?:[.,]0+)?",
            text,
        )
        digits = re.sub(r"\D", "", found[1] or found[3]) if found else ""
        if not digits or len(digits) > 20 or int(digits) > MAX_COUNT:
            wrong = f"{quoted(str(cell))} is not a count" if cell else "the count is missing"
            raise self._fault(row, column, f"{wrong}. A count is a whole number, 0 or more")
        return int(digits)

    def _fault(self, row: Row, column: int, words: str) -> FileError:
        from openpyxl.utils import get_column_letter

        heading = f" ({quoted(str(self.head(column)))})" if self.head(column) else ""
        place = f"Row {row.number}, column {get_column_letter(column + 1)}{heading}"
        return FileError(f"{place}: {words}.")


def _header(rows: list[Row]) -> Row:
    """The fullest of the rows that name the names; or else the first as wide as the table."""
    top = rows[:TITLE_ROWS]
    named = [row for row in top if {"name", "outcome"} & set(map(role_of, row.cells))]
    if named and len(head := max(named, key=lambda row: len(row.cells)).cells) > 1:
        return next(row for row in named if row.cells == head)
    widths = sorted(len(row.cells) for row in top)
    first = next(row for row in top if len(row.cells) >= widths[len(widths) // 2])
    if len(first.cells) > 1 and first(0) and all(map(str.isdecimal, first.cells[1:])):
        # Outcomes that are numbers count up one by one. These look like a student's counts.
        outcomes = [int(cell[:20]) for cell in first.cells[1:]]
        if len(outcomes) < 3 or outcomes != list(range(outcomes[0], outcomes[0] + len(outcomes))):
            raise FileError(
                f"Row {first.number} looks like a student's counts, not a header. Put a row above "
                "it, with “name” and then the outcomes; or if it is the header, start it “name”."
            )
    return first
