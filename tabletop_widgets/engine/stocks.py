"""Chance with cards: a draw, a deal or a shuffle, from a stock that has no order."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, permutations
from math import comb, factorial, floor, perm, prod
from numbers import Integral
from random import Random
from typing import Any

from tabletop_widgets.i18n import tr

from .chance import (
    Chance,
    Outcomes,
    Weights,
    capped_comb,
    capped_power,
    checked_order,
    ordered,
    stock_of,
    weighted_picks,
)
from .errors import IllegalMove, MalformedMove, RulesError, quoted
from .moves import words_of


class Draw(Chance):
    """A draw from a stock. The outcome is one card, or, given a `count`, a sorted tuple of them.

    If `ordered`, the tuple is in the order drawn.

    >>> dict(tw.Draw(["red", "red", "blue"]).outcomes())
    {'red': Fraction(2, 3), 'blue': Fraction(1, 3)}
    """

    __slots__ = ("cards", "count", "is_exact", "ordered", "weights")

    def __init__(
        self, cards: Iterable[Any], count: int | None = None, *, ordered: bool = False
    ) -> None:
        self.ordered = ordered is not False and checked_order(ordered)
        self.cards: tuple[Any, ...]
        self.weights: Weights
        self.is_exact: bool
        if count is not None and type(count) is not int:
            if not isinstance(count, Integral):
                raise RulesError(f"count is a whole number of cards, not {quoted(count)}.")
            count = int(count)
        self.count: int | None = count
        if type(cards) is tuple and cards:  # as at nearly every step of a card game
            self.cards, self.weights, self.is_exact = cards, None, True
            if count is None:
                return
        else:
            self.cards, self.weights, self.is_exact = stock_of(cards, "cards", (count or 0) > 1)
        if not 0 <= (1 if count is None else count) <= len(self.cards):
            raise RulesError(
                f"{quoted(count or 1)} cannot be drawn from a stock of {len(self.cards)}."
            )

    def outcomes(self) -> Outcomes:
        if self.weights and self.count != 0:
            return list(zip(zip(self.cards) if self.count else self.cards, self.weights))
        if self.count is None:
            total = len(self.cards)
            return [(card, Fraction(n, total)) for card, n in Counter(self.cards).items()]
        kinds = Counter(ordered(self.cards))
        if self.ordered:
            total = perm(len(self.cards), self.count)
            return ((row, Fraction(ways, total)) for row, ways in _rows(kinds, self.count))
        total = comb(len(self.cards), self.count)
        if self.count <= max(12, len(self.cards) // 2):
            hands: Iterable[Any] = _hands(list(kinds.items()), self.count)
        else:  # it is far quicker to list what is left behind
            rests = list(_hands(list(kinds.items()), len(self.cards) - self.count))[::-1]
            hands = ((tuple((kinds - Counter(rest)).elements()), ways) for rest, ways in rests)
        return ((hand, Fraction(ways, total)) for hand, ways in hands)

    def size(self) -> int:
        count, copies = 1 if self.count is None else self.count, Counter(self.cards).values()
        if self.ordered:
            return _count_rows(list(copies), count)
        count = min(count, len(self.cards) - count)
        if len(copies) == len(self.cards) or count * len(copies) > 10**6:
            return min(capped_comb(len(self.cards), count), capped_comb(len(copies) + count, count))
        hands = [1] + [0] * count  # of each size, from the kinds so far
        for most in copies:
            sums = [0, *accumulate(hands)]
            hands = [sums[size + 1] - sums[max(0, size - most)] for size in range(count + 1)]
        return hands[count]

    def sample(self, rng: Random) -> Any:
        if self.weights:
            picks = weighted_picks(self.cards, self.weights, 1, rng)
            return picks[0] if self.count is None else tuple(picks[: self.count])
        if self.count is None:
            return self.cards[floor(rng.random() * len(self.cards))]
        hand = drawn(self.cards, self.count, rng)
        return tuple(hand) if self.ordered else ordered(hand)

    def text(self, outcome: Any) -> str:
        return str(outcome) if self.count is None else super().text(outcome)

    def parse(self, text: str) -> Any:
        if self.count is None:
            return _read_cards(text, self.cards, 1)[0]
        hand = _read_cards(text, self.cards, self.count)
        return tuple(hand) if self.ordered else ordered(hand)


class Deal(Chance):
    """Several hands at once, of the given sizes. An outcome is a tuple of sorted tuples.

    >>> [hands for hands, chance in tw.Deal("abc", [2, 1]).outcomes()]
    [(('a', 'b'), ('c',)), (('a', 'c'), ('b',)), (('b', 'c'), ('a',))]
    """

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
            raise MalformedMove(
                tr("The hands must hold {sizes}, not {given}.", sizes=self.sizes, given=given)
            )
        return self._split(_read_cards(text.replace("|", " "), self.cards, sum(self.sizes)))

    def _split(self, cards: list[Any]) -> tuple[tuple[Any, ...], ...]:
        hands, start = [], 0
        for size in self.sizes:
            hands.append(tuple(sorted(cards[start : start + size])))
            start += size
        return tuple(hands)


class Shuffle(Chance):
    """All the cards in a random order, for layouts in which each has its place.

    >>> dict(tw.Shuffle("ab").outcomes())
    {('a', 'b'): Fraction(1, 2), ('b', 'a'): Fraction(1, 2)}
    """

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


def drawn(cards: Iterable[Any], count: int, rng: Random) -> list[Any]:
    """Some of the cards, in a random order."""
    pool, random = list(cards), rng.random
    return [pool.pop(floor(random() * left)) for left in range(len(pool), len(pool) - count, -1)]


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
        if count == 1:
            yield (card,), copies
            continue
        for n in range(1, min(copies, count) + 1):
            for rest, ways in _hands(kinds[index + 1 :], count - n):
                yield (card,) * n + rest, ways * comb(copies, n)


def _rows(kinds: Counter[Any], count: int) -> list[tuple[tuple[Any, ...], int]]:
    """Each order in which so many can be drawn, with its number of ways."""
    if len(kinds) == 1:  # the only long rows that are few enough to list
        return [(tuple(kinds) * count, perm(kinds.total(), count))]
    rows: list[tuple[tuple[Any, ...], int]] = [((), 1)]
    for _ in range(count):
        rows = [
            ((*row, card), ways * left)
            for row, ways in rows
            for card, copies in kinds.items()
            if (left := copies - row.count(card))
        ]
    return rows


def _count_rows(copies: list[int], count: int) -> int:
    """An upper bound on the number of `_rows`, which is exact where that is quickly found."""
    if len(copies) * count**2 > 10**5:
        return capped_power(len(copies), count)
    rows = [1] + [0] * count  # of each length, from the kinds so far
    for most in copies:
        rows = [
            sum(comb(length, n) * rows[length - n] for n in range(min(most, length) + 1))
            for length in range(count + 1)
        ]
    return rows[count]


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
            raise IllegalMove(
                tr("{card} is not among the cards that are left to draw.", card=quoted(words[0]))
            )
        left[known[name]] -= 1
        cards.append(known[name])
        del words[: len(name)]
    if len(cards) != count:
        raise MalformedMove(tr("Name {count:card}, not {given}.", count=count, given=len(cards)))
    return cards
