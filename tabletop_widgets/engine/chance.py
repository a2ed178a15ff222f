"""Chance as data: each distribution samples itself, lists its outcomes, and reads and writes them.

Sampling uses only `rng.random()`, the one method whose sequence Python keeps across versions.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, permutations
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
            else _each(sides)
        )
        if not isinstance(count, int) or count < 0 or not self.faces:
            raise RulesError("Dice need a whole number of dice, each with at least one side.")

    def outcomes(self) -> Outcomes:
        return _throws(self.count, self.faces, type(self.faces[0]).__name__)

    def distinct(self) -> Outcomes:
        if self.matters is None:
            return self.outcomes()
        merged: dict[Hashable, tuple[Any, Fraction]] = {}
        for throw, chance in self.outcomes():
            first, total = merged.get(key := self.matters(throw), (throw, Fraction()))
            merged[key] = first, total + chance
        return merged.values()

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


class Draw(Chance):
    """A draw from a stock. The outcome is one card, or, given a `count`, a sorted tuple of them.

    >>> dict(tw.Draw(["red", "red", "blue"]).outcomes())
    {'red': Fraction(2, 3), 'blue': Fraction(1, 3)}
    """

    __slots__ = ("cards", "count")

    def __init__(self, cards: Iterable[Any], count: int | None = None) -> None:
        self.cards: tuple[Any, ...] = cards if type(cards) is tuple else _each(cards)
        self.count = count
        if not 0 <= (1 if count is None else count) <= len(self.cards):
            raise RulesError(f"{count or 1} cannot be drawn from a stock of {len(self.cards)}.")

    def outcomes(self) -> Outcomes:
        if self.count is None:
            total = len(self.cards)
            return [(card, Fraction(n, total)) for card, n in Counter(self.cards).items()]
        total = comb(len(self.cards), self.count)
        hands = _hands(list(Counter(ordered(self.cards)).items()), self.count)
        return ((hand, Fraction(ways, total)) for hand, ways in hands)

    def size(self) -> int:
        kinds, count = len(set(self.cards)), 1 if self.count is None else self.count
        return min(comb(len(self.cards), count), comb(max(kinds + count - 1, 0), count))

    def sample(self, rng: Random) -> Any:
        if self.count is None:
            return self.cards[int(rng.random() * len(self.cards))]
        return ordered(drawn(self.cards, self.count, rng))

    def text(self, outcome: Any) -> str:
        return str(outcome) if self.count is None else super().text(outcome)

    def parse(self, text: str) -> Any:
        if self.count is None:
            return _read_cards(text, self.cards, 1)[0]
        return ordered(_read_cards(text, self.cards, self.count))


class Deal(Chance):
    """Several hands at once, of the given sizes. An outcome is a tuple of sorted tuples."""

    __slots__ = ("cards", "sizes")

    def __init__(self, cards: Iterable[Any], sizes: Iterable[int]) -> None:
        self.cards, self.sizes = tuple(cards), tuple(sizes)
        if sum(self.sizes) > len(self.cards):
            raise RulesError(f"{sum(self.sizes)} cards cannot be dealt from {len(self.cards)}.")

    def outcomes(self) -> Outcomes:
        if not self.sizes:
            yield (), Fraction(1)
            return
        for hand, chance in Draw(self.cards, self.sizes[0]).outcomes():
            for rest, then in Deal(without(self.cards, hand), self.sizes[1:]).outcomes():
                yield (hand, *rest), chance * then

    def size(self) -> int:
        left = len(self.cards) - sum(self.sizes)
        return factorial(len(self.cards)) // prod(map(factorial, (*self.sizes, left)))

    def sample(self, rng: Random) -> tuple[tuple[Any, ...], ...]:
        return self._split(drawn(self.cards, sum(self.sizes), rng))

    def text(self, outcome: Any) -> str:
        return " | ".join(" ".join(map(str, hand)) for hand in outcome)

    def parse(self, text: str) -> tuple[tuple[Any, ...], ...]:
        given = tuple(len(words_of(hand)) for hand in text.split("|"))
        if len(given) > 1 and given != self.sizes:
            raise MalformedMove(f"The hands must hold {listed(self.sizes)}, not {listed(given)}.")
        return self._split(_read_cards(text.replace("|", " "), self.cards, sum(self.sizes)))

    def _split(self, cards: list[Any]) -> tuple[tuple[Any, ...], ...]:
        hands, start = [], 0
        for size in self.sizes:
            hands.append(tuple(sorted(cards[start : start + size])))
            start += size
        return tuple(hands)


class Shuffle(Chance):
    """All the cards in a random order, for layouts in which each has its place."""

    __slots__ = ("cards",)

    def __init__(self, cards: Iterable[Any]) -> None:
        self.cards = tuple(cards)

    def outcomes(self) -> Outcomes:
        total = self.size()
        return [(o, Fraction(n, total)) for o, n in Counter(permutations(self.cards)).items()]

    def size(self) -> int:
        return factorial(len(self.cards))

    def sample(self, rng: Random) -> tuple[Any, ...]:
        return tuple(drawn(self.cards, len(self.cards), rng))

    def parse(self, text: str) -> tuple[Any, ...]:
        return tuple(_read_cards(text, self.cards, len(self.cards)))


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


def _each(items: Iterable[Any]) -> tuple[Any, ...]:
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


def drawn(cards: Iterable[Any], count: int, rng: Random) -> list[Any]:
    """Some of the cards, in a random order."""
    pool, random = list(cards), rng.random
    return [pool.pop(int(random() * left)) for left in range(len(pool), len(pool) - count, -1)]


def without(cards: Iterable[Any], taken: Iterable[Any]) -> tuple[Any, ...]:
    """The cards that are left, in their order."""
    rest = list(cards)
    for card in taken:
        rest.remove(card)
    return tuple(rest)


def _hands(kinds: list[tuple[Any, int]], count: int) -> Iterator[tuple[tuple[Any, ...], int]]:
    if count == 0:
        yield (), 1
        return
    for index, (card, copies) in enumerate(kinds):
        for n in range(1, min(copies, count) + 1):
            for rest, ways in _hands(kinds[index + 1 :], count - n):
                yield (card,) * n + rest, ways * comb(copies, n)


def _read_cards(text: str, stock: Sequence[Any], count: int) -> list[Any]:
    exact = {str(card): card for card in stock}
    if count == 1 and text in exact:
        return [exact[text]]
    known = {tuple(words_of(name)): card for name, card in exact.items()}
    longest = max(map(len, known), default=1)
    words, left, cards = words_of(text), Counter(stock), []
    while words:
        name = next((w for n in range(longest, 0, -1) if (w := tuple(words[:n])) in known), None)
        if name is None or not left[known[name]]:
            raise IllegalMove(f"{quoted(words[0])} is not among the cards that are left to draw.")
        left[known[name]] -= 1
        cards.append(known[name])
        del words[: len(name)]
    if len(cards) != count:
        raise MalformedMove(f"Name {count} card{'s' * (count != 1)}, not {len(cards)}.")
    return cards
