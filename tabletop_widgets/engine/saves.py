"""The save format: JSON with a version and a checksum, written atomically."""

import hashlib
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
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
TEMPORARY = ".saving-"  # how a file is named while it is being written
# A save lacks the options that its game gained later. It was played as these values have it.
FORMER_DEFAULTS: dict[str, dict[str, Any]] = {
    "crazy_eights": {"match_rank": True},
    "rummy": {"take_discard": True},
    "yellow_dwarf": {"opera": "unbroken", "first_out_wins": False},
    "basset": {"banks": 2, "one_banker": False},
    "dice_belote": {"tries_after_score": False},
}


class Save(NamedTuple):
    """What a save holds: a match's settings, and its steps as text."""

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
    id: str = ""
    record: Any = None  # a finished game's summary, which only the records read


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
_OPTIONAL = "id", "record"


def identity(game: Game) -> tuple[str, bool]:
    """A game's id, and whether that id finds it in the box."""
    return game.id, game_type(game).in_box


def encode(save: Save) -> str:
    """A save as the text of its file."""
    # A function cannot be stored, so its seat comes back as a casual bot.
    players = [
        {"name": p.name, "bot": "casual" if callable(p.strategy) else p.strategy}
        for p in save.players
    ]
    data = {"format": FORMAT, "version": VERSION} | save._asdict()
    data = {name: value for name, value in data.items() if value or name not in _OPTIONAL}
    data |= {"players": players, "seed": str(save.seed)}
    try:
        # JSON turns a dict's keys into text, and the checksum must agree with that.
        data["options"] = json.loads(json.dumps(save.options))
    except (TypeError, ValueError) as error:
        raise SaveError(
            tr("Only numbers, text and lists can be saved as options: {error}.", error=error)
        ) from None
    text = json.dumps(data | {"checksum": _checksum(data)}, ensure_ascii=False) + "\n"
    must_fit(len(text.encode()))
    return text


def decode(raw: bytes) -> Save:
    """Read a save's file. Raises `SaveError` if it is damaged, too large or too new."""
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
    return _validated(data)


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


def _validated(data: dict[str, Any]) -> Save:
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
    fields |= {"id": str(data.get("id", "")), "record": data.get("record")}
    return Save(**fields)._replace(players=players, ending=ending or None, seed=seed)


def _checksum(data: dict[str, Any]) -> str:
    """A digest of the content, which other line ends, indents or encodings do not change."""
    try:
        text = json.dumps(data, sort_keys=True, separators=(",", ":"))
    except RecursionError:
        raise SaveError(tr("This file is not a saved game: it is nested too deeply.")) from None
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def must_fit(size: int) -> None:
    """Raise `SaveError` if a file of so many bytes is over the limit."""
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
    return rules.with_options(len(save.players), **options_of(save.options, rules))


def options_of(saved: dict[str, Any], game: Game | type[Game]) -> dict[str, Any]:
    """The house rules that a save with these options was played by."""
    return former_defaults(game) | {name: with_tuples(value) for name, value in saved.items()}


def former_defaults(game: Game | type[Game]) -> dict[str, Any]:
    """The earlier defaults of options that have changed, in this game or one that it extends."""
    kind = game_type(game)
    former = (item for _, id in kind.bases for item in FORMER_DEFAULTS.get(id, {}).items())
    return {name: value for name, value in former if name in kind.options}


def with_tuples(value: Any, depth: int = 8) -> Any:
    """A value read from JSON, with its lists as tuples."""
    if isinstance(value, list) and depth:
        return tuple(with_tuples(item, depth - 1) for item in value)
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
    """A user's path, with `~` expanded."""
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
        _replace(target, text, target.stat().st_mode if target.exists() else 0o644)
    except (OSError, ValueError) as error:
        raise _write_error(path, error) from None


def store(path: Path, text: str) -> None:
    """Write a private file of our own. It is done at every move, so does not wait for the disk."""
    try:
        _replace(path, text)
    except (OSError, ValueError) as error:
        raise _write_error(path, error) from None


def _replace(target: Path, text: str, mode: int | None = None) -> None:
    """Replace a file in one move, so that a crash leaves the old one whole.

    With a `mode`, the new file gets that mode, and reaches the disk first.
    """
    handle, temporary = tempfile.mkstemp(dir=target.parent, prefix=TEMPORARY)
    try:
        with open(handle, "wb") as file:
            file.write(text.encode())
            if mode is not None:
                file.flush()
                os.fsync(handle)
                os.chmod(temporary, mode)
        os.replace(temporary, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise


def _write_error(path: object, error: Exception) -> SaveError:
    why = getattr(error, "strerror", error)
    return SaveError(tr("Cannot write {path}: {why}.", path=path, why=why))
