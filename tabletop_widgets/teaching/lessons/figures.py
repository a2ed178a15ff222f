"""`{{ expression }}` in a lesson, which stands for a value from its Python."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from random import Random
from typing import Any, NamedTuple

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.options import whole_number
from tabletop_widgets.i18n import numeral, tr, translated
from tabletop_widgets.teaching.questions.maths import Span, spans
from tabletop_widgets.teaching.tasks import ExperimentBlock

from .blocks import Medium

FIGURE = re.compile(r"\{\{(.{1,2000}?)\}\}")
MAX_SIMULATED = 1_000_000  # trials
TABLE_WIDTH = 11  # columns that fit on paper


@dataclass(frozen=True)
class Instruction:
    """A figure whose words depend on the medium."""

    alone: str  # in a notebook or on a site
    live: str
    paper: str

    def on(self, medium: Medium) -> str:
        return {"live": self.live, "paper": self.paper}.get(medium, self.alone)


_TEACHER_SHOWS = tr("Your teacher will now show the exact answer.")
INSTRUCTIONS = {
    "SEND": Instruction(
        tr(
            "Press **Copy my code** in your experiment, and send the code to your teacher, who "
            "will show the class's results. "
            "If you have your classmates' codes, you can paste them here yourself. Working alone? "
            "Press **Add mine**."
        ),
        tr("Everyone's results arrive here as they are made."),
        tr("Give your counts to your teacher, and copy the class's counts into your table."),
    ),
    "FINISH": Instruction(tr("Press **Show the exact answer**."), _TEACHER_SHOWS, _TEACHER_SHOWS),
}


def percent(share: Any, places: int = 0) -> str:
    return numeral(f"{float(share):.{places}%}")


def decimal(number: Any, places: int = 1) -> str:
    return numeral(f"{float(number):,.{places}f}".replace("-", "−"))


def simulated(experiment: ExperimentBlock, trials: int = 10_000, seed: int = 0) -> str:
    """A table in Markdown of so many trials, drawn by the experiment's chances."""
    if not isinstance(experiment, ExperimentBlock):
        raise SetupError(f"simulated() needs an experiment, not {quoted(experiment)}.")
    trial, trials = experiment.trial, whole_number("trials", trials, range(1, MAX_SIMULATED + 1))
    chances = [float(chance) for chance in trial.exact.values()]
    counts = Counter(Random(seed).choices(list(trial.exact), chances, k=trials))
    columns = list(zip(trial.columns, trial.by_column(counts)))
    if experiment.with_mean:
        columns.append((tr("mean"), decimal(trial.mean_of(counts), 2)))
    starts = range(0, len(columns), TABLE_WIDTH)
    tables = (_table(columns[start : start + TABLE_WIDTH]) for start in starts)
    return "\n\n".join([f"**{trial.caption}**", *tables])


def _table(columns: list[tuple[str, Any]]) -> str:
    heads, cells = zip(*columns)
    rows = (map(_cell, row) for row in (heads, ["---"] * len(heads), cells))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _cell(value: object) -> str:
    return translated(value).replace("|", r"\|")


WRITERS: dict[str, Callable[..., str]] = {
    "percent": percent,
    "decimal": decimal,
    "simulated": simulated,
}


class Figure(NamedTuple):
    expression: str
    line: int


def split(text: str, line: int) -> Iterator[str | Figure]:
    """A text that starts on this line, as its figures and the text between them."""
    for is_latex, group in groupby(spans(text), _is_latex):
        source = "".join(span.source for span in group)
        for place, piece in enumerate([source] if is_latex else FIGURE.split(source)):
            yield Figure(piece.strip(), line) if place % 2 else piece
            line += piece.count("\n")


def _is_latex(span: Span) -> bool:
    """Is it maths in which doubled braces are LaTeX's own?"""
    has_command = "\\" in span.content and "\n" not in span.content
    return span.dollars == "$$" or (span.dollars == "$" and has_command)


def written(value: Any) -> str:
    if isinstance(value, float):
        raise SetupError(f"Say how to round {value}, with percent() or decimal().")
    if isinstance(value, int | Fraction):
        text = f"{int(value):,}" if value == int(value) else str(value)
        return numeral(text.replace("-", "−"))
    return value if isinstance(value, str) else str(value)
