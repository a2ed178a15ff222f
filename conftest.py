"""Fixtures for the tests, the docstrings' examples and the notebooks."""

import gc
import os
import sys
import tempfile
from functools import cache
from random import Random
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

import tabletop_widgets as tw
from tabletop_widgets.site import packs
from tests.browser import errors
from tests.browser.lab import chromium, running_lab
from tests.skips import needed, pytest_runtest_call, pytest_terminal_summary  # noqa: F401

pytest_plugins = ["pytester"]
ONE_OF_EACH = {"goose", "draughts", "crazy_eights", "zanzibar"}  # family of games

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# For notebooks, whose kernels start outside any fixture.
_HOME = tempfile.TemporaryDirectory()
os.environ["TABLETOP_WIDGETS_HOME"] = _HOME.name
os.environ["TQDM_DISABLE"] = "1"  # whether a bar appears depends on the machine's speed


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    for item in items:
        if "_lab" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.browser)
        game = item.name.partition("[")[2].removesuffix("]")
        if game in tw.GAMES.keys() - ONE_OF_EACH and item.path.stem != "test_playthroughs":
            item.add_marker(pytest.mark.sweep)


def pytest_collection_finish():
    gc.freeze()  # or every full collection would go through all the tests and modules again


@pytest.fixture(autouse=True)
def home(monkeypatch, doctest_namespace):
    """No test reads or writes the user's own autosaves and cache."""
    doctest_namespace.update(tw=tw, __name__="__main__")
    monkeypatch.setattr("tabletop_widgets.analysis.limits.SECONDS", 600)  # no test is timed
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("TABLETOP_WIDGETS_HOME", folder)
        yield folder


@pytest.fixture(autouse=True)
def repeatable(monkeypatch):
    """Fresh seeds differ from each other, but not from run to run."""
    seeds = Random(0)
    monkeypatch.setattr("secrets.randbits", seeds.getrandbits)
    for block in "experiment", "pool":
        monkeypatch.setattr(
            f"tabletop_widgets.session.blocks.{block}.Random",
            lambda seed=None: Random(seeds.random() if seed is None else seed),
        )


@pytest.fixture(scope="session", autouse=True)
def packed_once():
    """Compressing the same Python again would be most of each site's build."""
    packed = cache(lambda files, tar=packs.tar: tar(dict(files)))
    with mock.patch.object(packs, "tar", lambda files: packed(tuple(files.items()))):
        yield


@pytest.fixture(autouse=True)
def own_workspace():
    """A download of "my work" holds no earlier test's."""
    if widgets := sys.modules.get("tabletop_widgets.widgets.blocks"):
        widgets.WORKSPACE.clear()


@pytest.fixture(autouse=True)
def no_page_throws():
    yield
    errors.assert_none()


@pytest.fixture(scope="session")
def _lab(tmp_path_factory):
    needed(chromium(), "Install Chromium, or name it in $CHROMIUM, for the browser tests.")
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(_lab):
    """JupyterLab, whose kernel's seeds do not depend on the tests that came before."""
    _lab.python("import importlib, sitecustomize\nimportlib.reload(sitecustomize)")
    yield _lab
    _lab.page.evaluate("0")  # Playwright delivers a page's errors only while it is being called
