"""Numbers that came from a sample, and know how far off they may be."""

from collections.abc import Iterable
from math import inf, isfinite, log, sqrt
from typing import Any

Z = 1.959963984540054  # for 95%
# Wilson's interval covers too seldom when 1, 2 or 3 events were seen. These are the Poisson
# bounds that Brown, Cai and DasGupta (2001) put in its place.
_FEW = {1: -log(0.95), 2: 0.3553615, 3: 0.8176914}


class Estimate(float):
    """A number, with the 95% `interval` from `low` to `high` that its `trials` allow."""

    low: float
    high: float
    trials: int

    def __new__(cls, value: float, low: float, high: float, trials: int) -> "Estimate":
        self = super().__new__(cls, value)
        vars(self).update(low=min(low, value), high=max(high, value), trials=trials)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Estimate, (float(self), self.low, self.high, self.trials)

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("An estimate cannot be changed.")

    @property
    def interval(self) -> tuple[float, float]:
        return self.low, self.high

    def __repr__(self) -> str:
        return f"{self:.4g} (95% interval {self.low:.4g} to {self.high:.4g})"


def proportion(share: float, trials: int, variance: float | None = None) -> Estimate:
    """A chance. Shared wins vary less than whole ones, which their `variance` tells."""
    plain = share * (1 - share)
    n = trials * plain / variance if variance and plain > variance else trials
    middle = (share + Z * Z / (2 * n)) / (1 + Z * Z / n)
    reach = Z * sqrt(max(plain, 0) / n + Z * Z / (4 * n * n)) / (1 + Z * Z / n)
    hits, misses = round(share * n), round((1 - share) * n)
    low = _FEW[hits] / n if hits in _FEW else middle - reach
    high = 1 - _FEW[misses] / n if misses in _FEW else middle + reach
    return Estimate(share, max(0.0, low), min(1.0, high), trials)


def mean_of(pairs: Iterable[tuple[Any, float]], trials: int) -> Estimate:
    """The mean of a sample given as (value, share), by Student's t, widened on its long side."""
    from scipy.special import stdtrit

    pairs = list(pairs)
    mean = float(sum(value * share for value, share in pairs))
    if trials < 2 or not isfinite(mean):
        return Estimate(mean, -inf, inf, trials)
    if len(pairs) == 2:  # a rare prize: its chance is what is uncertain
        (small, _), (large, share) = sorted(pairs)
        low, high = (float(small + (large - small) * p) for p in proportion(share, trials).interval)
        return Estimate(mean, low, high, trials)
    second, third = (sum(float(v - mean) ** power * s for v, s in pairs) for power in (2, 3))
    t = float(stdtrit(trials - 1, 0.975))
    reach = t * sqrt(second / (trials - 1))
    lean = third * (2 * t * t + 1) / (6 * second * trials) if second else 0.0  # Johnson (1978)
    return Estimate(mean, mean - reach + min(lean, 0), mean + reach + max(lean, 0), trials)
