"""`tw.experiment` and its kin. They return widgets, or in a lesson, blocks that need no Jupyter."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, cast

from tabletop_widgets.teaching.experiments.mystery import mystery_trial
from tabletop_widgets.teaching.experiments.sources import trial_of
from tabletop_widgets.teaching.questions.posing import problem_of
from tabletop_widgets.teaching.running import is_in_a_lesson
from tabletop_widgets.teaching.samplers.sampler import SamplerBlock, setup_of, trial_in
from tabletop_widgets.teaching.tasks import ExperimentBlock, PoolBlock, QuestionBlock

if TYPE_CHECKING:
    from .blocks import Experiment, Pool, Question
    from .sampler import Sampler


def experiment(
    title: str,
    source: Any,
    outcome: Callable[[Any], Any] | None = None,
    *,
    order: Sequence[Any] = (),
    mean: bool = False,
    bins: int | Sequence[float] | None = None,
    device: str | None = None,
    long_run: Any = False,
    strategy: Any = "random",
    measure: str = "score",
    exact: Any = None,
    id: str | None = None,
    labels: Mapping[Any, str] | None = None,
    language: str | None = None,
) -> "Experiment":
    """A trial to run by hand or by the thousand, with a tally, a chart and a result code.

    `source` is dice, a draw, a distribution, a list or a dict of weights; or a game, played by
    `strategy`, whose `measure` is seat 0's "score" or its "length". `outcome` turns what happened
    into what is tallied. `order` sets the columns' order, and `mean=True` shows the mean too.

    `source` may also be one of SciPy's distributions, a function of a `random.Random`, or dice or a
    draw with too many outcomes to list. The last two are only sampled. `exact` may give their
    distribution, or the chance of True.

    Many numbers are charted in bins: at most `bins` of them, or between a list of edges.
    `device` shows a "galton" board, a "spinner" or an "urn". `long_run` opens the running "mean",
    or the running share of an outcome.

    Result codes and class files know it by `id`, or else by its title. `labels` gives the text to
    show for each outcome. So two wordings, or two languages, can share a pool.

    >>> tw.experiment("The sum of two dice", tw.Dice(2), sum).exact[7]
    Fraction(1, 6)
    """
    name = title if id is None else id
    trial = trial_of(name, source, outcome, order, strategy, measure, exact, bins, device)
    trial.relabel(title, {} if labels is None else labels)
    trial.follow(long_run, bool(mean))
    return cast("Experiment", _shown(ExperimentBlock(trial, bool(mean)), language))


def mystery_die(
    title: str = "The mystery die",
    seed: int = 0,
    *,
    long_run: Any = False,
    id: str | None = None,
    language: str | None = None,
) -> "Experiment":
    """An experiment with a die that may be loaded. The student throws it, and gives a verdict.

    Its `id`, or else its title, and `seed` settle its secret, so a class shares one die: fair,
    a little loaded, or heavily loaded, each as likely.

    >>> sum(tw.mystery_die("Die A").exact.values())
    Fraction(1, 1)
    """
    trial = mystery_trial(title if id is None else id, seed, title)
    trial.follow(long_run, False)
    return cast("Experiment", _shown(ExperimentBlock(trial, is_mystery=True), language))


def pool(experiment: "Experiment", *, language: str | None = None) -> "Pool":
    """Gather a class's results for an experiment, from pasted codes or uploaded files.

    >>> tw.pool(tw.experiment("One die", tw.Dice(1))).tally
    {}
    """
    given: object = experiment
    if isinstance(given, ExperimentBlock):
        return cast("Pool", PoolBlock(given))
    from .blocks import pool_for

    return pool_for(experiment, language)


def question(
    prompt: str,
    answer: Any = None,
    *,
    choices: Sequence[Any] = (),
    mistakes: Mapping[Any, str] | None = None,
    why: str = "",
    id: str | None = None,
    written: bool = False,
    plain: bool = False,
    language: str | None = None,
) -> "Question":
    """A question whose `answer` is a number, or one of its `choices`. With none, it is a guess.

    `1/6`, `0,167`, `16.7 %` and `1 - 5/6` are all the same reply. Where the working is the
    question, `plain=True` takes only a number that has been worked out. `mistakes` gives each known
    wrong answer its own feedback, and `why` follows a right one. A student's replies are kept under
    `id`, or else under its wording and cell.

    If several choices are right, `answer` lists them. `written=True` asks for a few sentences,
    which are not marked. LaTeX between dollar signs is typeset.

    >>> tw.question("The chance of a 7?", 1 / 6, mistakes={1 / 11: "Sums are not equally likely."})
    The chance of a 7?
    <Run this cell to answer.>
    """
    problem = problem_of(prompt, answer, choices, mistakes, why, bool(written), bool(plain))
    return cast("Question", _shown(QuestionBlock(problem, id), language))


def sampler(
    population: Any,
    size: int = 10,
    statistic: str | Callable[[list[Any]], Any] | None = None,
    *,
    title: str = "",
    of: Any = None,
    confidence: float | None = None,
    labels: Mapping[Any, str] | None = None,
    id: str | None = None,
    language: str | None = None,
) -> "Sampler":
    """Draw samples, and watch a statistic's distribution build up, with settings to change.

    `population` is a distribution, dice or a dict of weights; or real data, as a list, a pandas
    column, a frame from `tw.read_results`, or an experiment or a pool, whose tally is resampled.

    `statistic` is "mean", "sum", "median", "min", "max", "range" or "sd"; the "share" or "count"
    `of` one outcome; or any function of a list. By default it is the mean, or for words, a share.
    `confidence=0.95` shows each sample's interval. `labels` gives the text for each outcome.

    >>> tw.sampler(tw.d(6), size=2, statistic="mean").exact[3.5]
    Fraction(1, 6)
    """
    choices = size, statistic, title, of, confidence, labels, id
    if isinstance(population, ExperimentBlock | PoolBlock):
        return cast("Sampler", SamplerBlock(setup_of(trial_in(population), *choices), population))
    if is_in_a_lesson():
        return cast("Sampler", SamplerBlock(setup_of(population, *choices)))
    from .sampler import sampler_for

    return sampler_for(population, choices, language)


def _shown(block: ExperimentBlock | QuestionBlock, language: str | None) -> object:
    if is_in_a_lesson():
        return block
    from .blocks import widget_for

    return widget_for(block, language)
