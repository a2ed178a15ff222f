"""Which of a distribution's outcomes a user means."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from itertools import islice
from typing import Any

from tabletop_widgets.analysis import limits
from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.cards import NamedCard
from tabletop_widgets.engine.chance import plain
from tabletop_widgets.engine.errors import quoted

from .events import USE_A_FUNCTION
from .order import Spans, in_order
from .outcomes import NOT_HASHABLE, is_number, kinds_in, meant, meant_throughout, nearest

MAX_LISTED = 10 * limits.OUTCOMES  # in an event


def stages(outcome: Any) -> tuple[Any, ...]:
    return outcome if type(outcome) is tuple else (outcome,)


class Lookup:
    """Finds the outcome that a user's key means.

    It finds a throw in any order, one die by its face, a card by name, and 3/10 by 0.3.
    """

    def __init__(self, outcomes: Collection[Any], spans: Spans) -> None:
        self._outcomes, self._spans = outcomes, spans
        examples = {type(outcome): outcome for outcome in outcomes}
        self.kinds = set(examples)
        self.are_numbers = all(map(is_number, examples.values()))

    @cached_property
    def values(self) -> list[Any]:
        """The number that each outcome stands for, if all are numbers."""
        return list(map(meant, self._outcomes))

    def value(self, number: Any) -> Any:
        """The number that is meant: an outcome's own, if only rounding tells them apart."""
        return nearest(meant(number), self._numbers, isinstance(plain(number), float))

    def outcome(self, given: Any) -> Any:
        """The outcome that is meant, or else something that is none."""
        if self._are_cards and any(map(is_number, stages(given))):
            raise SetupError(
                f"{quoted(given)} is no card. Name one, as in 'As', or .map each to its rank."
            )
        if isinstance(given := plain(given), bool) and not self._takes_truths:
            raise SetupError(_no_event(given))
        try:
            if given in self._outcomes:
                return given
        except TypeError:
            raise SetupError(NOT_HASHABLE) from None
        if isinstance(given, Mapping):
            raise SetupError(f"A distribution is no outcome here. {USE_A_FUNCTION}")
        given = self._shaped(given)
        if given in self._outcomes or kinds_in([given]) <= {str, tuple}:
            return given
        return self._by_value.get(
            self.value(given) if is_number(given) else meant_throughout(given), given
        )

    def _shaped(self, given: Any) -> Any:
        if isinstance(given, tuple):
            if self._lengths == {None}:
                raise SetupError(
                    f"{quoted(given)} is no outcome: here they are single, not tuples."
                )
            return in_order(tuple(self._names.get(part, part) for part in given), self._spans)
        given = self._names.get(given, given)
        if self._lengths == {1}:
            return (given,)
        if None not in self._lengths:
            raise SetupError(
                f"{quoted(given)} is no outcome: here they are tuples, such as "
                f"{quoted(next(iter(self._outcomes)))}. For their total, try .map(sum)."
            )
        return given

    def among(self, event: Any) -> Callable[[Any], bool]:
        """The test for an event that is an outcome, or a range, list or set of them."""
        if isinstance(event, range) and self._lengths == {None} and not self._are_cards:
            return lambda n: is_number(n) and type(whole := meant(n)) is int and whole in event
        is_one = isinstance(plain(event), str | Mapping) or not isinstance(plain(event), Iterable)
        is_one |= isinstance(event, tuple) and self._lengths != {None}
        listed = [event] if is_one else list(islice(event, MAX_LISTED + 1))
        if len(listed) > MAX_LISTED:
            raise SetupError("That event lists too many outcomes. Give a function instead.")
        if bool not in self._parts and (truths := [e for e in listed if type(plain(e)) is bool]):
            raise SetupError(_no_event(truths[0]))
        return set(map(self.outcome, listed)).__contains__

    def marks(self, event: Any) -> Collection[Any] | None:
        """The outcomes at which such an event begins or ends, or None if it does not tell."""
        if isinstance(event, range):
            return [*event[:1], *event[-1:]]
        is_several = isinstance(event, Collection) and not isinstance(event, str)
        marks = list(event) if is_several else [event]
        return list(map(meant, marks)) if all(map(is_number, marks)) else None

    @cached_property
    def _are_cards(self) -> bool:
        return all(issubclass(kind, NamedCard) for kind in self._parts - {tuple})

    @cached_property
    def _takes_truths(self) -> bool:
        return bool in self._parts or set(self._outcomes) <= {0, 1}

    @cached_property
    def _parts(self) -> set[type]:
        return kinds_in(self._outcomes)

    @cached_property
    def _numbers(self) -> list[Any]:
        if self.are_numbers:
            return self.values
        return sorted(map(meant, filter(is_number, self._outcomes)))

    @cached_property
    def _by_value(self) -> dict[Any, Any]:
        if self._parts <= {int, str, tuple}:
            return dict(zip(self._outcomes, self._outcomes))
        values = self.values if self.are_numbers else map(meant_throughout, self._outcomes)
        return dict(zip(values, self._outcomes))

    @cached_property
    def _lengths(self) -> set[int | None]:
        return {len(outcome) if isinstance(outcome, tuple) else None for outcome in self._outcomes}

    @cached_property
    def _names(self) -> dict[str, Any]:
        """Cards, by their text."""
        parts = {part for outcome in self._outcomes for part in stages(outcome)}
        return {str(part): part for part in parts if hasattr(part, "spoken")}


def _no_event(truth: Any) -> str:
    return (
        f"{truth} is no outcome here. A test that gives plain True or False, such as `a == b` of "
        f"two distributions or `6 in d`, is no event. {USE_A_FUNCTION}"
    )
