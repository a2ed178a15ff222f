"""An experiment: run a trial, or type in what real dice showed, and watch the tally grow."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random
from typing import Any

from ...analysis.distribution import Distribution
from ...classroom import codes, exports
from ...classroom.codes import MAX_TRIALS, Tally
from ...classroom.pooling import rows_of
from ...classroom.trials import Counts, Last, Trial, trial_of, written
from ...engine import SetupError, counted
from ...engine.cards import Card
from ...engine.errors import listed, quoted
from ...engine.match import checked_seed
from ...engine.seats import checked_name
from ...scene import group
from ...scene.cards import card_art
from ...scene.dice import die
from ...scene.svg import document
from ..base import Reply
from ..messages import BadMessage, field
from .charts import counted_series, exact_series
from .kept import UNDOS, Kept, download

RUNS = (1, 10, 1000)
STORY_LINES = 8
FAIR = "It is fair"
LOADS = (Fraction(1, 6), Fraction(21, 100), Fraction(3, 10))  # one face's chance, in a mystery


class Experiment(Kept):
    """Read its `tally`, its result `code`, and the `exact` distribution."""

    def __init__(self, trial: Trial, mean: bool = False) -> None:
        if mean and not trial.is_numeric:
            raise SetupError("Only outcomes that are whole numbers have a mean.")
        self._trial, self._with_mean = trial, mean
        self._rng = Random()  # seeded by the system, so each student has different dice
        super().__init__("experiment", trial.title)

    @property
    def tally(self) -> dict[Any, int]:
        """How often each outcome has come up."""
        return dict(sorted(self._tally.counts.items()))

    @property
    def code(self) -> str:
        return codes.encode(self._trial, self._tally)

    @property
    def exact(self) -> Distribution:
        return self._trial.exact

    def __repr__(self) -> str:
        title = self._trial.title if hasattr(self, "_trial") else ""
        return f"<Experiment: {title}. Run this cell to try it.>"

    def _forget(self) -> None:
        self._tally, self._is_revealed = Tally.fresh(), False
        self._earlier: list[Tally] = []
        self._last: dict[str, Any] = {}

    def _view(self) -> dict[str, Any]:
        trial, tally = self._trial, self._tally
        return {
            "title": trial.title,
            "columns": trial.columns,
            "grouped": trial.is_grouped,
            "example": ", ".join((trial.columns * 3)[:3]),
            "series": [counted_series(trial, "You", tally.counts, self._with_mean)],
            "exact": exact_series(trial, self._with_mean) if self._is_revealed else None,
            "estimated": bool(trial.exact.trials),
            "last": self._last,
            "undo": bool(self._earlier),
            "student": tally.id if tally.trials else "",
            "name": tally.name,
            "alias": tally._replace(name="").known_as if tally.trials else "",
            "code": self.code if tally.trials else "",
        }

    def _record(self) -> dict[str, Any]:
        is_blank = not (self._tally.trials or self._tally.name or self._earlier)
        return {"code": "" if is_blank else self.code}

    def _restore(self, record: dict[str, Any]) -> None:
        code = field(record, "code", str)
        self._tally = codes.decode(self._trial, code) if code else Tally.fresh()

    def _sheets(self) -> dict[str, list[list[Any]]]:
        rows = rows_of(self._trial, self._tally.known_as, self._tally.counts)
        return {"results": rows if self._tally.trials else []}

    def _answer(self, message: Any, buffers: Sequence[Any]) -> Reply:
        """A first trial takes the id and name that the student has in the page's other tallies."""
        student = message.get("student") if isinstance(message, dict) else None
        if student and not (self._tally.trials or self._earlier):
            if not re.fullmatch("[0-9a-f]{8}", id := field(student, "id", str)):
                raise BadMessage
            name = self._tally.name or checked_name(field(student, "name", str))
            self._tally = self._tally._replace(id=id, name=name)
        return super()._answer(message, buffers)

    def _become(self, tally: Tally, words: str, **more: Any) -> None:
        if tally.trials > MAX_TRIALS:
            raise SetupError(f"A tally holds at most {MAX_TRIALS:,} trials.")
        self._earlier = [*self._earlier[-UNDOS:], self._tally]
        self._tally, self._last = tally, {"words": words} | more

    def _add(self, counts: Counts, words: str, **more: Any) -> None:
        self._become(self._tally._replace(counts=self._tally.counts + counts), words, **more)

    def _on_run_message(self, message: Any) -> None:
        if (count := field(message, "count", int)) not in RUNS:
            raise BadMessage
        last = self._trial.once(self._rng)
        counts = self._trial.many(count - 1, self._rng) if count > 1 else Counter()
        words = f"The last of {count:,} gave" if count > 1 else "That gave"
        story = ["…"] * (len(last.story) > STORY_LINES) + list(last.story[-STORY_LINES:])
        counts[last.outcome] += 1
        self._add(counts, f"{words}: {written(last.outcome)}", art=_art(last), story=story)

    def _on_real_message(self, message: Any) -> Reply:
        outcomes = self._trial.typed(field(message, "text", str))
        self._add(Counter(outcomes), f"Added {counted(len(outcomes), 'trial')}: {listed(outcomes)}")
        return {"accepted": True}

    def _on_undo_message(self, message: Any) -> None:
        if self._earlier:
            self._tally, self._last = self._earlier.pop(), {"words": "Undone."}

    def _on_again_message(self, message: Any) -> None:
        self._become(
            self._tally._replace(counts=Counter()), "The tally is empty. Undo brings it back."
        )

    def _must_be_open(self) -> None:
        """Refuse, if the exact answer is still a secret."""

    def _on_reveal_message(self, message: Any) -> None:
        self._must_be_open()
        self._is_revealed = field(message, "shown", bool)

    def _on_name_message(self, message: Any) -> None:
        self._tally = self._tally._replace(name=checked_name(field(message, "name", str)))

    def _on_code_message(self, message: Any) -> Reply:
        tally = codes.decode(self._trial, field(message, "text", str))
        self._become(tally, f"Brought back {tally.known_as}'s {counted(tally.trials, 'trial')}.")
        return {"accepted": True}

    def _on_csv_message(self, message: Any) -> Reply:
        rows = [exports.RESULTS, *self._sheets()["results"]]
        return download("my-tally.csv", exports.csv_file(rows))


class MysteryDie(Experiment):
    """The page learns its bias only when the student has given a verdict."""

    def _forget(self) -> None:
        super()._forget()
        self._verdict = ""

    @property
    def _verdicts(self) -> list[str]:
        return [FAIR, *(f"It favours {face}" for face in self.exact)]

    def _view(self) -> dict[str, Any]:
        mystery = {"choices": self._verdicts, "given": self._verdict, "words": self._truth()}
        return super()._view() | {"mystery": mystery}

    def _truth(self) -> str:
        if not self._verdict:
            return ""
        face, counts, trials = self.exact.mode, self._tally.counts, self._tally.trials
        if (chance := self.exact[face]) == LOADS[0]:
            truth, words = FAIR, "This die is fair: any gaps in your tally are chance alone."
        else:
            truth = f"It favours {face}"
            words = f"This die shows {face} in {float(chance):.0%} of throws, not 1 in 6."
            words += f" You saw it {counted(counts[face], 'time')} in {trials:,}." * bool(trials)
        return f"{'Right' if self._verdict == truth else 'Not so'}. {words}"

    def _record(self) -> dict[str, Any]:
        return super()._record() | {"verdict": self._verdict}

    def _restore(self, record: dict[str, Any]) -> None:
        verdict = field(record, "verdict", str)
        super()._restore(record)
        self._verdict = verdict if verdict in self._verdicts else ""
        self._is_revealed = bool(self._verdict)

    def _sheets(self) -> dict[str, list[list[Any]]]:
        mark = "right" if self._truth().startswith("Right") else "wrong"
        answers = [[self._trial.title, self._verdict, mark, 1]] if self._verdict else []
        return super()._sheets() | {"answers": answers}

    def _must_be_open(self) -> None:
        if not self._verdict:
            raise SetupError(
                f"That would give it away. Give a verdict on {self._trial.title} first."
            )

    def _on_verdict_message(self, message: Any) -> None:
        if (verdict := field(message, "text", str)) not in self._verdicts:
            raise BadMessage
        self._verdict, self._is_revealed = self._verdict or verdict, True


def _art(last: Last) -> str:
    """A trial's dice or cards, if that is what it is made of."""
    pieces = last.pieces[:8]
    if not pieces or not all(isinstance(p, Card) or p in range(1, 7) for p in pieces):
        return ""
    arts = [group(card_art(p), scale=0.7) if isinstance(p, Card) else die(p) for p in pieces]
    row = group(group(art, x=36 + 70 * place, y=40) for place, art in enumerate(arts))
    return document(row, 70 * len(arts) + 4, 80, listed(pieces))


def experiment(
    title: str,
    source: Any,
    outcome: Callable[[Any], Any] | None = None,
    *,
    order: Sequence[Any] = (),
    mean: bool = False,
    strategy: Any = "random",
    measure: str = "score",
) -> Experiment:
    """A trial to run by hand or by the thousand, with a tally, a chart and a result code.

    `source` is dice, a draw, a distribution, a list or a dict of weights; or a game, played by
    `strategy`, whose `measure` is seat 0's "score" or its "length". `outcome` turns what happened
    into what is tallied. `order` sets the columns' order, and `mean=True` shows the mean too.

    >>> tw.experiment("The sum of two dice", tw.Dice(2), sum).exact[7]
    Fraction(1, 6)
    """
    return Experiment(trial_of(title, source, outcome, order, strategy, measure), bool(mean))


def mystery_die(title: str = "The mystery die", seed: int = 0) -> MysteryDie:
    """An experiment with a die that may be loaded. The student throws it, and gives a verdict.

    The title and `seed` settle its secret, so a class shares one die: fair, a little loaded, or
    heavily loaded, each as likely.

    >>> sum(tw.mystery_die("Die A").exact.values())
    Fraction(1, 1)
    """
    if not isinstance(title, str):
        raise SetupError(f"A title is text, not {quoted(title)}.")
    rng = Random(f"{title}/{checked_seed(seed)}")
    load, face = LOADS[int(rng.random() * len(LOADS))], 1 + int(rng.random() * 6)
    weights = {(n,): load if n == face else (1 - load) / 5 for n in range(1, 7)}
    named = f"{title} ({seed})" if seed else title
    return MysteryDie(Trial(named, Distribution(weights), None, ()))
