"""The blocks of a live class: who has which, what their presses change, and who is shown that."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import SaveError
from tabletop_widgets.i18n import Language, tr, using
from tabletop_widgets.i18n.message import localised
from tabletop_widgets.session.blocks import Block, Experiment, Pool, Question, Sampler
from tabletop_widgets.session.blocks import schema as requests
from tabletop_widgets.session.blocks.block import Release
from tabletop_widgets.session.hosted import Later
from tabletop_widgets.session.protocol import Delivery, Json
from tabletop_widgets.session.roster import Roster
from tabletop_widgets.session.schema import Sync
from tabletop_widgets.session.table.schema import Rules
from tabletop_widgets.session.table.session import TableSession
from tabletop_widgets.session.validation import BadMessage
from tabletop_widgets.teaching.pools.codes import Tally
from tabletop_widgets.teaching.tables import TableBlock

from .gradebook import Gradebook
from .learner import Learner
from .plan import Plan
from .pools import ClassSeries, StudentsPool, TeachersPool
from .records import ClassRecord
from .schema import BlockPart, HtmlPart
from .spread import Spread
from .tables import Games, table_for

POOL_DELAY = 2.0  # seconds between the students' views of a pool; the teacher's has no delay
READING = [each.type() for each in (Sync, Rules, requests.Workbook, requests.Csv)]
WHILE_PAUSED = [*READING, requests.Keep.type()]


class ClassWork:
    """A press runs under its person's lock and not the class's, so it holds up nobody else.

    `keys` has each block's key by its number. `on_progress` is called when the teacher's list of
    students is out of date.
    """

    def __init__(
        self,
        plan: Plan,
        keys: dict[int, str],
        record: ClassRecord,
        roster: Roster[Learner],
        gradebook: Gradebook,
        games: Games,
        later: Later,
    ) -> None:
        self.plan, self.keys, self._record, self._roster = plan, keys, record, roster
        self._gradebook, self._later, self._teacher = gradebook, later, roster.host
        self.games = games
        self.on_progress: Callable[[], None] = lambda: None
        templates = dict(enumerate(plan.templates))
        self._spreads = {n: Spread(t.problem) for n, t in templates.items() if type(t) is Question}
        # The number of each pool's experiment.
        self._sources = {
            n: plan.number_of(t.experiment) for n, t in templates.items() if isinstance(t, Pool)
        }
        # The number of each sampler's experiment or pool.
        self._resampled = {
            n: plan.number_of(t.source)
            for n, t in templates.items()
            if isinstance(t, Sampler) and t.source
        }
        self._teachers_pools: dict[int, TeachersPool] = {}
        self._class_series: dict[int, ClassSeries] = {}
        self._stale_for_teacher: set[int] | None = None  # None while no redrawing is due
        self._stale_for_students: set[int] = set()
        self._lock, self._is_closed = threading.Lock(), False

    def furnish(self, person: Learner) -> None:
        """Give someone their blocks, with their work in them. Tables wait until they are shown."""
        experiments: dict[int, Experiment] = {}
        for number, key in self.keys.items():
            template, id = self.plan.templates[number], key.partition("/")[2]
            block: Block
            if isinstance(template, Experiment):
                block = experiments[number] = template.copy(person.workspace, id)
                block.author = requests.Author(person.tally_id, person.name)
                block.is_anothers = partial(self._is_anothers, key, person)
            elif isinstance(template, Question):
                block = template.copy(person.workspace, id)
            elif isinstance(template, Sampler):
                source = person.blocks.get(self._resampled.get(number, -1))
                assert isinstance(source, Experiment | Pool | None)
                block = Sampler(person.workspace, template.setup, source, id)
            else:
                block = self._pool_for(person, number, experiments[self._sources[number]], id)
            block.teachers_release = partial(self._release, key, person)
            block.is_teachers = person is self._teacher
            person.add(number, block)
            if record := person.work.records.get(key):
                with suppress(SaveError):  # the teacher's record has the work all the same
                    block.take_up(record)
            if isinstance(block, Experiment) and (stored := person.work.tallies.get(key)):
                block.kept = Tally(*stored[:2], Counter(dict(stored[2])))  # it may be two, merged

    def _is_anothers(self, key: str, person: Learner, id: str) -> bool:
        if person is self._teacher or id in person.work.ids(key):
            return False
        return any(id in student.work.ids(key) for student in self._roster.admitted)

    def _pool_for(self, person: Learner, number: int, experiment: Experiment, id: str) -> Pool:
        if person is not self._teacher:
            return StudentsPool(experiment, id, partial(self._for_students, number))
        pool = TeachersPool(experiment, id, self._roster, lambda: self._record.anonymous)
        return self._teachers_pools.setdefault(number, pool)

    def _release(self, key: str, person: Learner) -> Release:
        if key in self._record.revealed:
            return "shown"
        return "free" if self._record.free and person is not self._teacher else "kept"

    def _for_students(self, number: int) -> ClassSeries:
        if (series := self._class_series.get(number)) is None:
            series = self._class_series[number] = self._teachers_pools[number].for_students()
        return series

    def source_of(self, number: int) -> int:
        """The number of the block whose answer this one shows: a pool's experiment, or itself."""
        return self._sources.get(number, number)

    def parts(self, person: Learner) -> list[HtmlPart | BlockPart]:
        """The parts of the lesson that someone may see."""
        is_teacher = person is self._teacher
        if not is_teacher and (person.is_removed or not (person.name and self._record.started)):
            return []
        return self.plan.up_to(self._record.held, is_teacher)

    def _visible(self, person: Learner) -> set[int]:
        return {part["block"] for part in self.parts(person) if "block" in part}

    def must_be_open(self, person: Learner, number: int, kind: object = None) -> None:
        """Raise a TabletopError unless someone may send this kind of message to this block."""
        if number not in range(len(self.plan.templates)):
            raise BadMessage
        if number not in self._visible(person):
            raise SetupError(tr("That part of the lesson is not open."))
        if self._is_closed and kind not in READING:
            raise SetupError(tr("You are no longer in this class."))
        if self._record.paused and person is not self._teacher and kind not in WHILE_PAUSED:
            raise SetupError(tr("Your teacher has paused the class."))

    def close(self) -> None:
        """Take no more work, and wait for the presses that are under way."""
        self._is_closed = True
        for person in self._roster.everyone:
            with person.lock:
                pass

    def forget_stale_pools(self) -> None:
        """Let a page that opens now have the pools as they are, and not as they were last sent."""
        with self._lock:
            for number in self._stale_for_students:
                self._class_series.pop(number, None)

    def speak(self, person: Learner, language: Language) -> None:
        with person.lock:
            own = [(block, block.clients[0]) for block in person.blocks.values()]
            for session, client in (*own, *person.shared.values()):
                session.speak(client, language)

    def receive(self, person: Learner, number: int, message: Json, buffers: Sequence[Any]) -> None:
        """Pass a message to someone's block. Raises TabletopError if it is not open to them."""
        kind = message.get("type")
        if seat := person.shared.get(number):
            self.must_be_open(person, number, kind)
            seat.room.receive(seat.guest, message)
            return
        with person.lock:
            self.must_be_open(person, number, kind)
            if number not in person.blocks or self._is_spread(person, number):
                raise BadMessage
            if number in self.keys and kind in (requests.Reply.type(), requests.Keep.type()):
                self._gradebook.must_have_room(person, self.keys[number])
            changed = self._press(person, number, message, buffers)
        if changed:
            self._work_changed(person, changed)

    def take_turn(self, person: Learner, number: int, message: Json) -> None:
        """Handle a heavy press. Its slow part holds no lock, so their other presses go on."""
        self.must_be_open(person, number)
        block = None if number in person.shared else person.blocks.get(number)
        if isinstance(block, TableSession):
            with person.lock:
                deliveries, slow_reply = block.start_handling(block.clients[0], message, ())
                for delivery in deliveries:
                    person.send(number, delivery)
            if slow_reply:
                person.send(number, slow_reply())
            return
        if isinstance(block, Block):
            with suppress(Exception):  # the press then fails too, and says why
                block.prepare()
        self.receive(person, number, message, ())

    def _press(
        self, person: Learner, number: int, message: Json, buffers: Sequence[Any]
    ) -> set[int]:
        """Handle a message, and save what it changes before the page is told of that."""
        blocks = {n: person.workspace[key] for n, key in self.keys.items()}
        before = {n: (block.serial, block.replies) for n, block in blocks.items()}
        deliveries = person.handle(number, message, buffers)
        changed = {n for n, block in blocks.items() if block.serial != before[n][0]}
        for n in changed:
            self._note(person, blocks[n], before[n][1], message["type"])
        if changed:
            self._gradebook.save(person)
        visible = self._visible(person)
        for n, delivery in deliveries:
            if n in visible and not self._is_spread(person, n):
                person.send(n, delivery)
        return changed

    def _note(self, person: Learner, block: Block, replies: list[str], kind: str) -> None:
        if kind == requests.Clear.type():
            self._gradebook.note_clearing(person, block)
        elif kind == requests.Unclear.type():
            self._gradebook.note_unclearing(person, block)
        else:
            self._gradebook.note_replies(person, block, replies, kind != requests.Keep.type())
        self._gradebook.note(person, block)

    def _work_changed(self, person: Learner, numbers: set[int]) -> None:
        if person is self._teacher:
            self.refresh(numbers & self._sources.keys())
            return
        numbers = numbers - self._sources.keys()  # a student's own simulation is nobody's business
        for pool, source in self._sources.items():
            if source in numbers and self.keys[source] not in person.work.tallies:
                self._count_again(person, self._teachers_pools[pool])
        self.refresh(self.with_pools(numbers))

    def _count_again(self, student: Learner, pool: TeachersPool) -> None:
        """Count a student who has emptied their tally, since what was wrong with it has gone."""
        with self._teacher.lock:
            if not self._is_closed and pool.count_again(student.tally_id):
                self._gradebook.note(self._teacher, pool)
                self._gradebook.save(self._teacher)

    def with_pools(self, numbers: set[int]) -> set[int]:
        """These blocks, and the pools that gather from any of them."""
        return numbers | {pool for pool, source in self._sources.items() if source in numbers}

    def _is_spread(self, person: Learner, number: int) -> bool:
        return person is self._teacher and number in self._spreads

    def draw(self, person: Learner, numbers: Iterable[int] | None = None) -> None:
        """Send someone these blocks, or all, if they may see them."""
        with person.lock:
            visible = self._visible(person) if person.pages else set()
            wanted = visible if numbers is None else set(numbers)
            samplers = {n for n, source in self._resampled.items() if source in wanted}
            for number in sorted(visible & (wanted | samplers)):
                person.send(number, Delivery(person, "frame", self._frame(person, number)))

    def _frame(self, person: Learner, number: int) -> Json:
        if seat := person.shared.get(number):
            with seat.room.lock:
                return seat.room.frame(seat.guest)
        if self._is_spread(person, number):
            return self._spread(number)
        template = self.plan.templates[number]
        if isinstance(template, TableBlock) and number not in person.blocks:
            person.add(number, table_for(template, person.name, self.games.own(number, person)))
        block = person.blocks[number]
        return block.frame(block.clients[0])

    def _spread(self, number: int) -> Json:
        key, record, language = self.keys[number], self._record, self._teacher.language
        replies = [(each.name, self._gradebook.texts(each, key)) for each in self._roster.members]
        with using(language):
            view = self._spreads[number].view(replies, key in record.revealed, record.anonymous)
        frame: Json = localised(view, language)
        return frame

    def refresh(self, numbers: Iterable[int] | None = None) -> None:
        """Soon redraw the spreads and pools among these blocks, or all, and the teacher's list.

        Changes that come meanwhile are drawn with them.
        """
        gathering = self._spreads.keys() | self._sources.keys()
        wanted = gathering if numbers is None else gathering.intersection(numbers)
        with self._lock:
            if self._stale_for_teacher is None:
                self._later(0, self._redraw_teacher)
            self._stale_for_teacher = wanted.union(self._stale_for_teacher or ())
            if (pools := wanted & self._sources.keys()) and not self._stale_for_students:
                self._later(POOL_DELAY, self._redraw_students)
            self._stale_for_students |= pools

    def _redraw_teacher(self) -> None:
        with self._lock:
            numbers, self._stale_for_teacher = self._stale_for_teacher, None
        self.draw(self._teacher, numbers or ())
        self.on_progress()

    def _redraw_students(self) -> None:
        with self._lock:
            numbers, self._stale_for_students = self._stale_for_students, set()
        self._class_series.clear()
        students = self._roster.members
        for place, student in enumerate(students):  # in turn, or throws would wait
            delay = 0.8 * POOL_DELAY * place / len(students)
            self._later(delay, partial(self.draw, student, numbers))
