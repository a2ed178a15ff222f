"""Real JupyterLab in Chromium, and a player who uses only what the page shows."""

import json
import os
import random
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from .axe import serious_faults
from .errors import watch

ROOT = Path(__file__).parents[2]
SEEDED = ROOT / "tests" / "seeded"
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
EMPTY_NOTEBOOK = {
    "nbformat": 4,
    "nbformat_minor": 5,
    "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    "cells": [],
}
QUIET_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
    "docmanager-extension/plugin": {"autosave": False},
}
PANEL = "window.jupyterapp.shell.currentWidget"

# A point at which a real pointer would land on the node, since cards overlap.
REACHABLE = """node => {
    node.scrollIntoView({block: 'nearest', inline: 'nearest'});
    const box = (node.querySelector('.tw-hit') ?? node).getBoundingClientRect();
    const parts = [.5, .3, .7, .18, .82, .1, .9];
    for (const down of parts) for (const across of parts) {
        const [x, y] = [box.x + box.width * across, box.y + box.height * down];
        if ([-1, 1].every(d => node.contains(document.elementFromPoint(x + d, y + d)))) return [x, y];
    }
    return null;
}"""
MENU = {
    "Odds",
    "History",
    "Redo",
    "Save",
    "Save PDN",
    "Open",
    "Draw",
    "Resign",
    "Rematch",
    "All games",
}
TARGETS = "[data-next], [role=alertdialog] .tw-primary, .tw-cell, .tw-actions :is(.tw-primary, [data-move]), .tw-race button:enabled, .tw-cover:not([hidden]) button"
ANY_TARGET = f"""(root, [selector, luck, byKeyboard]) => {{
    const all = [...root.querySelectorAll(selector)].filter((node) => node.getClientRects().length);
    const node = all[Math.floor(luck * all.length)];
    if (!node || root.querySelector('.tw-game[data-over]')) return null;
    if (byKeyboard) node.focus();
    return {{point: byKeyboard || ({REACHABLE})(node), html: node.outerHTML.slice(0, 200)}};
}}"""


def within(seconds, promise):
    """A script that gives the promise's value, or null if it is late. Playwright would wait on."""
    late = f"new Promise((done) => setTimeout(done, {1000 * seconds}, null))"
    return f"(given) => Promise.race([{promise}, {late}])"


def chromium():
    """The headless shell comes first: it builds no toolbar for each window, so it is quicker."""
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *names))), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def private_environment(home):
    """Jupyter's settings and our autosaves go to a scratch folder, and games are seeded."""
    for name, settings in QUIET_SETTINGS.items():
        path = home / "config/lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    folders = {
        "JUPYTER_CONFIG_DIR": home / "config",
        "JUPYTER_DATA_DIR": home / "data",
        "IPYTHONDIR": home / "ipython",
        "TABLETOP_WIDGETS_HOME": home / "tabletop",
        "PYTHONPATH": f"{ROOT}{os.pathsep}{SEEDED}",
    }
    return os.environ | {name: str(path) for name, path in folders.items()}


def lab_flags(port, token):
    return [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={port}",
        f"--IdentityProvider.token={token}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
    ]


@contextmanager
def server(home, command=("-m", "jupyterlab"), flags=lab_flags, port=None):
    """JupyterLab, or another host, on loopback. Yields its address and token."""
    port, token = port or free_port(), secrets.token_hex(16)
    with (home / "server.log").open("w") as log:
        process = subprocess.Popen(
            [sys.executable, *command, *flags(port, token)],
            cwd=home,
            env=private_environment(home),
            stdout=log,
            stderr=log,
        )
    try:
        _wait_for(port, process, home)
        yield f"http://127.0.0.1:{port}", token
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()


def _wait_for(port, process, home):
    for _ in range(1200):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        if process.poll() is not None:
            break
        time.sleep(0.1)
    raise RuntimeError((home / "server.log").read_text())


@contextmanager
def running_lab(home, command=("-m", "jupyterlab"), notebook="test.ipynb"):
    from playwright.sync_api import sync_playwright

    (home / "test.ipynb").write_text(json.dumps(EMPTY_NOTEBOOK))
    with server(home, command) as (address, token), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=CHROMIUM_FLAGS)
        context = watch(browser).new_context(
            viewport={"width": 1180, "height": 1200}, has_touch=True
        )
        context.set_default_timeout(90_000)
        lab = Lab(context.new_page(), home)
        lab.address, lab.token = address, token
        lab.page.goto(f"{address}/lab/tree/{notebook}?token={token}")
        lab.wait_for_kernel()
        lab.page.evaluate("window.jupyterapp.shell.collapseLeft()")
        yield lab
        browser.close()


class Lab:
    def __init__(self, page, home):
        self.page, self.home = page, home

    def wait_for_kernel(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")
        self.page.evaluate(
            f"async () => {{ await {PANEL}.revealed; await {PANEL}.sessionContext.ready }}"
        )
        # A request that is sent while the page reconnects is never answered, so ask until one is.
        ping = f"{kernel}.requestKernelInfo()"
        for attempt in range(1, 21):
            if self.page.evaluate(within(5, ping)):
                return
            if attempt % 4 == 0:  # a restart that crosses Jupyter's own can leave a dead socket
                self.page.evaluate(within(20, f"{kernel}.reconnect()"))
        raise AssertionError("The kernel is silent.")

    def restart_kernel(self):
        self.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel() }}")
        self.wait_for_kernel()

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_for_kernel()
        self.page.locator(".tw-root[data-revision]").first.wait_for()

    def command(self, name, **arguments):
        run = "jupyterapp.commands.execute(...given).then(() => true)"
        assert self.page.evaluate(within(180, run), [name, arguments]), f"{name} did not finish."

    def python(self, code, value="None"):
        """Run code in the notebook's kernel, out of sight, and return a value through JSON."""
        request = "{code: given[0], silent: true, user_expressions: {value: given[1]}}"
        reply = self.page.evaluate(
            within(180, f"{PANEL}.sessionContext.session.kernel.requestExecute({request}).done"),
            [code, f"__import__('json').dumps({value}).encode().hex()"],
        )
        assert reply, "The kernel did not answer."
        reply = reply["content"]
        answer = reply.get("user_expressions", {}).get("value", reply)
        assert answer["status"] == "ok", "\n".join(answer["traceback"])
        return json.loads(bytes.fromhex(answer["data"]["text/plain"].strip("'")))

    def run(self, code, timeout=None):
        """Run a cell whose value is `table`, and return a player for it."""
        self.python("import tabletop_widgets as tw\nif 'table' in dir(): table.close()")
        self.page.evaluate(
            f"""code => {{
                localStorage.removeItem('tabletop-widgets/preferences');
                const notebook = {PANEL}.content;
                notebook.activeCellIndex = 0;
                notebook.activeCell.model.outputs.clear();
                notebook.activeCell.model.sharedModel.setSource(code);
                notebook.activeCell.inputHidden = true;
            }}""",
            code,
        )
        self.command("notebook:run-cell")
        shown = self.page.locator(".tw-root[data-revision], [data-mime-type$=error]")
        shown.first.wait_for(timeout=timeout)
        failure = self.page.locator("[data-mime-type$=error]")
        assert not failure.count(), failure.inner_text()
        return Player(self)

    def play(self, game, players=None, seed=1, speed="instant", timed=False, **options):
        """A table with one person and bots, or with these names. Races are not timed."""
        call = f"tw.play({game!r}, {players!r}, seed={seed}, speed={speed!r}, **{options!r})"
        return self.run(f"table = {call}\ntable.timed = {timed}\ntable")


class Player:
    def __init__(self, lab, index=0, root=None):
        self.lab, self.page = lab, lab.page
        self.root = root or lab.page.locator(".tw-root").nth(index)
        self.rng = random.Random(0)

    def find(self, selector):
        return self.root.locator(selector)

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def text(self, part):
        return " ".join(self.find(f".tw-{part}").all_inner_texts()).strip()

    @property
    def steps(self):
        return self.lab.python("", "table.match.steps")

    @property
    def over(self):
        return self.find(".tw-game[data-over]").count() > 0

    def wait(self):
        """Until Python has answered, and no bot is about to move."""
        self.page.wait_for_function(
            "() => !document.querySelector('.tw-root[data-waiting], .tw-game[data-automatic]')"
            " || document.querySelector('.tw-root .tw-notice')?.textContent.includes('Error')"
        )
        return self

    def point(self, node):
        point = node.evaluate(REACHABLE)
        assert point, f"A pointer cannot reach {node.evaluate('n => n.outerHTML')[:200]}"
        return point

    def key(self, key):
        return self.find(f"[data-key={json.dumps(key, ensure_ascii=False)}]")

    def click(self, *keys):
        """Click the items with these keys, in turn."""
        for key in keys:
            self.page.mouse.click(*self.point(self.key(key)))
        return self.wait()

    def drag(self, start, end):
        self.page.mouse.move(*self.point(self.key(start)))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(self.key(end)), steps=4)
        self.page.mouse.up()
        return self.wait()

    def menu(self):
        if not self.find(".tw-menu").count():
            self.button("Menu").click()
        return self

    def press(self, name):
        """A button, which may be in the menu."""
        if name in MENU and not self.button(name).is_visible() and self.button("Menu").is_visible():
            self.menu()
        self.button(name).click()
        return self.wait()

    def act(self, by="mouse"):
        """Press one of the things that the page marks as playable."""
        self.wait()
        found = self.root.evaluate(ANY_TARGET, [TARGETS, self.rng.random(), by == "keyboard"])
        if not found:
            assert self.over, (
                f"There is nothing to press. {self.text('status')} {self.text('notice')}"
            )
            return False
        if by == "keyboard":
            self.page.keyboard.press("Enter")
        else:
            assert found["point"], f"A pointer cannot reach {found['html']}"
            (self.page.touchscreen.tap if by == "touch" else self.page.mouse.click)(*found["point"])
        return True

    def to_the_end(self, by="mouse", limit=1500):
        """Play at random until the page announces a result, which must be the rules' own.

        On the way, axe-core looks at the table.
        """
        for count in range(limit):
            if count == 2:
                assert serious_faults(self.wait().page) == []
            if not self.act(by):
                break
        assert self.over, f"The game is not over after {limit} presses."
        assert self.text("notice") == ""
        assert self.lab.python("", "table.match.result.ending") == "played"
        return self
