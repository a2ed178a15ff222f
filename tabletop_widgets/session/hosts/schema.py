"""A page's language and link, its host's presence, and the widget of a live class."""

from dataclasses import dataclass
from typing import TypedDict

from tabletop_widgets.session.schema import Request


@dataclass(frozen=True)
class Language(Request):
    """Asks a widget to speak another language. A served page reconnects instead."""

    code: str


@dataclass(frozen=True)
class Origin(Request):
    """Gives the address of the host's page. Behind a proxy, only their browser knows it."""

    origin: str


@dataclass(frozen=True)
class Present(Request):
    """Says that the host's page is in sight. Jupyter counts the message, and so is not idle."""


class Speech(TypedDict):
    """What a page needs for its own text, and for its list of languages."""

    code: str
    words: dict[str, str]
    names: dict[str, str]
    fixed: bool


class Welcome(TypedDict):
    """The first message on a socket."""

    token: str
    speech: Speech


class Link(TypedDict):
    """An address, its QR code as SVG, and who can open it."""

    url: str
    code: str
    reach: str


class Invitation(Link):
    """The likeliest link to a room or a class, and the others to try if it fails."""

    others: list[Link]


class DoorFrame(TypedDict):
    """A live class in a notebook: the students' `link`, and the teacher's `own`."""

    title: str
    phase: str
    here: int
    link: Invitation
    own: str
