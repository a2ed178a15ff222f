"""A school day, in any order: no acknowledged press is lost, doubled or shown to another."""

import io
import json
import shutil
from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import mkdtemp
from unittest.mock import patch

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from openpyxl import load_workbook

from tabletop_widgets.server.classes import plan_of
from tabletop_widgets.session.desk.desk import Desk
from tabletop_widgets.session.live import database
from tabletop_widgets.session.store import Store

pytestmark = pytest.mark.slow
QUESTION = "```question\nHow many?\nanswer: 0\n```"
BLOCKS = [QUESTION, "```experiment\nHeads\ncoins: 2\n```", "```pool\n```"]
ADDED = "```question\nWhy {}?\nwritten: yes\n```"
PUPILS = {"Ann A": "Ann", "Ann B": "ann", "Cy": ""}  # and the names that they type
TABLETS = st.integers(0, 1)
DISK_FULL = patch.object(database, "_write", side_effect=OSError(28, "No space left on device"))


@dataclass(eq=False)
class Entry:
    """What one line of a teacher's list should hold."""

    pupil: str
    class_id: str
    id: int
    name: str = ""  # as the class gave it
    throws: int = 0
    replies: list[str] = field(default_factory=list)


@dataclass(eq=False)
class Browser:
    token: str = ""
    backups: dict = field(default_factory=dict)
    tabs: list = field(default_factory=list)
    entry: Entry | None = None  # whose work its pages may hold


class Tab:
    """Does what a page and its socket do, without a network."""

    def __init__(self, day, browser):
        self.day, self.browser, self.token = day, browser, browser.token
        self.session = day.desk.current
        if not (person := self.session.guest(self.token)):
            person = self.session.newcomer(token := f"token {next(day.serials)}")
            self.token = token
        self.person, self.frames, self.replies = person, {}, []
        self.session.attach(person, self.take)
        self.offer_backups()

    @property
    def lesson(self):
        return self.frames[None].get("lesson", {})

    @property
    def envelope(self):
        return {name: self.lesson[name] for name in ("class_id", "version")}

    @property
    def is_connected(self):
        is_served = self.session is self.day.desk.current
        return is_served and self.session.guest(self.token) is self.person

    def take(self, delivery):
        content = json.loads(json.dumps(delivery.content))
        if delivery.kind == "reply":
            self.replies.append(content)
            return
        self.frames[content.get("block")] = content
        place = self.lesson.get("scope"), content.get("key")
        if content.get("serial", 0) > self.browser.backups.get(place, {"serial": 0})["serial"]:
            self.browser.backups[place] = content

    def offer_backups(self):
        for block, frame in list(self.frames.items()):
            kept = self.browser.backups.get((self.lesson.get("scope"), frame.get("key")))
            if kept and kept["serial"] > frame["serial"]:
                self.send("keep", block=block, record=kept["record"])

    def find(self, title):
        return next(frame for frame in self.frames.values() if frame.get("title") == title)

    def send(self, type, **fields):
        self.replies.clear()
        self.session.receive(self.person, {"type": type} | self.envelope | fields)
        while self.day.jobs:
            self.day.jobs.pop(0)()
        return self.replies[-1] if self.replies else {}

    def close(self):
        self.session.detach(self.person, self.take)


class SchoolDay(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.serials, self.jobs = Path(mkdtemp()), count(1), []
        self.browsers, self.entries, self.blocks = [Browser(), Browser()], [], list(BLOCKS)
        self.folders, self.is_disk_full = {}, False
        self.has_lone_copy = False  # the full disk has refused what no tablet can give back
        self.write_lesson()
        self.start()

    def write_lesson(self):
        (self.folder / "lesson.md").write_text("\n\n".join(["# Mine", *self.blocks]))

    def start(self, resume=True):
        self.jobs.clear()
        self.desk = Desk(plan_of(self.folder / "lesson.md"), Store(self.folder / "classes"), resume)
        self.desk.open(lambda _, job: self.jobs.append(job))
        self.desk.start()

    def teach(self, type, **fields):
        tab = Tab(self, Browser(self.desk.token))
        assert not tab.send(type, **fields).get("failed")
        tab.close()
        self.has_lone_copy |= self.is_disk_full
        self.reconnect()

    def open_again(self, browser, tabs):
        for tab in browser.tabs:
            tab.close()
        browser.tabs = [Tab(self, browser) for _ in range(tabs)]

    def reconnect(self):
        """A page of an earlier class stays as it is. Any other follows the server."""
        for browser in self.browsers:
            if self.is_in_class(browser) and not all(tab.is_connected for tab in browser.tabs):
                self.open_again(browser, len(browser.tabs))

    def is_in_class(self, browser):
        return not browser.entry or browser.entry.class_id == self.desk.live.record.id

    def hand_over(self, tablet):
        """Press That is not me, which reloads every tab. Returns one of them."""
        browser = self.browsers[tablet]
        self.has_lone_copy |= self.is_disk_full
        browser.token, browser.entry = "", None
        self.open_again(browser, max(1, len(browser.tabs)))
        browser.token = browser.tabs[0].token
        return browser, browser.tabs[0]

    def give(self, browser, entry):
        for other in self.browsers:
            other.entry = None if other.entry is entry else other.entry
        browser.entry = entry
        self.open_again(browser, len(browser.tabs))

    def here(self, pupil):
        class_id = self.desk.live.record.id
        return [e for e in self.entries if (e.pupil, e.class_id) == (pupil, class_id)]

    def press(self, tablet, tab, title, type, **fields):
        """Returns whose press was acknowledged, if it was."""
        browser = self.browsers[tablet]
        if not browser.entry:
            return None
        page = browser.tabs[tab % len(browser.tabs)]
        message = {"block": page.find(title)["block"], **fields}
        if page.is_connected:
            assert not page.send(type, **message).get("failed")
            return browser.entry
        self.reload(tablet)  # its press reaches the next class, before it learns of that
        assert "has ended" in browser.tabs[0].send(type, **message, **page.envelope)["notice"]
        return None

    @initialize()
    def arrive(self):
        for tablet, pupil in (0, "Ann A"), (1, "Ann B"), (0, "Ann A"):
            self.join(tablet, pupil)
            self.throw(tablet, 0, 1)
            self.answer(tablet, 0)

    @rule(tablet=TABLETS, pupil=st.sampled_from(list(PUPILS)))
    def join(self, tablet, pupil):
        """Even someone who has joined before may do so as a newcomer."""
        browser, tab = self.hand_over(tablet)
        if tab.send("join", name=PUPILS[pupil]).get("namesake"):
            tab.send("join", name=PUPILS[pupil], is_new=True)
        self.entries.append(entry := Entry(pupil, tab.lesson["class_id"], tab.person.id))
        self.give(browser, entry)

    @rule(tablet=TABLETS, pupil=st.sampled_from(list(PUPILS)), is_believed=st.booleans())
    def come_back(self, tablet, pupil, is_believed):
        browser, tab = self.hand_over(tablet)
        tab.send("claim", name=PUPILS[pupil])
        self.no_page_holds_anothers_work()
        entry = next(iter(self.here(pupil)), None) if is_believed else None
        self.teach("settle", claim=tab.lesson["claim"], person=entry and entry.id)
        if entry:
            self.give(browser, entry)

    @precondition(lambda self: any(self.here(pupil)[1:] for pupil in PUPILS))
    @rule()
    def merge(self):
        first, second, *_ = max(map(self.here, PUPILS), key=len)
        holders = [b for entry in (first, second) for b in self.browsers if b.entry is entry]
        self.teach("merge", student=second.id, into=first.id)
        self.entries.remove(second)
        first.throws += second.throws
        first.replies = sorted(first.replies + second.replies, key=int)
        if holders:
            self.give(holders[-1], first)

    @rule(tablet=TABLETS, tab=st.integers(0, 1), times=st.sampled_from([1, 1000]))
    def throw(self, tablet, tab, times):
        if entry := self.press(tablet, tab, "Heads", "run", count=times):
            entry.throws += times

    @rule(tablet=TABLETS, tab=st.integers(0, 1))
    def answer(self, tablet, tab):
        text = str(next(self.serials))
        if entry := self.press(tablet, tab, "How many?", "reply", text=text):
            entry.replies.append(text)

    @rule(tablet=TABLETS, tabs=st.integers(1, 2))
    def reload(self, tablet, tabs=1):
        """Reload, perhaps with a second tab."""
        browser = self.browsers[tablet]
        browser.entry = browser.entry if self.is_in_class(browser) else None
        self.open_again(browser, tabs)

    @precondition(lambda self: not self.has_lone_copy)
    @rule(is_killed=st.booleans())
    def restart(self, is_killed):
        name = self.desk.live.summary.name
        self.desk.live.release() if is_killed else self.desk.close(is_for_good=False)
        has_work = any(map(self.here, PUPILS))
        self.start()
        if self.desk.is_asking:
            self.desk.reopen(name)
        assert self.desk.live.summary.name == name or not has_work
        self.reconnect()

    @precondition(lambda self: not self.is_disk_full)
    @rule(is_restarted=st.booleans())
    def next_class(self, is_restarted):
        if is_restarted:
            self.desk.close(is_for_good=False)
            self.start(resume=False)
        else:
            self.desk.begin(self.desk.live.record.lesson)
        self.reconnect()

    @rule()
    def edit_the_lesson(self):
        self.blocks.insert(0, ADDED.format(next(self.serials)))
        self.write_lesson()
        self.desk.reload_lesson()
        self.reconnect()

    @rule()
    def fill_or_free_the_disk(self):
        self.is_disk_full = not self.is_disk_full
        if self.is_disk_full:
            DISK_FULL.start()
        else:
            DISK_FULL.stop()
            self.teach("switch", name="locked", on=False)  # any press writes what was waiting
            self.has_lone_copy = False

    @invariant()
    def no_page_holds_anothers_work(self):
        for browser in self.browsers:
            for tab in browser.tabs:
                if entry := browser.entry:
                    assert tab.find("Heads")["series"][0]["trials"] == entry.throws
                    assert json.loads(tab.find("How many?")["record"])["replies"] == entry.replies
                else:
                    assert list(tab.frames) == [None] and "name" not in tab.lesson

    @invariant()
    def the_workbook_has_each_press_once(self):
        live = self.desk.live
        self.check(live.record.id, live.workbook.results()[1:], live.workbook.replies()[1:])

    def check(self, class_id, results, replies):
        entries = [entry for entry in self.entries if entry.class_id == class_id]
        if class_id == (live := self.desk.live).record.id:
            for entry in entries:
                entry.name = live.roster.with_id(entry.id).name
        thrown = sum((Counter({row[0]: row[3]}) for row in results), Counter())
        assert thrown == Counter({entry.name: entry.throws for entry in entries})
        given = [(entry.name, text) for entry in entries for text in entry.replies]
        assert sorted((row[0], row[2]) for row in replies) == sorted(given)
        self.folders[class_id] = self.folders.get(class_id) or live.summary.name

    def teardown(self):
        """At the end of the day, each class's file holds its own work and no other's."""
        try:
            if self.is_disk_full:
                self.fill_or_free_the_disk()
            self.desk.close()
            for class_id in {entry.class_id for entry in self.entries}:
                book = load_workbook(io.BytesIO(self.desk.workbook(self.folders[class_id])))
                self.check(class_id, *(list(book[s].values)[1:] for s in ("results", "replies")))
        finally:
            DISK_FULL.stop()
            shutil.rmtree(self.folder)


TestSchoolDay = SchoolDay.TestCase
TestSchoolDay.settings = settings(max_examples=25, stateful_step_count=25, phases=[Phase.generate])
