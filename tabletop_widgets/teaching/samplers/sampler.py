"""A sampler as data, and how code drives it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tabletop_widgets.analysis.stats.distribution import Distribution
from tabletop_widgets.engine import SetupError
from tabletop_widgets.i18n import tr
from tabletop_widgets.teaching.experiments.scales import bins_for
from tabletop_widgets.teaching.experiments.trials import MAX_TITLE, Trial, label_of, written
from tabletop_widgets.teaching.tables import Observable
from tabletop_widgets.teaching.tasks import ExperimentBlock, PoolBlock

from .design import Design, design_of
from .histogram import written as number_written
from .intervals import Interval
from .population import Population, population_of, tallied
from .samples import Samples
from .statistics import Measure

MAX_COLUMNS = 20  # of a population; with more, its numbers are binned and cannot be dragged


@dataclass(frozen=True)
class Setup:
    """What a sampler's author has chosen."""

    design: Design
    confidence: float | None = None
    title: str = ""
    labels: Mapping[str, str] = field(default_factory=dict)  # by the outcome's name
    id: str | None = None

    @property
    def caption(self) -> str:
        return self.title or tr("Draw samples")

    @property
    def about(self) -> str:
        """A text that tells it from other samplers, so that an edited one begins afresh."""
        design = self.design
        source = design.population.names, design.population.weights
        settings = design.size, design.name or design.kind.label, design.of, self.confidence
        return repr((self.id or self.title, source, settings))

    @property
    def is_zoomed(self) -> bool:
        """Does it begin zoomed in? Intervals need that, and so does a long tail."""
        population = self.design.population
        return bool(self.confidence) or not 1 < len(population.outcomes) <= MAX_COLUMNS

    def named(self, design: Design) -> str:
        """What a design's statistic is called."""
        if not design.is_counting:
            return design.kind.label
        of = self.labels.get(design.of) or written(design.of)
        return tr("{statistic} of “{outcome}”", statistic=design.kind.label, outcome=of)

    def written(self, outcome: Any) -> str:
        name = label_of(outcome)
        is_number = type(outcome) in (int, float)
        return self.labels.get(name) or (number_written(outcome) if is_number else written(name))

    def columns(self, design: Design, sample: list[Any]) -> tuple[list[str], list[int], list[int]]:
        """The population's columns: their labels, their weights, and a sample's counts in them."""
        population = design.population
        outcomes = population.outcomes
        counts = Counter(sample)
        if len(outcomes) <= MAX_COLUMNS or not (population.is_numeric and population.total):
            labels = list(map(self.written, outcomes))
            return labels, list(population.weights), [counts[each] for each in outcomes]
        chances = {n: w / population.total for n, w in zip(outcomes, population.weights) if w}
        bins = bins_for(chances, MAX_COLUMNS, (outcomes[0], outcomes[-1]))
        weights, drawn = [0] * len(bins), [0] * len(bins)
        for outcome, weight in zip(outcomes, population.weights):
            weights[place := bins.place(outcome)] += weight
            drawn[place] += counts[outcome]
        return bins.labels, weights, drawn


def setup_of(
    source: Any,
    size: Any = 10,
    statistic: Any = None,
    title: Any = "",
    of: Any = None,
    confidence: Any = None,
    labels: Any = None,
    id: Any = None,
) -> Setup:
    """Check an author's choices. A `source` that is a trial stands for its tally."""
    if not all(isinstance(text, str) and len(text) <= MAX_TITLE for text in (title, id or "")):
        raise SetupError(f"A sampler's title or id is text of at most {MAX_TITLE} characters.")
    labels = (source.labels if isinstance(source, Trial) else {}) if labels is None else labels
    if not isinstance(labels, Mapping) or not all(isinstance(v, str) for v in labels.values()):
        raise SetupError("labels is a dict from each outcome to the text that stands for it.")
    population = tally_of(source, {}) if isinstance(source, Trial) else population_of(source)
    design = design_of(population, size, statistic, of)
    confidence = Samples(design, confidence).confidence
    if confidence and not design.interval:
        raise SetupError("Only a share, or a mean of two or more, has a confidence interval here.")
    by_name = {label_of(outcome): text for outcome, text in labels.items()}
    return Setup(design, confidence, " ".join(title.split()), by_name, id)


def tally_of(trial: Trial, counts: Mapping[Any, int]) -> Population:
    """An experiment's tally as a population. Of a few outcomes, even those that never came."""
    is_few = len(trial.outcomes) <= MAX_COLUMNS or not trial.has_numbers
    listed = trial.outcomes if is_few else [] if counts else trial.outcomes[:1]
    tally = Counter[Any]()
    for outcome, count in *dict.fromkeys(listed, 0).items(), *counts.items():
        is_named = trial.has_numbers and isinstance(outcome, str)
        if (value := trial.number(outcome) if is_named else outcome) is None:
            raise SetupError(tr("Some of these results are known only by their group."))
        tally[value] += count
    return tallied(tally)


class Sampling:
    """What a widget and a lesson's block both give to code."""

    @property
    def drawn(self) -> Samples:
        raise NotImplementedError

    @property
    def outcomes(self) -> list[Any]:
        """The population's outcomes, in the order of the `weights`."""
        return list(self.drawn.design.population.outcomes)

    @property
    def population(self) -> Distribution | None:
        """None for a tally that is empty."""
        design = self.drawn.design
        weights = dict(zip(self.outcomes, design.population.weights))
        return design.distribution(weights) if design.weights else None

    @property
    def exact(self) -> Distribution | None:
        """The statistic's distribution, or None if that would take too long to find."""
        return self.drawn.design.exact

    @property
    def intervals(self) -> list[Interval]:
        """Each sample's confidence interval, while `confidence` is set."""
        return list(self.drawn.intervals)

    @property
    def coverage(self) -> float | None:
        """The share of the `intervals` that hold the population's mean or share."""
        return self.drawn.coverage


class SamplerBlock(Observable, Sampling):
    """Each student begins with its settings, and no samples."""

    def __init__(self, setup: Setup, source: ExperimentBlock | PoolBlock | None = None) -> None:
        self._setup, self.source = setup, source
        self._drawn = Samples(setup.design, setup.confidence)

    @property
    def drawn(self) -> Samples:
        return self._drawn

    @property
    def setup(self) -> Setup:
        return replace(self._setup, design=self.drawn.design, confidence=self.confidence)

    @property
    def size(self) -> int:
        return self.drawn.design.size

    @size.setter
    def size(self, size: int) -> None:
        self._drawn = self.drawn.changed(size=size)

    @property
    def weights(self) -> list[int]:
        return list(self.drawn.design.population.weights)

    @weights.setter
    def weights(self, weights: Any) -> None:
        self._drawn = self.drawn.changed(population=self.drawn.design.population.weighted(weights))

    @property
    def statistic(self) -> str | Measure:
        return self.drawn.design.statistic

    @statistic.setter
    def statistic(self, statistic: str | Measure) -> None:
        self._drawn = self.drawn.changed(statistic=statistic)

    @property
    def confidence(self) -> float | None:
        return self.drawn.confidence

    @confidence.setter
    def confidence(self, confidence: float | None) -> None:
        self._drawn = self.drawn.with_confidence(confidence)

    @property
    def samples(self) -> list[Any]:
        return list(self.drawn.values)

    def run(self, count: int = 1, seed: int | None = None) -> None:
        """Draw `count` more samples."""
        if isinstance(self.source, ExperimentBlock) and not self.drawn.runs:
            population = tally_of(self.source.trial, self.source.tally)
            self._drawn = self.drawn.changed(population=population)
        self.drawn.run(count, seed)


def trial_in(source: ExperimentBlock | PoolBlock) -> Trial:
    return (source.experiment if isinstance(source, PoolBlock) else source).trial
