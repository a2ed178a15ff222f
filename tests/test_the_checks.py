"""The checks that every other test relies on can themselves fail."""

import subprocess
import sys

import pytest

from tests.browser import errors
from tests.browser.lab import private_environment
from tests.browser.visitor import visit

WITHOUT_TOOLS = """
from pathlib import Path
from tests.browser import axe
from tests.skips import needed

def test_with_no_browser():
    needed(None, "Install the browser.")

def test_with_no_axe(monkeypatch):
    monkeypatch.setattr(axe, "AXE", Path("nowhere"))
    assert axe.serious_faults(None) == []

def test_that_fails_after_going_on(monkeypatch):
    test_with_no_axe(monkeypatch)
    assert False

def test_that_needs_nothing():
    assert True
"""


def run(pytester, source):
    pytester.makepyfile(source)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", private_environment(pytester.path)["PYTHONPATH"])
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        return pytester.runpytest_subprocess("-p", "tests.skips", "-r", "N")


def test_a_missing_tool_skips_and_the_run_ends_with_how_to_get_it(pytester, monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    result = run(pytester, WITHOUT_TOOLS)
    result.assert_outcomes(passed=1, failed=1, skipped=2)
    heading, browser, axe, _ = result.outlines[-4:]
    assert "how to enable it" in heading
    assert (browser.split(maxsplit=1), "npm ci" in axe) == (["1", "Install the browser."], True)


def test_a_missing_tool_fails_in_ci(pytester, monkeypatch):
    monkeypatch.setenv("CI", "true")
    run(pytester, WITHOUT_TOOLS).assert_outcomes(passed=1, failed=3)


def test_every_test_has_a_time_limit(pytestconfig):
    assert pytestconfig.pluginmanager.hasplugin("timeout")
    assert float(pytestconfig.getini("timeout")) > 0


def test_the_games_of_a_server_or_a_kernel_are_seeded(tmp_path):
    command = [sys.executable, "-c", "import tabletop_widgets as tw; print(tw.Match('war').seed)"]
    seeds = {subprocess.check_output(command, env=private_environment(tmp_path)) for _ in "ab"}
    assert len(seeds) == 1


@pytest.mark.parametrize(
    "script",
    [
        "setTimeout(() => { throw new Error('planted') })",
        "Promise.reject(new Error('planted'))",
        "new Worker(URL.createObjectURL(new Blob(['throw new Error(`planted`)'])))",
    ],
)
def test_an_error_on_any_page_fails_the_test(lab, script):
    with visit(lab, "about:blank") as visitor, visitor.page.expect_event("pageerror"):
        visitor.page.evaluate(f"() => {{ {script} }}")
    with pytest.raises(AssertionError, match="planted"):
        errors.assert_none()


FAULTY = """
import anywidget, traitlets
class Faulty(anywidget.AnyWidget):
    _esm = '''export default {render({model, el}) {
        el.innerHTML = '<p class="tw-root" data-revision>A widget</p>';
        model.on("change:value", () => { throw new Error("planted") });
    }}'''
    value = traitlets.Int().tag(sync=True)
table = Faulty()
table"""


def test_an_error_that_jupyter_swallows_fails_the_test(lab):
    lab.run(FAULTY)
    with lab.page.expect_console_message(lambda message: "planted" in message.text):
        lab.python("table.value = 1")
    with pytest.raises(AssertionError, match="planted"):
        errors.assert_none()
