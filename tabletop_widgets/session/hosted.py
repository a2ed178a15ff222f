"""A session that someone hosts for people on their own devices: a room, or a class."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from secrets import token_urlsafe
from typing import Any, Generic

from .hosts.schema import Invitation, Origin, Present
from .protocol import Delivery, Session, on
from .roster import P, Page, Person, Roster

RECENT = 12 * 3600  # seconds for which one that was cut off reopens by itself

Later = Callable[[float, Callable[[], None]], None]  # runs a job after so many seconds


@dataclass
class Address:
    """What finds it again: for its guests, the link, and for its host, what they asked for."""

    invitation: str = field(default_factory=lambda: token_urlsafe(16))
    ip: str | None = None
    port: int = 0
    request: str = ""


class HostedSession(Session, Generic[P]):
    """It delivers to each person's pages itself. Any thread may call it."""

    def __init__(self, roster: Roster[P]) -> None:
        super().__init__()
        self.roster, self.address = roster, Address()
        self.on_change = lambda: self._deliver(self.frames())
        self.on_close: Callable[[], None] = lambda: None
        self.on_origin: Callable[[str], None] = lambda origin: None
        self.link: Invitation = {"url": "", "code": "", "reach": "", "others": []}
        self.is_closed = self._may_reopen = False

    def guest(self, token: str) -> P | None:
        """Whose token this is."""
        return self.roster.find(token)

    def newcomer(self, token: str) -> P:
        """A person for a token that nobody has yet."""
        raise NotImplementedError

    def close(self, is_for_good: bool = True) -> None:
        """Send everyone away. Unless it is for good, what is stored can reopen it."""
        raise NotImplementedError

    def _presence_changed(self, person: P) -> None:
        """Someone who has joined has opened or closed a page."""
        raise NotImplementedError

    def attach(self, person: P, page: Page) -> None:
        """Send a page its frame, and from then on all that is for this person."""
        with self.changing():
            self.roster.attach(person, page)
            if person not in self.clients:
                self._deliver(self.join(person))
            self.redraw(person)
            if person.name:
                self._presence_changed(person)

    def detach(self, person: P, page: Page) -> None:
        with self.changing():
            self.roster.detach(person, page)
            if person.name:
                self._presence_changed(person)
            elif not person.pages:
                self.leave(person)

    def receive(self, person: P, message: Any, buffers: Sequence[Any] = ()) -> None:
        """Handle a message, and deliver what comes of it. Slow work holds up nobody else."""
        with self.lock:
            deliveries, slow_reply = self.start_handling(person, message, buffers)
            self._deliver(deliveries)
        if slow_reply:
            with person.working:
                reply = slow_reply()
            with self.lock:
                person.deliver(reply)

    def set_link(self, link: Invitation) -> None:
        with self.changing():
            self.link = link
            self.redraw()

    def frames(self) -> list[Delivery]:
        """A frame for each person who is here and needs one.

        If it may reopen there are none, so its pages only lose their connection, and keep trying.
        """
        due = () if self._may_reopen else self._due
        self._due = {client: None for client in due if self.roster.of(client).pages}
        return super().frames()

    def _deliver(self, deliveries: list[Delivery]) -> None:
        for delivery in deliveries:
            assert isinstance(delivery.client, Person)  # perhaps one whom the roster has forgotten
            delivery.client.deliver(delivery)

    @on(Origin, "host")
    def _origin(self, person: P, request: Origin) -> None:
        self.on_origin(request.origin)

    @on(Present, "host")
    def _present(self, person: P, request: Present) -> None:
        """Do nothing: Jupyter counts the message, and so does not take the kernel for idle."""
