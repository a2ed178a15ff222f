"""`read_results`: a class's counts, from our own export or a teacher's sheet."""

import os
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

from ..engine.errors import quoted
from .exports import ANSWERS, unguarded
from .grids import MAX_BYTES, Decimal, FileError, Formula, Row, grids_of
from .headings import row_kind
from .layout import Layout, Warn, is_number

MAX_COUNT = 10**12
# In groups of three with one mark, or plain; and then perhaps a decimal part that is all zeros.
_COUNT = re.compile(
    r"\+?([1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,]0+)?|\+?(\d+)(?:[.,]0+)?"
)


class Entry(NamedTuple):
    name: str
    experiment: str
    outcome: str
    count: int  # type: ignore[assignment]  # the column's name, though a tuple has such a method


def read_results(path: str | os.PathLike[str] | IO[Any]) -> Any:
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
        raw = _bytes_of(path)
    except (OSError, ValueError, TypeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise FileError(f"Cannot read {path}: {reason}.") from None
    notes: list[str] = []
    entries = entries_of(grids_of(raw), notes.append)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return pandas.DataFrame(entries, columns=Entry._fields).astype({"count": "int64"})


def _bytes_of(source: Any) -> bytes:
    """From a path or an open file, and only enough to see that it is past the limit."""
    if not hasattr(source, "read"):
        with Path(source).expanduser().open("rb") as file:
            return _bytes_of(file)
    content = source.read(MAX_BYTES + 1)
    return content.encode() if isinstance(content, str) else content


def entries_of(grids: dict[str, list[Row]], warn: Warn) -> list[Entry]:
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
            entries += _Table(rows, warn).entries(name if len(sheets) > 1 else "")
        except FileError as error:
            raise FileError(f"Sheet {quoted(name)}: {error}" if name else str(error)) from None
    return entries


def _has_numbers(rows: list[Row]) -> bool:
    return any(is_number(cell) for row in rows for cell in row.cells[1:])


def _written_out(text: str) -> str:
    """`1.2E+01` as 12. `1.2E+03` stays, since digits may have been rounded away."""
    found = re.fullmatch(r"(\d)[.,]?(\d*)E\+?(\d{1,2})", text, re.I)
    if not found or len(found[2]) < (power := int(found[3])):
        return text
    return f"{found[1]}{found[2][:power]}.{found[2][power:].rstrip('0') or 0}"


class _Table(Layout):
    def __init__(self, rows: list[Row], warn: Warn) -> None:
        super().__init__(rows, warn)
        self.warn = warn
        cells = (row(column) for row in self.body for column in self.counted)
        self._has_plain_counts = any(cell.isdecimal() and cell.strip("0") for cell in cells)

    def entries(self, experiment: str) -> Iterator[Entry]:
        titles, outcomes = self.columns("experiment"), self.columns("outcome")
        headings = [self.outcome(column) for column in self.counted]
        for row, counts in self._students():
            name, title = self.text(row, self.names), self.text(row, titles) or experiment
            labels = [self.text(row, outcomes)] if self.is_long else headings
            if not all(labels):
                raise self.fault(row, outcomes[0], "the outcome is missing")
            for column in [] if self.is_long else self.columns("total"):
                self._check_total(row, column, sum(counts))
            yield from (Entry(name, title, label, n) for label, n in zip(labels, counts))

    def _students(self) -> list[tuple[Row, list[int]]]:
        """The rows that are not totals, remarks or averages, each with its counts."""
        rows = [row for row in self.body if not self._is_remark(row)]
        kinds = [(row, self._kind(row)) for row in rows]
        totals = [row for row, kind in kinds if kind == "total"]
        counted = {row.number: self._counts(row) for row, kind in kinds if kind != "total"}
        for row in [row for row, kind in kinds if kind == "maybe"] + rows[-1:]:
            if row.number in counted and self._sums_the_rest(row, counted):
                del counted[row.number]
        for row in totals:
            self._check_totals(row, totals, counted)
        return [(row, counted[row.number]) for row in rows if row.number in counted]

    def _kind(self, row: Row) -> str:
        """By its label: "total", "maybe" a total, "derived", or "" for a student."""
        others = (row(column) for column in self.roles if column not in self.counted)
        labels = [cell for cell in others if cell and not isinstance(cell, Formula)]
        if self.is_long:  # where a student's row has an outcome beside its name
            return row_kind(labels[0]) if len(labels) == 1 else "" if labels else "maybe"
        words = (cell for cell in labels if not is_number(cell))
        label = self.text(row, self.names) or next(words, "")
        return row_kind(label) if label else "maybe"

    def _is_remark(self, row: Row) -> bool:
        is_bare = len(set(row.cells) - {""}) == 1 and not any(row(c) for c in self.counted)
        if is_remark := is_bare or self._kind(row) == "derived":
            words = quoted(str(next(filter(None, row.cells))))
            self.warn(f"Row {row.number}, {words}, holds no student's counts and is left out.")
        return is_remark

    def _sums_the_rest(self, row: Row, counted: dict[int, list[int]]) -> bool:
        """A row whose label leaves it open is a total if it adds up. A student's gets a warning."""
        others = [counts for number, counts in counted.items() if number != row.number]
        if len(others) < 2 or counted[row.number] != list(map(sum, zip(*others))):
            return False
        if self._kind(row) != "maybe" and not self.is_long and len(self.counted) > 1:
            self.warn(f"Row {row.number} is the sum of the others. If it is a total, delete it.")
        return self._kind(row) == "maybe"

    def _check_totals(self, row: Row, totals: list[Row], counted: dict[int, list[int]]) -> None:
        """It may add up the whole sheet, or the rows since the last total."""
        since = max((other.number for other in totals if other.number < row.number), default=0)
        group = [counts for number, counts in counted.items() if since < number < row.number]
        for place, column in enumerate(self.counted):
            sums = [sum(counts[place] for counts in some) for some in (counted.values(), group)]
            self._check_total(row, column, *sums)

    def _check_total(self, row: Row, column: int, *sums: int) -> None:
        is_stated = row(column) and not isinstance(row(column), Formula)
        if is_stated and self._count(row, column) not in sums:
            wrong = f"the total is {row(column)}, but the counts add up to {sums[0]}"
            raise self.fault(row, column, f"{wrong}. Correct it, or delete it")

    def _counts(self, row: Row) -> list[int]:
        return [self._count(row, column) for column in self.counted]

    def _count(self, row: Row, column: int) -> int:
        cell = row(column)
        if isinstance(cell, Formula):
            raise self.fault(row, column, "this formula has no value. Open the file and save it")
        text = _written_out(unguarded(cell)) or ("" if self.is_long else "0")
        is_doubtful = isinstance(cell, Decimal) or not self._has_plain_counts
        if re.fullmatch(r"[1-9]\d{0,2}[.,]000", text) and is_doubtful:
            raise self.fault(row, column, f"{text} could be {text[:-4]} or {text[:-4]}000")
        found = None if isinstance(cell, Decimal) else _COUNT.fullmatch(text)
        digits = re.sub(r"\D", "", found[1] or found[3]) if found else ""
        if not digits or len(digits) > 20 or int(digits) > MAX_COUNT:
            wrong = f"{quoted(str(cell))} is not a count" if cell else "the count is missing"
            raise self.fault(row, column, f"{wrong}. A count is a whole number, 0 or more")
        return int(digits)
