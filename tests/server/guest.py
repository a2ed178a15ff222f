"""A guest on a real socket, on loopback."""

import json
import time
import urllib.error
import urllib.request

from websockets.sync.client import connect

from tests.widgets.page import inflated

PATIENCE = 180  # seconds; only a failing test waits for so long


def fetch(url, data=None, **headers):
    class Stay(urllib.request.HTTPRedirectHandler):
        redirect_request = lambda *_: None  # noqa: E731

    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), Stay)
    try:
        return opener.open(urllib.request.Request(url, data, headers), timeout=PATIENCE)
    except urllib.error.HTTPError as error:
        return error


def until(condition):
    stop = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < stop
        time.sleep(0.02)
    return found


class Guest:
    def __init__(self, url, name=None, token="", query="", **options):
        self.url, self.token, self.query, self.options = url, token, query, options
        self.heard, self.asked = [], 0
        self.connect()
        if name:
            self.ask("join", name=name)

    def connect(self):
        protocols = ["tabletop", *filter(None, [self.token])]
        address = f"ws{self.url.removeprefix('http')}socket{self.query}"
        self.socket = connect(
            address, subprotocols=protocols, proxy=None, max_size=None, **self.options
        ).__enter__()
        self.frame = None
        self.wait(lambda: self.frame)

    def cut(self):
        """As when a phone loses its network: with no goodbye."""
        self.socket.close_socket()

    def read(self):
        message = json.loads(self.socket.recv(PATIENCE))
        self.token, values = message.get("token", self.token), message.get("set", {})
        if values:
            values["_frame"] = inflated(values["_frame"])  # so that `heard` can be searched
            if "_text" in values:
                self.text = json.loads(inflated(values["_text"]))
            if message.get("block") is None:  # else it is a part of a lesson
                self.frame = json.loads(values["_frame"])
                if "lesson" in self.frame:
                    self.frame["lesson"] |= self.text
        self.heard.append(json.dumps([message, values and self.frame], ensure_ascii=False))
        return message

    def wait(self, condition):
        while not condition():
            self.read()
        return self

    def send(self, type, **fields):
        lesson = self.frame.get("lesson", {})
        envelope = {name: lesson[name] for name in ("class_id", "version") if name in lesson}
        message = {"type": type, "revision": self.frame["revision"]} | envelope
        self.socket.send(json.dumps(message | fields))

    def ask(self, type, **fields):
        """The reply, if there is one, once all that came of the message has arrived."""
        self.asked += 1
        self.send(type, **fields, **{"from": "ask"})
        self.send("end of the question", **{"from": f"{self.asked}"})
        replies = {}
        while f"{self.asked}" not in replies:
            reply = self.read().get("reply", {})
            replies[reply.get("to")] = reply
        return replies.get("ask", {})
