"""A pytest plugin: a check whose tool is missing is skipped, and the run ends by saying so."""

import os
from collections import Counter

import pytest

_lacking = []  # how to enable the checks that the present test has gone on without


def needed(found, advice):
    """Return `found`, or skip the test with `advice` on how to get it. CI skips nothing."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    return found


def go_on_without(advice):
    """Let the test make its other checks. If they hold, it counts as skipped."""
    _lacking.append(advice)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    _lacking.clear()
    result = yield
    for advice in _lacking:
        needed(False, advice)
    return result


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter):
    result = yield
    skipped = terminalreporter.stats.get("skipped", ())
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    terminalreporter.section("skipped, and how to enable it" if reasons else "nothing was skipped")
    for reason, count in reasons.most_common():
        terminalreporter.line(f"{count:>4}  {reason}")
    return result
