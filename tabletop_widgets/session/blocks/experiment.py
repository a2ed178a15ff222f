"""An experiment: run a trial, or type in what real dice showed, and watch the tally grow."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from tabletop_widgets.analysis.stats.distribution import Distribution
from tabletop_widgets.analysis.stats.outcomes import regrouped
from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.match import checked_seed
from tabletop_widgets.engine.seats import checked_name
from tabletop_widgets.i18n import joined, listed, tr
from tabletop_widgets.i18n.message import localised
from tabletop_widgets.session.protocol import Client, on
from tabletop_widgets.session.schema import Reply
from tabletop_widgets.session.validation import BadMessage, validated
from tabletop_widgets.teaching.experiments import device_art
from tabletop_widgets.teaching.experiments.long_run import LongRun
from tabletop_widgets.teaching.experiments.mystery import LOADS
from tabletop_widgets.teaching.experiments.trials import Counts, Last, Outcome, Trial, rounded
from tabletop_widgets.teaching.files import exports
from tabletop_widgets.teaching.pools import codes
from tabletop_widgets.teaching.pools.codes import MAX_TRIALS, Tally
from tabletop_widgets.teaching.pools.pooling import rows_of

from . import schema
from .block import (
    LEARNERS,
    UNDOS,
    WORDS,
    Block,
    MarkedReply,
    Release,
    Workspace,
    download,
    id_for,
)
from .charts import counted_series, exact_series
from .records import ExperimentRecord, MysteryRecord

RUNS = (1, 10, 1000)
STORY_LINES = 8
STREAM = 80  # trials of a run that are seen to move
FAIR = tr("It is fair")


class Experiment(Block):
    """Read its `tally`, its result `code`, and the `exact` distribution."""

    _long_run: LongRun

    def __init__(
        self, workspace: Workspace, trial: Trial, mean: bool = False, id: str | None = None
    ) -> None:
        self.trial, self.with_mean = trial, mean
        self._rng = Random(checked_seed(None))  # each student has different dice
        self._follows = -mean if trial.follows is None else trial.follows
        self._prepared: dict[int, tuple[Last, Counts]] = {}
        self.author: schema.Author | None = None  # a live class says who it is, and not the page
        self.is_anothers: Callable[[str], bool] = lambda id: False  # a classmate has that tally
        super().__init__(workspace, "experiment", id or id_for(trial.title))

    @property
    def tally(self) -> dict[Any, int]:
        """How often each outcome has come up."""
        return self.trial.for_code(self._tally.counts)

    @property
    def code(self) -> str:
        return codes.encode(self.trial, self._tally)

    @property
    def exact(self) -> Distribution:
        return self.trial.exact

    @property
    def kept(self) -> Tally:
        return self._tally

    @kept.setter
    def kept(self, tally: Tally) -> None:
        counts = Counter(regrouped(tally.counts, self.trial.renamed))
        self._tally = tally._replace(counts=counts)
        self._long_run = LongRun.ending_at(self.trial, counts, self._long_run.steps)

    def copy(self, workspace: Workspace, id: str | None = None) -> "Experiment":
        """The same experiment, for another student."""
        return type(self)(workspace, self.trial, self.with_mean, id or self.id)

    def _forget(self) -> None:
        self._tally, self._is_revealed = Tally.fresh(), False
        self._long_run = LongRun()
        self._earlier: list[tuple[Tally, LongRun]] = []
        self._last = schema.LastTrial()
        self._shown: Last | None = None  # the trial that the device shows

    def _view(self, common: schema.BlockFrame) -> schema.ExperimentFrame:
        trial, tally = self.trial, self._tally
        exact = (
            exact_series(trial, self.with_mean) if self._shows_answer(self._is_revealed) else None
        )
        return {
            **common,
            "kind": "experiment",
            "title": trial.caption,
            "columns": trial.columns,
            "grouped": trial.is_grouped,
            "example": joined((trial.columns * 3)[:3], ", "),
            "values": [] if trial.is_grouped else list(map(str, trial.outcomes)),
            "series": [counted_series(trial, tr("You"), tally.counts, self.with_mean)],
            "exact": exact,
            "estimated": bool(trial.exact.trials),
            "binned": trial.is_binned,
            "last": self._last,
            "device": self._device_view(),
            "long_run": self._long_run_view(exact),
            "undo": bool(self._earlier),
            "student": tally.id if tally.trials else "",
            "name": tally.name,
            "alias": tally._replace(name="").known_as if tally.trials else "",
            "code": self.code if tally.trials else "",
            "mystery": None,
        }

    def _device_view(self) -> schema.DeviceView:
        trial, last = self.trial, self._shown
        pieces, more = device_art.pieces(trial, last)
        return {
            "kind": trial.device.kind,
            "size": trial.device.size,
            "stand": device_art.stand(trial),
            "pieces": pieces,
            "more": more,
            "angle": device_art.angle(trial.device, last, self._tally.trials),
        }

    def _long_run_view(self, exact: schema.ExactSeries | None) -> schema.LongRunView:
        trial, counts = self.trial, self._tally.counts
        has_mean = trial.has_numbers and not (counts and trial.mean_of(counts) is None)
        column = self._follows if has_mean else max(self._follows, 0)
        truth = exact and (trial.mean if column < 0 else exact["shares"][column])
        return {
            "column": column,
            "has_mean": has_mean,
            "is_open": trial.follows is not None,
            "line": self._long_run.line(None if column < 0 else column),
            "exact": truth if isinstance(truth, float) else None,
        }

    def _fields(self) -> ExperimentRecord:
        if not (self._tally.trials or self._tally.name or self._earlier):
            return {"code": ""}
        return {"code": self.code, "long_run": self._long_run.steps}

    def _restore(self, fields: Mapping[str, object]) -> None:
        record = validated(fields, ExperimentRecord)
        tally = codes.decode(self.trial, record["code"]) if record["code"] else Tally.fresh()
        self._long_run = LongRun.ending_at(self.trial, tally.counts, record.get("long_run", ()))
        self._tally, self._last, self._shown = tally, {}, None
        self._earlier = []  # undoing a step of this tab's would also drop another tab's since

    def sheets(self) -> dict[str, list[list[Any]]]:
        rows = rows_of(self.trial, self._tally.known_as, self._tally.counts)
        return {"results": rows if self._tally.trials else []}

    def _sign(self, claimed: schema.Author | None) -> None:
        """Give a new tally the id and name that the student has in their other tallies."""
        if self._tally.trials or self._earlier:
            return
        if self.author:
            self._tally = self._tally._replace(id=self.author.id, name=self.author.name)
        elif claimed:
            if not re.fullmatch("[0-9a-f]{8}", claimed.id):
                raise BadMessage
            name = self._tally.name or checked_name(claimed.name)
            self._tally = self._tally._replace(id=claimed.id, name=name)

    def _become(self, tally: Tally, last: schema.LastTrial, added: Sequence[Outcome] = ()) -> None:
        """Move to a tally, which either has had some trials `added` or begins a new long run."""
        if tally.trials > MAX_TRIALS:
            raise SetupError(tr("A tally holds at most {limit:,} trials.", limit=MAX_TRIALS))
        self._earlier = [*self._earlier[-UNDOS:], (self._tally, self._long_run)]
        self._tally, self._last, self._shown = tally, last, None
        run, trial = self._long_run, self.trial
        self._long_run = run.then(trial, added) if added else LongRun.ending_at(trial, tally.counts)

    def _add(
        self, outcomes: list[Outcome], author: schema.Author | None, last: schema.LastTrial
    ) -> None:
        self._sign(author)
        columns = map(self.trial.column_of, outcomes[-STREAM:])
        last["stream"] = [column for column in columns if column is not None]
        counts = self._tally.counts + Counter(outcomes)
        self._become(self._tally._replace(counts=counts), last, outcomes)

    @on(schema.Run, *LEARNERS)
    def _on_run(self, client: Client, request: schema.Run) -> None:
        if request.count not in RUNS:
            raise BadMessage
        ready = self._prepared.pop(request.count, None)
        self.add_run(*ready or self.trial.run(request.count, self._rng), request.student)

    def prepare(self) -> None:
        self._prepared[RUNS[-1]] = self.trial.run(RUNS[-1], self._rng)

    def add_run(self, last: Last, counts: Counts, author: schema.Author | None = None) -> None:
        """Add these trials to the tally, and show the last of them."""
        count, number = counts.total(), last.number
        gave = self.trial.written(last.outcome) if number is None else rounded(number)
        words = (
            tr("The last of {count:,} gave: {gave}", count=count, gave=gave)
            if count > 1
            else tr("That gave: {gave}", gave=gave)
        )
        story = ["…", *last.story[-STORY_LINES:]] if len(last.story) > STORY_LINES else last.story
        # The trials are independent, so any order of them is as likely as the one that they had.
        earlier = list((counts - Counter([last.outcome])).elements())
        Random(repr(counts)).shuffle(earlier)
        self._add([*earlier, last.outcome], author, {"words": words, "story": [*story]})
        if self.trial.dice and not self.trial.dice.ordered:  # or they would always land sorted
            last = last._replace(pieces=tuple(Random().sample(last.pieces, len(last.pieces))))
        self._shown = last

    @on(schema.Real, *LEARNERS)
    def _on_real(self, client: Client, request: schema.Real) -> Reply:
        outcomes = self.trial.typed(request.text)
        names = listed(map(self.trial.written, outcomes))
        words = tr("Added {count:trial}: {names}", count=len(outcomes), names=names)
        self._add(outcomes, request.student, {"words": words})
        return Reply(accepted=True)

    @on(schema.Undo, *LEARNERS)
    def _on_undo(self, client: Client, request: schema.Undo) -> None:
        if self._earlier:
            self._tally, self._long_run = self._earlier.pop()
            self._last, self._shown = {"words": tr("Undone.")}, None

    @on(schema.Follow, *LEARNERS)
    def _on_follow(self, client: Client, request: schema.Follow) -> None:
        if not -1 <= request.column < len(self.trial.columns):
            raise BadMessage
        self._follows = request.column

    @on(schema.Again, *LEARNERS)
    def _on_again(self, client: Client, request: schema.Again) -> None:
        self._sign(None)
        words = tr("The tally is empty. Undo brings it back.")
        self._become(self._tally._replace(counts=Counter()), {"words": words})

    def must_be_open(self) -> None:
        """Refuse, if the exact answer is still a secret."""

    @on(schema.Reveal, *LEARNERS)
    def _on_reveal(self, client: Client, request: schema.Reveal) -> None:
        self.must_be_open()
        self._must_be_free()
        self._is_revealed = request.shown

    @on(schema.Name, *LEARNERS)
    def _on_name(self, client: Client, request: schema.Name) -> None:
        if self.author:
            raise BadMessage
        self._tally = self._tally._replace(name=checked_name(request.name))

    @on(schema.Code, *LEARNERS)
    def _on_code(self, client: Client, request: schema.Code) -> Reply:
        tally = codes.decode(self.trial, request.text)
        if self.is_anothers(tally.id):
            raise SetupError(
                tr("Another student here has that code. If that is you, tell your teacher.")
            )
        words = tr("Brought back {name}'s {count:trial}.", name=tally.known_as, count=tally.trials)
        self._become(tally, {"words": words})
        return Reply(accepted=True)

    @on(schema.Csv, *LEARNERS)
    def _on_csv(self, client: Client, request: schema.Csv) -> Reply:
        rows = [[WORDS[heading] for heading in exports.RESULTS], *self.sheets()["results"]]
        return Reply(
            file=download("my-tally.csv", exports.csv_file(localised(rows, client.language)))
        )


class MysteryDie(Experiment):
    """The page learns its bias only when the student has given a verdict."""

    def _forget(self) -> None:
        super()._forget()
        self._verdict = ""

    @property
    def release(self) -> Release:
        """A verdict earns the answer."""
        return "free" if self._verdict and not self.is_teachers else self.teachers_release()

    @property
    def replies(self) -> list[str]:
        return [self._verdict] if self._verdict else []

    @property
    def has_shown_answer(self) -> bool:
        return bool(self._verdict)

    def marked(self, reply: str) -> MarkedReply:
        verdict = "right" if reply == self._true_verdict else "wrong"
        return MarkedReply(self.trial.title, reply, verdict)

    @property
    def _verdicts(self) -> list[str]:
        return [FAIR, *(tr("It favours {face}", face=face) for face in self.exact)]

    def _view(self, common: schema.BlockFrame) -> schema.ExperimentFrame:
        mystery: schema.Mystery = {
            "choices": [{"value": str(v), "label": v} for v in self._verdicts],
            "given": str(self._verdict),
            "words": self._truth(),
        }
        return {**super()._view(common), "mystery": mystery}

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

    def _fields(self) -> MysteryRecord:
        return {**super()._fields(), "verdict": self._verdict}

    def _restore(self, fields: Mapping[str, object]) -> None:
        verdict = validated(fields, MysteryRecord)["verdict"]
        super()._restore(fields)
        self._verdict = verdict if verdict in self._verdicts else ""
        self._is_revealed = bool(self._verdict)

    def sheets(self) -> dict[str, list[list[Any]]]:
        said = [self.marked(each) for each in self._verdicts if each in self.replies]
        answers = [[*words, WORDS[verdict], 1] for *words, verdict in said]
        return super().sheets() | {"answers": answers}

    def must_be_open(self) -> None:
        if not self._verdict and self.release != "shown":
            raise SetupError(
                tr(
                    "That would give it away. Give a verdict on {title} first.",
                    title=self.trial.caption,
                )
            )

    @on(schema.Verdict, *LEARNERS)
    def _on_verdict(self, client: Client, request: schema.Verdict) -> None:
        if (verdict := request.text) not in self._verdicts:
            raise BadMessage
        self._verdict, self._is_revealed = self._verdict or verdict, True
