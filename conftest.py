"""Fixtures for the tests, the docstrings' examples and the notebooks."""

import os
import tempfile
from importlib.util import find_spec
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

import tabletop_widgets as tw
from tests.browser.lab import chromium, running_lab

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


def pytest_collection_modifyitems(items):
    for item in items:
        if "lab" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.browser)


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
    fresh = SimpleNamespace(randbits=seeds.getrandbits)
    monkeypatch.setattr("tabletop_widgets.engine.match.secrets", fresh)
    for block in "experiment", "pool":
        monkeypatch.setattr(
            f"tabletop_widgets.session.classroom.{block}.Random",
            lambda seed=None: Random(seeds.random() if seed is None else seed),
        )


@pytest.fixture(scope="session")
def _lab(tmp_path_factory):
    if not (chromium() and find_spec("playwright")):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The browser tests need Chromium on the PATH, or named in $CHROMIUM.")
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(_lab):
    _lab.errors.clear()
    yield _lab
    assert [error for error in _lab.errors if "blob:" in error] == []  # from our bundle
