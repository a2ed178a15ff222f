"""The counts in a sheet's cells, or the figures that stand where counts should."""

import re
from math import nan

from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.i18n import tr

from .columns import Columns
from .exports import unguarded
from .grids import Decimal, FileError, Formula, Row
from .numerals import written_out
from .summaries import Figures

MAX_COUNT = 10**12
# In groups of three with one mark, or plain; and then perhaps a decimal part that is all zeros.
_COUNT = re.compile(
    r"\+?([1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,]0+)?|\+?(\d+)(?:[.,]0+)?"
)
_FIGURE = re.compile(r"([-+]?\d{0,12})(?:[.,](\d{1,20}))? ?%?")


class Counts:
    def __init__(self, table: Columns, columns: list[int], is_blank_zero: bool) -> None:
        self.table, self.columns = table, columns
        self.blank = "0" if is_blank_zero else ""
        cells = (cell for column in columns for cell in table.cells(column))
        self._has_plain_counts = any(cell.isdecimal() and cell.strip("0") for cell in cells)

    def of(self, row: Row) -> list[int]:
        return [self.at(row, column) for column in self.columns]

    def figures(self, row: Row) -> Figures:
        try:
            return Figures(counts := self.of(row), counts)
        except FileError:
            cells = [row(column).replace("−", "-") for column in self.columns]
        found = [_FIGURE.fullmatch(cell) if re.search(r"\d", cell) else None for cell in cells]
        values = [float(f"{each[1]}.{each[2] or 0}") if each else nan for each in found]
        places = max((len(each[2] or "") for each in found if each), default=0)
        return Figures(values, None, 10**-places, not any(map(str.isdecimal, cells)))

    def at(self, row: Row, column: int) -> int:
        cell, fault = row(column), self.table.fault
        if cell.isdecimal() and len(cell) < 13:
            return int(cell)
        if isinstance(cell, Formula):
            raise fault(row, column, tr("this formula has no value. Open the file and save it"))
        text = written_out(unguarded(cell)) or self.blank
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
