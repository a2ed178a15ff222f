"""Opens a live class, for a notebook, the command or the lesson link."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from tabletop_widgets import folders
from tabletop_widgets.engine.errors import language_of
from tabletop_widgets.session.hosted import Address
from tabletop_widgets.session.live.live_class import LiveClass
from tabletop_widgets.session.live.plan import Plan
from tabletop_widgets.session.live.storage import cut_off, lesson_name, new_class
from tabletop_widgets.session.store import Store
from tabletop_widgets.teaching.lessons.lesson import Lesson, edition, find

from .announcements import Relay
from .app import server_for
from .platforms import deletion_time
from .sockets import GuestSocket


def plan_of(lesson: Any, language: str | None = None) -> Plan:
    return Plan(Lesson(edition(find(lesson), language_of("en" if language is None else language))))


def open_class(
    plan: Plan,
    ip: str | None = None,
    ports: Sequence[int] = (),
    resume: bool = True,
    password: str | None = None,
    relay: Relay | None = None,
) -> LiveClass:
    """Serve a class. With `resume`, go on with one of the same lesson that was cut off.

    With a `password`, even an empty one, the class is the home page, and needs no invitation.
    """
    classes, request = Store(folders.classes()), lesson_name(str(plan.lesson.path))
    found = cut_off(classes, request, ports) if resume else None
    store, address = found or (new_class(classes), Address())
    address.ip, address.request = ip, request
    # The port comes first: a class that then failed to listen would keep its record locked.
    with server_for(address, ports, relay) as server:
        session = LiveClass(plan, server.loop.later, store, deletion_time())
        session.address = session.record.address = address
        server.add(session, is_home=password is not None)
        if password is not None:
            server.set_home(GuestSocket, password, find=server.find)
        session.open()
    return session


def teachers_link(session: LiveClass, query: str = "") -> str:
    """Return the teacher's link. No log holds its token, since a browser sends no fragment."""
    return f"{session.link['url']}{query}#teacher={session.token}"


def wait(session: LiveClass, until: Callable[[], bool] = lambda: False) -> None:
    """Block until the teacher ends the class, or else suspend it at Ctrl+C or at `until`."""
    with suppress(KeyboardInterrupt):
        while not (session.is_closed or until()):
            time.sleep(0.5)
    session.close(is_for_good=False)
    time.sleep(0.5)  # for the last frames to leave
