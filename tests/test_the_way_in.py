"""The launcher, the wheel and the notebooks, as a newcomer meets them."""

import json
import subprocess
import sys
import urllib.error
import urllib.request
import zipfile
from pathlib import Path

import pytest

import tabletop_widgets as tw
from tabletop_widgets import launcher
from tests.browser.lab import ROOT, Lab, Player, server


@pytest.mark.parametrize(
    ("line", "folder", "flags"),
    [
        ("", "tabletop", ""),
        ("games --port 9", "games", "--port 9"),
        ("--port 9", "tabletop", "--port 9"),
        ("--port 9 games", "games", "--port 9"),
        ("--no-browser games --ip=::1", "games", "--no-browser --ip=::1"),
    ],
)
def test_the_folder_is_told_from_jupyters_flags(line, folder, flags):
    assert launcher.split(line.split()) == (Path(folder), flags.split())


def test_a_users_edits_are_never_overwritten(tmp_path):
    (tmp_path / "start.ipynb").write_text("mine")
    launcher.copy_notebooks(tmp_path)
    assert (tmp_path / "start.ipynb").read_text() == "mine"
    assert (tmp_path / "guide" / "playing.ipynb").exists()


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Cannot copy the notebooks to .*file"):
        launcher.main([str(tmp_path / "file")])


@pytest.mark.parametrize(
    "path", sorted((ROOT / "notebooks").glob("**/[!.]*.ipynb")), ids=lambda p: p.name
)
def test_a_notebook_reads_well_before_it_is_run(path):
    assert "widget-view" not in path.read_text(encoding="utf-8")


def test_every_public_name_exists_and_is_explained():
    for name in tw.__all__:
        assert getattr(tw, name).__doc__


@pytest.mark.slow
def test_the_wheel_plays_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    code = """
import json, pathlib, tabletop_widgets as tw
from tabletop_widgets import launcher
from tabletop_widgets.games.catalogue import rules_page
launcher.copy_notebooks(pathlib.Path("mine"))
print(json.dumps([tw.__file__, len(tw.GAMES), rules_page(tw.play("goose").match.game)]))
"""
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)
    file, games, rules = json.loads(output)
    assert (Path(file).is_relative_to(tmp_path), games) == (True, len(tw.GAMES))
    assert rules.startswith("# Goose")
    assert (tmp_path / "mine" / "start.ipynb").exists()


@pytest.mark.slow
def test_the_command_leads_to_a_first_move(lab, tmp_path):
    with server(tmp_path, ("-m", "tabletop_widgets", "my games")) as (address, token):
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                f"{address}/api/contents"
            )
        newcomer = Lab(lab.page.context.browser.new_page(), tmp_path)
        newcomer.page.set_default_timeout(90_000)
        newcomer.page.goto(f"{address}/?token={token}")
        newcomer.wait_for_kernel()
        newcomer.page.locator(".jp-CodeCell .cm-content").click()
        newcomer.page.keyboard.press("Shift+Enter")
        player = Player(newcomer)
        player.find("[data-game=goose]").click()
        assert "Player 1 throws" in player.press("Play").press("Throw").text("log")
        newcomer.page.close()
