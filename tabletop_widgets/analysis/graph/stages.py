"""Explores a graph in stages: an endless one may be cut short, and a vast one refused early."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from tabletop_widgets.analysis import limits
from tabletop_widgets.analysis.limits import Budget
from tabletop_widgets.engine.errors import RulesError

from .explorer import Explorer
from .size import refuse_if_vast

T = TypeVar("T")

STAGES = (4_000, 32_000, 256_000, 1_000_000)  # sizes at which to try for an answer
SIZED_AT, SIZED_AGAIN_AT = STAGES[1:3]  # the more that is listed, the less it hides the rest


def explore_in_stages(
    explorer: Explorer,
    budget: Budget,
    attempt: Callable[[Explorer], T | None],
    stages: Sequence[int] = STAGES,
) -> T:
    """The first answer that `attempt` gives. It must give one when the graph is complete."""
    for stage in (*stages, 2 * limits.STATES):
        grow_to(explorer, stage, budget)
        if (answer := attempt(explorer)) is not None:
            return answer
        if stage in (SIZED_AT, SIZED_AGAIN_AT):
            refuse_if_vast(explorer)
        if stage == SIZED_AT:
            explorer.save_memory()
    raise AssertionError("the explorer refuses before this")


def grow_to(explorer: Explorer, size: int, budget: Budget) -> None:
    stride = 1
    while not explorer.complete and explorer.size < size:
        done, spent = len(explorer.turns), budget.spent
        try:
            explorer.grow(stride)
        except TypeError as error:
            if "unhashable" not in str(error):
                raise
            raise RulesError(
                f"States and moves must be hashable: {error}. Try tw.check."
            ) from error
        if explorer.is_ending:  # on a slow machine, do not throw away work that is nearly done
            budget.extend()
        budget.check(len(explorer.turns) - done)
        # Look at the limits often enough, however slow one state is.
        is_light = budget.spent - spent < 0.2
        stride = min(2 * stride, size // 8) if is_light else max(1, stride // 2)
