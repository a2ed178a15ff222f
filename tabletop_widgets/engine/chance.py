"""Chance as data: each distribution samples itself, lists its outcomes, and reads and writes them.

Sampling uses only `rng.random()`, the one method whose sequence Python keeps across versions.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, isclose, prod
from random import Random
from typing import Any

from .errors import IllegalMove, MalformedMove, RulesError, listed, quoted
from .moves import words_of

Outcomes = Iterable[tuple[Any, Fraction]]
_SIX = range(1, 7)  # rules make their dice anew in every position


class Chance:
    """A distribution. A subclass needs only `outcomes`."""

    __slots__ = ()

    def outcomes(self) -> Outcomes:
        """Every outcome, with its exact chance."""
        raise NotImplementedError

    def distinct(self) -> Outcomes:
        """The outcomes, with those that the rules cannot tell apart merged."""
        return self.outcomes()

    def size(self) -> int:
        """At least the number of outcomes, found without listing them where they are many."""
        return sum(1 for _ in self.outcomes())

    def sample(self, rng: Random) -> Any:
        left, outcome = rng.random(), None
        for outcome, chance in self.outcomes():
            left -= chance
            if left < 0:
                return outcome
        return outcome

    def text(self, outcome: Any) -> str:
        return " ".join(map(str, outcome)) if isinstance(outcome, tuple) else str(outcome)

    def parse(self, text: str) -> Any:
        known = {self.text(outcome): outcome for outcome in self._possible()}
        for spelling in [text] if text in known else known:
            if words_of(spelling) == words_of(text):
                return known[spelling]
        raise IllegalMove(
            f"{quoted(text)} cannot happen now; {listed(map(repr, known), 'or')} can."
        )

    def _possible(self) -> Iterable[Any]:
        return (outcome for outcome, _ in self.outcomes())


class Dice(Chance):
    """A throw of some dice. An outcome is a sorted tuple.

    `sides` is a number, or the faces themselves; a face that is listed twice is twice as likely.
    `matters` gives all that the rules read from a throw, such as `sum`, and speeds up exact odds.

    >>> dict(tw.Dice(2).outcomes())[3, 4]
    Fraction(1, 18)
    """

    __slots__ = ("count", "faces", "matters")

    def __init__(
        self,
        count: int = 1,
        sides: int | Iterable[Any] = 6,
        *,
        matters: Callable[[tuple[Any, ...]], Hashable] | None = None,
    ) -> None:
        self.count, self.matters = count, matters
        self.faces: Sequence[Any] = (
            (_SIX if sides == 6 else range(1, sides + 1))
            if isinstance(sides, int)
            else one_by_one(sides)
        )
        if not isinstance(count, int) or count < 0 or not self.faces:
            raise RulesError("Dice need a whole number of dice, each with at least one side.")

    def outcomes(self) -> Outcomes:
        return _throws(self.count, self.faces, type(self.faces[0]).__name__)

    def distinct(self) -> Outcomes:
        if self.matters is None:
            return self.outcomes()
        merged: dict[Hashable, list[Any]] = {}  # a throw, and the ways to get one like it
        total = len(self.faces) ** self.count
        for throw, chance in self.outcomes():
            ways = chance.numerator * (total // chance.denominator)
            merged.setdefault(self.matters(throw), [throw, 0])[1] += ways
        return [(throw, Fraction(ways, total)) for throw, ways in merged.values()]

    def size(self) -> int:
        return comb(len(self.faces) + self.count - 1, self.count)

    def sample(self, rng: Random) -> tuple[Any, ...]:
        faces, sides, random = self.faces, len(self.faces), rng.random
        return ordered([faces[int(random() * sides)] for _ in range(self.count)])

    def parse(self, text: str) -> tuple[Any, ...]:
        faces = {" ".join(words_of(str(face))): face for face in self.faces}
        words = words_of(text)
        if self.count == 1:
            words = [" ".join(words)]
        elif len(words) == 1 and all(len(face) == 1 for face in faces):  # 421, 4-2-1 or 6+3
            words = [letter for letter in words[0] if letter not in "+-"]
        if len(words) != self.count or not all(word in faces for word in words):
            example = self.text(self.sample(Random(1)))
            raise MalformedMove(
                f"{quoted(text)} is not a throw of {self.count} "
                f"{'die' if self.count == 1 else 'dice'}, such as {example!r}. "
                f"A die shows {listed(faces, 'or')}."
            )
        return ordered([faces[word] for word in words])

    def __repr__(self) -> str:
        return f"Dice({self.count}, {tuple(self.faces)})"


@lru_cache(maxsize=256)
def _throws(count: int, faces: Sequence[Any], _kind: str) -> Outcomes:
    """`_kind` keeps faces that compare equal, such as 1 and True, apart in the cache."""
    weights, total = Counter(faces), len(faces) ** count

    def ways(throw: tuple[Any, ...]) -> int:
        orders = factorial(count) // prod(map(factorial, Counter(throw).values()))
        return orders * prod(weights[face] for face in throw)

    throws = combinations_with_replacement(ordered(list(weights)), count)
    return tuple((throw, Fraction(ways(throw), total)) for throw in throws)


class _Listed(Chance):
    """A user's own distribution: a dict of chances, or any object with `outcomes()`."""

    __slots__ = ("source",)

    def __init__(self, source: Any) -> None:
        self.source = source

    def outcomes(self) -> Outcomes:
        pairs = self.source.items() if isinstance(self.source, Mapping) else self.source.outcomes()
        pairs = list(pairs)
        chances = [_fraction(chance) for _, chance in pairs]
        slack = 1e-12 if any(isinstance(chance, float) for _, chance in pairs) else 0
        total = sum(chances, Fraction())
        if abs(total - 1) > slack or min(chances) < 0:
            raise RulesError(f"The chances sum to {total}. They must sum to 1, with none negative.")
        return [(outcome, chance / total) for (outcome, _), chance in zip(pairs, chances)]

    def sample(self, rng: Random) -> Any:
        return self.source.sample(rng) if hasattr(self.source, "sample") else super().sample(rng)


def _fraction(chance: Any) -> Fraction:
    """A float such as 1/6 or 0.1 means the simple fraction that it rounds."""
    simple = Fraction(chance).limit_denominator(10**7)
    is_rounded = isinstance(chance, float) and isclose(simple, chance, rel_tol=1e-14)
    return simple if is_rounded else Fraction(chance)


def ordered(items: Sequence[Any]) -> tuple[Any, ...]:
    """Sorted; by their text if they have no order of their own, as with an Enum."""
    try:
        return tuple(sorted(items))
    except TypeError:
        return tuple(sorted(items, key=repr))


def one_by_one(items: Iterable[Any]) -> tuple[Any, ...]:
    """Faces or cards one by one. A dict says how many there are of each."""
    if isinstance(items, set | frozenset):
        return ordered(list(items))
    if not isinstance(items, dict):
        return tuple(items)
    if not all(isinstance(count, int) and count >= 0 for count in items.values()):
        raise RulesError(
            "A dict of faces or cards says how many there are of each. For other weights, "
            "return a dict from each outcome to its chance, with no Dice or Draw."
        )
    return tuple(Counter(items).elements())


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
