"""The simplex method in fractions, for a small program whose numbers are too unlike for floats."""

from fractions import Fraction
from typing import Any

from tabletop_widgets.analysis.limits import Budget

Row = dict[Any, Fraction]  # a coefficient for each variable, and the constant under CONSTANT
CONSTANT = -1


def maximise(objectives: list[Row], rows: list[Row], basis: list[int], budget: Budget) -> Row:
    """Maximises each objective in turn, with every row an equation and no variable negative.

    Each row's variable in `basis` has the coefficient 1, and is in no other row or objective.
    Dantzig's rule picks the pivots, and if those go round in a cycle, Bland's does.
    """
    seen, has_cycled = set[frozenset[int]](), False
    while gains := _gains(objectives):
        has_cycled |= frozenset(basis) in seen
        seen.add(frozenset(basis))
        column = min(gains) if has_cycled else max(gains, key=gains.__getitem__)
        *_, place = min(
            (row.get(CONSTANT, 0) / row[column], basis[n], n)
            for n, row in enumerate(rows)
            if row.get(column, 0) > 0
        )
        pivot = rows[place] = {n: value / rows[place][column] for n, value in rows[place].items()}
        basis[place] = column
        for row in (*rows, *objectives):
            if row is not pivot and (factor := row.get(column)):
                for n, value in pivot.items():
                    row[n] = row.get(n, 0) - factor * value
                    if not row[n]:
                        del row[n]
        budget.check_time()
    return {variable: row.get(CONSTANT, Fraction(0)) for variable, row in zip(basis, rows)}


def _gains(objectives: list[Row]) -> dict[int, Fraction]:
    """The variables that would raise the first objective that can rise, and harm none before it."""
    settled = {CONSTANT}
    for row in objectives:
        if gains := {n: gain for n, gain in row.items() if gain > 0 and n not in settled}:
            return gains
        settled |= row.keys()
    return {}
