"""A beginner knows the rollout policy, but does not always stop to think."""

from collections.abc import Callable, Sequence
from typing import Any

from tabletop_widgets.engine.seats import Policy, Seat

Moves = Callable[[Seat], Sequence[Any]]
# The share of its choices that it makes without thinking. Where luck rules, a slip costs little.
SOMETIMES, OFTEN = 0.4, 0.7


def with_lapses(seat: Seat, policy: Policy, plausible: Moves, share: float = SOMETIMES) -> Any:
    """The policy's move, except in a share of lapses.

    In a lapse it makes any `plausible` move: one that would not look silly to a child.
    """
    if seat.rng.random() < share and (moves := plausible(seat)):
        return seat.rng.choice(moves)
    return policy(seat)
