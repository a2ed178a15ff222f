"""State reduction in floats, after Grassmann, Taksar and Heyman (1985).

It is Gaussian elimination in which a pivot is the sum of the chances of leaving a state, and not
1 minus that of staying. Nothing is subtracted, so even the smallest figure keeps its digits.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from tabletop_widgets.analysis.graph.arrays import Array
from tabletop_widgets.analysis.limits import Budget, Imprecise

MAX_DENSE = 4000  # states that are left for a dense inverse
MAX_FILL = 12_000_000  # steps, between the states that are left and in the stages
LONGEST = 1e100  # steps of play, within which what underflowed cannot have mattered


class Stage(NamedTuple):
    """Some states with no step between them, which are eliminated together."""

    gone: Array
    kept: Array
    pivots: Array
    outward: Any
    inward: Any


class Reduction:
    """Factors a chain, given its steps to other states and its chances to leave altogether."""

    def __init__(self, steps: Any, exits: Array, budget: Budget) -> None:
        self.stages: list[Stage] = []
        size, exits, rng, stored = len(exits), exits.astype(float), np.random.default_rng(0), 0
        while len(exits) > 100 and (len(exits) > MAX_DENSE or steps.nnz < len(exits) ** 2 / 25):
            is_gone = _cheapest_apart(steps, rng)
            gone, kept = np.flatnonzero(is_gone), np.flatnonzero(~is_gone)
            outward, rest = steps[gone][:, kept], steps[kept]
            pivots, inward = outward.sum(axis=1) + exits[gone], rest[:, gone]
            self.stages.append(Stage(gone, kept, pivots, outward, inward))
            stored += outward.nnz + inward.nnz + len(kept)
            if stored + steps.nnz + np.diff(outward.indptr)[inward.indices].sum() > MAX_FILL:
                raise Imprecise(
                    f"play lingers too long among its {size:,} states for iteration to settle, "
                    f"and eliminating them passes the limit of {MAX_FILL:,} steps"
                )
            steps = rest[:, kept] + inward @ (sparse.diags_array(1 / pivots) @ outward)
            steps = (steps - sparse.diags_array(steps.diagonal())).tocsr()  # drops the loops
            exits = exits[kept] + inward @ (exits[gone] / pivots)
            budget.check_time()
        self.core = _fundamental(steps.toarray(), exits) if len(exits) else np.zeros((0, 0))
        self.is_in_range = bool(self.solve(np.ones(size), forward=False).max() < LONGEST)

    def solve(self, constants: Array, forward: bool) -> Array:
        """The visits that follow from these sources; or backward, the values of these gains."""
        parts = []
        for gone, kept, pivots, outward, inward in self.stages:
            parts.append(constants[gone])
            constants = constants[kept] + (outward.T if forward else inward) @ (parts[-1] / pivots)
        x = (self.core.T if forward else self.core) @ constants
        for gone, kept, pivots, outward, inward in reversed(self.stages):
            own = (parts.pop() + (inward.T if forward else outward) @ x) / pivots
            x, rest = np.empty(len(gone) + len(kept)), x
            x[gone], x[kept] = own, rest
        return np.asarray(x)


def _cheapest_apart(steps: Any, rng: Any) -> Array:
    """The states that would add fewer steps than any neighbour would (Markowitz's count)."""
    size, degrees = steps.shape[0], np.diff(steps.indptr)
    sources, targets = np.repeat(np.arange(size), degrees), steps.indices
    costs = degrees * np.bincount(targets, minlength=size) + rng.random(size)
    chosen = costs <= np.median(costs) + 1
    chosen[np.where(costs[sources] > costs[targets], sources, targets)] = False
    return np.asarray(chosen)


def _fundamental(steps: Array, exits: Array) -> Array:
    """The expected visits from each state to each, by halves. The diagonal is not read."""
    if len(exits) == 1:
        return 1 / exits[:, None]
    half = len(exits) // 2
    over, back = steps[:half, half:], steps[half:, :half]
    first = _fundamental(steps[:half, :half], exits[:half] + over.sum(axis=1))
    crossing, returning = first @ over, back @ first
    second = _fundamental(
        steps[half:, half:] + back @ crossing, exits[half:] + returning @ exits[:half]
    )
    visits = np.empty_like(steps)
    visits[half:, half:], visits[half:, :half] = second, second @ returning
    visits[:half, half:] = crossing @ second
    visits[:half, :half] = first + crossing @ visits[half:, :half]
    return visits
