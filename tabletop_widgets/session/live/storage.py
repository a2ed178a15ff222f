"""The folders of a teacher's classes, and which of them a new start is to go on with."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import localtime, mktime, strftime, strptime, time
from typing import Literal

from tabletop_widgets.engine.errors import SaveError
from tabletop_widgets.session.hosted import RECENT, Address
from tabletop_widgets.session.store import Store

from . import database, version1
from .records import ClassRecord, dated_id

LABEL = "label.txt"
_OUR_LESSON = re.compile(r".*/tabletop_widgets/(?:teaching/)?lessons/(?:course/)?(.+)")


@dataclass(frozen=True)
class Summary:
    """What tells one class from another. An "open" one that is not running has crashed."""

    store: Store
    state: Literal["open", "stopped", "ended", "damaged"]
    lesson: str = ""
    students: int = 0
    has_work: bool = True
    address: Address = field(default_factory=Address)

    @property
    def name(self) -> str:
        return self.store.folder.name

    @property
    def written(self) -> float:
        """When it last changed, apart from its label."""
        return next((when for when, name in self.store.newest("*") if name != LABEL), time())

    @property
    def began(self) -> float:
        with suppress(ValueError):
            return mktime(strptime(self.name[:15], "%Y-%m-%d-%H%M"))
        return self.written

    @property
    def label(self) -> str:
        with suppress(SaveError):
            return self.store.read(LABEL).decode(errors="replace")
        return ""

    def file_name(self, title: str) -> str:
        """Name its workbook's download, so that it is told from those of other classes."""
        day = strftime("%Y-%m-%d-%H%M", localtime(self.began))
        return re.sub(r"\W+", "-", f"{day} {self.label} {title}").strip("-") + ".xlsx"


def lesson_name(path: str | Path) -> str:
    """Name a lesson. One of ours has the same name wherever the package is, such as "uk/2"."""
    if not (ours := _OUR_LESSON.fullmatch(str(path).replace("\\", "/"))):
        return str(path)
    return re.sub(r"0?(\d+)-[\w-]+\.md", r"\1", ours[1])


def new_class(classes: Store) -> Store:
    return classes.within(dated_id())


def summarised(store: Store, record: ClassRecord, students: int, has_work: bool) -> Summary:
    state = _state(record.ended, record.stopped)
    return Summary(store, state, record.lesson, students, has_work, record.address)


def past_classes(classes: Store) -> list[Summary]:
    """The classes that no server is running, the last written first."""
    return sorted(_summaries(classes), key=lambda each: each.written, reverse=True)


def unfinished(past: Sequence[Summary], request: str, port: int = 0) -> tuple[Summary | None, bool]:
    """The class that a start of this lesson may go on with, and whether it must ask first.

    It need not ask about a recent crash, unless another class might be the one that is meant.
    """
    ours = [each for each in past if request in (each.lesson, lesson_name(each.address.request))]
    latest = {each.address.port: each for each in reversed(ours)}  # on each port
    cut_off = [
        each
        for each in ours
        if each is latest[each.address.port]
        and each.state != "ended"
        and (each.has_work or (each.lesson == request and _is_recent(each)))
        and (each is ours[0] or _is_recent(each))
    ]
    if not cut_off:
        return None, False
    found = next((each for each in cut_off if each.address.port == port), cut_off[0])
    is_meant = found.address.port == port or cut_off == ours[:1]
    was_last = found is next(each for each in past if each.address.port == found.address.port)
    is_sure = found.state == "open" and _is_recent(found) and is_meant and was_last
    return found, found.has_work and not is_sure


def _is_recent(summary: Summary) -> bool:
    return summary.written > time() - RECENT


def _state(is_ended: bool, is_stopped: bool) -> Literal["open", "stopped", "ended"]:
    return "ended" if is_ended else "stopped" if is_stopped else "open"


def _summaries(classes: Store) -> Iterator[Summary]:
    files = classes.newest(f"*/{database.FILE}") + classes.newest(f"*/{version1.FILE}")
    for store in map(classes.within, {name.partition("/")[0] for _, name in files}):
        try:
            if summary := _summary(store):
                yield summary
        except database.ClassInUse:
            continue
        except SaveError:
            yield Summary(store, "damaged")


def _summary(store: Store) -> Summary | None:
    if database.FILE in store and (found := database.peek(store)):
        return summarised(store, *found)
    if version1.FILE not in store or (old := version1.read_class(store)).is_running:
        return None
    state, lesson = _state(old.ended, not old.owner), lesson_name(old.address.request)
    has_work = bool(store.newest(version1.PEOPLE))
    return Summary(store, state, lesson, version1.count_students(store), has_work, old.address)
