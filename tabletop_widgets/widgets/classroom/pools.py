"""The pool: each student beside the class, a simulation and the exact answer."""

from collections import Counter
from random import Random
from typing import Any

from ...classroom import codes, exports
from ...classroom.codes import Tally
from ...classroom.pooling import MAX_STUDENTS, Pooled
from ...classroom.trials import Counts
from ...engine import SetupError, TabletopError
from ...engine.errors import quoted
from ..base import Reply
from ..messages import BadMessage, field
from .charts import counted_series, exact_series
from .experiments import Experiment
from .kept import Kept, download

SIMULATED = 10_000  # trials, at each press
MAX_NOTES = 200


class Pool(Kept):
    """Read the class's `tally`."""

    def __init__(self, experiment: Experiment) -> None:
        self._experiment, self._trial, self._rng = experiment, experiment._trial, Random()
        super().__init__("pool", self._trial.title)

    @property
    def tally(self) -> dict[Any, int]:
        """How often each outcome has come up, in the whole class."""
        return dict(sorted(self._class.counts.items()))

    def __repr__(self) -> str:
        title = self._trial.title if hasattr(self, "_trial") else ""
        return f"<The class's results: {title}. Run this cell to pool them.>"

    def _forget(self) -> None:
        self._class, self._is_revealed = Pooled(self._trial), False
        self._simulated: Counts = Counter()
        self._notes: list[str] = []

    def _view(self) -> dict[str, Any]:
        trial, pooled, mean = self._trial, self._class, self._experiment._with_mean
        groups = ("Class", pooled.counts), ("Simulation", self._simulated)
        students = zip(pooled.names, pooled.students)
        extra = len(self._notes) - MAX_NOTES
        return {
            "title": trial.title,
            "columns": trial.columns,
            "series": [counted_series(trial, name, counts, mean) for name, counts in groups],
            "students": [counted_series(trial, name, s.counts, mean) for name, s in students],
            "exact": exact_series(trial, mean) if self._is_revealed else None,
            "notes": self._notes[:MAX_NOTES] + [f"There are {extra:,} more notes."] * (extra > 0),
        }

    def _record(self) -> dict[str, Any]:
        students = [[s.id, s.name, list(s.counts.items())] for s in self._class.students]
        return {"students": students, "simulated": list(self._simulated.items())}

    def _restore(self, record: dict[str, Any]) -> None:
        students = [
            Tally(bytes.fromhex(id).hex(), str(name), self._counts(pairs))
            for id, name, pairs in field(record, "students", list)[:MAX_STUDENTS]
        ]
        self._simulated = self._counts(field(record, "simulated", list))
        self._class.students = students

    def _counts(self, pairs: Any) -> Counts:
        kind = int if self._trial.is_numeric else str
        if not all(type(o) is kind and type(n) is int and 0 <= n < 10**15 for o, n in pairs):
            raise BadMessage
        return Counter(dict(pairs))

    def _on_paste_message(self, message: Any) -> Reply:
        self._notes = self._class.add_text(field(message, "text", str))
        return {"accepted": True}

    def _on_file_message(self, message: Any) -> None:
        """Each of several files comes in a message of its own, and a bad one stops no other."""
        name, is_first = quoted(field(message, "name", str)), field(message, "first", bool)
        if len(message["buffers"]) != 1:
            raise BadMessage
        try:
            added, *faults = self._class.add_file(bytes(message["buffers"][0]))
        except TabletopError as error:
            added, faults = "Nothing was added.", [str(error)]
        earlier = [] if is_first else self._notes
        self._notes = [*earlier, " ".join([f"{name}: {added}", *faults[:MAX_NOTES]])]

    def _on_mine_message(self, message: Any) -> None:
        self._notes = self._class.add([codes.decode(self._trial, self._experiment.code)])

    def _on_remove_message(self, message: Any) -> None:
        if (name := field(message, "name", str)) in (names := self._class.names):
            del self._class.students[names.index(name)]
            self._notes = [f"Removed {name}."]

    def _on_again_message(self, message: Any) -> None:
        self._forget()

    def _on_simulate_message(self, message: Any) -> None:
        self._experiment._must_be_open()
        self._simulated = self._simulated + self._trial.many(SIMULATED, self._rng)

    def _on_reveal_message(self, message: Any) -> None:
        self._experiment._must_be_open()
        self._is_revealed = field(message, "shown", bool)

    def _on_csv_message(self, message: Any) -> Reply:
        return download("class.csv", exports.csv_file(self._class.rows()))

    def _on_xlsx_message(self, message: Any) -> Reply:
        return download("class.xlsx", exports.xlsx_file({"results": self._class.rows()}))


def pool(experiment: Experiment) -> Pool:
    """Gather a class's results for an experiment, from pasted codes or uploaded files.

    >>> tw.pool(tw.experiment("One die", tw.Dice(1))).tally
    {}
    """
    if not isinstance(experiment, Experiment):
        raise SetupError(f"A pool needs a tw.experiment, not {quoted(experiment)}.")
    return Pool(experiment)
