"""A notebook in a real kernel with no browser, as nbconvert, nbgrader and Otter run one."""

import base64
import io
from unittest import mock

import matplotlib.pyplot as plt
import nbformat
import pytest
from nbclient import execute
from PIL import Image

import tabletop_widgets as tw

pytestmark = pytest.mark.slow
SETUP = """
import ipywidgets as w, matplotlib.pyplot as plt, tabletop_widgets as tw
from tabletop_widgets.teaching.running import running_a_lesson
d6 = tw.d(6)
"""
CHARTS = {  # each cell, and how many it shows
    "d6.plot()": 1,
    "kept = d6.plot()": 1,
    "kept": 1,
    "for n in 1, 2, 3: (n @ d6).plot()": 3,
    "d6.plot(); (2 @ d6).plot()": 2,
    "display(d6.plot())": 1,
    "d6.plot(); plt.show()": 1,
    "_, (a, b) = plt.subplots(1, 2); d6.plot(ax=a); d6.plot(ax=b)": 1,
    "@w.interact(n=(1, 3))\ndef chart(n): (n @ d6).plot()": 1,
    "@w.interact(n=(1, 3))\ndef chart(n): return (n @ d6).plot()": 1,
    "f = d6.plot()\nfor out in w.Output(), w.Output():\n  display(out)\n  with out: display(f)": 2,
    "tw.markov({0: {1: 1}}, state=0).plot(); tw.simulate('goose', 9).plot()": 2,
    "with running_a_lesson(): d6.plot(); plt.plot([1, 2])": 0,
    "d6.plot().set_facecolor('red')": 1,
}
MARKED = """
q, e = tw.question("A six?", 1 / 6), tw.experiment("A die", tw.Dice(1))
display(q, e)
q.check("1/6"), e.run(100, seed=1)
assert q.correct and sum(e.tally.values()) == 100
assert q.check("1/5"), "no marks"
"""


@pytest.fixture(scope="module")
def notebook():
    cells = list(map(nbformat.v4.new_code_cell, [SETUP, *CHARTS, MARKED]))
    # nbclient can miss the kernel's reply while it echoes an Output widget's state (its issue 312).
    with mock.patch("nbclient.output_widget.OutputWidget.send"):
        return execute(nbformat.v4.new_notebook(cells=cells), allow_errors=True)


def charts(notebook, outputs):
    """The pictures in these outputs, and in the Output widgets that they show."""
    models = notebook.metadata.widgets["application/vnd.jupyter.widget-state+json"]["state"]

    def inside(id):
        state = models[id.removeprefix("IPY_MODEL_")]["state"]
        boxed = [chart for child in state.get("children", ()) for chart in inside(child)]
        return boxed + charts(notebook, state.get("outputs", ()))

    data = [output.get("data", {}) for output in outputs]
    views = filter(None, (each.get("application/vnd.jupyter.widget-view+json") for each in data))
    plain = [each["image/png"] for each in data if "image/png" in each]
    return plain + [chart for view in views for chart in inside(view["model_id"])]


def test_a_chart_shows_once_wherever_it_is_made(notebook):
    cells = notebook.cells[:-1]
    assert [out for cell in cells for out in cell.outputs if out.output_type == "error"] == []
    assert {cell.source: len(charts(notebook, cell.outputs)) for cell in cells[1:]} == CHARTS


def test_a_later_edit_in_the_cell_appears(notebook):
    (chart,) = charts(notebook, notebook.cells[-2].outputs)
    assert Image.open(io.BytesIO(base64.b64decode(chart))).getpixel((0, 0))[:3] == (255, 0, 0)


def test_a_notebook_marks_itself(notebook):
    assert notebook.cells[-1].outputs[-1].evalue == "no marks"


def test_outside_a_kernel_a_chart_opens_nothing(monkeypatch, tmp_path):
    monkeypatch.setattr(plt, "new_figure_manager", None)  # which would make a window
    tw.d(6).plot().savefig(tmp_path / "die.png")
    assert Image.open(tmp_path / "die.png").size == (640, 340)
