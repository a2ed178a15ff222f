"""How frames and replies reach a page.

Every frame is sent whole, so a page that is new, or has missed one, needs only the next. A served
page is sent values to `set` in its model, or a `reply`. In a lesson, a `block` in either direction
says which part of it is meant.
"""

import base64
import json
import zlib
from collections import defaultdict
from collections.abc import Callable
from itertools import count
from time import time
from typing import Any

from .protocol import Delivery, Json

LONGEST_PLAIN = 1000  # characters of a frame that is not worth compressing


def packed(frame: object) -> str:
    """A frame as JSON text; or if that is long, a JSON string of the same, deflated, in base 64."""
    text = json.dumps(frame, separators=(",", ":"))
    if len(text) <= LONGEST_PLAIN:
        return text
    deflated = zlib.compress(text.encode(), wbits=-zlib.MAX_WBITS)
    return json.dumps(base64.b64encode(deflated).decode())


def model_values(frame: Json, serial: int) -> dict[str, str]:
    """The values of a page's model that show this frame.

    The backdrop goes apart, since it seldom changes. A page hears only of values that change, so
    `serial` tells a frame from an equal one before it. A block's frame has a serial of its own.
    """
    content: Json = {"serial": serial} | frame
    backdrop = content.pop("backdrop", "")
    return {"_backdrop": str(backdrop), "_frame": packed(content)}


class Wire:
    """Encodes what one served page is sent, and decodes what it sends.

    `catalogue` gives the gallery's entries, if the page comes to need them.
    """

    def __init__(self, catalogue: Callable[[], str] = lambda: "") -> None:
        self._catalogue = catalogue
        self._models: dict[int | None, dict[str, str]] = defaultdict(dict)  # as sent, by block
        self._text: Json = {}  # a lesson's parts and picture, which seldom change
        self._serials = count(int(1000 * time()))  # later than those of the page's last wire

    def read(self, text: str | bytes) -> tuple[Any, list[bytes]]:
        """A message and its file. Whatever is no message becomes None, which a session refuses."""
        try:
            message = json.loads(text)
            buffers = [base64.b64decode(each) for each in message.get("buffers", ())[:1]]
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            return None, []
        return message, buffers

    def told(self, delivery: Delivery) -> Json:
        """The message that carries a frame or a reply to the page."""
        _, kind, content = delivery
        told = {"set": self._changes(content)} if kind == "frame" else {"reply": content}
        return told | {"block": content.get("block")}

    def _changes(self, frame: Json) -> dict[str, str]:
        """The packed frame, with whichever of the model's other values it changes."""
        model = self._models[frame.get("block")]
        values = {}
        if frame.get("block") is None and "lesson" in frame:
            lesson = dict(frame["lesson"])
            text = {name: lesson.pop(name) for name in ("parts", "picture")}
            frame = frame | {"lesson": lesson}
            if text != self._text:
                self._text, values["_text"] = text, packed(text)
        values |= model_values(frame, next(self._serials))
        if frame.get("gallery") and (entries := model.get("_catalogue") or self._catalogue()):
            values["_catalogue"] = entries
        changes = {name: value for name, value in values.items() if value != model.get(name)}
        model |= values
        return changes | {"_frame": values["_frame"]}
