"""Chance as data: each distribution samples itself, lists its outcomes, and reads and writes them.

Sampling uses only `rng.random()`, the one method whose sequence Python keeps across versions.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement, islice, product
from math import comb, factorial, floor, inf, isclose, lcm, prod
from numbers import Integral, Rational
from random import Random
from typing import Any

from tabletop_widgets.i18n import listed, tr

from .errors import IllegalMove, MalformedMove, RulesError, SetupError, quoted
from .moves import words_of

Outcomes = Iterable[tuple[Any, Fraction]]
_SIX = range(1, 7)  # rules make their dice anew in every position
MAX_DICE = 1_000_000
MAX_STOCK = 5_000_000  # faces of a die, or cards in a stock
VAST = 2**64  # stands for any number of outcomes that is plainly too large to list

Weights = tuple[Fraction, ...] | None  # of each face or card; None where they are all alike


class Chance:
    """A distribution. A subclass needs only `outcomes`."""

    __slots__ = ()

    @property
    def is_exact(self) -> bool:
        """Are its chances exact, and not rounded floats or the shares of a sample?"""
        return True

    def outcomes(self) -> Outcomes:
        """Every outcome, with its exact chance."""
        raise NotImplementedError

    def distinct(self) -> Outcomes:
        """The outcomes, with those that the rules cannot tell apart merged."""
        return self.outcomes()

    def size(self) -> int:
        """An upper bound on the number of outcomes, found without listing them if many."""
        return sum(1 for _ in self.outcomes())

    def sample(self, rng: Random) -> Any:
        """One outcome, at random."""
        left, outcome = rng.random(), None
        for outcome, chance in self.outcomes():
            left -= chance
            if left < 0:
                return outcome
        return outcome

    def text(self, outcome: Any) -> str:
        """An outcome as a step of a save spells it."""
        return " ".join(map(str, outcome)) if isinstance(outcome, tuple) else str(outcome)

    def parse(self, text: str) -> Any:
        known = {self.text(outcome): outcome for outcome in self._possible()}
        for spelling in [text] if text in known else known:
            if words_of(spelling) == words_of(text):
                return known[spelling]
        fields = {"text": quoted(text), "others": listed(map(repr, known), "or")}
        raise IllegalMove(tr("{text} cannot happen now; {others} can.", **fields))

    def _possible(self) -> Iterable[Any]:
        return (outcome for outcome, _ in self.outcomes())


class Dice(Chance):
    """A throw of some dice. An outcome is a sorted tuple, or if `ordered`, one in the order thrown.

    `sides` is a number, or the faces themselves; a face that is listed twice is twice as likely,
    and the faces of a distribution keep their chances.
    `matters` gives all that the rules read from a throw, such as `sum`, and speeds up exact odds.

    >>> dict(tw.Dice(2).outcomes())[3, 4]
    Fraction(1, 18)
    >>> dict(tw.Dice(2, ordered=True).outcomes())[4, 3]
    Fraction(1, 36)
    """

    __slots__ = ("count", "faces", "is_exact", "matters", "ordered", "weights")

    def __init__(
        self,
        count: int = 1,
        sides: int | Iterable[Any] = 6,
        *,
        matters: Callable[[tuple[Any, ...]], Hashable] | None = None,
        ordered: bool = False,
    ) -> None:
        self.count, self.matters = count, matters
        self.ordered = ordered is not False and checked_order(ordered)
        self.faces: Sequence[Any] = _SIX
        self.weights: Weights = None
        self.is_exact: bool = True
        if type(sides) is int and 0 < sides < VAST // 2:
            self.faces = _SIX if sides == 6 else range(1, sides + 1)
        else:
            sides = range(1, int(sides) + 1) if isinstance(sides, Integral) else sides
            self.faces, self.weights, self.is_exact = stock_of(sides, "sides")
        if type(count) is not int and isinstance(count, Integral):
            self.count = count = int(count)
        if type(count) is not int or not 0 <= count <= MAX_DICE or not self.faces:
            raise RulesError(
                f"Dice need a whole number of dice up to {MAX_DICE:,}, each with at least one side."
            )
        if matters is not None and not callable(matters):
            raise RulesError(f"matters is a function, such as sum, not {quoted(matters)}.")

    def outcomes(self) -> Outcomes:
        must_be_listable(self, 10 * MAX_STOCK)
        throws = _throws if self.count <= 12 else _throws.__wrapped__  # long ones are not kept
        kinds = () if type(self.faces) is range else tuple(map(type, self.faces))
        return throws(self.count, self.faces, self.weights, self.ordered, kinds)

    def distinct(self) -> Outcomes:
        if self.matters is None:
            return self.outcomes()
        merged: dict[Hashable, list[Any]] = {}  # a throw, and the ways to get one like it
        total = sum(_ways(self.faces, self.weights).values()) ** self.count
        for throw, chance in self.outcomes():
            ways = chance.numerator * (total // chance.denominator)
            merged.setdefault(self.matters(throw), [throw, 0])[1] += ways
        return [(throw, Fraction(ways, total)) for throw, ways in merged.values()]

    def size(self) -> int:
        kinds = len(self.faces if type(self.faces) is range else set(self.faces))
        if self.ordered:
            return capped_power(kinds, self.count)
        return capped_comb(kinds + self.count - 1, self.count)

    def sample(self, rng: Random) -> tuple[Any, ...]:
        if self.weights:
            throw = weighted_picks(self.faces, self.weights, self.count, rng)
        else:
            faces, sides = self.faces, len(self.faces)
            if self.count == 1:
                return (faces[floor(rng.random() * sides)],)
            throw = [faces[floor(rng.random() * sides)] for _ in range(self.count)]
        return tuple(throw) if self.ordered else ordered(throw)

    def parse(self, text: str) -> tuple[Any, ...]:
        faces = {" ".join(words_of(str(face))): face for face in self.faces}
        words = words_of(text)
        if self.count == 1:
            words = [" ".join(words)]
        elif len(words) == 1 and all(len(face) == 1 for face in faces):  # 421, 4-2-1 or 6+3
            words = [letter for letter in words[0] if letter not in "+-"]
        if len(words) != self.count or not all(word in faces for word in words):
            example, shown = repr(self.text(self.sample(Random(1)))), listed(faces, "or")
            raise MalformedMove(
                tr(
                    "{text} is not a throw of {count:die/dice}, such as {example}. "
                    "A die shows {faces}.",
                    text=quoted(text),
                    count=self.count,
                    example=example,
                    faces=shown,
                )
            )
        throw = [faces[word] for word in words]
        return tuple(throw) if self.ordered else ordered(throw)

    def __repr__(self) -> str:
        faces = dict(zip(self.faces, self.weights)) if self.weights else tuple(self.faces[:1000])
        return f"Dice({self.count}, {faces}{', ordered=True' if self.ordered else ''})"


def checked_order(ordered: Any) -> bool:
    if not isinstance(plain(ordered), bool):
        raise RulesError(f"ordered is True or False, not {quoted(ordered)}.")
    return bool(ordered)


def plain(value: Any) -> Any:
    """A NumPy scalar as Python's own, whose whole numbers cannot overflow."""
    if type(value).__module__ == "numpy" and getattr(value, "ndim", 1) == 0:
        # By its text, a float32 of 0.1 stays 0.1.
        return float(str(value)) if value.dtype.kind == "f" else value.item()
    if isinstance(value, Rational) and not type(value.numerator) is type(value.denominator) is int:
        return Fraction(int(value.numerator), int(value.denominator))
    return value


def capped_power(kinds: int, count: int) -> int:
    """The number of rows of `count` things of so many kinds, or VAST without working it out."""
    return min(VAST, int(kinds ** min(count, 64)))


def capped_comb(things: int, count: int) -> int:
    """The binomial coefficient, or VAST without working it out."""
    return VAST if min(count, things - count) > 64 else comb(things, count)


MAX_LISTED_PIECES = 35_000_000  # dice or cards in all the outcomes together, about 280 MB


def must_be_listable(chance: Chance, outcomes: int) -> None:
    """Raise `SetupError` if its outcomes are more than so many, or too large to list."""
    size, pieces = chance.size(), getattr(chance, "count", 1) or 1
    if size > outcomes:
        raise SetupError(f"That has more outcomes than the limit of {outcomes:,}.")
    if size * pieces > MAX_LISTED_PIECES:
        raise SetupError(
            f"That has {size:,} outcomes of {pieces:,} dice or cards each, "
            f"which is more in all than the limit of {MAX_LISTED_PIECES:,}."
        )


def weighted_picks(
    things: Sequence[Any], weights: Sequence[Fraction], count: int, rng: Random
) -> list[Any]:
    """So many independent picks, by weights that sum to 1."""
    bounds = list(accumulate(weights))
    return [things[bisect(bounds, rng.random())] for _ in range(count)]


def _ways(faces: Sequence[Any], weights: Weights) -> Mapping[Any, int]:
    """Each different face, with a whole number in proportion to its chance."""
    if weights is None:
        return Counter(faces)
    whole = lcm(*(weight.denominator for weight in weights))
    return {face: int(weight * whole) for face, weight in zip(faces, weights)}


@lru_cache(maxsize=256)
def _throws(
    count: int, faces: Sequence[Any], weights: Weights, is_ordered: bool, _kinds: tuple[type, ...]
) -> Outcomes:
    """Every throw, with its exact chance.

    `_kinds` keeps faces that compare equal, such as 1 and True, apart in the cache.
    """
    each = _ways(faces, weights)
    total = sum(each.values()) ** count
    if is_ordered:
        rows = product(ordered(list(each)), repeat=count)
        return tuple((row, Fraction(prod(map(each.__getitem__, row)), total)) for row in rows)
    orders = factorial(count)

    def ways(throw: tuple[Any, ...]) -> int:
        times = Counter(throw)
        alike = prod(map(factorial, times.values()))
        return orders // alike * prod(each[face] ** n for face, n in times.items())

    throws = combinations_with_replacement(ordered(list(each)), count)
    return tuple((throw, Fraction(ways(throw), total)) for throw in throws)


class _Listed(Chance):
    """A user's own distribution: a dict of chances, or any object with `outcomes()`."""

    __slots__ = ("source",)

    def __init__(self, source: Any) -> None:
        self.source = source

    @property
    def is_exact(self) -> bool:
        return _is_exact(self.source, (chance for _, chance in self._pairs()))

    def _pairs(self) -> list[tuple[Any, Any]]:
        return list(
            self.source.items() if isinstance(self.source, Mapping) else self.source.outcomes()
        )

    def outcomes(self) -> Outcomes:
        pairs = self._pairs()
        exact, _ = _shares(*[chance for _, chance in pairs])
        return [(outcome, chance) for (outcome, _), chance in zip(pairs, exact)]

    def sample(self, rng: Random) -> Any:
        if not isinstance(self.source, Mapping) and hasattr(self.source, "sample"):
            return self.source.sample(rng)
        pairs, left = self._pairs(), rng.random()
        for (outcome, _), chance in zip(pairs, _shares(*[chance for _, chance in pairs])[1]):
            if (left := left - chance) < 0:
                return outcome
        return pairs[-1][0]


@lru_cache(maxsize=256, typed=True)
def _shares(*given: Any) -> tuple[list[Fraction], list[float]]:
    """Chances that sum to 1, as fractions and as floats."""
    chances = [_fraction(chance) for chance in given]
    slack = 1e-12 if any(isinstance(plain(chance), float) for chance in given) else 0
    total = sum(chances, Fraction())
    if abs(total - 1) > slack or min(chances) < 0:
        raise RulesError(f"The chances sum to {total}. They must sum to 1, with none negative.")
    exact = [chance / total for chance in chances]
    return exact, list(map(float, exact))


@lru_cache(maxsize=1024, typed=True)
def _fraction(chance: Any) -> Fraction:
    """A chance as a fraction. A float such as 1/6 or 0.1 means the simple one that it rounds."""
    chance = plain(chance)
    if not hasattr(chance, "__float__") or chance != chance or not -inf < chance < inf:
        raise RulesError(f"A chance is a number such as 0.5, not {quoted(chance)}.")
    if not isinstance(chance, float):
        return Fraction(chance)
    simple = Fraction(chance).limit_denominator(10**7)
    return simple if isclose(simple, chance, rel_tol=1e-14) else Fraction(chance)


def _is_exact(source: Any, chances: Iterable[Any]) -> bool:
    floats = (chance for chance in map(plain, chances) if isinstance(chance, float))
    rounded = (chance for chance in floats if _fraction(chance).denominator > 10**6)
    return not getattr(source, "trials", 0) and not any(rounded)


def ordered(items: Sequence[Any]) -> tuple[Any, ...]:
    """The items, sorted; by their text if they have no order of their own, as with an Enum."""
    try:
        return tuple(sorted(items))
    except TypeError:
        return tuple(sorted(items, key=repr))


def stock_of(
    items: Any, name: str, needs_counts: bool = False
) -> tuple[tuple[Any, ...], Weights, bool]:
    """Faces or cards one by one; their weights, if those differ; and whether those are exact."""
    if isinstance(items, Mapping):
        return _weighted_stock(items, needs_counts)
    if isinstance(items, set | frozenset):
        items = ordered(list(items))
    if not isinstance(items, Iterable):
        raise RulesError(f"{name} is a list, such as [1, 2, 3], not {quoted(items)}.")
    if type(items) is range:
        _must_fit(len(items[: MAX_STOCK + 1]))
    _must_fit(len(stock := tuple(islice(items, MAX_STOCK + 1))))
    try:
        hash(stock)
    except TypeError:
        raise RulesError("A face or a card cannot be a list, set or dict. Use a tuple.") from None
    return stock, None, True


def _weighted_stock(
    items: Mapping[Any, Any], needs_counts: bool
) -> tuple[tuple[Any, ...], Weights, bool]:
    """`stock_of` for a dict of counts or chances, or for a distribution."""
    counts = getattr(items, "_counts", None) or items
    if all(isinstance(counts[item], Integral) and counts[item] >= 0 for item in items):
        size = sum(map(int, counts.values()))
        if counts is items or needs_counts or size <= 10_000:
            _must_fit(size)
            return tuple(item for item in items for _ in range(counts[item])), None, True
    elif isinstance(items, dict):
        raise RulesError(
            "A dict of faces or cards says how many there are of each. For other weights, "
            "give a tw.Distribution of that dict."
        )
    elif needs_counts:
        raise RulesError(
            "Chances alone do not say what is left after a draw. Give a dict of how many "
            "there are of each; or, to put each back, use tw.Dice(count, distribution)."
        )
    chances = [_fraction(chance) for chance in items.values()]
    total = sum(chances)
    weights = tuple(chance / total for chance in chances) if len(set(chances)) > 1 else None
    return tuple(items), weights, _is_exact(items, items.values() if weights else ())


def _must_fit(size: int) -> None:
    if size > MAX_STOCK:
        raise RulesError(f"That is more faces or cards than the limit of {MAX_STOCK:,}.")


def as_chance(value: Any) -> Chance:
    """What a game's `chance` returned, as a Chance."""
    if isinstance(value, Chance):
        return value
    if isinstance(value, Mapping) or hasattr(value, "outcomes"):
        return _Listed(value)
    raise RulesError(
        f"chance() returned {quoted(value)}. Return tw.Dice(2), tw.Draw(cards), "
        "or a dict from each outcome to its chance."
    )
