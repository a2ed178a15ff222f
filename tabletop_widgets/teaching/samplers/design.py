"""A sampler's settings, and all that follows from them before any sample is drawn."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import fsum, gcd, isfinite, lcm, sqrt
from typing import Any

from tabletop_widgets.analysis.stats.algebra import Weights
from tabletop_widgets.analysis.stats.distribution import Distribution, deferred
from tabletop_widgets.analysis.stats.order import must_ignore_order
from tabletop_widgets.analysis.stats.outcomes import in_floats, is_number, meant, quotient
from tabletop_widgets.analysis.stats.tails import CUT, lost_to_underflow
from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted, suggestion
from tabletop_widgets.engine.options import whole_number
from tabletop_widgets.i18n import tr
from tabletop_widgets.teaching.experiments.trials import label_of

from .intervals import student, wilson
from .population import LARGEST, Population
from .statistics import (
    ADDING,
    COUNTING,
    NAMED,
    STATISTICS,
    Measure,
    Statistic,
    listed,
    rounded_sums,
)

MAX_SIZE = 1000
# The steps for an exact distribution: on a page, where a dragged weight waits for it, and in code.
QUICK, PATIENT = 1_500_000, 35_000_000
Ways = tuple[Weights, int]  # the weight of each value times a whole number, and that number


@dataclass(frozen=True)
class Design:
    population: Population
    size: int
    statistic: str | Measure
    of: str  # the name of the outcome that a share or a count is of

    def changed(self, **settings: Any) -> "Design":
        """A design with these settings in place of its own. Raises SetupError for a bad one."""
        new = replace(self, **settings)
        new = replace(new, size=whole_number("size", new.size, range(1, MAX_SIZE + 1)))
        if not callable(statistic := new.statistic) and statistic not in list(STATISTICS):
            known = suggestion(statistic, STATISTICS) or f"Use {', '.join(STATISTICS)}."
            raise SetupError(f"There is no statistic called {quoted(statistic)}. {known}")
        if new.name not in ("", *COUNTING) and not all(map(is_number, new.population.outcomes)):
            raise SetupError(f"Only numbers have a {new.name}. Use share or count.")
        if new.of != self.of and new.of not in new.population.names:
            raise SetupError(f"{quoted(new.of)} is not one of this sampler's outcomes.")
        return self if new == self else new

    @cached_property
    def name(self) -> str:
        """The statistic's name, or "" for a user's function."""
        if isinstance(self.statistic, str):
            return self.statistic
        return next((name for known, name in NAMED.items() if known is self.statistic), "")

    @property
    def is_counting(self) -> bool:
        return self.name in COUNTING

    @cached_property
    def kind(self) -> Statistic:
        if self.name:
            return STATISTICS[self.name]
        assert callable(function := self.statistic)
        label = getattr(function, "__name__", "<")
        return Statistic(tr("statistic") if "<" in label else label, _giving_numbers(function))

    @cached_property
    def values(self) -> list[Any]:
        """What the statistic sees for each outcome."""
        if self.is_counting:
            return [int(name == self.of) for name in self.population.names]
        return list(self.population.outcomes)

    @cached_property
    def array(self) -> Any:
        """The `values`, for NumPy. A user's function gets them as they are."""
        import numpy as np

        kind = float if float in map(type, self.values) else np.int64
        return np.fromiter(self.values, kind if self.name else object)

    @cached_property
    def weights(self) -> Weights:
        """The weight of each of the `values` that can come."""
        found, common = Counter[Any](), gcd(*self.population.weights) or 1
        for value, weight in zip(self.values, self.population.weights):
            found[value] += weight // common
        return dict(+found)

    @cached_property
    def truth(self) -> float:
        """The mean of the `values`, which is the population's mean or share."""
        return fsum(n * weight for n, weight in self.weights.items()) / sum(self.weights.values())

    @property
    def moments(self) -> tuple[float, float] | None:
        """The mean and standard deviation of a statistic that adds up its sample."""
        if self.name not in ADDING or not self.weights:
            return None
        squares = fsum((n - self.truth) ** 2 * weight for n, weight in self.weights.items())
        times = self.size / self.kind.parts(self.size)
        return self.truth * times, sqrt(squares / sum(self.weights.values()) / self.size) * times

    @property
    def interval(self) -> Callable[[Any, float], tuple[Any, Any]] | None:
        """The function that gives samples' confidence intervals for the `truth`, if any."""
        is_mean = self.name == "mean" and self.size > 1
        return student if is_mean else wilson if self.name == "share" else None

    @cached_property
    def _units(self) -> tuple[dict[Any, int], int]:
        """Each of the `values` as a whole number of units, and how many units make 1."""
        ratios = {value: Fraction(meant(value)) for value in sorted(self.values)}
        scale = lcm(*(ratio.denominator for ratio in ratios.values()))
        return {value: int(ratio * scale) for value, ratio in ratios.items()}, scale

    @cached_property
    def step(self) -> float | None:
        """The least gap that there can be between two values of a statistic with a formula."""
        if not self.kind.exact:
            return None
        (first, *rest), scale = self._units[0].values() or [0], self._units[1]
        return (gcd(*(n - first for n in rest)) or 1) / (scale * self.kind.parts(self.size))

    @cached_property
    def ways(self) -> Ways | None:
        """The statistic's distribution, as far as a page can wait for it."""
        return self._quick or self._rounded

    @cached_property
    def _quick(self) -> Ways | None:
        if not self.weights:
            return None
        if self.kind.exact:
            return self._by_formula(self.kind.exact, QUICK)
        # A user's function may depend on order, or fail on a sample. Drawing that says why.
        with suppress(Exception):
            return self._by_listing()
        return None

    @cached_property
    def _rounded(self) -> Ways | None:
        return self._by_formula(rounded_sums) if self.weights and self.name in ADDING else None

    def _by_formula(self, formula: Callable[..., Weights | None], *limit: int) -> Ways | None:
        units, scale = self._units
        whole = Counter[int]()
        for value, number in units.items():
            whole[number] += self.weights.get(value, 0)
        found = formula(+whole, self.size, *limit)
        return (found, scale * self.kind.parts(self.size)) if found else None

    def _by_listing(self) -> Ways | None:
        place = {value: n for n, value in enumerate(self.values)}
        places = {place[value]: weight for value, weight in self.weights.items()}
        if not (listing := listed(places, self.size)):
            return None

        def measured(*samples: tuple[int, ...]) -> Any:
            return self.kind.measure(self.array.take(samples)).tolist()

        (weights, are_sorted), found = listing, Counter[Any]()
        values = dict(zip(weights, measured(*weights)))
        if are_sorted and not self.name:
            must_ignore_order(lambda sample: measured(sample)[0], values, ((0, self.size),))
        for sample, value in values.items():
            found[value] += weights[sample]
        return found, 1

    @cached_property
    def exact(self) -> Distribution | None:
        """The statistic's distribution, or None if that would take too long."""
        found = self.ways
        if not found and self.weights and self.kind.exact:
            with suppress(SetupError):  # the algebra has limits of its own
                found = self._by_formula(self.kind.exact, PATIENT)
        if not found:
            return None
        ways, parts = found
        if parts > 1:
            ways = {quotient(value, parts): weight for value, weight in ways.items()}
            ways = dict(in_floats(ways)) if float in map(type, self.values) else ways
        return self.distribution(ways, is_rounded=bool(self.ways and not self._quick))

    def distribution(self, weights: Weights, is_rounded: bool = False) -> Distribution:
        """These whole weights as chances: floats, if they or the population are rounded."""
        population, total = self.population, sum(weights.values())
        if population.is_exact and not is_rounded:
            return Distribution(weights)
        chances = {outcome: weight / total for outcome, weight in weights.items()}
        # Rounding has all but lost the rarest weights, such as those of a tail that was cut off.
        rare = sum(0 < weight < 100 * CUT * population.total for weight in population.weights)
        lost = 0 if population.is_exact else rare * self.size * CUT
        return deferred(chances.copy, "numerical", lost=lost or lost_to_underflow(chances))


def _giving_numbers(function: Measure) -> Callable[[Any], Any]:
    def number(sample: list[Any]) -> Any:
        if not (is_number(value := function(sample)) and isfinite(value) and abs(value) < LARGEST):
            raise SetupError(
                f"A statistic gives a number below 10^15, but this gave {quoted(value)} for the "
                f"sample {quoted(sample)}."
            )
        return int(value) if value == int(value) else float(f"{float(value):.12g}")

    def measure(samples: Any) -> Any:
        import numpy as np

        return np.fromiter(map(number, samples.tolist()), object)

    return measure


def design_of(population: Population, size: Any, statistic: Any, of: Any) -> Design:
    """A first design. With no statistic, it is the mean of numbers, or the share of an outcome."""
    if statistic is None:
        statistic = "mean" if population.is_numeric and of is None else "share"
    if of is None:
        of = "yes" if "yes" in population.names else population.names[-1]
    design = Design(population, 1, "share", population.names[0])
    return design.changed(size=size, statistic=statistic, of=label_of(of))
