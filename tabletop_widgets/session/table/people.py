"""Who is who in the records. A person is a name on one device, or several that were joined."""

import json
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, TypedDict

from tabletop_widgets.engine import TabletopError
from tabletop_widgets.session.roster import comparable
from tabletop_widgets.session.store import Store
from tabletop_widgets.session.validation import validated

PEOPLE = "people.json"


class Joins(TypedDict):
    version: Literal[1]
    same: list[list[str]]  # each is the keys of one person


class Identity(NamedTuple):
    key: str
    name: str  # which nobody else in the records has
    is_joined: bool


@lru_cache(1024)
def key_of(name: str, device: str) -> str:
    """No name holds a line break, so none can pass for one on another device."""
    return f"{comparable(name)}\n{device}" if device else comparable(name)


def read_joins(store: Store) -> list[list[str]]:
    """If the file is missing or damaged, nobody is joined."""
    try:
        return validated(json.loads(store.read(PEOPLE)), Joins)["same"]
    except (TabletopError, ValueError, RecursionError):
        return []


def write_joins(store: Store, same: Iterable[list[str]]) -> None:
    if same := [keys for keys in same if len(keys) > 1]:
        store.write(PEOPLE, json.dumps(Joins(version=1, same=same)))
    else:
        store.delete(PEOPLE)


def identities(names: dict[str, str], same: list[list[str]]) -> dict[str, Identity]:
    """Who each key is, given their names in order of arrival. A second Ann is "Ann (2)"."""
    groups = {key: keys for keys in same for key in keys}
    found: dict[str, Identity] = {}
    namesakes = Counter[str]()
    for key in names:
        if key not in found:
            keys = [each for each in groups.get(key, [key]) if each in names]
            name = names[keys[0]]
            namesakes[comparable(name)] += 1
            if (number := namesakes[comparable(name)]) > 1:
                name = f"{name} ({number})"
            found |= dict.fromkeys(keys, Identity(keys[0], name, len(keys) > 1))
    return found
