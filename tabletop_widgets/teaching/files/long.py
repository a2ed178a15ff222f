"""Totals and the like in a sheet that has a row for each name, outcome and count."""

from collections import defaultdict
from collections.abc import Iterator

from tabletop_widgets.i18n import tr

from .exports import RESULTS
from .grids import MAX_CELLS, Row
from .headings import row_kind
from .register import Register
from .summaries import Figures
from .totals import NO_STUDENT, Finding, Line, findings


def leave_out_long_summaries(
    register: Register, rows: list[Row], figures: dict[int, Figures]
) -> None:
    """A total or a mean may have a row for each outcome, and each student a row of total."""
    people: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        if _outcome(register, row):
            name, experiment = register.who(row)
            people[experiment][name].append(row)
    for by_name in people.values():
        for own in by_name.values():
            *parts, last = (figures[row.number].size for row in own)
            is_total = row_kind(_outcome(register, own[-1])) == "total"
            if is_total and parts[1:] and last == sum(parts):
                register.leave_out(own.pop(), Finding(True, ""))
        for own, finding in _summaries_among(register, by_name, figures):
            register.leave_out(own[0], finding)
            register.left_out.update(row.number for row in own)


def _summaries_among(
    register: Register, by_name: dict[str, list[Row]], figures: dict[int, Figures]
) -> Iterator[tuple[list[Row], Finding]]:
    """In our own export any name is a student's, unless its label and its figures agree."""
    outcomes = {_outcome(register, row): None for own in by_name.values() for row in own}
    if not 1 < len(by_name) <= MAX_CELLS / max(1, len(outcomes)):
        return
    lines, is_export = [], register.table.head.cells == RESULTS
    for name, own in by_name.items():
        sums = dict.fromkeys(outcomes, 0.0)
        for row in own:
            sums[_outcome(register, row)] += figures[row.number].size
        are_counts = all(figures[row.number].counts for row in own)
        counts = [*map(int, sums.values())] if are_counts else None
        unit, kind = min(figures[row.number].unit for row in own), row_kind(name)
        is_doubted = kind == "total" or (kind and is_export) or not name
        lines.append(Line(Figures([*sums.values()], counts, unit), "maybe" if is_doubted else kind))
    found = findings(lines)
    for place, (name, own) in enumerate(by_name.items()):
        if is_export:
            if place in found and found[place].is_sure and row_kind(name):
                yield own, Finding(True, NO_STUDENT)
        elif place in found:
            yield own, found[place]
        elif row_kind(name) == "total":
            yield own, Finding(False, tr("{row} is named like a total, but does not add up."))


def _outcome(register: Register, row: Row) -> str:
    return register.table.text(row, register.table.having("outcome"))
