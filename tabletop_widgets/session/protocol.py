"""What every session shares: clients with roles, the messages that each may send, and frames.

Nothing in a message is trusted to have the right shape, and no message names its own sender.
"""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from types import MethodType
from typing import Any, Literal, NamedTuple, TypeVar

from tabletop_widgets.engine import TabletopError
from tabletop_widgets.engine.errors import reason
from tabletop_widgets.i18n import ENGLISH, Language, tr, using
from tabletop_widgets.i18n.catalogues import languages
from tabletop_widgets.i18n.message import localised

from . import schema
from .hosts.schema import Speech
from .schema import Request
from .validation import BadMessage as BadMessage
from .validation import validated

Role = Literal["host", "player", "student", "onlooker"]
Json = dict[str, Any]
# A handler gives a reply, slow work that will give one, or nothing if the next frame says it all.
Answer = Mapping[str, object] | Callable[[], Mapping[str, object]] | None
T = TypeVar("T")
A = TypeVar("A", bound=Answer)
C = TypeVar("C", bound="Client")
R = TypeVar("R", bound=Request)
Handler = Callable[[T, C, R], A]


@dataclass(eq=False)
class Client:
    """One page. With `seats` None, it holds those of all the people in the match."""

    role: Role
    seats: frozenset[int] | None = frozenset()
    language: Language = ENGLISH


class Delivery(NamedTuple):
    client: Client
    kind: Literal["frame", "reply"]
    content: Json


class Route(NamedTuple):
    """The messages that a handler answers, and who may send them."""

    kind: str
    shape: type[Request]
    roles: tuple[Role, ...]


def on(shape: type[R], *roles: Role) -> Callable[[Handler[T, C, R, A]], Handler[T, C, R, A]]:
    """Mark the method that answers a kind of request, and say who may send that."""

    def mark(method: Handler[T, C, R, A]) -> Handler[T, C, R, A]:
        vars(method)["answers"] = Route(shape.type(), shape, roles)
        return method

    return mark


def handlers_of(*parts: object) -> dict[str, Callable[..., Answer]]:
    """The marked methods of these objects, by the type of message. Later ones override."""
    return {
        method.answers.kind: MethodType(method, part)
        for part in parts
        for base in reversed(type(part).__mro__)
        for method in vars(base).values()
        if hasattr(method, "answers")
    }


def speech(language: Language, is_fixed: bool = False) -> Speech:
    """What a page needs for its own text, and for its list of languages."""
    names = {code: each.name for code, each in languages().items()}
    return Speech(code=language.code, words=language.page_words(), names=names, fixed=is_fixed)


def failure(error: BaseException) -> Json:
    """The reply that reports an error."""
    return dict(schema.Reply(notice=_described(error), failed=True))


def _described(error: BaseException) -> str:
    return reason(error) if isinstance(error, TabletopError) else f"{type(error).__name__}: {error}"


class Session:
    """A transport calls `handle`, and delivers what it returns.

    When something changes between messages, `on_change` is called, and `frames` has what is due.
    A session that holds other objects adds their `handlers_of` to its own.
    """

    def __init__(self) -> None:
        self.handlers = handlers_of(self)
        self.clients: list[Client] = []
        self.lock = threading.RLock()  # some hosts run clicks on another thread than cells
        self.on_change: Callable[[], None] = lambda: None
        self.is_changing = False  # frames then wait until the change is whole
        self._due: dict[Client, None] = {}

    def join(self, client: Client) -> list[Delivery]:
        self.clients.append(client)
        self._due[client] = None
        return self.frames()

    def leave(self, client: Client) -> None:
        self.clients.remove(client)
        self._due.pop(client, None)

    def frame(self, client: Client) -> Json:
        """All that a client is shown."""
        with using(client.language):
            frame: Json = localised(self._frame(client), client.language)
        return frame

    def speak(self, client: Client, language: Language) -> None:
        """Have a client read this language, from its next frame on."""
        client.language = language

    def frames(self) -> list[Delivery]:
        """A frame for each client whose last is out of date."""
        due, self._due = self._due, {}
        return [Delivery(client, "frame", self.frame(client)) for client in due]

    def redraw(self, *clients: Client) -> None:
        """Note that these clients, or all, need a new frame."""
        self._due |= dict.fromkeys(clients or self.clients)
        if not self.is_changing:
            self.on_change()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Make a change that no message asked for. Its frames go out together, at the end."""
        with self.lock:
            was_changing, self.is_changing = self.is_changing, True
            try:
                yield
            finally:
                self.is_changing = was_changing
                if not was_changing:
                    self.on_change()

    def handle(self, client: Client, message: Any, buffers: Sequence[Any] = ()) -> list[Delivery]:
        """What each client is to be sent. The sender always gets something, if only a refusal."""
        with self.lock:
            deliveries, slow_reply = self.start_handling(client, message, buffers)
            return [*deliveries, slow_reply()] if slow_reply else deliveries

    def start_handling(
        self, client: Client, message: Any, buffers: Sequence[Any]
    ) -> tuple[list[Delivery], Callable[[], Delivery] | None]:
        """Handle a message, but for any slow work on its reply, which needs no lock."""

        def respond() -> Answer:
            return self._answer(client, self._checked(client, message) | {"buffers": [*buffers]})

        self.is_changing = True
        try:
            answer = self._attempt(client, respond)
        finally:
            self.is_changing = False
        if answer is None and client in self._due:
            return self.frames(), None
        stamp = self._stamp(client, message if type(message) is dict else {})

        def reply() -> Delivery:
            content = self._attempt(client, answer) if callable(answer) else answer
            stamped = {**stamp, **(content or {})}
            return Delivery(client, "reply", localised(stamped, client.language))

        return (self.frames(), reply) if callable(answer) else ([*self.frames(), reply()], None)

    def _attempt(self, client: Client, work: Callable[[], T]) -> T | Json:
        """Do some work in a client's language. If it fails, give the reply that says so."""
        with using(client.language):
            try:
                return work()
            except (Exception, SystemExit) as error:
                return dict(schema.Reply(notice=self.explain(error), failed=True))

    def explain(self, error: BaseException) -> str:
        """What a client may be told of an error."""
        return _described(error)

    def _checked(self, client: Client, message: Any) -> Json:
        """The message, if this client may send its kind. Raises TabletopError if not."""
        if not (handler := self.handlers.get(validated(message, schema.Envelope)["type"])):
            raise BadMessage
        if client.role not in vars(handler)["answers"].roles or client not in self.clients:
            raise TabletopError(tr("That cannot be done from this page."))
        return dict(message)

    def _answer(self, client: Client, message: Json) -> Answer:
        handler = self.handlers[message["type"]]
        return handler(client, validated(message, vars(handler)["answers"].shape))

    def _stamp(self, client: Client, message: Json) -> Json:
        """Address a reply to the view that asked, since one client may have several."""
        view = message.get("from")
        return dict(schema.Reply(to=view if isinstance(view, str) else None))

    def _frame(self, client: Client) -> Mapping[str, object]:
        raise NotImplementedError
