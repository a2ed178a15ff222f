"""Outcomes that are too rare to be listed, and the figures that would need them.

An endless distribution is cut off somewhere, and a float underflows. Few figures feel either.
"""

from collections.abc import Mapping
from typing import Any

from tabletop_widgets.engine import SetupError

from .chances import TINY, decimal, has_floats
from .moments import Pairs
from .outcomes import is_endless, meant

CUT = 1e-14  # about the chance that lies beyond the listed outcomes of an endless distribution


def lost_to_cut(chances: Mapping[Any, Any]) -> float:
    return CUT if any(isinstance(p, float) and p < 1e-9 for p in chances.values()) else 0


def lost_to_underflow(chances: Mapping[Any, Any]) -> float:
    return TINY if has_floats(chances.values()) and min(chances.values()) < TINY else 0


class Tail:
    """The part of a distribution that was cut off.

    A chance of about `lost` is not listed, and is taken to be like the `rarest` outcomes.
    """

    def __init__(self, chances: Mapping[Any, Any], lost: float) -> None:
        self._lost = lost
        self.rarest: set[Any] = set()
        if lost:
            floats = {k: p for k, p in chances.items() if isinstance(p, float)}
            most = max(1e4 * lost, min(floats.values(), default=0))
            self.rarest = {outcome for outcome, chance in floats.items() if chance <= most}

    def lost_given(self, likelihoods: Mapping[Any, Any], evidence: Any) -> float:
        """What is lost once something is seen, whose chance was `evidence`."""
        most = max((likelihoods.get(outcome, 0) for outcome in self.rarest), default=0)
        if evidence and (lost := decimal(self._lost) * decimal(most) / decimal(evidence)) < 1e-8:
            return float(lost)
        cause = "underflowed in floats" if self._lost < 1e-100 else "lie in a tail that was cut off"
        raise SetupError(
            f"That has no chance, or depends on outcomes so rare that their chances {cause}."
        )

    def check_moment(self, pairs: Pairs, power: int, name: str) -> None:
        if not self.rarest or any(is_endless(value) for value, _ in pairs):
            return
        whole = sum(abs(decimal(value)) ** power * decimal(chance) for value, chance in pairs)
        far = max(abs(decimal(meant(outcome))) ** power for outcome in self.rarest)
        if far * decimal(self._lost) * 10**6 > whole:
            raise SetupError(f"Its rare outcomes are so large that the {name} does not settle.")

    def check_quantile(self, share: Any, outcome: Any) -> None:
        if min(share, 1 - share) < 100 * self._lost and outcome in self.rarest:
            raise SetupError("That quantile is among outcomes too rare to have been worked out.")
