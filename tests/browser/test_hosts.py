"""A game and an experiment in Notebook 7, Voilà and marimo."""

import json
import re

import pytest
from playwright.sync_api import expect

from tabletop_widgets.cli import notebooks
from tests.browser.lab import EMPTY_NOTEBOOK, Lab, Player, server
from tests.browser.test_keys import IN_THE_MENU, SPY, commands_run_from
from tests.browser.visitor import visit, voila

pytestmark = pytest.mark.slow
GAME = "tw.play('ship_captain_crew', players=1, seed=1, speed='instant')"
GOOSE = "tw.play('goose', ['A', 'B'])"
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


def test_notebook_7_plays_and_takes_no_key_for_itself(lab, tmp_path):
    source = f"import tabletop_widgets as tw\ndisplay({GAME}, {EXPERIMENT}, {GOOSE})"
    cell = {"cell_type": "code", "id": "a", "source": source, "metadata": {}, "outputs": []}
    notebook = EMPTY_NOTEBOOK | {"cells": [cell | {"execution_count": None}]}
    (tmp_path / "a.ipynb").write_text(json.dumps(notebook))
    command = ("-m", "notebook", "--JupyterNotebookApp.expose_app_in_browser=True")
    with (
        server(tmp_path, command) as (address, token),
        visit(lab, f"{address}/notebooks/a.ipynb?token={token}") as visitor,
    ):
        Lab(visitor.page, tmp_path).wait_for_kernel()
        visitor.page.locator(".jp-CodeCell .cm-content").click()
        visitor.page.keyboard.press("Shift+Enter")
        play_and_experiment(visitor)
        visitor.page.evaluate(SPY)
        goose = Player(visitor, index=2)
        for selector in "[data-move]", "[data-live]", ".tw-seats", "select", "[type=checkbox]":
            if selector in IN_THE_MENU:
                goose.menu()
            assert commands_run_from(goose.find(selector)) == []
        for selector in "button", ".tw-figures", "summary", ".tw-result input":
            assert commands_run_from(visitor.experiment().find(selector)) == []


def test_voila_serves_the_lobby_with_no_code_and_keeps_visitors_apart(lab, tmp_path):
    """The lessons' tests run its experiments."""
    with voila(tmp_path, "lobby.ipynb") as (address, _), visit(lab, address) as ann:
        lobby = ann.table()
        lobby.find("[data-game=ship_captain_crew]").click()
        assert "import" not in ann.page.inner_text("body")
        lobby.press("Play").press("Throw")
        with visit(lab, address) as stranger:
            assert stranger.table().wait().text("earlier") == ""
        ann.page.reload()
        # It is a copy for as long as Voilà keeps the kernel of the page before.
        lobby = ann.table().press(re.compile("Resume|Open a copy"))
        assert "Player 1 throws" in lobby.text("log")
        play_to_the_end(lobby)
        assert ann.asked_elsewhere() == []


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
