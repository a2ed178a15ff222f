"""usage: tabletop-widgets [FOLDER] [--lesson N [--teacher] | --lobby] [JUPYTER'S FLAGS]

Copies the notebooks to FOLDER (./tabletop by default), and opens start.ipynb in JupyterLab. A copy
is brought up to date only if nobody has changed it. Flags such as --port=8899, --no-browser or
--token=WORD go to Jupyter.

  --lesson N   serve only that lesson, already running and with no code; each visitor has their own
  --teacher    the teacher's edition of it
  --lobby      serve only the games; each visitor has their own, and can invite others. It takes
               --ip, --port, --token and --no-browser. Any other flag starts Voilà instead.
"""

import argparse
import hashlib
import json
import re
import secrets
import sys
import time
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from .engine import TabletopError

# Jupyter's flags that take no value, so that a word after one is the folder.
_SWITCHES = {
    *("--no-browser", "--allow-root", "--debug", "--autoreload", "--custom-css", "-y"),
    *("--show-margins", "--classic-tree", "--core-mode", "--dev-mode", "--splice-source"),
    *("--watch", "--collaborative", "--expose-app-in-browser", "--extensions-in-dev-mode"),
    *("--skip-dev-build", "--show-config", "--show-config-json", "--generate-config"),
    *("--script", "--no-script"),
}
_COPIED = ".tabletop-copies"  # in the folder: a digest of each notebook as it was copied there


def notebooks() -> Path:
    """Inside an installed wheel, or beside the package in a checkout."""
    here = Path(__file__).parent
    return here / "notebooks" if (here / "notebooks").is_dir() else here.parent / "notebooks"


def copy_notebooks(folder: Path) -> None:
    """Copy those that are missing, and refresh those that are still just as they were copied."""
    # The first release kept no list in the folder, so its digests come with the package.
    lists = Path(__file__).with_name("released_notebooks.txt"), folder / _COPIED
    known = {line for path in lists if path.is_file() for line in path.read_bytes().split()}
    ours = {
        folder / source.relative_to(notebooks()): source.read_bytes()
        for source in sorted(notebooks().rglob("*.ipynb"))
        if source.parent.name != ".ipynb_checkpoints"
    }
    for target, content in ours.items():
        if target.is_symlink():
            continue
        old = target.read_bytes() if target.is_file() else None
        if not target.exists() or (old and old != content and _digest(old) in known):
            _write(target, content)
    if not (digests := set(map(_digest, ours.values()))) <= known:
        _write(folder / _COPIED, b"\n".join(sorted(known | digests)))


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16].encode()


def _write(target: Path, content: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    spare = target.with_suffix(".copying")  # half a copy would pass for the user's own edit
    spare.write_bytes(content)
    spare.replace(target)


def split(arguments: Sequence[str]) -> tuple[Path, list[str]]:
    """The folder, and the flags for Jupyter.

    `--token` works with a word or without. The word after it is its own if a folder is named too.
    """
    words = [index for index, word in enumerate(arguments) if not word.startswith("-")]
    before = ["=", *arguments]
    free = [i for i in words if "=" in before[i] or before[i] in _SWITCHES or before[i][:1] != "-"]
    for index in free or [i for i in words if before[i] == "--token"]:
        return Path(arguments[index]).expanduser(), [*arguments[:index], *arguments[index + 1 :]]
    return Path("tabletop"), list(arguments)


def _choice(arguments: Sequence[str]) -> tuple[Path | None, list[str]]:
    """The one notebook to serve, if any is asked for; and the other arguments."""
    parser = argparse.ArgumentParser(usage=argparse.SUPPRESS, add_help=False, allow_abbrev=False)
    parser.prog = "tabletop-widgets"
    lessons = {int(path.name[:2]): path.name for path in notebooks().glob("lessons/[0-9]*.ipynb")}
    one = parser.add_mutually_exclusive_group()
    one.add_argument("--lesson", type=int, choices=sorted(lessons))
    one.add_argument("--lobby", action="store_true")
    parser.add_argument("--teacher", action="store_true")
    ours, rest = parser.parse_known_args(arguments)
    if ours.teacher and not ours.lesson:
        parser.error("--teacher goes with a lesson, as in --lesson 2 --teacher")
    if ours.lesson:
        return Path("lessons", "teacher" * ours.teacher, lessons[ours.lesson]), rest
    return Path("lobby.ipynb") if ours.lobby else None, rest


def _open_lab(folder: Path, flags: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    ours = {
        "--ServerApp.root_dir": folder.resolve(),
        "--LabApp.default_url": "/doc/tree/start.ipynb",  # no file browser, which fills a phone
    }
    given = {flag.partition("=")[0] for flag in flags}
    LabApp.launch_instance([*(f"{k}={v}" for k, v in ours.items() if k not in given), *flags])


def _serve(notebook: Path, flags: list[str]) -> None:
    """Voilà runs no code that a visitor sends, and shows no other notebook."""
    from traitlets.config import Config
    from voila.app import Voila

    ours = [
        "--MappingKernelManager.cull_idle_timeout=900",  # of pages that a tablet has closed
        "--MappingKernelManager.cull_interval=60",
    ]
    renamed = [re.sub(r"^--ip\b", "--Voila.ip", flag) for flag in flags if flag != "--allow-root"]
    # Voilà's page asks another site for an icon font, which would stall a room with no internet.
    policy = "frame-ancestors 'self'; style-src 'self' 'unsafe-inline' blob: data:"
    settings = {"headers": {"Content-Security-Policy": policy}}
    config = Config()
    if not any("preheat_kernel" in flag for flag in flags):  # Voilà refuses the two together
        config.VoilaConfiguration.prelaunch_hook = _set_xsrf_cookie
    Voila.launch_instance(
        [str(notebook), *ours, *renamed], tornado_settings=settings, config=config
    )


def _set_xsrf_cookie(handler: Any, **_: Any) -> None:
    """Without it, a page that closes is not allowed to shut its kernel down."""
    handler.xsrf_token  # noqa: B018 (reading it sets the cookie)


def _lobby_flags(flags: list[str]) -> argparse.Namespace | None:
    """None if any flag is Voilà's own."""
    parser = argparse.ArgumentParser("tabletop-widgets", add_help=False, allow_abbrev=False)
    parser.add_argument("--ip", default="localhost")
    parser.add_argument("--port", type=int, default=8866)
    parser.add_argument("--token", nargs="?", const=secrets.token_urlsafe(12), default="")
    parser.add_argument("--no-browser", action="store_true")
    parser.add_argument("--allow-root", action="store_true")
    ours, rest = parser.parse_known_args(flags)
    return None if rest else ours


def _serve_lobby(flags: argparse.Namespace) -> None:
    from .server.lobby import LobbyServer

    for port in range(max(flags.port, 0), min(flags.port + 50, 65536)):  # as Jupyter and Voilà do
        try:
            lobby = LobbyServer(flags.ip, port, flags.token)
            break
        except TabletopError as error:
            problem = str(error)
    else:
        sys.exit(problem if 0 <= flags.port < 65536 else "A port is a number up to 65535.")
    url = lobby.url + f"?{urlencode({'token': flags.token})}" * bool(flags.token)
    print(f"The lobby is at {url}\nPress Ctrl+C to stop it.", flush=True)
    if not flags.no_browser:
        webbrowser.open(url)
    with suppress(KeyboardInterrupt):
        while True:
            time.sleep(3600)
    lobby.close()


def _is_ours(folder: Path, notebook: Path) -> bool:
    """Someone who has edited a notebook still gets what they wrote, from Voilà."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        return _cells(folder / notebook) == _cells(notebooks() / notebook)
    return False


def _cells(notebook: Path) -> list[str]:
    cells = json.loads(notebook.read_bytes())["cells"]
    return [source for cell in cells if (source := "".join(cell["source"]))]


def main(arguments: Sequence[str] | None = None) -> int:
    notebook, rest = _choice(sys.argv[1:] if arguments is None else arguments)
    folder, flags = split(rest)
    if {"-h", "--help"} & set(flags):
        print(__doc__)
        return 0
    try:
        copy_notebooks(folder)
    except OSError as error:
        sys.exit(f"Cannot copy the notebooks to {folder}: {error.strerror}. Name another folder.")
    is_lobby = notebook == Path("lobby.ipynb") and _is_ours(folder, Path("lobby.ipynb"))
    if is_lobby and (ours := _lobby_flags(flags)):
        _serve_lobby(ours)
    elif not find_spec("voila" if notebook else "jupyterlab"):
        host = "Voilà" if notebook else "JupyterLab"
        sys.exit(f"{host} is not installed. Install this package with its extra `lab`.")
    elif notebook:
        _serve(folder / notebook, flags)
    else:
        _open_lab(folder, flags)
    return 0
