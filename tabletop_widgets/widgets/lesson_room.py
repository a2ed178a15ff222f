"""`tw.host(lesson=2)`: a live class. The notebook shows its links; the teacher has a page."""

import json
from typing import Any

import traitlets

from tabletop_widgets.server.classes import teachers_link
from tabletop_widgets.session.desk.desk import Desk
from tabletop_widgets.session.hosts.schema import DoorFrame
from tabletop_widgets.session.live.live_class import LiveClass
from tabletop_widgets.session.protocol import Delivery

from . import cells
from .base import STATIC
from .threads import AnyThreadWidget


class LessonRoom(AnyThreadWidget):
    _esm, _css = STATIC / "door.js", STATIC / "door.css"
    _frame = traitlets.Unicode("{}").tag(sync=True)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, desk.on_move = desk, self._follow
        self._follow()
        self.on_msg(lambda _, message, __: desk.current.receive(desk.current.roster.host, message))
        cells.when_run_again(lambda: desk.close(is_for_good=False))

    @property
    def _class(self) -> LiveClass:
        return self._desk.live

    def _follow(self) -> None:
        """Be one of the teacher's pages, in whatever the desk now serves."""
        session = self._desk.current
        if self._take not in session.roster.host.pages:
            session.attach(session.roster.host, self._take)
        self._draw()

    def _take(self, delivery: Delivery) -> None:
        if "block" not in delivery.content:
            self._draw()

    def _draw(self) -> None:
        desk, live = self._desk, self._class
        phase = "ended" if live.is_closed else "open" if live.record.started else "waiting"
        frame = DoorFrame(
            title=live.plan.title,
            phase="asking" if desk.is_asking and not desk.is_closed else phase,
            here=sum(bool(student.pages) for student in live.roster.members),
            link=desk.current.link,
            own="" if desk.is_closed else self.teacher_url,
        )
        self._frame = json.dumps(frame)

    @property
    def url(self) -> str:
        """The students' link."""
        return str(self._desk.current.link["url"])

    @property
    def teacher_url(self) -> str:
        """The teacher's page. Keep this link from the students."""
        return teachers_link(self._desk)

    @property
    def results(self) -> Any:
        """Every tally of the latest class, as a frame with the columns of `tw.read_results`."""
        frame = _frame_of(self._class.workbook.results())
        return frame.astype({"outcome": str, "count": int})

    @property
    def answers(self) -> Any:
        """A frame of name, question, answer, verdict and tries."""
        return _frame_of(self._class.workbook.answers())

    def start(self) -> None:
        """Open the lesson. Until then, the students who have joined wait."""
        self._desk.start()

    def close(self) -> None:
        """End the class, and stop listening. Its `results` and `answers` can still be read."""
        self._desk.close()

    def __del__(self) -> None:
        """Leave the class open, so that it can be reopened after its process has ended."""

    def __repr__(self) -> str:
        title = self._class.plan.title if hasattr(self, "_desk") else "a lesson"
        return f"<A live class, {title}: run this cell to open it>"


def _frame_of(rows: list[list[Any]]) -> Any:
    import pandas

    plain = [[str(cell) if isinstance(cell, str) else cell for cell in row] for row in rows[1:]]
    return pandas.DataFrame(plain, columns=rows[0])
