"""A sorted throw or hand has no first or second, so a function that reads one is refused.

The function is tried on other orders of some of the throws. That finds most, but not all.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import permutations
from math import isclose
from random import Random
from typing import Any

from tabletop_widgets.engine import Dice, Draw, Game, SetupError
from tabletop_widgets.engine.chance import ordered, plain
from tabletop_widgets.engine.errors import quoted

Spans = tuple[tuple[int, int], ...]  # the slices of a tuple that are sorted

MAX_THROWS = 1500  # that are tried, and fewer if they are long
MAX_PIECES = 20_000
_BOX = "tabletop_widgets.games."


def spans_of(source: Any) -> Spans:
    is_sorted = isinstance(source, Dice | Draw) and not source.ordered and (source.count or 0) > 1
    return ((0, source.count),) if is_sorted else ()


def in_order(outcome: Any, spans: Spans) -> Any:
    for low, high in spans if type(outcome) is tuple else ():
        outcome = outcome[:low] + ordered(outcome[low:high]) + outcome[high:]
    return outcome


def _is_rule(function: Any) -> bool:
    """A game's rules know that their dice come sorted."""
    is_method = isinstance(getattr(function, "__self__", None), Game)
    return is_method or str(getattr(function, "__module__", "")).startswith(_BOX)


def must_ignore_order(
    function: Callable[[Any], Any],
    values: Mapping[Any, Any],
    spans: Spans,
    checked: Callable[[Any], Any] = plain,
    labels: bool = False,
) -> Spans:
    """Refuse a function whose `values` depend on the order of their throws.

    It may give a throw back as a tuple, or as text if it only `labels` a tally. The result is
    where its tuples hold one.
    """
    throws, found = _some(values) if spans and not _is_rule(function) else [], []

    def call(throw: Any) -> Any:
        return checked(function(throw))

    for span in spans:
        moved: set[int] = set()
        for throw in throws:
            for other in _reordered(throw, *span):
                moved |= _moved(call, throw, values[throw], other, labels)
        if moved:
            sizes = {len(value) for value in values.values() if type(value) is tuple}
            found.append((min(moved), max(moved) + 1 if len(sizes) < 2 else max(sizes)))
    return tuple(found)


def check_sampled(function: Any, source: Any) -> None:
    """The same, for dice or a draw with too many outcomes to list."""
    if callable(function) and (spans := spans_of(source)):
        rng = Random(0)
        throws = (source.sample(rng) for _ in range(min(200, 1 + MAX_PIECES // source.count)))
        must_ignore_order(
            function, {throw: plain(function(throw)) for throw in throws}, spans, labels=True
        )


def _some(values: Mapping[Any, Any]) -> list[Any]:
    """Throws from all over the list, and from all over those of an event that may be rare."""
    throws = [throw for throw in values if type(throw) is tuple]
    most = min(MAX_THROWS, 1 + MAX_PIECES // max(1, max(map(len, throws), default=1)))
    if len(throws) <= most:
        return throws
    hits = [throw for throw in throws if values[throw] is True]
    return throws[:: 1 + len(throws) // most] + hits[:: 1 + len(hits) // 100]


def _reordered(throw: tuple[Any, ...], low: int, high: int) -> Iterator[tuple[Any, ...]]:
    part = throw[low:high]
    few = part[::-1], part[1:] + part[:1], part[1::-1] + part[2:]
    for other in permutations(part) if len(part) <= 3 else few:
        if other != part:
            yield throw[:low] + other + throw[high:]


def _moved(
    function: Callable[[Any], Any], throw: Any, value: Any, other: Any, labels: bool
) -> set[int]:
    """The places in its value that the other order of a throw rearranges."""
    try:
        if _alike(value, changed := function(other)) or not _alike(value, function(throw)):
            return set()
    except Exception:  # such as a look-up in a table of the sorted throws
        return set()
    if type(value) is type(changed) is tuple and Counter(value) == Counter(changed):
        return {place for place, (a, b) in enumerate(zip(value, changed)) if a != b}
    may_show_order = isinstance(value, tuple) or (labels and isinstance(value, str))
    if may_show_order and sorted(repr(value)) == sorted(repr(changed)):
        return set()
    raise SetupError(
        f"That function depends on the order of the dice or cards: it treats {quoted(throw)} and "
        f"{quoted(other)} differently. They come sorted, so the first is the lowest. For the order "
        "in which they are thrown or drawn, give ordered=True to tw.Dice or tw.Draw. "
        "For the lowest or the highest, use min, max or sorted."
    )


def _alike(a: Any, b: Any) -> bool:
    """Equal, but for the rounding of floats that were added up in another order."""
    if isinstance(a, Mapping) or isinstance(b, Mapping):
        are_both = isinstance(a, Mapping) and isinstance(b, Mapping)
        return are_both and _alike(tuple(a.items()), tuple(b.items()))
    if a == b:
        return True
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(_alike, a, b))
    if isinstance(a, float) or isinstance(b, float) or (isinstance(a, str) and "." in a + str(b)):
        with suppress(TypeError, ValueError):
            return isclose(float(a), float(b), abs_tol=1e-12)
    return False
