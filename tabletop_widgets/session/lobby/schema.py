"""What passes between a lobby and its pages, beside what a table's do."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, NotRequired, TypedDict

from tabletop_widgets.session.schema import AtMost, Request
from tabletop_widgets.session.table.schema import TableReply, UnfinishedGame

Value = str | int | float | bool | None


class Control(TypedDict):
    """A house rule on the form."""

    name: str
    help: str
    value: Value
    range: NotRequired[tuple[int, int, int]]  # the lowest, the highest and the step
    choices: NotRequired[list[tuple[Value, str]]]


class Preset(TypedDict):
    id: str
    title: str
    values: dict[str, Value]


class Entry(TypedDict):
    """A game in the gallery."""

    id: str
    title: str
    booklet: str
    names: str
    summary: str
    kind: str
    minutes: int
    players: int
    counts: list[int]
    picture: str
    options: list[Control]
    presets: list[Preset]


class GalleryFrame(TypedDict):
    gallery: Literal[True]
    revision: int
    invite: bool
    earlier: list[UnfinishedGame]


class Entrance(TypedDict):
    path: str
    token: str


class LobbyReply(TableReply, total=False):
    game: str  # whose rules these are
    enter: Entrance  # from a served lobby: the room that its visitor hosts


@dataclass(frozen=True)
class SeatChoice:
    name: str = ""
    bot: str = ""  # a level, or nothing for a person


@dataclass(frozen=True)
class Setup:
    """The form for one game."""

    game: str = ""
    seats: Annotated[list[SeatChoice], AtMost(100)] = field(default_factory=list)
    options: dict[str, Value] = field(default_factory=dict)
    lots: bool = False  # are lots drawn for first place?


@dataclass(frozen=True)
class Gallery(Request):
    """Leave the match, and show the gallery."""


@dataclass(frozen=True)
class Rules(Setup, Request):
    """Send the rules of the game on the table, or else on the form."""


@dataclass(frozen=True)
class Start(Setup, Request):
    """Play the game on the form."""


@dataclass(frozen=True)
class Invite(Setup, Request):
    """Host a room for the game on the form."""
