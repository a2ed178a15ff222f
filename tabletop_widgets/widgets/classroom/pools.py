"""The pool: each student beside the class, a simulation and the exact answer."""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Any, get_args

from ...classroom import codes, exports
from ...classroom.codes import Tally
from ...classroom.layout import Shape
from ...classroom.pooling import MAX_STUDENTS, MAX_TALLIES, Entry, Pooled
from ...classroom.trials import Counts, in_order
from ...classroom.uploads import Upload, pasted
from ...decoding import CODE_PAGES
from ...engine import SetupError
from ...engine.errors import quoted
from ..base import Reply
from ..messages import BadMessage, field, item
from .charts import counted_series, exact_series
from .experiments import Experiment
from .kept import UNDOS, Kept, download

SIMULATED = 10_000  # trials, at each press
MAX_NOTES = 200
MAX_UPLOADS = 60  # that wait to be added


class Pool(Kept):
    """Read the class's `tally`."""

    _is_students_work = False

    def __init__(self, experiment: Experiment) -> None:
        self._experiment, self._trial, self._rng = experiment, experiment._trial, Random()
        super().__init__("pool", self._trial.title)

    @property
    def tally(self) -> dict[Any, int]:
        """How often each outcome has come up, in the whole class."""
        return in_order(self._class.counts)

    def __repr__(self) -> str:
        title = self._trial.title if hasattr(self, "_trial") else ""
        return f"<The class's results: {title}. Run this cell to pool them.>"

    def _forget(self) -> None:
        self._class, self._is_revealed = Pooled(), False
        self._simulated: Counts = Counter()
        self._notes: list[str] = []
        self._uploads: list[Upload] = []
        self._earlier: list[tuple[Pooled, Counts]] = []

    def _view(self) -> dict[str, Any]:
        trial, pooled, mean = self._trial, self._class, self._experiment._with_mean
        groups = ("Class", pooled.counts), ("Simulation", self._simulated)
        students = zip(pooled.names, pooled.students)
        return {
            "title": trial.title,
            "columns": trial.columns,
            "series": [counted_series(trial, name, counts, mean) for name, counts in groups],
            "students": [counted_series(trial, name, s.counts, mean) for name, s in students],
            "exact": exact_series(trial, mean) if self._is_revealed else None,
            "estimated": bool(trial.exact.trials),
            "notes": _cut_short(self._notes),
            "undo": bool(self._earlier),
            "clashes": [
                [self._row(e.tally, place, e.is_counted) for place, e in entries]
                for entries in pooled.clashes().values()
            ],
            "uploads": list(map(self._preview, self._uploads)),
        }

    def _row(self, tally: Tally, place: int, is_ticked: bool) -> dict[str, Any]:
        series = counted_series(self._trial, tally.known_as, tally.counts, False)
        return series | {"place": place, "ticked": is_ticked}

    def _preview(self, upload: Upload) -> dict[str, Any]:
        rows = enumerate(zip(upload.tallies, upload.ticked))
        encoding = upload.encoding or upload.guess
        return {
            "name": upload.name,
            "notes": _cut_short([*filter(None, [upload.refusal]), *upload.notes]),
            "rows": [self._row(tally, place, is_ticked) for place, (tally, is_ticked) in rows],
            "shape": upload.shape or upload.read_as or ("" if upload.refusal else None),
            "encoding": encoding,
            "encodings": CODE_PAGES if encoding or "encoding" in upload.refusal else {},
        }

    def _record(self) -> dict[str, Any]:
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

    def _restore(self, record: dict[str, Any]) -> None:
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
        trial = self._trial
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

    def _on_undo_message(self, message: Any) -> None:
        if self._earlier:
            (self._class, self._simulated), self._notes = self._earlier.pop(), ["Undone."]

    def _on_paste_message(self, message: Any) -> Reply:
        tallies, faults = pasted(self._trial, field(message, "text", str))
        pooled, notes = self._class.adding(tallies)
        self._become(pooled, notes + faults)
        return {"accepted": True}

    def _on_mine_message(self, message: Any) -> None:
        self._become(*self._class.adding([codes.decode(self._trial, self._experiment.code)]))

    def _on_file_message(self, message: Any) -> None:
        """Each of several files comes in a message of its own, and a bad one stops no other."""
        if len(message["buffers"]) != 1:
            raise BadMessage
        if len(self._uploads) >= MAX_UPLOADS:
            raise SetupError(f"At most {MAX_UPLOADS} files can wait. Add those first.")
        name, raw = field(message, "name", str)[:200], bytes(message["buffers"][0])
        self._uploads.append(Upload(self._trial, name, raw))

    def _on_reread_message(self, message: Any) -> None:
        place, shape = item(message, "upload", self._uploads), message.get("shape") or None
        encoding = message.get("encoding") or None
        if shape not in (None, *get_args(Shape)) or encoding not in (None, *CODE_PAGES):
            raise BadMessage
        self._uploads[place] = replace(self._uploads[place], shape=shape, encoding=encoding)

    def _on_tick_message(self, message: Any) -> None:
        ticked = self._uploads[item(message, "upload", self._uploads)].ticked
        ticked[item(message, "place", ticked)] = field(message, "ticked", bool)

    def _on_add_message(self, message: Any) -> None:
        pooled, notes = self._class, []
        for upload in filter(lambda upload: upload.chosen, self._uploads):
            pooled, (added, *rest) = pooled.adding(upload.chosen)
            notes += [f"{quoted(upload.name)}: {added}", *rest]
        notes += [
            f"{quoted(u.name)}: Nothing was added. {u.refusal}" for u in self._uploads if u.refusal
        ]
        if self._uploads:
            self._become(pooled, notes)
        self._uploads = []

    def _on_cancel_message(self, message: Any) -> None:
        self._uploads = []

    def _on_choose_message(self, message: Any) -> None:
        place, is_counted = (
            item(message, "place", self._class.entries),
            field(message, "ticked", bool),
        )
        if is_counted and len(self._class.students) >= MAX_STUDENTS:
            raise SetupError(f"The limit is {MAX_STUDENTS} students.")
        self._become(self._class.counting(place, is_counted), self._notes)

    def _on_decided_message(self, message: Any) -> None:
        self._become(replace(self._class, undecided=frozenset()), [])

    def _on_remove_message(self, message: Any) -> None:
        if (name := field(message, "name", str)) in self._class.names:
            self._become(self._class.without(name), [f"Removed {name}. Undo brings them back."])

    def _on_again_message(self, message: Any) -> None:
        earlier = [*self._earlier[-UNDOS:], (self._class, self._simulated)]
        self._forget()
        self._earlier, self._notes = earlier, ["The pool is empty. Undo brings it back."]

    def _on_simulate_message(self, message: Any) -> None:
        self._experiment._must_be_open()
        self._simulated = self._simulated + self._trial.many(SIMULATED, self._rng)

    def _on_reveal_message(self, message: Any) -> None:
        self._experiment._must_be_open()
        self._is_revealed = field(message, "shown", bool)

    def _on_csv_message(self, message: Any) -> Reply:
        return download("class.csv", exports.csv_file(self._class.rows(self._trial)))

    def _on_xlsx_message(self, message: Any) -> Reply:
        return download("class.xlsx", exports.xlsx_file({"results": self._class.rows(self._trial)}))


def _cut_short(notes: list[str]) -> list[str]:
    extra = len(notes) - MAX_NOTES
    return notes[:MAX_NOTES] + [f"There are {extra:,} more notes."] * (extra > 0)


def pool(experiment: Experiment) -> Pool:
    """Gather a class's results for an experiment, from pasted codes or uploaded files.

    >>> tw.pool(tw.experiment("One die", tw.Dice(1))).tally
    {}
    """
    if not isinstance(experiment, Experiment):
        raise SetupError(f"A pool needs a tw.experiment, not {quoted(experiment)}.")
    return Pool(experiment)
