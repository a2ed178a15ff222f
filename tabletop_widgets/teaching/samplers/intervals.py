"""Confidence intervals from an array of samples. They need no SciPy, a large download."""

from functools import lru_cache
from math import cos, pi, sin, sqrt, tan
from statistics import NormalDist
from typing import Any

from .statistics import mean, sd, total

Interval = tuple[float, float]


def student(samples: Any, confidence: float) -> tuple[Any, Any]:
    """The low and high ends of Student's t intervals for the mean."""
    middle, size = mean(samples), samples.shape[1]
    reach = _critical_t(confidence, size - 1) * sd(samples) / sqrt(size)
    return middle - reach, middle + reach


def wilson(samples: Any, confidence: float) -> tuple[Any, Any]:
    """Those of Wilson's intervals for the share of ones."""
    hits, size, z = total(samples), samples.shape[1], NormalDist().inv_cdf((1 + confidence) / 2)
    middle, reach = hits + z * z / 2, z * (hits * (size - hits) / size + z * z / 4) ** 0.5
    low, high = (middle - reach) / (size + z * z), (middle + reach) / (size + z * z)
    low[hits == 0], high[hits == size] = 0, 1
    return low, high


@lru_cache
def _critical_t(confidence: float, freedom: int) -> float:
    low, high = 0.0, pi / 2
    for _ in range(55):
        angle = (low + high) / 2
        low, high = (angle, high) if _chance_within(angle, freedom) < confidence else (low, angle)
    return sqrt(freedom) * tan(low)


def _chance_within(angle: float, freedom: int) -> float:
    """P(|t| < sqrt(freedom) tan(angle)), by Abramowitz and Stegun's 26.7.3 and 26.7.4."""
    is_odd = freedom % 2
    series, term = 0.0, sin(angle) * cos(angle) ** is_odd
    for power in range(is_odd, freedom - 1, 2):
        series += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + series) * 2 / pi if is_odd else series
