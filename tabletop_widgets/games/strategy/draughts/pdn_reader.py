"""Splits the text of a PDN file into games, and keeps the main line of each."""

import re
from dataclasses import dataclass, field

from tabletop_widgets.engine.errors import SaveError, quoted, reason
from tabletop_widgets.i18n import tr

MAX_GAMES = 10_000
MAX_MOVES = 500_000  # in a whole file, each of which is kept with its position
MAX_DEPTH = 100  # of variations within variations
_TOKEN = re.compile(
    r"""
      (?P<skipped> [\s\ufeff\x1a]+ | \{[^}]*\} | [%;].* | \$[0-9]+ | [!?]+ | \([!?]+\)
                 | [0-9]{1,6}[ ]?\.+ | \.+ | … )
    | (?P<tag> \[ \s* (?P<name>\w+) \s* "(?P<value>(?:\\.|[^"\\\n]|"(?![ \t]*\]))*+)" \s* \] )
    | (?P<result> (?:(?:10|[12])-0 | 0-(?:10|[012]) | 1-1 | 5-5 | 1/2-1/2 | ½-½) (?![0-9]) | \* )
    | (?P<move> [0-9]{1,2} (?:\s*[-–x×X:]\s*[0-9]{1,2})++ ) (?![0-9]) \*?
    | (?P<setup> /\s*FEN\s*"(?P<fen>[^"/]*)"\s*/ )
    | (?P<open> \( )
    | (?P<close> \) )
    """,
    re.VERBOSE,
)
# After a fault, reading goes on at the next line of tags, or after the next result.
_NEXT_GAME = re.compile(r'(?<![-\d/])(?:[012]-[012]|\*)(?=\s+1\s?\.)|^(?=[ \t]*\[\s*\w+\s*")', re.M)
_REPEATED = "event", "fen", "white", "black"  # one of these again begins another game


@dataclass
class Record:
    """One game, as a file has it."""

    line: int  # of its fault, or else of its start
    tags: dict[str, str] = field(default_factory=dict)  # by name, in lower case
    moves: list[str] = field(default_factory=list)
    result: str = ""
    fault: str = ""  # why it cannot be read


class _Fault(Exception):
    """It spoils one game."""


def records_of(text: str) -> list[Record]:
    return _Reader(text.replace("\r\n", "\n").replace("\r", "\n")).read()


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.records: list[Record] = []
        self.current: Record | None = None
        self.line = 1
        self.variations: list[int] = []  # the line on which each open one began
        self.moves = 0

    def read(self) -> list[Record]:
        at = 0
        while at < len(self.text) or self.variations:
            try:
                end = self.take_next(at)
            except _Fault as fault:
                end = self.give_up(at, reason(fault))
            at, self.line = end, self.line + self.text.count("\n", at, end)
        return self.records

    def take_next(self, at: int) -> int:
        token = _TOKEN.match(self.text, at)
        if self.variations and (at == len(self.text) or (token and token.lastgroup == "tag")):
            line = self.variations[0]
            raise _Fault(tr("the variation that opens on line {line} has no ')'.", line=line))
        if not token:
            raise _Fault(_unreadable(self.text[at : at + 30]))
        if token[0][0] == "{" and re.search(r'\n\s*\n\[(?:Event|White) "', token[0]):
            raise _Fault(tr("a comment has no '}'."))  # or it would swallow the next game
        if token.lastgroup != "skipped":
            self.take(token)
        return token.end()

    def give_up(self, at: int, fault: str) -> int:
        """Mark the game as spoilt, and return where to read on."""
        record, is_tag = self.record(), self.text.startswith("[", at)
        if not record.fault:
            record.line, record.fault = self.line, fault
        was_open, self.variations = self.variations, []
        if is_tag and not was_open and not record.moves:  # the game's other tags follow
            return (self.text.find("\n", at) + 1) or len(self.text)
        self.current = None
        if is_tag and was_open:
            return at
        found = _NEXT_GAME.search(self.text, at + 1)
        return found.end() if found else len(self.text)

    def take(self, token: re.Match[str]) -> None:
        kind = token.lastgroup
        if kind == "open":
            self.variations.append(self.line)
            if len(self.variations) > MAX_DEPTH:
                raise _Fault(tr("variations are nested more than {n} deep.", n=MAX_DEPTH))
        elif kind == "close":
            if not self.variations:
                raise _Fault(tr("a ')' closes no variation."))
            self.variations.pop()
        elif kind == "tag":
            self.add_tag(token["name"].lower(), re.sub(r'\\(["\\])', r"\1", token["value"]))
        elif self.variations:
            return
        elif kind == "move":
            self.record().moves.append(token["move"])
            self.moves += 1
            if self.moves > MAX_MOVES:
                raise SaveError(tr("A file may hold at most {n:,move}.", n=MAX_MOVES))
        elif kind == "setup":
            if self.record().moves:
                raise _Fault(tr("a new position cannot be set up in the middle of a game."))
            self.record().tags["fen"] = token["fen"]
        elif self.current:
            self.current.result, self.current = token["result"], None

    def add_tag(self, name: str, value: str) -> None:
        # Not every program ends a game with its result, or gives it any moves.
        record = self.current
        if record and (record.moves or (name in _REPEATED and name in record.tags)):
            self.current = None
        self.record().tags[name] = value.strip()

    def record(self) -> Record:
        if self.current is None:
            if len(self.records) == MAX_GAMES:
                raise SaveError(tr("A file may hold at most {n:,game}.", n=MAX_GAMES))
            self.current = Record(self.line)
            self.records.append(self.current)
        return self.current


def _unreadable(text: str) -> str:
    if text[0] == "{":
        return tr("a comment has no '}'.")
    if text[0] == "[":
        return tr('{text} is not a tag, such as [White "Ann"].', text=quoted(text.splitlines()[0]))
    word = quoted(text.split()[0])
    if re.match("[a-h][1-8]", text):
        return tr("{text} is for a board of 64 squares. Ours are numbered 1 to 50.", text=word)
    return tr("{text} is not a move, such as 32-28 or 28x19.", text=word)
