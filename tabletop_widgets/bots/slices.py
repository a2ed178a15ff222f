"""Long solves, done once for each set of rules, and at a table a slice at each move."""

from collections.abc import Callable, Generator
from functools import lru_cache
from time import monotonic
from typing import Any, TypeVar

from ..engine import Game, TabletopError
from ..engine.seats import Seat

T = TypeVar("T")
Work = Generator[Any, None, T]  # it yields wherever it may be left off

KEPT = 8
MARGIN = 0.15  # seconds left before a deadline, for the last slice and then the move

_WORK: dict[Any, Any] = {}  # each solve in hand, or its answer; the latest used come last


def worked_out(seat: Seat, solve: Callable[[Any], Work[T]]) -> T | None:
    """What `solve(game)` returns; None if it refuses, or if the deadline comes first."""
    key = solve, fingerprint(seat.game)
    # It is taken out while it runs, so that one cut off by an interrupt is begun afresh.
    work: Any = _WORK.pop(key) if key in _WORK else solve(seat.game)
    while isinstance(work, Generator) and not is_late(seat):
        try:
            next(work)
        except StopIteration as done:
            work = done.value
        except TabletopError:
            work = None
    _WORK[key] = work
    if len(_WORK) > KEPT:
        del _WORK[next(iter(_WORK))]
    return None if isinstance(work, Generator) else work


def is_late(seat: Seat) -> bool:
    return seat.deadline is not None and monotonic() > seat.deadline - MARGIN


def fingerprint(game: Game) -> Any:
    """A key that games with the same rules share."""
    return _fingerprint(_Same(game))


class _Same:
    """Makes any game a key, by its identity."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def __hash__(self) -> int:
        return id(self.game)

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, _Same) and self.game is other.game


@lru_cache(maxsize=KEPT)
def _fingerprint(same: _Same) -> Any:
    from ..analysis import cache  # NumPy loads only now

    return cache.key(same.game) or same
