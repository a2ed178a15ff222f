"""A lesson, whose blocks its notebooks, its live page, its paper and its site all render."""

import os
from functools import cached_property
from pathlib import Path
from textwrap import shorten
from typing import Any

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import language_of, quoted
from tabletop_widgets.engine.registry import game
from tabletop_widgets.engine.scripts import blaming
from tabletop_widgets.i18n import ENGLISH, Language, joined, tr, translated, using
from tabletop_widgets.scene.art.pieces import PICTURE
from tabletop_widgets.scene.drawing import picture_of
from tabletop_widgets.scene.svg import Art, document

from . import markup, source
from .blocks import EVERYWHERE, Answer, Heading, Medium, Note, Placed, Prose
from .covers import COVERS
from .plain import PlainExperiment, PlainGame, Toss
from .runner import Run

COURSE = Path(__file__).parent / "course"
GETTING_STARTED = 5  # minutes
MAX_SUMMARY = 140  # characters, where it is taken from the prose


class Lesson:
    """A lesson's file. Reading it runs nothing; asking for its `blocks` runs its Python, once."""

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, path.stem.removesuffix(".md")
        self.about, heading, self.source = source.read(path)
        self.number = int(path.name[:2]) if COURSE in path.parents[:2] else None
        with blaming(path, 1):
            self.language = language_of(self.about.get("language", "en"))
        headings = (placed.block for placed in self.source if isinstance(placed.block, Heading))
        self.minutes = {each.title: each.minutes for each in headings if each.minutes is not None}
        title = str(self.about.get("title") or heading or self.name)
        self.title = f"{self.number}. {title}" if self.number else title
        self.summary = str(self.about.get("summary") or self._opening())
        with blaming(path, 1):
            self.picture = self._picture()  # as a data URI

    def _opening(self) -> str:
        """The first paragraph as plain text, unless it has figures or maths to fill in."""
        first = next((each for each in self.source if isinstance(each.block, Prose)), None)
        if not (first and isinstance(first.block, Prose) and first.media == EVERYWHERE):
            return ""
        words = markup.first_paragraph(first.block.markdown)
        return "" if "{{" in words else shorten(words, MAX_SUMMARY, placeholder="…")

    def _picture(self) -> str:
        """The header's file or cover; or else one that suits the first game or experiment."""
        name = str(self.about.get("picture", ""))
        if Path(name).suffix:
            return markup.embedded(self.path.parent, name)
        if name and name.casefold() not in COVERS:
            raise SetupError(f"The picture is a file, or one of {', '.join(COVERS)}.")
        with using(self.language):
            return as_picture(COVERS[name.casefold()]() if name else _usual_cover(self.source))

    @cached_property
    def run(self) -> Run:
        return Run(self.path, self.source, self.language)

    def blocks(self, medium: Medium) -> list[Placed]:
        """All that a medium shows, with the teacher's notes."""
        return [placed for placed in self.run.blocks if medium in placed.media]

    def words(self, text: object) -> str:
        """One of our own messages, in the lesson's language."""
        return translated(text, self.language)

    def heading(self, heading: Heading, is_timed: bool = False) -> str:
        """A heading as Markdown. A teacher's gives its minutes."""
        if is_timed and heading.minutes is not None:
            timed = tr("{part} ({n:minute})", part=heading.title, n=heading.minutes)
            return f"## {self.words(timed)}"
        return f"## {heading.title}"

    def caption(self, note: Note) -> str:
        """What is shown of a note while it is folded away."""
        if isinstance(note, Answer):
            return self.words(tr("Answer, and what students get wrong"))
        return self.words(tr("For the teacher"))

    def plan(self) -> str:
        """For the top of a teacher's edition, from whatever the header gives."""
        about, timings = self.about, [f"{title.lower()} {n}" for title, n in self.minutes.items()]
        aims = about.get("aims", [])
        aims = "".join(f"\n- {aim}" for aim in (aims if isinstance(aims, list) else [aims]))
        times = joined([tr("getting started {n}", n=GETTING_STARTED), *timings], ", ")
        ages, belief, needs = map(about.get, ("ages", "misconception", "needs"))
        parts = [
            ages and tr("For ages {ages}.", ages=ages),
            aims and joined([tr("**Aims.** Students will:"), aims], "\n"),
            belief
            and tr("**What students get wrong.** They believe that {belief}.", belief=belief),
            timings and tr("**Timings,** in minutes: {times}.", times=times),
            needs and tr("**You need** {needs}.", needs=needs),
        ]
        return "\n\n".join(self.words(part) for part in parts if isinstance(part, str) and part)


def _usual_cover(source: list[Placed]) -> Art:
    for block, *_ in source:
        match block:
            case PlainGame(id):
                return picture_of(game(id))
            case PlainExperiment(source=drawn):
                return COVERS["coins" if isinstance(drawn, Toss) else "dice"]()
    return COVERS["dice"]()


def as_picture(art: Art) -> str:
    """A cover, or a game's picture, as a data URI."""
    return markup.data_uri("image/svg+xml", document(art, *PICTURE).encode())


def course(language: Language = ENGLISH) -> Path:
    """The folder of our lessons in a language; the English one, if it has none."""
    return COURSE / language.code if (COURSE / language.code).is_dir() else COURSE


def lessons(language: Language = ENGLISH) -> list[Lesson]:
    return [Lesson(path) for path in sorted(course(language).glob("[0-9]*.md"))]


def all_editions() -> list[Lesson]:
    return [*lessons(), *map(Lesson, sorted(COURSE.glob("*/[0-9]*.md")))]


def edition(path: Path, language: Language) -> Path:
    """One of our lessons in a language, if it has been written in that; any other as it is."""
    return course(language) / path.name if path.parent == COURSE else path


def find(lesson: Any) -> Path:
    """One of ours, by its number; or a teacher's own, by its path."""
    ours = {str(int(path.name[:2])): path for path in COURSE.glob("[0-9]*.md")}
    if isinstance(lesson, str | os.PathLike) and Path(lesson).suffix:
        path = Path(lesson).expanduser().resolve()
        from_notepad = path.with_name(f"{path.name}.txt")
        return from_notepad if from_notepad.is_file() and not path.exists() else path
    if (number := str(lesson).lstrip("0")) not in ours:
        raise SetupError(
            f"{quoted(lesson)} is not a lesson. Give a number from 1 to {len(ours)}, or a .md file."
        )
    return ours[number]
