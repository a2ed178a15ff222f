"""Finds the folder of the class that a lesson is to go on with, or begins a new one."""

import logging
import re
from collections.abc import Iterator, Sequence
from time import time

from tabletop_widgets.engine.errors import SaveError
from tabletop_widgets.session.hosted import RECENT, Address
from tabletop_widgets.session.store import Store

from . import database, version1
from .records import dated_id

_OUR_LESSON = re.compile(r".*/tabletop_widgets/(?:teaching/)?lessons/(?:course/)?(.+)")


def lesson_name(path: str) -> str:
    """Name a lesson. One of ours has the same name wherever the package is, such as "uk/2"."""
    if not (ours := _OUR_LESSON.fullmatch(path.replace("\\", "/"))):
        return path
    return re.sub(r"0?(\d+)-[\w-]+\.md", r"\1", ours[1])


def new_class(classes: Store) -> Store:
    return classes.within(dated_id())


def cut_off(classes: Store, lesson: str, ports: Sequence[int] = ()) -> tuple[Store, Address] | None:
    """The latest recent class of a lesson that has not ended and is not running.

    One that had the first of `ports` comes first, since its pages are waiting there.
    """
    found = [each for each in _unfinished(classes) if lesson_name(each[1].request) == lesson]
    found.sort(key=lambda each: each[1].port not in ports[:1])
    return found[0] if found else None


def _unfinished(classes: Store) -> Iterator[tuple[Store, Address]]:
    files = sorted(classes.newest(f"*/{database.FILE}") + classes.newest("*/*.json"), reverse=True)
    recent = (name.partition("/")[0] for written, name in files if written > time() - RECENT)
    for store in map(classes.within, dict.fromkeys(recent)):
        try:
            if address := _address_if_unfinished(store):
                yield store, address
        except database.ClassInUse:
            continue
        except SaveError as error:
            logging.getLogger(__name__).warning("%s", error)


def _address_if_unfinished(store: Store) -> Address | None:
    if database.FILE in store and (record := database.peek(store)):
        return None if record.ended else record.address
    if version1.FILE in store and not ((old := version1.read_class(store)).ended or old.is_running):
        return old.address
    return None
