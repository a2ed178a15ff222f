"""What passes between a page and an experiment, a question or a pool."""

from dataclasses import dataclass
from typing import Literal, NotRequired, TypedDict

from tabletop_widgets.session.schema import Request
from tabletop_widgets.teaching.experiments.devices import Kind

Maths = dict[str, str]  # the HTML for each text that has maths in it


# Requests to any block


@dataclass(frozen=True)
class Keep(Request):
    """The page offers its copy of the work, which is newer than the session's."""

    record: str


@dataclass(frozen=True)
class Workbook(Request):
    """Download all of the student's work."""


@dataclass(frozen=True)
class Clear(Request):
    """Clear all of the student's work."""


@dataclass(frozen=True)
class Unclear(Request):
    pass


@dataclass(frozen=True)
class Reveal(Request):
    shown: bool = True


# To a question


@dataclass(frozen=True)
class Find(Request):
    """The page has not been told the question's key, so it offers every question's record."""

    records: dict[str, str]


@dataclass(frozen=True)
class Reply(Request):
    text: str


# To an experiment or a pool


@dataclass(frozen=True)
class Undo(Request):
    pass


@dataclass(frozen=True)
class Again(Request):
    """Start again, with no results."""


@dataclass(frozen=True)
class Csv(Request):
    pass


# To an experiment


@dataclass(frozen=True)
class Author:
    """Whose tally it is. A first trial takes this from the page's other tallies."""

    id: str
    name: str


@dataclass(frozen=True)
class Run(Request):
    count: int
    student: Author | None = None


@dataclass(frozen=True)
class Real(Request):
    """What real dice showed."""

    text: str
    student: Author | None = None


@dataclass(frozen=True)
class Follow(Request):
    """Draw the long run of a column's share, or for -1, of the mean."""

    column: int


@dataclass(frozen=True)
class Name(Request):
    name: str


@dataclass(frozen=True)
class Code(Request):
    """Bring a tally back from its result code."""

    text: str


@dataclass(frozen=True)
class Verdict(Request):
    """On a mystery die."""

    text: str


# To a pool


@dataclass(frozen=True)
class Simulate(Request):
    pass


@dataclass(frozen=True)
class Paste(Request):
    text: str


@dataclass(frozen=True)
class Mine(Request):
    """Add the tally of the pool's own experiment."""


@dataclass(frozen=True)
class File(Request):
    """A file to preview. Each of several comes by itself, so a bad one stops no other."""

    name: str
    buffers: list[bytes]


@dataclass(frozen=True)
class Reread(Request):
    """Read an upload in another way. An empty choice leaves it to be guessed."""

    upload: int
    shape: Literal["", "rows", "columns", "throws", "long"] = ""
    encoding: str = ""


@dataclass(frozen=True)
class Tick(Request):
    """Tick or untick a row of an upload."""

    upload: int
    place: int
    ticked: bool


@dataclass(frozen=True)
class Add(Request):
    """Add the ticked rows of every upload."""


@dataclass(frozen=True)
class Cancel(Request):
    """Drop the uploads."""


@dataclass(frozen=True)
class Choose(Request):
    """Count one of the tallies that clash, or leave it out."""

    place: int
    ticked: bool


@dataclass(frozen=True)
class Decided(Request):
    """The clashes have been looked at."""


@dataclass(frozen=True)
class Remove(Request):
    name: str


@dataclass(frozen=True)
class Xlsx(Request):
    pass


# To a sampler, which also takes Run and Again


@dataclass(frozen=True)
class Weigh(Request):
    """Give one outcome this chance."""

    place: int
    percent: int


@dataclass(frozen=True)
class Renew(Request):
    """Go back to the author's chances, or take up the source's latest tally."""


@dataclass(frozen=True)
class Size(Request):
    size: int


@dataclass(frozen=True)
class Measure(Request):
    """Pick a statistic, where "" is the author's function, and the outcome that it may count."""

    statistic: str
    of: str


@dataclass(frozen=True)
class Confidence(Request):
    level: float | None


@dataclass(frozen=True)
class Look(Request):
    """Show or hide the normal curve, or zoom in or out."""

    curve: bool | None = None
    zoomed: bool | None = None


# Frames


class BlockFrame(TypedDict):
    key: str
    serial: int  # counts the changes to the work, so that the newer of two records is known
    record: str
    cleared: bool  # Clear my work has taken work away, which can still be brought back
    locked: bool  # a teacher decides when the answer shows
    behind: NotRequired[bool]  # code has run faster than frames were sent


class Series(TypedDict):
    name: str
    counts: list[int]
    trials: int
    mean: float | None


class ExactSeries(TypedDict):
    name: str
    shares: list[float]
    fractions: list[str]
    mean: float | None


class ResultsFrame(BlockFrame):
    title: str
    columns: list[str]
    series: list[Series]
    exact: ExactSeries | None
    estimated: bool
    binned: bool  # a mean is worked out from the bins
    undo: bool


class LastTrial(TypedDict, total=False):
    words: str
    story: list[str]
    stream: list[int]  # the columns of the latest trials, in order


class DeviceView(TypedDict):
    kind: Kind
    size: int
    stand: str  # the SVG of a bag, an urn or a spinner's face
    pieces: list[str]  # the SVG of each die, coin, card or ball
    more: int  # pieces that there is no room for
    angle: float  # of a spinner's arrow, in degrees


class LongRunView(TypedDict):
    column: int  # or -1 for the mean
    has_mean: bool
    is_open: bool  # at first
    line: list[tuple[int, float]]
    exact: float | None


class MysteryChoice(TypedDict):
    value: str
    label: str


class Mystery(TypedDict):
    choices: list[MysteryChoice]
    given: str
    words: str


class ExperimentFrame(ResultsFrame):
    kind: Literal["experiment"]
    grouped: bool
    example: str
    values: list[str]  # what each column's button sends
    last: LastTrial
    device: DeviceView
    long_run: LongRunView
    student: str
    name: str
    alias: str
    code: str
    mystery: Mystery | None


class TickedSeries(Series):
    place: int
    ticked: bool


class Preview(TypedDict):
    name: str
    notes: list[str]
    rows: list[TickedSeries]
    shape: str | None  # None for a file of result codes
    encoding: str
    encodings: dict[str, str]


class PoolFrame(ResultsFrame):
    kind: Literal["pool"]
    students: list[Series]
    notes: list[str]
    clashes: list[list[TickedSeries]]
    uploads: list[Preview]
    live: Literal["teacher", "student"] | None  # whose it is, in a live class


class QuestionFrame(BlockFrame):
    kind: Literal["question"]
    title: str
    guess: bool
    several: bool
    written: bool
    maths: Maths
    choices: list[str]
    hint: str
    given: str
    verdict: str  # "right", "wrong", "noted" for a guess, or "" before any reply
    words: str
    read: str
    solution: str


class Summary(TypedDict):
    mean: float
    sd: float
    middle: tuple[float, float]  # where 95% of it lies


class PopulationView(TypedDict):
    columns: list[str]
    shares: list[float]
    drawn: list[int]  # the latest sample's counts
    places: list[float]  # on a number line from 0 to 1, if the columns' numbers are uneven
    movable: bool
    changed: bool  # it is not the author's, or not the source's latest
    results: int | None  # how many its source had
    summary: Summary | None


class Axis(TypedDict):
    ends: tuple[float, float]
    ticks: list[float]


class ExactView(TypedDict):
    shares: list[float]
    summary: Summary


class IntervalsView(TypedDict):
    latest: list[tuple[float, float, bool]]  # the newest first, and whether each caught the truth
    truth: float | None
    is_told: bool  # whether the truth is given as a number, or only marked
    words: str


class SamplerFrame(BlockFrame):
    kind: Literal["sampler"]
    title: str
    population: PopulationView
    size: int
    largest: int
    statistic: str
    statistics: list[tuple[str, str]]  # each one's name and label
    of: str
    outcomes: list[tuple[str, str]]  # those that can be counted
    named: str  # the statistic in words
    device: DeviceView  # with the start of the latest sample
    value: float | None  # its statistic
    columns: list[str]
    axis: Axis
    counts: list[int]
    count: int
    seen: Summary | None
    revealed: bool
    exact: ExactView | None
    wants_curve: bool
    curve: list[float]
    zoomed: bool | None  # None if the statistic has no fixed range
    confidence: float | None
    intervals: IntervalsView | None  # None if the statistic has none
