"""When a cell is run again, its old widgets leave the page; but none that is still wanted."""

import json

import ipywidgets
import pytest
from IPython.core.interactiveshell import InteractiveShell

import tabletop_widgets as tw
from tabletop_widgets.widgets import cells
from tests.widgets.page import Page, unpacked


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


def test_a_table_leaves_the_page_only_when_no_cell_shows_it(run):
    table = tw.play("goose")
    for cell in "a", "b":
        run(cell, table)
    run("a")
    assert table.comm
    run("b")
    assert not table.comm


def models():
    return ipywidgets.Widget.get_manager_state()["state"]


@pytest.fixture
def left(run):
    """A table that has left the page, and on which code has then made a move."""
    table = tw.play("goose", ["Ann", "Bo"], seed=1)
    run("a", table)
    run("a")
    table.match.play("throw")
    return table


def shown_by(table):
    reference = ipywidgets.VBox([table]).get_state()["children"][0]
    return ipywidgets.widget_serialization["from_json"](reference, None)


def test_a_table_that_left_the_page_stays_closed_and_a_new_widget_plays_for_it(left):
    left.speed, left.layout.width, heard = "fast", "50%", []
    left.observe(lambda change: heard.append(change.new), "odds")
    page = Page(new := shown_by(left))
    assert new is not left and not left.comm
    assert new.get_state(keys := {*left.keys} - {"layout"}) == left.get_state(keys)
    assert (page.frame["step"], new.speed, new.layout.width) == (1, "fast", "50%")
    page.send("move", move="throw", revision=left.revision)
    assert len(left.match.steps) == page.frame["step"] == 2
    assert "Goose" in page.send("rules")["rules"]
    new.set_state({"odds": True})
    assert heard == [True]


def test_a_table_comes_and_goes_and_leaves_no_widget_behind(left, run):
    before = set(models())
    for _ in range(3):
        run("b", left)
        assert len(models()) == len(before) + 2  # with its layout
        assert "Goose" in json.dumps(unpacked(models()[left.model_id]["state"]["_frame"]))
    run("b")
    assert set(models()) == before


def test_a_box_or_an_output_keeps_its_table(run):
    boxed, captured, output = tw.play("goose"), tw.play("goose"), ipywidgets.Output()
    ipywidgets.VBox([boxed])
    run("a", boxed)
    output.msg_id = "as inside `with output:`"
    run("a", captured)
    output.msg_id = ""
    run("a")
    assert boxed.comm and captured.comm


def test_questions_with_one_wording_keep_their_own_replies_in_any_order(run):
    def ask(cell, times=1):
        run(cell)
        return [Page(tw.question("Explain your answer.", written=True)) for _ in range(times)]

    records = {}
    for page, text in zip([*ask("a", 2), *ask("b")], "xyz", strict=True):
        page.send("reply", text=text)
        records[page.frame["key"]] = page.frame["record"]
    for page, text in zip([*ask("b"), *ask("c"), *ask("a", 2)], ["z", "", "x", "y"], strict=True):
        page.send("find", records=records)
        assert page.frame["given"] == text
