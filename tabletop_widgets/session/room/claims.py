"""A guest on a new device, or one who was removed, asks the host to let them back in."""

from collections.abc import Callable

from tabletop_widgets.engine import SetupError
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.protocol import on
from tabletop_widgets.session.roster import Person, Roster
from tabletop_widgets.session.schema import Claim, Settle

from .notices import tell
from .schema import RoomClaim


class Claims:
    def __init__(
        self,
        roster: Roster[Person],
        on_change: Callable[[], None],
        welcome: Callable[[Person], None],
    ) -> None:
        self._roster, self._on_change, self._welcome = roster, on_change, welcome

    def namesake(self, name: str) -> Person | None:
        """The guest who has this name."""
        found = self._roster.named(" ".join(name.split()))
        return found if found in self._roster.members else None

    def _claimed(self, person: Person, name: str) -> Person | None:
        """Whose place someone asks for. A guest who was removed can ask only for their own."""
        return person if person.is_removed else self.namesake(name)

    def views(self) -> list[RoomClaim]:
        return [
            {"number": number, "name": guest.name or name, "person": guest.id}
            for person, (number, name) in self._roster.claims.items()
            if (guest := self._claimed(person, name))
        ]

    def number_of(self, person: Person) -> int | None:
        claim = self._roster.claims.get(person)
        return claim.number if claim and self._claimed(person, claim.name) else None

    @on(Claim, "onlooker")
    def _claim(self, person: Person, request: Claim) -> None:
        self._roster.claims.pop(person, None)
        if person.is_removed and (name := (request.name or "").strip()):
            self._roster.check_door()
            self._roster.claim(person, name)
        elif request.name and self.namesake(request.name) and person not in self._roster.admitted:
            self._roster.claim(person, request.name)
        self._on_change()

    @on(Settle, "host")
    def _settle(self, host: Person, request: Settle) -> None:
        claimant = self._roster.claimant(request.claim)
        if request.person is None:
            del self._roster.claims[claimant]
            tell([claimant], tr("The host has said no."))
        elif claimant.is_removed:
            self._roster.check_door()
            self._roster.rename(claimant, self._roster.claims.pop(claimant).name)
            claimant.is_removed = False
            self._welcome(claimant)
        elif (guest := self._roster.with_id(request.person)) and not guest.is_removed:
            self._roster.hand_over(guest, claimant)
        else:
            raise SetupError(tr("That guest is no longer here."))
        self._on_change()
