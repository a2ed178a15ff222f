"""Lists a chain's transitions: from its rows, or from a game with its decisions summed out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple

from tabletop_widgets.analysis import limits
from tabletop_widgets.analysis.graph.arrays import Graph
from tabletop_widgets.analysis.graph.explorer import Explorer
from tabletop_widgets.analysis.graph.size import refuse_if_vast
from tabletop_widgets.analysis.graph.stages import SIZED_AT, grow_to
from tabletop_widgets.analysis.limits import Budget, TooLarge
from tabletop_widgets.engine import SetupError

from . import linear

MAX_POSITIONS = 300_000
Row = dict[int, Any]


class Unbounded(TooLarge):
    def __str__(self) -> str:
        return (
            f"This chain may have no bound: it passed the limit of {MAX_POSITIONS:,} states, or of "
            f"{limits.STEPS:,} steps. Try after(n), path(n), or hitting a goal that hems it in."
        )


class Transitions(NamedTuple):
    states: list[Any]  # at which chance is next, or the game is over
    start: Row
    rows: list[Row]  # an ended game has none
    is_exact: bool


class Steps(NamedTuple):
    """A chain that need not be listed: where it starts, and each state's row, empty at an end."""

    first: Mapping[Any, Any]
    row_of: Callable[[Any], Mapping[Any, Any]]

    def listed(
        self,
        budget: Budget,
        known: Iterable[Any] = (),
        depth: float = inf,
        most: int = MAX_POSITIONS,
    ) -> Transitions:
        """List the `known` states and then the others, breadth first. Those at `depth` are ends."""
        places = {state: n for n, state in enumerate(dict.fromkeys([*known, *self.first]))}
        states, rows, size = list(places), list[Row](), 0
        while len(rows) < len(states):
            for state in states[len(rows) :]:
                row = self.row_of(state) if depth > 0 else {}
                for target in row:
                    if places.setdefault(target, len(states)) == len(states):
                        states.append(target)
                rows.append({places[target]: chance for target, chance in row.items()})
                if len(states) > most or (size := size + len(row)) > limits.STEPS:
                    raise Unbounded("it has too many states")
                (budget.check_time if len(rows) % 256 else budget.check)(1)
            depth -= 1
        start = {places[state]: chance for state, chance in self.first.items()}
        are_floats = (isinstance(p, float) for row in (start, *rows) for p in row.values())
        return Transitions(states, start, rows, size <= linear.SMALL_STEPS and not any(are_floats))


def steps_of(found: Transitions) -> Steps:
    states = found.states
    rows = dict(zip(states, found.rows))

    def named(row: Row) -> dict[Any, Any]:
        return {states[place]: chance for place, chance in row.items()}

    return Steps(named(found.start), lambda state: named(rows[state]))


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
