"""The JavaScript errors of every page that a test opens. `conftest.py` fails the test on any."""

from functools import wraps

uncaught = []

# What Jupyter throws by itself, with the script that throws it.
JUPYTERS_OWN = [
    ("(reading 'schema')", "/static/notebook/notebook_core"),  # as it loads its settings
    ("Canceled future for", "/static/lab/jlab_core"),  # when a kernel dies or restarts
]
# Jupyter catches what a widget's code throws, and logs it in these words. A bundle is a blob.
SWALLOWED = "Error setting state", "Could not process update", "[anywidget]", "blob:http"


def watch(browser):
    """Collect the errors of every page and worker that this Playwright browser will open."""
    browser.new_context = _watching(browser.new_context, lambda context: context)
    browser.new_page = _watching(browser.new_page, lambda page: page.context)
    return browser


def _watching(make, context_of):
    @wraps(make)
    def watched(**options):
        made = make(**options)
        context_of(made).on("weberror", _thrown)
        context_of(made).on("console", _logged)
        return made

    return watched


def _thrown(event):
    report = f"{event.error.message}\n{event.error.stack}"
    if not any(words in report and script in report for words, script in JUPYTERS_OWN):
        uncaught.append(report)


def _logged(message):
    if message.type == "error" and any(words in message.text for words in SWALLOWED):
        uncaught.append(message.text)


def assert_none():
    __tracebackhide__ = True
    found, uncaught[:] = "\n\n".join(uncaught), []
    assert not found, f"A page threw an error:\n{found}"
