"""What a served page is sent, by a socket or a worker: values to `set` in its model, or a `reply`.

In a lesson, a `block` in either direction says which part of it is meant.
"""

import base64
import json
from collections import defaultdict
from collections.abc import Callable
from time import time
from typing import Any

from .patches import patch
from .protocol import Delivery, Json


class Wire:
    """One page's end. `catalogue` gives the gallery's entries, if the page comes to need them."""

    def __init__(self, catalogue: Callable[[], str] = lambda: "") -> None:
        self._catalogue = catalogue
        self._sent: dict[int | None, Json] = {}  # the last frame, by block
        self._values: dict[int | None, Json] = defaultdict(dict)
        self._serial = int(1000 * time())  # so that no frame is the same as an earlier wire's

    def read(self, text: str | bytes) -> tuple[Any, list[bytes]]:
        """A message and its file. Whatever is no message becomes None, which a session refuses."""
        try:
            message = json.loads(text)
            buffers = [base64.b64decode(each) for each in message.get("buffers", ())[:1]]
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            return None, []
        if message.get("type") == "sync":
            self._sent.pop(block if type(block := message.get("block")) is int else None, None)
        return message, buffers

    def told(self, delivery: Delivery) -> Json:
        _, kind, content = delivery
        told = {"set": self._changes(content)} if kind == "frame" else {"reply": content}
        return told | {"block": content.get("block")}

    def _changes(self, frame: Json) -> Json:
        """The values of the page's model that a frame changes, as a widget would set them."""
        block, self._serial = frame.get("block"), self._serial + 1
        before, known = self._sent.get(block), self._values[block]
        frame = self._sent[block] = frame | {"serial": self._serial, "changes": frame.get("serial")}
        values = {"_backdrop": str(frame.pop("backdrop", ""))}
        if frame.get("gallery") and (entries := known.get("_catalogue") or self._catalogue()):
            values["_catalogue"] = entries
        changes = {name: value for name, value in values.items() if value != known.get(name)}
        known |= values
        if before:
            return changes | {"_patch": [before["serial"], patch(before, frame)]}
        return changes | {"_frame": json.dumps(frame, separators=(",", ":")), "_patch": None}
