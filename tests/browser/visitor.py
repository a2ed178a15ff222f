"""A page that the command or Voilà serves with no code, and a student who works through it."""

from contextlib import contextmanager

from tabletop_widgets.cli import notebooks

from .lab import Player, server

TABLET = {"viewport": {"width": 820, "height": 1100}, "has_touch": True}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
TURN_TO = """([node]) => {
    const { panel } = node?.closest("[data-panel][hidden]")?.dataset ?? {};
    const { section } = node?.closest("[data-section][hidden]")?.dataset ?? {};
    document.querySelector(`[data-tab="${panel}"]`)?.click();
    document.querySelector(`[data-step="${section}"]`)?.click();
}"""


def served(home, *arguments, port=None):
    def flags(port, _token):
        return ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]

    return server(home, ("-m", "tabletop_widgets", "box", *arguments), flags, port)


def voila(home, notebook):
    """Voilà itself, on a copy of one of our notebooks."""
    # Its page asks another site for an icon font, which the tests must not fetch.
    policy = "style-src 'self' 'unsafe-inline' blob: data:"
    settings = f"--Voila.tornado_settings={ {'headers': {'Content-Security-Policy': policy}} }"

    def flags(port, _token):
        return ["--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}", settings]

    notebooks.copy(home / "box")
    return server(home, ("-m", "voila", f"box/{notebook}"), flags)


@contextmanager
def visit(lab, address, device=TABLET):
    """In a browser of the visitor's own, with nothing stored."""
    with lab.page.context.browser.new_context(**device) as context:
        context.set_default_timeout(120_000)
        visitor = Visitor(context.new_page())
        visitor.page.goto(address)
        yield visitor


class Visitor:
    def __init__(self, page):
        self.page, self.requests = page, []
        page.on("request", lambda request: self.requests.append(request))

    def asked_elsewhere(self):
        """The requests that left the page's own server."""
        ours = ("http://127.0.0.1:", "blob:", "data:")
        return [r.url for r in self.requests if not r.url.startswith(ours) and r.failure != "csp"]

    def _widget(self, selector, words="", index=0):
        root = self.page.locator(f".tw-root{selector}").filter(has_text=words).nth(index)
        root.wait_for(state="attached")
        return Widget(self, root=root)

    def table(self):
        return self._widget(":not(.tw-lesson)")

    def experiment(self, words=""):
        return self._widget("[data-kind=experiment]", words)

    def pool(self, words="", index=0):
        return self._widget("[data-kind=pool]", words, index)

    def question(self, words, index=0):
        return self._widget("[data-kind=question]", words, index)


def turn_to(node):
    """Press the tab and the section of a lesson's page that a locator is in, and return it."""
    from playwright.sync_api import Error

    try:
        node.evaluate_all(TURN_TO)
    except Error as error:
        if "navigation" not in error.message:  # a page that is being left has nothing to turn
            raise
    return node


class Widget(Player):
    """On a lesson's page, it turns to its own section whenever it is used."""

    @property
    def root(self):
        return turn_to(self._root)

    @root.setter
    def root(self, root):
        self._root = root

    def type(self, label, text, button):
        self.root.get_by_label(label).fill(text)
        return self.press(button)

    def answer(self, text):
        self.type("Your answer", text, "Check")
        self.find(":is(.tw-feedback, .tw-notice):not(:empty)").first.wait_for(state="attached")
        return self.wait().text("feedback")

    def open(self, drawer):
        self.find("summary").filter(has_text=drawer).click()
        return self

    def figures(self, name):
        """A row of the table: each outcome's first line, and then any mean, and the trials."""
        row = self.root.get_by_role("row").filter(has=self.page.get_by_text(name, exact=True))
        cells = (row.locator(kind).all_inner_texts() for kind in ("td:not(.tw-sum)", ".tw-sum"))
        return [cell.split("\n")[0] for texts in cells for cell in texts]
