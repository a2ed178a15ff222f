"""A sampler as a widget."""

from collections.abc import Mapping
from typing import Any

import traitlets

from tabletop_widgets.session import blocks
from tabletop_widgets.session.protocol import Json
from tabletop_widgets.teaching.samplers.picture import picture
from tabletop_widgets.teaching.samplers.population import Population
from tabletop_widgets.teaching.samplers.sampler import Sampling, setup_of
from tabletop_widgets.teaching.samplers.samples import Samples

from .blocks import WORKSPACE, BlockWidget, Experiment, Pool


class Sampler(BlockWidget[blocks.Sampler], Sampling):
    """Set or observe its `size`, `weights`, `statistic` and `confidence`, and `run` it.

    A change of the first three empties `samples`.
    """

    size = traitlets.Any(help="How many outcomes each sample has.")
    weights = traitlets.Any(help="A list, with one for each of the `outcomes`. A dict sets it too.")
    statistic = traitlets.Any(help="A name such as 'mean', or a function of the sample.")
    confidence = traitlets.Any(help="The intervals' level, such as 0.95, or None.")
    samples = traitlets.Any(read_only=True, help="A list of each sample's statistic.")

    _given: Mapping[Population, list[Any]] = {}  # weights read back as code wrote them

    @property
    def drawn(self) -> Samples:
        return self.block.drawn

    def run(self, count: int = 1, seed: int | None = None) -> None:
        """Draw `count` more samples. The same `seed` gives the same samples."""
        with self.block.working():
            self.block.run(count, seed)
            self._prepare(count, seed)

    def __setattr__(self, name: str, value: Any) -> None:
        """A setting goes to the block, which checks it. The trait then follows the block."""
        if name not in ("size", "weights", "statistic", "confidence"):
            super().__setattr__(name, value)
            return
        with self.block.working():
            if name == "confidence":
                self.block.set_confidence(value)
            elif name == "weights":
                population = self.drawn.design.population.weighted(value)
                self.block.change(population=population)
                self._given = {} if isinstance(value, Mapping) else {population: list(value)}
            else:
                self.block.change(**{name: value})
            self._prepare(name, getattr(value, "__name__", value))

    def _observed(self) -> Json:
        drawn = self.drawn
        population = drawn.design.population
        return {
            "size": drawn.design.size,
            "weights": list(self._given.get(population, population.weights)),
            "statistic": drawn.design.statistic,
            "confidence": drawn.confidence,
            "samples": list(drawn.values),
        }

    def _still(self) -> str:
        return picture(self.block.setup, self.drawn)

    def __repr__(self) -> str:
        return f"<Sampler: {self.block.setup.caption}. Run this cell to try it.>"


def sampler_for(population: Any, choices: tuple[Any, ...], language: str | None) -> Sampler:
    source = population.block if isinstance(population, Experiment | Pool) else None
    setup = setup_of(source.trial if source else population, *choices)
    return Sampler(blocks.Sampler(WORKSPACE, setup, source), language)
