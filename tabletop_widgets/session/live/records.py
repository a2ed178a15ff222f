"""What is stored of a live class, in version 2. `docs/files.md` gives the format."""

from dataclasses import dataclass, field
from secrets import token_hex, token_urlsafe
from time import strftime
from typing import NamedTuple

from tabletop_widgets.session.blocks.records import StoredCounts, StoredTally
from tabletop_widgets.session.hosted import Address

VERSION = 2


def dated_id() -> str:
    """A new id, which sorts after those of earlier minutes."""
    return f"{strftime('%Y-%m-%d-%H%M')}-{token_hex(4)}"


@dataclass(frozen=True)
class BlockIdentity:
    """A block's key in a class, and what recognises the block in an edited lesson."""

    key: str  # random, and all of this that a page may see
    lesson_key: str  # its key in a notebook
    form: str  # work fits only a block of the same form
    wording: str
    answer: str = ""
    source: str = ""  # the key of a pool's experiment


@dataclass
class ClassRecord:
    id: str = field(default_factory=dated_id)
    address: Address = field(default_factory=Address)  # its `request` is the host's lesson
    token: str = field(default_factory=lambda: token_urlsafe(24))  # the teacher's
    started: bool = False
    ended: bool = False
    held: int | None = None  # the last section that students have
    paused: bool = False
    anonymous: bool = False
    free: bool = False  # students may show answers for themselves
    locked: bool = False
    revealed: list[str] = field(default_factory=list)  # the keys of the answers on show
    ever_revealed: list[str] = field(default_factory=list)
    blocks: list[BlockIdentity] = field(default_factory=list)  # and then any that have gone
    damaged: list[str] = field(default_factory=list)  # files that could not be imported
    lesson: str = ""  # its own, which the teacher may have picked since
    stopped: bool = False  # by its host, and not by a crash
    sections: list[str] = field(default_factory=list)  # the headings that its places refer to
    projected: str | None = None  # the key of the block on the projector


@dataclass
class Work:
    """One person's work, by each block's key."""

    records: dict[str, str] = field(default_factory=dict)  # as a browser keeps them
    tallies: dict[str, StoredTally] = field(default_factory=dict)
    cleared: dict[str, list[StoredCounts]] = field(default_factory=dict)  # by Clear my work
    seen: list[str] = field(default_factory=list)  # blocks whose answer they have asked to see
    section: int = 0  # where their page was last
    tally_ids: dict[str, list[str]] = field(default_factory=dict)  # of each tally they have had

    def ids(self, key: str) -> set[str]:
        """The ids of the result codes that are theirs in an experiment."""
        return {*self.tally_ids.get(key, ()), *self.tallies.get(key, ())[:1]}


@dataclass(frozen=True)
class PersonRecord:
    id: int
    name: str
    key: str
    tally_id: str
    removed: bool
    work: Work


@dataclass(frozen=True)
class ReplyRecord:
    person: int
    block: str
    text: str  # as it was sent
    question: str
    answer: str  # as a workbook shows it
    verdict: str
    time: float | None  # unknown if it came from a browser's copy, or from version 1
    was_shown: bool  # the answer had been shown by then


class StoredClass(NamedTuple):
    record: ClassRecord
    people: list[PersonRecord]
    replies: list[ReplyRecord]
