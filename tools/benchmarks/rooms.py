"""Rooms: under load, and across cut connections."""

import asyncio
import gzip
import json
import random
import subprocess
import sys
from contextlib import contextmanager
from statistics import median, quantiles
from time import perf_counter

import psutil
from websockets.asyncio.client import connect

import tabletop_widgets as tw
from tabletop_widgets.server import pages
from tests.browser.lab import ROOT
from tests.own_games import Pig
from tests.server.test_rooms import play_with_cuts
from tests.widgets.page import unpacked

HOST = """
import sys, tabletop_widgets as tw
rooms = [tw.host({!r}, 4, ip="127.0.0.1", seed=n, speed="instant") for n in range({})]
print(*(room.url for room in rooms), flush=True)
for line in sys.stdin:
    for room in rooms: room.start()
for room in rooms: room.close()
"""


@contextmanager
def process(program):
    """The program, and the links that it prints."""
    command, pipe = [sys.executable, "-c", program], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=ROOT) as host:
        yield host, host.stdout.readline().split()


class Client:
    async def join(self, url):
        address = f"ws{url.removeprefix('http')}socket"
        self.socket = await connect(address, subprotocols=["tabletop"], proxy=None)
        await self.send(type="join", name="Guest", revision=0)
        self.frame = {}
        await self.until(lambda frame: "me" in frame.get("room", {}))
        return self

    async def send(self, **message):
        await self.socket.send(json.dumps(message))

    async def until(self, condition):
        while not condition(self.frame):
            values = json.loads(await self.socket.recv()).get("set", {})
            if "_frame" in values:
                self.frame = unpacked(values["_frame"])


async def reach(table, step, or_later=False):
    """Until all four have this step, or the first one from there at which a person moves."""

    def is_there(frame):
        return frame.get("step", -1) >= step and not (or_later and frame["automatic"])

    await asyncio.gather(*(client.until(is_there) for client in table))


async def play(table, seconds, rng):
    """A move a second. Returns the milliseconds for each to reach all four."""
    times, step = [], 0
    await asyncio.sleep(rng.random())
    for _ in range(seconds):
        await reach(table, step, or_later=True)
        if not (mover := next((each for each in table if each.frame["offers"]), None)):
            break
        step, began = mover.frame["step"] + 1, perf_counter()
        move = rng.choice(mover.frame["offers"])["move"]
        await mover.send(type="move", move=move, revision=mover.frame["revision"])
        await reach(table, step)
        times.append(1000 * (perf_counter() - began))
        await asyncio.sleep(1 - times[-1] / 1000)
    return times


async def delivery_times(tables, seconds=25):
    with process(HOST.format("crazy_eights", tables)) as (host, urls):
        seated = [[await Client().join(url) for _ in range(4)] for url in urls]
        print(file=host.stdin, flush=True)
        await asyncio.sleep(2)
        rng = random.Random(1)
        times = await asyncio.gather(*(play(table, seconds, rng) for table in seated))
        return sum(times, []), psutil.Process(host.pid).memory_info().rss / 1e6


def cut_game(cuts):
    room = tw.host(Pig(target=10_000), ip="127.0.0.1", seed=1, speed="instant")
    steps = play_with_cuts(room, 1000, cuts)
    room.close()
    return steps


def rows():
    (alone, _), (crowded, memory) = (asyncio.run(delivery_times(n)) for n in (1, 25))
    usual, slow = median(alone), quantiles(crowded, n=20)[-1]
    measured = f"{slow:.1f} ms, {slow / usual:.1f}× a lone table's median; {memory:.0f} MB"
    yield "25 tables, 95th percentile", measured, "5×, 300 MB", slow <= 5 * usual and memory < 300

    files = (pages.STATIC / name for name, _ in pages.FILES.values())
    size = sum(len(gzip.compress(file.read_bytes())) for file in files) / 1000
    yield "the guest's page, gzipped", f"{size:.0f} kB", "150 kB", size <= 150

    whole, cut = cut_game(None), cut_game(random.Random(1))
    measured = f"{'the same' if whole == cut else 'another'} match, of {len(cut):,} steps"
    yield "1,000 moves with cut connections", measured, "the same", whole == cut
