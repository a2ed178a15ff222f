"""Who is in a room or a class.

A person is known to others by an id, and to their own pages by a token. A name is only a label,
so whoever says that they are someone makes a claim, which the host approves or refuses.
"""

import hashlib
import threading
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.seats import MAX_NAME, checked_name
from tabletop_widgets.i18n import tr

from .protocol import Client, Delivery
from .validation import BadMessage

MAX_PEOPLE = 1000  # with those who were removed
MAX_CLAIMS = 200

Page = Callable[[Delivery], None]


def digest(token: str) -> str:
    """Hash a token. Only this is stored, so that a file cannot be used to take someone's place."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def comparable(name: str) -> str:
    """The form in which names are compared, whatever their case and their Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold())


@dataclass(eq=False)
class Person(Client):
    """Someone on any number of pages. They have no name until they have joined."""

    key: str = ""  # the digest of their token
    device: str = ""  # in a room, the `visitor_id` of their browser
    id: int = 0  # the host's is 0
    name: str = ""
    is_removed: bool = False
    pages: list[Page] = field(default_factory=list)
    working: threading.Lock = field(default_factory=threading.Lock)  # one slow job at a time

    def deliver(self, delivery: Delivery) -> None:
        """Send something to each of their pages."""
        for page in list(self.pages):
            page(delivery)


P = TypeVar("P", bound=Person)


class Refusals(NamedTuple):
    """What a newcomer is told, when they cannot join."""

    removed: str
    locked: str
    full: str


class Claim(NamedTuple):
    """A request for someone's place. The claimant's page and the host's both show its number."""

    number: int
    name: str  # as it was typed


class Roster(Generic[P]):
    """A host, and up to `limit` members. Its session's lock guards it."""

    def __init__(self, host: P, limit: int, refusals: Refusals) -> None:
        self.host, self.limit, self._refusals = host, limit, refusals
        self.admitted: list[P] = []  # in order of arrival, with any who were removed
        self.is_locked = False
        self._strangers: list[P] = []  # who have a page open, and have not joined
        self.claims: dict[P, Claim] = {}  # by claimant, who is kept even with no page open
        self._claim_numbers = count(1)

    @property
    def members(self) -> list[P]:
        """Those who were admitted and not removed."""
        return [person for person in self.admitted if not person.is_removed]

    @property
    def everyone(self) -> list[P]:
        """The host and the members."""
        return [self.host, *self.members]

    @property
    def _known(self) -> list[P]:
        return [self.host, *self.admitted, *self._strangers, *self.claims]

    def find(self, token: str) -> P | None:
        """Whose token this is."""
        key = digest(token)
        return next((person for person in self._known if person.key == key), None)

    def with_id(self, id: int) -> P | None:
        return next((person for person in (self.host, *self.admitted) if person.id == id), None)

    def named(self, name: str) -> P | None:
        """Who bears this name. That proves nothing about whoever typed it."""
        wanted, people = comparable(name), (self.host, *self.admitted)
        return next((p for p in people if p.name and comparable(p.name) == wanted), None)

    def of(self, client: Client) -> P:
        """The person whom one of the session's clients is."""
        return next(person for person in self._known if person is client)

    def attach(self, person: P, page: Page) -> None:
        person.pages.append(page)
        if person not in (self.host, *self.admitted, *self._strangers):
            self._strangers.append(person)

    def detach(self, person: P, page: Page) -> None:
        """Take a page away. A stranger is forgotten with their last."""
        person.pages.remove(page)
        if person in self._strangers and not person.pages:
            self._strangers.remove(person)

    def admit(self, person: P, name: str) -> None:
        """Give a newcomer an id and a name. Raises SetupError if they cannot join."""
        if person.is_removed:
            raise SetupError(self._refusals.removed)
        self.check_door()
        self.rename(person, name)
        person.id = max((other.id for other in self.admitted), default=0) + 1
        self.admitted.append(person)
        self.claims.pop(person, None)
        if person in self._strangers:
            self._strangers.remove(person)

    def check_door(self) -> None:
        """Raise SetupError if it is locked or full."""
        if self.is_locked:
            raise SetupError(self._refusals.locked)
        if len(self.members) >= self.limit or len(self.admitted) >= MAX_PEOPLE:
            raise SetupError(self._refusals.full)

    def rename(self, person: P, name: str) -> None:
        """Give someone a name that nobody else has: a second Ann becomes "Ann 2"."""
        if not (name := checked_name(unicodedata.normalize("NFC", name))):
            raise SetupError(tr("Type your name first."))
        taken = {comparable(other.name) for other in self._known if other is not person}
        numbered = (f"{name[: MAX_NAME - 4]} {n}" if n > 1 else name for n in count(1))
        person.name = next(each for each in numbered if comparable(each) not in taken)

    def remove(self, person: P) -> None:
        """Shut a member out. They keep their id and token, so that they can be brought back."""
        if person is self.host:
            raise BadMessage
        person.is_removed = True

    def claim(self, person: P, name: str) -> None:
        """Note that someone asks for the place of whoever has this name, even while locked."""
        if len(self.claims) >= MAX_CLAIMS:
            raise SetupError(self._refusals.full)
        if person not in self.claims:
            self.claims[person] = Claim(next(self._claim_numbers), checked_name(name))

    def claimant(self, number: int) -> P:
        """Who made a claim. Raises SetupError if it has been settled or withdrawn."""
        for person, claim in self.claims.items():
            if claim.number == number:
                return person
        raise SetupError(tr("That request has been withdrawn."))

    def hand_over(self, member: P, claimant: P) -> None:
        """Give a member's place to the claimant's browser, and sign their old browser out.

        Redraw both. A socket whose token has changed hands then connects again.
        """
        if member is self.host or claimant is self.host or member is claimant:
            raise BadMessage
        member.key, claimant.key = claimant.key, ""
        self.claims.pop(claimant, None)
