"""Whether a lesson's Python is running. If so, `tw.question` and the rest return blocks."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_IN_A_LESSON = ContextVar("in_a_lesson", default=False)


def is_in_a_lesson() -> bool:
    return _IN_A_LESSON.get()


@contextmanager
def running_a_lesson() -> Iterator[None]:
    token = _IN_A_LESSON.set(True)
    try:
        yield
    finally:
        _IN_A_LESSON.reset(token)
