"""The static site: what a first move costs, beside a page that only starts Pyodide."""

import gzip
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tabletop_widgets.site.build import build
from tabletop_widgets.site.pyodide import VERSION
from tests.browser.lab import CHROMIUM_FLAGS, chromium
from tests.browser.static import PYODIDE, hosting

BARE = """<script type="module">
const code = `(await (await import("${new URL("pyodide/VERSION/pyodide.mjs", location)}")).loadPyodide()).runPython("1"); postMessage(1)`;
const worker = new Worker(URL.createObjectURL(new Blob([code], {type: "text/javascript"})), {type: "module"});
worker.onmessage = () => { document.body.dataset.ready = "" };
</script><body>Bare"""


def bare(page, address):
    page.goto(f"{address}bare.html")
    page.wait_for_selector("body[data-ready]")


def first_move(page, address):
    page.goto(f"{address}games.html#goose")
    page.click(".tw-start")
    page.click("button[data-move=throw]")
    page.wait_for_selector(".tw-log :text('throws')")


def seconds(browser, visit, address):
    """From the first request, with nothing cached. The copy for use offline comes afterwards."""
    with browser.new_context(service_workers="block") as context:
        visit(page := context.new_page(), address)
        return page.evaluate("performance.now()") / 1000


def kilobytes(site, paths):
    files = {site.parent / path.lstrip("/") for path in paths if "/pyodide/" not in path}
    return sum(len(gzip.compress(file.read_bytes())) for file in files if file.is_file()) / 1000


def rows():
    with tempfile.TemporaryDirectory() as root, sync_playwright() as playwright:
        build(site := Path(root, "box"), [], PYODIDE)
        (site / "bare.html").write_text(BARE.replace("VERSION", VERSION))
        browser = playwright.chromium.launch(executable_path=chromium(), args=CHROMIUM_FLAGS)
        with hosting(site) as (address, server):
            pairs = [
                [seconds(browser, visit, address) for visit in (bare, first_move)] for _ in range(5)
            ]
        asked = [path for path in server.asked if "bare" not in path]
        whole = kilobytes(site, asked)
        early = kilobytes(site, [path for path in asked if not path.endswith(".pack")])
    theirs, ours = map(median, zip(*pairs))
    yield "download before the lobby shows, gzipped", f"{early:.0f} kB", "100 kB", early <= 100
    yield "download to a first move, beyond Pyodide", f"{whole:.0f} kB", "1 MB", whole <= 1000
    measured = f"{ours:.1f} s, {ours / theirs:.2f}× a bare Pyodide"
    yield "time to a first move", measured, "1.3×", ours <= 1.3 * theirs
