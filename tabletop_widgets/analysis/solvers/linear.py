"""The linear equations of a Markov chain, solved exactly or to nine digits, or refused.

A small residual proves nothing where play seldom escapes from some states. So floats are either
eliminated without a subtraction, or iterated and then held to a bound on their error.
"""

from collections.abc import Iterable
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph
from scipy.sparse.linalg import spsolve_triangular

from tabletop_widgets.analysis.graph.arrays import Array
from tabletop_widgets.analysis.limits import Budget, Imprecise

from . import krylov
from .reduction import Reduction

SMALL_STEPS = 40_000  # a graph with more is not tried in fractions, unless that is insisted on
SMALL_WORK = 150_000  # nor one that takes more products than this, weighted by their size
FEW_STATES = 400  # so many are eliminated sooner than they are iterated
MANY_STATES = 300_000
SORTED_STEPS = 2_000_000  # a graph with more is not copied to see if it has a cycle
FINE, COARSE = 1e-250, 1e-30  # the least figure that iteration finds, up to so many and past that
WIDE = Context(prec=28, Emin=MIN_EMIN, Emax=MAX_EMAX)  # decimals that never overflow

Rows = dict[int, dict[int, Any]]


def in_fractions(
    rows: Rows, constants: dict[int, Any], order: Iterable[int], budget: Budget, work: float
) -> dict[int, Fraction] | None:
    """Solves x = constants + rows x, eliminating in this order. None if that is too much work."""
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
        if not len(done) % 256:
            budget.check()
    for node in reversed(done):
        known[node] += sum(weight * known[other] for other, weight in rows[node].items())
        budget.check_time()
    return known


def visits(steps: Any, is_passed: Array, sources: Array, budget: Budget) -> Array:
    """Solves x = sources + x P, where only the states that are passed send anything on.

    Where floats would overflow, the answer is in decimals, for the context `WIDE`.
    """
    return _solve(steps, is_passed, sources, budget, forward=True)


def values(steps: Any, is_passed: Array, constants: Array, budget: Budget) -> Array:
    """Solves x = constants + P x, where only the states that are passed look ahead."""
    total = np.zeros(len(constants))
    for sign in 1, -1:  # gains and losses apart, since the solvers never subtract
        if (part := np.maximum(sign * constants, 0)).any():
            total += sign * finite(_solve(steps, is_passed, part, budget, forward=False))
    return total


def finite(figures: Any) -> Array:
    """The figures as floats. Raises `Imprecise` if they are too large for that."""
    if not np.isfinite(floats := np.asarray(figures, float)).all():
        raise Imprecise("play lasts so long that a figure passes 1e308, the largest float")
    return floats


def _onward(steps: Any, is_passed: Array) -> Any:
    """The steps from one state to another. The chance of staying is whatever they leave."""
    sources = np.repeat(np.arange(len(is_passed), dtype=np.int32), np.diff(steps.indptr))
    chances = steps.data * (is_passed[sources] & (sources != steps.indices))
    return sparse.csr_array((chances, steps.indices, steps.indptr), steps.shape)


def _solve(steps: Any, is_passed: Array, constants: Array, budget: Budget, forward: bool) -> Array:
    """Iteration is quicker where it can be proved right, and elimination is right everywhere."""
    problem = _onward(steps, is_passed), ~is_passed, constants, budget, forward
    floor = FINE if len(constants) <= MANY_STATES else COARSE
    with np.errstate(all="ignore"):
        if len(constants) > FEW_STATES:
            if (found := _substituted(*problem[:3], forward)) is not None:
                return found
            if (found := krylov.solve(*problem, floor)) is not None:
                return found
        try:
            return _eliminated(*problem, has_underflow=steps.data.min(initial=1) < 1e-300)
        except Imprecise:
            if floor == COARSE or (found := krylov.solve(*problem, COARSE)) is None:
                raise
            return found


def _substituted(onward: Any, exits: Array, constants: Array, forward: bool) -> Array | None:
    """With no cycle, the equations are triangular, and one pass solves them without subtracting."""
    if onward.nnz > SORTED_STEPS:
        return None
    onward = _merged(onward)
    count, labels = csgraph.connected_components(onward, connection="strong")
    leaving = onward @ np.ones(len(exits)) + exits
    if count < len(exits) or leaving.min() < 1e-30:
        return None
    order = np.argsort(labels)
    system = sparse.csr_matrix(sparse.diags(leaving) - onward)[order][:, order]
    if sparse.triu(system, 1).nnz:  # SciPy labels the last states first, but does not promise to
        return None
    system = system.T.tocsr() if forward else system
    x = spsolve_triangular(system, constants[order].astype(float), lower=not forward)[labels]
    return np.asarray(x) if np.isfinite(x).all() else None


def _merged(onward: Any) -> Any:
    """A copy with one entry for each pair of states that a step joins."""
    onward = onward.copy()
    onward.sum_duplicates()
    onward.eliminate_zeros()
    return onward


def _eliminated(
    onward: Any, exits: Array, constants: Array, budget: Budget, forward: bool, has_underflow: bool
) -> Array:
    onward = _merged(onward)
    if (reduction := Reduction(onward, exits, budget)).is_in_range:
        return reduction.solve(constants, forward)
    if has_underflow:
        raise Imprecise("play lasts so long that chances too small for a float may decide it")
    with localcontext(WIDE):
        return _in_decimals(onward, exits, constants, budget, forward)


def _in_decimals(
    onward: Any, exits: Array, constants: Array, budget: Budget, forward: bool
) -> Array:
    """The same reduction as in floats, a state at a time."""
    size, steps = len(exits), onward.tocoo()
    rows: Rows = {node: {size: Decimal(1)} if exits[node] else {} for node in range(size)}
    users: list[set[int]] = [set() for _ in range(size + 1)]
    for node, target, chance in zip(steps.row.tolist(), steps.col.tolist(), steps.data.tolist()):
        rows[node][target] = +Decimal(chance)
        users[target].add(node)
    stages = []
    for node in csgraph.reverse_cuthill_mckee(onward).tolist():
        row = rows.pop(node)
        column = {user: rows[user].pop(node) for user in users[node] if user in rows}
        pivot = sum(row.values())
        for user, chance in column.items():
            share, theirs = chance / pivot, rows[user]
            for target in row.keys() - {user}:
                theirs[target] = theirs.get(target, 0) + share * row[target]
                users[target].add(user)
        stages.append((node, pivot, row, column) if forward else (node, pivot, column, row))
        budget.check()
    x = [*map(Decimal, constants.tolist()), Decimal(0)]
    for node, pivot, gives, _ in stages:
        for other, chance in gives.items():
            x[other] += x[node] * chance / pivot
    for node, pivot, _, takes in reversed(stages):
        x[node] = (x[node] + sum(x[other] * chance for other, chance in takes.items())) / pivot
    return np.array(x[:size], object)
