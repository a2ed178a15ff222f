"""A lesson as the parts of a page, and the blocks of which each student gets a copy."""

from html import escape
from typing import Literal, NamedTuple

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.scripts import blaming
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.blocks import (
    Block,
    Experiment,
    MysteryDie,
    Pool,
    Question,
    Sampler,
    Workspace,
)
from tabletop_widgets.teaching.lessons import blocks, markup
from tabletop_widgets.teaching.lessons.lesson import Lesson
from tabletop_widgets.teaching.lessons.source import CODING
from tabletop_widgets.teaching.samplers.sampler import SamplerBlock
from tabletop_widgets.teaching.tables import LobbyBlock, TableBlock
from tabletop_widgets.teaching.tasks import ExperimentBlock, PoolBlock, QuestionBlock

from .schema import BlockPart, HtmlPart

Copied = ExperimentBlock | PoolBlock | QuestionBlock | SamplerBlock | TableBlock


class Part(NamedTuple):
    section: int
    shown: HtmlPart | BlockPart
    is_private: bool = False


class Plan:
    """A lesson's page, for a live class or a site. Making it runs the lesson."""

    def __init__(self, lesson: Lesson, medium: Literal["live", "site"] = "live") -> None:
        self.lesson, self.title = lesson, lesson.title
        self.sections = [""]  # their headings; the first is what comes before any
        self.templates: list[Block | TableBlock] = []
        self.parts: list[Part] = []
        self.tasks: dict[int, int] = {}  # the section of each block but the pools, by number
        self._numbers: dict[Copied, int] = {}
        self._workspace = Workspace()
        self._fold(lesson.words(tr("The plan")), markup.prose(lesson.plan(), lesson.path))
        # In our own lessons, the part for coders is about changing a notebook's cells.
        coding = [each.line for each in lesson.source if each.block == blocks.Heading(CODING)]
        for block, line, _ in lesson.blocks(medium):
            if lesson.number and line in coding:
                break
            with blaming(lesson.path, line):
                self._add(block, line)

    def up_to(self, section: int | None, is_teacher: bool) -> list[HtmlPart | BlockPart]:
        last = len(self.sections) if section is None or is_teacher else section
        wanted = (part for part in self.parts if is_teacher or not part.is_private)
        return [part.shown for part in wanted if part.section <= last]

    @property
    def opening(self) -> int:
        """The first section in which students have something to see."""
        return next((part.section for part in self.parts if not part.is_private), 0)

    def number_of(self, block: Block) -> int:
        return self.templates.index(block)

    def _add(self, block: blocks.Block, line: int) -> None:
        lesson = self.lesson
        match block:
            case blocks.Heading(title):
                self.sections.append(title)
                html = markup.prose(lesson.heading(block), lesson.path, line)
                self._show(HtmlPart(html=html, heading=title))
            case blocks.Prose(markdown):
                self._write(markup.prose(markdown, lesson.path, line))
            case blocks.Note(markdown):
                self._fold(lesson.caption(block), markup.prose(markdown, lesson.path, line))
            case blocks.Python(text, "show") | blocks.Printed(text):
                self._write(markup.verbatim(text))
            case blocks.Output(value):
                self._write(markup.output(value, lesson.language))
            case QuestionBlock() | ExperimentBlock() | SamplerBlock():
                self.tasks[number := self._number(block)] = len(self.sections) - 1
                self._show(BlockPart(block=number))
            case PoolBlock():
                self._show(BlockPart(block=self._number(block)))
            case TableBlock():
                self._show(BlockPart(block=self._number(block), speed=block.speed))
            case LobbyBlock():
                raise SetupError("A lesson's page has no lobby. Give each game its own tw.play.")

    def _show(self, shown: HtmlPart | BlockPart, is_private: bool = False) -> None:
        self.parts.append(Part(len(self.sections) - 1, shown, is_private))

    def _write(self, html: str) -> None:
        if html:
            self._show(HtmlPart(html=html))

    def _fold(self, caption: str, html: str) -> None:
        if html:
            folded = f"<details><summary>{escape(caption)}</summary>{html}</details>"
            self._show(HtmlPart(html=folded), is_private=True)

    def _number(self, block: Copied) -> int:
        if block not in self._numbers:
            self.templates.append(self._template(block))
            self._numbers[block] = len(self.templates) - 1
        return self._numbers[block]

    def _template(self, block: Copied) -> Block | TableBlock:
        match block:
            case QuestionBlock(problem, id):
                return Question(self._workspace, problem, id)
            case ExperimentBlock(trial, with_mean, is_mystery):
                return (MysteryDie if is_mystery else Experiment)(self._workspace, trial, with_mean)
            case PoolBlock(experiment):
                source = self.templates[self._number(experiment)]
                assert isinstance(source, Experiment)
                return Pool(self._workspace, source)
            case SamplerBlock():
                tallied = self.templates[self._number(block.source)] if block.source else None
                assert isinstance(tallied, Experiment | Pool | None)
                return Sampler(self._workspace, block.setup, tallied)
        return block
