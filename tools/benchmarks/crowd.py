"""A class's peak memory while 30 students all press one heavy button, and a light press then."""

import asyncio
import json
import tempfile
from base64 import b64encode
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

import tabletop_widgets as tw
from tabletop_widgets.engine.match import dumps
from tests.widgets.page import unpacked

from .classes import Page, lesson

STUDENTS, LIMIT = 30, 300
HEAVY, POOL, LIGHT = 0, 1, 2
DICE = "```experiment\nThe sum\ndice: 1000\n```\n\n```pool\n```"
COINS = "```experiment\nHeads\ncoins: 2\n```"
# The games whose panels hold the most: a large graph, a search tree, a solver, and hidden cards.
GAMES = "goose_reverse", "ludo", "five_in_a_row", "freecell", "black_or_red"
SLICES = {"odds": 200, "review": 30}  # at most: about a second and a half of each, for each student


class Student(Page):
    revision = 0

    def note(self, message):
        if message.get("block") == HEAVY and "set" in message:
            self.revision = unpacked(message["set"]["_frame"]).get("revision", 0)

    async def ask(self, block, type, **fields):
        await self.send(block=block, type=type, revision=self.revision, **fields)
        while True:
            self.note(message := json.loads(await self.socket.recv()))
            reply = message.get("reply")
            if reply and not reply.get("queued"):
                return reply

    async def simulate(self):
        assert not (await self.ask(POOL, "simulate")).get("failed")

    async def study(self, save):
        await self.ask(HEAVY, "hint")
        await self.poll("odds")
        assert not (await self.ask(HEAVY, "load", name="a.json", buffers=[save])).get("failed")
        await self.poll("review")

    async def poll(self, kind):
        for _ in range(SLICES[kind]):
            if not (await self.ask(HEAVY, kind))[kind].get("more"):
                break


async def crowd(address, press):
    """Everyone presses at once. Returns the milliseconds that each of a bystander's throws took."""
    bystander, *students = [await Student().open(address, last=LIGHT) for _ in range(STUDENTS + 1)]
    pressing, delays = asyncio.gather(*map(press, students)), []
    while not pressing.done():
        began = perf_counter()
        await bystander.ask(LIGHT, "run", count=1)
        delays.append(1000 * (perf_counter() - began))
        await asyncio.sleep(0.2)
    await pressing
    return delays


def measure(work, blocks, press):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "heavy.md")).write_text(f"# Heavy\n\n{blocks}\n\n{COINS}")
        with lesson(name=str(path)) as (address, process, _):
            delays = asyncio.run(crowd(address, press))
            status = Path(f"/proc/{process.pid}/status").read_text()
    peak = int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    measured = f"{peak:.0f} MB; a throw meanwhile, {median(delays):.0f} ms"
    return f"peak memory: {STUDENTS} students {work}", measured, f"{LIMIT} MB", peak <= LIMIT


def finished(game):
    """The save of a game of random moves, given up if it is long, in base64."""
    match, rng = tw.Match(game, seed=1), Random(1)
    while not match.result and len(match.history) < 120:
        match.push(rng.choice(match.moves()) if match.turn >= 0 else "throw")
    if not match.result:
        match.resign(0)
    return b64encode(dumps(match).encode()).decode()


def study(game):
    press = partial(Student.study, save=finished(game))
    blocks = f"```game\n{game}\n```\n\n```question\nWhy?\nwritten: yes\n```"
    return measure(f"ask for a hint, odds and a review in {game}", blocks, press)


def rows():
    yield measure("simulate 1,000 dice", DICE, Student.simulate)
    yield from map(study, GAMES)
