"""The students of one sheet, each with their counts."""

import re
from bisect import bisect
from collections import Counter
from math import inf
from typing import NamedTuple

from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.i18n import joined, tr

from . import totals
from .exports import unguarded
from .grids import Decimal, Formula, Row
from .header import is_number
from .headings import row_kind
from .layout import Layout

MAX_COUNT = 10**12
# In groups of three with one mark, or plain; and then perhaps a decimal part that is all zeros.
_COUNT = re.compile(
    r"\+?([1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,]0+)?|\+?(\d+)(?:[.,]0+)?"
)


class Student(NamedTuple):
    """In our own shape of file, a student has one of these for each outcome."""

    name: str
    experiment: str
    counts: dict[str, int]
    is_counted: bool = True  # False for a row that was taken for a total, say


class Sheet:
    def __init__(self, layout: Layout) -> None:
        self.shape, self.table, self.warn = layout.shape, layout.table, layout.warn
        self.counted, self.names = layout.counted, layout.table.having("name")
        self._labelled = [column for column in self.table.roles if column not in self.counted]
        cells = (cell for column in self.counted for cell in self.table.cells(column))
        self._has_plain_counts = any(cell.isdecimal() and cell.strip("0") for cell in cells)

    def students(self) -> list[Student]:
        rows = [row for row in self.table.body if not self._is_remark(row)]
        if self.shape == "throws":
            return self._throwers(rows)
        counted = [(row, self._counts(row)) for row in rows if self._kind(row) != "total"]
        stated = [row for row in rows if self._kind(row) == "total"]
        left_out = self._class_rows(counted, stated)
        left_out |= self._repeats([pair for pair in counted if pair[0].number not in left_out])
        self._check_totals(stated, [pair for pair in counted if pair[0].number not in left_out])
        return [self._student(row, counts, row.number not in left_out) for row, counts in counted]

    def _student(self, row: Row, counts: list[int], is_counted: bool) -> Student:
        table, outcomes = self.table, self.table.having("outcome")
        if self.shape == "long":
            labels = [table.text(row, outcomes)]
            if is_counted and not labels[0]:
                raise table.fault(row, outcomes[0], tr("the outcome is missing"))
        else:
            labels = list(map(table.outcome, self.counted))
            for column in table.having("total") if is_counted else ():
                self._check_total(row, column, sum(counts))
        name, title = table.text(row, self.names), table.text(row, table.having("experiment"))
        return Student(name, title, dict(zip(labels, counts)), is_counted)

    def _throwers(self, rows: list[Row]) -> list[Student]:
        table, name = self.table, ""
        throws: dict[tuple[str, str], Counter[str]] = {}
        for row in rows:
            if self._kind(row) != "total":
                name = table.text(row, self.names) or name  # it may head all of a student's rows
                tally = throws.setdefault(
                    (name, table.text(row, table.having("experiment"))), Counter()
                )
                tally.update(table.text(row, [column]) for column in self.counted if row(column))
        self.warn(tr("Each cell was read as one throw, not as a count."))
        return [Student(*who, dict(tally)) for who, tally in throws.items()]

    def _kind(self, row: Row) -> str:
        """By its label: "total", "maybe" a total, "derived", or "" for a student."""
        others = (row(column) for column in self._labelled)
        labels = [cell for cell in others if cell and not isinstance(cell, Formula)]
        if self.shape == "long":  # where a student's row has an outcome beside its name
            return row_kind(labels[0]) if len(labels) == 1 else "" if labels else "maybe"
        words = (cell for cell in labels if not is_number(cell))
        label = self.table.text(row, self.names) or next(words, "")
        return row_kind(label) if label else "maybe"

    def _called(self, row: Row) -> str:
        label = self.table.text(row, self.names) or next(filter(None, row.cells))
        return tr("{place!c}, {label},", place=self.table.place(row), label=quoted(str(label)))

    def _is_remark(self, row: Row) -> bool:
        is_bare = len(set(row.cells) - {""}) == 1 and not any(row(c) for c in self.counted)
        if is_remark := is_bare or self._kind(row) == "derived":
            self.warn(tr("{row} holds no student's counts and is left out.", row=self._called(row)))
        return is_remark

    def _class_rows(self, counted: list[tuple[Row, list[int]]], stated: list[Row]) -> set[int]:
        """The numbers of the rows that speak for the class, whatever they are called."""
        foot = stated[-1].number if stated and counted and stated[-1] > counted[0][0] else inf
        lines = [
            totals.Line(n, self._kind(row) == "maybe", row.number > foot) for row, n in counted
        ]
        left_out = set()
        for place, is_left_out, why in totals.findings(lines):
            row = counted[place][0]
            if is_left_out:
                left_out.add(row.number)
            if why and (self.shape != "long" and len(self.counted) > 1):
                counts = tr("It counts. If it is no student's, delete it.")
                outcome = tr("It is left out.") if is_left_out else counts
                self.warn(joined([tr(why, row=self._called(row)), outcome]))
        return left_out

    def _repeats(self, counted: list[tuple[Row, list[int]]]) -> set[int]:
        """The numbers of the rows that a form was sent twice."""
        seen: dict[tuple[str, str], tuple[Row, list[int]]] = {}
        table, again = self.table, set()
        for row, counts in counted if self.shape != "long" else ():
            who = (
                table.text(row, self.names).casefold(),
                table.text(row, table.having("experiment")),
            )
            if who[0] and who in seen:
                first = table.place(seen[who][0])
                if seen[who][1] == counts and table.having("time"):
                    again.add(row.number)
                    self.warn(
                        tr(
                            "{row} repeats {first}, and is left out.",
                            row=self._called(row),
                            first=first,
                        )
                    )
                else:
                    self.warn(
                        tr(
                            "{row} has the name of {first}. Both count.",
                            row=self._called(row),
                            first=first,
                        )
                    )
            seen[who] = row, counts
        return again

    def _check_totals(self, stated: list[Row], counted: list[tuple[Row, list[int]]]) -> None:
        """Each may add up the whole sheet, or the rows between it and the total before or after."""
        numbers, width = [row.number for row in stated], len(self.counted)
        groups = [[[0] * width] for _ in range(len(stated) + 1)]
        for row, counts in counted:
            groups[bisect(numbers, row.number)].append(counts)
        sums = list(map(totals.sum_of, groups))
        whole = totals.sum_of(sums)
        for row, above, below in zip(stated, sums, sums[1:]):
            for place, column in enumerate(self.counted):
                self._check_total(
                    row, column, whole[place], (above if any(above) else below)[place]
                )

    def _check_total(self, row: Row, column: int, *sums: int) -> None:
        is_stated = row(column) and not isinstance(row(column), Formula)
        if is_stated and self._count(row, column) not in sums:
            raise self.table.fault(
                row,
                column,
                tr(
                    "the total is {cell}, but the counts add up to {sum}. Correct it, or delete it",
                    cell=row(column),
                    sum=sums[0],
                ),
            )

    def _counts(self, row: Row) -> list[int]:
        return [self._count(row, column) for column in self.counted]

    def _count(self, row: Row, column: int) -> int:
        cell, fault = row(column), self.table.fault
        if isinstance(cell, Formula):
            raise fault(row, column, tr("this formula has no value. Open the file and save it"))
        text = _written_out(unguarded(cell)) or ("" if self.shape == "long" else "0")
        is_doubtful = isinstance(cell, Decimal) or not self._has_plain_counts
        if re.fullmatch(r"[1-9]\d{0,2}[.,]000", text) and is_doubtful:
            raise fault(row, column, tr("{text} could be {n} or {n}000", text=text, n=text[:-4]))
        found = None if isinstance(cell, Decimal) else _COUNT.fullmatch(text)
        digits = re.sub(r"\D", "", found[1] or found[3]) if found else ""
        if not digits or len(digits) > 20 or int(digits) > MAX_COUNT:
            if not cell:
                raise fault(
                    row, column, tr("the count is missing. A count is a whole number, 0 or more")
                )
            raise fault(
                row,
                column,
                tr(
                    "{cell} is not a count. A count is a whole number, 0 or more",
                    cell=quoted(str(cell)),
                ),
            )
        return int(digits)


def _written_out(text: str) -> str:
    """`1.2E+01` as 12. `1.2E+03` stays, since digits may have been rounded away."""
    found = re.fullmatch(r"(\d)[.,]?(\d*)E\+?(\d{1,2})", text, re.I)
    if not found or len(found[2]) < (power := int(found[3])):
        return text
    return f"{found[1]}{found[2][:power]}.{found[2][power:].rstrip('0') or 0}"
