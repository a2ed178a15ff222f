"""A room with no network, in which time passes only when a test says so."""

import json

import tabletop_widgets as tw
from tabletop_widgets.session.room.session import RoomSession


class Device:
    def __init__(self, room, guest):
        self.room, self.guest, self.frame, self.replies = room, guest, None, []
        room.attach(guest, self.take)

    def take(self, delivery):
        content = json.loads(json.dumps(delivery.content))
        if delivery.kind == "frame":
            self.frame = content
        else:
            self.replies.append(content)

    def send(self, type, **fields):
        self.replies.clear()
        self.room.receive(self.guest, {"type": type, "revision": self.frame["revision"]} | fields)
        return self.replies[-1] if self.replies else {}

    def refusal(self, type, **fields):
        return self.send(type, **fields).get("notice")

    def sleep(self):
        self.room.detach(self.guest, self.take)

    @property
    def about(self):
        return self.frame["room"]

    @property
    def seating(self):
        names = {person["id"]: person["name"] for person in self.about["people"]}
        return [names.get(chair["who"], chair["who"]) for chair in self.about["chairs"]]


class Party:
    def __init__(self, game=None, *names, seed=1, start=True, autosaves=None, **options):
        self.jobs = []
        self.room = RoomSession(lambda seconds, job: self.jobs.append((seconds, job)), autosaves)
        if game is not None:
            self.room.seed = seed
            self.room.propose(tw.game(game, **options))
            self.host = Device(self.room, self.room.roster.host)
            self.guests = [self.join(name) for name in names]
            if start:
                self.room.start()

    @property
    def match(self):
        return self.room.table.match

    def arrive(self, token):
        return Device(self.room, self.room.guest(token) or self.room.newcomer(token))

    def join(self, name):
        device = self.arrive(f"{name}'s token {len(self.room.roster.members)}")
        device.send("join", name=name, is_new=True)
        return device

    def wait(self, jobs=10_000):
        for _ in range(jobs):
            if self.jobs:
                self.jobs.pop(0)[1]()
