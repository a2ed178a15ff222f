"""Solves x = b + A x for a Markov chain: by Gaussian elimination in fractions, or BiCGSTAB."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import linalg

from tabletop_widgets.analysis.graph.arrays import Array
from tabletop_widgets.analysis.limits import Budget, TooLarge

SMALL_STEPS = 40_000  # a graph with more is not tried in fractions, unless that is insisted on
SMALL_WORK = 150_000  # nor one that takes more products than this, weighted by their size

Rows = dict[int, dict[int, Fraction]]


def in_fractions(
    rows: Rows, constants: dict[int, Any], order: Iterable[int], budget: Budget, work: float
) -> dict[int, Fraction] | None:
    """Eliminates the unknowns in this order, or gives None once that has taken too much work."""
    rows = {node: dict(row) for node, row in rows.items()}
    known = {node: Fraction(constants.get(node, 0)) for node in rows}
    users: dict[int, set[int]] = {node: set() for node in rows}
    for node, row in rows.items():
        for other in row:
            users[other].add(node)
    done: dict[int, None] = {}
    for node in order:
        row, done[node] = rows[node], None
        if loop := row.pop(node, 0):
            known[node] /= 1 - loop
            row.update({other: weight / (1 - loop) for other, weight in row.items()})
        for user in users[node]:
            if user not in done:
                share = rows[user].pop(node)
                known[user] += share * known[node]
                for other, weight in row.items():
                    rows[user][other] = rows[user].get(other, 0) + share * weight
                    users[other].add(user)
                work -= (1 + len(row)) * (1 + share.denominator.bit_length() // 300)
        if work < 0:
            return None
        budget.check_time()
    for node in reversed(done):
        known[node] += sum(weight * known[other] for other, weight in rows[node].items())
    return known


def in_floats(inner: Any, constants: Array, budget: Budget, forward: bool = True) -> Array:
    """Iterates, and checks the residual, which bounds the error of every chance that follows.

    Going forward it is mass that is not accounted for, so its sum counts; backward, its largest.
    """
    system = (sparse.eye_array(len(constants), format="csr") - inner).tocsr()
    norm = np.sum if forward else np.max
    scale = norm(np.abs(constants)) or 1.0

    def error(x: Array) -> float:
        return float(norm(np.abs(constants - system @ x)) / scale)

    # From zero, the method breaks down on a game that never returns to its start.
    x = np.random.default_rng(0).random(len(constants)) * scale / len(constants)
    with np.errstate(all="ignore"):
        for _ in range(3):
            better, _ = linalg.bicgstab(
                system,
                constants,
                x0=x,
                rtol=1e-15,
                maxiter=250,
                callback=lambda _: budget.check_time(),
            )
            if not error(better) < error(x):
                break
            if error(x := better) < 1e-12:
                return np.asarray(x)
    return _by_pushing(inner, constants, norm, budget)


def _by_pushing(inner: Any, constants: Array, norm: Any, budget: Budget) -> Array:
    """Sum the series, which always converges; where it is slow and the graph small, factorise."""
    x, term, small = constants.copy(), constants, 1e-15 * norm(np.abs(constants))
    for count in range(10**7):
        term = inner @ term
        x += term
        if norm(np.abs(term)) <= small:
            return x
        if count == 5000 and len(x) < 100_000:
            return np.asarray(linalg.spsolve((sparse.eye_array(len(x)) - inner).tocsc(), constants))
        budget.check_time()
    raise TooLarge("its play goes on too long")
