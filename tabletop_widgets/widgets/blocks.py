"""Experiments, questions and pools as widgets."""

from typing import Any, Generic, TypeVar

import traitlets

from tabletop_widgets.analysis.stats.distribution import Distribution
from tabletop_widgets.engine.errors import SetupError, quoted
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import stills
from tabletop_widgets.session import blocks
from tabletop_widgets.session.blocks.block import id_for
from tabletop_widgets.session.protocol import Client, Json
from tabletop_widgets.teaching.experiments.trials import Trial
from tabletop_widgets.teaching.tasks import (
    ExperimentBlock,
    QuestionBlock,
    progress,
    seeded_run,
    typed,
)

from . import places
from .base import STATIC, BaseWidget, is_served

WORKSPACE = blocks.Workspace()  # a kernel is one person's
B = TypeVar("B", bound=blocks.Block)


class BlockWidget(BaseWidget, Generic[B]):
    _esm, _css = STATIC / "classroom.js", STATIC / "classroom.css"

    def __init__(self, block: B, language: str | None = None) -> None:
        self.block, self._preparation = block, ""
        super().__init__(block, Client("host"), language)
        self._is_shown = False
        self._deliver(block.join(self._client))

    @property
    def model_id(self) -> str:
        self._is_shown = True
        return super().model_id

    def _prepare(self, *step: object) -> None:
        """Note what code does before this is shown.

        The browser keeps the work of each preparation apart, so that none replaces another's.
        """
        if not self._is_shown:
            self._preparation = "/" + id_for(self._preparation, repr(step))

    def _send_frame(self, frame: Json) -> None:
        super()._send_frame(frame | {"key": frame["key"] + self._preparation})


class Experiment(BlockWidget[blocks.Experiment]):
    """Observe its `tally`, `run` it, and read its result `code` and the `exact` distribution."""

    tally = traitlets.Dict(read_only=True, help="How often each outcome has come up.")

    def run(self, count: int = 1, seed: int | None = None) -> None:
        """Add `count` trials to the tally. The same `seed` gives the same trials."""
        last, counts = seeded_run(self.block.trial, count, seed)
        with self.block.working():
            self.block.add_run(last, counts)
            self._prepare(count, seed)

    def _observed(self) -> Json:
        return {"tally": self.block.tally}

    @property
    def code(self) -> str:
        return self.block.code

    @property
    def exact(self) -> Distribution | None:
        """None for an experiment that is only sampled, unless it was given."""
        return self.block.trial.distribution if self.block.trial.has_exact else None

    def _still(self) -> str:
        return _bars(self.block.trial, self.block.kept.counts, tr("Run this cell to try it."))

    def __repr__(self) -> str:
        return f"<Experiment: {self.block.trial.caption}. Run this cell to try it.>"


class Pool(BlockWidget[blocks.Pool]):
    """Observe the class's `tally`."""

    tally = traitlets.Dict(read_only=True, help="How often each outcome has come up in the class.")

    def _observed(self) -> Json:
        return {"tally": self.block.tally}

    def _still(self) -> str:
        caption = tr("Run this cell to pool the class's results.")
        return _bars(self.block.trial, self.block.pooled.counts, caption)

    def __repr__(self) -> str:
        return f"<The class's results: {self.block.trial.caption}. Run this cell to pool them.>"


class Question(BlockWidget[blocks.Question]):
    """Observe `reply`, `correct` or `tries`, and `check` a reply from code."""

    reply = traitlets.Unicode(None, allow_none=True, read_only=True, help="The latest reply.")
    correct = traitlets.Bool(None, allow_none=True, read_only=True, help="None if it is unmarked.")
    tries = traitlets.Int(0, read_only=True)

    def check(self, reply: Any) -> bool | None:
        """Reply as a student would, and say if that is right. A guess gives None.

        `reply` is text, a number or a list of choices. What the page would refuse raises
        `TabletopError`, and is no try.
        """
        with self.block.working():
            self.block.answer(text := typed(self.block.problem, reply))
            self._prepare(text)
        return progress(self.block.problem, [text])["correct"]

    def _observed(self) -> Json:
        return dict(progress(self.block.problem, self.block.replies))

    def __repr__(self) -> str:
        choices = (f"  ( ) {choice}" for choice in self.block.problem.choices)
        return "\n".join([self.block.problem.prompt, *choices, "<Run this cell to answer.>"])


def _bars(trial: Trial, tally: dict[Any, int], caption: str) -> str:
    return stills.of_tally(trial.caption, trial.columns, trial.by_column(tally), caption)


def widget_for(
    block: ExperimentBlock | QuestionBlock, language: str | None
) -> Experiment | Question:
    if isinstance(block, QuestionBlock):
        place = "" if block.id else places.place_of(block.problem.prompt, runs_once=is_served())
        return Question(blocks.Question(WORKSPACE, block.problem, block.id, place), language)
    kind = blocks.MysteryDie if block.is_mystery else blocks.Experiment
    return Experiment(kind(WORKSPACE, block.trial, block.with_mean), language)


def pool_for(experiment: Experiment, language: str | None) -> Pool:
    if not isinstance(experiment, Experiment):
        raise SetupError(f"A pool needs a tw.experiment, not {quoted(experiment)}.")
    return Pool(blocks.Pool(WORKSPACE, experiment.block), language)
