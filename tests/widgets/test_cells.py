"""When a cell is run again, its old widgets leave the page; but none that is still wanted."""

import ipywidgets
import pytest
from IPython.core.interactiveshell import InteractiveShell

import tabletop_widgets as tw
from tabletop_widgets.widgets import cells


@pytest.fixture
def run(monkeypatch):
    shell = InteractiveShell()
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)
    monkeypatch.setattr(cells, "_shown", {})

    def run(cell, *shown):
        shell.get_parent = lambda: {"metadata": {"cellId": cell}}
        shell.run_cell("pass", cell_id=cell)
        for widget in shown:
            widget._repr_mimebundle_()

    return run


def test_a_table_rests_only_when_no_cell_shows_it(run):
    table = tw.play("goose")
    for cell in "a", "b":
        run(cell, table)
    run("a")
    assert table.comm
    run("b")
    assert not table.comm
    assert ipywidgets.VBox([table]).get_state()["children"] == [f"IPY_MODEL_{table.comm.comm_id}"]
    assert "Goose" in table._frame


def test_a_box_or_an_output_keeps_its_table(run):
    boxed, captured, output = tw.play("goose"), tw.play("goose"), ipywidgets.Output()
    ipywidgets.VBox([boxed])
    run("a", boxed)
    output.msg_id = "as inside `with output:`"
    run("a", captured)
    output.msg_id = ""
    run("a")
    assert boxed.comm and captured.comm
