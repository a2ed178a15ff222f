"""Someone who presses Teach me in the lobby."""

from random import Random

import tabletop_widgets as tw
from tabletop_widgets.i18n import ENGLISH
from tabletop_widgets.session.lobby.session import LobbySession
from tabletop_widgets.session.protocol import Client


class Learner:
    def __init__(self, session=None, language=ENGLISH):
        self.session, self.client = session or LobbySession(), Client("host", None, language)
        self.table, self.frame = self.session.table, self.session.join(self.client)[0].content

    def send(self, type, **fields):
        message = {"type": type, "revision": self.frame["revision"]} | fields
        sent = {kind: content for _, kind, content in self.session.handle(self.client, message)}
        self.frame = sent.get("frame", self.frame)
        return sent.get("reply", {})

    def choose(self, id, type="teach", players=None):
        seats = [{"name": "Ann"}] + [{"bot": "strong"}] * ((players or tw.game(id).players) - 1)
        assert self.send(type, game=id, seats=seats) == {}
        return self

    @property
    def note(self):
        return (self.frame.get("teaching") or {}).get("note")

    def act(self, rng=Random(0)):  # noqa: B008
        """Make the next press."""
        if self.note:
            reply = self.send("proceed")
        elif self.frame["automatic"]:
            reply = self.send("step")
        elif self.frame["race"]:
            reply = self.send("race", presses=[])
        else:
            reply = self.send("move", move=str(rng.choice(self.table.match.moves())))
        assert reply == {}

    def notes(self, steps):
        """Play at random, and read each note."""
        rng = Random(1)
        while self.note or not (self.frame["over"] or self.frame["step"] >= steps):
            if self.note:
                yield self.note
            self.act(rng)
