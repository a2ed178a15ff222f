"""Who is in a room, and who sits where."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.seats import Player, bot, checked_name
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.devices import Guest, unique_name
from tabletop_widgets.session.protocol import BadMessage, Client

MAX_GUESTS = 40


@dataclass
class Chair:
    """One seat. Its `bot` plays unless a guest does."""

    bot: Player = field(default_factory=bot)
    guest: Guest | None = None
    is_reserved: bool = False  # for the bot, so no newcomer gets it
    is_handed_over: bool = False  # the guest keeps the seat, but the bot plays

    @property
    def person(self) -> Guest | None:
        return None if self.is_handed_over else self.guest

    @property
    def player(self) -> Player:
        if not self.guest:
            return self.bot
        return Player(self.guest.name, self.bot.strategy if self.is_handed_over else None)


class Party:
    def __init__(self) -> None:
        self.host = Guest("host", name=tr("Host"))
        self.guests: list[Guest] = []  # in order of arrival
        self.removed: list[str] = []  # the keys of those who may not come back
        self.chairs: list[Chair] = []
        self.is_locked = False

    @property
    def everyone(self) -> list[Guest]:
        return [self.host, *self.guests]

    def __getitem__(self, id: int) -> Guest:
        for guest in self.everyone:
            if guest.id == id:
                return guest
        raise SetupError(tr("That guest is no longer here."))

    def seat_of(self, guest: Client) -> int | None:
        return next((seat for seat, chair in enumerate(self.chairs) if chair.guest is guest), None)

    def chair_of(self, guest: Client) -> Chair:
        if (seat := self.seat_of(guest)) is None:
            raise BadMessage
        return self.chairs[seat]

    def admit(self, guest: Guest, name: str) -> None:
        if guest.is_removed:
            raise SetupError(tr("The host has removed you from this room."))
        if self.is_locked:
            raise SetupError(tr("The host has locked this room."))
        if len(self.guests) >= MAX_GUESTS:
            raise SetupError(tr("This room is full: it takes {limit:guest}.", limit=MAX_GUESTS))
        self.rename(guest, name)
        guest.id = max(other.id for other in self.everyone) + len(self.removed) + 1
        self.guests.append(guest)

    def rename(self, guest: Guest, name: str) -> None:
        if not (name := checked_name(name)):
            raise SetupError(tr("Type your name first."))
        guest.name = unique_name(name, (other for other in self.everyone if other is not guest))

    def remove(self, guest: Guest) -> None:
        if guest is self.host:
            raise BadMessage
        self.stand(guest)
        self.guests.remove(guest)
        self.removed = [*self.removed[-999:], guest.key]
        guest.name, guest.is_removed = "", True

    def stand(self, guest: Guest) -> None:
        if (seat := self.seat_of(guest)) is not None:
            self.chairs[seat] = Chair(self.chairs[seat].bot)

    def sit(self, guest: Guest, seat: int) -> None:
        """Two guests who both have seats change places."""
        chair, old = self.chairs[seat], self.seat_of(guest)
        if old is not None:
            self.chairs[old] = chair
        self.chairs[seat] = Chair(chair.bot, guest)

    def offer_a_seat(self, guest: Guest) -> None:
        free = [chair for chair in self.chairs if not (chair.guest or chair.is_reserved)]
        if free and self.seat_of(guest) is None:
            free[0].guest = guest

    def lay(self, players: Sequence[Player]) -> None:
        """New seats. People take the ones with their names, and then any, in their old order."""
        queue = [chair.guest for chair in self.chairs if chair.guest] + self.guests
        named = {guest.name: guest for guest in self.everyone}
        self.chairs = [
            Chair(each, is_reserved=True) if each.is_bot else Chair(guest=named.get(each.name))
            for each in players
        ]
        for guest in queue:
            self.offer_a_seat(guest)
