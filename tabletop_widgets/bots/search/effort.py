"""Thinking is counted in steps, so that a seed repeats a game. Only a table adds a deadline."""

from time import monotonic


class Spent(Exception):
    """The effort is used up."""


class Effort:
    def __init__(self, steps: int, deadline: float | None) -> None:
        self.steps, self.deadline = steps, deadline

    def spend(self) -> None:
        self.steps -= 1
        if self.steps < 0 or (self.deadline is not None and monotonic() > self.deadline):
            raise Spent
