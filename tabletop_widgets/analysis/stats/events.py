"""Events: what a comparison such as `d6 > 4` says about one outcome of its distribution."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import and_, or_, xor
from typing import Any, NoReturn

from tabletop_widgets.engine import SetupError

Test = Callable[[Any], Any]
USE_A_FUNCTION = "Give a function of the outcome instead, as in d.chance(lambda n: n % 2 == 0)."


class Undecided(SetupError, TypeError):
    """A TypeError too, which is what `sorted` is expected to raise for things with no order."""

    def __init__(self, *_: Any) -> None:
        super().__init__(
            "A comparison with a distribution is neither true nor false, so `if`, `in`, `and`, "
            "`or`, `not`, max, min and 2 < d < 5 cannot use it. For its chance write "
            "(a > b)[True] or d.chance((d > 2) & (d < 5)), and for max, a.larger(b)."
        )


def event_in(given: Any) -> "Event | None":
    return given if isinstance(given, Event) else getattr(given, "_event", None)


def joining(join: Callable[[Any, Any], Any]) -> Any:
    """An operator such as `&`, for two events."""

    def method(self: Any, other: Any) -> "Event":
        first, second = event_in(self), event_in(other)
        if first is None or second is None or first.subject != second.subject:
            raise SetupError(
                "&, | and ^ join events of one outcome, each in brackets: (d > 2) & (d < 5). "
                "For separate throws, multiply or add: (a > 2) * (b < 5) is 1 if both hold."
            )
        first.must_fit(second.subject)
        second.must_fit(first.subject)
        rule = partial(_both, join, first.rule, second.rule)
        outcomes = join(first.outcomes, second.outcomes)
        return Event(first.subject, outcomes, rule, first.marks | second.marks)

    return method


def _both(join: Callable[[Any, Any], Any], first: Test, second: Test, outcome: Any) -> Any:
    return join(bool(first(outcome)), bool(second(outcome)))


def _fails(rule: Test, outcome: Any) -> bool:
    return not rule(outcome)


@dataclass(frozen=True, eq=False)
class Event:
    """Some of the outcomes of the distribution `subject`.

    Its `rule` decides for those in a tail that was cut off, and changes only at the `marks`.
    """

    subject: Any
    outcomes: frozenset[Any]
    rule: Test
    marks: frozenset[Any]

    def holds(self, outcome: Any) -> Any:
        is_listed = outcome in self.subject._chances  # noqa: SLF001
        return outcome in self.outcomes if is_listed else self.rule(outcome)

    def must_fit(self, distribution: Any, is_for_chance: bool = False) -> None:
        """Raise `SetupError` unless the event can be used with this distribution.

        Its chance is the same in any equal distribution, but its outcomes may not be. It also
        fits what `given` and `posterior` make of a distribution that it fits.
        """
        prior = getattr(distribution, "_prior", None)
        if prior is not None and distribution != self.subject:
            distribution, is_for_chance = prior, False
        if distribution is self.subject:
            return
        if distribution != self.subject:
            raise SetupError(f"That is an event of another distribution. {USE_A_FUNCTION}")
        if not is_for_chance and distribution in getattr(self.subject, "_rearranges", ()):
            raise SetupError(
                "That is an event of another distribution, which has the same chances but was "
                f"made by changing the outcomes, as 7 - d6 is. {USE_A_FUNCTION}"
            )

    __and__ = __rand__ = joining(and_)
    __or__ = __ror__ = joining(or_)
    __xor__ = __rxor__ = joining(xor)

    def __invert__(self) -> "Event":
        others = frozenset(self.subject) - self.outcomes
        return Event(self.subject, others, partial(_fails, self.rule), self.marks)

    def __bool__(self) -> bool:
        raise Undecided

    def _refuse(self, _: Any) -> NoReturn:
        raise SetupError(
            "Events that are joined by &, | or ^ are about one outcome, so only d.chance and "
            "d.given take them. To count them, use d.map(lambda n: 2 < n < 5). "
            "For separate throws, multiply: (a > 2) * (b < 5)."
        )

    __getitem__ = __matmul__ = __rmatmul__ = __add__ = __radd__ = __mul__ = __rmul__ = _refuse

    def __repr__(self) -> str:
        shown = [outcome for outcome in self.subject if outcome in self.outcomes]
        more = "…" if len(shown) > 20 else ""
        return f"The event of {', '.join(map(repr, shown[:20])) or 'no outcome'}{more}"
