"""Rooms: from a press to the other screens, under load, and across cut connections."""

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
from playwright.sync_api import sync_playwright
from websockets.asyncio.client import connect

import tabletop_widgets as tw
from tabletop_widgets.server import pages
from tests.browser.lab import CHROMIUM_FLAGS, ROOT, chromium
from tests.browser.visitor import PHONE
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
ECHO = """
import asyncio, sys
from tornado import httpserver, netutil, web, websocket
PAGE = '''<div class="tw-root" data-revision="0"><button data-move="throw">0</button></div><script>
const socket = new WebSocket(location.href.replace("http", "ws") + "socket"), root = document.querySelector("div");
root.onclick = () => socket.send(+root.dataset.revision + 1);
socket.onmessage = ({data}) => root.firstChild.textContent = root.dataset.revision = data</script>'''
class Page(web.RequestHandler):
    def get(self): self.write(PAGE)
class Socket(websocket.WebSocketHandler):
    everyone = []
    def open(self): self.set_nodelay(True); self.everyone.append(self)
    def on_message(self, text): [each.write_message(text) for each in self.everyone]
async def main():
    sockets = netutil.bind_sockets(0, "127.0.0.1")
    httpserver.HTTPServer(web.Application([("/", Page), ("/socket", Socket)])).add_sockets(sockets)
    print(f"http://127.0.0.1:{sockets[0].getsockname()[1]}/", flush=True)
    await asyncio.to_thread(sys.stdin.read)
asyncio.run(main())
"""
WATCH = """() => {
    const root = document.querySelector('.tw-root');
    window.painted = new Promise(done => new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.timeOrigin + performance.now())));
    }).observe(root, {attributeFilter: ['data-revision']}));
}"""
PRESS = """() => new Promise(done => setTimeout(() => {
    const now = performance.timeOrigin + performance.now();
    document.querySelector('[data-move=throw]').click();
    setTimeout(done, 200, now);
}, 30 + 17 * Math.random()))"""


@contextmanager
def process(program):
    """The program, and the links that it prints."""
    command, pipe = [sys.executable, "-c", program], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=ROOT) as host:
        yield host, host.stdout.readline().split()


def press_time(phones):
    """Milliseconds until the last of the screens has painted."""
    for phone in phones:
        phone.evaluate(WATCH)
    thrower = next(phone for phone in phones if phone.locator("[data-move=throw]").count())
    began = thrower.evaluate(PRESS)
    return max(phone.evaluate("() => painted") for phone in phones) - began


def press_times():
    with (
        process(HOST.format("goose", 1)) as (host, [room]),
        process(ECHO) as (_, [echo]),
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium(), args=CHROMIUM_FLAGS)
        tables = {url: [browser.new_page(**PHONE) for _ in range(4)] for url in (room, echo)}
        for url, phones in tables.items():
            for phone in phones:
                phone.goto(url)
        for phone in tables[room]:
            phone.get_by_label("Name").fill("Guest")
            phone.get_by_role("button", name="Join").click()
            phone.wait_for_selector(".tw-chairs")
        times = []
        while len(times) < 40:
            print(file=host.stdin, flush=True)  # it deals again whenever a game has ended
            phone.wait_for_timeout(300 if times else 2000)
            times.append([press_time(phones) for phones in tables.values()])
    return map(median, zip(*times))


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
    ours, bare = press_times()
    measured = f"{ours:.0f} ms, {ours / bare:.2f}× a bare WebSocket echo"
    yield "a press to four guests' screens", measured, "1.5×", ours <= 1.5 * bare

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
