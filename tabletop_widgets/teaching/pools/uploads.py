"""What the pool understands of a paste or an uploaded file, before anything is added."""

from collections import Counter
from dataclasses import dataclass, field

from tabletop_widgets.decoding import EncodingError
from tabletop_widgets.engine import SetupError, TabletopError
from tabletop_widgets.engine.errors import quoted, reason
from tabletop_widgets.i18n import listed, tr
from tabletop_widgets.teaching.experiments.trials import Counts, Outcome, Trial
from tabletop_widgets.teaching.files import results
from tabletop_widgets.teaching.files.grids import File, FileError, Row
from tabletop_widgets.teaching.files.layout import Shape
from tabletop_widgets.teaching.files.sheets import Student

from . import codes
from .codes import Tally
from .pooling import MAX_TALLIES


def pasted(trial: Trial, text: str) -> tuple[list[Tally], list[str]]:
    """The tallies of the codes in a text, and what is wrong with the rest."""
    if not (found := list(codes.find(trial, text))):
        raise SetupError(
            tr("There is no result code in that. One starts TW{version}.", version=codes.VERSION)
        )
    faults = [reason(each) for each in found if not isinstance(each, Tally)]
    return [each for each in found if isinstance(each, Tally)], faults


@dataclass
class Upload:
    """A class file, or a chat or form with codes in it. The teacher may say how to read it."""

    trial: Trial
    name: str
    raw: bytes
    encoding: str | None = None
    shape: Shape | None = None

    tallies: list[Tally] = field(init=False, default_factory=list)
    ticked: list[bool] = field(init=False, default_factory=list)  # which of them are to be added
    notes: list[str] = field(init=False, default_factory=list)
    doubts: list[str] = field(init=False, default_factory=list)  # about rows that may not count
    refusal: str = field(init=False, default="")
    guess: str = field(init=False, default="")  # the code page, if it was guessed
    is_undecoded: bool = field(init=False, default=False)
    read_as: Shape | None = field(init=False, default=None)

    def __post_init__(self) -> None:
        try:
            self._read(File(self.raw, self.encoding))
        except TabletopError as error:
            self.tallies, self.ticked, self.doubts, self.refusal = [], [], [], reason(error)
            self.is_undecoded = isinstance(error, EncodingError)

    @property
    def chosen(self) -> list[Tally]:
        return [tally for tally, is_ticked in zip(self.tallies, self.ticked) if is_ticked]

    @property
    def left_out(self) -> list[str]:
        pairs = zip(self.tallies, self.ticked)
        return [quoted(str(tally.known_as)) for tally, is_ticked in pairs if not is_ticked]

    @property
    def questions(self) -> list[str]:
        """What the teacher must settle, by ticking."""
        return [*self.doubts, tr("Or tick the rows that count, below.")] if self.doubts else []

    def _read(self, file: File) -> None:
        self.notes += file.warnings
        self.guess = file.decoded.guess if file.decoded else ""
        texts = (
            {"": file.decoded.text}
            if file.decoded
            else {n: _text(g) for n, g in file.grids.items()}
        )
        with_codes = {name: text for name, text in texts.items() if codes.has_code(text)}
        if with_codes:
            self.tallies, faults = pasted(self.trial, "\n".join(with_codes.values()))
            self.ticked, self.notes = [True] * len(self.tallies), self.notes + faults
            self._untick_hidden([] if file.decoded else [file.grids[n] for n in with_codes])
        others = {n: file.grids[n] for n, text in texts.items() if n not in with_codes and text}
        try:
            if others or not with_codes:
                self._read_counts(others)
        except FileError as error:
            if not with_codes:
                raise
            self.notes.append(
                tr("The sheets with no codes are left out. {error}", error=reason(error))
            )
        if len(self.tallies) > MAX_TALLIES:
            raise FileError(tr("It has more rows than the limit of {limit:,}.", limit=MAX_TALLIES))

    def _untick_hidden(self, grids: list[list[Row]]) -> None:
        """A hidden row's code is offered, but not ticked."""
        rows = [row for rows in grids for row in rows]
        if any(row.is_hidden for row in rows):
            shown = [*codes.find(self.trial, _text([row for row in rows if not row.is_hidden]))]
            self.ticked = [tally in shown for tally in self.tallies]
        if not all(self.ticked):
            self.notes.append(tr("The codes in hidden rows are not ticked."))

    def _read_counts(self, grids: dict[str, list[Row]]) -> None:
        def is_outcome(text: str) -> bool:
            return self.trial.heading(text) is not None

        note = self.notes.append
        students, self.read_as = results.read(
            grids, note, is_outcome, self.shape, self.doubts.append
        )
        students = self._ours(students, [*grids])
        outcomes = self._outcomes(students)
        rows: list[tuple[Student, Counts]] = []
        latest: dict[str, Counts] = {}
        for student in students:
            counts = Counter[Outcome]()
            for label, count in student.counts.items():
                if label in outcomes:
                    counts[outcomes[label]] += count
            # In our own shape, a name that meets an outcome again is another student's.
            earlier = latest.get(student.name) if len(student.counts) == 1 else None
            if earlier is not None and student.is_counted and not earlier.keys() & counts.keys():
                earlier.update(counts)
            elif counts or student.is_counted:
                rows.append((student, counts))
                latest[student.name] = (
                    counts if student.is_counted else latest.get(student.name, counts)
                )
        self.tallies += [Tally("", student.name, +counts) for student, counts in rows]
        self.ticked += [student.is_counted for student, _ in rows]

    def _ours(self, students: list[Student], sheets: list[str]) -> list[Student]:
        """Sheets may be named for classes, unless one is named for this experiment."""
        titles, own = dict.fromkeys(s.experiment for s in students), self.trial.title.casefold()
        classes = [] if own in map(str.casefold, sheets) else sheets
        others = {
            t: None
            for t in titles
            if t.casefold() not in ("", own, self.trial.caption.casefold()) and t not in classes
        }
        if others:
            names = listed(map(quoted, others))
            self.notes.append(
                tr("Results of another experiment are left out: {names}.", names=names)
            )
        return [student for student in students if student.experiment not in others]

    def _outcomes(self, students: list[Student]) -> dict[str, Outcome]:
        """Each label's outcome. One that is none is let pass only if every outcome has its own."""
        trial, sums = self.trial, Counter[str]()
        for student in students:
            sums.update(student.counts if student.is_counted else dict.fromkeys(student.counts, 0))
        known = {label: outcome for label in sums if (outcome := trial.heading(label)) is not None}
        strays = [label for label, count in sums.items() if count and label not in known]
        is_whole = self.read_as in ("rows", "columns") and len(known) >= len(trial.columns)
        if strays and not (is_whole and all(label[:1].isalpha() for label in strays)):
            fits = listed(trial.columns, "or", 20)
            raise FileError(
                tr(
                    "{stray} is not an outcome here: {fits} would do.",
                    stray=quoted(strays[0]),
                    fits=fits,
                )
            )
        if strays:
            self.notes.append(
                tr(
                    "No outcome is called {names}, so that is left out.",
                    names=listed(map(quoted, strays)),
                )
            )
        if trial.is_grouped and None in map(trial.number, known.values()):
            self.notes.append(tr("These counts are for groups of outcomes, so they give no mean."))
        return known


def _text(rows: list[Row]) -> str:
    return "\n".join(" | ".join(row.cells) for row in rows)
