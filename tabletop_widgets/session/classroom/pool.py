"""The pool: each student beside the class, a simulation and the exact answer."""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Any, get_args

from tabletop_widgets.classroom import codes
from tabletop_widgets.classroom.codes import Tally
from tabletop_widgets.classroom.files import exports
from tabletop_widgets.classroom.files.layout import Shape
from tabletop_widgets.classroom.pooling import MAX_STUDENTS, MAX_TALLIES, Entry, Pooled
from tabletop_widgets.classroom.trials import Counts, in_order
from tabletop_widgets.classroom.uploads import Upload, pasted
from tabletop_widgets.decoding import CODE_PAGES
from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.i18n import tr, translated
from tabletop_widgets.session.protocol import (
    BadMessage,
    Client,
    Json,
    Reply,
    buffer_of,
    field,
    item,
    on,
)

from .block import LEARNERS, UNDOS, Block, Desk, Release, download
from .charts import counted_series, exact_series
from .experiment import Experiment

SIMULATED = 10_000  # trials, at each press
MAX_NOTES = 200
MAX_UPLOADS = 60  # that wait to be added


class Pool(Block):
    """Read the class's `tally`."""

    is_students_work = False

    def __init__(self, desk: Desk, experiment: Experiment) -> None:
        self.experiment, self.trial, self._rng = experiment, experiment.trial, Random()
        super().__init__(desk, "pool", self.trial.title)

    @property
    def tally(self) -> dict[Any, int]:
        """How often each outcome has come up, in the whole class."""
        return in_order(self.pooled.counts)

    @property
    def pooled(self) -> Pooled:
        """The results that are shown."""
        return self._class

    @property
    def release(self) -> Release:
        return self.experiment.release

    def _forget(self) -> None:
        self._class, self._is_revealed = Pooled(), False
        self._simulated: Counts = Counter()
        self._notes: list[str] = []
        self._uploads: list[Upload] = []
        self._earlier: list[tuple[Pooled, Counts]] = []

    def _view(self) -> Json:
        trial, pooled, mean = self.trial, self.pooled, self.experiment.with_mean
        groups = (tr("Class"), pooled.counts), (tr("Simulation"), self._simulated)
        students = zip(pooled.names, pooled.students)
        return {
            "title": trial.caption,
            "columns": trial.columns,
            "series": [counted_series(trial, name, counts, mean) for name, counts in groups],
            "students": [counted_series(trial, name, s.counts, mean) for name, s in students],
            "exact": exact_series(trial, mean) if self._shows_answer(self._is_revealed) else None,
            "estimated": bool(trial.exact.trials),
            "notes": _cut_short(self._notes),
            "undo": bool(self._earlier),
            "clashes": [
                [self._row(e.tally, place, e.is_counted) for place, e in entries]
                for entries in self._class.clashes().values()
            ],
            "uploads": list(map(self._preview, self._uploads)),
        }

    def _row(self, tally: Tally, place: int, is_ticked: bool) -> Json:
        series = counted_series(self.trial, tally.known_as, tally.counts, False)
        return series | {"place": place, "ticked": is_ticked}

    def _preview(self, upload: Upload) -> Json:
        rows = enumerate(zip(upload.tallies, upload.ticked))
        encoding = upload.encoding or upload.guess
        return {
            "name": upload.name,
            "notes": _cut_short([*filter(None, [upload.refusal]), *upload.notes]),
            "rows": [self._row(tally, place, is_ticked) for place, (tally, is_ticked) in rows],
            "shape": upload.shape or upload.read_as or ("" if upload.refusal else None),
            "encoding": encoding,
            "encodings": CODE_PAGES if encoding or upload.is_undecoded else {},
        }

    def _record(self) -> Json:
        def stored(tally: Tally) -> list[Any]:
            return [tally.id, tally.name, list(tally.counts.items())]

        entries = self._class.entries
        return {
            "students": list(map(stored, self._class.students)),
            "simulated": list(self._simulated.items()),
            "replaced": [stored(entry.tally) for entry in entries if not entry.is_counted],
            "entries": [[entry.student, entry.is_counted] for entry in entries],
            "undecided": sorted(self._class.undecided),
        }

    def _restore(self, record: Json) -> None:
        def tallies(stored: list[Any]) -> list[Tally]:
            return [Tally(bytes.fromhex(id).hex(), str(n), self._counts(c)) for id, n, c in stored]

        students = tallies(field(record, "students", list)[:MAX_TALLIES])
        record = {
            "replaced": [],
            "undecided": [],
            "entries": [*enumerate([True] * len(students))],
        } | record
        lists = {True: students, False: tallies(field(record, "replaced", list)[:MAX_TALLIES])}
        flags = [(str(student), bool(counts)) for student, counts in field(record, "entries", list)]
        if Counter(counts for _, counts in flags) != Counter({k: len(v) for k, v in lists.items()}):
            raise BadMessage
        entries = tuple(Entry(lists[counts].pop(0), student, counts) for student, counts in flags)
        undecided = frozenset(map(str, field(record, "undecided", list)))
        self._simulated = self._counts(field(record, "simulated", list))
        self._class = Pooled(entries, undecided)

    def _counts(self, pairs: Any) -> Counts:
        trial = self.trial
        kind, groups = int if trial.is_numeric else str, trial.columns if trial.is_grouped else ()
        if not all(
            (type(o) is kind or o in groups) and type(n) is int and 0 <= n < 10**15
            for o, n in pairs
        ):
            raise BadMessage
        return Counter(dict(pairs))

    def _become(self, pooled: Pooled, notes: list[str]) -> None:
        if pooled != self._class:
            self._earlier = [*self._earlier[-UNDOS:], (self._class, self._simulated)]
        self._class, self._notes = pooled, notes

    @on("undo", "host")
    def _on_undo(self, client: Client, message: Json) -> None:
        if self._earlier:
            (self._class, self._simulated), self._notes = self._earlier.pop(), [tr("Undone.")]

    @on("paste", "host")
    def _on_paste(self, client: Client, message: Json) -> Reply:
        tallies, faults = pasted(self.trial, field(message, "text", str))
        pooled, notes = self._class.adding(tallies)
        self._become(pooled, notes + faults)
        return {"accepted": True}

    @on("mine", "host")
    def _on_mine(self, client: Client, message: Json) -> None:
        self._become(*self._class.adding([codes.decode(self.trial, self.experiment.code)]))

    @on("file", "host")
    def _on_file(self, client: Client, message: Json) -> None:
        """Each of several files comes in a message of its own, and a bad one stops no other."""
        if len(self._uploads) >= MAX_UPLOADS:
            raise SetupError(
                tr("At most {limit} files can wait. Add those first.", limit=MAX_UPLOADS)
            )
        name, raw = field(message, "name", str)[:200], buffer_of(message)
        self._uploads.append(Upload(self.trial, name, raw))

    @on("reread", "host")
    def _on_reread(self, client: Client, message: Json) -> None:
        place, shape = item(message, "upload", self._uploads), message.get("shape") or None
        encoding = message.get("encoding") or None
        if shape not in (None, *get_args(Shape)) or encoding not in (None, *CODE_PAGES):
            raise BadMessage
        self._uploads[place] = replace(self._uploads[place], shape=shape, encoding=encoding)

    @on("tick", "host")
    def _on_tick(self, client: Client, message: Json) -> None:
        ticked = self._uploads[item(message, "upload", self._uploads)].ticked
        ticked[item(message, "place", ticked)] = field(message, "ticked", bool)

    @on("add", "host")
    def _on_add(self, client: Client, message: Json) -> None:
        pooled, notes = self._class, []
        for upload in filter(lambda upload: upload.chosen, self._uploads):
            pooled, (added, *rest) = pooled.adding(upload.chosen)
            notes += [tr("{file}: {note}", file=quoted(upload.name), note=added), *rest]
        notes += [
            tr("{name}: Nothing was added. {refusal}", name=quoted(u.name), refusal=u.refusal)
            for u in self._uploads
            if u.refusal
        ]
        if self._uploads:
            self._become(pooled, notes)
        self._uploads = []

    @on("cancel", "host")
    def _on_cancel(self, client: Client, message: Json) -> None:
        self._uploads = []

    @on("choose", "host")
    def _on_choose(self, client: Client, message: Json) -> None:
        place, is_counted = (
            item(message, "place", self._class.entries),
            field(message, "ticked", bool),
        )
        if is_counted and len(self._class.students) >= MAX_STUDENTS:
            raise SetupError(tr("The limit is {limit} students.", limit=MAX_STUDENTS))
        self._become(self._class.counting(place, is_counted), self._notes)

    @on("decided", "host")
    def _on_decided(self, client: Client, message: Json) -> None:
        self._become(replace(self._class, undecided=frozenset()), [])

    @on("remove", "host")
    def _on_remove(self, client: Client, message: Json) -> None:
        for name in [n for n in self._class.names if translated(n) == field(message, "name", str)][
            :1
        ]:
            self._become(
                self._class.without(name), [tr("Removed {name}. Undo brings them back.", name=name)]
            )

    @on("again", "host")
    def _on_again(self, client: Client, message: Json) -> None:
        earlier = [*self._earlier[-UNDOS:], (self._class, self._simulated)]
        self._forget()
        self._earlier, self._notes = earlier, [tr("The pool is empty. Undo brings it back.")]

    @on("simulate", *LEARNERS)
    def _on_simulate(self, client: Client, message: Json) -> None:
        self.experiment.must_be_open()
        self._simulated = self._simulated + self.trial.many(SIMULATED, self._rng)

    @on("reveal", *LEARNERS)
    def _on_reveal(self, client: Client, message: Json) -> None:
        self.experiment.must_be_open()
        self._must_be_free()
        self._is_revealed = field(message, "shown", bool)

    @on("csv", "host")
    def _on_csv(self, client: Client, message: Json) -> Reply:
        return download("class.csv", exports.csv_file(self._class.rows(self.trial)))

    @on("xlsx", "host")
    def _on_xlsx(self, client: Client, message: Json) -> Reply:
        return download("class.xlsx", exports.xlsx_file({"results": self._class.rows(self.trial)}))


def _cut_short(notes: list[str]) -> list[str]:
    extra = len(notes) - MAX_NOTES
    return notes[:MAX_NOTES] + [tr("There are {extra:,} more notes.", extra=extra)] * (extra > 0)
