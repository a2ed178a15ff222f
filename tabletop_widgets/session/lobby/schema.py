"""What passes between a lobby and its pages, beside what a table's do."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, NotRequired, TypedDict

from tabletop_widgets.session.schema import AtMost, Request
from tabletop_widgets.session.table.schema import Standing, TableReply, UnfinishedGame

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
    teach: bool
    earlier: list[UnfinishedGame]
    evening: list[Standing]


class PlayerRecord(TypedDict):
    key: str
    name: str
    played: int
    won: int
    streak: int  # the most wins in a row
    joined: bool  # from several names or devices


class BestScore(TypedDict):
    score: str
    name: str
    rules: str


class GameRecord(TypedDict):
    key: str  # for a game in the box, its id
    title: str
    played: int
    won: int
    best: list[BestScore]


class DiceRecord(TypedDict):
    name: str
    faces: list[str]
    counts: list[int]
    verdict: str
    why: str


class PastGame(TypedDict):
    id: str
    time: float
    title: str
    seats: list[tuple[str, str, bool]]  # a name, any score, and whether it won


class RecordsReport(TypedDict):
    player: str  # the keys of those chosen, or nothing for all
    game: str
    page: int
    pages: int
    count: int  # of past games
    newest: float  # the time of the newest record
    players: list[PlayerRecord]
    games: list[GameRecord]
    dice: list[DiceRecord]
    past: list[PastGame]
    notes: list[str]


class Entrance(TypedDict):
    path: str
    token: str


class LobbyReply(TableReply, total=False):
    game: str  # whose rules these are
    enter: Entrance  # from a served lobby: the room that its visitor hosts
    records: RecordsReport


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
class Records(Request):
    """Send the records of a player and a game, or of all."""

    player: str = ""
    game: str = ""
    page: int = 0


@dataclass(frozen=True)
class Erase(Records):
    """Delete one of those games, or with no id, all. Any that the page has not seen stay."""

    id: str | None = None
    newest: float = 0


@dataclass(frozen=True)
class Unite(Records):
    """Count that player as another, or with no other, part those who were joined into them."""

    other: str = ""


@dataclass(frozen=True)
class Revisit(Request):
    id: str  # of a past game


@dataclass(frozen=True)
class Rules(Setup, Request):
    """Send the rules of the game on the table, or else on the form."""


@dataclass(frozen=True)
class Start(Setup, Request):
    """Play the game on the form."""


@dataclass(frozen=True)
class Teach(Setup, Request):
    """Teach the game on the table, or else on the form."""


@dataclass(frozen=True)
class Invite(Setup, Request):
    """Host a room for the game on the form."""
