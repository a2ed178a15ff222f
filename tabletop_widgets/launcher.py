"""usage: tabletop-widgets [FOLDER] [JUPYTER'S FLAGS]

Copies the notebooks to FOLDER (./tabletop by default), never over a file that is there, and opens
start.ipynb in JupyterLab. Flags such as --port=8899 or --no-browser go to JupyterLab.
"""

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


def main(arguments: Sequence[str] | None = None) -> int:
    folder, flags = split(sys.argv[1:] if arguments is None else arguments)
    if {"-h", "--help"} & set(flags):
        print(__doc__)
        return 0
    if not find_spec("jupyterlab"):
        sys.exit("JupyterLab is not installed. Install this package with its extra `lab`.")
    try:
        copy_notebooks(folder)
    except OSError as error:
        sys.exit(f"Cannot copy the notebooks to {folder}: {error.strerror}. Name another folder.")
    from jupyterlab.labapp import LabApp

    ours = {
        "--ServerApp.root_dir": folder.resolve(),
        "--LabApp.default_url": "/lab/tree/start.ipynb",
    }
    given = {flag.partition("=")[0] for flag in flags}
    LabApp.launch_instance([*(f"{k}={v}" for k, v in ours.items() if k not in given), *flags])
    return 0
