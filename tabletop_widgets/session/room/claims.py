"""A guest on a new device asks the host for the place that they had."""

from collections.abc import Callable

from tabletop_widgets.engine import SetupError
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.protocol import on
from tabletop_widgets.session.roster import Person, Roster
from tabletop_widgets.session.schema import Claim, Settle

from .notices import tell
from .schema import RoomClaim


class Claims:
    def __init__(self, roster: Roster[Person], on_change: Callable[[], None]) -> None:
        self._roster, self._on_change = roster, on_change

    def namesake(self, name: str) -> Person | None:
        """The guest who has this name."""
        found = self._roster.named(" ".join(name.split()))
        return found if found in self._roster.members else None

    def views(self) -> list[RoomClaim]:
        return [
            {"number": number, "name": guest.name, "person": guest.id}
            for number, name in self._roster.claims.values()
            if (guest := self.namesake(name))
        ]

    def number_of(self, person: Person) -> int | None:
        claim = self._roster.claims.get(person)
        return claim.number if claim and self.namesake(claim.name) else None

    @on(Claim, "onlooker")
    def _claim(self, person: Person, request: Claim) -> None:
        self._roster.claims.pop(person, None)
        if request.name and self.namesake(request.name) and person not in self._roster.admitted:
            self._roster.claim(person, request.name)
        self._on_change()

    @on(Settle, "host")
    def _settle(self, host: Person, request: Settle) -> None:
        claimant = self._roster.claimant(request.claim)
        if request.person is None:
            del self._roster.claims[claimant]
            tell([claimant], tr("The host has said no."))
        elif (guest := self._roster.with_id(request.person)) and not guest.is_removed:
            self._roster.hand_over(guest, claimant)
        else:
            raise SetupError(tr("That guest is no longer here."))
        self._on_change()
