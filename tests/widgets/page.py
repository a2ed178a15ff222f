"""A stand-in for the browser, for tests that need none."""

import json


class Page:
    def __init__(self, table):
        self.table, self.replies = table, []
        table.send = self.replies.append

    @property
    def frame(self):
        return json.loads(self.table._frame)

    @property
    def covered_for(self):
        return self.frame["cover"]["button"].removeprefix("Show ").removesuffix("'s cards")

    @property
    def received(self):
        """All that a page or a saved notebook would hold."""
        return json.dumps(
            [self.table.get_state({"_frame", "_backdrop"} & {*self.table.keys}), self.replies]
        )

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
