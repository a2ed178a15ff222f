"""The kind of trial that suits an experiment's source."""

from collections.abc import Mapping, Sequence
from typing import Any

from tabletop_widgets.analysis import limits
from tabletop_widgets.analysis.stats.distribution import Distribution
from tabletop_widgets.analysis.stats.order import check_sampled
from tabletop_widgets.engine import Chance, Dice, Game, SetupError

from .devices import device_for
from .sampled import SampledTrial, from_curve, is_continuous, one_by_one
from .trials import Trial

MAX_PIECES = 1000  # dice or cards in a trial that is sampled


def trial_of(
    title: str,
    source: Any,
    note: Any,
    order: Sequence[Any],
    strategy: Any,
    measure: str,
    exact: Any = None,
    bins: Any = None,
    device: str | None = None,
) -> Trial:
    is_game = isinstance(source, str | Game | type)
    is_vast = isinstance(source, Chance) and source.size() > limits.OUTCOMES
    if is_vast and (getattr(source, "count", 1) or 1) > MAX_PIECES:
        raise SetupError(f"A trial has at most the limit of {MAX_PIECES:,} dice or cards.")
    if is_vast:
        check_sampled(note, source)
    if is_continuous(source):
        exact = exact if note else source
        trial: Trial = SampledTrial(title, from_curve(source), note, order, bins, exact)
    elif is_vast or (callable(source) and not is_game):
        happen = one_by_one(source.sample if is_vast else source)
        trial = SampledTrial(title, happen, note, order, bins, exact)
    elif exact is not None:
        raise SetupError("This experiment's exact answer is worked out, so leave out exact=.")
    elif is_game:
        from .game_trials import GameTrial  # which loads NumPy and SciPy

        trial = GameTrial(title, source, note, order, bins, strategy, measure)
    else:
        source = source if isinstance(source, Chance | Mapping | Sequence) else Distribution(source)
        trial = Trial(title, Distribution(source), note, order, bins)
    trial.dice = source if isinstance(source, Dice) else None
    trial.device = device_for(None if is_game else source, trial.exact, device)
    if trial.device.kind == "galton":
        trial.starts = []
    return trial
