"""What has changed from one frame to the next. `js/src/patches.ts` applies it.

A change to a dict is `{name: change}`, with `[]` for a name that has gone. A change to a list is
`{"#": parts}`, where a part is `[start, count]` of the old list, `{"@": place, name: change}` for
an altered copy of an old dict, or `[item]`. Any other change is `[value]`.
"""

import base64
import json
import zlib
from itertools import count, repeat
from typing import Any

from .protocol import Json

LONGEST_PLAIN = 2000  # characters of a patch that is not worth compressing
LEVEL = 3  # of compression: the next takes a third longer, and saves a twentieth of the bytes
_SEQUENCES = list, tuple
_ABSENT: Any = object()
_compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def patch(old: Json, new: Json) -> str:
    """JSON text; or if that is long, the same deflated, in base 64."""
    text = _compact(_fields(old, new))
    if len(text) <= LONGEST_PLAIN:
        return text
    return base64.b64encode(zlib.compress(text.encode(), LEVEL, wbits=-15)).decode()


def _fields(old: Json, new: Json) -> Json:
    change: Json = {}
    for name, value in new.items():
        if (before := old.get(name, _ABSENT)) == value:
            continue
        if type(value) is dict and type(before) is dict:
            change[name] = _fields(before, value)
        elif type(value) in _SEQUENCES and type(before) in _SEQUENCES and len(before) > 2:
            change[name] = {"#": _parts(before, value)}
        else:
            change[name] = [value]
    if not old.keys() <= new.keys():
        change |= {name: [] for name in old if name not in new}
    return change


def _parts(old: Any, new: Any) -> list[Any]:
    places = dict(zip(_identities(old), count()))
    by_art: dict[str, int] = {}
    parts: list[Any] = []
    following = -1  # the place that would lengthen the last part
    for item, place in zip(new, map(places.get, _identities(new), repeat(-1))):
        before = old[place] if place >= 0 else _ABSENT
        if before == item:
            if place == following:
                parts[-1][1] += 1
            else:
                parts.append([place, 1])
            following = place + 1
            continue
        following = -1
        art = item.get("art") if type(item) is dict else None
        if art is not None and (type(before) is not dict or before.get("art") != art):
            by_art = by_art or _by_art(old)
            place = by_art.get(art, place)  # art is most of an item
        if place >= 0 and type(item) is dict and type(old[place]) is dict:
            parts.append(change := _fields(old[place], item))
            change["@"] = place
        else:
            parts.append([item])
    return parts


def _by_art(items: Any) -> dict[str, int]:
    return {each["art"]: n for n, each in enumerate(items) if type(each) is dict and "art" in each}


def _identities(items: Any) -> list[Any]:
    """What each item keeps from frame to frame: its key, its move, its step, or else its place."""
    return [
        item.get("key") or item.get("move") or place
        if type(item) is dict
        else item[:1]
        if type(item) is tuple and item and type(item[0]) is int
        else place
        for place, item in enumerate(items)
    ]
