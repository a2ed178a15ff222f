"""What has changed from one frame to the next. `js/src/patches.ts` applies it.

A change to a dict is `{name: change}`, with `[]` for a name that has gone. A change to a list is
`{"#": parts}`, where a part is `[start, count]` of the old list, `{"@": place, name: change}` for
an altered copy of an old dict, or `[item]`. Any other change is `[value]`.
"""

import base64
import json
import zlib
from typing import Any

from .protocol import Json

LONGEST_PLAIN = 2000  # characters of a patch that is not worth compressing
_SEQUENCES = list, tuple


def patch(old: Json, new: Json) -> str:
    """JSON text; or if that is long, the same deflated, in base 64."""
    text = json.dumps(_fields(old, new), separators=(",", ":"), check_circular=False)
    if len(text) <= LONGEST_PLAIN:
        return text
    return base64.b64encode(zlib.compress(text.encode(), 4, wbits=-15)).decode()


def _change(old: Any, new: Any) -> Any:
    if type(old) is dict and type(new) is dict:
        return _fields(old, new)
    if type(old) in _SEQUENCES and type(new) in _SEQUENCES and len(old) > 2:
        return {"#": _parts(old, new)}
    return [new]


def _fields(old: Json, new: Json) -> Json:
    change: Json = {name: [] for name in old.keys() - new.keys()}
    for name, value in new.items():
        if name not in old:
            change[name] = [value]
        elif old[name] != value:
            change[name] = _change(old[name], value)
    return change


def _parts(old: Any, new: Any) -> list[Any]:
    places = {_identity(item, place): place for place, item in enumerate(old)}
    by_art = {item["art"]: n for n, item in enumerate(old) if type(item) is dict and "art" in item}
    parts: list[Any] = []
    following = -1  # the place that would lengthen the last part
    for index, item in enumerate(new):
        place = places.get(_identity(item, index), -1)
        if place >= 0 and old[place] == item:
            if place == following:
                parts[-1][1] += 1
            else:
                parts.append([place, 1])
            following = place + 1
            continue
        following = -1
        if type(item) is dict and (place < 0 or old[place].get("art") != item.get("art")):
            place = by_art.get(item.get("art"), place)  # art is most of an item
        is_altered = place >= 0 and type(item) is dict and type(old[place]) is dict
        parts.append({"@": place} | _fields(old[place], item) if is_altered else [item])
    return parts


def _identity(item: Any, place: int) -> Any:
    """What an item keeps from frame to frame: its key, its move, its step, or else its place."""
    if type(item) is dict:
        return "dict", item.get("key") or item.get("move") or place
    return ("step", item[0]) if type(item) is tuple and item and type(item[0]) is int else place
