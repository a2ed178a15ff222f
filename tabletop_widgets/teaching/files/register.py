"""Whose each row of a sheet is, and which rows are left out."""

from functools import cached_property

from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.i18n import joined, tr

from .columns import Warn
from .grids import Formula, Row, Summing
from .headings import row_kind, says_absent
from .layout import Layout
from .numerals import is_number
from .totals import NO_STUDENT, Finding

ADD_UP = tr(
    "If it is no student's, delete it. If it is, add up all the students in a last line called"
    " “Total”."
)
RENAME = tr("If it is no student's, delete it. If it is, give it another name.")


class Register:
    """What it cannot settle goes to `doubt`. Unless that raises, the likelier reading holds."""

    def __init__(self, layout: Layout, doubt: Warn) -> None:
        self.shape, self.table, self.warn = layout.shape, layout.table, layout.warn
        self.counted, self.names, self.doubt = layout.counted, layout.table.having("name"), doubt
        self._titles = self.table.having("experiment")
        self._labelled = [column for column in self.table.roles if column not in self.counted]
        self.left_out: set[int] = set()  # the rows' numbers

    def kept(self, rows: list[Row]) -> list[Row]:
        return [row for row in rows if row.number not in self.left_out]

    def who(self, row: Row) -> tuple[str, str]:
        return self.table.text(row, self.names), self.table.text(row, self._titles)

    def kind(self, row: Row) -> str:
        """As `row_kind` has it for its label, or "maybe" if it has none among rows that have."""
        others = (row(column) for column in self._labelled)
        labels = [cell for cell in others if cell and not isinstance(cell, Formula)]
        if self.shape == "long":  # where a student's row has an outcome beside its name
            return row_kind(labels[0]) if len(labels) == 1 else "" if labels else "maybe"
        words = (cell for cell in labels if not is_number(cell))
        kind = row_kind(label := self.table.text(row, self.names) or next(words, ""))
        cells = [row(column) for column in self.counted if row(column)]
        if kind != "total" and cells and all(isinstance(cell, Summing) for cell in cells):
            return "derived"
        return kind if label or not self.has_names else "maybe"

    @cached_property
    def has_names(self) -> bool:
        named = (row for row in self.table.body if any(row.at(self.names)))
        return 3 * sum(1 for _ in named) > len(self.table.body)

    def called(self, row: Row) -> str:
        label = self.table.text(row, self.names) or next(filter(None, row.cells))
        return tr("{place!c}, {label},", place=self.table.place(row), label=quoted(str(label)))

    def is_bare(self, row: Row) -> bool:
        """Leave it out if it is a lone caption, or says only that its student was away."""
        cells = [cell for cell in row.at(self.counted) if cell]
        is_absent = self.shape in ("rows", "columns") and all(map(says_absent, cells))
        if is_bare := is_absent if cells else len(set(row.cells) - {""}) == 1:
            self.leave_out(row, Finding(True, NO_STUDENT))
        return is_bare

    def leave_out(self, row: Row, finding: Finding) -> None:
        self.left_out.add(row.number)
        why = finding.why and tr(finding.why, row=self.called(row))
        if not finding.is_sure:
            self.doubt(joined([why, RENAME if self.shape == "long" else ADD_UP]))
        elif why:
            self.warn(joined([why, tr("It is left out.")]))
