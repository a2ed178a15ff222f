"""A class's results for one experiment, gathered from result codes and class files."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..engine import SetupError, counted
from ..engine.errors import listed, quoted
from . import codes
from .codes import Tally
from .exports import RESULTS
from .grids import FileError, grids_of, text_of
from .results import Entry, entries_of
from .trials import Counts, Trial

MAX_STUDENTS = 500


class Pooled:
    """Each `add` returns sentences that say what became of everything that it was given."""

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.students: list[Tally] = []

    @property
    def counts(self) -> Counts:
        return sum((student.counts for student in self.students), Counter())

    @property
    def names(self) -> list[str]:
        """A different one for each student."""
        names: dict[str, None] = {}
        for student in self.students:
            spares = (f"{student.known_as} ({n})" for n in range(2, MAX_STUDENTS + 2))
            names[next(name for name in (student.known_as, *spares) if name not in names)] = None
        return list(names)

    def add_text(self, text: str) -> list[str]:
        if not (found := list(codes.find(self.trial, text))):
            raise SetupError(f"There is no result code in that. One starts TW{codes.VERSION}.")
        faults = [str(each) for each in found if not isinstance(each, Tally)]
        return self.add([each for each in found if isinstance(each, Tally)]) + faults

    def add_file(self, raw: bytes) -> list[str]:
        """A class file; or a saved chat or a form's replies, with codes in it."""
        grids = grids_of(raw) if raw.startswith((b"PK", b"\xd0\xcf")) else None
        rows = [row for grid in (grids or {}).values() for row in grid]
        text = "\n".join(" | ".join(row.cells) for row in rows) if grids else text_of(raw)
        if codes.has_code(text):
            return self.add_text(text)
        notes: list[str] = []
        entries = entries_of(grids := grids or grids_of(raw), notes.append)
        return self.add(list(self._tallies(self._ours(entries, [*grids], notes)))) + notes

    def add(self, tallies: list[Tally]) -> list[str]:
        # Two rows of one file are two students, however alike.
        earlier, before = list(enumerate(self.names)), len(self.students)
        notes = [f"{t.known_as} {note}." for t in tallies if (note := self._add(t, earlier))]
        return [f"Added {counted(len(self.students) - before, 'student')}.", *dict.fromkeys(notes)]

    def _add(self, tally: Tally, earlier: list[tuple[int, str]]) -> str:
        """Returns what the teacher should know, if anything."""
        if not tally.trials:
            return "has no trials yet"
        # A class file has no ids, so there only a name can tell.
        named = [i for i, name in earlier if tally.known_as in (name, self.students[i].known_as)]
        namesakes = [i for i in named if not (tally.id and self.students[i].id)]
        same = [i for i, other in enumerate(self.students) if tally.id and tally.id == other.id]
        if any(self.students[i].counts == tally.counts for i in same or namesakes):
            return "was given more than once, and counts once"
        for index in same or namesakes:
            counts = self.students[index].counts
            if same or counts < tally.counts or counts > tally.counts:  # one went on from the other
                self.students[index] = max(tally, self.students[index], key=lambda s: s.trials)
                return f"has two tallies; the larger, of {self.students[index].trials:,}, counts"
        if len(self.students) == MAX_STUDENTS:
            return f"is left out: the limit is {MAX_STUDENTS} students"
        self.students.append(tally)
        return "is here twice. If that is one student, remove a row" if namesakes else ""

    def _ours(self, entries: list[Entry], sheets: list[str], notes: list[str]) -> list[Entry]:
        """Sheets may be named for classes, unless one is named for this experiment."""
        titles, own = dict.fromkeys(e.experiment for e in entries), self.trial.title.casefold()
        classes = [] if own in map(str.casefold, sheets) else sheets
        others = [t for t in titles if t.casefold() not in ("", own) and t not in classes]
        if others:
            notes.append(
                f"Results of another experiment are left out: {listed(map(quoted, others))}."
            )
        return [entry for entry in entries if entry.experiment not in others]

    def _tallies(self, entries: list[Entry]) -> Iterator[Tally]:
        """When a name meets an outcome again, that is another student of the same name."""
        students: dict[str, list[Counts]] = {}
        for name, _, label, count in entries:
            try:
                outcome = self.trial.read(label)
            except SetupError as error:
                if not count:  # a column that nobody could fill, such as a sum of 1
                    continue
                raise FileError(str(error)) from None
            namesakes = students.setdefault(name, [Counter()])
            if outcome in namesakes[-1]:
                namesakes.append(Counter())
            namesakes[-1][outcome] = count
        for name, namesakes in students.items():
            yield from (Tally("", name, +counts) for counts in namesakes)

    def rows(self) -> list[list[Any]]:
        """As a class file."""
        pairs = zip(self.names, self.students)
        return [RESULTS, *(row for name, s in pairs for row in rows_of(self.trial, name, s.counts))]


def rows_of(trial: Trial, name: str, counts: Counts) -> list[list[Any]]:
    outcomes = sorted(counts) if trial.is_grouped else trial.outcomes
    return [[name, trial.title, outcome, counts[outcome]] for outcome in outcomes]
