"""What passes between a table and its pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NotRequired, TypedDict

from tabletop_widgets.scene.schema import Item, Offer, Picker, Sheet
from tabletop_widgets.scene.svg import Point
from tabletop_widgets.session.schema import AtMost, Reply, Request
from tabletop_widgets.teaching.tables import Speed as Speed

LogEntry = tuple[int, Sequence[str], int | None]  # a step, its lines, and whose it was
Course = Sequence[tuple[int, list[float]]]  # steps, with each seat's prospects after them


class Seat(TypedDict):
    name: str
    bot: bool
    colour: str
    note: str
    active: bool
    won: bool


class Cover(TypedDict):
    words: str
    button: str


class Racer(TypedDict):
    seat: int
    name: str
    key: str
    item: str | None


class RaceWindow(TypedDict):
    seats: list[Racer]
    window: int  # milliseconds
    label: str


class Abilities(TypedDict):
    host: bool
    rematch: bool
    save: bool
    undo: bool
    redo: bool
    hint: bool
    resign: str | None  # who would give up
    draw: bool
    autoplay: bool
    notation: str


class UnfinishedGame(TypedDict):
    id: str
    words: str
    detail: list[str]
    time: float
    resume: str  # the label of the button that opens it, if it can be opened here
    dismissed: bool


class Standing(TypedDict):
    """A line of the evening's score."""

    name: str
    wins: int


class Pacing(TypedDict):
    """How long things take at the normal speed, in milliseconds."""

    speeds: dict[str, float]  # what each speed multiplies them by
    beat: int  # a step stays on show for `dwell` of these
    glide: int
    hop: int
    tumble: int
    longest_walk: int


class Note(TypedDict):
    title: str
    words: str
    rules: str  # HTML
    aside: str


class Teaching(TypedDict):
    note: Note | None  # play waits until it has been read
    barred: list[str]  # why some cards may not be played
    back: bool  # does a game that was begun wait for the learner?


class Position(TypedDict):
    """What one screen shows of a match."""

    backdrop: NotRequired[str]  # a transport sends it apart, since it seldom changes
    title: str
    step: int
    steps: int  # all that were played: more than `step` while a review looks back
    retry: bool  # a review has put the player back at a decision
    size: Point
    items: list[Item]
    offers: list[Offer]
    pickers: list[Picker]
    picked: list[str]
    slots: list[Point]
    sheet: Sheet | None
    refusal: str
    seats: list[Seat]
    status: str
    log: list[LogEntry]
    unlogged: int  # the steps before those of the log
    automatic: bool
    dwell: float
    cover: Cover | None
    race: RaceWindow | None
    typed: bool
    over: bool
    scores: list[tuple[int, str]]  # at the end, each seat and its score, the best first
    cards: bool
    skip: bool  # every person is out, and the bots play on
    can: Abilities


class TableFrame(Position):
    revision: int
    match: int  # the revision at which this match came to the table
    warning: str
    earlier: list[UnfinishedGame]
    evening: list[Standing]
    disabled: list[str]
    pacing: Pacing
    lobby: bool  # is there a gallery to go back to?
    behind: bool  # code has moved faster than frames were sent
    teaching: Teaching | None


class OddsReport(TypedDict, total=False):
    note: str
    chances: bool
    now: list[float] | None
    course: Course
    sums: list[tuple[int, float]]
    marks: str
    more: bool


class Mistake(TypedDict):
    step: int
    played: str
    better: str
    marks: str  # both moves, as SVG for the board
    mine: bool  # this screen may try it again


class Verdict(TypedDict):
    good: bool
    words: str


class ReviewReport(TypedDict, total=False):
    log: list[LogEntry]  # the next part of it, which comes before anything else
    listed: int  # the steps that the parts so far cover
    note: str
    chart: str
    chances: bool
    course: Course
    faults: list[tuple[int, int, str]]  # the step, the seat and a sentence
    mistakes: list[Mistake]  # the faults that are moves, in the order of play
    heads: Sequence[str]
    splits: list[list[str]]
    more: bool


class HintMarks(TypedDict):
    keys: Sequence[str]
    move: NotRequired[str]


class Forecast(TypedDict):
    """How a move would change the board."""

    gone: list[str]
    items: list[tuple[int, Item]]  # new or changed, each with its index; with no art, as it was
    dice: list[str]  # the items that would then be thrown


class TableReply(Reply, total=False):
    forecasts: str  # pairs of a move and its `Forecast`, packed as a frame is
    odds: OddsReport
    review: ReviewReport
    verdict: Verdict
    hint: HintMarks
    advice: str
    rules: str


@dataclass(frozen=True)
class Press:
    seat: int
    time: float


@dataclass(frozen=True)
class Move(Request):
    move: str


@dataclass(frozen=True)
class Foresee(Request):
    """Forecast these moves, or as many as there is time for."""

    moves: Annotated[list[str], AtMost(200)]


@dataclass(frozen=True)
class Step(Request):
    """Let a bot or chance make the next step, or with `run`, all up to a person's turn."""

    run: bool = False


@dataclass(frozen=True)
class Skip(Request):
    """Let the bots play to the end."""


@dataclass(frozen=True)
class Race(Request):
    presses: Annotated[list[Press], AtMost(100)]
    elapsed: float | None = None  # None if the race is not timed


@dataclass(frozen=True)
class Uncover(Request):
    """The next player has the screen."""


@dataclass(frozen=True)
class Resign(Request):
    who: str | None = None  # the name that the page asked about


@dataclass(frozen=True)
class Undo(Request):
    """Take back a move."""


@dataclass(frozen=True)
class Redo(Request):
    """Make an undone move again."""


@dataclass(frozen=True)
class Draw(Request):
    """Agree a draw."""


@dataclass(frozen=True)
class Rematch(Request):
    """Play the same game again."""


@dataclass(frozen=True)
class Rules(Request):
    """Send the rules of the game on the table."""


@dataclass(frozen=True)
class Hint(Request):
    """Suggest a move."""


@dataclass(frozen=True)
class Teach(Request):
    """Set this match aside, and teach its game."""


@dataclass(frozen=True)
class Proceed(Request):
    """The learner has read the note."""


@dataclass(frozen=True)
class Advise(Request):
    """Suggest a move to the learner, who did not ask."""


@dataclass(frozen=True)
class Return(Request):
    """Bring the real match to the table."""


@dataclass(frozen=True)
class Odds(Request):
    """Do one more slice of work on the odds."""


@dataclass(frozen=True)
class Review(Request):
    """Do one more slice of work on the review."""

    listed: int | None = None  # the steps whose log the page has, if it wants the rest


@dataclass(frozen=True)
class Retry(Request):
    """Go back to a decision of a finished game, on this screen alone."""

    step: int


@dataclass(frozen=True)
class Attempt(Request):
    """Judge another move at the decision that is being tried again."""

    move: str


@dataclass(frozen=True)
class Look(Request):
    step: int | None = None  # of a finished game; None for its end


@dataclass(frozen=True)
class History(Request):
    is_open: bool  # while it is, frames have a longer log


@dataclass(frozen=True)
class Save(Request):
    notation: bool = False


@dataclass(frozen=True)
class Load(Request):
    name: str
    buffers: list[bytes]


@dataclass(frozen=True)
class Resume(Request):
    id: str


@dataclass(frozen=True)
class Dismiss(Request):
    id: str


@dataclass(frozen=True)
class Restore(Request):
    id: str


@dataclass(frozen=True)
class Hello(Request):
    visitor: str  # the secret by which a served page knows its browser
