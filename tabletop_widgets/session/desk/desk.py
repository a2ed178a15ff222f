"""The teacher's home page: the lessons and classes that it lists, and what its buttons do."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from tabletop_widgets.i18n import ENGLISH
from tabletop_widgets.session.blocks.block import download
from tabletop_widgets.session.live.storage import LABEL, Summary, lesson_name
from tabletop_widgets.session.protocol import Client, on
from tabletop_widgets.session.schema import Reply
from tabletop_widgets.teaching.lessons.lesson import Lesson, lessons

from . import schema
from .schedule import Schedule

MAX_LABEL = 40


class Desk(Schedule):
    """Its requests are answered during a class too.

    Each answer is slow work, which runs outside the lock of the class that it may close.
    """

    def _frame(self, client: Client) -> schema.DeskFrame:
        frame = schema.DeskFrame(revision=0, desk=True)
        if client is self.roster.host:
            frame["home"] = self._home()
        return frame

    def _home(self) -> schema.Home:
        live = self.live
        summary = live.summary
        is_listed = summary.has_work and (live.store.folder.exists() or not live.is_saved)
        row = self._row(summary) if is_listed else None
        return {
            "asking": row if self.is_asking else None,
            "ended": None if self.is_asking else row,
            "kept": str(live.workbook_path or ""),
            "warning": live.warning if row else "",
            "deleted_at": self.deleted_at,
        }

    def _row(self, summary: Summary) -> schema.ClassRow:
        is_running = self.current is self.live and summary.store == self.live.store
        return {
            "name": summary.name,
            "label": summary.label,
            "lesson": summary.lesson,
            "title": self._title(summary.lesson),
            "began": summary.began,
            "students": summary.students,
            "state": "running" if is_running else summary.state,
            "can_reopen": summary.lesson in self.lessons,
        }

    def _title(self, lesson: str) -> str:
        if lesson == self.address.request:
            return self.plan.title
        path = self.lessons.get(lesson)
        return _course_title(path) if path else Path(lesson).name

    def _classes(self) -> schema.Listing:
        return {"classes": list(map(self._row, self.summaries()))}

    def _cards(self, teacher: Client) -> list[schema.LessonCard]:
        """The host's own lesson, and the course in the language of that or else of the page."""
        own = self.plan.lesson
        is_chosen = own.number and own.language != ENGLISH
        course = lessons(own.language if is_chosen else teacher.language)
        return [
            {
                "name": lesson_name(each.path),
                "title": each.title,
                "summary": each.summary,
                "picture": each.picture,
            }
            for each in (course if own.number else [own, *course])
        ]

    @on(schema.Browse, "host")
    def _browse(self, teacher: Client, request: schema.Browse) -> Callable[[], schema.Listing]:
        return lambda: self._classes() | {"lessons": self._cards(teacher)}

    @on(schema.Begin, "host")
    def _begin_class(self, teacher: Client, request: schema.Begin) -> Callable[[], schema.Listing]:
        return self._listed(self.begin, request.lesson or self.address.request)

    @on(schema.Reopen, "host")
    def _reopen(self, teacher: Client, request: schema.Reopen) -> Callable[[], schema.Listing]:
        return self._listed(self.reopen, request.name)

    @on(schema.Delete, "host")
    def _delete(self, teacher: Client, request: schema.Delete) -> Callable[[], schema.Listing]:
        return self._listed(self.delete, request.name)

    @on(schema.Label, "host")
    def _label(self, teacher: Client, request: schema.Label) -> Callable[[], schema.Listing]:
        text = "".join(filter(str.isprintable, request.text)).strip()[:MAX_LABEL]

        def label(name: str) -> None:
            self.summary(name).store.write(LABEL, text)
            with (live := self.live).changing():
                if not live.is_closed:
                    live.redraw(live.teacher)

        return self._listed(label, request.name)

    def _listed(self, change: Callable[[str], None], name: str) -> Callable[[], schema.Listing]:
        def changed() -> schema.Listing:
            change(name)
            return self._classes()

        return changed

    @on(schema.Export, "host")
    def _export(self, teacher: Client, request: schema.Export) -> Callable[[], Reply]:
        def exported() -> Reply:
            summary = self.summary(request.name)
            name = summary.file_name(self._title(summary.lesson))
            return Reply(file=download(name, self.workbook(request.name)))

        return exported

    @on(schema.Preview, "host")
    def _preview(
        self, teacher: Client, request: schema.Preview
    ) -> Callable[[], schema.PreviewSeat]:
        return lambda: self.open_preview(request.lesson, teacher.language)


@cache
def _course_title(path: Path) -> str:
    return Lesson(path).title
