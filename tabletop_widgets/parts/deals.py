"""Dealing out a whole pack, and games of several deals whose scores add up."""

from collections.abc import Sequence

Scores = tuple[tuple[int, ...], ...]  # a row for each finished deal, with a number for each seat


def hand_sizes(cards: int, order: Sequence[int]) -> list[int]:
    """How many each seat gets, when all the cards are dealt one by one to the seats in `order`."""
    each, extra = divmod(cards, len(order))
    return [each + (seat in order[:extra]) for seat in range(len(order))]


def totals(scores: Scores, players: int) -> tuple[int, ...]:
    return tuple(map(sum, zip(*scores))) or (0,) * players
