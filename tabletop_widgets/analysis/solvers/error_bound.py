"""How far the values of a settled layer can be from the truth.

Each sweep leaves a small residual, and the error is that residual summed over the steps that play
stays. So the bound follows the longest stay under any moves that are too close to tell apart.
"""

from math import inf
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from tabletop_widgets.analysis.graph.arrays import Array
from tabletop_widgets.analysis.limits import Budget

from .components import MAX_OUTRIGHT, Layer

CLOSE = 4e-9  # moves whose values differ by less, relative to the layer's, count as tied
PLAIN_SWEEPS = 64  # after which a stay may be one that the players choose never to end
MAX_SWEEPS = 10_000
SWEEPS_TO_SOLVE = 100  # between steps of policy iteration
MAX_PEELS = 200
HOPELESS = 1e10  # steps of a stay


def bound(layer: Layer, leads: Array, errors: Array, residual: float, budget: Budget) -> None:
    """Fill in the layer's `errors`, from its residual and from those of the nodes it leads to."""
    size, local = len(layer.nodes), errors[layer.places]
    local[:size] = local[size:].max(initial=0)
    is_tied = layer.ties(leads, CLOSE * max(1, np.abs(leads[layer.nodes]).max()) + 2 * local[0])
    targets = np.where(is_tied, layer.moves[0], len(local))
    local, costs = np.append(local, 0), np.full(size, 2 * residual)
    members = rings = np.zeros(0, int)
    for sweep in range(MAX_SWEEPS):
        before = local[:size].copy()
        local[: layer.throws] = layer.transitions @ local[:-1] + costs[: layer.throws]
        if layer.throws < size:
            local[layer.throws : size] = layer.best(local.take(targets)) + costs[layer.throws :]
        if len(members):
            worst = np.zeros(size)
            np.maximum.at(worst, rings, local[members])
            local[members] = worst[rings]
        # Each step was charged twice its residual, which covers what further sweeps would add.
        if not residual or (local[:size] - before).max() <= residual:
            errors[layer.nodes] = local[:size] + _spread(leads[layer.nodes[members]], rings)
            return
        if sweep == PLAIN_SWEEPS and layer.discount < 1:  # which is what ends a winner's wait
            members, rings = _end_components(layer, is_tied)
            costs[members] = 0
        if sweep and not sweep % SWEEPS_TO_SOLVE:
            budget.check_time()
            if size <= MAX_OUTRIGHT:  # the test above holds whatever the guess that it starts from
                steps, _ = layer.policy(np.where(is_tied, local.take(targets), -1))
                guess = layer.outright(steps, costs + steps[:, size:] @ local[size:-1])
                if not guess.max() < HOPELESS * residual + local[size:].max():
                    break
                local[:size] = np.maximum(local[:size], guess)
    errors[layer.nodes] = inf


def _spread(leads: Array, rings: Array) -> float:
    """The most that values differ within one end component, where they should all be equal."""
    highest = np.full(len(leads), -inf)
    np.maximum.at(highest, rings, leads)
    return float((highest[rings] - leads).max(initial=0))


def _end_components(layer: Layer, is_tied: Array) -> tuple[Array, Array]:
    """The nodes among which tied moves can keep play for ever, and the component of each.

    Waiting there changes no value, so a component counts as one node.
    """
    size, throws = len(layer.places), layer.transitions.tocoo()
    sources = np.append(throws.row, layer.movers()[is_tied])
    targets = np.append(throws.col, layer.moves[0][is_tied])
    for _ in range(MAX_PEELS):
        joined: Any = sparse.csr_array((np.ones(len(sources)), (sources, targets)), (size, size))
        labels = csgraph.connected_components(joined, connection="strong")[1]
        leaves = labels[sources] != labels[targets]
        if not leaves.any():
            members = np.unique(sources)
            return members, np.unique(labels[members], return_inverse=True)[1]
        leaves |= np.isin(sources, sources[leaves & (sources < layer.throws)])
        sources, targets = sources[~leaves], targets[~leaves]
    return np.zeros(0, int), np.zeros(0, int)
