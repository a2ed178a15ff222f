"""Which way a sheet lies. The experiment's outcomes tell, if they are known; else its structure."""

from collections.abc import Callable
from typing import Literal

from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.i18n import tr

from .columns import Columns, Warn
from .grids import FileError, Row
from .header import counts_up, head_and_body, is_number
from .headings import is_nth_throw, may_name_outcomes, row_kind

# A row or a column for each student; a cell for each throw; or our own, a row for each count.
Shape = Literal["rows", "columns", "throws", "long"]
IsOutcome = Callable[[str], bool] | None


class Layout:
    """Its `table` has a student in each row, and their results in the columns `counted`."""

    def __init__(
        self, rows: list[Row], warn: Warn, is_outcome: IsOutcome = None, shape: Shape | None = None
    ) -> None:
        self.table, self.warn, self._is_outcome = Columns(*head_and_body(rows)), warn, is_outcome
        self._find_outcome_column()
        if shape == "columns" or (not shape and self._is_turned()):
            self.table, shape = self.table.turned(), "columns"
        self.table.find_names()
        self.shape: Shape = shape or self._shape()
        self._leave_out_remarks()
        roles = {"long": ["count"], "throws": ["outcome", "other"]}.get(self.shape, ["other"])
        self.counted = self.table.having(*roles)
        self._check()

    def _all_outcomes(self, cells: list[str]) -> bool:
        return bool(self._is_outcome and cells and all(map(self._is_outcome, set(cells))))

    def _any_outcome(self, columns: list[int]) -> bool:
        return any(self._all_outcomes([self.table.head(column)]) for column in columns)

    def _find_outcome_column(self) -> None:
        table = self.table
        for column in table.having("outcome", "count", "total", "remark"):
            if self._any_outcome([column]):  # as an experiment's outcome may be called "face"
                table.roles[column] = "other"
        for column in table.having("outcome")[:-1]:  # Throw, then Result
            table.roles[column] = "remark"
        if table.having("count") and not table.having("outcome"):
            self._promote([c for c in table.roles if c < table.having("count")[0]][-1:])
        elif table.having("name") and not table.having("other", "outcome"):
            self._promote(table.having("total", "remark")[-1:])

    def _promote(self, columns: list[int]) -> None:
        for column in columns:
            heading, cells = self.table.head(column), self.table.cells(column)
            is_free = self.table.roles[column] != "name"
            if is_free and (may_name_outcomes(heading) or self._all_outcomes(cells)):
                self.table.roles[column] = "outcome"

    def _is_turned(self) -> bool:
        """Do the outcomes run down the first column, with a student's name above each other?"""
        table = self.table
        first, *rest = table.roles
        if table.having("name", "count") or not rest or self._any_outcome(rest):
            return False
        labels = [cell for cell in table.cells(first) if not row_kind(cell)]
        if table.roles[first] == "outcome" and not table.has_words(rest[0]):
            return not counts_up(table.head.cells[first + 1 :])
        if self._is_outcome:
            return self._all_outcomes(labels)
        if len(labels) < 3 or not counts_up(labels) or any(map(is_number, table.head.cells)):
            return False
        if labels[0] != "1" and may_name_outcomes(table.head(first)):
            return True
        self.warn(
            tr(
                "The numbers {label} to {other} in the first column were taken for "
                "students. If they are outcomes, head that column “outcome”; and if "
                "not, “name”.",
                label=labels[0],
                other=labels[-1],
            )
        )
        return False

    def _shape(self) -> Shape:
        table = self.table
        outcome, others = table.having("outcome"), table.having("other")
        if outcome and table.having("count"):
            return "long"
        if outcome and not others:
            return "throws"
        if outcome and len(others) == 1:
            raise table.fault(
                table.head, others[0], tr("if these are counts, head the column “count”")
            )
        table.roles.update(
            dict.fromkeys(outcome, "remark") | dict.fromkeys(table.having("count"), "other")
        )
        if others and all(is_nth_throw(table.head(column)) for column in others):
            return "throws"
        if others and not self._any_outcome(others) and self._all_outcomes(table.cells(others[0])):
            if len(others) == 2 and len({*table.cells(others[0])}) > 1 and self._repeats_names():
                table.roles.update(zip(others, ("outcome", "count")))
                return "long"
            if len(others) == 1:
                return "throws"
        return "throws" if self._has_numbered_throws(others) else "rows"

    def _repeats_names(self) -> bool:
        names = [self.table.text(row, self.table.having("name")) for row in self.table.body]
        return len(set(names)) < len(names)

    def _has_numbered_throws(self, columns: list[int]) -> bool:
        """Under 1, 2, 3 … may stand the count of each face, or the first, second, third throw."""
        table = self.table
        headings = [table.head(column) for column in columns]
        cells = [row(column) for row in table.body for column in columns]
        if len(columns) < 3 or headings[0] != "1" or not counts_up(headings):
            return False
        faces = set(map(str, range(1, 7 if len(columns) == 6 else 13)))
        if not (
            self._all_outcomes([*filter(None, cells)]) if self._is_outcome else {*cells} <= faces
        ):
            return False
        if self._is_outcome and not self._all_outcomes(headings):
            return True
        sums = {sum(int(row(c)) for c in columns if row(c).isdecimal()) for row in table.body}
        if len(sums) < 2:  # students who all threw as often have equal sums of counts
            return False
        if self._all_outcomes([str(len(columns) + 1)]) and len(columns) > 3:
            return True  # an outcome has no column
        self.warn(
            tr(
                "The columns 1 to {columns} were taken for counts of those outcomes. If"
                " each cell is one throw, head them “Throw 1”, “Throw 2” and so on.",
                columns=len(columns),
            )
        )
        return False

    def _leave_out_remarks(self) -> None:
        """Beside columns of counts, one of words is a remark, and one that sums them a total."""
        table = self.table
        others = table.having("other") if self.shape in ("rows", "columns") else []
        numbered = [column for column in others if is_number(table.head(column))]
        for column in others if len(others) > 1 else ():
            heading = table.head(column)
            if column in numbered or not heading or self._any_outcome([column]):
                continue
            has_evidence = bool(numbered) or len(table.body) > 1
            if has_evidence and table.has_words(column):
                table.roles[column] = "remark"
            elif has_evidence and column in (others[0], others[-1]) and self._sums(column):
                table.roles[column] = "total" if len(numbered) > 2 else "remark"
            elif not self._is_outcome and len(numbered) > 2 and column < numbered[0]:
                self.warn(
                    tr(
                        "The column {heading} was taken for an outcome.",
                        heading=quoted(str(heading)),
                    )
                )

    def _sums(self, column: int) -> bool:
        rest = [other for other in self.table.having("other") if other != column]
        rows = [row for row in self.table.body if row(column).isdecimal() and len(row(column)) < 13]
        parts = ([row(other) or "0" for other in rest] for row in rows)
        return (
            len(rest) > 1
            and bool(rows)
            and all(
                all(p.isdecimal() and len(p) < 13 for p in cells)
                and sum(map(int, cells)) == int(row(column))
                for row, cells in zip(rows, parts)
            )
        )

    def _check(self) -> None:
        """Nothing may be dropped in silence, so every column must have its use."""
        table, seen = self.table, set()
        if not self.counted:
            raise FileError(
                tr(
                    "Row {row} names no outcome. A class file has a header such as "
                    "“name, 2, 3, 4”, and then a row for each student.",
                    row=table.head.number,
                )
            )
        for column, role in table.roles.items():
            heading = table.head(column)
            if role == "name" and is_number(heading):
                raise table.fault(
                    table.head, column, tr("a column of names must come before this one")
                )
            if role in ("name", "time", "address"):
                continue
            if not heading:
                row = next(row for row in table.body if row(column))
                raise table.fault(
                    row, column, tr("{cell} has no heading above it", cell=quoted(row(column)))
                )
            is_spare = role == "total" if self.shape == "throws" else role in ("other", "total")
            if role == "remark" or (self.shape in ("long", "throws") and is_spare):
                self.warn(
                    tr(
                        "The column {heading} holds no results and is left out.",
                        heading=quoted(str(heading)),
                    )
                )
            elif (key := table.outcome(column) if role in ("other", "total") else role) in seen:
                raise table.fault(table.head, column, tr("this repeats an earlier column"))
            else:
                seen.add(key)
