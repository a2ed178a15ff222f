"""The transitions of a game from one chance step to the next, with its decisions summed out."""

from collections import defaultdict
from fractions import Fraction
from typing import Any, NamedTuple

from tabletop_widgets.analysis.graph.arrays import Graph
from tabletop_widgets.analysis.graph.explorer import Explorer
from tabletop_widgets.analysis.graph.stages import SIZED_AT, grow_to, refuse_if_vast
from tabletop_widgets.analysis.limits import Budget, TooLarge
from tabletop_widgets.engine import SetupError

from . import linear

MAX_POSITIONS = 300_000
Row = dict[int, Any]


class Transitions(NamedTuple):
    states: list[Any]  # at which chance is next, or the game is over
    start: Row
    rows: list[Row]  # an ended game has none
    is_exact: bool


def transitions(explorer: Explorer, budget: Budget) -> Transitions:
    for size in SIZED_AT, MAX_POSITIONS:
        grow_to(explorer, size, budget)
        if not explorer.complete and size == SIZED_AT:
            refuse_if_vast(explorer)
    if not explorer.complete:
        raise TooLarge(f"it passed the limit of {MAX_POSITIONS:,} positions for a Markov chain")
    graph, positions = Graph(explorer), list(explorer.index)
    is_exact = explorer.is_exact and len(graph.targets) <= linear.SMALL_STEPS
    resting = [node for node, turn in enumerate(explorer.turns) if turn < 0]
    leads_to: dict[int, Row] = {node: {place: 1} for place, node in enumerate(resting)}
    weights = [[Fraction(p) if is_exact else float(p) for p in row] for row in graph.weights]

    def row_of(node: int) -> Row:
        row: Row = defaultdict(int)
        targets = explorer.targets[explorer.ends[node] : explorer.ends[node + 1]]
        for target, chance in zip(targets, weights[explorer.kinds[node]] if targets else ()):
            if target not in leads_to:
                raise SetupError("Play can go round in moves alone, with no chance step to count.")
            for place, share in leads_to[target].items():
                row[place] += chance * share
        budget.check_time()
        return dict(row)

    for node in graph.components((graph.turns >= 0).repeat(graph.degrees)).argsort().tolist():
        if node not in leads_to:  # the decisions that it leads to have come before it
            leads_to[node] = row_of(node)
    states = [positions[node] for node in resting]
    return Transitions(states, leads_to[0], list(map(row_of, resting)), is_exact)
