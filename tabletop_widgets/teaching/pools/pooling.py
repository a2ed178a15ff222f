"""A class's results for one experiment. A pool is a value, so that any change can be undone."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from secrets import token_hex
from typing import Any, NamedTuple

from tabletop_widgets.i18n import tr
from tabletop_widgets.teaching.experiments.trials import Counts, Trial, in_order
from tabletop_widgets.teaching.files.exports import RESULTS

from .codes import Tally, comparable

MAX_STUDENTS = 500
MAX_TALLIES = 4 * MAX_STUDENTS  # with those that later ones have replaced
FULL = tr("{name} is left out: the limit is {limit:student}.")


class Entry(NamedTuple):
    tally: Tally
    student: str  # entries that may be one student's share this, and the teacher picks among them
    is_counted: bool = True


@dataclass(frozen=True)
class Pooled:
    entries: tuple[Entry, ...] = ()
    undecided: frozenset[str] = frozenset()  # students whose clash the teacher has yet to look at
    left_out: frozenset[str] = frozenset()  # in a live class, students whose tallies do not count

    @cached_property
    def students(self) -> list[Tally]:
        return [entry.tally for entry in self.entries if entry.is_counted]

    @property
    def counts(self) -> Counts:
        total: Counts = Counter()
        for student in self.students:
            total.update(student.counts)
        return +total

    @cached_property
    def names(self) -> list[str]:
        """A different one for each student."""
        names: dict[str, None] = {}
        uses: Counter[str] = Counter()
        for student in self.students:
            name = student.known_as
            while name in names:
                uses[student.known_as] += 1
                name = tr("{name} ({n})", name=student.known_as, n=uses[student.known_as] + 1)
            names[name] = None
        return list(names)

    def clashes(self) -> dict[str, list[tuple[int, Entry]]]:
        """For each undecided student, their entries in the order that they came."""
        found: dict[str, list[tuple[int, Entry]]] = {}
        for place, entry in enumerate(self.entries):
            if entry.student in self.undecided:
                found.setdefault(entry.student, []).append((place, entry))
        return {student: entries for student, entries in found.items() if len(entries) > 1}

    def counting(self, place: int, is_counted: bool) -> "Pooled":
        entries = list(self.entries)
        entries[place] = entries[place]._replace(is_counted=is_counted)
        return replace(self, entries=tuple(entries))

    def without(self, name: str) -> "Pooled":
        gone = self.students[self.names.index(name)]
        return replace(self, entries=tuple(e for e in self.entries if e.tally is not gone))

    def adding(self, tallies: list[Tally]) -> tuple["Pooled", list[str]]:
        """The larger pool, and sentences that say what became of each tally."""
        adder = _Adder(self, tallies)
        notes = [
            tr(note, name=t.known_as, limit=MAX_STUDENTS) for t in tallies if (note := adder.add(t))
        ]
        pool = replace(self, entries=tuple(adder.entries), undecided=self.undecided | adder.clashes)
        added = tr("Added {count:student}.", count=len(pool.students) - len(self.students))
        return pool, [added, *dict.fromkeys(notes)]

    def rows(self, trial: Trial) -> list[list[Any]]:
        """As a class file."""
        pairs = zip(self.names, self.students)
        return [RESULTS, *(row for name, s in pairs for row in rows_of(trial, name, s.counts))]


class _Adder:
    def __init__(self, pool: Pooled, coming: Iterable[Tally]) -> None:
        self.entries, self.clashes = list(pool.entries), set[str]()
        self._earlier, self._room = len(pool.entries), MAX_STUDENTS - len(pool.students)
        # An export tells namesakes apart as "Ann (2)", and a class file has no ids.
        named = [
            *zip(pool.names, pool.students),
            *((e.tally.known_as, e.tally) for e in pool.entries),
        ]
        self._known = {_mark(name, tally) for name, tally in named}
        self._known_without_id = {_mark(name, tally) for name, tally in named if not tally.id}
        self._is_correction = any(_mark(t.known_as, t) in self._known for t in coming)

    def add(self, tally: Tally) -> str:
        """Returns the template of what the teacher should know, if anything."""
        if not tally.trials:
            return tr("{name} has no trials yet.")
        if len(self.entries) >= MAX_TALLIES or (self._room <= 0 and not (tally.id or tally.name)):
            return FULL
        kin = [place for place, entry in enumerate(self.entries) if _may_be_one(entry.tally, tally)]
        same = [place for place in kin if tally.id and self.entries[place].tally.id == tally.id]
        known = self._known_without_id if tally.id else self._known
        if _mark(tally.known_as, tally) in known or self._has(same, tally):
            return tr("{name} was given more than once, and counts once.")
        replaced = [p for p in same or self._corrected(kin, tally) if self.entries[p].is_counted]
        if not replaced and self._room <= 0:
            return FULL
        for place in replaced:
            self.entries[place] = self.entries[place]._replace(is_counted=False)
        student = self.entries[(same or kin)[0]].student if kin else token_hex(4)
        self.entries.append(Entry(tally, student))
        self._room += len(replaced) - 1
        self.clashes |= {student} if kin else set()
        return ""

    def _has(self, places: list[int], tally: Tally) -> bool:
        return any(self.entries[place].tally.counts == tally.counts for place in places)

    def _corrected(self, kin: list[int], tally: Tally) -> list[int]:
        """With no id to tell, a namesake is the same student if tallies or sheets overlap."""
        entries = [(p, self.entries[p]) for p in kin if p < self._earlier]
        olds = [(p, e.tally) for p, e in entries if e.is_counted and not (e.tally.id and tally.id)]
        return [
            place
            for place, old in olds
            if self._is_correction or old.counts < tally.counts or old.counts > tally.counts
        ][:1]


def _mark(name: str, tally: Tally) -> tuple[str, frozenset[Any]]:
    return comparable(name), frozenset(tally.counts.items())


def _may_be_one(a: Tally, b: Tally) -> bool:
    if a.id and a.id == b.id:
        return True
    return bool(a.name or b.name) and comparable(a.known_as) == comparable(b.known_as)


def rows_of(trial: Trial, name: str, counts: Counts) -> list[list[Any]]:
    outcomes = in_order(counts) if trial.is_grouped and not trial.is_binned else trial.outcomes
    return [[name, trial.title, outcome, counts[outcome]] for outcome in outcomes]
