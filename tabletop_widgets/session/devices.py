"""A session whose clients are people on their own devices, who come and go."""

import hashlib
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Any, cast

from tabletop_widgets.engine.seats import MAX_NAME

from .protocol import Client, Delivery, Json, Session

Later = Callable[[float, Callable[[], None]], None]  # runs a job after so many seconds
Outlet = Callable[[Delivery], None]


def digest(token: str) -> str:
    """Only this is kept of a token, so that a room's file cannot be used to take a seat."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


@dataclass(eq=False)
class Guest(Client):
    """A person, on however many pages. They have no name until they have joined."""

    key: str = ""  # the digest of their token
    id: int = 0
    name: str = ""
    is_removed: bool = False
    pages: list[Outlet] = field(default_factory=list)
    working: threading.Lock = field(default_factory=threading.Lock)  # one slow job at a time


def unique_name(name: str, others: Iterable[Guest]) -> str:
    """A second Ann becomes "Ann 2"."""
    taken = {other.name.casefold() for other in others}
    numbered = (f"{name[: MAX_NAME - 4]} {n}" if n > 1 else name for n in count(1))
    return next(each for each in numbered if each.casefold() not in taken)


class Devices(Session):
    """It delivers to each guest's pages itself. Any thread may call it."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.on_change = lambda: self._deliver(self.frames())
        self.on_close: Callable[[], None] = lambda: None
        self.link: Json = {}  # for the host: the address as a link and a QR code, and its reach
        self.is_closed = self._may_reopen = False

    def guest(self, token: str) -> Guest | None:
        """Whose token this is."""
        raise NotImplementedError

    def newcomer(self, token: str) -> Guest:
        return Guest("onlooker", key=digest(token))

    def receive(self, guest: Guest, message: Any, buffers: Sequence[Any] = ()) -> None:
        with self.lock:
            self._deliver(self.handle(guest, message, buffers))

    def set_link(self, link: Json) -> None:
        with self.changing():
            self.link = link
            self._redraw()

    def attach(self, guest: Guest, page: Outlet) -> None:
        with self.changing():
            guest.pages.append(page)
            if guest not in self.clients:
                self._deliver(self.join(guest))
            self._redraw(guest)
            if guest.name:
                self._presence_changed(guest)

    def detach(self, guest: Guest, page: Outlet) -> None:
        with self.changing():
            guest.pages.remove(page)
            if guest.name:
                self._presence_changed(guest)
            elif not guest.pages:
                self.leave(guest)

    def _presence_changed(self, guest: Guest) -> None:
        raise NotImplementedError

    @contextmanager
    def changing(self) -> Iterator[None]:
        """For a change that no message asked for. Its frames go out together, at the end."""
        with self.lock:
            was_handling, self._is_handling = self._is_handling, True
            try:
                yield
            finally:
                self._is_handling = was_handling
                if not was_handling:
                    self.on_change()

    def frames(self) -> list[Delivery]:
        """If it may reopen, its pages only lose their connection, and so keep trying."""
        due = () if self._may_reopen else self._due
        self._due = {client: None for client in due if cast(Guest, client).pages}
        return super().frames()

    def _deliver(self, deliveries: list[Delivery]) -> None:
        for delivery in deliveries:
            for page in list(cast(Guest, delivery.client).pages):
                page(delivery)
