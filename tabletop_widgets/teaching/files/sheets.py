"""The students of one sheet, each with their counts."""

from bisect import bisect
from collections import Counter
from typing import NamedTuple

from tabletop_widgets.i18n import tr

from .columns import Warn
from .counts import Counts
from .grids import Formula, Row
from .layout import Layout
from .long import leave_out_long_summaries
from .register import Register
from .repeats import leave_out_own_shares, leave_out_repeats
from .summaries import sum_of
from .totals import NO_STUDENT, Finding, Line, findings


class Student(NamedTuple):
    """In our own shape of file, a student has one of these for each outcome."""

    name: str
    experiment: str
    counts: dict[str, int]
    is_counted: bool = True  # False for a row that was taken for a total, say


class Sheet:
    def __init__(self, layout: Layout, doubt: Warn) -> None:
        self.shape, self.table, self.warn = layout.shape, layout.table, layout.warn
        self.counted, self.register = layout.counted, Register(layout, doubt)
        self._counts = Counts(self.table, self.counted, is_blank_zero=self.shape != "long")

    def students(self) -> list[Student]:
        register = self.register
        rows = [row for row in self.table.body if not register.is_bare(row)]
        for row in filter(lambda row: row.is_hidden, rows):
            register.leave_out(row, Finding(True, tr("{row} is hidden.")))
        if self.shape == "throws":
            return self._throwers(register.kept(rows))
        lines = {row.number: Line(self._counts.figures(row), register.kind(row)) for row in rows}
        stated = [row for row in register.kept(rows) if lines[row.number].kind == "total"]
        others = [row for row in rows if lines[row.number].kind != "total"]
        self._leave_out_summaries(rows, others, lines)
        counts = {row.number: lines[row.number].figures.counts or [] for row in others}
        for row in (summed := register.kept(others)):
            counts[row.number] = counts[row.number] or self._counts.of(
                row
            )  # which says what is wrong
        if self.shape != "long":
            leave_out_repeats(register, summed, counts)
        hidden = [row for row in others if row.is_hidden and counts[row.number]]
        self._check_totals(stated, [register.kept(others), summed, summed + hidden], counts)
        return [self._student(row, counts[row.number]) for row in others if counts[row.number]]

    def _leave_out_summaries(
        self, rows: list[Row], others: list[Row], lines: dict[int, Line]
    ) -> None:
        register, is_long = self.register, self.shape == "long"
        figures = {number: line.figures for number, line in lines.items()}
        leave_out = leave_out_long_summaries if is_long else leave_out_own_shares
        leave_out(register, register.kept(others), figures)
        rows = register.kept(rows)
        for place, finding in sorted(findings([lines[row.number] for row in rows]).items()):
            if not is_long or lines[rows[place].number].kind:  # one count alone tells nothing
                register.leave_out(rows[place], finding)

    def _student(self, row: Row, counts: list[int]) -> Student:
        table, outcomes = self.table, self.table.having("outcome")
        is_counted = row.number not in self.register.left_out
        if self.shape == "long":
            labels = [table.text(row, outcomes)]
            if is_counted and not labels[0]:
                raise table.fault(row, outcomes[0], tr("the outcome is missing"))
        else:
            labels = list(map(table.outcome, self.counted))
            for column in table.having("total") if is_counted else ():
                self._check_total(row, column, sum(counts))
        return Student(*self.register.who(row), dict(zip(labels, counts)), is_counted)

    def _throwers(self, rows: list[Row]) -> list[Student]:
        table, name = self.table, ""
        throws: dict[tuple[str, str], Counter[str]] = {}
        for row in rows:
            if self._speaks_for_throwers(row, rows):
                continue
            own, experiment = self.register.who(row)
            name = own or name  # it may head all of a student's rows
            tally = throws.setdefault((name, experiment), Counter())
            tally.update(table.text(row, [column]) for column in self.counted if row(column))
        self.warn(tr("Each cell was read as one throw, not as a count."))
        return [Student(*who, dict(tally)) for who, tally in throws.items()]

    def _speaks_for_throwers(self, row: Row, rows: list[Row]) -> bool:
        kind, why = self.register.kind(row), NO_STUDENT
        is_sum = False
        if kind in ("", "maybe") and row is rows[-1] and (len(rows) > 5 or len(self.counted) > 2):
            *above, last = (self._counts.figures(each).counts for each in rows)
            is_sum = len(above) > 1 and last == sum_of(filter(None, above)) and any(last or ())
        if kind == "hint":
            why = tr("{row} is named like a figure that was worked out.")
        if is_summary := is_sum or kind in ("total", "derived", "hint"):
            self.register.leave_out(row, Finding(True, why))
        return is_summary

    def _check_totals(
        self, stated: list[Row], readings: list[list[Row]], counts: dict[int, list[int]]
    ) -> None:
        """Each may add up the whole sheet, or the rows between it and the total before or after.

        A spreadsheet's sum takes in hidden and repeated rows, so there are several `readings`.
        """
        numbers, width = [row.number for row in stated], len(self.counted)
        allowed: list[list[list[int]]] = [[] for _ in stated]
        for rows in readings if stated else ():
            groups = [[[0] * width] for _ in range(len(stated) + 1)]
            for row in rows:
                groups[bisect(numbers, row.number)].append(counts[row.number])
            sums = list(map(sum_of, groups))
            whole = sum_of(sums)
            for each, above, below in zip(allowed, sums, sums[1:]):
                each += [whole, above if any(above) else below]
        for row, sums in zip(stated, allowed):
            for place, column in enumerate(self.counted):
                self._check_total(row, column, *(each[place] for each in sums))

    def _check_total(self, row: Row, column: int, *sums: int) -> None:
        is_stated = row(column) and not isinstance(row(column), Formula)
        if is_stated and self._counts.at(row, column) not in sums:
            raise self.table.fault(
                row,
                column,
                tr(
                    "the total is {cell}, but the counts add up to {sum}. Correct it, or delete it",
                    cell=row(column),
                    sum=sums[0],
                ),
            )
