"""The pools of a live class. They fill by themselves, and only the teacher's can be edited."""

from collections.abc import Callable
from dataclasses import replace

from tabletop_widgets.classroom.files import exports
from tabletop_widgets.classroom.pooling import Entry, Pooled
from tabletop_widgets.i18n import tr, translated
from tabletop_widgets.session.classroom import Desk, Experiment, Pool
from tabletop_widgets.session.classroom.block import download
from tabletop_widgets.session.protocol import Client, Json, Reply, field, on


def anonymous(pooled: Pooled) -> Pooled:
    return Pooled(tuple(e._replace(tally=e.tally._replace(name="")) for e in pooled.entries))


class TeachersPool(Pool):
    """The students who are in the room, with any codes and files that the teacher has added."""

    def __init__(
        self,
        desk: Desk,
        experiment: Experiment,
        live: Callable[[], list[Entry]],
        hides_names: Callable[[], bool],
    ) -> None:
        self._live, self._hides_names = live, hides_names
        super().__init__(desk, experiment)

    @property
    def whole(self) -> Pooled:
        """A code that was pasted counts only if its student has nothing newer in the room."""
        added = [entry for entry in self._class.entries if entry.is_counted]
        live = [entry for entry in self._live() if entry.student not in self._class.left_out]
        here = {entry.tally.id for entry in live}
        return Pooled((*live, *(entry for entry in added if entry.tally.id not in here)))

    @property
    def pooled(self) -> Pooled:
        return anonymous(self.whole) if self._hides_names() else self.whole

    def _view(self) -> Json:
        return (
            super()._view() | {"live": "teacher"} | ({"notes": []} if self._hides_names() else {})
        )

    def _record(self) -> Json:
        return super()._record() | {"left_out": sorted(self._class.left_out)}

    def _restore(self, record: Json) -> None:
        left_out = frozenset(map(str, field(record, "left_out", list)))
        super()._restore(record)
        self._class = replace(self._class, left_out=left_out)

    def count_again(self, student: str) -> None:
        """They have started again, so what was wrong with their tally has gone."""
        self._class = replace(self._class, left_out=self._class.left_out - {student})

    @on("remove", "host")
    def _on_remove(self, client: Client, message: Json) -> None:
        pooled, wanted = self.pooled, field(message, "name", str)
        for name, entry in zip(pooled.names, self.whole.entries):
            if translated(name) == wanted:
                entries = tuple(e for e in self._class.entries if e.tally != entry.tally)
                left_out = self._class.left_out | {entry.student}
                notes: list[str] = [tr("Removed {name}. Undo brings them back.", name=name)]
                self._become(replace(self._class, entries=entries, left_out=left_out), notes)

    @on("again")
    def _on_again(self, client: Client, message: Json) -> None:
        """No role may send it: the tallies are the students' own."""

    @on("csv", "host")
    def _on_csv(self, client: Client, message: Json) -> Reply:
        return download("class.csv", exports.csv_file(self.whole.rows(self.trial)))

    @on("xlsx", "host")
    def _on_xlsx(self, client: Client, message: Json) -> Reply:
        return download("class.xlsx", exports.xlsx_file({"results": self.whole.rows(self.trial)}))


class StudentsPool(Pool):
    """The class under aliases, beside the student's own simulation."""

    def __init__(self, desk: Desk, experiment: Experiment, shared: Callable[[], Json]) -> None:
        self._shared = shared
        super().__init__(desk, experiment)

    def _view(self) -> Json:
        own, shared = super()._view(), self._shared()
        mine = self.experiment.kept.id
        students = [
            row | {"name": tr("You")} if id == mine else row for id, row in shared["students"]
        ]
        series = [shared["class"], own["series"][1]]
        return own | {"series": series, "students": students, "live": "student"}

    @on("keep")
    def _keep(self, client: Client, message: Json) -> None:
        """No role may send it: the class's results come from the room."""
