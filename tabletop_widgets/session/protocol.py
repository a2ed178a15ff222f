"""What every session shares: clients with roles, the messages that each may send, and frames.

Nothing in a message is trusted to have the right shape, and no message names its own sender.
"""

import threading
from collections.abc import Callable, Mapping, Sequence, Sized
from dataclasses import dataclass
from math import isfinite
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

from tabletop_widgets.engine import TabletopError
from tabletop_widgets.engine.errors import reason
from tabletop_widgets.i18n import ENGLISH, Language, tr, using
from tabletop_widgets.i18n.catalogues import languages
from tabletop_widgets.i18n.message import localised

Role = Literal["host", "player", "student", "onlooker"]
Json = dict[str, Any]
Reply = Json | None
Handler = TypeVar("Handler", bound=Callable[..., Reply])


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


class BadMessage(TabletopError):
    def __init__(self) -> None:
        super().__init__(tr("The page sent a message that makes no sense, so nothing was done."))


def field(message: Any, name: str, *kinds: type) -> Any:
    """A field of exactly one of these types; so True is no int."""
    value = message.get(name) if isinstance(message, dict) else None
    if type(value) not in kinds or (type(value) is float and not isfinite(value)):
        raise BadMessage
    return value


def item(message: Any, name: str, among: Sized) -> int:
    """A field that is a place in a list."""
    if (place := field(message, name, int)) not in range(len(among)):
        raise BadMessage
    return int(place)


def buffer_of(message: Json) -> bytes:
    if len(message["buffers"]) != 1:
        raise BadMessage
    return bytes(message["buffers"][0])


def on(kind: str, *roles: Role) -> Callable[[Handler], Handler]:
    """Marks the method that answers a kind of message, and says who may send that."""

    def mark(method: Handler) -> Handler:
        vars(method)["answers"] = kind, roles
        return method

    return mark


def speech(language: Language, is_fixed: bool = False) -> Json:
    """What a page needs for its own text, and for its list of languages."""
    names = {code: each.name for code, each in languages().items()}
    return {
        "code": language.code,
        "words": language.page_words(),
        "names": names,
        "fixed": is_fixed,
    }


def failure(error: BaseException) -> Json:
    words = (
        reason(error) if isinstance(error, TabletopError) else f"{type(error).__name__}: {error}"
    )
    return {"notice": words, "failed": True}


class Session:
    """A transport calls `handle`, and delivers what it returns.

    When something changes between messages, `on_change` is called, and `frames` has what is due.
    """

    handlers: ClassVar[Mapping[str, tuple[Callable[..., Reply], tuple[Role, ...]]]] = {}

    def __init_subclass__(cls) -> None:
        methods = (method for base in reversed(cls.__mro__) for method in vars(base).values())
        cls.handlers = {m.answers[0]: (m, m.answers[1]) for m in methods if hasattr(m, "answers")}

    def __init__(self) -> None:
        self.clients: list[Client] = []
        self.lock = threading.RLock()  # some hosts run clicks on another thread than cells
        self.on_change: Callable[[], None] = lambda: None
        self._due: dict[Client, None] = {}
        self._is_handling = False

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
        """From its next frame on, a client reads this language."""
        client.language = language

    def frames(self) -> list[Delivery]:
        """A frame for each client whose last is out of date."""
        due, self._due = self._due, {}
        return [Delivery(client, "frame", self.frame(client)) for client in due]

    def handle(self, client: Client, message: Any, buffers: Sequence[Any] = ()) -> list[Delivery]:
        """What each client is to be sent. The sender always gets something, if only a refusal."""
        with self.lock, using(client.language):
            self._is_handling = True
            try:
                reply = self._answer(client, self._checked(client, message) | {"buffers": buffers})
            except (Exception, SystemExit) as error:
                reply = self._failure(error)
            finally:
                self._is_handling = False
            if reply is None and client in self._due:
                return self.frames()
            stamped = self._stamp(client, message if type(message) is dict else {}) | (reply or {})
            return [*self.frames(), Delivery(client, "reply", localised(stamped, client.language))]

    def _failure(self, error: BaseException) -> Json:
        return failure(error)

    def _checked(self, client: Client, message: Any) -> Json:
        if (kind := field(message, "type", str)) not in self.handlers:
            raise BadMessage
        if client.role not in self.handlers[kind][1] or client not in self.clients:
            raise TabletopError(tr("That cannot be done from this page."))
        return dict(message)

    def _answer(self, client: Client, message: Json) -> Reply:
        return self.handlers[message["type"]][0](self, client, message)

    def _stamp(self, client: Client, message: Json) -> Json:
        """One client may have several views, and a reply is for the one that asked."""
        return {"to": message["from"] if isinstance(message.get("from"), str) else None}

    def _frame(self, client: Client) -> Json:
        raise NotImplementedError

    def _redraw(self, *clients: Client) -> None:
        """These clients, or all, need a new frame."""
        self._due |= dict.fromkeys(clients or self.clients)
        if not self._is_handling:
            self.on_change()
