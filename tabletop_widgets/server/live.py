"""Opening a live class. Run as a module, it serves one behind a Jupyter server's relay."""

import json
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tabletop_widgets import folders
from tabletop_widgets.engine import TabletopError
from tabletop_widgets.engine.errors import language_of
from tabletop_widgets.lessons.lesson import COURSE, Lesson, edition, find
from tabletop_widgets.session.live.live_class import LiveClass
from tabletop_widgets.session.live.plan import Plan
from tabletop_widgets.session.live.storage import ClassFolder, cut_off
from tabletop_widgets.session.room.record import RECENT

from .announcements import VARIABLE, Relay, needed_relay
from .listener import Listener
from .password import Password


class Teaching(Listener):
    """It goes on with a class of the same lesson that was cut off, unless `resume` is False."""

    def __init__(
        self,
        plan: Plan,
        ip: str | None = None,
        port: int = 0,
        resume: bool = True,
        password: Password | None = None,
        relay: Relay | None = None,
    ) -> None:
        lesson, root = plan.lesson, folders.classes()
        request = str(lesson.number if lesson.path.parent == COURSE else lesson.path)
        folder = (resume and cut_off(root, request, RECENT)) or ClassFolder.new(root)
        self.session = session = LiveClass(plan, lambda *job: self.server.later(*job), folder)
        session.address.ip, session.address.request = ip, request
        super().__init__(session.address, port, relay or (None if ip else needed_relay()))
        session.on_origin = self.seen_from
        self.serve(session, session.teacher.key, password)
        session.open()

    @property
    def teachers_link(self) -> str:
        """The token is in the fragment, which a browser does not send, so no log holds it."""
        return f"{self.session.link['url']}#teacher={self.session.token}"

    def wait(self, until: Callable[[], bool] = lambda: False) -> None:
        """Until the teacher ends the class, or the process is interrupted."""
        with suppress(KeyboardInterrupt):
            while not (self.session.is_closed or until()):
                time.sleep(0.5)
        self.session.close(is_for_good=False)
        time.sleep(0.5)  # for the last frames to leave


def plan_of(lesson: Any, language: str | None = None) -> Plan:
    return Plan(Lesson(edition(find(lesson), language_of("en" if language is None else language))))


def _behind_the_relay(lesson: str) -> None:
    """Prints the path of the teacher's page, or else what is wrong."""
    os.environ.pop("JUPYTERHUB_PUBLIC_URL", None)
    try:
        teaching = Teaching(plan_of(lesson), relay=Relay(**json.loads(os.environ[VARIABLE])))
    except TabletopError as error:
        print(" ".join(str(error).split()))
        return
    print(teaching.teachers_link, flush=True)
    (pipe := threading.Thread(target=os.read, args=(0, 1), daemon=True)).start()
    teaching.wait(lambda: not pipe.is_alive())


if __name__ == "__main__":
    _behind_the_relay(sys.argv[1])
