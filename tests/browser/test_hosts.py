"""A game and an experiment in Notebook 7, Voilà and marimo."""

import json

import pytest
from playwright.sync_api import expect

from tabletop_widgets.cli import notebooks
from tests.browser.lab import EMPTY_NOTEBOOK, server
from tests.browser.visitor import visit, voila

pytestmark = pytest.mark.slow
GAME = "tw.play('ship_captain_crew', players=1, seed=1, speed='instant')"
EXPERIMENT = "tw.experiment('One die', tw.Dice(1))"
MARIMO = """
import marimo
app = marimo.App()

@app.cell
def _():
    import tabletop_widgets as tw
    return (tw,)

@app.cell
def _(tw):
    {}

@app.cell
def _(tw):
    {}
"""


def play_to_the_end(table):
    """With locators alone, since marimo puts a widget in a shadow root."""
    for _ in range(20):
        if table.over:
            break
        revision = table.root.get_attribute("data-revision")
        table.find(".tw-actions .tw-primary").first.click()
        expect(table.root).not_to_have_attribute("data-revision", revision, timeout=60_000)
        expect(table.find(".tw-game[data-automatic]")).to_have_count(0, timeout=60_000)
    assert table.over
    assert "[object" not in table.root.inner_html()
    table.button("Rules").click()
    expect(table.find(".tw-rules")).to_contain_text("captain", timeout=60_000)


def play_and_experiment(visitor):
    play_to_the_end(visitor.table())
    experiment = visitor.experiment()
    experiment.button("1,000 times").click()
    expect(experiment.find(".tw-legend")).to_contain_text("1,000 trials", timeout=60_000)
    assert experiment.find(".tw-plot").bounding_box()["height"] >= 150  # so the styles came


def test_notebook_7(lab, tmp_path):
    source = f"import tabletop_widgets as tw\ndisplay({GAME}, {EXPERIMENT})"
    cell = {"cell_type": "code", "id": "a", "source": source, "metadata": {}, "outputs": []}
    notebook = EMPTY_NOTEBOOK | {"cells": [cell | {"execution_count": None}]}
    (tmp_path / "a.ipynb").write_text(json.dumps(notebook))
    with (
        server(tmp_path, ("-m", "notebook")) as (address, token),
        visit(lab, f"{address}/notebooks/a.ipynb?token={token}") as visitor,
    ):
        visitor.page.wait_for_selector(".jp-Notebook-ExecutionIndicator[data-status=idle]")
        visitor.page.locator(".jp-CodeCell .cm-content").click()
        visitor.page.keyboard.press("Shift+Enter")
        play_and_experiment(visitor)


def test_voila_serves_the_lobby_with_no_code(lab, tmp_path):
    """The lessons' tests run its experiments."""
    with (
        voila(tmp_path, "lobby.ipynb") as (address, _),
        visit(lab, address) as visitor,
    ):
        lobby = visitor.table()
        lobby.find("[data-game=ship_captain_crew]").click()
        assert "import" not in visitor.page.inner_text("body")
        play_to_the_end(lobby.press("Play"))
        assert visitor.asked_elsewhere() == []


def test_a_students_link_opens_a_lesson_on_a_jupyter_server_as_on_binder(lab):
    notebooks.copy(lab.home / "notebooks")
    with visit(
        lab, f"{lab.address}/voila/render/notebooks/lessons/01-six.ipynb?token={lab.token}"
    ) as student:
        assert student.experiment().press("10 times").figures("You")[-1] == "10"
        assert "For the teacher" not in student.page.content()


def test_marimo(lab, tmp_path, monkeypatch):
    def flags(port, _token):
        return ["--headless", "--no-token", "--host=127.0.0.1", f"--port={port}"]

    monkeypatch.setenv("MARIMO_SKIP_UPDATE_CHECK", "1")
    (tmp_path / "app.py").write_text(MARIMO.format(GAME, EXPERIMENT))
    with (
        server(tmp_path, ("-m", "marimo", "run", "app.py"), flags) as (address, _),
        visit(lab, address) as visitor,
    ):
        play_and_experiment(visitor)
