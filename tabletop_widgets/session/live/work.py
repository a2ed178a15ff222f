"""The work of a live class: each person's blocks, and what the teacher sees of them."""

import logging
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, cast

from tabletop_widgets.classroom.files import exports
from tabletop_widgets.classroom.pooling import Entry, Pooled
from tabletop_widgets.engine import SetupError, TabletopError
from tabletop_widgets.i18n import Language, tr, using
from tabletop_widgets.i18n.message import localised
from tabletop_widgets.session.classroom import Block, Experiment, Pool, Question
from tabletop_widgets.session.classroom.block import Release
from tabletop_widgets.session.classroom.charts import counted_series
from tabletop_widgets.session.devices import Devices, Guest, Later, Outlet
from tabletop_widgets.session.protocol import (
    BadMessage,
    Client,
    Delivery,
    Json,
    failure,
    field,
    item,
)

from .people import Person
from .plan import Plan
from .pools import StudentsPool, TeachersPool, anonymous
from .spread import Spread
from .storage import ClassFolder
from .tables import TablePlan, table_for

POOL_DELAY = 2.0  # seconds between the students' views of a pool; the teacher's has no delay
WHILE_PAUSED = ("keep", "sync", "download", "csv", "rules")


class ClassWork(Devices):
    """A message with a `block` goes to that block, under its owner's lock and not the class's."""

    def __init__(self, plan: Plan, later: Later, folder: ClassFolder | None) -> None:
        super().__init__()
        self.plan, self.later, self.folder = plan, later, folder
        self.teacher = Person("host", name=tr("Teacher"), tally_id="0" * 8)
        self.people: list[Person] = []  # the students, with any who were removed
        self.is_started = self.is_paused = self.hides_names = self.frees_answers = False
        self.held_at: int | None = None  # the last section that students have
        self.revealed: set[str] = set()  # the keys of questions and experiments
        self.warning = ""
        templates = enumerate(plan.templates)
        self._spreads = {n: Spread(t.problem) for n, t in templates if isinstance(t, Question)}
        self._shared: dict[int, Json] = {}  # what students see of each pool
        self._stale: dict[bool, set[int]] = {True: set(), False: set()}  # by whether the teacher's
        self._furnish(self.teacher)

    @property
    def students(self) -> list[Person]:
        return [person for person in self.people if not person.is_removed]

    def _furnish(self, person: Person) -> None:
        """Tables are left until they are first shown."""
        for number, template in enumerate(self.plan.templates):
            if isinstance(template, Experiment | Question):
                block = template.copy(person.desk)
                if person is not self.teacher:
                    block.teacher = partial(self._release, block.key)
                person.add(number, block)
            elif isinstance(template, Pool):
                person.add(number, self._pool_for(person, number, template))
        for key, record in person.records.items():
            if kept := person.desk.get(key):
                kept.handle(kept.clients[0], {"type": "keep", "record": record})

    def _pool_for(self, person: Person, number: int, template: Pool) -> Pool:
        source = self.plan.number_of(template.experiment)
        experiment = cast(Experiment, person.blocks[source])
        if person is not self.teacher:
            return StudentsPool(person.desk, experiment, partial(self._shared_view, number))
        live = partial(self._tallies, source)
        return TeachersPool(person.desk, experiment, live, lambda: self.hides_names)

    def _release(self, key: str) -> Release:
        return "shown" if key in self.revealed else "free" if self.frees_answers else "kept"

    def _tallies(self, experiment: int) -> list[Entry]:
        kept = ((s, cast(Experiment, s.blocks[experiment]).kept) for s in self.students)
        return [Entry(t._replace(name=s.name), s.tally_id) for s, t in kept if t.counts]

    def _shared_view(self, number: int) -> Json:
        if (view := self._shared.get(number)) is None:
            pool = cast(TeachersPool, self.teacher.blocks[number])
            pooled, mean = anonymous(pool.whole), pool.experiment.with_mean
            rows = zip(pooled.names, pooled.students)
            view = self._shared[number] = {
                "class": counted_series(pool.trial, tr("Class"), pooled.counts, mean),
                "students": [
                    (t.id, counted_series(pool.trial, n, t.counts, mean)) for n, t in rows
                ],
            }
        return view

    def _visible(self, person: Person) -> list[Json]:
        is_teacher = person is self.teacher
        if not is_teacher and (person.is_removed or not (person.name and self.is_started)):
            return []
        return self.plan.up_to(self.held_at, is_teacher)

    def _numbers(self, person: Person) -> set[int]:
        return {part["block"] for part in self._visible(person) if "block" in part}

    def speak(self, client: Client, language: Language) -> None:
        with (person := cast(Person, client)).lock:
            super().speak(person, language)
            own = [(block, block.clients[0]) for block in person.blocks.values()]
            for session, seat in (*own, *person.shared.values()):
                session.speak(seat, language)

    def attach(self, guest: Guest, page: Outlet) -> None:
        super().attach(guest, page)
        self.draw(cast(Person, guest))

    def draw(self, person: Person, numbers: Iterable[int] | None = None) -> None:
        """Send someone these blocks, or all, if they may see them."""
        with person.lock:
            visible = self._numbers(person) if person.pages else set()
            for number in sorted(visible if numbers is None else visible.intersection(numbers)):
                person.send(number, Delivery(person, "frame", self._block_frame(person, number)))

    def _block_frame(self, person: Person, number: int) -> Json:
        template = self.plan.templates[number]
        if number in person.shared:
            room, guest = person.shared[number]
            with room.lock:
                return room.frame(guest)
        if isinstance(template, Question) and person is self.teacher:
            replies = ((s.name, cast(Question, s.blocks[number]).replies) for s in self.students)
            with using(person.language):
                view = self._spreads[number].view(
                    replies, template.key in self.revealed, self.hides_names
                )
            return cast(Json, localised(view, person.language)) | {"students": len(self.students)}
        if isinstance(template, TablePlan) and number not in person.blocks:
            person.add(number, table_for(template, person.name))
        block = person.blocks[number]
        return block.frame(block.clients[0])

    def receive(self, guest: Guest, message: Any, buffers: Sequence[Any] = ()) -> None:
        if not (isinstance(message, dict) and "block" in message):
            super().receive(guest, message, buffers)
            return
        person, number = cast(Person, guest), message["block"]
        try:
            self._to_block(person, self._checked_block(person, message), message, buffers)
        except TabletopError as error:
            reply = self._stamp(person, message) | failure(error) | {"lasting": True}
            reply = localised(reply, person.language)
            person.send(number if type(number) is int else -1, Delivery(person, "reply", reply))

    def _checked_block(self, person: Person, message: Json) -> int:
        number = item(message, "block", self.plan.templates)
        if number not in self._numbers(person):
            raise SetupError(tr("That part of the lesson is not open."))
        is_held = self.is_closed or (self.is_paused and person is not self.teacher)
        if is_held and message.get("type") not in WHILE_PAUSED:
            raise SetupError(tr("Your teacher has paused the class."))
        return number

    def _to_block(self, person: Person, number: int, message: Json, buffers: Any) -> None:
        template, kind = self.plan.templates[number], message.get("type")
        if shared := person.shared.get(number):
            shared[0].receive(shared[1], message)
        elif isinstance(template, Question) and person is self.teacher:
            self._reveal(template, field(message, "shown", bool))
        elif kind == "name" or (number not in person.blocks):
            raise BadMessage
        else:
            self._work(person, number, message, buffers)
            if person is self.teacher and kind == "reveal" and isinstance(template, Block):
                block = cast(Block, person.blocks[number])
                source = template.experiment if isinstance(template, Pool) else template
                self._reveal(source, bool(block.frame(block.clients[0])["exact"]))

    def _work(self, person: Person, number: int, message: Json, buffers: Any) -> None:
        message = message | {"student": {"id": person.tally_id, "name": person.name}}
        with person.lock:
            deliveries, visible = person.handle(number, message, buffers), self._numbers(person)
            changed = self._keep(person, deliveries)
            for block, delivery in deliveries:
                if block in visible:
                    person.send(block, delivery)
        if changed:
            self._work_changed(person, changed)

    def _keep(self, person: Person, deliveries: list[tuple[int, Delivery]]) -> set[int]:
        """Store what has changed, before the page is told of it."""
        changed = set()
        for number, (_, kind, frame) in deliveries:
            if kind == "frame" and frame.get("record") not in (
                None,
                person.records.get(frame.get("key", "")),
            ):
                person.records[frame["key"]] = frame["record"]
                changed.add(number)
        if changed:
            self.store(person)
        return changed

    def store(self, person: Person) -> None:
        about = {"id": person.id, "tally": person.tally_id, "name": person.name, "key": person.key}
        record = about | {"removed": person.is_removed, "work": dict(person.records)}
        self._writing(lambda folder: folder.write(f"person-{person.id}", record))

    def _writing(self, write: Any) -> None:
        try:
            self.warning = (self.folder and write(self.folder)) or ""
        except (OSError, TabletopError):
            logging.getLogger(__name__).debug("A class was not stored.", exc_info=True)
            self.warning = tr("The class's work is not being saved. Download it to keep it.")

    def _pools_of(self, numbers: Iterable[int]) -> set[int]:
        """The pools among these blocks, and those that gather from any of them."""
        wanted, plan = set(numbers), self.plan
        pools = ((n, t) for n, t in enumerate(plan.templates) if isinstance(t, Pool))
        return {n for n, pool in pools if wanted & {n, plan.number_of(pool.experiment)}}

    def _work_changed(self, person: Person, numbers: set[int]) -> None:
        own = {n for n in numbers if not isinstance(person.blocks[n], StudentsPool)}
        pools = self._pools_of(own)
        for number in pools if person is not self.teacher else ():
            pool = cast(TeachersPool, self.teacher.blocks[number])
            if not person.has_done(self.plan.number_of(pool.experiment)):
                pool.count_again(person.tally_id)
        self.refresh(pools | (own & self._spreads.keys()))

    def refresh(self, numbers: set[int]) -> None:
        """Redraw these blocks soon. Changes that come meanwhile are drawn with them."""
        with self.lock:
            for is_teachers, wanted in (True, {-1, *numbers}), (False, self._pools_of(numbers)):
                if wanted and not self._stale[is_teachers]:
                    self.later(
                        0 if is_teachers else POOL_DELAY, partial(self._catch_up, is_teachers)
                    )
                self._stale[is_teachers] |= wanted

    def _catch_up(self, is_teachers: bool) -> None:
        with self.lock:
            numbers, self._stale[is_teachers] = self._stale[is_teachers], set()
        if is_teachers:
            self.draw(self.teacher, numbers)
            with self.changing():
                self._redraw(self.teacher)
            return
        self._shared.clear()
        for place, student in enumerate(students := self.students):  # in turn, or throws would wait
            self.later(
                0.8 * POOL_DELAY * place / len(students), partial(self.draw, student, numbers)
            )

    def _reveal(self, block: Block, is_shown: bool) -> None:
        with self.lock:
            self.revealed = self.revealed | {block.key} if is_shown else self.revealed - {block.key}
            self._store_class()
        numbers = {self.plan.number_of(block)}
        for person in self.teacher, *self.students:
            self.draw(person, numbers | self._pools_of(numbers))

    def _store_class(self) -> None:
        raise NotImplementedError

    def results(self) -> list[list[Any]]:
        """Every tally, as the rows of a class file. What the teacher has removed is left out."""
        blocks, rows = self.teacher.blocks, []
        pools = {
            pool.experiment: pool for pool in blocks.values() if isinstance(pool, TeachersPool)
        }
        for number, block in blocks.items():
            if isinstance(block, Experiment):
                whole = (
                    pools[block].whole if block in pools else Pooled(tuple(self._tallies(number)))
                )
                rows += whole.rows(block.trial)[1:]
        return [exports.RESULTS, *rows]

    def answers(self) -> list[list[Any]]:
        rows = [
            [student.name, *row]
            for student in self.students
            for block in list(student.blocks.values())
            if isinstance(block, Block)
            for row in block.sheets().get("answers", ())
        ]
        return [["name", *exports.ANSWERS], *rows]

    def workbook(self) -> bytes:
        return exports.xlsx_file({"results": self.results(), "answers": self.answers()})
