"""Presses every control that a page shows, and every one that those presses bring into view."""

import re
from collections import deque
from pathlib import Path

PROBE = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
NOTICE = re.compile(r'"notice": ?"((?:\\.|[^"\\])*)"')
# A message that is senseless, is not for this role, or raises. Other refusals are for the user.
FAULT = re.compile(r".*(makes no sense|cannot be done from this page|\w(Error|Exception): ).*")
LANGUAGE = "Language"  # it renames every control, so it is the last press on a page
MAX_PRESSES = 400


def press_everything(opening):
    """Return the names of the controls, once all have been pressed without a fault.

    `opening()` is a context manager that gives a fresh page with the probe in it. It is entered
    again when a press, such as Sign out, leaves no way to the controls that are left.
    """
    tour = Tour()
    while True:
        with opening() as page:
            tour.explore(page)
        if not tour.targets():
            return set(tour.pressed)


class Tour:
    def __init__(self):
        self.pressed = []
        self.ways = {}  # the presses that first led to each control; the newest control is last
        self.reveals = {}  # what each control brought into view when it was last pressed

    def targets(self):
        """The unpressed controls, the newest first."""
        names = (name for name in reversed(self.ways) if name not in self.pressed)
        return sorted(names, key=lambda name: name == LANGUAGE)

    def explore(self, page):
        """Press on until no unpressed control can be reached on this page."""
        self.page, self.history, left = page, [], self.targets()
        page.on("filechooser", ignore)
        try:
            self.wait("() => probe.begin()")
            self.look([])
            for name in [*self.ways[left[0]], left[0]] if left else []:
                self.wait("name => probe.offered()?.includes(name)", name)
                self.press(name)
            while name := self.next_press():
                self.press(name)
        finally:
            page.remove_listener("filechooser", ignore)

    def next_press(self):
        """The first step on the shortest way to the newest target that has a way."""
        first_steps, queue = {name: name for name in self.offered}, deque(self.offered)
        while queue:
            opener = queue.popleft()
            for name in self.reveals.get(opener, ()):
                if name not in first_steps:
                    first_steps[name] = first_steps[opener]
                    queue.append(name)
        return next((first_steps[name] for name in self.targets() if name in first_steps), None)

    def press(self, name):
        """Press a control. A field is changed, and then put back."""
        assert len(self.pressed) < MAX_PRESSES, f"No way leads to {self.targets()}."
        before, was = self.offered, self.page.evaluate("name => probe.press(name)", name)
        if was is None:  # a frame has just taken it away
            self.look([])
            return
        self.history.append(name)
        self.pressed.append(name)
        if name == LANGUAGE:
            self.see_another_language()
            return
        if "value" in was:
            self.put_back(name, was["value"])
        self.look([*self.ways[name], name])
        self.reveals[name] = [each for each in self.offered if each not in before]

    def see_another_language(self):
        self.wait("() => document.querySelector('.tw-root')?.matches(':not(:lang(en))')")
        self.settle()
        self.offered = []

    def put_back(self, name, value):
        self.settle()
        self.page.evaluate("name => probe.submit(name)", name)
        self.settle()
        self.page.evaluate("given => probe.restore(...given)", [name, value])

    def look(self, way):
        self.offered = self.settle()
        for name in reversed(self.offered):
            self.ways.setdefault(name, way)

    def settle(self):
        """Wait for Python, check what it has said, and return the controls on offer."""
        offered, heard, shown = self.wait("() => probe.report()")
        fault = FAULT.search("\n".join([*NOTICE.findall(heard), shown]))
        assert not fault, f"{fault[0]}\nafter {self.history}"
        return offered

    def wait(self, script, given=None):
        from playwright.sync_api import TimeoutError

        try:
            return self.page.wait_for_function(script, arg=given, polling=20).json_value()
        except TimeoutError:
            raise AssertionError(f"No {given or 'answer'} after {self.history}") from None


def ignore(_chooser):
    """A page that is listened to opens no file dialog."""
