"""A block's work as it is stored, in version 1. `docs/files.md` gives the format."""

from typing import Any, NotRequired, TypedDict

from tabletop_widgets.teaching.pools.codes import Tally

VERSION = 1

StoredCounts = list[tuple[int | str, int]]  # each outcome, and how often it came
StoredTally = tuple[str, str, StoredCounts]  # its id, its student's name, and its counts


def stored_tally(tally: Tally) -> StoredTally:
    return tally.id, tally.name, list(tally.counts.items())


class Versioned(TypedDict):
    version: int


class Header(Versioned):
    """What every record has beside its block's own fields."""

    serial: int
    cleared: NotRequired[dict[str, Any] | None]  # the fields that Clear my work took away


class QuestionRecord(TypedDict):
    replies: list[str]
    gave_up: bool


class ExperimentRecord(TypedDict):
    code: str
    long_run: NotRequired[list[list[int | float]]]


class MysteryRecord(ExperimentRecord):
    verdict: str


class PoolRecord(TypedDict):
    students: list[StoredTally]
    simulated: StoredCounts
    replaced: NotRequired[list[StoredTally]]
    entries: NotRequired[list[tuple[int | str, bool]]]  # whose each tally is, and if it counts
    undecided: NotRequired[list[str]]
    left_out: NotRequired[list[str]]


class SamplerRecord(TypedDict):
    outcomes: list[int | float | str]  # only if they are a tally's
    weights: list[int]
    rounded: bool
    size: int
    statistic: str  # "" for the author's function
    of: str
    confidence: float | None
    runs: list[tuple[int, int]]  # each one's count and seed
    curve: bool
    zoomed: bool
