"""Explores a graph in stages: an endless one may be cut short, and a vast one refused early."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeVar

from tabletop_widgets.analysis import limits
from tabletop_widgets.analysis.limits import Budget, TooLarge
from tabletop_widgets.engine.errors import RulesError
from tabletop_widgets.engine.rollout import legal_moves, rollout

from .explorer import Explorer

T = TypeVar("T")

STAGES = (4_000, 32_000, 256_000, 1_000_000)  # sizes at which to try for an answer
SIZED_AT = 32_000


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
        if stage == SIZED_AT:
            refuse_if_vast(explorer)
            explorer.save_memory()
    raise AssertionError("the explorer refuses before this")


def grow_to(explorer: Explorer, size: int, budget: Budget) -> None:
    stride = 1
    while not explorer.complete and explorer.size < size:
        done, steps, spent = len(explorer.turns), len(explorer.targets), budget.spent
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
        # Look at the limits often enough, however slow or wide one state is.
        is_light = len(explorer.targets) - steps < 20_000 and budget.spent - spent < 0.2
        stride = min(2 * stride, size // 8) if is_light else max(1, stride // 2)


def refuse_if_vast(explorer: Explorer) -> None:
    """A birthday estimate: if random games almost never meet, there are very many positions."""
    rng, steps, sampled = Random(0), 0, 0
    seen: Counter[Any] = Counter()
    while steps < 60_000 and sampled < 15_000:
        played = _rollout(explorer, rng)
        late = set(map(explorer.tidy, played[len(played) // 3 : len(played) * 4 // 5 + 1]))
        seen.update(late)
        steps, sampled = steps + len(played), sampled + len(late)
    meetings = sum(count * (count - 1) // 2 for count in seen.values())
    states = sampled**2 / (2 * meetings + 2)  # too low, since some are far likelier than others
    if states > 5 * limits.STATES:
        raise TooLarge(f"it has far more than the limit of {limits.STATES:,} positions")
    if states * len(explorer.targets) / len(explorer.turns) > 2 * limits.STEPS:
        raise TooLarge(f"it has far more than the limit of {limits.STEPS:,} steps")


def _rollout(explorer: Explorer, rng: Random) -> list[Any]:
    def choose(state: Any, seat: int) -> Any:
        moves = legal_moves(explorer.game, state)
        chances = explorer.profile(state, seat, moves) if explorer.profile else None
        return rng.choice(list(chances) if chances else moves)

    return [state for _, state in rollout(explorer.game, explorer.start, rng, 1999, choose)]
