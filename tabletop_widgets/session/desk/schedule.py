"""One address and one teacher, and the classes that follow each other there."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from secrets import token_urlsafe
from tempfile import mkdtemp
from typing import Any

from tabletop_widgets.engine import SetupError, TabletopError
from tabletop_widgets.engine.errors import SaveError, reason
from tabletop_widgets.i18n import Language, tr, translated
from tabletop_widgets.session.hosted import Address, HostedSession, Later
from tabletop_widgets.session.live import storage
from tabletop_widgets.session.live.live_class import REFUSALS, WORKBOOK, LiveClass
from tabletop_widgets.session.live.plan import Plan
from tabletop_widgets.session.live.storage import Summary, lesson_name
from tabletop_widgets.session.roster import Person, Roster, digest
from tabletop_widgets.session.schema import Join
from tabletop_widgets.session.store import Store
from tabletop_widgets.teaching.lessons.lesson import COURSE, Lesson

from . import schema

BLANK = Path(__file__).with_name("blank.md")


class Schedule(HostedSession[Person]):
    """Runs a teacher's classes in turn, and is itself the session that pages get between them.

    `plan` is of the lesson that the host named: the only file, beside the course, that is run.
    With `resume` it looks for an unfinished class, and prefers one that had this `port`.
    `on_serve` is given each session that takes the place of the one at its address.
    """

    live: LiveClass  # the latest class, from `open` on

    def __init__(
        self,
        plan: Plan,
        classes: Store,
        resume: bool = True,
        port: int = 0,
        deleted_at: float | None = None,
    ) -> None:
        super().__init__(Roster(Person("host"), 0, REFUSALS))
        self.plan, self.classes, self.deleted_at = plan, classes, deleted_at
        self.on_serve: Callable[[HostedSession[Any]], None] = lambda session: None
        self.on_move: Callable[[], None] = lambda: None  # `current` has changed
        self.on_stop: Callable[[], None] = lambda: None
        request = lesson_name(plan.lesson.path)
        self.lessons = {lesson_name(path): path for path in COURSE.glob("**/[0-9]*.md")}
        self.lessons[request] = plan.lesson.path
        past = storage.past_classes(classes) if resume else []
        self._damaged = next((each for each in past[:1] if each.state == "damaged"), None)
        self._found, self.is_asking = storage.unfinished(past, request, port)
        self.address = replace(self._found.address if self._found else Address(), request=request)
        self.current: HostedSession[Any] = self
        self.preview: LiveClass | None = None
        self.unsaved: dict[str, LiveClass] = {}  # closed, and with work that only memory holds
        self._starts = False
        self._seen = self._source()
        self._taken: bytes | None = self._seen
        self._turn = threading.RLock()  # taken before any class's lock

    def open(self, later: Later) -> None:
        """Go on with the unfinished class, or ask about it, or else begin one."""
        self.later, found = later, self._found
        is_own = not found or found.lesson == self.address.request
        plan = self._plan(found.lesson) if found and not is_own else self.plan
        self.live = self._load(plan, found.store if found else storage.new_class(self.classes))
        self.token = self.live.token
        self.roster.host.key = digest(self.token)
        if self.is_asking:
            self._serve(self)
            return
        self.live.notes["continued"] = bool(found and found.has_work)
        if self._damaged:
            self.live.notes["trouble"] = tr(
                "The last class, in {folder}, is damaged or from a newer version.",
                folder=str(self._damaged.store.folder),
            )
        self._run(self.live)

    def start(self) -> None:
        """Open the lesson to the students, in this class and in each that follows."""
        with self._turn:
            self._starts = True
            if not self.is_asking:
                self.live.start()

    def close(self, is_for_good: bool = True) -> None:
        """End or suspend the class, and stop."""
        with self._turn:
            if self.is_closed:
                return
            self.is_closed, self._may_reopen = True, not is_for_good
            self._end_preview()
            self.live.is_last = is_for_good
            self._leave(is_for_good)
            for live in self.unsaved.values():
                live.flush()
                live.release()
            self.redraw()
        self.on_move()
        self.on_stop()

    def begin(self, lesson: str) -> None:
        """End the class, and begin another. Raises TabletopError, and then changes nothing."""
        with self._turn:
            self._follow_with(self._load(self._plan(lesson), storage.new_class(self.classes)))

    def reopen(self, name: str) -> None:
        """End the class, and go on with an earlier one. Raises TabletopError."""
        with self._turn:
            summary = self.summary(name)
            plan, held = self._plan(summary.lesson), self._held.get(name)
            if held is self.current:
                return
            if held and held.is_closed and not held.flush():
                raise SaveError(tr("That class could not be saved. Download it to keep it."))
            if held:
                held.release()
            self._follow_with(self._load(plan, summary.store))
            self.unsaved.pop(name, None)

    def delete(self, name: str) -> None:
        """Remove a class that is not running. Raises TabletopError if any of it remains."""
        with self._turn:
            store, held = self.summary(name).store, self._held.get(name)
            if held is self.current:
                raise SetupError(tr("End the class before you delete it."))
            if held:
                held.release()
            store.erase()
            if store.folder.exists():
                raise SaveError(tr("{folder} could not be deleted.", folder=str(store.folder)))
            self.unsaved.pop(name, None)
            self.is_asking &= held is not self.live
            self.redraw()

    def workbook(self, name: str) -> bytes:
        """Any class's workbook. Raises TabletopError."""
        with self._turn:
            summary = self.summary(name)
            if held := self._held.get(name):
                return held.workbook.file()
            with suppress(TabletopError):
                return self._read_back(self._plan(summary.lesson), summary.store)
            if summary.store.newest(WORKBOOK) == [(summary.written, WORKBOOK)]:
                return summary.store.read(WORKBOOK)
            return self._read_back(Plan(Lesson(BLANK)), summary.store)

    def summaries(self) -> list[Summary]:
        """The running class, and every other that has work and is not running elsewhere."""
        found = {each.name: each for each in storage.past_classes(self.classes)}
        found |= {name: live.summary for name, live in self._held.items()}
        running = self.live.store if self.current is self.live else None
        listed = (each for each in found.values() if each.has_work or each.store == running)
        return sorted(listed, key=lambda each: (each.store == running, each.began), reverse=True)

    def summary(self, name: str) -> Summary:
        if not (found := next((each for each in self.summaries() if each.name == name), None)):
            raise SetupError(tr("That class has gone, or is open on another server."))
        return found

    def open_preview(self, lesson: str, language: Language) -> schema.PreviewSeat:
        """Serve a class of one student, which shares nothing with any other and is not kept."""
        with self._turn:
            plan = self._plan(lesson) if lesson else self.live.plan
            self._end_preview()
            self.preview = preview = self._load(plan, Store(Path(mkdtemp(prefix="tabletop-"))))
            student = preview.newcomer(token := token_urlsafe(24))
            preview.attach(student, page := lambda delivery: None)
            envelope = {"class_id": preview.record.id, "version": preview.version}
            preview.asks_names, name = True, translated(tr("Preview"), language)
            preview.receive(student, {"type": Join.type(), "name": name} | envelope)
            preview.detach(student, page)
            preview.roster.is_locked = preview.is_preview = True
            preview.start()
            self.on_serve(preview)
            return {"invitation": preview.address.invitation, "token": token}

    def watch(self) -> None:
        """Reload the lesson if its file has changed, and has been still since the last call."""
        before, self._seen = self._seen, self._source()
        if before == self._seen != self._taken and not self.is_closed:
            self.reload_lesson()

    def reload_lesson(self) -> None:
        """Follow an edit of the host's file. If it is broken, keep the last good version."""
        with self._turn:
            self._taken, trouble = self._source(), ""
            try:
                self._follow_edit()
            except TabletopError as error:
                trouble = tr("Your edit is not in use. {reason}", reason=reason(error))
                if self.current is self.live and self.live.is_closed:  # it was not read back
                    self._serve(self)
            with self.live.changing():
                self.live.notes["trouble"] = trouble
                self.live.redraw(self.live.teacher)

    def _follow_edit(self) -> None:
        def is_edited(live: LiveClass) -> bool:
            return not live.is_closed and live.plan.lesson.path == self.plan.lesson.path

        if self.current is self.live and is_edited(self.live) and not self.live.flush():
            self._taken = None  # so that it is tried again
            raise SaveError(tr("The class's work must be saved first."))
        self.plan = Plan(Lesson(self.plan.lesson.path))
        if self.preview and is_edited(self.preview):
            self.preview = self._edited(self.preview)
            self.preview.open()
            self.on_serve(self.preview)
        if self.current is self.live and is_edited(self.live):
            self._run(self._edited(self.live))

    def _edited(self, old: LiveClass) -> LiveClass:
        """The same class, read back from its store for the latest version of its lesson."""
        old.release()
        new = self._load(self.plan, old.store)
        new.asks_names = old.asks_names
        return new

    def _source(self) -> bytes:
        with suppress(OSError):
            return self.plan.lesson.path.read_bytes()
        return b""

    def _plan(self, lesson: str) -> Plan:
        if lesson not in self.lessons:
            raise SetupError(tr("To open {file}, start with that lesson.", file=lesson))
        return Plan(Lesson(self.lessons[lesson]))

    def _load(self, plan: Plan, store: Store) -> LiveClass:
        live = LiveClass(plan, self.later, store, self.deleted_at)
        live.record.lesson = lesson_name(plan.lesson.path)
        return live

    def _read_back(self, plan: Plan, store: Store) -> bytes:
        live = self._load(plan, store)
        live.release()
        return live.workbook.file()

    @property
    def _held(self) -> dict[str, LiveClass]:
        """The classes that are known from memory, and not from their files."""
        is_in_hand = self.is_asking or self.current is self.live
        return self.unsaved | ({self.live.store.folder.name: self.live} if is_in_hand else {})

    def _follow_with(self, live: LiveClass) -> None:
        if self.is_closed:
            live.release()
            return
        old, was_running = self.live, self.current is self.live
        self._leave(is_for_good=True)
        if was_running and not old.summary.has_work:
            old.store.erase()
        elif was_running:
            live.notes["trouble"] = old.warning
        self.is_asking = False
        self._run(live)

    def _leave(self, is_for_good: bool) -> None:
        """Close the latest class. One that was only asked about stays as it was."""
        self.live.on_close = lambda: None
        if self.is_asking:
            self.live.release()
        elif self.current is self.live:
            self.live.close(is_for_good)
            self._keep_if_unsaved()

    def _keep_if_unsaved(self) -> None:
        if not self.live.is_saved:
            self.unsaved[self.live.store.folder.name] = self.live

    def _run(self, live: LiveClass) -> None:
        self.live = live
        live.address = live.record.address = self.address
        live.record.token, live.teacher.key = self.token, self.roster.host.key
        live.record.started |= self._starts
        live.handlers = self.handlers | live.handlers
        live.open()
        self._serve(live)

    def _class_closed(self) -> None:
        if not self.live.record.ended:
            self.close(is_for_good=False)
        elif self.current is self.live:
            self._keep_if_unsaved()
            self._serve(self)

    def _serve(self, session: HostedSession[Any]) -> None:
        self.on_serve(session)
        self.current, self.live.on_close = session, self._class_closed
        self.on_move()

    def _end_preview(self) -> None:
        if preview := self.preview:
            self.preview = None
            preview.release()
            preview.on_close()
            preview.store.erase()

    def newcomer(self, token: str) -> Person:
        return Person("onlooker", key=digest(token))
