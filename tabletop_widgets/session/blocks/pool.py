"""The pool: each student beside the class, a simulation and the exact answer."""

from collections import Counter
from collections.abc import Mapping, Sized
from dataclasses import replace
from random import Random
from typing import Any

from tabletop_widgets.decoding import CODE_PAGES
from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.match import checked_seed
from tabletop_widgets.i18n import listed, tr, translated
from tabletop_widgets.session.protocol import Client, on
from tabletop_widgets.session.schema import Reply
from tabletop_widgets.session.validation import BadMessage, validated
from tabletop_widgets.teaching.experiments.trials import Counts
from tabletop_widgets.teaching.files import exports
from tabletop_widgets.teaching.pools import codes
from tabletop_widgets.teaching.pools.codes import Tally
from tabletop_widgets.teaching.pools.pooling import MAX_STUDENTS, MAX_TALLIES, Entry, Pooled
from tabletop_widgets.teaching.pools.uploads import Upload, pasted

from . import schema
from .block import LEARNERS, UNDOS, Block, Release, Workspace, download
from .charts import counted_series, exact_series
from .experiment import Experiment
from .records import PoolRecord, StoredCounts, StoredTally, stored_tally

SIMULATED = 10_000  # trials, at each press
MAX_NOTES = 200
MAX_UPLOADS = 60  # that wait to be added


class Pool(Block):
    """Read the class's `tally`."""

    is_students_work = False

    def __init__(self, workspace: Workspace, experiment: Experiment, id: str | None = None) -> None:
        self.experiment, self.trial = experiment, experiment.trial
        self._rng = Random(checked_seed(None))
        self._prepared: Counts | None = None
        super().__init__(workspace, "pool", id or experiment.id)

    @property
    def tally(self) -> dict[Any, int]:
        """How often each outcome has come up, in the whole class."""
        return self.trial.for_code(self.pooled.counts)

    @property
    def whole(self) -> Pooled:
        """The results that count, under their students' names."""
        return self._class

    @property
    def pooled(self) -> Pooled:
        """The results as they are shown."""
        return self.whole

    @property
    def release(self) -> Release:
        return self.experiment.release

    def _forget(self) -> None:
        self._class, self._is_revealed = Pooled(), False
        self._simulated: Counts = Counter()
        self._notes: list[str] = []
        self._uploads: list[Upload] = []
        self._earlier: list[tuple[Pooled, Counts]] = []

    def _view(self, common: schema.BlockFrame) -> schema.PoolFrame:
        trial, pooled, mean = self.trial, self.pooled, self.experiment.with_mean
        groups = (tr("Class"), pooled.counts), (tr("Simulation"), self._simulated)
        students = zip(pooled.names, pooled.students)
        return {
            **common,
            "kind": "pool",
            "title": trial.caption,
            "columns": trial.columns,
            "series": [counted_series(trial, name, counts, mean) for name, counts in groups],
            "students": [counted_series(trial, name, s.counts, mean) for name, s in students],
            "exact": exact_series(trial, mean) if self._shows_answer(self._is_revealed) else None,
            "estimated": bool(trial.exact.trials),
            "binned": trial.is_binned,
            "notes": _cut_short(self._notes),
            "undo": bool(self._earlier),
            "clashes": [
                [self._row(e.tally, place, e.is_counted) for place, e in entries]
                for entries in self._class.clashes().values()
            ],
            "uploads": list(map(self._preview, self._uploads)),
            "live": None,
        }

    def _row(self, tally: Tally, place: int, is_ticked: bool) -> schema.TickedSeries:
        series = counted_series(self.trial, tally.known_as, tally.counts, False)
        return {**series, "place": place, "ticked": is_ticked}

    def _preview(self, upload: Upload) -> schema.Preview:
        rows = enumerate(zip(upload.tallies, upload.ticked))
        encoding = upload.encoding or upload.guess
        return {
            "name": upload.name,
            "notes": _cut_short(
                [*filter(None, [upload.refusal]), *upload.questions, *upload.notes]
            ),
            "rows": [self._row(tally, place, is_ticked) for place, (tally, is_ticked) in rows],
            "shape": upload.shape or upload.read_as or ("" if upload.refusal else None),
            "encoding": encoding,
            "encodings": {**CODE_PAGES} if encoding or upload.is_undecoded else {},
        }

    def _fields(self) -> PoolRecord:
        entries = self._class.entries
        return {
            "students": list(map(stored_tally, self._class.students)),
            "simulated": list(self._simulated.items()),
            "replaced": [stored_tally(entry.tally) for entry in entries if not entry.is_counted],
            "entries": [(entry.student, entry.is_counted) for entry in entries],
            "undecided": sorted(self._class.undecided),
        }

    def _restore(self, fields: Mapping[str, object]) -> None:
        def tallies(stored: list[StoredTally]) -> list[Tally]:
            kept = stored[:MAX_TALLIES]
            return [Tally(bytes.fromhex(id).hex(), name, self._counts(c)) for id, name, c in kept]

        record = validated(fields, PoolRecord)
        lists = {True: tallies(record["students"]), False: tallies(record.get("replaced", []))}
        flags = record.get("entries", [(n, True) for n in range(len(lists[True]))])
        if Counter(counts for _, counts in flags) != Counter({k: len(v) for k, v in lists.items()}):
            raise BadMessage
        entries = tuple(Entry(lists[counts].pop(0), str(whose), counts) for whose, counts in flags)
        self._simulated, self._earlier = self._counts(record["simulated"]), []
        self._class = Pooled(
            entries, frozenset(record.get("undecided", ())), frozenset(record.get("left_out", ()))
        )

    def _counts(self, pairs: StoredCounts) -> Counts:
        trial = self.trial
        counts: Counts = Counter()
        known = {*trial.outcomes, *(trial.columns if trial.is_grouped else ())}
        for stored, count in pairs:
            outcome = trial.renamed(stored)
            is_number = trial.is_numeric and type(outcome) is int
            is_word = not trial.has_numbers and type(outcome) is str
            if not (is_number or is_word or outcome in known) or not 0 <= count < 10**15:
                raise BadMessage
            counts[outcome] += count
        return counts

    def _become(self, pooled: Pooled, notes: list[str]) -> None:
        if pooled != self._class:
            self._earlier = [*self._earlier[-UNDOS:], (self._class, self._simulated)]
        self._class, self._notes = pooled, notes

    def _adding(self, pooled: Pooled, tallies: list[Tally]) -> tuple[Pooled, list[str]]:
        return pooled.adding(tallies)

    @on(schema.Undo, "host")
    def _on_undo(self, client: Client, request: schema.Undo) -> None:
        if self._earlier:
            (self._class, self._simulated), self._notes = self._earlier.pop(), [tr("Undone.")]

    @on(schema.Paste, "host")
    def _on_paste(self, client: Client, request: schema.Paste) -> Reply:
        tallies, faults = pasted(self.trial, request.text)
        pooled, notes = self._adding(self._class, tallies)
        self._become(pooled, notes + faults)
        return Reply(accepted=True)

    @on(schema.Mine, "host")
    def _on_mine(self, client: Client, request: schema.Mine) -> None:
        self._become(*self._class.adding([codes.decode(self.trial, self.experiment.code)]))

    @on(schema.File, "host")
    def _on_file(self, client: Client, request: schema.File) -> None:
        if len(self._uploads) >= MAX_UPLOADS:
            raise SetupError(
                tr("At most {limit} files can wait. Add those first.", limit=MAX_UPLOADS)
            )
        if len(request.buffers) != 1:
            raise BadMessage
        self._uploads.append(Upload(self.trial, request.name[:200], request.buffers[0]))

    @on(schema.Reread, "host")
    def _on_reread(self, client: Client, request: schema.Reread) -> None:
        place = _place(request.upload, self._uploads)
        shape, encoding = request.shape or None, request.encoding or None
        if encoding not in (None, *CODE_PAGES):
            raise BadMessage
        self._uploads[place] = replace(self._uploads[place], shape=shape, encoding=encoding)

    @on(schema.Tick, "host")
    def _on_tick(self, client: Client, request: schema.Tick) -> None:
        ticked = self._uploads[_place(request.upload, self._uploads)].ticked
        ticked[_place(request.place, ticked)] = request.ticked

    @on(schema.Add, "host")
    def _on_add(self, client: Client, request: schema.Add) -> None:
        pooled, notes = self._class, []
        for upload in filter(lambda upload: upload.chosen, self._uploads):
            pooled, (added, *rest) = self._adding(pooled, upload.chosen)
            notes += [tr("{file}: {note}", file=quoted(upload.name), note=added), *rest]
            if upload.left_out:
                notes.append(tr("Left out: {names}.", names=listed(upload.left_out, limit=50)))
        notes += [
            tr("{name}: Nothing was added. {refusal}", name=quoted(u.name), refusal=u.refusal)
            for u in self._uploads
            if u.refusal
        ]
        if self._uploads:
            self._become(pooled, notes)
        self._uploads = []

    @on(schema.Cancel, "host")
    def _on_cancel(self, client: Client, request: schema.Cancel) -> None:
        self._uploads = []

    @on(schema.Choose, "host")
    def _on_choose(self, client: Client, request: schema.Choose) -> None:
        place, is_counted = _place(request.place, self._class.entries), request.ticked
        if is_counted and len(self._class.students) >= MAX_STUDENTS:
            raise SetupError(tr("The limit is {limit} students.", limit=MAX_STUDENTS))
        self._become(self._class.counting(place, is_counted), self._notes)

    @on(schema.Decided, "host")
    def _on_decided(self, client: Client, request: schema.Decided) -> None:
        self._become(replace(self._class, undecided=frozenset()), [])

    @on(schema.Remove, "host")
    def _on_remove(self, client: Client, request: schema.Remove) -> None:
        if name := next((n for n in self._class.names if translated(n) == request.name), None):
            note = tr("Removed {name}. Undo brings them back.", name=name)
            self._become(self._class.without(name), [note])

    @on(schema.Again, "host")
    def _on_again(self, client: Client, request: schema.Again) -> None:
        earlier = [*self._earlier[-UNDOS:], (self._class, self._simulated)]
        self._forget()
        self._earlier, self._notes = earlier, [tr("The pool is empty. Undo brings it back.")]

    @on(schema.Simulate, *LEARNERS)
    def _on_simulate(self, client: Client, request: schema.Simulate) -> None:
        self.experiment.must_be_open()
        ready, self._prepared = self._prepared, None
        self._simulated = self._simulated + (ready or self.trial.many(SIMULATED, self._rng))

    def prepare(self) -> None:
        self._prepared = self.trial.many(SIMULATED, self._rng)

    @on(schema.Reveal, *LEARNERS)
    def _on_reveal(self, client: Client, request: schema.Reveal) -> None:
        self.experiment.must_be_open()
        self._must_be_free()
        self._is_revealed = request.shown

    @on(schema.Csv, "host")
    def _on_csv(self, client: Client, request: schema.Csv) -> Reply:
        return Reply(file=download("class.csv", exports.csv_file(self.whole.rows(self.trial))))

    @on(schema.Xlsx, "host")
    def _on_xlsx(self, client: Client, request: schema.Xlsx) -> Reply:
        workbook = exports.xlsx_file({"results": self.whole.rows(self.trial)})
        return Reply(file=download("class.xlsx", workbook))


def _place(place: int, among: Sized) -> int:
    if place not in range(len(among)):
        raise BadMessage
    return place


def _cut_short(notes: list[str]) -> list[str]:
    if (extra := len(notes) - MAX_NOTES) <= 0:
        return notes
    return [*notes[:MAX_NOTES], tr("There are {extra:,} more notes.", extra=extra)]
