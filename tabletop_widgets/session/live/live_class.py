"""A live class: who is in it, and what the teacher can do."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from tabletop_widgets.engine import SetupError, TabletopError
from tabletop_widgets.i18n import Language, tr, using
from tabletop_widgets.i18n.message import localised
from tabletop_widgets.session.blocks import Block
from tabletop_widgets.session.blocks.block import download
from tabletop_widgets.session.blocks.schema import Reveal
from tabletop_widgets.session.hosted import HostedSession, Later
from tabletop_widgets.session.hosts.schema import Origin, Present
from tabletop_widgets.session.protocol import Client, Delivery, Json, failure, handlers_of, on
from tabletop_widgets.session.roster import Page, Refusals, Roster, digest
from tabletop_widgets.session.schema import Claim, Download, Reply
from tabletop_widgets.session.store import Store
from tabletop_widgets.session.validation import BadMessage, validated
from tabletop_widgets.teaching.lessons import paper

from . import schema, version1
from .database import ClassDatabase
from .gradebook import Gradebook
from .identities import follow_sections, identify, lesson_version
from .learner import Learner
from .overview import Overview
from .pairings import Pairings
from .people import People
from .plan import Plan
from .records import ClassRecord, StoredClass
from .storage import Summary, summarised
from .tables import Games
from .turns import Turns, is_heavy
from .work import ClassWork
from .workbook import Workbook

MAX_STUDENTS = 200
BACKUP_DELAY = 20.0  # seconds from a change until the teacher's page has a copy of it
WORKBOOK = "class.xlsx"
REFUSALS = Refusals(
    removed=tr("You are no longer in this class."),
    locked=tr("Your teacher has locked the class."),
    full=tr("This class is full: it takes {n:student}.", n=MAX_STUDENTS),
)
# A notebook's widget sends these too, and they mean the same in any version of the lesson.
UNADDRESSED = [each.type() for each in (schema.Start, Origin, Present)]


class LiveClass(HostedSession[Learner]):
    """It goes on with the class that `store` holds, if any. Raises SaveError if that is damaged.

    On Binder, `deleted_at` is when the server goes. That service wants no personal data, so
    students get aliases, and it keeps no file, so the teacher's page holds the workbook.
    """

    def __init__(
        self, plan: Plan, later: Later, store: Store, deleted_at: float | None = None
    ) -> None:
        self.teacher = Learner("host", name=tr("Teacher"), tally_id="0" * 8)
        super().__init__(Roster(self.teacher, MAX_STUDENTS, REFUSALS))
        self.plan, self.later, self.store = plan, later, store
        self.deleted_at, self.asks_names = deleted_at, deleted_at is None
        self.workbook_path: Path | None = None  # once closing has written it
        self._backup: Download | None = None
        self._is_backup_due = False
        self.is_preview = self.is_last = False
        self.notes = schema.DeskNotes(continued=False, trouble="")
        self._database = ClassDatabase(store)
        stored = self._database.load() or version1.imported(store, plan)
        self._take_up(stored or StoredClass(ClassRecord(), [], []))
        self._pairings = Pairings(self._work, self.roster, later, self.redraw)
        self._people = People(
            self.roster,
            self._gradebook,
            self._work,
            self._pairings,
            self._people_changed,
            lambda: self.asks_names,
        )
        self._turns = Turns(later, self._take_turn)
        self.handlers |= handlers_of(self._pairings, self._people)
        self.join(self.teacher)

    def _take_up(self, stored: StoredClass) -> None:
        plan, roster, record = self.plan, self.roster, stored.record
        self.record, self.address, roster.is_locked = record, record.address, record.locked
        follow_sections(stored, plan.sections)
        identities = identify(plan, record.blocks)
        keys = {number: identity.key for number, identity in identities.items()}
        gone = [identity for identity in record.blocks if identity.key not in keys.values()]
        record.blocks, record.ended, record.stopped = [*identities.values(), *gone], False, False
        self.version = lesson_version(plan, identities, record.token)
        templates = {keys[n]: t for n, t in enumerate(plan.templates) if isinstance(t, Block)}
        self._gradebook = Gradebook(self._database, record, stored.replies)
        self.workbook = Workbook(record, roster, self._gradebook, templates)
        games = Games(plan.templates, self.store.within("games"))
        self._work = ClassWork(plan, keys, record, roster, self._gradebook, games, self.later)
        self._work.on_progress = self._progress_changed
        self._overview = Overview(self._work, record, roster, self._gradebook)
        self.handlers |= handlers_of(self._overview)
        for person in stored.people:
            if person.id:
                roster.admitted.append(student := Learner("student"))
                student.restore(person)
            else:
                self.teacher.work = person.work
            self._database.put("people", person.id, person)
        self.teacher.key = digest(record.token)
        for learner in self.teacher, *roster.admitted:
            self._work.furnish(learner)

    @property
    def token(self) -> str:
        """The teacher's secret."""
        return self.record.token

    @property
    def warning(self) -> str:
        """What the teacher must know of the class's files, if anything."""
        is_over = self.record.ended or self.record.stopped
        if is_over and self.roster.admitted and not self.workbook_path:
            return tr(
                "The workbook could not be written in {folder}.", folder=str(self.store.folder)
            )
        if self._database.has_failed:
            return tr("The class's work is not being saved. Download it to keep it.")
        if names := self.record.damaged:
            return tr("Some work is missing, since these files are damaged: {names}.", names=names)
        return ""

    @property
    def summary(self) -> Summary:
        has_work = bool(self.roster.admitted or self.teacher.work.records)
        return summarised(self.store, self.record, len(self.roster.members), has_work)

    @property
    def is_saved(self) -> bool:
        return not self._database.has_failed

    def newcomer(self, token: str) -> Learner:
        return Learner("onlooker", key=digest(token))

    def open(self) -> None:
        """Store the class, now that it is listening and has its address."""
        with self.changing():
            self._save()
            self._back_up()

    def start(self) -> None:
        """Open the lesson to the students."""
        with self.changing():
            if not self.is_closed:
                self.record.started = True
                self._changed()

    def close(self, is_for_good: bool = True) -> None:
        """End or suspend the class, and write its workbook. If that fails, see `warning`."""
        with self.changing():
            if not self.is_closed:
                self._work.close()
                self._pairings.close()
                self.is_closed, self._may_reopen = True, not is_for_good
                self.record.ended, self.record.stopped = is_for_good, not is_for_good
                self._save()
                self._database.close()
                if self.roster.admitted:
                    self._write_workbook()
                self.redraw()
        self.on_close()

    def flush(self) -> bool:
        """Try again to write what could not be written. Returns whether all is now saved."""
        self._database.commit()
        return self.is_saved

    def release(self) -> None:
        """Let go of the class as a crash would: nothing more is written, and no page is told."""
        with self.changing():
            self._work.close()
            self._pairings.close()
            self.is_closed = self._may_reopen = True
            self._database.close()

    def _write_workbook(self) -> None:
        """Write it whole or not at all. Where no file lasts, the teacher's page gets it."""
        file, spare = self._workbook_file(), f"{WORKBOOK}.part"
        try:
            self.store.path(spare).write_bytes(file)
            self.store.move(spare, self.store, WORKBOOK)
            self.workbook_path = self.store.path(WORKBOOK)
        except OSError:
            self.store.delete(spare)
        if self.deleted_at or not self.workbook_path:
            self._backup = self._download(file)

    def _workbook_file(self) -> bytes:
        with using(self.teacher.language):
            return self.workbook.file()

    def _download(self, workbook: bytes) -> Download:
        return download(self.summary.file_name(self.plan.title), workbook)

    def _progress_changed(self) -> None:
        with self.changing():
            if self.deleted_at and not self._is_backup_due:
                self._is_backup_due = True
                self.later(BACKUP_DELAY, self._back_up)
            self.redraw(self.teacher)

    def _back_up(self) -> None:
        """Give the teacher's page a copy of the workbook, if the server will not last."""
        with self.changing():
            self._is_backup_due = False
            if self.deleted_at and self.roster.admitted:
                self._backup = self._download(self._workbook_file())
                self.redraw(self.teacher)

    def _save(self) -> None:
        self.record.locked = self.roster.is_locked
        self._database.put("class", 1, self.record)
        self._database.commit()

    def _changed(self, people: Sequence[Learner] = ()) -> None:
        """Store the class, and redraw it. What these people, or all, may see has changed."""
        self._save()
        self.redraw()
        for person in people or self.roster.everyone:
            self.later(0, partial(self._work.draw, person))

    def _people_changed(self, people: Sequence[Learner]) -> None:
        self.redraw(self.teacher, *(each for each in people if each in self.clients))
        self._work.forget_stale_pools()
        for person in people:
            self.later(0, partial(self._work.draw, person))

    def speak(self, client: Client, language: Language) -> None:
        super().speak(client, language)
        if isinstance(client, Learner):
            self._work.speak(client, language)

    def attach(self, person: Learner, page: Page) -> None:
        super().attach(person, page)
        self._work.forget_stale_pools()
        self._work.draw(person)

    def _presence_changed(self, person: Learner) -> None:
        if not person.pages:
            self._pairings.withdraw(person)
        self._work.refresh(())

    def _phase(self, person: Learner) -> schema.Phase:
        if self.is_closed or person.is_removed:
            return "ended" if self.is_closed else "removed"
        return "joining" if not person.name else "open" if self.record.started else "waiting"

    def _frame(self, client: Client) -> schema.ClassFrame:
        person, record = self.roster.of(client), self.record
        lesson = schema.Lesson(
            class_id=record.id,
            version=self.version,
            title=self.plan.title,
            phase=self._phase(person),
            picture=self.plan.lesson.picture,
            parts=self._work.parts(person),
            preview=self.is_preview,
            last=self.is_last,
        )
        if not person.name:
            lesson["names"] = self.asks_names
        else:
            lesson["name"], lesson["scope"] = person.name, f"{record.id}/{person.tally_id}"
            lesson["paused"], lesson["section"] = record.paused, person.work.section
            lesson["held"] = (
                0 if record.held is None else len(self.plan.sections[record.held + 1 :])
            )
        if claim := self.roster.claims.get(person):
            lesson["claim"] = claim.number
        if person is self.teacher:
            lesson["teacher"] = self._controls()
        elif person.name:
            lesson["tables"] = self._pairings.view(person)
        return {"revision": 0, "lesson": lesson}

    def _controls(self) -> schema.Controls:
        record = self.record
        return {
            "label": self.summary.label,
            "link": self.link,
            "notes": self.notes,
            "sections": self.plan.sections,
            "held": record.held,
            "tasks": self._overview.tasks,
            "projected": next(
                (n for n, k in self._work.keys.items() if k == record.projected), None
            ),
            "students": [self._overview.progress(s) for s in self.roster.admitted if s.name],
            "claims": self._people.claims(record.anonymous),
            "warning": self.warning,
            "kept": str(self.workbook_path or ""),
            "paused": record.paused,
            "anonymous": record.anonymous,
            "free": record.free,
            "locked": self.roster.is_locked,
            "names": self.asks_names,
            "deleted_at": self.deleted_at,
            "changes": self._gradebook.changes,
            "backup": self._backup,
        }

    def receive(self, person: Learner, message: Any, buffers: Sequence[Any] = ()) -> None:
        """Handle a message for the class or for a block, unless its page is out of date."""
        message = message if type(message) is dict else {}
        with self._refusing(person, message):
            number = self._addressed_block(message)
            if number is None:
                super().receive(person, message, buffers)
            elif person is self.teacher and message.get("type") == Reveal.type():
                self._reveal(number, validated(message, Reveal).shown)
            elif is_heavy(message):
                self._work.must_be_open(person, number)
                self._turns.add(person, message)
            else:
                self._work.receive(person, number, message, buffers)

    def _take_turn(self, person: Learner, message: Json) -> None:
        with self._refusing(person, message):
            self._work.take_turn(person, message["block"], message)

    @contextmanager
    def _refusing(self, person: Learner, message: Json) -> Iterator[None]:
        """Send any refusal to the view that the message came from."""
        try:
            yield
        except TabletopError as error:
            reply = {**self._stamp(person, message), **failure(error), "lasting": True}
            reply["block"] = block if type(block := message.get("block")) is int else None
            person.deliver(Delivery(person, "reply", localised(reply, person.language)))

    def _addressed_block(self, message: Json) -> int | None:
        """The block that a message is for. Raises SetupError if it is for another class."""
        if message.get("type") in UNADDRESSED:
            return None
        envelope = validated({"class_id": "", "version": ""} | message, schema.Envelope)
        if envelope.class_id not in (self.record.id, ""):
            raise SetupError(tr("Your class has ended. Reload this page to join the next one."))
        if not envelope.class_id or envelope.version != self.version:
            raise SetupError(tr("The lesson has changed. Reload this page."))
        return envelope.block

    def _checked(self, client: Client, message: Any) -> Json:
        checked = super()._checked(client, message)
        is_barred = self.roster.of(client).is_removed and checked["type"] != Claim.type()
        if self.is_closed or is_barred:
            raise SetupError(REFUSALS.removed)
        return checked

    def _reveal(self, number: int, is_shown: bool) -> None:
        """Show a block's answer on every page, or hide it."""
        work, record = self._work, self.record
        with self.changing():
            work.must_be_open(self.teacher, number)
            if not (key := work.keys.get(source := work.source_of(number))):
                raise BadMessage
            record.revealed = [each for each in record.revealed if each != key]
            if is_shown:
                record.ever_revealed = sorted({*record.ever_revealed, key})
                record.revealed.append(key)
            self._save()
            self.redraw(self.teacher)
        for person in self.roster.everyone:
            work.draw(person, work.with_pools({source}))

    @on(schema.Start, "host")
    def _start(self, teacher: Learner, request: schema.Start) -> None:
        self.start()

    @on(schema.Switch, "host")
    def _switch(self, teacher: Learner, request: schema.Switch) -> None:
        if request.name == "locked":
            self.roster.is_locked = request.on
        else:
            setattr(self.record, request.name, request.on)
        self._changed([teacher] if request.name in ("anonymous", "locked") else ())

    @on(schema.Names, "host")
    def _ask_names(self, teacher: Learner, request: schema.Names) -> None:
        self.asks_names = request.on
        self.redraw()

    @on(schema.Hold, "host")
    def _hold(self, teacher: Learner, request: schema.Hold) -> None:
        if request.section not in (None, *range(len(self.plan.sections))):
            raise BadMessage
        self.record.held = request.section
        self._changed()

    @on(schema.Project, "host")
    def _project(self, teacher: Learner, request: schema.Project) -> None:
        if request.block_number not in (None, *self._work.keys):
            raise BadMessage
        number = request.block_number
        self.record.projected = None if number is None else self._work.keys[number]
        self._save()
        self.redraw(teacher)

    @on(schema.Workbook, "host")
    def _workbook(self, teacher: Learner, request: schema.Workbook) -> Reply:
        return Reply(file=self._download(self._workbook_file()))

    @on(schema.Print, "host")
    def _print(self, teacher: Learner, request: schema.Print) -> Reply:
        lesson = self.plan.lesson
        name = paper.file_name(lesson, request.key)
        return Reply(file=download(name, paper.page(lesson, request.key).encode()))

    @on(schema.End, "host")
    def _end(self, teacher: Learner, request: schema.End) -> None:
        self.close()
