"""Imports a class folder of version 1: a JSON file for the class, and one for each person.

The files are left as they are.
"""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, TypeVar

from tabletop_widgets import processes
from tabletop_widgets.engine import TabletopError
from tabletop_widgets.engine.errors import SaveError
from tabletop_widgets.session.blocks import Block, Experiment
from tabletop_widgets.session.blocks.block import MarkedReply
from tabletop_widgets.session.blocks.records import stored_tally
from tabletop_widgets.session.hosted import Address
from tabletop_widgets.session.store import Store
from tabletop_widgets.session.validation import validated
from tabletop_widgets.teaching.pools import codes

from .identities import identify
from .plan import Plan
from .records import ClassRecord, PersonRecord, ReplyRecord, StoredClass, Work, dated_id

FILE, PEOPLE = "class.json", "person-*.json"
T = TypeVar("T")


@dataclass(frozen=True)
class _File:
    format: Literal["tabletop-widgets class"]
    version: Literal[1]


@dataclass(frozen=True)
class ClassFile(_File):
    lesson: str
    address: Address
    token: str
    started: bool
    ended: bool
    held: int | None
    revealed: list[str]
    paused: bool
    anonymous: bool
    free: bool
    locked: bool
    owner: list[float] | None

    @property
    def is_running(self) -> bool:
        return processes.is_alive(*map(int, self.owner)) if self.owner else False


@dataclass(frozen=True)
class _PersonFile(_File):
    id: int
    tally: str
    name: str
    key: str
    removed: bool
    work: dict[str, str]


@dataclass(frozen=True)
class _Fields:
    """Those of a block's record that the teacher's record takes."""

    replies: tuple[str, ...] = ()
    gave_up: bool = False
    verdict: str = ""
    code: str = ""
    cleared: "_Fields | None" = None


def _read(store: Store, name: str, shape: type[T]) -> T:
    try:
        return validated(json.loads(store.read(name)), shape)
    except (TabletopError, ValueError, RecursionError) as error:
        raise SaveError(f"The class in {store.folder} is damaged: see {name}.") from error


def read_class(store: Store) -> ClassFile:
    """Raises SaveError if the file is damaged."""
    return _read(store, FILE, ClassFile)


def count_students(store: Store) -> int:
    count = 0
    for _, name in store.newest(PEOPLE):
        with suppress(SaveError):
            person = _read(store, name, _PersonFile)
            count += bool(person.id) and not person.removed
    return count


def imported(store: Store, plan: Plan) -> StoredClass | None:
    """The class in this folder, if it has one of version 1. Raises SaveError."""
    if FILE not in store:
        return None
    old, identities = read_class(store), identify(plan, [])
    keys = {each.lesson_key: each.key for each in identities.values()}
    templates = {each.key: each for each in plan.templates if isinstance(each, Block)}
    revealed = [keys.get(key, key) for key in old.revealed]
    switches = old.started, old.ended, old.held, old.paused, old.anonymous, old.free, old.locked
    record = ClassRecord(dated_id(), old.address, old.token, *switches, revealed, [*revealed])
    record.blocks = list(identities.values())
    stored = StoredClass(record, [], [])
    for _, name in store.newest(PEOPLE):
        try:
            person = _read(store, name, _PersonFile)
            work, replies = _work(person, keys, templates)
        except (TabletopError, ValueError, RecursionError):
            record.damaged.append(name)
            continue
        about = person.id, person.name, person.key, person.tally, person.removed
        stored.people.append(PersonRecord(*about, work))
        stored.replies.extend(replies)
    stored.people.sort(key=lambda person: person.id)
    return stored


def _work(
    person: _PersonFile, keys: dict[str, str], templates: dict[str, Block]
) -> tuple[Work, list[ReplyRecord]]:
    work, replies = Work(), []
    for old_key, text in person.work.items():
        key, template = keys.get(old_key, old_key), templates.get(old_key)
        work.records[key], fields = text, validated(json.loads(text), _Fields)
        for each in filter(None, [fields.cleared, fields]):
            texts = [*each.replies, *filter(None, [each.verdict])]
            marks = [_marked(template, old_key, reply) for reply in texts]
            if tally := _tally(template, each.code):
                if each is fields:
                    work.tallies[key] = stored_tally(tally)
                else:
                    work.cleared[key] = [list(tally.counts.items())]
            elif each.code:  # its experiment has gone, so the teacher gets the code itself
                texts, marks = [*texts, each.code], [*marks, MarkedReply(old_key, each.code, "")]
            for number, (reply, mark) in enumerate(zip(texts, marks), 1):
                was_shown = key in work.seen or (each.gave_up and number == len(texts))
                replies.append(ReplyRecord(person.id, key, reply, *mark, None, was_shown))
            if each.gave_up or each.verdict:
                work.seen.append(key)
    return work, replies


def _marked(template: Block | None, key: str, reply: str) -> MarkedReply:
    """Mark a reply. If its question has gone, only the question's key is known."""
    return template.marked(reply) if template else MarkedReply(key, reply, "")


def _tally(template: Block | None, code: str) -> codes.Tally | None:
    with suppress(TabletopError):
        if code and isinstance(template, Experiment):
            return codes.decode(template.trial, code)
    return None
