"""`Result`: how a game ended."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from .errors import RulesError, quoted


@dataclass(frozen=True)
class Result:
    """How a game ended: the seats that won, if any, and optionally a score for each seat.

    `ending` is "played", or "resigned", "agreed" or "unfinished" where the rules did not end it.

    >>> tw.Result(winners=(0,), scores=(3, 1)).winners
    (0,)
    """

    winners: tuple[int, ...] = ()
    scores: tuple[Any, ...] | None = None
    ending: str = "played"
    low_score_wins: bool = field(default=False, compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        if type(self.winners) is not tuple:
            if not isinstance(self.winners, Iterable):
                raise RulesError(f"winners is a tuple of seats, such as ({quoted(self.winners)},).")
            object.__setattr__(self, "winners", tuple(self.winners))
        if self.scores is not None and type(self.scores) is not tuple:
            object.__setattr__(self, "scores", _by_seat(self.scores))

    @classmethod
    def highest(cls, scores: Sequence[Any]) -> "Result":
        """Those with the highest score share the win."""
        scores, best = _with_best(scores, max)
        return cls(tuple(s for s, score in enumerate(scores) if score == best), scores)

    @classmethod
    def lowest(cls, scores: Sequence[Any]) -> "Result":
        """Those with the lowest score share the win."""
        scores, best = _with_best(scores, min)
        winners = tuple(s for s, score in enumerate(scores) if score == best)
        return cls(winners, scores, low_score_wins=True)


def _with_best(scores: Any, best_of: Callable[[Any], Any]) -> tuple[tuple[Any, ...], Any]:
    try:
        return (scores := _by_seat(scores)), best_of(scores)
    except (TypeError, ValueError):
        raise RulesError(f"scores has a number for each seat, not {quoted(scores)}.") from None


def _by_seat(scores: Any) -> tuple[Any, ...]:
    if type(scores) is tuple:
        return scores
    if not isinstance(scores, Iterable):
        raise RulesError(
            f"scores is a tuple with a number for each seat, such as ({quoted(scores)},)."
        )
    return tuple(scores[s] for s in sorted(scores)) if isinstance(scores, dict) else tuple(scores)


ENDLESS = Result(ending="unfinished")
