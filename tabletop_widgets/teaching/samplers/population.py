"""What a sampler draws from: outcomes, each with a whole weight."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm
from random import Random
from typing import Any

from tabletop_widgets.analysis.stats.chances import is_listing, weights_of
from tabletop_widgets.analysis.stats.distribution import Distribution, plain_chances
from tabletop_widgets.analysis.stats.outcomes import is_number, meant
from tabletop_widgets.engine import Chance, SetupError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.teaching.experiments.trials import label_of, single

MAX_NUMBERS, MAX_WORDS = 10_000, 60  # different outcomes
LARGEST = 10**15  # of an outcome, or of the weights' total
BATCH = 100_000  # draws that are held at once


@dataclass(frozen=True)
class Population:
    """Its outcomes are in order, and some may have no weight. An empty tally has none with any."""

    outcomes: tuple[Any, ...]
    weights: tuple[int, ...]
    is_exact: bool = True  # False if the weights were rounded

    @cached_property
    def total(self) -> int:
        return sum(self.weights)

    @cached_property
    def is_numeric(self) -> bool:
        return {*map(type, self.outcomes)} <= {int, float}

    @cached_property
    def names(self) -> list[str]:
        return list(map(label_of, self.outcomes))

    def weighted(self, weights: Any) -> "Population":
        """The same outcomes with other weights: a list of one for each, or a dict."""
        if isinstance(weights, Mapping):
            given = {label_of(outcome): weight for outcome, weight in weights.items()}
            if unknown := sorted(given.keys() - self.names):
                raise SetupError(f"{quoted(unknown[0])} is not one of this sampler's outcomes.")
            weights = [given.get(name, 0) for name in self.names]
        if not is_listing(weights) or len(weights) != len(self.outcomes):
            raise SetupError(
                f"weights is a list of {len(self.outcomes)} numbers, one for each outcome, or a "
                f"dict; not {quoted(weights)}."
            )
        whole, is_exact = _whole(list(weights_of(dict(enumerate(weights))).values()))
        return Population(self.outcomes, whole, is_exact)

    def with_chance(self, place: int, percent: int) -> "Population":
        """Give one outcome this chance. The others share the rest as they did before."""
        others = [weight * (n != place) for n, weight in enumerate(self.weights)]
        others = others if any(others) else [int(n != place) for n in range(len(others))]
        chances = [Fraction(weight * (100 - percent), sum(others)) for weight in others]
        if lcm(*(chance.denominator for chance in chances)) > 100:  # or drags would lengthen them
            chances = [round(chance, 2) for chance in chances]
            chances[others.index(max(others))] += 100 - percent - sum(chances)
        chances[place] = Fraction(percent)
        return self.weighted(chances)

    def samples(self, values: Any, size: int, count: int, rng: Random) -> Iterator[Any]:
        """Draw with replacement, a row a sample. An array of `values` stands for the outcomes.

        Stored work is only seeds, so it needs these very draws. NumPy's own generators may change.
        """
        import numpy as np

        # Marsaglia's table: a random byte settles most draws, far faster than a float does.
        slots, remainders = np.divmod(256 * np.array(self.weights, np.int64), self.total)
        table, upto = values.repeat(slots.astype(np.intp)), remainders.cumsum().astype(float)
        padded, at_once = np.resize(table if len(table) else values, 256), BATCH // size
        for done in range(0, count, at_once):
            picks = np.frombuffer(rng.randbytes(size * min(at_once, count - done)), np.uint8)
            drawn, left = padded.take(picks), np.flatnonzero(picks >= len(table))
            points = _uniforms(len(left), rng) * upto[-1]
            drawn[left] = values[upto[:-1].searchsorted(points, "right")]
            yield drawn.reshape(-1, size)


def _uniforms(count: int, rng: Random) -> Any:
    """What so many calls of `rng.random` would give, as an array."""
    import numpy as np

    words = np.frombuffer(rng.randbytes(8 * count), "<u4")
    return ((words[::2] >> 5) * 2.0**26 + (words[1::2] >> 6)) / 2.0**53


def population_of(source: Any) -> Population:
    """Read a distribution, dice, a dict of weights, a list, a pandas column or a class file."""
    if hasattr(source, "columns"):
        source = _results(source)
    elif hasattr(source, "to_list") and not _may_be_weights(source):
        source = source.to_list()
    elif hasattr(source, "pdf") and not hasattr(source, "pmf"):
        raise SetupError("That distribution is continuous. Give data from it, such as .rvs(1000).")
    is_weighted = hasattr(source, "keys") or hasattr(source, "pmf")
    if not (isinstance(source, Chance) or is_listing(source) or is_weighted):
        raise SetupError(
            "A sampler draws from a distribution such as tw.d(6), dice, a dict of weights, a list, "
            f"a pandas column, an experiment or a pool; not {quoted(source)}."
        )
    chances = plain_chances(distribution := Distribution(source))
    is_given = is_listing(source) or isinstance(source, dict)
    weights = weights_of(source) if is_given else chances  # counts stay counts, and 0 stays
    population = tallied(dict.fromkeys(weights, 0)).weighted(_by_outcome(weights))
    return replace(population, is_exact=population.is_exact and distribution.method == "exact")


def _may_be_weights(series: Any) -> bool:
    """Does it look like a distribution's `series`, or like what `value_counts` gives?"""
    is_labelled = type(getattr(series, "index", None)).__name__ not in ("RangeIndex", "NoneType")
    return is_labelled and getattr(series, "name", "") in ("chance", "count", "proportion")


def tallied(counts: Mapping[Any, int]) -> Population:
    """The population in which each outcome comes as often as it was counted."""
    weights = _by_outcome(counts)
    is_numeric = {*map(type, weights)} <= {int, float}
    if len(weights) > (limit := MAX_NUMBERS if is_numeric else MAX_WORDS):
        raise SetupError(
            f"That has {len(weights):,} different outcomes. A sampler takes at most {limit:,}, so "
            + ("round them." if is_numeric else "turn them into numbers, as with .map(sum).")
        )
    outcomes = tuple(sorted(weights) if is_numeric or {*map(type, weights)} == {bool} else weights)
    return Population(outcomes, tuple(map(weights.__getitem__, outcomes)))


def _by_outcome(weights: Mapping[Any, Any]) -> Counter[Any]:
    found = Counter[Any]()
    for happened, weight in weights.items():
        if is_number(outcome := single(happened)):
            if not abs(outcome) < LARGEST:
                raise SetupError(f"A sampler takes numbers below 10^15, not {quoted(outcome)}.")
            outcome = outcome.item() if hasattr(outcome, "item") else outcome
            if type(outcome) is not bool:
                outcome = int(outcome) if outcome == int(outcome) else float(outcome)
        found[outcome] += weight
    return found


def _results(frame: Any) -> Counter[Any]:
    """The tally in a frame from `tw.read_results`."""
    if not {"outcome", "count"} <= {*frame.columns}:
        raise SetupError('Give a sampler one column of the frame, such as frame["height"].')
    if "experiment" in frame and len(titles := {*frame["experiment"].dropna()}) > 1:
        raise SetupError(
            "These results are from several experiments. Pick one, as in "
            f"results[results.experiment == {min(titles)!r}]."
        )
    try:
        outcomes = [float(str(text).replace("−", "-")) for text in frame["outcome"]]
    except ValueError:
        outcomes = list(frame["outcome"])
    tally = Counter[Any]()
    for outcome, count in zip(outcomes, frame["count"]):
        tally[outcome] += count
    return tally


def _whole(weights: list[Any]) -> tuple[tuple[int, ...], bool]:
    """Whole numbers in the same ratio, and whether that is exact."""
    ratios = [Fraction(meant(weight)) for weight in weights]
    scale = lcm(*(ratio.denominator for ratio in ratios))
    whole = [int(ratio * scale) for ratio in ratios]
    if (total := sum(whole)) <= LARGEST:
        return tuple(whole), True
    rounded = [-(-weight * (LARGEST // 10) // total) for weight in whole]  # up, so none is lost
    return tuple(weight // gcd(*rounded) for weight in rounded), False
