"""The series that an experiment or a pool draws."""

from fractions import Fraction
from math import lcm
from typing import Any

from tabletop_widgets.i18n import tr
from tabletop_widgets.teaching.experiments.trials import Counts, Trial

from .schema import ExactSeries, Series


def counted_series(trial: Trial, name: str, counts: Counts, with_mean: bool) -> Series:
    mean = trial.mean_of(counts) if with_mean else None
    return {"name": name, "counts": trial.by_column(counts), "trials": counts.total(), "mean": mean}


def exact_series(trial: Trial, with_mean: bool) -> ExactSeries:
    exact = trial.exact
    shares = trial.by_column(dict(exact.items()))
    return {
        "name": tr("Estimate") if exact.method == "sampled" else tr("Exact"),
        "shares": list(map(float, shares)),
        "fractions": _fractions(shares),
        "mean": trial.mean if with_mean else None,
    }


def _fractions(shares: list[Any]) -> list[str]:
    """Over one denominator, as a class would count them, if that is short enough to read."""
    if not all(isinstance(share, Fraction | int) for share in shares):
        return []
    ways = lcm(*(share.denominator for share in shares))
    return [f"{share * ways}/{ways}" for share in shares] if ways < 10_000 else []
