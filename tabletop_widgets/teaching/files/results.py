"""`read_results`: a class's counts, from our own export or a teacher's sheet."""

import os
import warnings
from collections import Counter
from pathlib import Path
from typing import IO, Any, NamedTuple

from tabletop_widgets.engine.errors import quoted, reason
from tabletop_widgets.i18n import tr

from .columns import Warn
from .exports import CLEARED, REPLIES, RESULTS
from .extras import IsOutcome
from .grids import MAX_BYTES, File, FileError, Row
from .headings import heads_answers, may_name_outcomes, row_kind
from .layout import Layout, Shape
from .numerals import is_number
from .sheets import Sheet, Student
from .summaries import Figures

MAX_WARNINGS = 200


class Reading(NamedTuple):
    students: list[Student]
    shape: Shape  # of the first sheet


def read_results(path: str | os.PathLike[str] | IO[Any], *, encoding: str | None = None) -> Any:
    """A class file, .xlsx or .csv, as a pandas frame of `name`, `experiment`, `outcome`, `count`.

    It reads our export, which has those columns, and a teacher's own sheet. Whatever is left out
    or guessed gets a warning. A cell that is no count, or a row that may or may not be a
    student's, is refused with its place.
    `encoding` names the code page of a text file that is not Unicode, such as "cp1250".

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = (path := pathlib.Path(folder, "7B.csv")).write_text("Name;six;other\\n007;3;17")
    ...     tw.read_results(path).to_dict("list")
    {'name': ['007', '007'], 'experiment': ['', ''], 'outcome': ['six', 'other'], 'count': [3, 17]}
    """
    import pandas

    if not isinstance(path, str | os.PathLike) and not hasattr(path, "read"):
        raise FileError(f"{quoted(path)} is neither the path of a file nor an open one.")
    try:
        raw = _bytes_of(path)
    except (OSError, ValueError, TypeError) as error:
        why = getattr(error, "strerror", None) or error
        raise FileError(f"Cannot read {path}: {why}.") from None
    notes = (file := File(raw, encoding)).warnings
    rows = rows_of(read(file.grids, notes.append).students)
    if questions := [outcome for _, _, outcome, _ in rows[:1] if outcome.endswith("?")]:
        notes.append(f"The headings are questions, such as {questions[0]!r}, and stay as they are.")
    for note in notes[:MAX_WARNINGS]:
        warnings.warn(note, stacklevel=2)
    return pandas.DataFrame(rows, columns=RESULTS).astype({"count": "int64"})


def rows_of(students: list[Student]) -> list[tuple[str, str, str, int]]:
    counted = (student for student in students if student.is_counted)
    return [(s.name, s.experiment, *pair) for s in counted for pair in s.counts.items()]


def _bytes_of(source: Any) -> bytes:
    """From a path or an open file, and only enough to see that it is past the limit."""
    if not hasattr(source, "read"):
        with Path(source).expanduser().open("rb") as file:
            return _bytes_of(file)
    content = source.read(MAX_BYTES + 1)
    return content.encode() if isinstance(content, str) else content


def _refuse(words: str) -> None:
    raise FileError(words)


def read(
    grids: dict[str, list[Row]],
    warn: Warn,
    is_outcome: IsOutcome = None,
    shape: Shape | None = None,
    doubt: Warn = _refuse,
) -> Reading:
    """Where several sheets hold counts, a sheet's name is its experiment unless it states one.

    `doubt` is told of each row that may or may not count.
    """
    grids = {name: rows for name, rows in grids.items() if rows and not _is_uncounted(rows[0])}
    for name in [
        name for name, rows in grids.items() if len(grids) > 1 and _has_no_counts(name, rows)
    ]:
        warn(tr("The sheet {name} holds no counts, so it was left out.", name=quoted(name)))
        del grids[name]
    if not grids:
        raise FileError(tr("This file holds no results."))
    sheets, shapes = {}, []
    for name, rows in grids.items():
        try:
            layout = Layout(rows, warn, is_outcome, shape)
            sheets[name] = Sheet(layout, doubt).students()
        except FileError as error:
            raise FileError(
                tr("Sheet {name}: {error}", name=quoted(name), error=reason(error))
                if name
                else reason(error)
            ) from None
        shapes.append(layout.shape)
    summaries = _summaries(sheets) if len(sheets) <= 100 else []
    for name in summaries:
        warn(
            tr(
                "The sheet {name} only adds up the other results, so it was left out.",
                name=quoted(name),
            )
        )
    is_one = len(sheets) - len(summaries) == 1
    students = [
        student._replace(
            experiment=student.experiment or ("" if is_one else name),
            is_counted=student.is_counted and name not in summaries,
        )
        for name, sheet in sheets.items()
        for student in sheet
    ]
    return Reading(students, shapes[0])


def _is_uncounted(head: Row) -> bool:
    """Does it head one of the sheets that our workbooks have beside their results?"""
    return heads_answers(head.cells) or head.cells in (REPLIES, CLEARED)


def _has_no_counts(name: str, rows: list[Row]) -> bool:
    """Is it prose, or called Percentages or the like? A sheet called Difference may be a tally."""
    is_derived = row_kind(name) == "derived" and not may_name_outcomes(name)
    return is_derived or not any(is_number(cell) for row in rows for cell in row.cells[1:])


def _summaries(sheets: dict[str, list[Student]]) -> list[str]:
    """The sheets with fewer rows than the others and the counts of one or of all, or its shares."""
    sums = {name: Counter[str]() for name in sheets}
    for name, students in sheets.items():
        for _, _, outcome, count in rows_of(students):
            sums[name][outcome] += count
    people = {name: len({student.name for student in sheets[name]}) for name in sheets}

    def is_summary(name: str) -> bool:
        larger = [sums[other] for other in sheets if people[other] > people[name]]
        rest = sum((sums[other] for other in sheets if other != name), Counter())
        is_all = sum(people.values()) > 2 * people[name] and sums[name] == rest
        is_shares = any(_are_shares(sheets[name], other) for other in sheets.values())
        return bool(+sums[name]) and (is_all or is_shares or sums[name] in larger)

    return [name for name in sheets if is_summary(name)]


def _are_shares(students: list[Student], others: list[Student]) -> bool:
    """Has one sheet the same rows as another, as percentages?"""

    def is_share(student: Student, other: Student) -> bool:
        figures, counts = [*student.counts.values()], [*other.counts.values()]
        is_alike = student.name == other.name and student.counts.keys() == other.counts.keys()
        is_other = abs(sum(counts) - 100) > len(counts)
        return is_alike and is_other and Figures(figures, figures).are_shares_of(counts)

    ours, theirs = (
        [each for each in s if each.is_counted and any(each.counts.values())]
        for s in (students, others)
    )
    return len(ours) == len(theirs) > 0 and all(map(is_share, ours, theirs))
