"""Reading what the browser sends. Nothing in a message is trusted to have the right shape."""

from collections.abc import Sized
from math import isfinite
from typing import Any

from ..engine import TabletopError


class BadMessage(TabletopError):
    def __init__(self) -> None:
        super().__init__("The page sent a message that makes no sense, so nothing was done.")


def field(message: Any, name: str, *kinds: type) -> Any:
    """A field of exactly one of these types; so True is no int."""
    value = message.get(name) if isinstance(message, dict) else None
    if type(value) not in kinds or (type(value) is float and not isfinite(value)):
        raise BadMessage
    return value


def item(message: Any, name: str, among: Sized) -> int:
    """A field that is a place in a list."""
    if (place := field(message, name, int)) not in range(len(among)):
        raise BadMessage
    return int(place)
