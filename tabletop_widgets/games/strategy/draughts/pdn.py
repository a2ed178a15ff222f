"""Games of draughts in Portable Draughts Notation. `docs/draughts-files.md` says what is read."""

import os
import re
import textwrap
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from tabletop_widgets.decoding import decode
from tabletop_widgets.engine import OVER, AmbiguousMove, IllegalMove, SetupError, saves
from tabletop_widgets.engine.errors import MoveError, SaveError, TabletopError, quoted, reason
from tabletop_widgets.engine.match import STEP_LIMIT, Match
from tabletop_widgets.engine.options import Option
from tabletop_widgets.engine.seats import LEVELS, MAX_NAME, Player
from tabletop_widgets.i18n import joined, tr

from .board import BLUE, PINK, Play, State
from .pdn_board import fits_checkers
from .pdn_reader import Record, records_of
from .rules import LONGEST_WAIT, Draughts

SEVERAL = tr("tw.read_pdn reads them all.")
MAX_RETRIES = 200  # of ambiguous captures, in one game
OUR_TAG, BOTS_TAG = "TabletopRules", "TabletopBots"
_OUR_OPTIONS = ("longest_capture", "rows", "draw_after")
_ERRORS = Option("raise", "", ("raise", "strict", "skip"))
_WINNERS = {
    **dict.fromkeys(("2-0", "1-0", "10-0"), (PINK,)),
    **dict.fromkeys(("0-2", "0-1", "0-10"), (BLUE,)),
    **dict.fromkeys(("1-1", "1/2-1/2", "½-½"), ()),
    # On a scale of ten points, all between are draws, with an advantage to one side.
    **dict.fromkeys((f"{points}-{10 - points}" for points in range(1, 10)), ()),
}


def read_pdn(
    path: str | os.PathLike[str], *, errors: str = "raise", encoding: str | None = None
) -> list[Match]:
    """Every game of draughts in a PDN file, with each move checked.

    With `errors="skip"`, a bad game gets a warning and the rest are kept. `encoding` names the
    code page of a file that is not Unicode.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "club.pdn")
    ...     _ = path.write_text('[White "Ann"] 1. 32-28 19-23 2. 28x19 2-0  1. 33-29 *')
    ...     first, second = tw.read_pdn(path)
    >>> first.steps, first.players[0].name, first.result.winners
    (['32-28', '19-23', '28x19'], 'Ann', (0,))
    """
    skips, notes = _ERRORS.accept("errors", errors) == "skip", list[str]()
    matches = loads(saves.read(path), notes.append, skips, encoding)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return matches


def loads(
    raw: bytes,
    warn: Callable[[str], None] = warnings.warn,
    skips: bool = False,
    encoding: str | None = None,
) -> list[Match]:
    if len(raw) > saves.MAX_BYTES:
        limit = saves.MAX_BYTES // 10**6
        raise SaveError(tr("This file is too large: the limit is {limit} MB.", limit=limit))
    decoded = decode(raw.removesuffix(b"\x1a"), encoding)  # DOS programs end a file so
    if not (records := records_of(decoded.text)):
        raise SaveError(tr("This file holds no game of draughts."))
    matches, faults = [], []
    shows_our_board = any(map(_shows_our_board, records))
    for number, record in enumerate(records, 1):
        try:
            matches.append(_match(record, shows_our_board))
        except TabletopError as error:
            fields = {"n": number, "line": record.line, "reason": reason(error)}
            if record.fault:
                faults.append(tr("Game {n}, line {line}: {reason}", **fields))
            else:
                faults.append(tr("Game {n}, from line {line}: {reason}", **fields))
            if not skips:
                advice = tr('errors="skip" reads the other games.') if len(records) > 1 else ""
                raise SaveError(joined([faults[0], advice])) from None
    if not matches:
        raise SaveError(faults[0])
    if decoded.guess:
        warn(decoded.warning)
    for fault in faults:
        warn(joined([fault, tr("That game is left out.")]))
    return matches


def _shows_our_board(record: Record) -> bool:
    """A position may have no piece past 32 by chance, so the rest of its file speaks for it."""
    try:
        _must_be_our_game(record.tags)
    except SetupError:
        return False
    return not (record.fault or _is_another_board(record) or fits_checkers(record))


def _match(record: Record, is_our_board: bool) -> Match:
    if record.fault:
        raise SaveError(record.fault)
    _must_be_our_game(record.tags)
    if record.tags.get("fen") and not is_our_board:
        raise SetupError(
            tr(
                "no square is above 32, so it seems to be for a board of 64 squares, as in "
                'checkers. If it is for 100 squares, add the tag [GameType "20"].'
            )
        )
    if len(record.moves) >= STEP_LIMIT:
        raise SetupError(tr("a game must have fewer than {n:,move}.", n=STEP_LIMIT))
    game, moves = _best_reading(record)
    result = record.moves[-1] if len(moves) < len(record.moves) else record.result
    winners = _WINNERS.get(result, _WINNERS.get(record.tags.get("result", "")))
    match = Match(game, players=_players(record.tags), paced=True)
    for move in moves:
        match.push(move)
    match.paced = False
    if winners is not None and match.turn != OVER:
        match.resign(1 - winners[0]) if winners else match.agree_draw()
    return match


def _players(tags: dict[str, str]) -> list[Player]:
    bots = tags.get(BOTS_TAG.lower(), "")
    levels = dict(re.findall(rf"(white|black)=({'|'.join(LEVELS)})\b", bots))
    return [Player(_name(tags.get(side, "")), levels.get(side)) for side in ("white", "black")]


def _must_be_our_game(tags: dict[str, str]) -> None:
    kind = "".join(tags.get("gametype", "").upper().split()).split(",")
    if kind[0] not in ("", "20") or kind[2:4] not in ([], ["10", "10"]):
        what = tr("GameType {value} is another kind of draughts.", value=quoted(tags["gametype"]))
        advice = tr("Only type 20, on the board of 100 squares, can be read.")
        raise SetupError(joined([what, advice]))
    variant = tags.get("variant", "")
    if not re.match("$|standard|international|from ?position", variant.lower()):
        raise SetupError(tr("Variant {value} is another kind of draughts.", value=quoted(variant)))


def _name(tag: str) -> str:
    name = "".join(filter(str.isprintable, " ".join(tag.split())))[:MAX_NAME]
    return "" if name == "?" else name


def _best_reading(record: Record) -> tuple[Draughts, list[Play]]:
    """The first rules that allow every move. If none do, blame the move that the best reach."""
    failures: list[tuple[int, str]] = []
    for game in _readings(record.tags):
        for texts in _move_lists(record):
            if (moves := _replay(game, texts, failures)) is not None:
                return game, moves
    if _is_another_board(record) and max(failures)[0] < 4:
        raise SetupError(
            tr(
                "its moves are for a board of 64 squares, as in English draughts or checkers. "
                "Only the international game, on 100 squares, can be read."
            )
        )
    raise IllegalMove(max(failures, key=lambda failure: failure[0])[1])


def _move_lists(record: Record) -> list[list[str]]:
    """A last `3-7` may be a move, or a result on the scale of ten points."""
    *before, last = record.moves or [""]
    if last not in _WINNERS or record.result:
        return [record.moves]
    return [before] if last == record.tags.get("result") else [record.moves, before]


def _replay(game: Draughts, texts: list[str], failures: list[tuple[int, str]]) -> list[Play] | None:
    """A depth-first search, since only later moves may show which of two captures was meant."""
    start = game.start()
    lines: list[tuple[State, list[Play]]] = [(start, [])]
    whole: list[list[Play]] = []
    doubt = 0, ""
    for _ in range(MAX_RETRIES):
        if not lines or len(whole) > 1:
            break
        state, moves = lines.pop()
        for text in texts[len(moves) :]:
            ply = start.seat + len(moves)
            try:
                first, *others = _meanings(game, state, text)
            except MoveError as error:
                failures.append((len(moves), _blamed(ply, text, reason(error))))
                break
            if others:
                unsure = tr("It fits several captures, and no later move tells which.")
                doubt = len(texts), _blamed(ply, text, unsure)
                lines += [(game.apply(state, other), [*moves, other]) for other in others]
            state = game.apply(state, first)
            moves.append(first)
        else:
            whole.append(moves)
    if len(whole) == 1:
        return whole[0]
    failures.append(doubt if whole or lines else (-1, ""))
    return None


def _blamed(ply: int, text: str, why: str) -> str:
    fields = {"n": ply // 2 + 1, "move": quoted(text)}
    where = tr("move {n} of Black, {move}." if ply % 2 else "move {n} of White, {move}.", **fields)
    return joined([where, why])


def _meanings(game: Draughts, state: State, text: str) -> list[Play]:
    if game.turn(state) == OVER:
        raise IllegalMove(tr("The game is over."))
    try:
        return [game.parse(state, text)]
    except AmbiguousMove:
        return game.fitting(state, text)
    except IllegalMove:
        if steps := game.fitting(state, re.sub("[xX×:]", "-", text)):  # some write x for a step
            return steps
        raise


def _is_another_board(record: Record) -> bool:
    """There the first to move stands on 9 to 12 or on 21 to 24, and no square is past 32."""
    squares = [int(number) for move in record.moves for number in re.findall(r"\d+", move)]
    opens_so = bool(squares) and (9 <= squares[0] <= 12 or 21 <= squares[0] <= 24)
    return opens_so and max(squares) <= 32 and "fen" not in record.tags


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
            fields = {"tag": OUR_TAG, "setting": quoted(setting)}
            raise SetupError(tr("{tag} has an unknown setting, {setting}.", **fields))
        options[name] = int(value) if value.isdigit() else value == "true"
    return options


def dumps(match: Match) -> str:
    game, title = match.game, match.game.title
    if type(game) is not Draughts:
        raise SaveError(
            tr("PDN holds only Draughts. Save {game} with a name that ends in .json.", game=title)
        )
    with match.lock:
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
    levels = [p.strategy if p.strategy in (None, *LEVELS) else "casual" for p in match.players]
    if bots := [f"{side}={level}" for side, level in zip(("white", "black"), levels) if level]:
        tags[BOTS_TAG] = " ".join(bots)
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
