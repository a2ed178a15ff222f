"""usage: tabletop-widgets [FOLDER] [--lesson LESSON | --lobby] [FLAGS]
       tabletop-widgets --site FOLDER [LESSON.md ...] [--pyodide FOLDER] [--no-lite]

Copies the notebooks to FOLDER (./tabletop by default), and opens start.ipynb in JupyterLab. A copy
is brought up to date only if nobody has changed it. Flags such as --port=8899, --no-browser or
--token=WORD go to Jupyter.

  --lobby          serve only the games; each visitor has their own, and can invite others
  --lesson LESSON  serve a live class, for a number from 1 to 12 or a Markdown file of your own
    --new          start a new class, even if one was cut off
    --teacher      serve only the teacher's edition of the notebook
    --print        write its worksheet and answer key as HTML files, and serve nothing
    --copy         write its source here, or an example if the file does not exist yet
    --language uk  with one of our lessons, use its edition in that language
  --site FOLDER    write the games, the lessons and any of your own as a site that needs no server
    --pyodide DIR  bundle this copy of Pyodide, so that the site asks nothing of other hosts
    --no-lite      leave out JupyterLite, which comes if the extra `lite` is installed

--lobby and --lesson take --ip, --port, --token and --no-browser. With any other flag, or if you
have edited the notebook, Voilà serves the notebook instead.
"""

import argparse
import hashlib
import json
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from .engine import TabletopError
from .engine.errors import language_of

# Jupyter's flags that take no value, so that a word after one is the folder.
_SWITCHES = {
    *("--no-browser", "--allow-root", "--debug", "--autoreload", "--custom-css", "-y"),
    *("--show-margins", "--classic-tree", "--core-mode", "--dev-mode", "--splice-source"),
    *("--watch", "--collaborative", "--expose-app-in-browser", "--extensions-in-dev-mode"),
    *("--skip-dev-build", "--show-config", "--show-config-json", "--generate-config"),
    *("--script", "--no-script"),
}
_COURSE = Path(__file__).parent / "lessons" / "course"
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


def _choice(arguments: Sequence[str]) -> tuple[argparse.Namespace, list[str]]:
    """What to serve, if not JupyterLab; and the other arguments."""
    parser = argparse.ArgumentParser(usage=argparse.SUPPRESS, add_help=False, allow_abbrev=False)
    parser.prog = "tabletop-widgets"
    one, how = parser.add_mutually_exclusive_group(), parser.add_mutually_exclusive_group()
    one.add_argument("--lesson", type=_lesson)
    one.add_argument("--lobby", action="store_true")
    one.add_argument("--site", type=Path)
    parser.add_argument("--pyodide", type=Path)
    parser.add_argument("--no-lite", action="store_true")
    parser.add_argument("--language")
    for flag in "--teacher", "--new", "--print", "--copy":
        how.add_argument(flag, dest="how", action="store_const", const=flag)
    ours, rest = parser.parse_known_args(arguments)
    if ours.how and not ours.lesson:
        parser.error(f"{ours.how} goes with a lesson, as in --lesson 2 {ours.how}")
    if (ours.pyodide or ours.no_lite) and not ours.site:
        parser.error("--pyodide and --no-lite go with --site FOLDER")
    if ours.language and not ours.lesson:
        parser.error("--language goes with a lesson. On other pages each viewer picks their own.")
    return ours, rest


def _lesson(text: str) -> Path:
    from .lessons.lesson import find

    try:
        return find(text)
    except TabletopError as error:
        raise argparse.ArgumentTypeError(f"invalid choice: {error}") from None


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


def _is_ours(folder: Path, notebook: Path) -> bool:
    """Someone who has edited a notebook still gets what they wrote, from Voilà."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        return _cells(folder / notebook) == _cells(notebooks() / notebook)
    return False


def _cells(notebook: Path) -> list[str]:
    cells = json.loads(notebook.read_bytes())["cells"]
    return [source for cell in cells if (source := "".join(cell["source"]))]


def _notebook_for(ours: argparse.Namespace) -> Path | None:
    """The notebook that holds what is asked for. A teacher's own lesson has none."""
    if ours.lobby:
        return Path("lobby.ipynb")
    if _COURSE not in ours.lesson.parents[:2]:
        return None
    language, edition = (
        ours.lesson.parent.relative_to(_COURSE),
        "teacher" * (ours.how == "--teacher"),
    )
    return Path(language, "lessons", edition, f"{ours.lesson.stem}.ipynb")


def _serve_one(folder: Path, ours: argparse.Namespace, flags: list[str]) -> None:
    from . import serving

    notebook, address = _notebook_for(ours), serving.parse(flags)
    is_edited = notebook and not _is_ours(folder, notebook)
    if address and ours.how != "--teacher" and not is_edited:
        serving.lobby(address) if ours.lobby else serving.lesson(
            ours.lesson, address, ours.how != "--new"
        )
        return
    _need("voila", "Voilà")
    if notebook and is_edited:
        print(f"{folder / notebook} has been edited, so Voilà serves it. Delete it to use ours.")
    _serve(
        folder / notebook if notebook else serving.notebook(ours.lesson, ours.how == "--teacher"),
        flags,
    )


def _need(module: str, name: str) -> None:
    if not find_spec(module):
        sys.exit(f"{name} is not installed. Install this package with its extra `lab`.")


def _write_site(ours: argparse.Namespace, own: list[str]) -> None:
    from .lessons.lesson import Lesson, all_editions
    from .site import build, lite

    if stray := [word for word in own if not word.endswith(".md")]:
        sys.exit(f"--site takes lessons in .md files, --pyodide and --no-lite, but not {stray[0]}.")
    print("Running the lessons, which takes a minute or two.", flush=True)
    lessons = [*(Lesson(Path(name).expanduser().resolve()) for name in own), *all_editions()]
    has_lite = not ours.no_lite and lite.is_installed()
    try:
        build.build(
            ours.site.expanduser(), lessons, ours.pyodide, notebooks() if has_lite else None
        )
    except OSError as error:
        sys.exit(f"Cannot write the site to {ours.site}: {error.strerror}.")
    print(f"Wrote {ours.site}. To try it: python -m http.server -b localhost -d {ours.site}")
    if not (has_lite or ours.no_lite):
        print("For the notebooks too, install this package with its extra `lite`.")


def _run(ours: argparse.Namespace, folder: Path, flags: list[str]) -> None:
    if ours.language:
        from .lessons.lesson import edition

        ours.lesson = edition(ours.lesson, language_of(ours.language))
    if ours.how in ("--print", "--copy"):
        from . import serving

        (serving.write_papers if ours.how == "--print" else serving.write_source)(ours.lesson)
        return
    try:
        copy_notebooks(folder)
    except OSError as error:
        sys.exit(f"Cannot copy the notebooks to {folder}: {error.strerror}. Name another folder.")
    if ours.lobby or ours.lesson:
        _serve_one(folder, ours, flags)
    else:
        _need("jupyterlab", "JupyterLab")
        _open_lab(folder, flags)


def main(arguments: Sequence[str] | None = None) -> int:
    ours, rest = _choice(sys.argv[1:] if arguments is None else arguments)
    folder, flags = split(rest)
    if {"-h", "--help"} & set(flags):
        print(__doc__)
        return 0
    try:
        _write_site(ours, rest) if ours.site else _run(ours, folder, flags)
    except TabletopError as error:
        sys.exit(str(error))
    return 0
