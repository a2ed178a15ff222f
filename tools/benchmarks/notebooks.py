"""Each notebook from a cold cache, and a cell that is run again and again."""

import os
import tempfile
from pathlib import Path
from time import perf_counter

import nbformat
from nbclient import NotebookClient

from tests.browser.lab import ROOT, running_lab

from .timing import PEAK

MEMORY = "__import__('psutil').Process().memory_info().rss / 2**20"
AGAIN = "async () => { for (let n = 0; n < 200; n++) await jupyterapp.commands.execute('notebook:run-cell') }"


def cost(path):
    """Seconds on the clock, with the kernel's start; and its peak megabytes."""
    notebook = nbformat.read(path, 4)
    notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(TABLETOP_WIDGETS_HOME=home, PYTHONPATH=str(ROOT))
        began = perf_counter()
        NotebookClient(notebook, store_widget_state=False).execute(cwd=home)
    return perf_counter() - began, int(notebook.cells[-1].outputs[0].data["text/plain"])


def rows():
    paths = ROOT.glob("notebooks/**/[!.]*.ipynb")
    costs = {p.relative_to(ROOT): cost(p) for p in paths if ".ipynb_checkpoints" not in p.parts}
    for index, (what, unit, target) in enumerate([("slowest", "s", 30), ("largest", "MB", 600)]):
        worst, name = max((figures[index], name) for name, figures in costs.items())
        measured = f"{worst:.0f} {unit}, in {name}"
        yield (
            f"the {what} notebook, from a cold cache",
            measured,
            f"{target} {unit}",
            worst <= target,
        )

    with tempfile.TemporaryDirectory() as home, running_lab(Path(home)) as lab:
        lab.run("table = tw.play('goose')\ntable")
        before = lab.python("", MEMORY)
        lab.page.evaluate(AGAIN)
        growth = lab.python("", MEMORY) - before
    yield (
        "a table's cell run 200 times",
        f"{growth:.0f} MB more in the kernel",
        "50 MB",
        growth < 50,
    )
