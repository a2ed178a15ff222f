"""The cells of a class file, whichever program wrote it."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, time, timedelta
from functools import cached_property
from itertools import islice, takewhile
from typing import Any, NamedTuple
from xml.etree.ElementTree import iterparse

from tabletop_widgets.decoding import decode
from tabletop_widgets.engine import TabletopError
from tabletop_widgets.engine.errors import quoted, reason
from tabletop_widgets.i18n import tr

from .headings import is_unit, role_of
from .numerals import counts_up, is_number

MAX_BYTES = 5_000_000
MAX_UNPACKED = 20_000_000
MAX_CELLS = 200_000
MAX_COLUMNS = 1000
SEPARATORS = "\t;,|"  # the likelier first, where they fit alike: a comma may be a decimal one


class FileError(TabletopError):
    """A class file that cannot be read."""


class Date(str):
    """A cell that a spreadsheet holds as a date or a time."""


class Decimal(str):
    """A cell such as 3.125, whose mark is a decimal one here and groups no thousands."""


class Formula(str):
    """A cell whose formula was never calculated."""


class Summing(str):
    """A cell that is worked out from others in its column, as a mean is."""


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: list[str]  # with none empty at the end
    is_hidden: bool = False
    hidden: frozenset[int] = frozenset()  # the sheet's hidden columns, counting from 0

    def __call__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def at(self, columns: Iterable[int]) -> list[str]:
        return [self(column) for column in columns]


Grids = dict[str, list[Row] | None]  # by sheet; None for one that is hidden


@dataclass
class File:
    """A workbook, or text in an `encoding` that is guessed if it is None."""

    raw: bytes
    encoding: str | None = None

    def __post_init__(self) -> None:
        if len(self.raw) > MAX_BYTES:
            raise FileError(
                tr("This file is too large: the limit is {limit} MB.", limit=MAX_BYTES // 10**6)
            )
        if self.raw.startswith(b"\xd0\xcf\x11\xe0"):
            raise FileError(
                tr("This is an old or locked Excel file. Save it as a plain .xlsx or .csv.")
            )
        self.decoded = (
            None if self.raw.startswith(b"PK\x03\x04") else decode(self.raw, self.encoding)
        )
        if self.decoded and re.search("[\0-\x08]", self.decoded.text):
            raise FileError(
                tr("This file is neither text nor a workbook. Save it as .xlsx or .csv.")
            )

    @cached_property
    def _sheets(self) -> Grids:
        return {"": _separated(self.decoded.text)} if self.decoded else _workbook(self.raw)

    @property
    def grids(self) -> dict[str, list[Row]]:
        """The rows that hold something, by visible sheet. A text file is one nameless sheet."""
        return {name: rows for name, rows in self._sheets.items() if rows is not None}

    @property
    def warnings(self) -> list[str]:
        if self.decoded:
            return [self.decoded.warning] if self.decoded.guess else []
        hidden = (quoted(name) for name, rows in self._sheets.items() if rows is None)
        return [tr("The sheet {name} is hidden, so it was left out.", name=name) for name in hidden]


def _separated(text: str) -> list[Row]:
    if stated := re.match(r'"?sep=([^\r\n"])"?[^\r\n]*(?:\r\n?|\n)', text, re.I):
        text, separator = text[stated.end() :], stated[1]
    elif _is_one_column(text):
        separator = ";"
    else:
        separator = max(SEPARATORS, key=lambda separator: _fit(text[:20_000], separator))
    try:
        lines = _reader(text, separator, strict=True)  # or a stray quote would swallow rows
        decimal = re.compile({",": r"\d+\.\d{3}", ";": r"\d+,\d{3}"}.get(separator, "(?!)"))
        return _rows([Decimal(c) if decimal.fullmatch(c) else c for c in line] for line in lines)
    except (csv.Error, ValueError) as error:
        raise FileError(
            tr(
                "This file cannot be read as a table: {error}. Look for a stray quote.",
                error=reason(error),
            )
        ) from None


def _is_one_column(text: str) -> bool:
    """Is it numbers under a heading? Its commas are then decimal ones, or a part of the prose."""
    if re.search(r"[\t;|]", text):
        return False
    lines, number = [*filter(None, text.splitlines())], re.compile(r" *-?\d+([.,]\d+)? *")
    above = list(takewhile(lambda line: not number.fullmatch(line), lines))
    below = lines[len(above) :]
    pairs = [line.strip() for line in below if "," in line]
    if len(below) < len(above) or not all(map(number.fullmatch, pairs)):
        return False
    if any("," in line and role_of(line.partition(",")[0]) == "name" for line in above):
        return False
    return not (pairs and above and "," in above[-1]) or _are_decimals(pairs, above[-1])


def _are_decimals(pairs: list[str], heading: str) -> bool:
    """Under a heading with a comma, 152,5 may be a height, or student 152 and a count of 5."""
    second = heading.split(",")[1]
    if (is_unit(second) and second.startswith(" ")) or re.fullmatch('"[^"]*"', heading):
        return True
    is_numbered = len(pairs) > 3 and counts_up([pair.partition(",")[0] for pair in pairs])
    if (
        (is_numbered and not is_unit(second))
        or role_of(second) == "count"
        or is_number(second.strip())
    ):
        return False
    raise FileError(
        tr(
            "{cell} could be one number with a decimal comma, or two cells. Save the file as"
            " .xlsx, or add a first line: “sep=;” for one column, or “sep=,” for two.",
            cell=quoted(pairs[0]),
        )
    )


def _reader(text: str, separator: str, strict: bool = False) -> Any:
    file = io.StringIO(text, newline="")
    return csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many rows this separator splits, and how many of them alike.

    `csv.Sniffer` gives up on a table with a title, and CleverCSV cannot run in a site's worker.
    """
    widths = Counter(len(row) for row in islice(_reader(text, separator), 100) if len(row) > 1)
    return widths.total(), max(widths.values(), default=0)


def _rows(lines: Iterable[Iterable[str]]) -> list[Row]:
    rows, count = [], 0
    for number, line in enumerate(lines, 1):
        cells = [type(cell)(" ".join(cell.split())) for cell in line]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS or (count := count + len(cells)) > MAX_CELLS:
            raise FileError(
                tr(
                    "This file is too large: the limits are {limit:,} cells and {other:,} columns.",
                    limit=MAX_CELLS,
                    other=MAX_COLUMNS,
                )
            )
        if cells:
            rows.append(Row(number, cells))
    return rows


def _workbook(raw: bytes) -> Grids:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            # Python unpacks no more than the size that each entry states.
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED:
                limit = MAX_UNPACKED // 10**6
                raise FileError(
                    tr(
                        "This workbook is too large: the limit is {limit} MB, unpacked.",
                        limit=limit,
                    )
                )
            if not any(name.startswith("xl/") for name in archive.namelist()):
                raise FileError(tr("This is not an Excel workbook. Save it as .xlsx or .csv."))
        with warnings.catch_warnings(action="ignore"):  # about styles that openpyxl lacks
            return _sheets(raw)
    except FileError:
        raise
    except Exception as error:  # a damaged workbook fails in many ways
        raise FileError(
            tr("This workbook is damaged ({__name__}).", __name__=type(error).__name__)
        ) from None


def _sheets(raw: bytes) -> Grids:
    from openpyxl import load_workbook

    values, formulas = (
        load_workbook(io.BytesIO(raw), read_only=True, data_only=only) for only in (True, False)
    )
    grids: Grids = dict.fromkeys(sheet.title for sheet in values.worksheets)
    room, cells = iter(range(7 * MAX_CELLS)), 0
    for sheet, twin in zip(values.worksheets, formulas.worksheets):
        if sheet.sheet_state != "visible":
            continue
        for each in sheet, twin:
            each.reset_dimensions()  # some programs state it wrongly
        rows, (numbers, columns) = _rows(_lines(sheet, twin, room)), _hidden(sheet)
        grids[sheet.title] = [Row(n, texts, n in numbers, columns) for n, texts, *_ in rows]
        if (cells := cells + sum(len(row.cells) for row in rows)) > MAX_CELLS:
            raise FileError(
                tr("This workbook is too large: the limit is {limit:,} cells.", limit=MAX_CELLS)
            )
    return grids


def _hidden(sheet: Any) -> tuple[set[int], frozenset[int]]:
    """The numbers of its hidden rows, and its hidden columns. Read-only openpyxl drops both."""
    with sheet._get_source() as source:  # noqa: SLF001
        xml = source.read()
    rows, columns, number = set[int](), set[int](), 0
    for _, element in iterparse(io.BytesIO(xml)) if re.search(rb"hidden=.[1t]", xml) else ():
        tag, is_hidden = element.tag.rpartition("}")[2], element.get("hidden") in ("1", "true")
        if tag == "row":
            number = int(element.get("r", number + 1))
            if is_hidden:
                rows.add(number)
            element.clear()
        elif tag == "col" and is_hidden:
            first, last = int(element.attrib["min"]), int(element.attrib["max"])
            columns.update(range(max(first, 1) - 1, min(last, MAX_COLUMNS)))
    return rows, frozenset(columns)


def _lines(sheet: Any, twin: Any, room: Iterator[int]) -> Iterable[Iterable[str]]:
    """Empty rows and cells cost time too, so all the sheets draw on one `room` for them."""
    for cells, formulas in zip(sheet.iter_rows(), twin.iter_rows(values_only=True)):
        if next(islice(room, len(cells), None), None) is None:
            raise FileError(tr("This workbook is too large. Copy its table into a new one."))
        yield map(_cell_text, cells, formulas)


def _cell_text(cell: Any, formula: Any) -> str:
    if (value := cell.value) is None:
        is_calculated = formula is None or cell.data_type in ("s", "str")  # and gave ""
        return "" if is_calculated else Formula(formula)
    if isinstance(value, date | time | timedelta):
        return Date(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float) and _is_from_its_column(cell, formula):
        return Summing(f"{value:.12g}")
    if isinstance(value, int | float) and (cell.number_format or "").endswith("%"):
        return f"{100 * value:.12g}%"
    if isinstance(value, int | float) and value == int(value):
        padded = re.fullmatch("0+", cell.number_format or "")  # it shows 7 as 007
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return Decimal(value) if isinstance(value, float) else str(value)


def _is_from_its_column(cell: Any, formula: Any) -> bool:
    """Does its formula use its own column, as =AVERAGE(B2:B9) or =B10/D10 does in column B?"""
    if not (isinstance(formula, str) and formula.startswith("=")) or "!" in formula:
        return False
    own = rf"{cell.column_letter}\d+"  # but a COUNTIF may count a student's throws, lower down
    return "COUNT" not in formula and bool(re.search(rf"\b{own}\b", formula.replace("$", "")))
