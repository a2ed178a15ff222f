"""Outcomes that are too rare to be listed, and the figures that would need them.

An endless distribution is cut off somewhere, and a float underflows. Few figures feel either.
"""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import cached_property
from math import floor, inf
from typing import Any

from tabletop_widgets.engine import SetupError

from .chances import TINY, decimal, has_floats
from .moments import Pairs
from .outcomes import is_endless, is_number, meant

CUT = 1e-14  # about the chance that lies beyond the listed outcomes of an endless distribution
FAINT = 1e-300  # and beyond those of its deeper listing
PRECISION = 1e-6  # the share of a figure by which a cut tail may change it
PROBES = 2000  # the numbers past each cut on which a user's function is tried


class Bounded(float):
    """A chance that a cut tail leaves in doubt. The truth is within about `error` of it."""

    error: float

    def __new__(cls, chance: Any, error: float = 0) -> "Bounded":
        self = super().__new__(cls, chance)
        self.error = error
        return self

    @property
    def interval(self) -> tuple[float, float]:
        return max(0.0, self - self.error), self + self.error

    def __repr__(self) -> str:
        return f"{self:.6g} ± {self.error:.0e}"


def lost_to_cut(chances: Mapping[Any, Any]) -> float:
    return CUT if any(isinstance(p, float) and p < 1e-9 for p in chances.values()) else 0


def lost_to_underflow(chances: Mapping[Any, Any]) -> float:
    return TINY if has_floats(chances.values()) and min(chances.values()) < TINY else 0


class Tail:
    """The part of a distribution that was cut off.

    A chance of about `lost` is not listed, and is taken to be like the `rarest` outcomes.
    """

    def __init__(self, chances: Mapping[Any, Any], lost: float) -> None:
        self._chances, self._lost = chances, lost
        self.rarest: set[Any] = set()
        if lost:
            floats = {k: p for k, p in chances.items() if isinstance(p, float)}
            most = max(1e4 * lost, min(floats.values(), default=0))
            self.rarest = {outcome for outcome, chance in floats.items() if chance <= most}

    def may_change(self, chance: Any) -> bool:
        """Is this chance so small that the cut would matter, if the event reached it?"""
        return bool(self._lost > max(TINY, PRECISION * chance))

    @cached_property
    def _body(self) -> tuple[Any, Any] | None:
        """The numbers between which nothing was cut off."""
        numbers = [n for n in self._chances if is_number(n) and not is_endless(n)]
        if not (self.rarest and (common := [n for n in numbers if n not in self.rarest])):
            return None
        return min(common) if min(numbers) in self.rarest else -inf, max(common)

    def is_reached(self, holds: Callable[[Any], Any], marks: Collection[Any] | None) -> bool:
        """Does an event take in some of the tail? It begins and ends at its `marks`, if known."""
        if any(map(holds, self.rarest)):
            return True
        if not self._body:
            return False
        low, high = self._body
        if marks is None:
            probes = [floor(high) + n for n in range(1, PROBES)]
            probes += [floor(low) - n for n in range(PROBES) if low > -inf]
        else:
            probes = [n + step for n in filter(is_number, marks) for step in (-1, 0, 1)]
        with suppress(Exception):  # a function need not work on numbers so far out
            return any(holds(n) for n in probes if not (low <= n <= high or is_endless(n)))
        return False

    def lost_given(self, most: Any, evidence: Any) -> float:
        """What is lost once something is seen, whose likelihood in the tail is at `most` this."""
        if evidence and (lost := decimal(self._lost) * decimal(most) / decimal(evidence)) < 1e-8:
            return float(lost)
        cause = "underflowed in floats" if self._lost <= TINY else "lie in a tail that was cut off"
        raise SetupError(
            f"That has no chance, or depends on outcomes so rare that their chances {cause}."
        )

    def check_moment(self, pairs: Pairs, power: int, name: str) -> None:
        if not self.rarest or any(is_endless(value) for value, _ in pairs):
            return
        whole = sum(abs(decimal(value)) ** power * decimal(chance) for value, chance in pairs)
        far = max(abs(decimal(meant(outcome))) ** power for outcome in self.rarest)
        if far * decimal(self._lost) > whole * decimal(PRECISION) or not whole:
            raise SetupError(f"Its rare outcomes are so large that the {name} does not settle.")

    def check_quantile(self, share: Any, outcome: Any) -> None:
        if min(share, 1 - share) < 100 * self._lost and outcome in self.rarest:
            raise SetupError("That quantile is among outcomes too rare to have been worked out.")
