"""The copies, the wheel and the notebooks, as a newcomer meets them."""

import json
import os
import re
import subprocess
import sys
import urllib.error
import urllib.request
import zipfile
from pathlib import Path

import pytest

import tabletop_widgets as tw
from tabletop_widgets import cli
from tabletop_widgets.cli import notebooks
from tests.browser.lab import PANEL, ROOT, Lab, Player, server
from tests.browser.test_rooms import expect


def test_a_users_edits_are_never_overwritten(tmp_path):
    (tmp_path / "start.ipynb").write_text("mine")
    notebooks.copy(tmp_path)
    assert (tmp_path / "start.ipynb").read_text() == "mine"
    assert (tmp_path / "guide" / "playing.ipynb").exists()
    assert (tmp_path / "guide" / "durak.py").exists()


def test_only_copies_that_nobody_changed_are_refreshed(tmp_path, monkeypatch):
    (source := tmp_path / "source").mkdir()
    monkeypatch.setattr(notebooks, "originals", lambda: source)
    for release in "first", "second", "third":
        for name in "kept", "edited":
            (source / f"{name}.ipynb").write_text(f"{name}, {release}")
        notebooks.copy(tmp_path / "mine")
        if release == "first":
            (tmp_path / "mine/edited.ipynb").write_text("my notes")
    assert (tmp_path / "mine/kept.ipynb").read_text() == "kept, third"
    assert (tmp_path / "mine/edited.ipynb").read_text() == "my notes"


def test_a_copy_that_no_digest_vouches_for_is_left_whole(tmp_path):
    released = ROOT / "tests/fixtures/notebooks/playing.v1.json"
    (tmp_path / "guide").mkdir()
    (tmp_path / "guide/playing.ipynb").write_bytes(released.read_bytes())
    notebooks.copy(tmp_path)
    assert (tmp_path / "guide/playing.ipynb").read_bytes() == released.read_bytes()


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Cannot copy the notebooks to .*file"):
        cli.main([str(tmp_path / "file")])


@pytest.mark.parametrize(
    "path", sorted((ROOT / "notebooks").glob("**/[!.]*.ipynb")), ids=lambda p: p.name
)
def test_a_notebook_reads_well_before_it_is_run(path):
    assert "widget-view" not in path.read_text(encoding="utf-8")


def test_every_public_name_has_an_example():
    """The examples themselves run as doctests."""
    public = [
        getattr(module, name)
        for module in (tw, tw.art, tw.poker, tw.pictures)
        for name in module.__all__
    ]
    constants = tw.CARDS, tw.HIDDEN, tw.poker.PACK, tw.poker.KINDS
    assert [
        each for each in public if each not in constants and ">>>" not in (each.__doc__ or "")
    ] == []


def test_each_link_in_the_docs_and_notebooks_leads_somewhere():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("notebooks/**/[!.]*.ipynb")]
    links = {
        (page.parent / link).resolve()
        for page in pages
        for link in re.findall(
            r"(?<!`!\[words)\]\(([\w./-]+\.(?:md|ipynb|png))[#)]", page.read_text("utf-8")
        )
    }
    assert [link for link in links if not link.exists()] == []
    guides = {path.resolve() for path in ROOT.glob("notebooks/*/**/[!.]*.ipynb")}
    assert {path for path in guides - links if ".ipynb_checkpoints" not in path.parts} == set()


@pytest.mark.slow
def test_the_wheel_plays_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    code = """
import json, pathlib, sys
import numpy.testing  # SciPy imports it, and in NumPy 1.26 it starts a program to ask about the CPU
def offline(event, arguments):
    assert event not in ("socket.connect", "socket.getaddrinfo", "subprocess.Popen"), event
sys.addaudithook(offline)
import tabletop_widgets as tw
tw.lobby(), tw.pool(tw.experiment("One die", tw.Dice(1))), tw.play("goose").match.play("throw")
from tabletop_widgets.cli import notebooks
from tabletop_widgets.games.catalogue import rules_page
notebooks.copy(pathlib.Path("mine"))
print(json.dumps([tw.__file__, len(tw.GAMES), rules_page(tw.play("goose").match.game)]))
"""
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)
    file, games, rules = json.loads(output)
    assert (Path(file).is_relative_to(tmp_path), games) == (True, len(tw.GAMES))
    assert rules.startswith("# Goose")
    assert (tmp_path / "mine" / "lessons" / "teacher" / "02-sums.ipynb").exists()


def as_on_binder(home):
    """Build a home as Binder's image does, and give the command that serves it."""
    notebooks.copy(home / "notebooks")
    subprocess.run(["bash", ROOT / "binder/postBuild"], env=os.environ | {"HOME": home}, check=True)
    (home / ".jupyter").rename(home / "config")
    return "-m", "jupyterlab"


def press_where_it_is(page, control):
    """Press a control without the scrolling that Playwright would do."""
    expect(control).to_be_in_viewport(ratio=0.5)
    control.click(position={"x": 9, "y": 9})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "width", "height"),
    [
        pytest.param(lambda _: ("-m", "tabletop_widgets", "my games"), 1280, 800, id="command"),
        pytest.param(as_on_binder, 1366, 625, id="binder", marks=pytest.mark.binder),
    ],
)
def test_the_way_to_a_first_move_and_back_the_next_day(lab, tmp_path, command, width, height):
    with server(tmp_path, command(tmp_path)) as (address, token):
        next(tmp_path.glob("config/**/notification.*")).unlink()  # a newcomer has no settings
        next(tmp_path.glob("config/**/tracker.*")).unlink()
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                f"{address}/api/contents"
            )
        page = lab.page.context.browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(90_000)
        page.goto(f"{address}/?token={token}")
        (newcomer := Lab(page, tmp_path)).wait_for_kernel()
        press_where_it_is(page, page.locator(".jp-CodeCell .cm-content"))
        page.keyboard.press("Shift+Enter")
        player = Player(newcomer)
        for control in player.find("[data-game=goose] svg"), *map(player.button, ["Play", "Throw"]):
            control.first.wait_for()
            press_where_it_is(page, control.first)
        assert "Player 1 throws" in player.wait().text("log")
        assert page.locator(".Toastify__toast").count() == 0

        newcomer.reload()  # the kernel lives, and so does the game
        newcomer.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
        page.reload()
        page.locator(".jp-OutputArea img").wait_for()
        assert "model not found" not in page.locator(".jp-Notebook").inner_text()
        page.close()
