"""Playing a lesson's game against a classmate."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tabletop_widgets.engine import SetupError, TabletopError
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.hosted import Later
from tabletop_widgets.session.protocol import on
from tabletop_widgets.session.room import record
from tabletop_widgets.session.room.session import RoomSession
from tabletop_widgets.session.roster import Person, Roster
from tabletop_widgets.session.table.autosave import Unfinished
from tabletop_widgets.session.validation import BadMessage
from tabletop_widgets.teaching.tables import TableBlock

from . import schema
from .learner import Learner, SharedSeat
from .tables import rules_of
from .work import ClassWork


def seats_for_two(plan: TableBlock) -> int | None:
    """The lesson's own number of players, or the nearest that has room for a second person."""
    counts = [n for n in plan.game.player_counts or [plan.game.players] if n > 1]
    return min(counts, key=lambda n: abs(n - plan.game.players), default=None)


class Pairings:
    """Who wants an opponent, and who shares a table. `redraw` is called when that changes."""

    def __init__(
        self, work: ClassWork, roster: Roster[Learner], later: Later, redraw: Callable[[], None]
    ) -> None:
        self._work, self._later, self._redraw = work, later, redraw
        self._offers: dict[Learner, int] = {}  # the number of the table at which each is waiting
        self._rooms: dict[Person, RoomSession] = {}  # by who a student is at a shared table
        self._tables = {
            number: (plan, seats)
            for number, plan in enumerate(work.plan.templates)
            if isinstance(plan, TableBlock) and (seats := seats_for_two(plan))
        }
        students = {student.tally_id: student for student in roster.members}
        for number in self._tables:
            for found in work.games.shared(number).unfinished():
                with suppress(TabletopError):  # the game's rules have been edited
                    self._reopen(number, found, students)

    def _reopen(self, number: int, found: Unfinished, students: dict[str, Learner]) -> None:
        """Put a shared game back as it was. A guest's key is their student's tally id."""
        if not (found.save and (kept := record.read(found.files))):
            return
        sharing = [students[each.key] for each in kept.people if each.key in students]
        if sharing and not any(number in student.shared for student in sharing):
            room = self._room(number)
            room.reopen(found, kept, rules_of(found.save, self._tables[number][0]))
            self._seat(number, room, sharing)

    def close(self) -> None:
        """Stop the shared games. What is stored can reopen them."""
        for room in set(self._rooms.values()):
            room.close(is_for_good=False)

    def view(self, student: Learner) -> dict[str, schema.Pairing]:
        others = [(each, table) for each, table in self._offers.items() if each is not student]
        return {
            str(number): {
                "shared": number in student.shared,
                "asking": self._offers.get(student) == number,
                "offers": [(each.id, each.name) for each, table in others if table == number],
            }
            for number in self._tables
        }

    def withdraw(self, student: Learner) -> None:
        """Take back their offer, if they have made one."""
        if self._offers.pop(student, None) is not None:
            self._redraw()

    def part(self, student: Learner, number: int) -> None:
        """Send them back to their own table. A bot plays on for them."""
        if seat := student.shared.pop(number, None):
            room, guest = self._rooms.pop(seat.guest), seat.guest
            with room.changing():
                room.detach(guest, guest.pages[0])
                room.dismiss(guest)
                if not room.roster.members:
                    saved = room.table.autosave
                    room.close()
                    if saved:
                        saved.discard()

    def _must_be_open(self, student: Learner, number: int) -> None:
        self._work.must_be_open(student, number)
        if number not in self._tables:
            raise BadMessage

    @on(schema.Offer, "student")
    def _offer(self, student: Learner, request: schema.Offer) -> None:
        self._must_be_open(student, request.table)
        self._offers[student] = request.table
        self._redraw()

    @on(schema.Accept, "student")
    def _accept(self, student: Learner, request: schema.Accept) -> None:
        self._must_be_open(student, number := request.table)
        waiting = (each for each, table in self._offers.items() if table == number)
        other = next((each for each in waiting if each.id == request.student), None)
        if not other or other is student or number in other.shared or number in student.shared:
            raise SetupError(tr("That game is no longer on offer."))
        self._pair(number, [other, student])
        self._redraw()

    def _pair(self, number: int, students: list[Learner]) -> None:
        """Put a room for the two in the place of each one's own table."""
        (plan, seats), room = self._tables[number], self._room(number)
        for student in students:
            room.roster.admit(Person("onlooker", key=student.tally_id), student.name)
        room.propose(plan.game.with_options(seats))
        room.start()
        self._seat(number, room, students)

    def _room(self, number: int) -> RoomSession:
        plan, _ = self._tables[number]
        room = RoomSession(self._later, self._work.games.shared(number), plan.disable)
        room.pacer.speed = plan.speed
        return room

    def _seat(self, number: int, room: RoomSession, students: list[Learner]) -> None:
        guests = {guest.key: guest for guest in room.roster.members}
        for student in students:
            guest = guests[student.tally_id]
            guest.language = student.language
            room.attach(guest, partial(student.send, number))
            student.shared[number], self._rooms[guest] = SharedSeat(room, guest), room
            self._offers.pop(student, None)

    @on(schema.Alone, "student")
    def _alone(self, student: Learner, request: schema.Alone) -> None:
        self._must_be_open(student, request.table)
        self._offers.pop(student, None)
        self.part(student, request.table)
        self._redraw()
        self._later(0, partial(self._work.draw, student, [request.table]))
