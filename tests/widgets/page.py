"""A stand-in for the browser, for tests that need none."""

import base64
import json
import zlib


def inflated(packed):
    content = json.loads(packed)
    if isinstance(content, str):
        return zlib.decompress(base64.b64decode(content), -15).decode()
    return packed


def unpacked(packed):
    return json.loads(inflated(packed))


class Page:
    def __init__(self, table):
        self.table, self.replies = table, []
        table.send = self.replies.append

    @property
    def frame(self):
        return unpacked(self.table._frame)

    @property
    def covered_for(self):
        return self.frame["cover"]["button"].removeprefix("Show ").removesuffix("'s cards")

    @property
    def received(self):
        """All that a page or a saved notebook would hold."""
        state = self.table.get_state({"_frame", "_backdrop"} & {*self.table.keys})
        state["_frame"] = inflated(state["_frame"])
        return json.dumps([state, self.frame, self.replies])

    def raw(self, message, buffers=()):
        self.replies.clear()
        self.table._handle_custom_msg(message, list(buffers))
        return self.replies[-1] if self.replies else {}

    def send(self, type, buffers=(), **fields):
        revision = getattr(self.table, "revision", 0)
        return self.raw({"type": type, "revision": revision} | fields, buffers)

    def settle(self):
        while self.frame["automatic"]:
            assert not self.send("step").get("failed")
