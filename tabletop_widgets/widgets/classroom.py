"""Experiments, questions and pools as widgets."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from tabletop_widgets.analysis.stats.distribution import Distribution
from tabletop_widgets.classroom.marking import problem_of
from tabletop_widgets.classroom.sources import trial_of
from tabletop_widgets.classroom.trials import Trial
from tabletop_widgets.engine.errors import SetupError, quoted
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import stills
from tabletop_widgets.session import classroom as blocks
from tabletop_widgets.session.protocol import Client

from .base import BaseWidget, bundled

_DESK = blocks.Desk()  # a kernel is one person's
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


def experiment(
    title: str,
    source: Any,
    outcome: Callable[[Any], Any] | None = None,
    *,
    order: Sequence[Any] = (),
    mean: bool = False,
    strategy: Any = "random",
    measure: str = "score",
    exact: Any = None,
    id: str | None = None,
    labels: Mapping[Any, str] | None = None,
    language: str | None = None,
) -> Experiment:
    """A trial to run by hand or by the thousand, with a tally, a chart and a result code.

    `source` is dice, a draw, a distribution, a list or a dict of weights; or a game, played by
    `strategy`, whose `measure` is seat 0's "score" or its "length". `outcome` turns what happened
    into what is tallied. `order` sets the columns' order, and `mean=True` shows the mean too.

    `source` may also be a function of a `random.Random`, or dice or a draw with too many outcomes
    to list. These are only sampled. `exact` may give their distribution, or the chance of True.

    Result codes and class files know it by `id`, or else by its title. `labels` gives the text to
    show for each outcome. So two wordings, or two languages, can share a pool.

    >>> tw.experiment("The sum of two dice", tw.Dice(2), sum).exact[7]
    Fraction(1, 6)
    """
    trial = trial_of(title if id is None else id, source, outcome, order, strategy, measure, exact)
    trial.relabel(title, {} if labels is None else labels)
    return Experiment(blocks.Experiment(_DESK, trial, bool(mean)), language)


def mystery_die(
    title: str = "The mystery die",
    seed: int = 0,
    *,
    id: str | None = None,
    language: str | None = None,
) -> Experiment:
    """An experiment with a die that may be loaded. The student throws it, and gives a verdict.

    Its `id`, or else its title, and `seed` settle its secret, so a class shares one die: fair,
    a little loaded, or heavily loaded, each as likely.

    >>> sum(tw.mystery_die("Die A").exact.values())
    Fraction(1, 1)
    """
    trial = blocks.mystery_trial(title if id is None else id, seed, title)
    return Experiment(blocks.MysteryDie(_DESK, trial), language)


def pool(experiment: Experiment, *, language: str | None = None) -> Pool:
    """Gather a class's results for an experiment, from pasted codes or uploaded files.

    >>> tw.pool(tw.experiment("One die", tw.Dice(1))).tally
    {}
    """
    if not isinstance(experiment, Experiment):
        raise SetupError(f"A pool needs a tw.experiment, not {quoted(experiment)}.")
    return Pool(blocks.Pool(_DESK, experiment.block), language)


def question(
    prompt: str,
    answer: Any = None,
    *,
    choices: Sequence[Any] = (),
    mistakes: Mapping[Any, str] | None = None,
    why: str = "",
    id: str | None = None,
    written: bool = False,
    language: str | None = None,
) -> Question:
    """A question whose `answer` is a number, or one of its `choices`. With none, it is a guess.

    `1/6`, `0,167`, `.17` and `16.7 %` are all the same reply. `mistakes` gives each known wrong
    answer its own feedback, and `why` follows a right one. A student's replies are kept under
    `id`, or else under the wording.

    If several choices are right, `answer` lists them. `written=True` asks for a few sentences,
    which are not marked. LaTeX between dollar signs is typeset.

    >>> tw.question("The chance of a 7?", 1 / 6, mistakes={1 / 11: "Sums are not equally likely."})
    The chance of a 7?
    <Run this cell to answer.>
    """
    if id is not None and not (isinstance(id, str) and 0 < len(id) <= 100):
        raise SetupError("A question's id is text of 1 to 100 characters.")
    problem = problem_of(prompt, answer, choices, mistakes, why, bool(written))
    return Question(blocks.Question(_DESK, problem, id), language)
