"""Playing a lesson's game against a classmate."""

from functools import partial

from tabletop_widgets.engine import SetupError
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.devices import Guest, Later
from tabletop_widgets.session.room.room import RoomSession

from .people import Person
from .tables import TablePlan


def seats_for_two(plan: TablePlan) -> int | None:
    """The lesson's own number of players, or the nearest that has room for a second person."""
    counts = [n for n in plan.game.player_counts or [plan.game.players] if n > 1]
    return min(counts, key=lambda n: abs(n - plan.game.players), default=None)


def pair(plan: TablePlan, number: int, people: list[Person], later: Later) -> None:
    """A room for the two takes the place of each one's own table."""
    if any(number in person.shared for person in people) or not (seats := seats_for_two(plan)):
        raise SetupError(tr("That game is no longer on offer."))
    room = RoomSession(later, None, plan.disable)
    room.speed = plan.speed
    guests = [Guest("onlooker", language=person.language) for person in people]
    for person, guest in zip(people, guests):
        room.party.admit(guest, person.name)
    room.propose(plan.game.with_options(seats))
    room.start()
    for person, guest in zip(people, guests):
        room.attach(guest, partial(person.send, number))
        person.shared[number] = room, guest


def part(number: int, person: Person) -> None:
    """They go back to their own table, and a bot plays on for them."""
    if shared := person.shared.pop(number, None):
        room, guest = shared
        with room.changing():
            room.detach(guest, guest.pages[0])
            room.dismiss(guest)
            if not room.party.guests:
                room.close()
