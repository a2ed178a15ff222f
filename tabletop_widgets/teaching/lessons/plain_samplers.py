"""The `sampler` block, which needs no Python."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted, suggestion
from tabletop_widgets.teaching.samplers.design import MAX_SIZE
from tabletop_widgets.teaching.samplers.sampler import SamplerBlock, setup_of
from tabletop_widgets.teaching.samplers.statistics import STATISTICS

from .bags import MAX_LENGTH
from .forms import Form, count
from .plain import PlainExperiment, PlainPool, source_in

SOURCES = ("dice", "coins", "outcomes", "game", "data", "from")
SETTINGS = ("sides", "tally", "measure", "size", "statistic", "of", "confidence")


@dataclass(frozen=True)
class PlainSampler:
    number: int  # among the lesson's plain samplers, from 1
    source: PlainExperiment | PlainPool | list[float]
    is_resampled: bool  # it draws from the source's tally, and not from its exact chances
    options: dict[str, Any]  # as `tw.sampler` takes them

    @property
    def variable(self) -> str:
        """What a notebook, and the lesson's own Python, call it."""
        return f"sampler_{self.number}"

    @cached_property
    def population(self) -> Any:
        if isinstance(self.source, list):
            return self.source
        experiment = self.source.experiment if isinstance(self.source, PlainPool) else self.source
        trial = experiment.block.trial
        if not (self.is_resampled or trial.has_exact):
            raise SetupError("That has too many throws to list. Use fewer dice, or a larger size.")
        return trial if self.is_resampled else trial.distribution

    @cached_property
    def block(self) -> SamplerBlock:
        source = (
            self.source.block if self.is_resampled and not isinstance(self.source, list) else None
        )
        return SamplerBlock(setup_of(self.population, **self.options), source)


def read_sampler(path: Path, fence: int, text: str, earlier: Sequence[object]) -> PlainSampler:
    """`earlier` has the lesson's blocks so far."""
    form = Form(path, fence, text, (*SOURCES, *SETTINGS))
    if sum(source in form for source in SOURCES) != 1:
        raise form.refuse(f"A sampler needs a title, and one of {', '.join(SOURCES)}.")
    if "dice" not in form and ("sides" in form or "tally" in form):
        raise form.refuse("Only a sampler with dice has sides or a tally.")
    if "game" not in form and "measure" in form:
        raise form.refuse("Only a game has a measure. Did you mean statistic?")
    readers: dict[str, Any] = {
        "size": _size,
        "statistic": _statistic,
        "of": str,
        "confidence": _confidence,
    }
    options = {name: form.get(name, read) for name, read in readers.items() if name in form}
    source = (
        form.get("data", _data)
        or form.get("from", lambda title: _tallied(title, earlier))
        or PlainExperiment(0, form.title, source_in(form), measure=form.get("measure", str))
    )
    number = 1 + sum(isinstance(block, PlainSampler) for block in earlier)
    return PlainSampler(number, source, "from" in form, {"title": form.title, **options})


def _size(text: str) -> int:
    if (size := count(text)) > MAX_SIZE:
        raise SetupError(f"The limit for a sample's size is {MAX_SIZE:,}.")
    return size


def _statistic(text: str) -> str:
    names = {str(each.label): name for name, each in STATISTICS.items()}
    if (name := names.get(text.casefold(), text.casefold())) not in STATISTICS:
        raise SetupError(f"{quoted(text)} is not a statistic here. Use {', '.join(names)}.")
    return name


def _confidence(text: str) -> float:
    if not (found := re.fullmatch(r"([1-9][0-9](?:\.[0-9]{1,3})?)\s?%", text)):
        raise SetupError(f"Write the confidence as a percentage such as 95%, not {quoted(text)}.")
    return round(float(found[1]) / 100, 5)


def _data(text: str) -> list[float]:
    """Read numbers. A comma with no space after it might be a decimal mark, so it is refused."""
    if len(text) > MAX_LENGTH:
        raise SetupError(f"A list of data has at most {MAX_LENGTH:,} characters.")
    words = re.split(r"[,;]?\s+|;", text.replace("−", "-").rstrip(",;"))
    for word in words:
        if not re.fullmatch(r"-?[0-9]{1,14}(\.[0-9]{1,15})?", word):
            raise SetupError(f"Write data as numbers such as 152, 160.5, 171, not {quoted(word)}.")
    return [float(word) if "." in word else int(word) for word in words]


def _tallied(title: str, earlier: Sequence[object]) -> PlainExperiment | PlainPool:
    """The earlier experiment with this title, or its pool if it has one."""
    found: dict[str, PlainExperiment | PlainPool] = {}
    for block in earlier:
        if isinstance(block, PlainExperiment | PlainPool):
            experiment = block.experiment if isinstance(block, PlainPool) else block
            found[" ".join(experiment.title.split())] = block
    if (title := " ".join(title.split())) not in found:
        raise SetupError(
            f"No earlier experiment has that title. {suggestion(title, found)}".strip()
        )
    return found[title]
