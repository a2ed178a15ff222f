"""Going round the table, and tuples with an item for each seat."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

MANY = range(2, 13)  # "two or more players"
SOLO_OR_MANY = range(1, 13)


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The tuple with one item replaced."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)


def add(numbers: tuple[int, ...], index: int, amount: int) -> tuple[int, ...]:
    """The tuple with an amount added to one number."""
    changed = [*numbers]
    changed[index] += amount
    return tuple(changed)


def round_from(seat: int, players: int, step: int = 1) -> list[int]:
    """Every seat once, from the one after this to this one. Left is +1."""
    return [(seat + step * n) % players for n in range(1, players + 1)]


def next_where(seat: int, players: int, test: Callable[[int], object], step: int = 1) -> int | None:
    """The next seat that passes the test, coming to this one last; None if none does."""
    return next(filter(test, round_from(seat, players, step)), None)
