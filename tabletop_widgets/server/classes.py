"""Serves a teacher's desk and its classes, for a notebook, the command or the lesson link."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tabletop_widgets import folders
from tabletop_widgets.engine.errors import language_of
from tabletop_widgets.session.desk.desk import Desk
from tabletop_widgets.session.hosted import HostedSession
from tabletop_widgets.session.live.plan import Plan
from tabletop_widgets.session.store import Store
from tabletop_widgets.teaching.lessons.lesson import Lesson, edition, find

from .announcements import Relay
from .app import Server, server_for
from .platforms import deletion_time
from .sockets import GuestSocket

WATCH = 0.5  # seconds between looks at the lesson's file


def plan_of(lesson: Any, language: str | None = None) -> Plan:
    return Plan(Lesson(edition(find(lesson), language_of("en" if language is None else language))))


def open_desk(
    plan: Plan,
    ip: str | None = None,
    ports: Sequence[int] = (),
    resume: bool = True,
    password: str | None = None,
    relay: Relay | None = None,
) -> Desk:
    """Serve a class, and those that follow it. With `resume`, look for one that is unfinished.

    With a `password`, even an empty one, the class is the home page, and needs no invitation.
    """
    desk = Desk(plan, Store(folders.classes()), resume, next(iter(ports), 0), deletion_time())
    desk.address.ip = ip
    # The port comes first: a class that then failed to listen would keep its record locked.
    with server_for(desk.address, ports, relay) as server:
        server.on_empty, desk.on_stop = lambda: None, server.close
        desk.on_serve = partial(_serve, server, desk, password is not None)
        if password is not None:
            server.set_home(GuestSocket, password, find=server.find)
        desk.open(server.loop.later)
        _watch(desk)
    return desk


def _serve(server: Server, desk: Desk, is_home: bool, session: HostedSession[Any]) -> None:
    server.add(session, is_home and session.address is desk.address)


def _watch(desk: Desk) -> None:
    try:
        desk.watch()
    finally:
        if not desk.is_closed:
            desk.later(WATCH, partial(_watch, desk))


def teachers_link(desk: Desk, query: str = "") -> str:
    """Return the teacher's link. No log holds its token, since a browser sends no fragment."""
    return f"{desk.current.link['url']}{query}#teacher={desk.token}"
