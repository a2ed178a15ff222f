"""The kind of trial that suits an experiment's source."""

from collections.abc import Sequence
from typing import Any

from tabletop_widgets.analysis import limits
from tabletop_widgets.analysis.stats.distribution import Distribution
from tabletop_widgets.analysis.stats.order import check_sampled
from tabletop_widgets.engine import Chance, Dice, Game, SetupError

from .sampled import SampledTrial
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
) -> Trial:
    is_game = isinstance(source, str | Game | type)
    is_vast = isinstance(source, Chance) and source.size() > limits.OUTCOMES
    if is_vast and (getattr(source, "count", 1) or 1) > MAX_PIECES:
        raise SetupError(f"A trial has at most the limit of {MAX_PIECES:,} dice or cards.")
    if is_vast:
        check_sampled(note, source)
    if is_vast or (callable(source) and not is_game):
        trial: Trial = SampledTrial(title, source.sample if is_vast else source, note, order, exact)
    elif exact is not None:
        raise SetupError("This experiment's exact answer is worked out, so leave out exact=.")
    elif is_game:
        from .game_trials import GameTrial  # which loads NumPy and SciPy

        return GameTrial(title, source, note, order, strategy, measure)
    else:
        trial = Trial(
            title, source if isinstance(source, Distribution) else Distribution(source), note, order
        )
    trial.dice = source if isinstance(source, Dice) else None
    return trial
