"""What passes between a room and its pages, beside what a table's and a lobby's do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypedDict

from tabletop_widgets.session.hosts.schema import Invitation
from tabletop_widgets.session.lobby.schema import GalleryFrame
from tabletop_widgets.session.schema import Request
from tabletop_widgets.session.table.schema import Speed, Standing, TableFrame

Phase = Literal["joining", "removed", "choosing", "seating", "playing", "closed"]
Motion = Literal["undo", "draw", "rematch"]  # what every person at the table must agree to


class Attendee(TypedDict):
    id: int
    name: str
    away: bool


class ChairView(TypedDict):
    who: int | str  # a person's id, a bot's level, or "" if the seat is open
    name: str  # of the guest who is expected, or of a bot that was given one
    bot: str  # the level of the bot that plays if no guest does
    handed: bool
    colour: str


class Question(TypedDict):
    kind: Motion
    words: str
    asked: bool
    cancel: bool


class RoomClaim(TypedDict):
    """Someone on a new device says that they are this guest, or a removed guest asks to return."""

    number: int
    name: str
    person: int


class Doorway(TypedDict):
    """All that someone who has not joined is told."""

    phase: Phase
    host: bool
    title: str


class Room(Doorway):
    me: int
    people: list[Attendee]
    chairs: list[ChairView]
    counts: list[int]
    teams: Sequence[Sequence[int]]
    locked: bool
    question: Question | None
    claims: list[RoomClaim]  # only the host is sent any
    speed: Speed
    timed: bool
    races: bool  # has this game had a race of reflexes?
    link: Invitation | None


class RoomFrame(TypedDict):
    """A room with no table and no gallery to show."""

    revision: int
    room: Doorway | Room
    pictures: list[str]  # the game's, or before one is chosen, those of a few on offer
    summary: str
    claim: int | None  # the number of the viewer's own, while the host has not settled it
    evening: list[Standing]


class RoomTableFrame(TableFrame):
    room: Room


class RoomGalleryFrame(GalleryFrame):
    room: Room


@dataclass(frozen=True)
class Deal(Request):
    """Start the game for which people are being seated."""


@dataclass(frozen=True)
class Size(Request):
    players: int


@dataclass(frozen=True)
class Sit(Request):
    seat: int
    who: int | str  # a person's id, a bot's level, or "" to open the seat


@dataclass(frozen=True)
class Hand(Request):
    seat: int
    over: bool  # to its bot, or back


@dataclass(frozen=True)
class Remove(Request):
    guest: int


@dataclass(frozen=True)
class Lock(Request):
    locked: bool


@dataclass(frozen=True)
class Pace(Request):
    speed: Speed
    timed: bool


@dataclass(frozen=True)
class Consent(Request):
    kind: Motion
    yes: bool


@dataclass(frozen=True)
class Close(Request):
    """Send everyone away."""
