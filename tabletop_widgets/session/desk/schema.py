"""What passes between the teacher's page and their desk, during a class or between two."""

from dataclasses import dataclass
from typing import Literal, NotRequired, TypedDict

from tabletop_widgets.session.schema import Request


@dataclass(frozen=True)
class Browse(Request):
    """List the lessons and the classes."""


@dataclass(frozen=True)
class Begin(Request):
    """End any class that is running, and begin another: with no lesson, of the host's."""

    lesson: str = ""


@dataclass(frozen=True)
class Preview(Request):
    """Open a lesson as a student gets it. With none, that of the class."""

    lesson: str = ""


@dataclass(frozen=True)
class Reopen(Request):
    name: str


@dataclass(frozen=True)
class Export(Request):
    """Download a class's workbook."""

    name: str


@dataclass(frozen=True)
class Delete(Request):
    name: str


@dataclass(frozen=True)
class Label(Request):
    name: str
    text: str


class LessonCard(TypedDict):
    name: str
    title: str
    summary: str
    picture: str


class ClassRow(TypedDict):
    name: str
    label: str
    lesson: str
    title: str
    began: float  # in seconds since 1970
    students: int
    state: Literal["running", "open", "stopped", "ended", "damaged"]
    can_reopen: bool


class Listing(TypedDict, total=False):
    lessons: list[LessonCard]
    classes: list[ClassRow]


class PreviewSeat(TypedDict):
    """Where a preview is, and the token of its one student."""

    invitation: str
    token: str


class Home(TypedDict):
    asking: ClassRow | None  # the class that the teacher may go on with
    ended: ClassRow | None  # or else the one that has just ended
    kept: str  # its workbook's path, if that was written
    warning: str
    deleted_at: float | None


class DeskFrame(TypedDict):
    """A page while no class is running. Only the teacher's has a `home`."""

    revision: int
    desk: bool
    home: NotRequired[Home]
