"""Questions, experiments and pools as data. They hold nobody's work."""

from dataclasses import dataclass
from typing import Any

from tabletop_widgets.analysis.stats.distribution import Distribution
from tabletop_widgets.engine import SetupError

from .experiments.trials import Trial
from .pools import codes
from .questions.marking import Problem

MAX_ID = 100  # characters


@dataclass(eq=False)
class QuestionBlock:
    problem: Problem
    id: str | None = None  # with none, replies are stored under the wording

    def __post_init__(self) -> None:
        if self.id is not None and not (isinstance(self.id, str) and 0 < len(self.id) <= MAX_ID):
            raise SetupError(f"A question's id is text of 1 to {MAX_ID} characters.")


@dataclass(eq=False)
class ExperimentBlock:
    trial: Trial
    with_mean: bool = False
    is_mystery: bool = False

    def __post_init__(self) -> None:
        if self.with_mean and not self.trial.is_numeric:
            raise SetupError("Only outcomes that are whole numbers have a mean.")

    @property
    def tally(self) -> dict[Any, int]:
        """Empty, since each student has their own."""
        return {}

    @property
    def code(self) -> str:
        return codes.encode(self.trial, codes.Tally.fresh())

    @property
    def exact(self) -> Distribution | None:
        """None for an experiment that is only sampled, unless it was given."""
        return self.trial.exact if self.trial.has_exact else None


@dataclass(eq=False)
class PoolBlock:
    experiment: ExperimentBlock

    @property
    def tally(self) -> dict[Any, int]:
        """Empty, since each class has its own."""
        return {}
