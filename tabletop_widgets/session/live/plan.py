"""A lesson as the parts of a page, and the blocks of which each student gets a copy."""

import re
from collections.abc import Callable
from html import escape
from typing import Any, NamedTuple

from tabletop_widgets.i18n import tr
from tabletop_widgets.lessons import markup
from tabletop_widgets.lessons.lesson import FOLDS, PART, Cell, Lesson
from tabletop_widgets.lessons.source import blaming
from tabletop_widgets.session.classroom import Block, Experiment, Pool, Question
from tabletop_widgets.session.protocol import Json

from .tables import TablePlan


class Part(NamedTuple):
    section: int
    shown: Json  # some `html`, or the number of a `block`
    is_private: bool = False


class Plan:
    """Making it runs the lesson. If it is not live, students send result codes."""

    def __init__(self, lesson: Lesson, is_live: bool = True) -> None:
        self._worded: Callable[[str], str] = lesson.reworded if is_live else str
        self.lesson, self.title = lesson, lesson.title
        self.sections = [""]  # their headings; the first is what comes before any
        self.templates: list[Block | TablePlan] = []
        self.parts: list[Part] = []
        self._numbers: dict[Any, int] = {}
        self._fold(tr("The plan"), lesson.plan(), 1)
        for cell in lesson.cells:
            self._add(cell)
        self.tasks = {
            number: part.section
            for part in self.parts
            if (number := part.shown.get("block")) is not None
            and isinstance(self.templates[number], Experiment | Question)
        }

    def up_to(self, section: int | None, is_teacher: bool) -> list[Json]:
        last = len(self.sections) if section is None or is_teacher else section
        wanted = (part for part in self.parts if is_teacher or not part.is_private)
        return [part.shown for part in wanted if part.section <= last]

    def number_of(self, block: Block) -> int:
        return self._numbers[block.key]

    def _show(self, shown: Json, is_private: bool = False) -> None:
        if shown != {"html": ""}:
            self.parts.append(Part(len(self.sections) - 1, shown, is_private))

    def _fold(self, title: str, text: str, line: int) -> None:
        if html := markup.prose(text, self.lesson.path, line):
            summary = escape(self.lesson.words(title))
            self._show(
                {"html": f"<details><summary>{summary}</summary>{html}</details>"},
                True,
            )

    def _add(self, cell: Cell) -> None:
        if cell.kind in FOLDS:
            self._fold(FOLDS[cell.kind], self._worded(cell.text), cell.line)
        elif cell.kind == "prose":
            self._add_prose(cell)
        else:
            code = markup.verbatim(cell.text) if cell.kind == "show" else ""
            self._show({"html": code + markup.verbatim(cell.printed)})
            for value in cell.shown:
                with blaming(self.lesson.path, cell.line):
                    self._show(self._part_for(value))

    def _add_prose(self, cell: Cell) -> None:
        line = cell.line
        for text in re.split(r"^(?=## )", PART.sub(r"\1", self._worded(cell.text)), flags=re.M):
            if text.startswith("## "):
                self.sections.append(text[3:].partition("\n")[0])
            self._show({"html": markup.prose(text, self.lesson.path, line)})
            line += text.count("\n")

    def _part_for(self, value: Any) -> Json:
        if isinstance(block := getattr(value, "block", None), Block):
            if isinstance(block, Pool):
                self._number(block.experiment.key, block.experiment)
            return {"block": self._number(block.key, block)}
        if hasattr(value, "match"):
            match = value.match
            table = TablePlan(match.game, match.players, value.disabled, value.speed, match.manual)
            return {"block": self._number(id(value), table), "speed": table.speed}
        return {"html": markup.output(value)}

    def _number(self, key: Any, template: Block | TablePlan) -> int:
        if key not in self._numbers:
            self._numbers[key] = len(self.templates)
            self.templates.append(template)
        return self._numbers[key]
