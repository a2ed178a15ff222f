"""A sampler: change the chances, the size or the statistic, and draw samples."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from math import fsum, sqrt
from typing import Any, NamedTuple

from tabletop_widgets.engine import SetupError
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.protocol import Client, on
from tabletop_widgets.session.validation import BadMessage, validated
from tabletop_widgets.teaching.experiments import device_art
from tabletop_widgets.teaching.experiments.devices import Device
from tabletop_widgets.teaching.experiments.trials import Last
from tabletop_widgets.teaching.samplers.design import MAX_SIZE
from tabletop_widgets.teaching.samplers.histogram import Histogram, histogram_of
from tabletop_widgets.teaching.samplers.population import Population
from tabletop_widgets.teaching.samplers.sampler import MAX_COLUMNS, Setup, tally_of
from tabletop_widgets.teaching.samplers.samples import Samples
from tabletop_widgets.teaching.samplers.statistics import COUNTING, STATISTICS

from . import schema
from .block import LEARNERS, Block, Workspace, id_for
from .experiment import RUNS, Experiment
from .pool import Pool
from .records import SamplerRecord

SHOWN_OUTCOMES, SHOWN_INTERVALS = 30, 25


class _Drawable(NamedTuple):
    device: Device
    written: Callable[[Any], str]


class Sampler(Block):
    """With a `source`, it draws from that tally as it stood when the first sample was drawn."""

    def __init__(
        self,
        workspace: Workspace,
        setup: Setup,
        source: Experiment | Pool | None = None,
        id: str | None = None,
    ) -> None:
        self.setup, self.source = setup, source
        statistic = setup.design.statistic
        self._function = statistic if callable(statistic) else None  # the last that code gave
        super().__init__(workspace, "sampler", id or id_for(setup.about, source and source.key))
        if source:
            source.followers.add(self)

    def _forget(self) -> None:
        self._drawn = Samples(self.setup.design, self.setup.confidence)
        self._is_revealed = self._has_curve = False
        self._is_zoomed = self.setup.is_zoomed

    @property
    def drawn(self) -> Samples:
        """The samples. While there are none, their population follows the source."""
        if self.source and not self._drawn.runs:
            with suppress(SetupError):  # a press says why
                return self._drawn.changed(population=self._own_population())
        return self._drawn

    def _own_population(self) -> Population:
        if self.source:
            return tally_of(self.source.trial, self.source.tally)
        return self.setup.design.population

    def change(self, **settings: Any) -> None:
        """Change the design, which drops the samples unless it stays the same."""
        if self.source and "population" in settings:
            raise SetupError(
                "This sampler's weights are its tally's counts, so they cannot be set."
            )
        self._drawn = self._drawn.changed(**settings)
        if callable(statistic := self._drawn.design.statistic):
            self._function = statistic

    def set_confidence(self, confidence: float | None) -> None:
        self._drawn = self._drawn.with_confidence(confidence)

    def run(self, count: int, seed: int | None = None) -> None:
        if self.source and not self._drawn.runs:
            self._drawn = self._drawn.changed(population=self._own_population())
        self._drawn.run(count, seed)

    def _fields(self) -> SamplerRecord:
        design = self._drawn.design
        population = design.population
        return {
            "outcomes": list(population.outcomes) if self.source else [],
            "weights": list(population.weights),
            "rounded": not population.is_exact,
            "size": design.size,
            "statistic": design.name,
            "of": design.of,
            "confidence": self._drawn.confidence,
            "runs": list(self._drawn.runs),
            "curve": self._has_curve,
            "zoomed": self._is_zoomed,
        }

    def _restore(self, fields: Mapping[str, object]) -> None:
        record = validated(fields, SamplerRecord)
        weights, population = record["weights"], self.setup.design.population
        if not self.source:
            population = population.weighted(weights)
            population = replace(population, is_exact=not record["rounded"])
        elif min(weights, default=-1) < 0:
            raise BadMessage
        else:
            tally = dict(zip(record["outcomes"], weights, strict=True))
            population = tally_of(self.source.trial, tally)
        design = replace(self.setup.design, population=population, of=record["of"]).changed(
            size=record["size"], statistic=record["statistic"] or self._function
        )
        self._drawn = Samples(design, record["confidence"], record["runs"])
        self._has_curve, self._is_zoomed = record["curve"], record["zoomed"]

    def _view(self, common: schema.BlockFrame) -> schema.SamplerFrame:
        drawn, setup = self.drawn, self.setup
        design, population = drawn.design, drawn.design.population
        is_asked = self._shows_answer(self._is_revealed)
        histogram = histogram_of(drawn, self._is_zoomed, is_asked)
        moments = design.moments or _moments(drawn.counts)
        has_curve = self._has_curve and moments and moments[1]
        names = [*(STATISTICS if population.is_numeric else COUNTING), design.name]
        statistics = {name: STATISTICS[name].label for name in names if name}
        if self._function and not (own := design.changed(statistic=self._function)).name:
            statistics[""] = own.kind.label
        outcomes = zip(population.names, population.outcomes) if design.is_counting else ()
        return {
            **common,
            "kind": "sampler",
            "title": setup.caption,
            "population": self._population_view(drawn),
            "size": design.size,
            "largest": MAX_SIZE,
            "statistic": design.name,
            "statistics": list(statistics.items()),
            "of": design.of,
            "outcomes": [(name, setup.written(outcome)) for name, outcome in outcomes],
            "named": setup.named(design),
            "device": self._device_view(drawn),
            "value": drawn.values[-1] if drawn.values else None,
            "columns": histogram.labels,
            "axis": {"ends": (histogram.edges[0], histogram.edges[-1]), "ticks": histogram.ticks},
            "counts": histogram.sums(drawn.counts),
            "count": len(drawn.values),
            "seen": _summary(drawn.counts),
            "revealed": is_asked,
            "exact": self._exact_view(drawn, histogram) if is_asked else None,
            "wants_curve": self._has_curve,
            "curve": histogram.normal(*moments) if moments and has_curve else [],
            "zoomed": self._is_zoomed if design.step else None,
            "confidence": drawn.confidence,
            "intervals": self._intervals_view(drawn) if design.interval else None,
        }

    @property
    def _is_open(self) -> bool:
        """May the population's figures show? A lesson may ask for them, unless it is a tally."""
        return bool(self.source) or self._shows_answer(self._is_revealed)

    def _population_view(self, drawn: Samples) -> schema.PopulationView:
        population = drawn.design.population
        labels, weights, counts = self.setup.columns(drawn.design, drawn.latest)
        tally = dict(zip(population.outcomes, population.weights))
        is_changed = True
        with suppress(SetupError):
            is_changed = self._own_population() != population
        return {
            "columns": labels,
            "shares": [weight / (population.total or 1) for weight in weights],
            "drawn": counts,
            "places": _places(population),
            "movable": not self.source and 1 < len(population.outcomes) <= MAX_COLUMNS,
            "changed": is_changed,
            "results": population.total if self.source else None,
            "summary": _summary(tally) if population.is_numeric and self._is_open else None,
        }

    def _device_view(self, drawn: Samples) -> schema.DeviceView:
        """Dice for the numbers 1 to 6, a spinner for a few other outcomes, and otherwise a bag."""
        population, shown = drawn.design.population, drawn.latest[:SHOWN_OUTCOMES]
        if population.outcomes == (1, 2, 3, 4, 5, 6):
            device = Device("dice", drawn.design.size)
        elif len(population.outcomes) <= MAX_COLUMNS and population.total:
            device = Device("spinner", 1, tuple(zip(population.outcomes, population.weights)))
        else:
            device = Device("bag")
        drawable = _Drawable(device, self.setup.written)
        arts = {outcome: device_art.piece(drawable, outcome) for outcome in set(shown)}
        waiting, unshown = device_art.pieces(drawable, None)
        last = Last("", tuple(shown[-1:]))
        return {
            "kind": device.kind,
            "size": device.size,
            "stand": device_art.stand(drawable),
            "pieces": [arts[outcome] for outcome in shown] or waiting,
            "more": len(drawn.latest) - len(shown) if shown else unshown,
            "angle": device_art.angle(device, last, len(drawn.values)),
        }

    def _exact_view(self, drawn: Samples, histogram: Histogram) -> schema.ExactView | None:
        if not (ways := drawn.design.ways) or not (summary := _summary(*ways)):
            return None
        return {"shares": histogram.shares(*ways), "summary": summary}

    def _intervals_view(self, drawn: Samples) -> schema.IntervalsView:
        latest = drawn.intervals[: -SHOWN_INTERVALS - 1 : -1]
        truth = drawn.design.truth if drawn.confidence and drawn.design.weights else None
        return {
            "latest": [(*interval, drawn.catches(interval)) for interval in latest],
            "truth": truth,
            "is_told": self._is_open or bool(self.setup.confidence),
            "words": drawn.verdict if latest else "",
        }

    @on(schema.Run, *LEARNERS)
    def _on_run(self, client: Client, request: schema.Run) -> None:
        if request.count not in RUNS:
            raise BadMessage
        self.run(request.count)

    @on(schema.Again, *LEARNERS)
    def _on_again(self, client: Client, request: schema.Again) -> None:
        self._drawn = Samples(self._drawn.design, self._drawn.confidence)

    @on(schema.Weigh, *LEARNERS)
    def _on_weigh(self, client: Client, request: schema.Weigh) -> None:
        population = self._drawn.design.population
        is_valid = request.place in range(len(population.outcomes)) and 0 <= request.percent <= 100
        if not (is_valid and self._population_view(self._drawn)["movable"]):
            raise BadMessage
        self.change(population=population.with_chance(request.place, request.percent))

    @on(schema.Renew, *LEARNERS)
    def _on_renew(self, client: Client, request: schema.Renew) -> None:
        self._drawn = self._drawn.changed(population=self._own_population())

    @on(schema.Size, *LEARNERS)
    def _on_size(self, client: Client, request: schema.Size) -> None:
        if request.size not in range(1, MAX_SIZE + 1):
            raise SetupError(tr("A sample's size is from 1 to {limit:,}.", limit=MAX_SIZE))
        self.change(size=request.size)

    @on(schema.Measure, *LEARNERS)
    def _on_measure(self, client: Client, request: schema.Measure) -> None:
        self._drawn = self.drawn  # a source may have gained the outcome that is to be counted
        self.change(statistic=request.statistic or self._function, of=request.of)

    @on(schema.Confidence, *LEARNERS)
    def _on_confidence(self, client: Client, request: schema.Confidence) -> None:
        self.set_confidence(request.level)

    @on(schema.Look, *LEARNERS)
    def _on_look(self, client: Client, request: schema.Look) -> None:
        self._has_curve = self._has_curve if request.curve is None else request.curve
        self._is_zoomed = self._is_zoomed if request.zoomed is None else request.zoomed

    @on(schema.Reveal, *LEARNERS)
    def _on_reveal(self, client: Client, request: schema.Reveal) -> None:
        self._must_be_free()
        self._is_revealed = request.shown


def _places(population: Population) -> list[float]:
    """How far along a number line each outcome is, if evenly spaced bars would mislead."""
    numbers = population.outcomes
    if not (population.is_numeric and 2 < len(numbers) <= MAX_COLUMNS):
        return []
    places = [(number - numbers[0]) / (numbers[-1] - numbers[0]) for number in numbers]
    is_even = all(abs(place * (len(places) - 1) - n) < 0.01 for n, place in enumerate(places))
    return [] if is_even else places


def _moments(weights: Mapping[Any, int], parts: int = 1) -> tuple[float, float] | None:
    """The mean and standard deviation of numbers that are `parts` times too large."""
    if not (total := sum(weights.values())):
        return None
    shares = [(number / parts, weight / total) for number, weight in weights.items()]
    mean = fsum(number * share for number, share in shares)
    return mean, sqrt(fsum((number - mean) ** 2 * share for number, share in shares))


def _summary(weights: Mapping[Any, int], parts: int = 1) -> schema.Summary | None:
    if not (moments := _moments(weights, parts)):
        return None
    numbers = sorted(weights)
    upto = list(accumulate(40 * weights[number] for number in numbers))
    low, high = (numbers[bisect_left(upto, upto[-1] // 40 * n)] / parts for n in (1, 39))
    return {"mean": moments[0], "sd": moments[1], "middle": (low, high)}
