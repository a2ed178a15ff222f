"""Which way a sheet lies. The experiment's outcomes tell, if they are known; else its structure."""

from typing import Literal

from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.i18n import tr

from .columns import Columns, Warn
from .extras import Extras, IsOutcome
from .grids import FileError, Row
from .header import head_and_body
from .headings import (
    is_measure,
    is_nth_throw,
    is_score,
    is_tally_marks,
    is_throw,
    may_name_outcomes,
    role_of,
    row_kind,
)
from .numerals import counts_up, is_number
from .summaries import are_even, evenness

# A row or a column for each student; a cell for each throw; or our own, a row for each count.
Shape = Literal["rows", "columns", "throws", "long"]


class Layout:
    """Its `table` has a student in each row, and their results in the columns `counted`."""

    def __init__(
        self, rows: list[Row], warn: Warn, is_outcome: IsOutcome = None, shape: Shape | None = None
    ) -> None:
        self.table, self.warn, self._is_outcome = Columns(*head_and_body(rows)), warn, is_outcome
        self._leave_out_tally_marks()
        self._find_outcome_column()
        if shape == "columns" or (not shape and self._is_turned()):
            self.table, shape = self.table.turned(), "columns"
        self.table.find_names()
        self.shape: Shape = shape or self._shape()
        extras = Extras(self.table, warn, is_outcome)
        extras.leave_out_hidden(are_counts=self.shape in ("rows", "columns"))
        if self.shape in ("rows", "columns"):
            extras.leave_out_others()
        roles = {"long": ["count"], "throws": ["outcome", "other"]}.get(self.shape, ["other"])
        self.counted = self.table.having(*roles)
        self._check()

    def _all_outcomes(self, cells: list[str]) -> bool:
        return bool(self._is_outcome and cells and all(map(self._is_outcome, set(cells))))

    def _any_outcome(self, columns: list[int]) -> bool:
        return any(self._all_outcomes([self.table.head(column)]) for column in columns)

    def _leave_out_tally_marks(self) -> None:
        """A textbook's table has them between the outcome and its frequency."""
        table = self.table
        for column in table.having("other") if table.having("count") else ():
            if is_tally_marks(table.head(column)):
                del table.roles[column]
                self._say_left_out(table.head(column))

    def _say_left_out(self, heading: str) -> None:
        self.warn(
            tr(
                "The column {heading} holds no results and is left out.",
                heading=quoted(str(heading)),
            )
        )

    def _find_outcome_column(self) -> None:
        table = self.table
        for column in table.having("outcome", "count", "total", "remark", "group"):
            if self._any_outcome([column]):  # as an experiment's outcome may be called "face"
                table.roles[column] = "other"
        self._find_column_of_results()
        for column in table.having("outcome")[:-1]:  # Throw, then Result
            table.roles[column] = "remark"
        if [*table.roles.values()] == ["other", "count"] and not self._is_outcome:
            table.roles[min(table.roles)] = "outcome"  # a frequency table
        elif table.having("count") and not table.having("outcome"):
            self._promote([c for c in table.roles if c < table.having("count")[0]][-1:])
        elif table.having("name") and not table.having("other", "outcome"):
            self._promote(table.having("total", "remark")[-1:])
        elif [*table.roles.values()] in (["other"], ["time"]):
            self._find_measurements(*table.roles)

    def _find_column_of_results(self) -> None:
        """A measure beside names, or a sum that is alone or beside the numbers of the throws."""
        table = self.table
        *before, last = table.roles
        heading, roles = table.head(last), {table.roles[column] for column in before}
        if not any(map(is_number, table.cells(last))) or self._any_outcome([last]):
            return
        is_measured = is_measure(heading) and before and roles <= {"name", "address", "group"}
        is_result = is_score(heading) or table.roles[last] == "outcome"
        if is_measured:
            table.roles[last] = "outcome"
        elif is_result and all(map(self._numbers_throws, before)):
            table.roles.update(dict.fromkeys(before, "address") | {last: "outcome"})

    def _numbers_throws(self, column: int) -> bool:
        return is_throw(self.table.head(column)) and counts_up(["0", *self.table.cells(column)])

    def _find_measurements(self, column: int) -> None:
        """A lone column of numbers holds results, unless its heading is itself an outcome."""
        table = self.table
        is_headed = not is_number(table.head(column)) and not self._any_outcome([column])
        if not (is_headed and any(map(is_number, table.cells(column)))):
            return
        for row in table.body:
            if not (is_number(row(column)) or table.kind(row)):
                words = tr("{cell} is not a number", cell=quoted(row(column)))
                raise table.fault(row, column, words)
        table.roles[column] = "outcome"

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
        return self._is_turned_by_its_numbers(labels)

    def _is_turned_by_its_numbers(self, labels: list[str]) -> bool:
        """The numbers in the first column may be students or outcomes."""
        table = self.table
        first, *rest = table.roles
        if len(labels) < 3 or any(map(is_number, table.head.cells)):
            return False
        is_list = len(rest) == 1 and all(map(str.isdecimal, labels))  # which may have gaps
        if not (counts_up(labels) or (is_list and not are_even(table.tallies([first, *rest])))):
            return False
        if labels[0] != "1" and may_name_outcomes(table.head(first)):
            return True
        if role_of(table.head(first)) == "outcome" and not is_throw(table.head(first)):
            return True
        if table.roles[first] in ("address", "group") or are_even(across := table.tallies(rest)):
            return False
        if len(rest) > 1 and are_even([*zip(*across)]):  # each student made as many trials
            return True
        raise FileError(
            tr(
                "The numbers {label} to {other} in the first column could be students or outcomes."
                " Head that column “name” or “outcome”.",
                label=labels[0],
                other=labels[-1],
            )
        )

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
        if len(columns) < 3 or headings[0] != "1" or not counts_up(headings):
            return False
        rows = [row for row in table.body if not table.kind(row)]
        lines = [" ".join(row.at(columns)).rstrip().split(" ") for row in rows]
        cells = [cell for line in lines if any(line) for cell in line]  # a gap is a count of 0
        faces = set(map(str, range(1, 7 if len(columns) == 6 else 13)))
        if not (
            self._all_outcomes([*filter(None, cells)]) if self._is_outcome else {*cells} <= faces
        ):
            return False
        if self._is_outcome and not self._all_outcomes(headings):
            return True
        has_total = "total" in map(table.kind, table.body)
        if "" in cells or has_total or are_even(table.tallies(columns)):
            return False
        if self._all_outcomes([str(len(columns) + 1)]) and len(columns) > 3:
            return True  # an outcome has no column
        raise FileError(
            tr(
                "The columns 1 to {columns} could be counts or single throws. If each cell is one"
                " throw, head them “Throw 1”, “Throw 2” and so on. If they are counts, add them up"
                " in a last line called “Total”.",
                columns=len(columns),
            )
        )

    def _holds_counts(self, column: int) -> bool:
        """Where the names are missing, the first outcome's column would be taken for them."""
        table = self.table
        if self.shape != "rows" or role_of(table.head(column)) or table.has_words(column):
            return False
        own, rest = (table.tallies([*first, *self.counted]) for first in ([column], []))
        is_needed = len(own) > 2 and evenness(own) > len(own) / 2 >= evenness(rest)
        return is_needed or (bool(own) and self._any_outcome([column]))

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
            if role == "name" and (is_number(heading) or self._holds_counts(column)):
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
            if role in ("remark", "group") or (self.shape in ("long", "throws") and is_spare):
                self._say_left_out(heading)
            elif (key := table.outcome(column) if role in ("other", "total") else role) in seen:
                raise table.fault(table.head, column, tr("this repeats an earlier column"))
            else:
                seen.add(key)
