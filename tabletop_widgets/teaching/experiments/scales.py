"""How an experiment tallies numbers that are not whole, or too many to count one by one."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from math import floor, gcd, inf, isinf, lcm, log10
from typing import Any

from tabletop_widgets.analysis.stats.outcomes import is_number, meant
from tabletop_widgets.engine.chance import plain
from tabletop_widgets.i18n import numeral

from .bins import Bins

Chances = Mapping[Any, Any]  # of numbers, in rising order
BINS = 20  # unless another number is asked for
TAIL = 0.0005  # the chance beyond which an end bin is left open
_NUMBER = re.compile(r"[-+]?(?:\d+/0*[1-9]\d*|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d\d?)?)", re.A)


@dataclass(frozen=True)
class Scale:
    """An outcome is a number's name; or if there are many numbers, the label of its bin."""

    numbers: dict[str, Any]  # what each outcome stands for: a bin, for the mean of what falls in it
    bins: Bins | None = None  # the chart's columns
    is_binned: bool = False

    @classmethod
    def listing(cls, numbers: Sequence[Any], bins: Bins | None) -> "Scale":
        """Give each number an outcome. Those that differ only by rounding share one."""
        places = _places(numbers)
        rounded = {round(float(n), places) + 0: n for n in reversed(numbers)}
        exact = [n if isinstance(n, int | Fraction) else near for near, n in rounded.items()]
        names = (f"{n:.12g}" if isinstance(n, float) else str(n) for n in sorted(exact))
        return cls(dict(zip(names, sorted(exact))), bins)

    @classmethod
    def binning(cls, chances: Chances, bins: Bins) -> "Scale":
        """Give each bin an outcome."""
        masses, moments = Counter[int](), Counter[int]()
        for number, chance in chances.items():
            masses.update({bins.place(number): float(chance)})
            moments.update({bins.place(number): float(chance) * float(number)})
        middles = (
            b if isinf(a) else a if isinf(b) else (a + b) / 2 for a, b in pairwise(bins.edges)
        )
        means = (moments[n] / masses[n] if masses[n] else mid for n, mid in enumerate(middles))
        return cls(dict(zip(map(str, bins.labels), means)), bins, True)

    @cached_property
    def _names(self) -> tuple[int, dict[float, str]]:
        places = _places(list(self.numbers.values()))
        return places, {round(float(n), places): name for name, n in self.numbers.items()}

    def outcome(self, number: Any) -> str | None:
        """None for a number that cannot come up."""
        if not is_real(number):
            return None
        if self.bins and self.is_binned:
            low, *_, high = self.bins.edges
            is_within = low <= float(f"{float(number):.15g}") <= high
            return str(self.bins.labels[self.bins.place(number)]) if is_within else None
        places, names = self._names
        return names.get(round(float(number), places))

    @cached_property
    def written(self) -> dict[str, str]:
        """What to show for each outcome."""
        if self.bins and self.is_binned:
            return dict(zip(self.numbers, self.bins.labels))
        short = [f"{float(n):.4g}" if len(name) > 9 else name for name, n in self.numbers.items()]
        names = short if len(set(short)) == len(short) else self.numbers
        return dict(zip(self.numbers, (numeral(name.replace("-", "−")) for name in names)))


def is_real(value: Any) -> bool:
    """Is it a finite number, and neither a card nor True or False?"""
    return is_number(value := plain(value)) and type(value) is not bool and abs(value) < 1e100


def number_in(text: str) -> Fraction | None:
    """Read `-1.5`, `1,5` or `3/2`."""
    bare = text.strip().casefold().replace("−", "-").replace(",", ".")
    return Fraction(bare) if len(bare) < 40 and _NUMBER.fullmatch(bare) else None


def bins_for(chances: Chances, asked: int | list[float] | None, ends: Sequence[Any]) -> Bins:
    """Bins for nearly all of the chance, and open ones for the rest of what is between `ends`."""
    least, most = map(float, ends)
    if isinstance(asked, list):
        below, above = [-inf] if least < asked[0] else [], [inf] if most > asked[-1] else []
        return Bins((*below, *asked, *above))
    low, lower, upper, high = _quantiles(chances, (TAIL, 0.25, 0.75, 1 - TAIL))
    reach = 5 * (upper - lower) or inf  # or a heavy tail would leave all the rest in one bin
    low, high = max(low, lower - reach), min(high, upper + reach)
    bins = Bins.between(low, high, asked or BINS, _step(list(chances)))
    if bins.step and bins.step % 1 == 0:  # so that its label ends at the greatest number
        bins = Bins((*bins.edges[:-1], min(bins.edges[-1], most + bins.step)), bins.step)
    return bins.opened(least < bins.edges[0], most > bins.edges[-1])


def _quantiles(chances: Chances, shares: Sequence[float]) -> list[float]:
    below = list(zip(chances, accumulate(map(float, chances.values()))))
    return [float(next(n for n, chance in below if chance >= share)) for share in shares]


def _step(numbers: Sequence[Any]) -> Fraction | None:
    """The spacing of a lattice that holds all of these, if it is a simple one."""
    exact, scale = [], 1
    for number in map(meant, numbers):
        if isinstance(number, float) or (scale := lcm(scale, number.denominator)) > 10**6:
            return None
        exact.append(number)
    return Fraction(gcd(*(int((n - exact[0]) * scale) for n in exact)), scale) or None


def _places(numbers: Sequence[Any]) -> int:
    """The decimal places beyond which sums of such numbers hold only rounding errors."""
    return 11 - floor(log10(max(map(abs, numbers)) or 1))
