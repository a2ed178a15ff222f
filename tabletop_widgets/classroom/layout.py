"""Which row of a sheet is its header, and what each column is for."""

import re
import unicodedata
from collections.abc import Callable

from ..engine.errors import quoted
from .exports import unguarded
from .grids import MAX_CELLS, Date, FileError, Formula, Row
from .headings import is_date, role_of

TITLE_ROWS = 30  # that may stand above the header

Warn = Callable[[str], None]


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?\d[\d.,' ]*", cell))


class Layout:
    """A sheet `is_long` if it has our columns, with a row for each count."""

    def __init__(self, rows: list[Row], warn: Warn) -> None:
        self.head = _header(rows)
        rows = [row for row in rows if row.number > self.head.number]
        self.body = [row for row in rows if row.cells != self.head.cells]  # of files joined up
        width = max(len(row.cells) for row in (self.head, *self.body))
        if width * len(self.body) > MAX_CELLS:
            raise FileError(f"This table is too large: the limit is {MAX_CELLS:,} cells.")
        self.roles = {column: role for column in range(width) if (role := self._role(column))}
        self.is_long = bool(self.columns("outcome") and self.columns("count"))
        self.names = self._name_columns()
        kinds = ("count",) if self.is_long else ("count", "other")
        self.counted = [column for column in self.columns(*kinds) if column not in self.names]
        self._check(warn)

    def columns(self, *roles: str) -> list[int]:
        return [column for column, role in self.roles.items() if role in roles]

    def text(self, row: Row, columns: list[int]) -> str:
        """What a row says in these columns, such as a first and a last name."""
        for column in columns:
            if isinstance(row(column), Date | Formula):
                what = "has turned into a date" if isinstance(row(column), Date) else "is a formula"
                raise self.fault(row, column, f"this {what}. Type it again, after an apostrophe")
        words = dict.fromkeys(unguarded(row(column)) for column in columns if row(column))
        return unicodedata.normalize("NFC", " ".join(words))

    def outcome(self, column: int) -> str:
        """In lower case, so that a header's style makes no difference."""
        heading = unicodedata.normalize("NFKC", self.text(self.head, [column])).lower()
        return re.sub(r"^(-?\d+)[.,]0{1,2}$", r"\1", heading)

    def fault(self, row: Row, column: int, words: str) -> FileError:
        from openpyxl.utils import get_column_letter

        heading = f" ({quoted(str(self.head(column)))})" if self.head(column) else ""
        place = f"Row {row.number}, column {get_column_letter(column + 1)}{heading}"
        return FileError(f"{place}: {words}.")

    def _role(self, column: int) -> str:
        """Nothing for a column that is empty."""
        heading, cells = self.head(column), [row(column) for row in self.body if row(column)]
        if not cells:
            return role_of(heading) or ("other" if heading else "")
        are_dates = all(isinstance(cell, Date) or is_date(cell) for cell in cells)
        return role_of(heading) or ("time" if are_dates and not is_number(heading) else "other")

    def _name_columns(self) -> list[int]:
        """Those that say so; or else the first column, unless that is a form's time."""
        if named := self.columns("name"):
            return named
        first = self.columns("other")[:1]
        has_words = first and not all(is_number(row(first[0]) or "0") for row in self.body)
        if has_words or first == [*self.roles][:1]:
            return first
        return (self.columns("address") or self.columns("remark"))[:1]

    def _check(self, warn: Warn) -> None:
        """Nothing may be dropped in silence, so every column must have its use."""
        if not self.counted:
            raise FileError(
                f"Row {self.head.number} names no outcome. A class file has a header such as "
                "“name, 2, 3, 4”, and then a row for each student."
            )
        seen = set()
        for column, role in self.roles.items():
            heading = self.head(column)
            if column in self.names and is_number(heading):
                raise self.fault(self.head, column, "a column of names must come before this one")
            if column in self.names or role in ("time", "address"):
                continue
            if not heading:
                row = next(row for row in self.body if row(column))
                raise self.fault(row, column, f"{quoted(row(column))} has no heading above it")
            if role == "outcome" and not self.is_long:
                raise self.fault(self.head, column, "give each student a row, not a column")
            if role == "remark" or (self.is_long and role in ("other", "total")):
                warn(f"The column {quoted(str(heading))} holds no results and is left out.")
            elif (key := self.outcome(column) if role == "other" else role) in seen:
                raise self.fault(self.head, column, "this repeats an earlier column")
            else:
                seen.add(key)


def _header(rows: list[Row]) -> Row:
    """The fullest of the rows that name the names; or else the first as wide as the table."""
    top = rows[:TITLE_ROWS]
    named = [row for row in top if {"name", "outcome"} & set(map(role_of, row.cells))]
    # Below a row of counts, "Player" is somebody's alias.
    named = [row for row in named if not any(_has_counts(above, row) for above in top)]
    if named and len((head := max(named, key=lambda row: len(row.cells))).cells) > 1:
        return head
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


def _has_counts(row: Row, below: Row) -> bool:
    is_alike = row.number < below.number and len(row.cells) == len(below.cells) > 1
    return is_alike and is_number(row.cells[-1]) and is_number(below.cells[-1])
