"""An experiment: run a trial, or type in what real dice showed, and watch the tally grow."""

import re
from collections import Counter
from fractions import Fraction
from random import Random
from typing import Any

from tabletop_widgets.analysis.stats.distribution import Distribution
from tabletop_widgets.classroom import codes
from tabletop_widgets.classroom.codes import MAX_TRIALS, Tally
from tabletop_widgets.classroom.files import exports
from tabletop_widgets.classroom.pooling import rows_of
from tabletop_widgets.classroom.trials import Counts, Last, Trial
from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.cards import Card
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.match import checked_seed
from tabletop_widgets.engine.seats import checked_name
from tabletop_widgets.i18n import joined, listed, spoken, tr
from tabletop_widgets.scene import group
from tabletop_widgets.scene.art.cards import card_art
from tabletop_widgets.scene.art.dice import die
from tabletop_widgets.scene.svg import document
from tabletop_widgets.session.protocol import BadMessage, Client, Json, Reply, field, on

from .block import LEARNERS, UNDOS, Block, Desk, Release, download
from .charts import counted_series, exact_series

RUNS = (1, 10, 1000)
STORY_LINES = 8
FAIR = tr("It is fair")
LOADS = (Fraction(1, 6), Fraction(21, 100), Fraction(3, 10))  # one face's chance, in a mystery


class Experiment(Block):
    """Read its `tally`, its result `code`, and the `exact` distribution."""

    def __init__(self, desk: Desk, trial: Trial, mean: bool = False) -> None:
        if mean and not trial.is_numeric:
            raise SetupError("Only outcomes that are whole numbers have a mean.")
        self.trial, self.with_mean = trial, mean
        self._rng = Random()  # seeded by the system, so each student has different dice
        super().__init__(desk, "experiment", trial.title)

    @property
    def tally(self) -> dict[Any, int]:
        """How often each outcome has come up."""
        return dict(sorted(self._tally.counts.items()))

    @property
    def code(self) -> str:
        return codes.encode(self.trial, self._tally)

    @property
    def exact(self) -> Distribution:
        return self.trial.exact

    @property
    def kept(self) -> Tally:
        return self._tally

    def copy(self, desk: Desk) -> "Experiment":
        """The same experiment, for another student."""
        return type(self)(desk, self.trial, self.with_mean)

    def _forget(self) -> None:
        self._tally, self._is_revealed = Tally.fresh(), False
        self._earlier: list[Tally] = []
        self._last: Json = {}

    def _view(self) -> Json:
        trial, tally = self.trial, self._tally
        return {
            "title": trial.caption,
            "columns": trial.columns,
            "grouped": trial.is_grouped,
            "example": joined((trial.columns * 3)[:3], ", "),
            "values": [] if trial.is_grouped else list(map(str, trial.outcomes)),
            "series": [counted_series(trial, tr("You"), tally.counts, self.with_mean)],
            "exact": exact_series(trial, self.with_mean)
            if self._shows_answer(self._is_revealed)
            else None,
            "estimated": bool(trial.exact.trials),
            "last": self._last,
            "undo": bool(self._earlier),
            "student": tally.id if tally.trials else "",
            "name": tally.name,
            "alias": tally._replace(name="").known_as if tally.trials else "",
            "code": self.code if tally.trials else "",
        }

    def _record(self) -> Json:
        is_blank = not (self._tally.trials or self._tally.name or self._earlier)
        return {"code": "" if is_blank else self.code}

    def _restore(self, record: Json) -> None:
        code = field(record, "code", str)
        self._tally = codes.decode(self.trial, code) if code else Tally.fresh()

    def sheets(self) -> dict[str, list[list[Any]]]:
        rows = rows_of(self.trial, self._tally.known_as, self._tally.counts)
        return {"results": rows if self._tally.trials else []}

    def _answer(self, client: Client, message: Json) -> Reply:
        """A first trial takes the id and name that the student has in the page's other tallies."""
        student = message.get("student")
        if student and not (self._tally.trials or self._earlier):
            if not re.fullmatch("[0-9a-f]{8}", id := field(student, "id", str)):
                raise BadMessage
            name = self._tally.name or checked_name(field(student, "name", str))
            self._tally = self._tally._replace(id=id, name=name)
        return super()._answer(client, message)

    def _become(self, tally: Tally, words: str, **more: Any) -> None:
        if tally.trials > MAX_TRIALS:
            raise SetupError(tr("A tally holds at most {limit:,} trials.", limit=MAX_TRIALS))
        self._earlier = [*self._earlier[-UNDOS:], self._tally]
        self._tally, self._last = tally, {"words": words} | more

    def _add(self, counts: Counts, words: str, **more: Any) -> None:
        self._become(self._tally._replace(counts=self._tally.counts + counts), words, **more)

    @on("run", *LEARNERS)
    def _on_run(self, client: Client, message: Json) -> None:
        if (count := field(message, "count", int)) not in RUNS:
            raise BadMessage
        last = self.trial.once(self._rng)
        counts = self.trial.many(count - 1, self._rng) if count > 1 else Counter()
        gave = self.trial.written(last.outcome)
        words = (
            tr("The last of {count:,} gave: {gave}", count=count, gave=gave)
            if count > 1
            else tr("That gave: {gave}", gave=gave)
        )
        story = ["…"] * (len(last.story) > STORY_LINES) + list(last.story[-STORY_LINES:])
        counts[last.outcome] += 1
        self._add(counts, words, art=_art(last), story=story)

    @on("real", *LEARNERS)
    def _on_real(self, client: Client, message: Json) -> Reply:
        outcomes = self.trial.typed(field(message, "text", str))
        self._add(
            Counter(outcomes),
            tr(
                "Added {count:trial}: {names}",
                count=len(outcomes),
                names=listed(map(self.trial.written, outcomes)),
            ),
        )
        return {"accepted": True}

    @on("undo", *LEARNERS)
    def _on_undo(self, client: Client, message: Json) -> None:
        if self._earlier:
            self._tally, self._last = self._earlier.pop(), {"words": tr("Undone.")}

    @on("again", *LEARNERS)
    def _on_again(self, client: Client, message: Json) -> None:
        self._become(
            self._tally._replace(counts=Counter()), tr("The tally is empty. Undo brings it back.")
        )

    def must_be_open(self) -> None:
        """Refuse, if the exact answer is still a secret."""

    @on("reveal", *LEARNERS)
    def _on_reveal(self, client: Client, message: Json) -> None:
        self.must_be_open()
        self._must_be_free()
        self._is_revealed = field(message, "shown", bool)

    @on("name", *LEARNERS)
    def _on_name(self, client: Client, message: Json) -> None:
        self._tally = self._tally._replace(name=checked_name(field(message, "name", str)))

    @on("code", *LEARNERS)
    def _on_code(self, client: Client, message: Json) -> Reply:
        tally = codes.decode(self.trial, field(message, "text", str))
        self._become(
            tally,
            tr("Brought back {name}'s {count:trial}.", name=tally.known_as, count=tally.trials),
        )
        return {"accepted": True}

    @on("csv", *LEARNERS)
    def _on_csv(self, client: Client, message: Json) -> Reply:
        rows = [exports.RESULTS, *self.sheets()["results"]]
        return download("my-tally.csv", exports.csv_file(rows))


class MysteryDie(Experiment):
    """The page learns its bias only when the student has given a verdict."""

    def _forget(self) -> None:
        super()._forget()
        self._verdict = ""

    @property
    def release(self) -> Release:
        """A verdict earns the answer."""
        return "free" if self._verdict else self.teacher()

    @property
    def _verdicts(self) -> list[str]:
        return [FAIR, *(tr("It favours {face}", face=face) for face in self.exact)]

    def _view(self) -> Json:
        mystery = {
            "choices": [{"value": str(v), "label": v} for v in self._verdicts],
            "given": str(self._verdict),
            "words": self._truth(),
        }
        return super()._view() | {"mystery": mystery}

    @property
    def _true_verdict(self) -> str:
        face = self.exact.mode
        return FAIR if self.exact[face] == LOADS[0] else self._verdicts[face]

    def _truth(self) -> str:
        if not self._verdict:
            return ""
        face, trials = self.exact.mode, self._tally.trials
        mark = tr("Right.") if self._verdict == self._true_verdict else tr("Not so.")
        if self._true_verdict == FAIR:
            return joined([mark, tr("This die is fair: any gaps in your tally are chance alone.")])
        chance, count = float(self.exact[face]), self._tally.counts[face]
        seen = (
            tr("You saw it {count:time} in {trials:,}.", count=count, trials=trials)
            if trials
            else ""
        )
        return joined(
            [
                mark,
                tr(
                    "This die shows {face} in {chance:.0%} of throws, not 1 in 6.",
                    face=face,
                    chance=chance,
                ),
                seen,
            ]
        )

    def _record(self) -> Json:
        return super()._record() | {"verdict": self._verdict}

    def _restore(self, record: Json) -> None:
        verdict = field(record, "verdict", str)
        super()._restore(record)
        self._verdict = verdict if verdict in self._verdicts else ""
        self._is_revealed = bool(self._verdict)

    def sheets(self) -> dict[str, list[list[Any]]]:
        mark = "right" if self._verdict == self._true_verdict else "wrong"
        answers = [[self.trial.title, self._verdict, mark, 1]] if self._verdict else []
        return super().sheets() | {"answers": answers}

    def must_be_open(self) -> None:
        if not self._verdict and self.release != "shown":
            raise SetupError(
                tr(
                    "That would give it away. Give a verdict on {title} first.",
                    title=self.trial.caption,
                )
            )

    @on("verdict", *LEARNERS)
    def _on_verdict(self, client: Client, message: Json) -> None:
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
    return document(row, 70 * len(arts) + 4, 80, spoken(list(pieces)))


def mystery_trial(title: str, seed: int, caption: str | None = None) -> Trial:
    if not isinstance(title, str):
        raise SetupError(f"A title is text, not {quoted(title)}.")
    rng = Random(f"{title}/{checked_seed(seed)}")
    load, face = LOADS[int(rng.random() * len(LOADS))], 1 + int(rng.random() * 6)
    weights = {(n,): load if n == face else (1 - load) / 5 for n in range(1, 7)}
    number = f" ({seed})" if seed else ""
    trial = Trial(title + number, Distribution(weights), None, ())
    trial.relabel(f"{caption or title}{number}", {})
    return trial
