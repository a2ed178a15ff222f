"""Files that open correctly in a spreadsheet: no text becomes a formula, a date or a number."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

RESULTS = ["name", "experiment", "outcome", "count"]
ANSWERS = ["question", "answer", "verdict", "tries"]
REPLIES = ["name", "question", "answer", "verdict", "time", "answer shown"]
CLEARED = ["name", "experiment", "outcome", "cleared"]

Rows = Iterable[Sequence[Any]]

_MONTHS = (
    "jan|feb|fév|mar|mär|apr|avr|abr|may|mai|mag|jun|jui|giu|jul|lug|aug|aoû|ago|sep|set|oct|okt"
    "|ott|nov|dec|déc|dez|dic|ene|gen|січ|лют|бер|кві|тра|чер|лип|сер|вер|жов|лис|гру|янв|фев|мар"
    "|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек"
)
_TRUTHS = "true|false|wahr|falsch|vrai|faux|verdadero|falso|vero|истина|ложь|істина|хибність"
_CONVERTED = re.compile(rf"(?:{_TRUTHS})$|(?:{_MONTHS})[^\W\d]*[\s./,-]*\d", re.I)


def _is_safe(text: str) -> bool:
    """Would a spreadsheet leave it as it is? A plain number shows as it was written."""
    if not text or re.fullmatch(r"0|[1-9][0-9]{0,10}", text):
        return True
    return text[0].isalpha() and not _CONVERTED.match(text)


def guarded(text: str) -> str:
    """A leading apostrophe is how spreadsheets mark text."""
    return text if _is_safe(text) else f"'{text}"


def unguarded(text: str) -> str:
    is_guard = text.startswith("'") and (not _is_safe(text[1:]) or text[1:].isdecimal())
    return text[1:] if is_guard else str(text)


def csv_file(rows: Rows) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8. Text is quoted, so that a
    spreadsheet that splits at semicolons starts no cell in the middle of it."""
    file = io.StringIO()
    cells = ([guarded(_clean(c)) if isinstance(c, str) else c for c in row] for row in rows)
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(cells)
    return file.getvalue().encode("utf-8-sig")


def xlsx_file(sheets: Mapping[str, Rows]) -> bytes:
    from openpyxl import Workbook

    book, file = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                _fill(sheet.cell(number, column), value)
        sheet.freeze_panes = "A2"
        for letter in "AB":
            sheet.column_dimensions[letter].width = 32
    book.save(file)
    return file.getvalue()


def _fill(cell: Any, value: Any) -> None:
    if not isinstance(value, str):
        cell.value = value
        return
    # A cell's type marks it as text, so only an apostrophe of its own needs the guard.
    text = _clean(value)
    cell.value = text if unguarded(text) == text else f"'{text}"
    cell.data_type, cell.number_format, cell.quotePrefix = "s", "@", not _is_safe(text)


def _clean(text: str) -> str:
    return re.sub("[\0-\x1f\ud800-\udfff\ufffe\uffff]", " ", text).strip()
