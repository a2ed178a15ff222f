"""What passes between any page and its session.

Each `schema.py` declares messages once, and `tools/protocol.py` writes their TypeScript. What a
page sends is a `Request`, which is validated. What it is sent is a `TypedDict`, which mypy checks.
"""

from dataclasses import dataclass
from typing import NamedTuple, NotRequired, TypedDict


@dataclass(frozen=True)
class Request:
    """A message from a page. Its `type` is its class's name in lower case."""

    @classmethod
    def type(cls) -> str:
        return cls.__name__.lower()


class AtMost(NamedTuple):
    """Limits a request's list, as in `Annotated[list[str], AtMost(10)]`."""

    items: int


# What any request carries beside its own fields: the view that sent it, and the revision it showed.
Envelope = TypedDict(
    "Envelope", {"type": str, "from": NotRequired[str], "revision": NotRequired[int]}
)


class Download(TypedDict):
    """A file for the browser to save."""

    name: str
    text: NotRequired[str]
    base64: NotRequired[str]


class Reply(TypedDict, total=False):
    """The answer to one request. A session adds `to`, and a table `revision` and `lasting`."""

    to: str | None  # the view that asked, or "all"
    revision: int  # the table's, when it replied
    lasting: bool  # it still holds when the position has moved on
    notice: str
    failed: bool
    accepted: bool  # what was typed has been taken, so its box may be emptied
    file: Download
    queued: bool  # it is waiting its turn, and another reply will follow
    namesake: str  # who already has the name that a newcomer gave


@dataclass(frozen=True)
class Sync(Request):
    """Send the whole frame again."""


@dataclass(frozen=True)
class Join(Request):
    name: str
    is_new: bool = False  # they have said that they are not their namesake


@dataclass(frozen=True)
class Claim(Request):
    """Ask the host for the place that one had before, or with no name, take that back."""

    name: str | None = None


@dataclass(frozen=True)
class Settle(Request):
    """The host's answer to a claim: the id of whom the claimant is, or None to refuse it."""

    claim: int
    person: int | None = None
