"""The pools of a live class. They fill by themselves, and only the teacher's can be edited."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from tabletop_widgets.i18n import tr, translated
from tabletop_widgets.session.blocks import Experiment, Pool, schema
from tabletop_widgets.session.blocks.charts import counted_series
from tabletop_widgets.session.blocks.records import PoolRecord
from tabletop_widgets.session.protocol import Client, on
from tabletop_widgets.session.roster import Roster
from tabletop_widgets.teaching.pools.codes import Tally
from tabletop_widgets.teaching.pools.pooling import Entry, Pooled

from .learner import Learner


class ClassSeries(NamedTuple):
    """What students see of a pool."""

    tally: dict[Any, int]
    whole: schema.Series
    students: list[tuple[str, schema.Series]]  # each with its tally's id


def class_pool(roster: Roster[Learner], key: str, teachers: Pooled) -> Pooled:
    """The students' tallies in an experiment, and the teacher's codes and files.

    A code is not counted beside the student whose it is, since their tally is newer.
    """
    live, here = [], set[str]()
    for student in roster.members:
        if (stored := student.work.tallies.get(key)) and student.tally_id not in teachers.left_out:
            tally = Tally(stored[0], student.name, Counter(dict(stored[2])))
            live.append(Entry(tally, student.tally_id))
            here |= student.work.ids(key)
    added = (entry for entry in teachers.entries if entry.is_counted)
    return Pooled((*live, *(entry for entry in added if entry.tally.id not in here)))


def _anonymous(pooled: Pooled) -> Pooled:
    return Pooled(tuple(e._replace(tally=e.tally._replace(name="")) for e in pooled.entries))


class TeachersPool(Pool):
    """The students who are in the room, with any codes and files that the teacher has added."""

    def __init__(
        self, experiment: Experiment, id: str, roster: Roster[Learner], hides: Callable[[], bool]
    ) -> None:
        self._roster, self._hides_names = roster, hides
        super().__init__(experiment.workspace, experiment, id)
        del self.handlers[schema.Again.type()]  # the tallies are the students' own

    @property
    def whole(self) -> Pooled:
        return class_pool(self._roster, self.experiment.key, self._class)

    @property
    def pooled(self) -> Pooled:
        return _anonymous(self.whole) if self._hides_names() else self.whole

    def for_students(self) -> ClassSeries:
        pooled, trial, mean = _anonymous(self.whole), self.trial, self.experiment.with_mean
        named = zip(pooled.names, pooled.students)
        students = [(t.id, counted_series(trial, name, t.counts, mean)) for name, t in named]
        whole = counted_series(trial, tr("Class"), pooled.counts, mean)
        return ClassSeries(trial.for_code(pooled.counts), whole, students)

    def count_again(self, student: str) -> bool:
        """Count a student who has started again. Returns whether they had been left out."""
        left_out = self._class.left_out
        self._class = replace(self._class, left_out=left_out - {student})
        return student in left_out

    def _adding(self, pooled: Pooled, tallies: list[Tally]) -> tuple[Pooled, list[str]]:
        """Leave out the codes of those in the room, and their rows in the class's own download."""
        fresh, notes = [], []
        for tally in tallies:
            alone = replace(pooled, entries=(Entry(tally, tally.id),))
            *live, last = class_pool(self._roster, self.experiment.key, alone).students
            rows = [(each.name, each.counts) for each in live]
            if last is tally and (tally.id or (tally.name, tally.counts) not in rows):
                fresh.append(tally)
            else:
                notes.append(
                    tr("{name} was given more than once, and counts once.", name=tally.known_as)
                )
        pooled, added = pooled.adding(fresh)
        return pooled, added + notes

    def _view(self, common: schema.BlockFrame) -> schema.PoolFrame:
        view = super()._view(common)
        return {**view, "live": "teacher", "notes": [] if self._hides_names() else view["notes"]}

    def _fields(self) -> PoolRecord:
        return {**super()._fields(), "left_out": sorted(self._class.left_out)}

    @on(schema.Remove, "host")
    def _on_remove(self, client: Client, request: schema.Remove) -> None:
        for name, entry in zip(self.pooled.names, self.whole.entries):
            if translated(name) == request.name:
                entries = tuple(e for e in self._class.entries if e.tally != entry.tally)
                left_out = self._class.left_out | {entry.student}
                notes: list[str] = [tr("Removed {name}. Undo brings them back.", name=name)]
                self._become(replace(self._class, entries=entries, left_out=left_out), notes)


class StudentsPool(Pool):
    """The class under aliases, beside the student's own simulation."""

    def __init__(self, experiment: Experiment, id: str, shared: Callable[[], ClassSeries]) -> None:
        self._shared = shared
        super().__init__(experiment.workspace, experiment, id)
        del self.handlers[schema.Keep.type()]  # the class's results come from the room

    @property
    def tally(self) -> dict[Any, int]:
        return self._shared().tally

    def _view(self, common: schema.BlockFrame) -> schema.PoolFrame:
        own, shared, mine = super()._view(common), self._shared(), self.experiment.kept.id
        students: list[schema.Series] = [
            {**row, "name": tr("You")} if id == mine else row for id, row in shared.students
        ]
        series = [shared.whole, own["series"][1]]
        return {**own, "series": series, "students": students, "live": "student"}
