"""usage: tabletop-widgets [FOLDER] [--lesson N [--teacher] | --lobby] [JUPYTER'S FLAGS]

Copies the notebooks to FOLDER (./tabletop by default), never over a file that is there, and opens
start.ipynb in JupyterLab. Flags such as --port=8899 or --no-browser go to Jupyter.

  --lesson N   serve only that lesson, already running and with no code; each visitor has their own
  --teacher    the teacher's edition of it
  --lobby      serve only the games, in the same way
"""

import argparse
import re
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

# Jupyter's flags that take no value, so that a word after one is the folder.
_SWITCHES = {"--no-browser", "--allow-root", "--debug", "--autoreload", "--custom-css", "-y"}


def notebooks() -> Path:
    """Inside an installed wheel, or beside the package in a checkout."""
    here = Path(__file__).parent
    return here / "notebooks" if (here / "notebooks").is_dir() else here.parent / "notebooks"


def copy_notebooks(folder: Path) -> None:
    for source in sorted(notebooks().rglob("*.ipynb")):
        name = source.relative_to(notebooks())
        target = folder / name
        if ".ipynb_checkpoints" in name.parts or target.exists() or target.is_symlink():
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        spare = target.with_suffix(".copying")  # half a copy would pass for the user's own edit
        spare.write_bytes(source.read_bytes())
        spare.replace(target)


def split(arguments: Sequence[str]) -> tuple[Path, list[str]]:
    """The folder, and the flags for Jupyter."""
    for index, word in enumerate(arguments):
        before = arguments[index - 1] if index else "="
        if not word.startswith("-") and ("=" in before or before in _SWITCHES or before[:1] != "-"):
            return Path(word).expanduser(), [*arguments[:index], *arguments[index + 1 :]]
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
        "--LabApp.default_url": "/lab/tree/start.ipynb",
    }
    given = {flag.partition("=")[0] for flag in flags}
    LabApp.launch_instance([*(f"{k}={v}" for k, v in ours.items() if k not in given), *flags])


def _serve(notebook: Path, flags: list[str]) -> None:
    """Voilà runs no code that a visitor sends, and shows no other notebook."""
    from voila.app import Voila

    ours = [
        "--MappingKernelManager.cull_idle_timeout=900",  # of pages that a tablet has closed
        "--MappingKernelManager.cull_interval=60",
    ]
    renamed = [re.sub(r"^--ip\b", "--Voila.ip", flag) for flag in flags if flag != "--allow-root"]
    # Voilà's page asks another site for an icon font, which would stall a room with no internet.
    policy = "frame-ancestors 'self'; style-src 'self' 'unsafe-inline' blob: data:"
    settings = {"headers": {"Content-Security-Policy": policy}}
    Voila.launch_instance([str(notebook), *ours, *renamed], tornado_settings=settings)


def main(arguments: Sequence[str] | None = None) -> int:
    notebook, rest = _choice(sys.argv[1:] if arguments is None else arguments)
    folder, flags = split(rest)
    if {"-h", "--help"} & set(flags):
        print(__doc__)
        return 0
    if not find_spec("voila" if notebook else "jupyterlab"):
        host = "Voilà" if notebook else "JupyterLab"
        sys.exit(f"{host} is not installed. Install this package with its extra `lab`.")
    try:
        copy_notebooks(folder)
    except OSError as error:
        sys.exit(f"Cannot copy the notebooks to {folder}: {error.strerror}. Name another folder.")
    if notebook:
        _serve(folder / notebook, flags)
    else:
        _open_lab(folder, flags)
    return 0
