"""Reads a transition matrix into a chain's rows."""

from math import fsum
from typing import Any

import numpy as np
from scipy import sparse

from tabletop_widgets.analysis.stats.outcomes import is_number
from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted


def is_matrix(source: Any) -> bool:
    return isinstance(source, list | tuple) or hasattr(source, "shape")


def rows_of(matrix: Any) -> dict[Any, dict[Any, Any] | None]:
    """Return each state's row, or None if it is absorbing. A frame's labels name the states."""
    states = _labels(matrix) if hasattr(matrix, "columns") else None
    lines = _lines(matrix if states is None else matrix.reindex(columns=matrix.index).to_numpy())
    names = states or range(len(lines))
    rows = {state: {names[n]: p for n, p in line.items()} for state, line in zip(names, lines)}
    _check_direction(rows)
    return {state: None if row == {state: 1} else row for state, row in rows.items()}


def _labels(frame: Any) -> list[Any]:
    states, columns = list(frame.index), list(frame.columns)
    if len(set(states)) != len(states) or len(columns) != len(states) or {*states} != {*columns}:
        raise SetupError(
            f"A frame's rows and columns name the same states, once each. Its rows are "
            f"{quoted(states)}, and its columns {quoted(columns)}."
        )
    return states


def _lines(matrix: Any) -> list[dict[int, Any]]:
    """The entries that are not 0, by row and column."""
    if not sparse.issparse(matrix):
        matrix = np.asarray(matrix, getattr(matrix, "dtype", object))  # fractions stay exact
    if len(matrix.shape) != 2 or not 0 < matrix.shape[0] == matrix.shape[1]:
        raise SetupError("A transition matrix is square, with a row and a column for each state.")
    if matrix.dtype.kind in "biuf":
        entries = sparse.csr_array(matrix).tocoo()
        cells = zip(entries.row.tolist(), entries.col.tolist(), entries.data)
    else:
        cells = zip(*np.indices(matrix.shape).reshape(2, -1).tolist(), matrix.flat)
    lines: list[dict[int, Any]] = [{} for _ in range(matrix.shape[0])]
    for row, column, entry in cells:
        if not is_number(entry) or entry != entry or entry < 0:
            raise SetupError(f"Row {row}, column {column} is {quoted(entry)}, which is no chance.")
        if entry:
            lines[row][column] = entry
    return lines


def _check_direction(rows: dict[Any, dict[Any, Any]]) -> None:
    """Refuse a matrix that is written by columns, as some textbooks have it."""
    columns = dict.fromkeys(rows, 0.0)
    for row in rows.values():
        for state, chance in row.items():
            columns[state] += float(chance)
    sums = [fsum(row.values()) for row in rows.values()]
    if np.allclose(list(columns.values()), 1) and not np.allclose(sums, 1):
        raise SetupError(
            "Its columns sum to 1, and its rows do not. A row holds the chances from one state, "
            "so transpose the matrix."
        )
