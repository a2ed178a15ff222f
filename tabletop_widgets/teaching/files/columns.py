"""What each column of a sheet is for: by its heading, and where that is unknown, by its cells."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, cached_property
from itertools import takewhile

from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.i18n import tr

from .exports import unguarded
from .grids import MAX_CELLS, Date, FileError, Formula, Row
from .headings import is_date, role_of, row_kind
from .numerals import counts_up, is_number, written_out

Warn = Callable[[str], None]


class Columns:
    """A column's role is one of those in `headings`, or "other" if it may hold results."""

    def __init__(self, head: Row, body: list[Row], was_row: list[int] | None = None) -> None:
        """In a sheet that has been turned, `was_row` has the row that each column was."""
        self.head, self.body, self._was_row = head, body, was_row
        width = max(len(row.cells) for row in (head, *body))
        if width * len(body) > MAX_CELLS:
            raise FileError(
                tr("This table is too large: the limit is {limit:,} cells.", limit=MAX_CELLS)
            )
        self.cells = cache(lambda column: [row(column) for row in body if row(column)])
        self.roles = {column: role for column in range(width) if (role := self._role(column))}

    def turned(self) -> "Columns":
        """With rows for columns, and the first column as the header."""
        rows, used = [self.head, *self.body], list(self.roles)
        hidden = frozenset(place for place, row in enumerate(rows) if row.is_hidden)
        head, *body = (
            Row(column + 1, [row(column) for row in rows], column in self.head.hidden, hidden)
            for column in used
        )
        return Columns(
            head._replace(cells=["name", *head.cells[1:]]), body, [r.number for r in rows]
        )

    def having(self, *roles: str) -> list[int]:
        return [column for column, role in self.roles.items() if role in roles]

    def has_words(self, column: int) -> bool:
        """Is it text all the way down?"""
        cells = self.cells(column)
        return bool(cells) and not any(is_number(c) or isinstance(c, Formula) for c in cells)

    def text(self, row: Row, columns: list[int]) -> str:
        """What a row says in these columns, such as a first and a last name."""
        for column in columns:
            if isinstance(row(column), Date):
                raise self.fault(
                    row,
                    column,
                    tr("this has turned into a date. Type it again, after an apostrophe"),
                )
            if isinstance(row(column), Formula):
                raise self.fault(
                    row, column, tr("this is a formula. Type it again, after an apostrophe")
                )
        words = dict.fromkeys(unguarded(row(column)) for column in columns if row(column))
        return unicodedata.normalize("NFC", " ".join(words))

    def kind(self, row: Row) -> str:
        """What its name, or else its first cell, says that a row is."""
        return row_kind(" ".join(row.at(self.having("name"))).strip() or row(min(self.roles)))

    def tallies(self, columns: list[int]) -> list[list[int]]:
        """These columns of each row that has counts there, and is neither hidden nor a Total."""
        cells = ([row(column) or "0" for column in columns] for row in self._ordinary)
        counts = (each for each in cells if all(c.isdecimal() and len(c) < 13 for c in each))
        return [tally for each in counts if any(tally := list(map(int, each)))]

    @cached_property
    def _ordinary(self) -> list[Row]:
        return [row for row in self.body if not row.is_hidden and not self.kind(row)]

    def outcome(self, column: int) -> str:
        """In lower case, so that a header's style makes no difference."""
        heading = unicodedata.normalize("NFKC", self.text(self.head, [column])).lower()
        return re.sub(r"^(-?\d+)[.,]0{1,2}$", r"\1", written_out(heading))

    def place(self, row: Row) -> str:
        return (
            tr("column {n}", n=_letter(row.number))
            if self._was_row
            else tr("row {n}", n=row.number)
        )

    def fault(self, row: Row, column: int, words: str) -> FileError:
        heading = f" ({quoted(str(self.head(column)))})" if self.head(column) else ""
        down, across = (
            (self._was_row[column], row.number) if self._was_row else (row[0], column + 1)
        )
        return FileError(
            tr(
                "Row {row}, column {column}: {fault}.",
                row=down,
                column=_letter(across) + heading,
                fault=words,
            )
        )

    def _role(self, column: int) -> str:
        """Nothing for a column that is empty."""
        heading, cells = self.head(column), self.cells(column)
        if (role := role_of(heading)) or not cells:
            return role or ("other" if heading else "")
        if is_number(heading):
            return "other"
        if all(isinstance(cell, Date) or is_date(cell) for cell in cells):
            return "time"
        return "address" if all(re.fullmatch(r"\S+@\S+", cell) for cell in cells) else "other"

    def find_names(self) -> None:
        """Those that say so; or else the columns of words before the first of numbers."""
        unknown = self.having("other", "total")
        first = [*self.roles][:1]
        if not self.having("name"):
            leading = _leading(unknown, lambda c: self.has_words(c) and not is_number(self.head(c)))
            names = leading[: max(1, len(unknown) - 1)] or self._names_by_place(unknown[:1], first)
            self.roles.update(dict.fromkeys(names, "name"))
        for column in unknown:
            is_before = column < min(self.having("name"), default=0)
            cells = self.cells(column)
            if is_before and counts_up([cell.removesuffix(".") for cell in cells]):
                self.roles[column] = "address"  # it numbers the rows

    def _names_by_place(self, candidate: list[int], first: list[int]) -> list[int]:
        """Students may be known by numbers, or by their address alone."""
        has_some_words = candidate and not all(map(is_number, self.cells(candidate[0])))
        if has_some_words or candidate == first:
            return candidate
        remarks = [c for c in self.having("remark") if not row_kind(self.head(c))]
        return (self.having("address") or self.having("group") or remarks)[:1]


def _leading(columns: list[int], is_wanted: Callable[[int], bool]) -> list[int]:
    """The first run of wanted columns, which one column of row numbers may come before."""
    start = int(bool(columns) and not is_wanted(columns[0]) and len(columns) > 2)
    return list(takewhile(is_wanted, columns[start:]))


def _letter(number: int) -> str:
    from openpyxl.utils import get_column_letter

    return str(get_column_letter(number))
