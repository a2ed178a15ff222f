"""A live class: who is in it, and what the teacher can do."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from secrets import token_hex, token_urlsafe
from typing import Any, cast

from tabletop_widgets.engine import SetupError, TabletopError
from tabletop_widgets.engine.errors import SaveError
from tabletop_widgets.engine.seats import checked_name
from tabletop_widgets.i18n import tr, translated
from tabletop_widgets.lessons import paper
from tabletop_widgets.session.classroom.block import download
from tabletop_widgets.session.devices import Guest, Later, digest, unique_name
from tabletop_widgets.session.protocol import BadMessage, Client, Json, Reply, field, item, on
from tabletop_widgets.session.room.record import Address

from . import pairs
from .people import Person
from .plan import Plan
from .storage import ClassFolder
from .tables import TablePlan
from .work import ClassWork

MAX_STUDENTS = 200
SWITCHES = {
    "paused": "is_paused",
    "anonymous": "hides_names",
    "free": "frees_answers",
    "locked": "is_locked",
}


class LiveClass(ClassWork):
    """If its folder holds a class already, it goes on with that one."""

    def __init__(self, plan: Plan, later: Later, folder: ClassFolder | None = None) -> None:
        super().__init__(plan, later, folder)
        self.address, self.token, self.is_locked = Address(), token_urlsafe(24), False
        self.is_ended = False
        self.on_origin: Callable[[str], None] = lambda origin: None
        self._offers: dict[Person, int] = {}  # who is looking for an opponent, and at which table
        if folder and (record := folder.read("class")):
            try:
                self._restore(folder, record)
            except (TabletopError, TypeError, ValueError) as error:
                raise SaveError(f"The class in {folder.path} is damaged.") from error
        self.teacher.key = digest(self.token)
        self.join(self.teacher)

    def _restore(self, folder: ClassFolder, record: Json) -> None:
        self.address, self.token = Address(**record["address"]), field(record, "token", str)
        self.is_started, self.held_at = (
            field(record, "started", bool),
            field(record, "held", int, type(None)),
        )
        self.revealed = set(field(record, "revealed", list))
        for name, attribute in SWITCHES.items():
            setattr(self, attribute, field(record, name, bool))
        for kept in sorted(folder.people(), key=lambda kept: field(kept, "id", int)):
            person = Person("student", id=kept["id"]) if kept["id"] else self.teacher
            person.name, person.key = field(kept, "name", str), field(kept, "key", str)
            person.tally_id, person.is_removed = (
                field(kept, "tally", str),
                field(kept, "removed", bool),
            )
            person.records = field(kept, "work", dict)
            self._furnish(person)
            self.people += [person] * (person is not self.teacher)

    def _store_class(self) -> None:
        record = {
            "lesson": self.address.request,
            "address": asdict(self.address),
            "token": self.token,
            "started": self.is_started,
            "ended": self.is_ended,
            "held": self.held_at,
            "revealed": sorted(self.revealed),
            **{name: getattr(self, attribute) for name, attribute in SWITCHES.items()},
        }
        self._writing(lambda folder: folder.write_class(record, not self.is_closed))

    def guest(self, token: str) -> Guest | None:
        key, known = digest(token), [*self.people, *cast(list[Person], self.clients)]
        return next((person for person in known if person.key == key), None)

    def newcomer(self, token: str) -> Guest:
        return Person("onlooker", key=digest(token))

    def open(self) -> None:
        """It is listening now, so its folder is no longer one that was cut off."""
        self._store_class()

    def start(self) -> None:
        with self.changing():
            self.is_started = True
            self._changed()

    def close(self, is_for_good: bool = True) -> None:
        """A class that has ended leaves its workbook in its folder."""
        with self.changing():
            if not self.is_closed:
                self.is_closed, self.is_ended, self._may_reopen = True, is_for_good, not is_for_good
                self._store_class()
                self._redraw()
                if self.folder and self.people and is_for_good:
                    with suppress(OSError):
                        (self.folder.path / "class.xlsx").write_bytes(self.workbook())
        self.on_close()

    def _changed(self, *people: Person) -> None:
        """What these people, or all, may see has changed."""
        self._store_class()
        self._redraw()
        for person in people or [self.teacher, *self.students]:
            self.later(0, partial(self.draw, person))

    def _presence_changed(self, guest: Guest) -> None:
        if not guest.pages and self._offers.pop(cast(Person, guest), None) is not None:
            self._redraw()
        self.refresh(set())

    def _phase(self, person: Person) -> str:
        if self.is_closed or person.is_removed:
            return "ended" if self.is_closed else "removed"
        return "joining" if not person.name else "open" if self.is_started else "waiting"

    def _frame(self, client: Client) -> Json:
        person, plan = cast(Person, client), self.plan
        lesson: Json = {"title": plan.title, "phase": self._phase(person), "parts": []}
        if person.name:
            lesson |= {
                "name": person.name,
                "scope": "" if person.is_nameless else person.name.casefold(),
                "paused": self.is_paused,
                "held": self.held_at is not None and self.held_at < len(plan.sections) - 1,
                "parts": self._visible(person),
            }
        if person is self.teacher:
            lesson["teacher"] = self._controls()
        elif person.name:
            lesson["tables"] = self._tables(person)
        return {"revision": 0, "lesson": lesson}

    def _controls(self) -> Json:
        return {
            "link": self.link,
            "sections": self.plan.sections,
            "held": self.held_at,
            "tasks": len(self.plan.tasks),
            "students": list(map(self._progress, self.people)),
            "warning": self.warning,
            "kept": str(self.folder.path / "class.xlsx") if self.folder and self.people else "",
            **{name: getattr(self, attribute) for name, attribute in SWITCHES.items()},
        }

    def _progress(self, student: Person) -> Json:
        done = [section for number, section in self.plan.tasks.items() if student.has_done(number)]
        return {
            "id": student.id,
            "name": student.alias if self.hides_names else student.name,
            "away": not student.pages,
            "removed": student.is_removed,
            "done": len(done),
            "section": max(done, default=0),
        }

    def _tables(self, person: Person) -> Json:
        """For each table with room for two: whether they share it, and who wants a game."""
        return {
            str(number): {
                "shared": number in person.shared,
                "asking": self._offers.get(person) == number,
                "offers": [
                    [p.id, p.name]
                    for p, n in self._offers.items()
                    if n == number and p is not person
                ],
            }
            for number, plan in enumerate(self.plan.templates)
            if isinstance(plan, TablePlan) and pairs.seats_for_two(plan)
        }

    def _checked(self, client: Client, message: Any) -> Json:
        checked = super()._checked(client, message)
        if self.is_closed or cast(Person, client).is_removed:
            raise SetupError(tr("You are no longer in this class."))
        return checked

    @on("join", "onlooker", "student")
    def _join(self, client: Client, message: Json) -> None:
        person, name = cast(Person, client), checked_name(field(message, "name", str))
        if person.name:  # the page has sent it twice, across a lost connection
            return
        if self.is_locked:
            raise SetupError(tr("Your teacher has locked the class."))
        if len(self.students) >= MAX_STUDENTS or len(self.people) >= 5 * MAX_STUDENTS:
            raise SetupError(tr("This class is full: it takes {n:student}.", n=MAX_STUDENTS))
        person.role, person.tally_id = "student", token_hex(4)
        person.id = max((other.id for other in self.people), default=0) + 1
        self._furnish(person)
        person.name = unique_name(name or translated(person.alias), self.people)
        self.people.append(person)
        self.store(person)
        self._redraw(person)
        self.later(0, partial(self.draw, person))
        self.refresh(set(self._spreads))

    @on("origin", "host")
    def _origin(self, client: Client, message: Json) -> None:
        self.on_origin(field(message, "origin", str))

    @on("start", "host")
    def _start(self, client: Client, message: Json) -> None:
        self.start()

    @on("switch", "host")
    def _switch(self, client: Client, message: Json) -> None:
        if (name := field(message, "name", str)) not in SWITCHES:
            raise BadMessage
        setattr(self, SWITCHES[name], field(message, "on", bool))
        self._changed(*[self.teacher] * (name in ("anonymous", "locked")))

    @on("hold", "host")
    def _hold(self, client: Client, message: Json) -> None:
        is_free = message.get("section") is None
        self.held_at = None if is_free else item(message, "section", self.plan.sections)
        self._changed()

    @on("remove", "host")
    def _remove(self, client: Client, message: Json) -> None:
        """Their work is kept, so they can be brought back."""
        student = self._student(message)
        student.is_removed = field(message, "removed", bool)
        self._offers.pop(student, None)
        for number in list(student.shared):
            pairs.part(number, student)
        self.store(student)
        self._changed(student)
        self.refresh(
            set(range(len(self.plan.templates))) - self.plan.tasks.keys() | self._spreads.keys()
        )

    def _student(self, message: Json) -> Person:
        for student in self.people:
            if student.id == field(message, "student", int):
                return student
        raise BadMessage

    @on("workbook", "host")
    def _workbook(self, client: Client, message: Json) -> Reply:
        return download(f"{self.plan.lesson.name}-class.xlsx", self.workbook())

    @on("print", "host")
    def _print(self, client: Client, message: Json) -> Reply:
        lesson, is_key = self.plan.lesson, field(message, "key", bool)
        name = f"{lesson.name}-{'answers' if is_key else 'worksheet'}.html"
        return download(name, paper.page(lesson, is_key).encode())

    @on("end", "host")
    def _end(self, client: Client, message: Json) -> None:
        self.close()

    def _table(self, client: Client, message: Json) -> tuple[int, TablePlan]:
        number = self._checked_block(cast(Person, client), {"block": message.get("table")})
        if not isinstance(plan := self.plan.templates[number], TablePlan):
            raise BadMessage
        return number, plan

    @on("offer", "student")
    def _offer(self, client: Client, message: Json) -> None:
        self._offers[cast(Person, client)] = self._table(client, message)[0]
        self._redraw()

    @on("accept", "student")
    def _accept(self, client: Client, message: Json) -> None:
        (number, plan), people = (
            self._table(client, message),
            [self._student(message), cast(Person, client)],
        )
        if self._offers.get(people[0]) != number or people[0] is client:
            raise SetupError(tr("That game is no longer on offer."))
        pairs.pair(plan, number, people, self.later)
        for person in people:
            self._offers.pop(person, None)
        self._redraw()

    @on("alone", "student")
    def _alone(self, client: Client, message: Json) -> None:
        person, number = cast(Person, client), self._table(client, message)[0]
        self._offers.pop(person, None)
        pairs.part(number, person)
        self._redraw()
        self.later(0, partial(self.draw, person, [number]))
