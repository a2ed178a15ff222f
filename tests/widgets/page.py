"""A stand-in for the browser, for tests that need none."""

import base64
import json
import zlib


def unpacked(patch):
    return json.loads(patch if patch[0] == "{" else zlib.decompress(base64.b64decode(patch), -15))


def patched(old, change):
    if isinstance(change, list):
        return change[0]
    if "#" in change:
        return [item for part in change["#"] for item in items_of(old, part)]
    new = old | {k: patched(old.get(k), v) for k, v in change.items() if v != [] and k != "@"}
    return {name: value for name, value in new.items() if change.get(name) != []}


def items_of(old, part):
    if isinstance(part, dict):
        return [patched(old[part["@"]], part)]
    return old[part[0] : sum(part)] if len(part) == 2 else part


class Page:
    def __init__(self, table):
        self.table, self.replies = table, []
        table.send = self.replies.append
        self._frame, self._changes = None, []
        if table.has_trait("_patch"):
            table.observe(self._changes.append, ["_frame", "_patch"])
            if table._patch:
                self.send("sync")
            self._changes.clear()
            self._frame = json.loads(table._frame)

    def _follow(self, change):
        if change.name == "_frame":
            self._frame = json.loads(change.new)
        elif change.new:
            serial, patch = json.loads(json.dumps(change.new))
            assert serial == self._frame["serial"]
            self._frame = patched(self._frame, unpacked(patch))

    @property
    def frame(self):
        """Changes are applied only now, so that a benchmark does not time the page's work."""
        while self._changes:
            self._follow(self._changes.pop(0))
        return self._frame or json.loads(self.table._frame)

    @property
    def covered_for(self):
        return self.frame["cover"]["button"].removeprefix("Show ").removesuffix("'s cards")

    @property
    def received(self):
        """All that a page or a saved notebook would hold."""
        state = self.table.get_state({"_frame", "_backdrop"} & {*self.table.keys})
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
