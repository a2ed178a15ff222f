"""Games of draughts in Portable Draughts Notation. `docs/draughts-files.md` says what is read."""

import codecs
import os
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ....engine import OVER, IllegalMove, SetupError, TabletopError, saves
from ....engine.errors import MoveError, SaveError, quoted
from ....engine.match import STEP_LIMIT, Match
from ....engine.seats import MAX_NAME
from .board import BLUE, PINK, Play
from .rules import LONGEST_WAIT, Draughts

MAX_GAMES = 10_000
MAX_MOVES = 500_000  # in a whole file, each of which is kept with its position
MAX_DEPTH = 100  # of variations within variations
OUR_TAG = "TabletopRules"
_OUR_OPTIONS = ("longest_capture", "rows", "draw_after")
_WINNERS = {
    **dict.fromkeys(("2-0", "1-0"), (PINK,)),
    **dict.fromkeys(("0-2", "0-1"), (BLUE,)),
    **dict.fromkeys(("1-1", "1/2-1/2", "½-½"), ()),
}
_TOKEN = re.compile(
    r"""
      (?P<skipped> [\s\ufeff\x1a]+ | \{[^}]*\} | [%;].* | \$[0-9]+ | [!?]+ | \([!?]+\)
                 | [0-9]{1,6}[ ]?\.+ | \.+ | … )
    | (?P<tag> \[ \s* (?P<name>\w+) \s* "(?P<value>(?:\\.|[^"\\\n]|"(?![ \t]*\]))*+)" \s* \] )
    | (?P<result> (?:[12]-0 | 0-[012] | 1-1 | 1/2-1/2 | ½-½) (?![0-9]) | \* )
    | (?P<move> [0-9]{1,2} (?:\s*[-–x×X:]\s*[0-9]{1,2})++ ) (?![0-9]) \*?
    | (?P<setup> /\s*FEN\s*"(?P<fen>[^"/]*)"\s*/ )
    | (?P<open> \( )
    | (?P<close> \) )
    """,
    re.VERBOSE,
)


@dataclass
class Record:
    """One game, as a file has it."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)  # by name, in lower case
    moves: list[str] = field(default_factory=list)
    result: str = ""


def read_pdn(path: str | os.PathLike[str]) -> list[Match]:
    """Every game of draughts in a PDN file, with each move checked.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "club.pdn")
    ...     _ = path.write_text('[White "Ann"] 1. 32-28 19-23 2. 28x19 2-0  1. 33-29 *')
    ...     first, second = tw.read_pdn(path)
    >>> first.steps, first.players[0].name, first.result.winners
    (['32-28', '19-23', '28x19'], 'Ann', (0,))
    """
    return loads(saves.read(path))


def loads(raw: bytes) -> list[Match]:
    if len(raw) > saves.MAX_BYTES:
        raise SaveError(f"This file is too large: the limit is {saves.MAX_BYTES // 10**6} MB.")
    records = _Reader(_decoded(raw)).read()
    if not records:
        raise SaveError("This file holds no game of draughts.")
    matches = []
    for number, record in enumerate(records, 1):
        try:
            matches.append(_match(record))
        except TabletopError as error:
            raise SaveError(f"Game {number}, from line {record.line}: {error}") from None
    return matches


def _decoded(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = raw.decode("utf-16", "replace")
    elif b"\0" in raw[:2]:
        text = raw.decode("utf-16-le" if raw[0] else "utf-16-be", "replace")
    else:
        try:
            text = raw.decode("utf-8")
        except UnicodeDecodeError:
            text = raw.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


class _Reader:
    """Splits a file into games, and keeps the main line of each."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.records: list[Record] = []
        self.current: Record | None = None
        self.line = 1
        self.variations: list[int] = []  # the line on which each open one began
        self.moves = 0

    def read(self) -> list[Record]:
        at = 0
        while at < len(self.text):
            if not (token := _TOKEN.match(self.text, at)):
                raise self.fault(_unreadable(self.text[at : at + 30]))
            if token.lastgroup != "skipped":
                self.take(token)
            at, self.line = token.end(), self.line + token[0].count("\n")
        self.must_be_on_the_main_line()
        return self.records

    def take(self, token: re.Match[str]) -> None:
        kind = token.lastgroup
        if kind == "open":
            self.variations.append(self.line)
            if len(self.variations) > MAX_DEPTH:
                raise self.fault(f"variations are nested more than {MAX_DEPTH} deep.")
        elif kind == "close":
            if not self.variations:
                raise self.fault("a ')' closes no variation.")
            self.variations.pop()
        elif kind == "tag":
            self.must_be_on_the_main_line()
            self.add_tag(token["name"].lower(), re.sub(r'\\(["\\])', r"\1", token["value"]))
        elif self.variations:
            return
        elif kind == "move":
            self.record().moves.append(token["move"])
            self.moves += 1
            if self.moves > MAX_MOVES:
                raise self.fault(f"a file may hold at most {MAX_MOVES:,} moves.")
        elif kind == "setup":
            if self.record().moves:
                raise self.fault("a new position cannot be set up in the middle of a game.")
            self.record().tags["fen"] = token["fen"]
        elif self.current:
            self.current.result, self.current = token["result"], None

    def add_tag(self, name: str, value: str) -> None:
        # Not every program ends a game with its result, or gives it any moves.
        repeats = name in ("event", "fen") and self.current and name in self.current.tags
        if repeats or (self.current and self.current.moves):
            self.current = None
        self.record().tags[name] = value.strip()

    def record(self) -> Record:
        if self.current is None:
            if len(self.records) == MAX_GAMES:
                raise self.fault(f"a file may hold at most {MAX_GAMES:,} games.")
            self.current = Record(self.line)
            self.records.append(self.current)
        return self.current

    def must_be_on_the_main_line(self) -> None:
        if self.variations:
            raise self.fault(f"the variation that opens on line {self.variations[0]} has no ')'.")

    def fault(self, what: str) -> SaveError:
        number = len(self.records) + (self.current is None)
        return SaveError(f"Game {number}, line {self.line}: {what}")


def _unreadable(text: str) -> str:
    if text[0] == "{":
        return "a comment has no '}'."
    if text[0] == "[":
        return f'{quoted(text.splitlines()[0])} is not a tag, such as [White "Ann"].'
    if re.match("[a-h][1-8]", text):
        return f"{quoted(text.split()[0])} is for a board of 64 squares. Ours are numbered 1 to 50."
    return f"{quoted(text.split()[0])} is not a move, such as 32-28 or 28x19."


def _match(record: Record) -> Match:
    _must_be_our_game(record.tags)
    if len(record.moves) >= STEP_LIMIT:
        raise SetupError(f"a game must have fewer than {STEP_LIMIT:,} moves.")
    winners = _WINNERS.get(record.result, _WINNERS.get(record.tags.get("result", "")))
    game, moves = _best_reading(record)
    names = [_name(record.tags.get(colour, "")) for colour in ("white", "black")]
    match = Match._unplayed(game, None, False, names)
    for move in moves:
        match._add(move)
    if winners is not None and match.turn != OVER:
        match.resign(1 - winners[0]) if winners else match.agree_draw()
    return match


def _must_be_our_game(tags: dict[str, str]) -> None:
    kind = "".join(tags.get("gametype", "").upper().split()).split(",")
    if kind[0] not in ("", "20") or kind[2:4] not in ([], ["10", "10"]):
        raise SetupError(
            f"GameType {quoted(tags['gametype'])} is another kind of draughts. "
            "Only type 20, on the board of 100 squares, can be read."
        )
    if not re.match("$|standard|international|from ?position", tags.get("variant", "").lower()):
        raise SetupError(f"Variant {quoted(tags['variant'])} is another kind of draughts.")


def _name(tag: str) -> str:
    name = "".join(filter(str.isprintable, " ".join(tag.split())))[:MAX_NAME]
    return "" if name == "?" else name


def _best_reading(record: Record) -> tuple[Draughts, list[Play]]:
    """The first rules that allow every move. If none do, blame the move that the best reach."""
    failures = []
    for game in _readings(record.tags):
        state, moves = game.start(), []
        first_seat = state.seat
        try:
            for text in record.moves:
                if game.turn(state) == OVER:
                    raise IllegalMove("The game is over.")
                moves.append(game.parse(state, text))
                state = game.apply(state, moves[-1])
        except MoveError as error:
            number, side = (first_seat + len(moves)) // 2 + 1, ("White", "Black")[state.seat]
            failures.append((len(moves), f"move {number} of {side}, {quoted(text)}. {error}"))
        else:
            return game, moves
    raise IllegalMove(max(failures, key=lambda failure: failure[0])[1])


def _readings(tags: dict[str, str]) -> Iterator[Draughts]:
    """The rules that a game may have been played by, the likeliest first."""
    fen = tags.get("fen", "")
    for position in ("W" + fen[1:], "B" + fen[1:]) if fen.startswith("?") else (fen,):
        if OUR_TAG.lower() in tags:
            options = _our_options(tags[OUR_TAG.lower()])
            # With fewer rows, the FEN is there only for other programs.
            game = Draughts(**options)
            is_implied = game.rows != Draughts.rows and position == game.fen_of(game.start())
            yield game if is_implied else game.with_options(fen=position)
            continue
        for longest in (True, False):
            for wait in (Draughts.draw_after, LONGEST_WAIT):
                yield Draughts(fen=position, longest_capture=longest, draw_after=wait)


def _our_options(tag: str) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for setting in tag.split():
        name, _, value = setting.partition("=")
        if name not in _OUR_OPTIONS or not re.fullmatch("true|false|[0-9]{1,6}", value):
            raise SetupError(f"{OUR_TAG} has an unknown setting, {quoted(setting)}.")
        options[name] = int(value) if value.isdigit() else value == "true"
    return options


def dumps(match: Match) -> str:
    game = match.game
    if type(game) is not Draughts:
        raise SaveError(
            f"PDN holds only Draughts. Save {game.title} with a name that ends in .json."
        )
    with match._lock:
        steps, result = match.steps, match.result
    score = "*"
    if result and result.ending != "unfinished":
        score = {(PINK,): "2-0", (BLUE,): "0-2", (): "1-1"}[result.winners]
    tags = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?"}
    tags |= {"White": match.players[PINK].name, "Black": match.players[BLUE].name}
    tags |= {"Result": score, "GameType": "20"}
    start = game.start()
    if game.fen or start != Draughts().start():
        tags["FEN"] = game.fen_of(start)
    tags[OUR_TAG] = " ".join(f"{name}={getattr(game, name)}".lower() for name in _OUR_OPTIONS)
    head = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())
    return f"{head}\n{_move_text(steps, start.seat, score)}\n"


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace('"', '\\"')


def _move_text(steps: list[str], first_seat: int, score: str) -> str:
    words: list[str] = []
    for ply, step in enumerate(steps, first_seat):
        # The underscore keeps a number on the line of its move.
        number = f"{ply // 2 + 1}._" if ply % 2 == 0 else "" if words else "1..._"
        words.append(number + step)
    return textwrap.fill(" ".join([*words, score]), 79, break_on_hyphens=False).replace("_", " ")
