"""Questions, experiments and pools as data, and how code drives them and their widgets.

A block holds only what a lesson's own code has done to it. Each student begins with nothing.
"""

from collections import Counter
from dataclasses import dataclass, field
from numbers import Real
from random import Random
from typing import Any, TypedDict

from tabletop_widgets.analysis.stats.distribution import Distribution
from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted, reason
from tabletop_widgets.engine.match import checked_seed
from tabletop_widgets.engine.options import whole_number

from .experiments.trials import Counts, Last, Trial
from .pools import codes
from .questions.marking import Mark, Problem
from .questions.numerals import AnswerError
from .questions.posing import choice_of
from .tables import Observable

MAX_ID = 100  # characters
MAX_REPLIES = 50  # that are remembered


class Progress(TypedDict):
    reply: str | None
    correct: bool | None
    tries: int


def typed(problem: Problem, reply: Any) -> str:
    """Write a value as a student would give it."""
    picks = reply if problem.is_several and isinstance(reply, list | tuple | set) else [reply]
    if not all(isinstance(pick, str | Real) for pick in picks):
        raise SetupError(f"A reply is text, a number or a choice, not {quoted(reply)}.")
    if isinstance(reply, float) and not problem.choices:
        return f"{reply:.12g}"  # without the noise of floating point
    return "\n".join(map(choice_of, picks))


def with_reply(problem: Problem, replies: list[str], reply: str) -> list[str]:
    """Add a reply, unless it repeats the last. Raises AnswerError if it cannot be read."""
    problem.mark(reply)
    kept = 1 if problem.is_written else MAX_REPLIES
    return replies if [reply] == replies[-1:] else [*replies, reply][-kept:]


def stored_mark(problem: Problem, reply: str) -> Mark:
    """Mark a reply that was taken earlier."""
    try:
        return problem.for_stored(reply).mark(reply)
    except AnswerError as error:  # it was stored under other rules, and is kept unmarked
        return Mark("noted", reason(error))


def progress(problem: Problem, replies: list[str]) -> Progress:
    """Sum up these replies, as a question's attributes do."""
    if not replies:
        return Progress(reply=None, correct=None, tries=0)
    correct = {"right": True, "wrong": False}.get(stored_mark(problem, replies[-1]).verdict)
    return Progress(reply=replies[-1], correct=correct, tries=len(replies))


def seeded_run(trial: Trial, count: Any, seed: Any) -> tuple[Last, Counts]:
    """Run the trials that code has asked for."""
    count = whole_number("count", count, range(1, codes.MAX_TRIALS + 1))
    return trial.run(count, Random(checked_seed(seed)))


@dataclass(eq=False)
class QuestionBlock(Observable):
    problem: Problem
    id: str | None = None  # with none, replies are stored under the wording
    reply: str | None = field(default=None, init=False)
    correct: bool | None = field(default=None, init=False)
    tries: int = field(default=0, init=False)
    _replies: list[str] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        if self.id is not None and not (isinstance(self.id, str) and 0 < len(self.id) <= MAX_ID):
            raise SetupError(f"A question's id is text of 1 to {MAX_ID} characters.")

    def check(self, reply: Any) -> bool | None:
        """Reply as a student would, and say if that is right."""
        self._replies = with_reply(self.problem, self._replies, typed(self.problem, reply))
        vars(self).update(progress(self.problem, self._replies))
        return self.correct


@dataclass(eq=False)
class ExperimentBlock(Observable):
    trial: Trial
    with_mean: bool = False
    is_mystery: bool = False
    _counts: Counts = field(default_factory=Counter, init=False)

    def __post_init__(self) -> None:
        if self.with_mean and self.trial.mean is None:
            raise SetupError(
                "These outcomes have no mean: they are not numbers, or it does not exist."
            )

    def run(self, count: int = 1, seed: int | None = None) -> None:
        """Add `count` trials to the tally."""
        self._counts += seeded_run(self.trial, count, seed)[1]

    @property
    def tally(self) -> dict[Any, int]:
        return self.trial.for_code(self._counts)

    @property
    def code(self) -> str:
        return codes.encode(self.trial, codes.Tally.fresh()._replace(counts=self._counts))

    @property
    def exact(self) -> Distribution | None:
        """None for an experiment that is only sampled, unless it was given."""
        return self.trial.distribution if self.trial.has_exact else None


@dataclass(eq=False)
class PoolBlock(Observable):
    experiment: ExperimentBlock

    @property
    def tally(self) -> dict[Any, int]:
        """Empty, since each class has its own."""
        return {}
