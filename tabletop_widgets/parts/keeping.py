"""Which dice to keep, where each die scores by itself."""

from collections.abc import Mapping
from functools import cache

from tabletop_widgets.engine import Subset

from .dice import Cup


def best_keep(cup: Cup, worth: Mapping[int, int]) -> Subset | None:
    """The keep with the highest mean score, given each face's worth; None to keep them all."""
    hope = _hope(tuple(worth.values()), cup.throws)
    kept = [face for face in cup.dice if worth[face] >= hope]
    return None if len(kept) == len(cup.dice) else Subset("keep", *kept)


@cache
def _hope(worths: tuple[int, ...], throws: int) -> float:
    """What one die is worth on average, if it may be thrown so many times."""
    if not throws:
        return 0
    return sum(max(worth, _hope(worths, throws - 1)) for worth in worths) / len(worths)
