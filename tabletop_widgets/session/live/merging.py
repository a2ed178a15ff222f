"""Adds up the work of two students who are one person."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from tabletop_widgets.session.blocks.records import StoredTally

from .records import Work

T = TypeVar("T")


def merged_work(own: Work, other: Work, replies: Callable[[str], list[str]]) -> Work:
    """A student's work with another's added. `replies` gives those of both to a block, in order."""
    experiments = {*own.tallies, *own.tally_ids, *other.tallies, *other.tally_ids}
    return replace(
        own,
        records=_combined(own.records, other.records, lambda k, a, b: _record(a, b, replies(k))),
        tallies=_combined(own.tallies, other.tallies, lambda _, a, b: _tally(a, b)),
        tally_ids={key: sorted(own.ids(key) | other.ids(key)) for key in experiments},
        cleared=_combined(own.cleared, other.cleared, lambda _, a, b: a + b),
        seen=sorted({*own.seen, *other.seen}),
    )


def _combined(a: dict[str, T], b: dict[str, T], add: Callable[[str, T, T], T]) -> dict[str, T]:
    return a | b | {key: add(key, a[key], b[key]) for key in a.keys() & b.keys()}


def _tally(a: StoredTally, b: StoredTally) -> StoredTally:
    """Two with one id began as copies, which an earlier release allowed, so they are not added."""
    first, second = Counter(dict(a[2])), Counter(dict(b[2]))
    return a[0], a[1], list((first | second if a[0] == b[0] else first + second).items())


def _record(own: str, other: str, replies: list[str]) -> str:
    """A record that is newer than either browser's copy. Its tally comes from `Work.tallies`."""
    a, b = json.loads(own), json.loads(other)
    fields = b | {name: value for name, value in a.items() if value or name not in b}
    fields |= {"serial": a["serial"] + b["serial"] + 1, "cleared": None}
    return json.dumps(fields | ({"replies": replies} if "replies" in fields else {}))
