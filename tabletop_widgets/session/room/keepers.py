"""A room's finished games go to its host's records, and to those of each guest who played."""

from contextlib import suppress

from tabletop_widgets.engine.errors import SaveError
from tabletop_widgets.session.protocol import Client
from tabletop_widgets.session.roster import Person
from tabletop_widgets.session.table.autosave import Autosaves
from tabletop_widgets.session.table.table import Table

from .seating import Seating

HOST = "host"  # the device of a host who is no visitor


class Keepers:
    """A guest is one of the server's visitors, known by their browser and never by their name."""

    def __init__(self, table: Table, seating: Seating) -> None:
        self.table, self.seating, self.host = table, seating, seating.roster.host

    def autosaves_of(self, client: Client) -> Autosaves | None:
        person, hosts = self.seating.roster.of(client), self.table.autosaves
        return hosts if person is self.host or not hosts else hosts.of(self._device(person))

    def keep(self) -> None:
        """Raises SaveError if the host's copy cannot be kept."""
        for guest in self.seating.playing:
            if guest is not self.host and (theirs := self.autosaves_of(guest)):
                with suppress(SaveError):
                    theirs.admit()
                    theirs.records.add(self.table.match, self._devices(guest))
        if self.table.autosaves:
            self.table.autosaves.records.add(self.table.match, self._devices(self.host))

    def _devices(self, keeper: Person) -> list[str]:
        """The device at each seat: for a bot, the host's. The keeper's own has no name."""
        found = (self._device(chair.guest or self.host) for chair in self.seating.chairs)
        return ["" if device == self._device(keeper) else device for device in found]

    def _device(self, person: Person) -> str:
        if person is not self.host:
            return person.device or person.key[:32]
        hosts = self.table.autosaves
        return hosts.visitor if hosts and hosts.shared else HOST
