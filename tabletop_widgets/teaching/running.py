"""Whether a lesson's Python is running. If so, `tw.question` and the rest return blocks."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

GAME_CELL = "lesson-game-"  # begins the id of a cell that plays one, in a lesson's notebook
_IN_A_LESSON = ContextVar("in_a_lesson", default=False)


def is_in_a_lesson() -> bool:
    return _IN_A_LESSON.get()


@contextmanager
def running_a_lesson() -> Iterator[None]:
    token, earlier = _IN_A_LESSON.set(True), _open_figures()
    try:
        yield
    finally:
        _IN_A_LESSON.reset(token)
        for number in _open_figures() - earlier:  # a kernel would show them, answers and all
            sys.modules["matplotlib.pyplot"].close(number)


def _open_figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()
