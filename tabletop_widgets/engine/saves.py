"""The save format: JSON with a version and a checksum, written atomically."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import NoneType
from typing import Any, NamedTuple

from tabletop_widgets.i18n import tr

from . import registry
from .errors import SaveError, TabletopError, quoted, reason
from .gametype import game_type
from .rules import Game
from .seats import LEVELS, Player

FORMAT = "tabletop-widgets match"
VERSION = 1
MAX_BYTES = 8_000_000
SPARE = ".saving-"  # how a file is named while it is being written
_NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
_readable = json.JSONEncoder(ensure_ascii=False).encode
_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


class Save(NamedTuple):
    game: str
    in_box: bool
    options: dict[str, Any]
    players: tuple[Player, ...]
    seed: int
    manual: bool
    paced: bool
    step_limit: int
    steps: list[str]
    ending: tuple[str, int | None] | None


_TYPES: dict[str, Any] = {
    "game": str,
    "in_box": bool,
    "options": dict,
    "players": list,
    "seed": str,  # as text, since other JSON tools round large numbers
    "manual": bool,
    "paced": bool,
    "step_limit": int,
    "steps": list,
    "ending": list | None,
}


def identity(game: Game) -> tuple[str, bool]:
    """A game's id, and whether that id finds it in the box."""
    return game.id, game_type(game).in_box


def encode(save: Save) -> str:
    # A function cannot be stored, so its seat comes back as a casual bot.
    players = [
        {"name": p.name, "bot": "casual" if callable(p.strategy) else p.strategy}
        for p in save.players
    ]
    data = {"format": FORMAT, "version": VERSION} | save._asdict()
    data |= {"players": players, "seed": str(save.seed)}
    try:
        # JSON turns a dict's keys into text, and the checksum must agree with that.
        if not {str, int, bool, NoneType}.issuperset(map(type, save.options.values())):
            data["options"] = json.loads(json.dumps(save.options))
        text = _readable(data | {"checksum": _checksum(data)}) + "\n"
    except (TypeError, ValueError) as error:
        raise SaveError(
            tr("Only numbers, text and lists can be saved as options: {error}.", error=error)
        ) from None
    must_fit(len(text.encode()))
    return text


def decode(raw: bytes) -> Save:
    must_fit(len(raw))
    data = _json(raw)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise SaveError(tr("This file is not a saved game of Tabletop Widgets."))
    version = data.get("version")
    if type(version) is int and version > VERSION:
        raise SaveError(
            tr(
                "This save has format version {version}, from a newer Tabletop Widgets; "
                "this one reads version {ours}. Upgrade to open it.",
                version=quoted(version),
                ours=VERSION,
            )
        )
    if data.pop("checksum", None) != _checksum(data) or version != VERSION:
        raise SaveError(tr("This save has been edited or damaged: its checksum does not match."))
    return _shaped(data)


def _json(raw: bytes) -> Any:
    if not raw.strip():
        raise SaveError(tr("This save is empty."))
    try:
        return json.loads(raw)  # it detects UTF-16 and a byte-order mark
    except RecursionError:
        raise SaveError(tr("This file is not a saved game: it is nested too deeply.")) from None
    except ValueError as error:
        if raw.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \r\n\t").startswith(b"{"):
            raise SaveError(
                tr("This save is cut short or damaged: {error}.", error=error)
            ) from None
        raise SaveError(tr("This file is not a saved game: it is not JSON.")) from None


def _shaped(data: dict[str, Any]) -> Save:
    for name, kind in _TYPES.items():
        if name not in data or not isinstance(data[name], kind):
            raise SaveError(
                tr("This save is damaged: {name} is missing or of the wrong kind.", name=repr(name))
            )
    try:
        players = tuple(Player(player["name"], player["bot"]) for player in data["players"])
        ending = data["ending"] and (data["ending"][0], data["ending"][1])
        seed = int(data["seed"])
    except (TypeError, LookupError, ValueError):
        raise SaveError(
            tr("This save is damaged: its players, seed or ending is unreadable.")
        ) from None
    if any(player.strategy not in (None, *LEVELS) for player in players):
        raise SaveError(tr("This save is damaged: it names an unknown kind of bot."))
    if not all(isinstance(step, str) for step in data["steps"]):
        raise SaveError(tr("This save is damaged: a step is not text."))
    fields = {name: data[name] for name in _TYPES}
    return Save(**fields)._replace(players=players, ending=ending or None, seed=seed)


def _checksum(data: dict[str, Any]) -> str:
    """Of the content, so that other line ends, indents or encodings do no harm."""
    try:
        text = _canonical(data)
    except RecursionError:
        raise SaveError(tr("This file is not a saved game: it is nested too deeply.")) from None
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def must_fit(size: int) -> None:
    if size > MAX_BYTES:
        raise SaveError(
            tr("This file is too large: the limit is {limit} MB.", limit=MAX_BYTES // 10**6)
        )


def game_of(save: Save, game: Game | type[Game] | None) -> Game:
    """The rules that a save was played by."""
    if game is None and not save.in_box:
        raise SaveError(
            tr(
                "This is a game of {game}, which is not in the box. "
                "Pass its rules too, as in {code}.",
                game=quoted(save.game),
                code="game=MyGame()",
            )
        )
    rules = registry.game(save.game if game is None else game)
    if rules.id != save.game:
        raise SaveError(
            tr(
                "This is a game of {saved}, not of {game}.",
                saved=quoted(save.game),
                game=repr(rules.id),
            )
        )
    if clash := save.options.keys() & {"players", "self"}:
        raise SaveError(tr("This save is damaged: {name} is no option.", name=repr(min(clash))))
    options = {name: tupled(value) for name, value in save.options.items()}
    return rules.with_options(len(save.players), **options)


def tupled(value: Any, depth: int = 8) -> Any:
    if isinstance(value, list) and depth:
        return tuple(tupled(item, depth - 1) for item in value)
    return value


@contextmanager
def blaming(what: str) -> Iterator[None]:
    """Report any refusal as a fault of the save."""
    try:
        yield
    except SaveError:
        raise
    except TabletopError as error:
        raise SaveError(
            tr("This save cannot be opened. {what}: {why}", what=what, why=reason(error))
        ) from None


def checked_path(path: Any) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise SaveError(f"{quoted(path)} is not the path of a file.")
    return Path(os.path.expanduser(path))


def read(path: str | os.PathLike[str]) -> bytes:
    """A file's bytes, refused past the size limit without reading it all."""
    try:
        with checked_path(path).open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise SaveError(
            tr("Cannot read {path}: {why}.", path=path, why=getattr(error, "strerror", error))
        ) from None
    must_fit(len(raw))
    return raw


def write(path: str | os.PathLike[str], text: str) -> None:
    """Write a user's file, through any link and keeping its mode. It outlasts a power cut too."""
    target = checked_path(path)
    try:
        target = Path(os.path.realpath(target))
        _replace(str(target), text, target.stat().st_mode if target.exists() else 0o644)
    except (OSError, ValueError) as error:
        raise _unwritten(path, error) from None


def store(path: Path, text: str) -> None:
    """Write a private file of our own. It is done at every move, so does not wait for the disk."""
    try:
        _replace(str(path), text)
    except (OSError, ValueError) as error:
        raise _unwritten(path, error) from None


def _replace(target: str, text: str, mode: int | None = None) -> None:
    """In one move, so that a crash leaves the old file whole."""
    data = text.encode()
    spare = os.path.join(os.path.dirname(target), SPARE + os.urandom(8).hex())
    try:
        handle = os.open(spare, _NEW_FILE, 0o600)  # with fewer system calls than `open`
        try:
            while data:
                data = data[os.write(handle, data) :]
            if mode is not None:
                os.fsync(handle)
                os.chmod(spare, mode)
        finally:
            os.close(handle)
        os.replace(spare, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(spare)
        raise


def _unwritten(path: object, error: Exception) -> SaveError:
    why = getattr(error, "strerror", error)
    return SaveError(tr("Cannot write {path}: {why}.", path=path, why=why))
