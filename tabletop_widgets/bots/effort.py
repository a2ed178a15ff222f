"""Thinking is counted in steps, so that a seed repeats a game. Only a table adds a deadline."""

from collections.abc import Generator
from time import monotonic
from typing import Any, TypeVar

T = TypeVar("T")
Work = Generator[Any, None, T]  # it yields wherever it may be left off, and returns its answer


def finished(work: Work[T]) -> T:
    """Do all the work, and give its answer."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        answer: T = done.value
        return answer


class Spent(Exception):
    """The effort is used up."""


class Effort:
    def __init__(self, steps: int, deadline: float | None) -> None:
        self.steps, self.deadline = steps, deadline

    def spend(self) -> None:
        self.steps -= 1
        if self.steps < 0 or (self.deadline is not None and monotonic() > self.deadline):
            raise Spent
