"""The command's flags, and which of them go together."""

import argparse
import secrets
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from itertools import pairwise
from operator import itemgetter
from pathlib import Path

from tabletop_widgets.engine import TabletopError
from tabletop_widgets.engine.errors import language_of

from . import notebooks

USAGE = """%(prog)s [FOLDER] [--lobby [GAME.py ...] | --lesson LESSON] [FLAGS]
       %(prog)s --site FOLDER [LESSON.md ...] [GAME.py ...] [--pyodide FOLDER] [--no-lite]"""
DESCRIPTION = """Copies the notebooks to FOLDER (./tabletop by default), and opens start.ipynb in
JupyterLab. A copy is brought up to date only if nobody has changed it. With no --lobby, --lesson or
--site, any flag that is not listed here goes to JupyterLab."""


class Options(argparse.Namespace):
    """What the command line asks for."""

    lobby: bool
    lesson: Path | None
    site: Path | None
    new: bool
    teacher: bool
    print: bool
    copy: bool
    language: str | None
    pyodide: Path | None
    no_lite: bool
    ip: str | None
    port: int | None
    token: str | None
    no_browser: bool
    allow_root: bool
    game_files: list[Path]
    rest: list[str]  # the folder, a site's own lessons, or flags for JupyterLab

    @property
    def folder(self) -> Path:
        """Where the notebooks are, with --lobby or --lesson."""
        return split_folder(self.rest)[0]

    def note_of_edits(self) -> str:
        """Say how to serve the user's copy of the notebook for this page, if they edited it."""
        if self.lesson:
            notebook = notebooks.of_lesson(self.lesson, self.teacher)
        else:
            notebook = Path("lobby.ipynb") if self.lobby else None
        return notebooks.note_of_edits(self.folder, notebook) if notebook else ""


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("tabletop-widgets", USAGE, DESCRIPTION, allow_abbrev=False)
    job = parser.add_argument_group("in place of JupyterLab").add_mutually_exclusive_group()
    job.add_argument(
        "--lobby", action="store_true", help="serve only the games, with those of any .py files"
    )
    job.add_argument("--lesson", type=_lesson, help="serve a live class: 1 to 16, or a .md file")
    job.add_argument("--site", type=_path, metavar="FOLDER", help="write a static site")

    lesson = parser.add_argument_group("with --lesson")
    lesson.add_argument("--language", metavar="CODE", help="use our edition in that language")
    lesson.add_argument("--new", action="store_true", help="begin a new class, and continue none")
    job = lesson.add_mutually_exclusive_group()
    job.add_argument("--teacher", action="store_true", help="open just your own page, to project")
    job.add_argument("--print", action="store_true", help="write its worksheet and answer key")
    job.add_argument("--copy", action="store_true", help="write its source, or an example, here")

    site = parser.add_argument_group("with --site")
    site.add_argument("--pyodide", type=_path, metavar="FOLDER", help="bundle this Pyodide")
    site.add_argument("--no-lite", action="store_true", help="leave out JupyterLite")

    server = parser.add_argument_group("with JupyterLab, --lobby or --lesson")
    server.add_argument("--ip", metavar="ADDRESS", help="listen here; 0.0.0.0 is every address")
    server.add_argument("--port", type=_port, help="listen on this port, or the next that is free")
    server.add_argument(
        "--token",
        nargs="?",
        const=secrets.token_urlsafe(12),
        metavar="WORD",
        help="ask for this password; with no WORD, for a random one",
    )
    server.add_argument("--no-browser", action="store_true", help="do not open a browser")
    server.add_argument("--allow-root", action="store_true", help="let JupyterLab run as root")
    return parser


def parse(arguments: Sequence[str] | None) -> Options:
    """Read a command line. If it is wrong, print why and exit."""
    reader = parser()
    options, rest = reader.parse_known_args(arguments, Options())
    # A value, as in `--config jupyter.py`, is JupyterLab's.
    words = (word for before, word in pairwise(["", *rest]) if "-" not in (before[:1], word[:1]))
    files = [word for word in words if word.casefold().endswith(".py")]
    options.game_files = list(map(_path, files))
    options.rest = [word for word in rest if word not in files]
    if options.lesson and options.language:
        from tabletop_widgets.teaching.lessons.lesson import edition

        options.lesson = edition(options.lesson, language_of(options.language))
    if mistake := _misplaced(options) or _unknown(options) or _mistyped(options):
        reader.error(mistake)
    return options


def split_folder(words: list[str], switches: Collection[str] = ()) -> tuple[Path, list[str]]:
    """Tell the folder from others' flags and their values. `switches` are those that take none."""
    is_value = False
    for index, word in enumerate(words):
        if not (is_value or word.startswith("-")):
            return _path(word), words[:index] + words[index + 1 :]
        is_value = word.startswith("-") and "=" not in word and word.lstrip("-") not in switches
    return notebooks.DEFAULT_FOLDER, words


def _mistyped(options: Options) -> str | None:
    """Name a flag of ours that would otherwise be taken for a folder, or go to JupyterLab."""
    is_served = options.lobby or options.lesson
    for word in options.rest:
        flag = "--" + word.lstrip("-–—").partition("=")[0]  # a word processor lengthens dashes
        if word.startswith("-"):
            meant = get_close_matches(flag, ["--lobby", "--lesson", "--site"], n=1, cutoff=0.85)
        else:
            is_suspect = (is_served or word.startswith(("–", "—"))) and not _path(word).exists()
            meant = [flag] if is_suspect and flag in _flags() else []
        if meant:
            return f"{word} is an unknown flag. Did you mean {meant[0]}?"
    return None


def _misplaced(options: Options) -> str | None:
    """Name a flag that does not go with the others."""
    for name, value in filter(itemgetter(1), vars(options).items()):
        flag = _flag(name)
        if name in ("new", "teacher", "print", "copy", "language") and not options.lesson:
            return f"{flag} goes with a lesson, as in --lesson 2 {flag}"
        if name == "game_files" and not (options.lobby or options.site):
            return f"a file of games goes with --lobby or --site, as in --lobby {value[0]}"
        if name == "site" and value.suffix in (".py", ".md"):
            return f"--site takes a folder first, as in --site public {value}"
        if name in ("pyodide", "no_lite") and not options.site:
            return f"{flag} goes with --site FOLDER"
        if name in ("ip", "port", "token", "no_browser") and options.site:
            return f"{flag} does not go with --site, which serves nothing"
    return None


def _unknown(options: Options) -> str | None:
    """Name a word that means nothing to us, unless JupyterLab is there to take it."""
    if not (options.lobby or options.lesson or options.site):
        return None
    if flags := [word for word in options.rest if word.startswith("-")]:
        similar = get_close_matches(flags[0].partition("=")[0], _flags(), n=1, cutoff=0.75)
        hint = f" Did you mean {similar[0]}?" if similar else ""
        return f"{flags[0]} is an unknown flag.{hint}\n{options.note_of_edits()}".strip()
    if options.site:
        strays = [word for word in options.rest if not word.endswith(".md")]
        words = "--site takes lessons in .md files and games in .py files, but not"
        return f"{words} {strays[0]}" if strays else None
    if options.lobby and options.folder.suffix == ".ipynb":
        return f"--lobby takes games in .py files. Copy the cells of {options.folder} into one."
    return f"give one folder, and not {options.rest[1]} too" if options.rest[1:] else None


def _flags() -> list[str]:
    return [_flag(name) for name in vars(parser().parse_args([]))]


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"give a number from 0 to 65535, not {text}")
    return int(text)


def _lesson(text: str) -> Path:
    from tabletop_widgets.teaching.lessons.lesson import find

    try:
        return find(text)
    except TabletopError as error:
        raise argparse.ArgumentTypeError(f"invalid choice: {error}") from None
