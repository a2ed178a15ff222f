"""What passes between a page and a live class. Its blocks have a schema of their own."""

from dataclasses import dataclass
from typing import Literal, NotRequired, TypedDict, final

from tabletop_widgets.session.hosts.schema import Invitation
from tabletop_widgets.session.schema import Download, Reply, Request

Phase = Literal["joining", "waiting", "open", "removed", "ended"]
Mark = Literal["right", "wrong", "tried", ""]  # what has no answer can only be tried


@dataclass(frozen=True)
class Envelope:
    """Fields of every message from a class's page: where it is, and the block that it means."""

    class_id: str
    version: str
    block: int | None = None


# Requests from a student


@dataclass(frozen=True)
class Offer(Request):
    """Ask a classmate to play at the table with this block number."""

    table: int


@dataclass(frozen=True)
class Accept(Request):
    table: int
    student: int


@dataclass(frozen=True)
class Alone(Request):
    """Withdraw an offer, or leave a shared table."""

    table: int


@dataclass(frozen=True)
class Turn(Request):
    """The page has turned to this section."""

    section: int


# From the teacher


@dataclass(frozen=True)
class Inspect(Request):
    """Ask for one student's work."""

    student: int


@dataclass(frozen=True)
class Project(Request):
    """Put a block on the projector, or with None, the students' link."""

    block_number: int | None = None


@dataclass(frozen=True)
class Start(Request):
    pass


@dataclass(frozen=True)
class Switch(Request):
    name: Literal["paused", "anonymous", "free", "locked"]
    on: bool


@dataclass(frozen=True)
class Names(Request):
    """Whether newcomers are asked for a name."""

    on: bool


@dataclass(frozen=True)
class Hold(Request):
    """The last section that students have, or None for all."""

    section: int | None = None


@dataclass(frozen=True)
class Remove(Request):
    student: int
    removed: bool


@dataclass(frozen=True)
class Merge(Request):
    """Two students are one person, who goes on under the name of `into`."""

    student: int
    into: int


@dataclass(frozen=True)
class Workbook(Request):
    """Download the class's work."""


@dataclass(frozen=True)
class Print(Request):
    """Download the worksheet, or its answer key."""

    key: bool


@dataclass(frozen=True)
class End(Request):
    pass


# Frames


@final
class HtmlPart(TypedDict):
    html: str
    heading: NotRequired[str]  # of the section that it begins


@final
class BlockPart(TypedDict):
    block: int
    speed: NotRequired[str]  # a table has one


class Task(TypedDict):
    """A question, an experiment or a sampler: a column of the teacher's grid."""

    block: int  # where the whole class's work on it shows
    section: int
    title: str
    maths: dict[str, str]


class GivenReply(TypedDict):
    text: str
    mark: Mark
    was_shown: bool  # the answer had been shown by then


class TaskWork(TypedDict):
    trials: int
    replies: list[GivenReply]
    samples: NotRequired[int]  # since their last change to a sampler that they have used


class WorkReply(Reply):
    student: int
    work: list[TaskWork]  # for each task


class Progress(TypedDict):
    """One student: a row of the teacher's grid."""

    id: int
    name: str
    away: bool
    removed: bool
    section: int  # where they are
    marks: list[Mark]  # for each task
    tries: int  # their replies and trials, in all


class DeskNotes(TypedDict):
    continued: bool  # by itself, after a crash
    trouble: str  # with an edit of the lesson, or with the class before


class ClaimView(TypedDict):
    number: int
    name: str  # as it was typed
    student: int | None  # who has that name, or the removed student whose browser asks


class Controls(TypedDict):
    label: str
    notes: DeskNotes
    link: Invitation
    sections: list[str]
    held: int | None
    tasks: list[Task]
    projected: int | None
    students: list[Progress]
    claims: list[ClaimView]
    warning: str
    kept: str  # the workbook's path, once it has been written
    paused: bool
    anonymous: bool
    free: bool
    locked: bool
    names: bool
    deleted_at: float | None  # when Binder deletes the server, in seconds since 1970
    changes: int  # how often the work has changed
    backup: Download | None  # a recent workbook, if the server cannot keep one


class Pairing(TypedDict):
    shared: bool
    asking: bool
    offers: list[tuple[int, str]]  # each classmate's id and name


class Lesson(TypedDict):
    title: str
    picture: str  # a data URI
    phase: Phase
    parts: list[HtmlPart | BlockPart]
    class_id: NotRequired[str]  # a site has no class
    version: NotRequired[str]
    names: NotRequired[bool]  # whether a newcomer is asked for a name
    preview: NotRequired[bool]  # the teacher is trying it as a student
    last: NotRequired[bool]  # the server stops with this class
    name: NotRequired[str]
    claim: NotRequired[int]  # the number of their request, until the teacher settles it
    scope: NotRequired[str]  # one student in one class: the browser keeps their work under it
    paused: NotRequired[bool]
    held: NotRequired[int]  # how many sections the teacher is holding back
    section: NotRequired[int]  # where they were last
    tables: NotRequired[dict[str, Pairing]]  # by block number
    teacher: NotRequired[Controls]


class ClassFrame(TypedDict):
    revision: int
    lesson: Lesson


class SpreadRow(TypedDict):
    label: str
    first: int
    now: int
    names: list[str]
    right: bool
    mistake: str


class SpreadFrame(TypedDict):
    """What the teacher is shown in place of a question."""

    kind: Literal["spread"]
    title: str
    rows: list[SpreadRow]
    answered: int
    students: int
    marked: bool
    written: bool
    solution: str
    maths: dict[str, str]
