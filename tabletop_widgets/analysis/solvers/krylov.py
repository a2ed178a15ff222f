"""BiCGSTAB for a large Markov chain, with a bound on the error of each figure.

The chain's matrix A has an inverse with no negative entry. So if A y is at least the size of the
residual in every row, then y is at least the size of the error in every row.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.sparse import linalg

from tabletop_widgets.analysis.graph.arrays import Array
from tabletop_widgets.analysis.limits import Budget
from tabletop_widgets.processes import one_blas_thread

TOLERANCE = 1e-9  # of each figure
ROUNDS = 6  # of refinement
MAX_ITERATIONS = 300  # in a round
MAX_SWEEPS = 300
BLOCK = 500_000  # steps that are copied to extended precision at once


def solve(
    onward: Any, exits: Array, constants: Array, budget: Budget, forward: bool, floor: float
) -> Array | None:
    """The visits or the values, or None if they cannot be shown to be within the tolerance.

    A figure below `floor` times the largest constant is given as 0.
    """
    system, unit = _System(onward, exits, budget, forward), constants.max()
    constants = constants / unit
    x = system.spread(np.zeros(len(exits)), constants, floor)
    scale = np.ones(len(x))
    for round in range(ROUNDS):
        residual = (constants - system.times(x)).astype(float)
        is_close = round and np.abs(residual / system.leaving / scale).max() < 1e-12
        if is_close and system.bounds(x, constants, scale):
            return np.asarray(np.where(x < floor, 0, x) * unit)
        if (change := system.estimate(residual, scale, 1e-14 if round == 0 else 1e-8)) is None:
            return None
        x += change
        # What is lost in the noise is found again from the larger figures that lead to it.
        x = system.spread(np.where(x < 1e-13 * scale, 0, x), constants, floor)
        scale = x + floor
    return None


class _System:
    """A = diag(leaving) - steps, where a state is left by a step or by an exit."""

    def __init__(self, onward: Any, exits: Array, budget: Budget, forward: bool) -> None:
        self.steps, self.budget = onward.T if forward else onward, budget
        self.onward, self.forward = onward, forward
        ones = np.ones(len(exits), np.longdouble)
        self.precise_leaving = np.concatenate([rows @ ones for _, rows in self._blocks()]) + exits
        self.leaving = self.precise_leaving.astype(float)
        terms = np.diff(onward.indptr) + np.bincount(onward.indices, minlength=len(exits)) * forward
        self.rounding = (terms + 3) * float(np.finfo(np.longdouble).eps)

    def times(self, x: Array) -> Array:
        """A x in extended precision, where the platform has it, since its terms nearly cancel."""
        x = x.astype(np.longdouble)
        product = self.precise_leaving * x
        for span, rows in self._blocks():
            if self.forward:
                product -= rows.T @ x[span]
            else:
                product[span] -= rows @ x
        return np.asarray(product)

    def _blocks(self) -> Iterator[tuple[slice, Any]]:
        size = self.onward.shape[0]
        height = 1 + size * BLOCK // (1 + self.onward.nnz)
        for first in range(0, size, height):
            yield (span := slice(first, first + height)), self.onward[span]

    def spread(self, x: Array, constants: Array, floor: float) -> Array:
        """Jacobi sweeps, until each figure has found its order of magnitude."""
        for _ in range(MAX_SWEEPS):
            x, before = (constants + self.steps @ x) / self.leaving, x
            self.budget.check_time()
            if (x <= 2 * before + floor).all():
                break
        return x

    def estimate(self, constants: Array, scale: Array, rtol: float) -> Array | None:
        """Solves A x = constants, with each unknown measured against its own scale."""
        rows = self.leaving * scale
        scaled = linalg.LinearOperator(
            self.steps.shape, lambda z: z - self.steps @ (z * scale) / rows, dtype=float
        )
        if not (size := np.abs(wanted := constants / rows).max()):
            return np.zeros(len(scale))
        wanted /= size
        # From zero, the method breaks down on a game that never returns to its start.
        guess = np.random.default_rng(0).random(len(scale)) / len(scale)
        with one_blas_thread():
            z, _ = linalg.bicgstab(
                scaled,
                wanted,
                x0=guess,
                rtol=rtol,
                maxiter=MAX_ITERATIONS,
                callback=lambda _: self.budget.check_time(),
            )
        has_helped = np.abs(wanted - scaled @ z).max() < 0.5
        return np.asarray(z * scale * size) if has_helped else None

    def bounds(self, x: Array, constants: Array, scale: Array) -> bool:
        """Is each figure's error within the tolerance of its scale?"""
        y = self.estimate(self.leaving * scale, scale, 0.1 / len(x) ** 0.5)
        if y is None or not (y > 0).all():
            return False
        residual = np.abs(constants - self.times(x)) + self.rounding * self.leaving * scale
        cover = self.times(y) - self.rounding * self.leaving * y
        return bool(cover.min() > 0 and (residual / cover).max() * (y / scale).max() <= TOLERANCE)
