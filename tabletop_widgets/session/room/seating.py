"""Who sits where in a room."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tabletop_widgets.engine.seats import Player, bot
from tabletop_widgets.i18n import Message
from tabletop_widgets.scene.palette import seat_colour
from tabletop_widgets.session.roster import Person, Roster, comparable
from tabletop_widgets.session.table.evening import BOTS, Party, rotated
from tabletop_widgets.session.validation import BadMessage

from .schema import ChairView


@dataclass
class Chair:
    """One seat. Its `bot` plays unless a guest does."""

    bot: Player = field(default_factory=bot)
    guest: Person | None = None
    is_reserved: bool = False  # for the bot, so no newcomer gets it
    is_handed_over: bool = False  # the guest keeps the seat, but the bot plays
    name: str = ""  # as the host gave it, of the guest who is expected or of the bot

    @property
    def player(self) -> Player:
        if not self.guest:
            return self.bot
        return Player(self.guest.name, self.bot.strategy if self.is_handed_over else None)

    def view(self, seat: int) -> ChairView:
        level = self.bot.strategy if isinstance(self.bot.strategy, str) else "casual"
        return {
            "who": self.guest.id if self.guest else level if self.is_reserved else "",
            "name": self.name,
            "bot": level,
            "handed": self.is_handed_over,
            "colour": seat_colour(seat),
        }

    def expects(self, guest: Person) -> bool:
        return comparable(self.name) == comparable(guest.name)


def _chair_for(player: Player) -> Chair:
    is_numbered = isinstance(player.name, Message) and player.name.fields  # as "Player 1" is
    name = "" if is_numbered else player.name
    return Chair(player, is_reserved=True, name=name) if player.is_bot else Chair(name=name)


class Seating:
    def __init__(self, roster: Roster[Person]) -> None:
        self.roster = roster
        self.chairs: list[Chair] = []

    @property
    def players(self) -> list[Player]:
        return [chair.player for chair in self.chairs]

    @property
    def playing(self) -> list[Person]:
        """The people who play their own seats."""
        return [chair.guest for chair in self.chairs if chair.guest and not chair.is_handed_over]

    @property
    def ids(self) -> list[int | None]:
        return [chair.guest.id if chair.guest else None for chair in self.chairs]

    def party(self) -> Party:
        names = {str(person.id): person.name for person in self.roster.everyone}
        playing = [None if chair.is_handed_over else chair.guest for chair in self.chairs]
        return Party([str(guest.id) if guest else BOTS for guest in playing], names)

    def rotate(self, places: int = 1) -> None:
        """Pass the first move on."""
        self.chairs = rotated(self.chairs, places)

    def views(self) -> list[ChairView]:
        return [chair.view(seat) for seat, chair in enumerate(self.chairs)]

    def checked(self, seat: int) -> int:
        """A seat that a page has named. Raises BadMessage if there is none such."""
        if seat not in range(len(self.chairs)):
            raise BadMessage
        return seat

    def seat_of(self, guest: Person) -> int | None:
        return next((seat for seat, chair in enumerate(self.chairs) if chair.guest is guest), None)

    def give_roles(self) -> None:
        """Make those who have a seat its players, and the other guests onlookers."""
        for person in self.roster.host, *self.roster.admitted:
            seat = self.seat_of(person)
            person.seats = frozenset(() if seat is None else [seat])
            if person is not self.roster.host:
                person.role = "onlooker" if seat is None else "player"

    def restore(self, ids: Sequence[int | None], players: Sequence[Player] = ()) -> None:
        """Seat these people as they sat. A save's `players` say which seats a bot was playing."""
        self.chairs = [Chair(guest=None if id is None else self.roster.with_id(id)) for id in ids]
        for chair, player in zip(self.chairs, players):
            if player.is_bot:
                chair.bot = Player("" if chair.guest else player.name, player.strategy)
                chair.is_handed_over = bool(chair.guest)

    def resume(self, players: Sequence[Player]) -> None:
        """Seat the party at a match under way. A seat that a bot was minding stays its guest's."""
        self.lay([Player(p.name) if self.roster.named(p.name) else p for p in players])
        self.restore(self.ids, players)

    def stand(self, guest: Person) -> None:
        if (seat := self.seat_of(guest)) is not None:
            self.chairs[seat] = Chair(self.chairs[seat].bot)

    def sit(self, guest: Person, seat: int) -> None:
        """Give a guest a seat. If they had one, its holder and they change places."""
        chair, old = self.chairs[seat], self.seat_of(guest)
        if old is not None:
            self.chairs[old] = chair
        self.chairs[seat] = Chair(chair.bot, guest)

    def offer_a_seat(self, guest: Person) -> None:
        """Give a guest the free seat with their name, or else one with no name, or else any."""
        free = [chair for chair in self.chairs if not (chair.guest or chair.is_reserved)]
        if free and self.seat_of(guest) is None:
            min(free, key=lambda chair: (not chair.expects(guest), bool(chair.name))).guest = guest

    def seat_those_here(self) -> None:
        """Let all who are here play, as far as there are seats."""
        for guest in self.roster.members:
            if guest.pages:
                self.offer_a_seat(guest)
        for chair in self.chairs:
            if chair.guest and chair.guest.pages:
                chair.is_handed_over = False

    def lay(self, players: Sequence[Player]) -> None:
        """Lay new seats. People take those with their names, and then any, in their old order."""
        queue = [chair.guest for chair in self.chairs if chair.guest] + self.roster.members
        self.chairs = list(map(_chair_for, players))
        expected = [self.roster.named(player.name) for player in players if not player.is_bot]
        for guest in [*filter(None, expected), *queue]:
            if not guest.is_removed:
                self.offer_a_seat(guest)
