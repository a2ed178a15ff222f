"""Confidence intervals from one sample. They do without SciPy, which a site would have to fetch."""

from functools import lru_cache
from math import cos, pi, sin, sqrt, tan
from statistics import NormalDist

from .statistics import mean, sd

Interval = tuple[float, float]


def student(sample: list[float], confidence: float) -> Interval:
    """Student's t interval for the mean."""
    middle, size = mean(sample), len(sample)
    reach = _critical_t(confidence, size - 1) * sd(sample) / sqrt(size)
    return middle - reach, middle + reach


def wilson(sample: list[float], confidence: float) -> Interval:
    """Wilson's interval for the share of ones."""
    hits, size, z = sum(sample), len(sample), NormalDist().inv_cdf((1 + confidence) / 2)
    middle, reach = hits + z * z / 2, z * sqrt(hits * (size - hits) / size + z * z / 4)
    low, high = (middle - reach) / (size + z * z), (middle + reach) / (size + z * z)
    return 0.0 if hits == 0 else low, 1.0 if hits == size else high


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
