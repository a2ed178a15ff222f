"""How much work a calculation may do, and the bar that shows it."""

import gc
import math
import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import RLock
from typing import Any

from tabletop_widgets.engine import TabletopError
from tabletop_widgets.processes import memory, processor_time

# With the libraries and the final arrays, these keep a refusal within 30 s and 700 MB.
SECONDS = 26.0
MEGABYTES = 400
WITH_ARRAYS = 600  # megabytes for the positions and a trial solve together
STATE_BYTES, STEP_BYTES = 120, 50  # of the arrays of a solve
STATES = 4_000_000
STEPS = 16_000_000  # between states
OUTCOMES = 100_000  # of one throw or deal
NEGLIGIBLE = 1e-14  # the chance that may be left beyond the edge of an endless graph

BAR_DELAY = 1.5  # seconds before a bar appears

ADVICE = (
    "Try tw.simulate, a smaller target or board, fewer players, a later position or another aim."
)


class TooLarge(TabletopError):
    """A game that cannot be worked out within the limits."""

    def __init__(self, why: str) -> None:
        super().__init__(why)

    def __str__(self) -> str:
        return f"This game is too large to work out: {self.args[0]}. {ADVICE}"


class Imprecise(TooLarge):
    """A figure that cannot be held to its tolerance. A sample would do no better."""

    def __str__(self) -> str:
        return f"This cannot be worked out reliably: {self.args[0]}."


class Budget:
    """Processor time, so that a busy machine refuses no more than an idle one."""

    def __init__(self, bar: Any = None, seconds: float | None = None) -> None:
        self.bar, self.seconds = bar, seconds or SECONDS
        self._memory, self._began = memory(), processor_time()
        self.positions = math.inf  # that may still be listed

    @property
    def spent(self) -> float:
        return processor_time() - self._began

    def extend(self) -> None:
        self.seconds = max(self.seconds, 3 * SECONDS)

    def has_room_to_solve(self, states: int, steps: int) -> bool:
        arrays = STATE_BYTES * states + STEP_BYTES * steps
        return memory() - self._memory + arrays <= WITH_ARRAYS * 2**20

    def check_time(self, done: int = 0) -> None:
        if self.bar is not None:
            self.bar.update(done)
        if self.spent > self.seconds:
            raise TooLarge(f"it passed the limit of {self.seconds:g} seconds")

    def check(self, done: int = 0) -> None:
        self.check_time(done)
        self.positions -= done
        if self.positions < 0:
            raise TooLarge("it has more positions than were allowed")
        if memory() - self._memory > MEGABYTES * 2**20:
            raise TooLarge(f"its positions passed the limit of {MEGABYTES} MB")


@contextmanager
def progress(words: str, unit: str, total: int | None = None) -> Iterator[Any]:
    """A bar that appears only if the work turns out to be long, and has words."""
    quiet = not words or bool(os.environ.get("TQDM_DISABLE"))
    look = {"desc": words, "unit": f" {unit}", "unit_scale": True, "leave": False}
    with _bar_type()(total=total, delay=BAR_DELAY, disable=quiet, **look) as bar:
        yield bar


@cache
def _bar_type() -> type:
    """The lock that tqdm would make is a semaphore, which a killed process would leak."""
    from tqdm.auto import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        pass

    Bar.set_lock(RLock())
    return Bar


@contextmanager
def working(words: str, seconds: float | None = None) -> Iterator[Budget]:
    """A budget for one calculation, with `words` for its bar if code is waiting for it.

    The garbage collector then pauses, since rescanning every state costs up to half as much again.
    A table's work has no words, and leaves the process as it is.
    """
    if collecting := bool(words) and gc.isenabled():
        gc.disable()
    try:
        with progress(words, "positions") as bar:
            yield Budget(bar, seconds)
    except (TooLarge, KeyboardInterrupt) as stop:
        # A notebook keeps the last traceback, and with it would keep every state.
        stop.__context__ = None
        traceback.clear_frames(stop.__traceback__)
        raise
    finally:
        if collecting:
            gc.enable()
