"""The bins of a histogram."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise
from math import ceil, floor, inf, isfinite, isinf, log10, remainder
from numbers import Integral
from typing import Any

from tabletop_widgets.analysis.stats.chances import is_listing
from tabletop_widgets.analysis.stats.outcomes import is_number
from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.i18n import numeral, tr

MAX_BINS = 60
NOISE = 1e-9  # the share of a bin by which rounding may leave a number short of its edge


@dataclass(frozen=True)
class Bins:
    """Each bin holds its lower edge, and the last its upper too. An open end is infinite."""

    edges: tuple[float, ...]
    step: float = 0  # how far apart the numbers are, if they lie on a lattice

    @classmethod
    def between(cls, low: Any, high: Any, most: int = 20, step: Any = None) -> "Bins":
        """Cover a range with at most so many equal bins, whose edges are round.

        If the numbers are `step` apart, each bin holds as many of them as the next.
        """
        low, high, step, most = float(low), float(high), float(step or 0), max(most, 2)
        least = (high - low) / most * (1 - NOISE) or step or abs(low) or 1
        widths = (w * 10.0**power for power in count(floor(log10(least))) for w in (1, 2, 2.5, 5))
        origin = 0.0
        if least < 20 * step:  # with more to a bin, one extra does not show
            widths, origin = (n * step for n in count(1)), remainder(low, step)
            origin *= abs(origin) > NOISE * step
        low, high = low - origin, high - origin
        for width in widths:
            first = floor(low / width + NOISE)
            last = floor(high / width + NOISE) + 1 if step else ceil(high / width - NOISE)
            if width >= least and last - first <= most:
                break
        places = range(first, max(last, first + 1) + 1)
        return cls(tuple(float(f"{origin + place * width:.15g}") for place in places), step)

    def opened(self, below: bool, above: bool) -> "Bins":
        """Let the first bin or the last take all that is beyond it."""
        first, *inner, last = self.edges
        if below and above and not inner:
            inner = [last]
        return Bins((-inf if below else first, *inner, inf if above else last), self.step)

    def __len__(self) -> int:
        return len(self.edges) - 1

    @cached_property
    def _narrowest(self) -> float:
        return min((b - a for a, b in pairwise(self.edges) if not isinf(b - a)), default=1)

    @cached_property
    def cuts(self) -> list[float]:
        """The inner edges, lowered a little so that rounding leaves a number on its edge."""
        return [edge - NOISE * self._narrowest for edge in self.edges[1:-1]]

    def place(self, number: Any) -> int:
        """The bin that holds a number, or else the nearest."""
        return bisect_right(self.cuts, float(number))

    @cached_property
    def labels(self) -> list[str]:
        places = max(0, 2 - floor(log10(self._narrowest)))
        return [self._label(low, high, places) for low, high in pairwise(self.edges)]

    def _label(self, low: float, high: float, places: int) -> str:
        if high - low < 1.5 * self.step:
            return _written(low, places)
        if isinf(high - low):
            a, b = _written(low, places), _written(high, places)
            return tr("<{high}" if isinf(low) else "{low}+", low=a, high=b)
        last = high - 1 if self.step >= 1 and self.step % 1 == low % 1 == 0 else high
        template = tr("{low} to {high}") if low < 0 else "{low}–{high}"
        return tr(template, low=_written(low, places), high=_written(last, places))


def checked_bins(bins: Any) -> int | list[float] | None:
    """A number of bins, or their edges, as a user gave them."""
    edges = list(bins) if is_listing(bins) else []
    if bins is None or (isinstance(bins, Integral) and 2 <= int(bins) <= MAX_BINS):
        return None if bins is None else int(bins)
    are_numbers = all(is_number(edge) and isfinite(edge) for edge in edges)
    if are_numbers and 2 < len(edges) <= MAX_BINS + 1 and all(a < b for a, b in pairwise(edges)):
        return list(map(float, edges))
    raise SetupError(
        f"bins is a number from 2 to {MAX_BINS}, or a rising list of so many bins' edges, "
        f"not {quoted(bins)}."
    )


def _written(edge: float, places: int) -> str:
    return numeral(f"{round(edge, places) + 0:.15g}".replace("-", "−"))
