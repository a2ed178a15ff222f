"""Who is who in a class: joining, coming back, being removed, and two who turn out to be one."""

from collections.abc import Callable, Sequence

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.seats import checked_name
from tabletop_widgets.i18n import tr, translated
from tabletop_widgets.i18n.message import localised
from tabletop_widgets.session.protocol import Delivery, on
from tabletop_widgets.session.roster import Roster
from tabletop_widgets.session.schema import Claim, Join, Reply, Settle
from tabletop_widgets.session.validation import BadMessage

from . import schema
from .gradebook import Gradebook
from .learner import Learner
from .pairings import Pairings
from .work import ClassWork


class People:
    """`redraw` is called with those whose own page is out of date, and the teacher's is too."""

    def __init__(
        self,
        roster: Roster[Learner],
        gradebook: Gradebook,
        work: ClassWork,
        pairings: Pairings,
        redraw: Callable[[Sequence[Learner]], None],
        asks_names: Callable[[], bool],
    ) -> None:
        self._roster, self._gradebook, self._work = roster, gradebook, work
        self._pairings, self._redraw, self._asks_names = pairings, redraw, asks_names

    def claims(self, hides_names: bool) -> list[schema.ClaimView]:
        """What the teacher has to settle."""
        views: list[schema.ClaimView] = []
        for person, (number, name) in self._roster.claims.items():
            meant = person if person.is_removed else self._namesake(name)
            name = "" if hides_names else name
            views.append({"number": number, "name": name, "student": meant.id if meant else None})
        return views

    def _namesake(self, name: str) -> Learner | None:
        found = self._roster.named(name)
        return found if found in self._roster.members else None

    def _student(self, id: int, may_be_removed: bool = False) -> Learner:
        student = self._roster.with_id(id)
        if not student or student is self._roster.host:
            raise BadMessage
        if not student.name or (student.is_removed and not may_be_removed):
            raise SetupError(tr("That student is no longer in the class."))
        return student

    def _leave_games(self, student: Learner) -> None:
        self._pairings.withdraw(student)
        for number in list(student.shared):
            self._pairings.part(student, number)

    @on(Join, "onlooker", "student")
    def _join(self, person: Learner, request: Join) -> Reply | None:
        name = checked_name(request.name) if self._asks_names() else ""
        if person.name:  # the page has sent it twice, across a lost connection
            return None
        if not request.is_new and (namesake := self._namesake(name)):
            return Reply(namesake=namesake.name)
        with person.lock:
            self._roster.admit(person, name or translated(person.alias))
            person.role = "student"
            self._work.furnish(person)
            self._gradebook.save(person)
        self._redraw([person])
        self._work.refresh(self._work.plan.tasks)
        return None

    @on(Claim, "onlooker", "student")
    def _claim(self, person: Learner, request: Claim) -> None:
        """Ask for one's earlier place. A removed student's browser asks to be used by another."""
        if request.name is None or person in self._roster.members:
            self._roster.claims.pop(person, None)
        else:
            self._roster.claim(person, request.name)
        self._redraw([person])

    @on(Settle, "host")
    def _settle(self, teacher: Learner, request: Settle) -> None:
        claimant = self._roster.claimant(request.claim)
        if request.person is None:
            del self._roster.claims[claimant]
            notice = Reply(to="all", notice=tr("Your teacher has said no."), lasting=True)
            claimant.deliver(Delivery(claimant, "reply", localised(notice, claimant.language)))
            self._redraw([claimant])
            return
        student = claimant if claimant.is_removed else self._student(request.person)
        with student.lock:
            if student is claimant:
                del self._roster.claims[claimant]
                student.key = ""
            else:
                self._roster.hand_over(student, claimant)
            self._gradebook.save(student)
        self._redraw([claimant, student])

    @on(schema.Merge, "host")
    def _merge(self, teacher: Learner, request: schema.Merge) -> None:
        """Give one student's work to another. The browser that is in use keeps the place."""
        double, student = self._student(request.student), self._student(request.into)
        if double is student:
            raise BadMessage
        self._leave_games(double)
        with double.lock, student.lock:
            if max(double, student, key=lambda each: (bool(each.pages), each.id)) is double:
                self._roster.hand_over(student, double)
            double.is_removed, double.name, double.key = True, "", ""
            self._gradebook.merge(double, student)
            self._work.games.merge(double, student)
            self._work.furnish(student)
        self._redraw([double, student])
        self._work.refresh()

    @on(schema.Remove, "host")
    def _remove(self, teacher: Learner, request: schema.Remove) -> None:
        """Take a student out, or bring them back with their work."""
        student = self._student(request.student, may_be_removed=True)
        self._leave_games(student)
        self._roster.claims.pop(student, None)
        with student.lock:
            student.is_removed = request.removed
            self._gradebook.save(student)
        self._redraw([student])
        self._work.refresh()
