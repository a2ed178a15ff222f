"""What a teacher works out from a class's counts, and whether a row's figures are that."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import exp, inf, isnan, lgamma, log
from typing import NamedTuple

from tabletop_widgets.i18n import tr


def sum_of(rows: Iterable[Sequence[int]]) -> list[int]:
    return list(map(sum, zip(*rows)))


def evenness(tallies: Sequence[Sequence[int]]) -> int:
    """The most students who made the same number of trials."""
    return max(Counter(map(sum, tallies)).values(), default=0)


def are_even(tallies: Sequence[Sequence[int]]) -> bool:
    """Did they all make as many trials, but for a few who miscounted?"""
    alike = evenness(tallies)
    return alike == len(tallies) or alike >= max(3, 2 * len(tallies) / 3)


class Figures(NamedTuple):
    values: Sequence[float]  # NaN for a cell that is no number
    counts: list[int] | None  # the same, if every one is a count
    unit: float = 1  # of the last digit that is shown
    has_no_count: bool = False  # in any cell

    @property
    def size(self) -> float:
        return sum(self.values)

    @property
    def is_empty(self) -> bool:
        return self.counts is not None and not any(self.counts)

    def are(self, exact: Iterable[float], within: float = 0.5) -> bool:
        """Are they these, rounded?"""
        gaps = (abs(value - other) for value, other in zip(self.values, exact))
        return all(not isnan(gap) and gap <= within * self.unit + 1e-9 for gap in gaps)

    def are_shares_of(self, counts: Sequence[int]) -> bool:
        """As percentages, which may be cut off or made to add up; or as decimals."""
        size = sum(counts)
        if not size or len(counts) < 2:
            return False
        is_decimal = self.unit < 1 and self.are(count / size for count in counts)
        return is_decimal or self.are((100 * count / size for count in counts), 0.99)


class Class(NamedTuple):
    """Some students' counts."""

    people: int = 0
    sums: Sequence[int] = ()
    fewest: float = inf  # trials
    most: float = 0

    @classmethod
    def of(cls, rows: Iterable[list[int] | None], start: "Class | None" = None) -> "Class":
        students = start or cls()
        for counts in filter(None, rows):
            students = students.with_(counts)
        return students

    def with_(self, counts: list[int]) -> "Class":
        size, sums = sum(counts), sum_of([self.sums, counts]) if self.people else counts
        fewest, most = min(size, self.fewest), max(size, self.most)
        return Class(self.people + 1, sums, fewest, most)

    @property
    def size(self) -> int:
        return sum(self.sums)

    @property
    def is_even(self) -> bool:
        """Did they all make about as many trials?"""
        return self.most <= 1.25 * self.fewest

    def is_usual(self, figures: Figures) -> bool:
        """Could they be a student's, by their number of trials?"""
        return bool(figures.counts) and 0.8 * self.fewest <= figures.size <= 1.25 * self.most

    def chance_of(self, figures: Figures) -> float:
        """That a student who made as many trials would get just these counts."""
        pairs = [(n, total) for n, total in zip(figures.values, self.sums) if n]
        terms = (n * log(max(total, 1) / self.size) - lgamma(n + 1) for n, total in pairs)
        return exp(min(0, lgamma(figures.size + 1) + sum(terms)))

    def summary(self, figures: Figures) -> str:
        """A template that says what they are to this class, or nothing."""
        if not self.size or len(self.sums) < 2:
            return ""
        if figures.are_shares_of(self.sums):
            return tr("{row} gives the other rows' shares.")
        return next((why for why, exact in self._summaries() if figures.are(exact)), "")

    def _summaries(self) -> Iterator[tuple[str, list[float]]]:
        width = len(self.sums)
        yield tr("{row} is the mean of the other rows."), [n / self.people for n in self.sums]
        for size in self.size, self.size / self.people, 100, 1:
            yield tr("{row} is what even chances would give."), [size / width] * width
        gaps = [n - self.size / width for n in self.sums]
        for each in gaps, [-gap for gap in gaps], [abs(gap) for gap in gaps]:
            yield tr("{row} is the difference from even chances."), each
