"""Lists the outcomes of one of SciPy's distributions."""

from math import inf
from typing import Any

from tabletop_widgets.analysis import limits
from tabletop_widgets.engine import SetupError

from .outcomes import meant
from .tails import CUT, FAINT


def is_scipys(source: Any) -> bool:
    return hasattr(source, "support") and hasattr(source, "cdf")


def is_continuous(source: Any) -> bool:
    """Does it have a density? Those of SciPy's newer interface have both `pdf` and `pmf`."""
    return not (hasattr(source, "pmf") and source.pmf(median_of(source)))


def median_of(source: Any) -> float:
    """Return its median. Raises SetupError unless it is one distribution, with its parameters."""
    try:
        if (median := float(source.median())) == median:
            return median
    except TypeError:
        pass
    raise SetupError("Give SciPy's distribution one valid set of parameters, as in poisson(3).")


def listing(source: Any) -> tuple[dict[Any, float], bool]:
    """Return the chances of a discrete distribution, and whether a tail of it was cut off."""
    import numpy as np

    if is_continuous(source):
        raise SetupError(
            "That distribution is continuous, so it has no list of outcomes. "
            "To compare with it, use d.plot(exact=...)."
        )
    low, high = source.support()
    is_cut = high - low >= limits.OUTCOMES
    if (values := getattr(getattr(source, "dist", source), "xk", None)) is not None:
        outcomes, is_cut = values - values[0] + low, False
    else:
        first, last = _bulk(source, low, high) if is_cut else (low, high)
        outcomes = first + np.arange(round(last - first) + 1)
    pairs = zip(outcomes.tolist(), source.pmf(outcomes).tolist())
    least = CUT / limits.OUTCOMES / 10 if is_cut else -inf
    return {meant(outcome): chance for outcome, chance in pairs if chance > least}, is_cut


def deeper(source: Any) -> dict[Any, float] | None:
    """List it until its chances are faint at both ends, or give None if that is too far."""
    import numpy as np

    middle = median_of(source)
    for reach in (2**power for power in range(5, 18)):
        outcomes = middle + np.arange(-reach, reach + 1)
        if (chances := source.pmf(outcomes))[[0, -1]].max() * reach < FAINT:
            return {meant(n): p for n, p in zip(outcomes.tolist(), chances.tolist()) if p}
    return None


def _bulk(source: Any, low: float, high: float) -> tuple[float, float]:
    """Widen a window until little is outside it. SciPy's own `isf` may search for ever."""
    middle, reach = median_of(source), 8
    while True:
        first, last = max(low, middle - reach), min(high, middle + reach)
        if last - first >= limits.OUTCOMES:
            raise SetupError(f"That has more likely outcomes than the limit, {limits.OUTCOMES:,}.")
        if 1 - source.cdf(last) + source.cdf(first - 1) < CUT:
            return first, last
        reach += reach // 2
