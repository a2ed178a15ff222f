"""Finding the header of a sheet, below any title."""

import re
from itertools import takewhile, zip_longest

from tabletop_widgets.i18n import tr

from .grids import FileError, Row
from .headings import role_of
from .numerals import counts_up, is_number

TITLE_ROWS = 30  # that may stand above the header


def head_and_body(rows: list[Row]) -> tuple[Row, list[Row]]:
    head = _header(rows)
    body = [row for row in rows if row.number > head.number]
    if body and _is_second_line(head, body[0]):
        lower = body.pop(0)
        cells = [b or a for a, b in zip_longest(head.cells, lower.cells, fillvalue="")]
        head = lower._replace(cells=cells)
    return head, [row for row in body if row.cells != head.cells]  # as in files joined up


def _is_second_line(head: Row, below: Row) -> bool:
    """A heading that is merged across columns has gaps after it, above the outcomes."""
    first = next(column for column, cell in enumerate(head.cells) if cell)
    has_gaps = any(cell and not head(column) for column, cell in enumerate(below.cells))
    return below.number == head.number + 1 and has_gaps and not any(below.cells[: first + 1])


def _header(rows: list[Row]) -> Row:
    """The fullest of the rows that name the names; or else the first as wide as the table."""
    top = rows[:TITLE_ROWS]
    named = [row for row in top if {"name", "outcome"} & set(map(role_of, row.cells))]
    # Below a row of counts, "Player" is somebody's alias.
    named = [row for row in named if not any(_has_counts(above, row) for above in top)]
    if named and len((head := max(named, key=lambda row: len(row.cells))).cells) > 1:
        return head
    widths = sorted(len(row.cells) for row in top)
    if widths[-1] == 1 and not named:
        return _lone_heading(top[: len(rows) // 2 + 1])
    first = next(row for row in top if len(row.cells) >= widths[len(widths) // 2])
    are_numbers = len(first.cells) > 1 and first(0) and all(map(str.isdecimal, first.cells[1:]))
    if are_numbers and (len(first.cells) < 4 or not counts_up(first.cells[1:])):
        raise FileError(
            tr(
                "Row {row} looks like a student's counts, not a header. Put a row above"
                " it, with “name” and then the outcomes; or if it is the header, start "
                "it “name”.",
                row=first.number,
            )
        )
    return first


def _lone_heading(rows: list[Row]) -> Row:
    """The row above a column's first number, unless it may be a result, such as "152 cm"."""
    above = list(takewhile(lambda row: not is_number(row(0)), rows))
    is_clear = 0 < len(above) < len(rows) and not re.search(r"\d", above[-1](0))
    return above[-1] if is_clear else rows[0]


def _has_counts(row: Row, below: Row) -> bool:
    is_alike = row.number < below.number and len(row.cells) == len(below.cells) > 1
    return is_alike and is_number(row.cells[-1]) and is_number(below.cells[-1])
