"""A table in JupyterLab with 150 ms added to the round trip: a press, and a round of bots."""

import asyncio
import tempfile
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

from tests.browser.lab import running_lab

from .table import BARE

DELAY = 0.15
# Presses at random until a move is sent. A seeded generator makes each run play the same game.
HELPERS = """
    const root = document.querySelector('.tw-root'), now = () => performance.now();
    const pause = ms => new Promise(done => setTimeout(done, ms));
    const until = async test => { while (!test()) await new Promise(requestAnimationFrame) };
    const isMoving = () => root.querySelector('.tw-board')?.getAnimations({subtree: true}).length;
    const isBusy = () => 'waiting' in root.dataset || root.querySelector('[data-automatic]');
    const TARGETS = '[data-move], [data-next], .tw-cell, .tw-actions .tw-primary';
    let seed = 1;
    const move = async () => {
        for (;;) {
            await until(() => !isBusy() && !isMoving());
            await pause(300 + 17 * Math.random());
            const all = root.querySelectorAll(TARGETS);
            const began = now();
            seed = seed * 16807 % 2147483647;
            all[seed % all.length].dispatchEvent(new MouseEvent('click', {bubbles: true}));
            await null;  // Preact draws in a microtask
            if ('waiting' in root.dataset || !root.querySelector('.tw-game')) return began;
        }
    };
"""
# To the first paint in which something on the board moves, or else to that of Python's answer.
PRESSES = """
    const times = [];
    while (times.length < count) {
        const began = await move(), {revision} = root.dataset;
        await new Promise(requestAnimationFrame);
        await until(() => isMoving() || root.dataset.revision !== revision);
        await pause(0);
        times.push(now() - began);
    }
    return times;
"""
# From the press that ends a person's turn until they can move again.
ROUNDS = """
    const times = [], steps = () => +root.dataset.revision;
    while (times.length < count) {
        const began = await move(), first = steps();
        await until(() => !isBusy());
        if (steps() - first > 3) times.push(now() - began);
    }
    return times;
"""
PRESSED = {"goose": ["A", "B"], "draughts": ["A", "B"], "crazy_eights": 2, "yams": 1}
WITH_BOTS = "goose", "crazy_eights", "zanzibar"  # no game of strategy seats four


class Proxy:
    """Passes connections on to a port on loopback, with `delay` added to the round trip."""

    def __init__(self, port):
        self.port, self.delay = port, 0

    async def connect(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.port)
        await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))

    async def _carry(self, reader, writer):
        later = asyncio.get_running_loop().call_later
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                later(self.delay / 2, writer.write, data)
        later(self.delay / 2, writer.close)


@contextmanager
def proxied(lab):
    """Opens the lab's notebook again through a proxy, which it yields."""
    proxy, loop = Proxy(int(lab.address.rpartition(":")[2])), asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    opening = asyncio.start_server(proxy.connect, "127.0.0.1")
    server = asyncio.run_coroutine_threadsafe(opening, loop).result()
    port = server.sockets[0].getsockname()[1]
    lab.page.goto(f"http://127.0.0.1:{port}/lab/tree/test.ipynb?token={lab.token}")
    lab.wait_for_kernel()
    yield proxy
    loop.call_soon_threadsafe(server.close)


def timed(lab, script, count):
    return lab.page.evaluate(f"async count => {{ {HELPERS} {script} }}", count)


def press_rows(lab):
    times = {name: [] for name in ("bare", *PRESSED)}
    for _ in range(2):
        for name, seen in times.items():
            lab.run(BARE) if name == "bare" else lab.play(name, PRESSED[name], speed="fast")
            seen += timed(lab, PRESSES, 8)
    bare = median(times["bare"])
    for name in PRESSED:
        ours = median(times[name])
        measured = f"{ours:.0f} ms, {ours / bare:.2f}× a bare anywidget's {bare:.0f}"
        yield f"a press to the first visible change, {name}", measured, "0.25×", ours <= bare / 4


def round_time(lab, proxy, game, delay):
    proxy.delay = delay
    lab.play(game, 4, speed="normal")
    return sum(timed(lab, ROUNDS, 2)) / 2000


def rows():
    with (
        tempfile.TemporaryDirectory() as home,
        running_lab(Path(home)) as lab,
        proxied(lab) as proxy,
    ):
        proxy.delay = DELAY
        yield from press_rows(lab)
        for game in WITH_BOTS:
            near, far = (round_time(lab, proxy, game, delay) for delay in (0, DELAY))
            measured = f"{far:.1f} s, {far / near:.2f}× its time with no delay"
            yield f"a round of three bots, {game}", measured, "1.1×", far <= 1.1 * near
