"""A live class: its memory, its cost beside Voilà's, and from a throw to the teacher."""

import asyncio
import json
import random
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import psutil
from websockets.asyncio.client import connect

from tests.browser.visitor import served, voila
from tests.server.guest import fetch, until
from tests.widgets.page import unpacked

EXPERIMENT, POOL = 2, 3  # their blocks in lesson 2


@contextmanager
def lesson(is_voila=False, name="2"):
    """Its address, its process, and the teacher's token."""
    with (
        tempfile.TemporaryDirectory() as home,
        voila(Path(home), "lessons/02-sums.ipynb")
        if is_voila
        else served(Path(home), "--lesson", name) as (address, _),
    ):
        (process,) = (p for p in psutil.Process().children() if "--no-browser" in p.cmdline())
        log = Path(home, "server.log")
        token = is_voila or until(lambda: re.search(r"teacher=(\S+)", log.read_text()))[1]
        yield address, process, token


def seconds(process):
    return sum(sum(each.cpu_times()[:4]) for each in [process, *process.children(recursive=True)])


class Page:
    async def open(self, address, token=None, last=9):
        """Join, and wait for the block with the `last` number."""
        for name in "", "page.js", "page.css":
            await asyncio.to_thread(lambda n=name: fetch(f"{address}/{n}").read())
        url, offered = f"ws{address[4:]}/socket", ["tabletop", *filter(None, [token])]
        self.socket = await connect(
            url, subprotocols=offered, proxy=None, max_queue=None, max_size=None
        )
        while "set" not in (message := json.loads(await self.socket.recv())):
            pass
        lesson = unpacked(message["set"]["_frame"])["lesson"]
        self.envelope = {name: lesson[name] for name in ("class_id", "version")}
        await self.send(type="join", name="")
        while message.get("block") != last:
            self.note(message := json.loads(await self.socket.recv()))
        return self

    def note(self, message):
        pass

    async def send(self, **message):
        await self.socket.send(json.dumps(message | self.envelope))

    async def drain(self):
        async for _ in self.socket:
            pass


async def arriving(address, count):
    return await asyncio.gather(*(Page().open(address) for _ in range(count)))


async def delays(address, token, count, rounds):
    """Milliseconds from each throw until the teacher's pool counts it."""
    students, sent, times = await arriving(address, count), [], []
    teacher = await Page().open(address, token)
    drains = [asyncio.create_task(student.drain()) for student in students]

    async def throw(student, rng):
        await asyncio.sleep(1 + 2 * rng.random())
        for _ in range(rounds):
            sent.append(perf_counter())
            await student.send(block=EXPERIMENT, type="run", count=1)
            await asyncio.sleep(2 if count > 1 else 0.3)

    async def watch():
        await teacher.send(block=POOL, type="sync")
        while len(times) < count * rounds:
            message = json.loads(await teacher.socket.recv())
            values = message.get("set", {}) if message.get("block") == POOL else {}
            if values:
                pool = unpacked(values["_frame"])
                counted = sent[len(times) : pool["series"][0]["trials"]]
                times.extend(1000 * (perf_counter() - began) for began in counted)

    await asyncio.gather(watch(), *(throw(s, random.Random(n)) for n, s in enumerate(students)))
    for drain in drains:
        drain.cancel()
    return times


def rows():
    with lesson(is_voila=True) as (address, process, _), ThreadPoolExecutor(30) as browsers:
        began = seconds(process)
        list(browsers.map(lambda _: fetch(address).read(), range(30)))
        theirs = seconds(process) - began
    with lesson() as (address, process, _):
        began = seconds(process)
        asyncio.run(arriving(address, 30))
        ours, memory = seconds(process) - began, process.memory_info().rss / 1e6
    measured = f"{ours:.2f} s, 1/{theirs / ours:.0f} of Voilà's"
    yield "processor time for 30 students arriving", measured, "1/20", 20 * ours <= theirs
    yield "memory for 30 students", f"{memory:.0f} MB", "300 MB", memory <= 300

    with lesson() as (address, _, token):
        usual = median(asyncio.run(delays(address, token, 1, 30)))
    with lesson() as (address, process, token):
        slow = quantiles(asyncio.run(delays(address, token, 100, 10)), n=20)[-1]
        memory = process.memory_info().rss / 1e6
    yield "memory for 100 students", f"{memory:.0f} MB", "400 MB", memory <= 400
    measured = f"{slow:.0f} ms, {slow / usual:.1f}× a lone student's median"
    yield "a throw to the teacher among 100, 95th percentile", measured, "10×", slow <= 10 * usual
