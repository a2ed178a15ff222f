"""Experiments, questions and pools as widgets."""

from typing import Any, Generic, TypeVar

from tabletop_widgets.analysis.stats.distribution import Distribution
from tabletop_widgets.engine.errors import SetupError, quoted
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import stills
from tabletop_widgets.session import blocks
from tabletop_widgets.session.protocol import Client
from tabletop_widgets.teaching.experiments.trials import Trial
from tabletop_widgets.teaching.tasks import ExperimentBlock, QuestionBlock

from .base import BaseWidget, bundled

_WORKSPACE = blocks.Workspace()  # a kernel is one person's
B = TypeVar("B", bound=blocks.Block)


class BlockWidget(BaseWidget, Generic[B]):
    _esm, _css = bundled("classroom.js"), bundled("classroom.css")

    def __init__(self, block: B, language: str | None = None) -> None:
        self.block = block
        super().__init__(block, Client("host"), language)
        self._deliver(block.join(self._client))


class Experiment(BlockWidget[blocks.Experiment]):
    """Read its `tally`, its result `code`, and the `exact` distribution."""

    @property
    def tally(self) -> dict[Any, int]:
        """How often each outcome has come up."""
        return self.block.tally

    @property
    def code(self) -> str:
        return self.block.code

    @property
    def exact(self) -> Distribution | None:
        """None for an experiment that is only sampled, unless it was given."""
        return self.block.exact if self.block.trial.has_exact else None

    def _still(self) -> str:
        return _bars(self.block.trial, self.tally, tr("Run this cell to try it."))

    def __repr__(self) -> str:
        return f"<Experiment: {self.block.trial.caption}. Run this cell to try it.>"


class Pool(BlockWidget[blocks.Pool]):
    """Read the class's `tally`."""

    @property
    def tally(self) -> dict[Any, int]:
        """How often each outcome has come up, in the whole class."""
        return self.block.tally

    def _still(self) -> str:
        return _bars(self.block.trial, self.tally, tr("Run this cell to pool the class's results."))

    def __repr__(self) -> str:
        return f"<The class's results: {self.block.trial.caption}. Run this cell to pool them.>"


class Question(BlockWidget[blocks.Question]):
    def __repr__(self) -> str:
        choices = (f"  ( ) {choice}" for choice in self.block.problem.choices)
        return "\n".join([self.block.problem.prompt, *choices, "<Run this cell to answer.>"])


def _bars(trial: Trial, tally: dict[Any, int], caption: str) -> str:
    return stills.of_tally(trial.caption, trial.columns, trial.by_column(tally), caption)


def widget_for(
    block: ExperimentBlock | QuestionBlock, language: str | None
) -> Experiment | Question:
    if isinstance(block, QuestionBlock):
        return Question(blocks.Question(_WORKSPACE, block.problem, block.id), language)
    kind = blocks.MysteryDie if block.is_mystery else blocks.Experiment
    return Experiment(kind(_WORKSPACE, block.trial, block.with_mean), language)


def pool_for(experiment: Experiment, language: str | None) -> Pool:
    if not isinstance(experiment, Experiment):
        raise SetupError(f"A pool needs a tw.experiment, not {quoted(experiment)}.")
    return Pool(blocks.Pool(_WORKSPACE, experiment.block), language)
