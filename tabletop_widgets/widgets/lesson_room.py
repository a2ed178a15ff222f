"""`tw.host(lesson=2)`: a live class. The notebook shows its links; the teacher has a page."""

import json
from typing import Any, cast

import traitlets

from tabletop_widgets.server.classes import teachers_link
from tabletop_widgets.session.hosts.schema import DoorFrame
from tabletop_widgets.session.live.live_class import LiveClass
from tabletop_widgets.session.live.schema import ClassFrame
from tabletop_widgets.session.protocol import Delivery

from . import cells
from .base import STATIC
from .threads import AnyThreadWidget


class LessonRoom(AnyThreadWidget):
    _esm, _css = STATIC / "door.js", STATIC / "door.css"
    _frame = traitlets.Unicode("{}").tag(sync=True)

    def __init__(self, session: LiveClass) -> None:
        super().__init__()
        self._class = session
        self._class.attach(self._class.teacher, self._take)
        self.on_msg(lambda _, message, __: self._class.receive(self._class.teacher, message))
        cells.when_run_again(lambda: self._class.close(is_for_good=False))

    def _take(self, delivery: Delivery) -> None:
        """Follow the class's own frames, and pass over those of its blocks."""
        if "lesson" in delivery.content:
            lesson = cast(ClassFrame, delivery.content)["lesson"]
            here = sum(not (s["away"] or s["removed"]) for s in lesson["teacher"]["students"])
            frame = DoorFrame(
                title=lesson["title"],
                phase=lesson["phase"],
                here=here,
                link=self._class.link,
                own=self.teacher_url,
            )
            self._frame = json.dumps(frame)

    @property
    def url(self) -> str:
        """The students' link."""
        return str(self._class.link["url"])

    @property
    def teacher_url(self) -> str:
        """The teacher's page. Keep this link from the students."""
        return teachers_link(self._class)

    @property
    def results(self) -> Any:
        """Every tally, as a frame with the columns of `tw.read_results`."""
        frame = _frame_of(self._class.workbook.results())
        return frame.astype({"outcome": str, "count": int})

    @property
    def answers(self) -> Any:
        """A frame of name, question, answer, verdict and tries."""
        return _frame_of(self._class.workbook.answers())

    def start(self) -> None:
        """Open the lesson. Until then, the students who have joined wait."""
        self._class.start()

    def close(self) -> None:
        """End the class, and stop listening. Its `results` and `answers` can still be read."""
        self._class.close()

    def __del__(self) -> None:
        """Leave the class open, so that it can be reopened after its process has ended."""

    def __repr__(self) -> str:
        title = self._class.plan.title if hasattr(self, "_class") else "a lesson"
        return f"<A live class, {title}: run this cell to open it>"


def _frame_of(rows: list[list[Any]]) -> Any:
    import pandas

    plain = [[str(cell) if isinstance(cell, str) else cell for cell in row] for row in rows[1:]]
    return pandas.DataFrame(plain, columns=rows[0])
