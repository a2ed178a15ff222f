"""A race of reflexes: even chances, unless a table supplies reaction times."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from random import Random
from typing import Any

from .chance import Chance, Outcomes


class Race(Chance):
    """A window in which several seats may act. The outcome is a seat, or None if nobody acts.

    `runners` are right to act, and the outcome is the first of them, or the slowest with
    `last=True`. `others` would be wrong to, and are the outcome only when one does so at a table.
    `bystanders` may act to no effect: taking their button away would tell them the answer.
    In a `bluff`, nothing in sight shows the `others` that they would be wrong.

    >>> from tabletop_widgets.engine import Race
    >>> dict(Race(runners=(0, 2), others=(1,)).outcomes())
    {0: Fraction(1, 2), 2: Fraction(1, 2)}
    """

    __slots__ = ("bluff", "bystanders", "last", "others", "runners")

    def __init__(
        self,
        runners: Iterable[int],
        others: Iterable[int] = (),
        last: bool = False,
        *,
        bystanders: Iterable[int] = (),
        bluff: bool = False,
    ) -> None:
        self.runners, self.others, self.last = tuple(runners), tuple(others), last
        self.bystanders, self.bluff = tuple(bystanders), bluff

    def looks_right_to(self, seat: int) -> bool:
        return seat in self.runners or (self.bluff and seat in self.others)

    @property
    def seats(self) -> list[int]:
        """All who may act, in an order that tells nothing."""
        return sorted(self.runners + self.others + self.bystanders)

    def outcomes(self) -> Outcomes:
        seats = self.runners or (None,)
        return [(seat, Fraction(1, len(seats))) for seat in seats]

    def sample(self, rng: Random) -> int | None:
        return self.runners[int(rng.random() * len(self.runners))] if self.runners else None

    def text(self, outcome: Any) -> str:
        return "nobody" if outcome is None else f"seat {outcome}"

    def _possible(self) -> Iterable[Any]:
        return (*(self.runners or (None,)), *self.others)

    def finalists(self, times: Mapping[int, float], closed: bool) -> list[int | None]:
        """Who may be the outcome, given when each has acted so far; empty while that is open.

        Several are left only by a dead heat, which the caller settles by lot.
        """
        acted = {s: t for s, t in times.items() if s in self.runners or s in self.others}
        wrong = {seat: time for seat, time in acted.items() if seat in self.others}
        waiting: list[int | None] = [seat for seat in self.runners if seat not in acted]
        if deciding := wrong if self.last else acted:
            return [seat for seat, time in deciding.items() if time == min(deciding.values())]
        if self.last and self.runners and not waiting:
            return [seat for seat, time in acted.items() if time == max(acted.values())]
        if closed or (self.last and acted and len(waiting) == 1):
            return waiting or [None]
        return []
