"""Parsing a lesson's file into typed blocks. `docs/lessons.md` gives the format."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.container import container_plugin

from tabletop_widgets.decoding import decode
from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import suggestion
from tabletop_widgets.engine.scripts import ScriptError, blaming

from . import strays
from .blocks import EVERYWHERE, PAPER, SCREENS, Block, Heading, Media, Note, Placed, Prose, Python
from .header import read_header
from .plain import PlainExperiment, read_experiment, read_game, read_pool
from .plain_questions import PlainQuestion, read_question
from .plain_samplers import read_sampler

MAX_BYTES, MAX_BLOCKS, MAX_SECTIONS = 1_000_000, 500, 500
KINDS = (
    *("question", "experiment", "pool", "sampler", "game", "note"),
    *("python", "python show", "python figures", "screen", "paper", "text"),
)
MEDIA = {"screen": SCREENS, "paper": PAPER}
DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")  # how their files begin
CODING = "{{CODING}}"  # a line that begins the last section, which needs a screen

# Teachers leave out the space after the hashes, or type a no-break one.
_TITLE = re.compile(r" {0,3}#(?:\s+|(?=[^\W\d]))(.+)")
_SECTION = re.compile(r" {0,3}##(?!#)\s*(\S.*?)(?:\s?\[(\d{1,4})\])?")

_PARSER = MarkdownIt("commonmark", {"html": False}).disable("inline")
_PARSER.use(container_plugin, "note", validate=lambda *_: True)


class Source(NamedTuple):
    about: dict[str, Any]  # from the header
    title: str  # from the first heading
    blocks: list[Placed]


def read(path: Path) -> Source:
    """Parse a lesson, running none of it. Anything doubtful raises a `ScriptError`."""
    with blaming(path, 1):
        text = decode(_bytes(path)).text
    if not text.strip():
        raise SetupError(f"{path.name} is empty. Save the lesson again from your editor.")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = [_with_plain_indent(line.rstrip()) for line in text.split("\n")]
    with blaming(path, 1):
        about, length = read_header(path, lines)
    lines[:length] = [""] * length
    first = next((place for place, line in enumerate(lines) if line), 0)
    if title := _TITLE.fullmatch(lines[first]):
        lines[first] = ""
    return Source(about, title[1] if title else "", _Reader(path, lines).blocks)


def _bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SetupError(f"Cannot read the lesson {path}: {error.strerror}.") from None
    if raw.startswith(DOCUMENTS):
        raise SetupError(
            "This is a word processor's document or a PDF. Save the lesson as plain text, with a "
            "name that ends in .md."
        )
    if len(raw) > MAX_BYTES:
        raise SetupError(f"The file is over the limit of {MAX_BYTES // 10**6} MB for a lesson.")
    return raw


def _with_plain_indent(line: str) -> str:
    text = line.lstrip(" \xa0")
    return " " * (len(line) - len(text)) + text


class _Reader:
    """Markdown's parser finds the fences. The lines between them are prose."""

    def __init__(self, path: Path, lines: list[str]) -> None:
        self.path, self.lines = path, lines
        self.blocks: list[Placed] = []
        self._experiments: list[PlainExperiment] = []
        self._as_written: set[int] = set()  # the lines of blocks that are only shown
        self._prose_from = self._sections = 0
        for number, (token, start, end) in enumerate(self._fences()):
            if number == MAX_BLOCKS:
                raise ScriptError(path, start + 1, f"The limit is {MAX_BLOCKS} blocks.")
            self._add_fence(token, start, end)
        self._add_prose(self._prose_from, len(lines), EVERYWHERE)

    def _fences(self) -> Iterator[tuple[Token, int, int]]:
        """Each outermost fence or container, with the places of its first and last lines."""
        end = -1
        for token in _PARSER.parse("\n".join(self.lines) + "\n"):
            if token.type in ("fence", "container_note_open") and token.map and token.map[0] > end:
                start = token.map[0]
                end = (
                    start + 1 + token.content.count("\n") if token.type == "fence" else token.map[1]
                )
                self._check_closed(token, start, end)
                yield token, start, end

    def _check_closed(self, token: Token, start: int, end: int) -> None:
        """Markdown lets a block run on to the end, and lets an inner one close it."""
        mark, lines = token.markup, self.lines
        is_closed = token.map == [start, end + 1] if token.type == "fence" else end < len(lines)
        if not (is_closed and mark in lines[end]) or any(
            line.startswith(mark) for line in lines[start + 1 : end]
        ):
            self._check_prose(self._prose_from, start)  # a mistyped opening is the likelier cause
            raise ScriptError(self.path, start + 1, f"This block has no line of {mark} to end it.")
        if lines[end].index(mark) > lines[start].index(mark) + 1:
            words = f"Remove the spaces before {mark} if it ends the block of line {start + 1}."
            raise ScriptError(self.path, end + 1, f"{words} A block cannot hold another.")

    def _add_fence(self, token: Token, start: int, end: int) -> None:
        is_note = token.type != "fence"
        kind, media = ("note", EVERYWHERE) if is_note else self._kind(token.info, start + 1)
        if media == EVERYWHERE and kind in ("", "text"):
            self._as_written.update(range(start, end + 1))
            for place in range(start + 1, end) if not kind else ():
                with blaming(self.path, place + 1):
                    strays.check_unnamed(self.lines[place], is_first=place == start + 1)
            return
        self._add_prose(self._prose_from, start, EVERYWHERE)
        self._prose_from = end + 1
        if not kind:
            self._add_prose(start + 1, end, media)
            return
        text = "\n".join(self.lines[start + 1 : end]) if is_note else token.content
        block = self._block(kind, start + 1, text)
        line = start + 2 if isinstance(block, Note | Python) else start + 1
        self.blocks.append(Placed(block, line, media))

    def _kind(self, info: str, line: int) -> tuple[str, Media]:
        """Split `note paper` into its kind and its media. Prose for one medium has no kind."""
        words = info.casefold().split()
        media = MEDIA[words.pop()] if words and words[-1] in MEDIA else EVERYWHERE
        kind = " ".join(words)
        if kind in MEDIA or kind not in ("", *KINDS) or (kind == "text" and media != EVERYWHERE):
            near = suggestion(kind, KINDS) or f"Use {', '.join(KINDS)}."
            words = [f"There is no kind of block called {info.strip()}.", near]
            raise ScriptError(self.path, line, " ".join(words))
        return kind, media

    def _block(self, kind: str, fence: int, text: str) -> Block:
        match kind:
            case "note":
                return Note(text)
            case "question":
                return read_question(self.path, fence, text)
            case "experiment":
                self._experiments.append(read_experiment(self.path, fence, text, self._experiments))
                return self._experiments[-1]
            case "pool":
                return read_pool(self.path, fence, text, self._experiments)
            case "sampler":
                return read_sampler(self.path, fence, text, [each.block for each in self.blocks])
            case "game":
                return read_game(self.path, fence, text)
            case "python show":
                return Python(text, "show")
            case "python figures":
                return Python(text, "figures")
        return Python(text)

    def _add_prose(self, start: int, end: int, media: Media) -> None:
        """Add these lines as paragraphs and the headings between them."""
        self._check_prose(start, end)
        for place in range(start, end):
            if place not in self._as_written and (heading := _heading(self.lines[place])):
                self._add_paragraphs(start, place, media)
                self._add_heading(Placed(heading, place + 1, media))
                start = place + 1
        self._add_paragraphs(start, end, media)

    def _add_heading(self, heading: Placed) -> None:
        self._sections += 1
        if self._sections > MAX_SECTIONS:
            raise ScriptError(self.path, heading.line, f"The limit is {MAX_SECTIONS} sections.")
        self.blocks.append(heading)

    def _add_paragraphs(self, start: int, end: int, media: Media) -> None:
        if any(self.lines[start:end]):
            self.blocks.append(Placed(Prose("\n".join(self.lines[start:end])), start + 1, media))

    def _check_prose(self, start: int, end: int) -> None:
        is_by_a_question = bool(self.blocks) and isinstance(self.blocks[-1].block, PlainQuestion)
        for place in range(start, end):
            if self.lines[place] and place not in self._as_written:
                with blaming(self.path, place + 1):
                    strays.check_prose(self.lines[place], is_by_a_question)
                is_by_a_question = False


def _heading(line: str) -> Heading | None:
    if line.replace(" ", "") == CODING:
        return Heading(CODING)
    found = _SECTION.fullmatch(line)
    return Heading(found[1], int(found[2]) if found[2] else None) if found else None
