"""Where a solution looks up a state: each table gives (seat 0's lead, each seat's value)."""

import hashlib
import marshal
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import inf
from typing import Any, Protocol

import numpy as np

from tabletop_widgets.analysis.limits import working

from .aims import Aim
from .minimax import Minimax, NoProof
from .score_sheet import SheetSolver

Array = np.ndarray[Any, Any]
Worth = tuple[Any, Sequence[Any]]


class Table(Protocol):
    method: str

    def get(self, state: Any) -> Worth | None: ...


class GraphTable:
    """The values of the states of a solved graph.

    `index` finds a state's line: a dict, or sorted digests where there are many states.
    """

    def __init__(self, index: Any, leads: Array, values: Sequence[Any], method: str) -> None:
        self.choices: dict[int, int] = {}  # by line, where leads are too coarse to show the best
        self.index, self.leads, self.values, self.method = index, leads, values, method
        self.is_cut = bool(np.isnan(leads).any())

    def get(self, state: Any) -> Worth | None:
        line = self.index.get(state)
        if line is None or np.isnan(lead := float(self.leads[line])):
            return None
        kind = Fraction if self.method == "exact" else float
        return lead, [kind(column[line]) for column in self.values]


class Digests:
    """Stands in for a dict of states, in a twentieth of the memory, and can be stored."""

    def __init__(self, digests: Array, lines: Array) -> None:
        self.digests, self.lines = digests, lines

    @classmethod
    def of(cls, index: dict[Any, int]) -> "Digests | None":
        """The digests of an index's states, or None if their text does not tell them apart."""
        digests = _digests(index)
        order = np.argsort(digests)
        lines = np.fromiter(index.values(), np.int32, len(index))[order]
        return cls(digests[order], lines) if np.diff(digests[order]).all() else None

    def get(self, state: Any) -> int | None:
        (digest,) = _digests([state])
        place = np.searchsorted(self.digests, digest) % len(self.digests)
        return int(self.lines[place]) if self.digests[place] == digest else None


def _digests(states: Iterable[Any]) -> Array:
    blake, data = hashlib.blake2b, bytearray()
    for state in states:
        try:  # much the quickest for plain tuples; version 2 writes equal values alike
            text = marshal.dumps(state[:] if isinstance(state, tuple) else state, 2)
        except ValueError:
            text = repr(state).encode()
        data += blake(text, digest_size=8).digest()
    return np.frombuffer(data, np.uint64)


class MinimaxTable:
    method = "exact"

    def __init__(self, proof: Minimax, aim: Aim) -> None:
        self.proof, self.aim = proof, aim

    def get(self, state: Any) -> Worth | None:
        if (value := self.proof.known.get(state)) is None:
            try:
                with working("Searching") as budget:
                    value = self.proof.prove(state, budget, inf)
            except NoProof:
                return None
        values = (Fraction(value), 1 - Fraction(value))[: self.aim.game.players]
        return self.aim.lead(values), values


class SheetTable:
    method = "numerical"

    def __init__(self, solver: SheetSolver) -> None:
        self.solver = solver

    def get(self, state: Any) -> Worth:
        value = self.solver.worth(state.sheets[0], state.cup)
        return value, (value,)
