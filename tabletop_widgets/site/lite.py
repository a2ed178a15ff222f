"""The notebooks in JupyterLite, with our package loaded before the first cell."""

import hashlib
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tabletop_widgets import __version__
from tabletop_widgets.engine import SetupError

from . import packs
from .libraries import PURE
from .pyodide import LOCK

KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget"
NEEDS = "anywidget", "cattrs", "platformdirs", *PURE.values()
FRONT_ENDS = {"widgetsnbextension", "jupyterlab-widgets"}
UP = "../" * 5  # from the kernel's worker, which resolves the paths of packages, to the site


def is_installed() -> bool:
    return all(map(find_spec, ("jupyterlite_core", "jupyterlite_pyodide_kernel")))


def wheels(compiled_catalogues: packs.Files) -> Iterator[tuple[str, bytes]]:
    for name in sorted(packs.with_needs(NEEDS) - FRONT_ENDS):
        yield (
            f"{name.replace('-', '_')}-{metadata.version(name)}",
            packs.wheel(packs.installed(name)),
        )
    name = f"tabletop_widgets-{__version__}"
    about = f"Metadata-Version: 2.1\nName: tabletop-widgets\nVersion: {__version__}\n".encode()
    files = packs.ours("notebooks/") | compiled_catalogues | {f"{name}.dist-info/METADATA": about}
    yield name, packs.wheel({k: v for k, v in files.items() if not k.endswith(".po")})


def build(
    site: Path,
    notebooks: Sequence[Path],
    pyodide: str,
    libraries: list[str],
    catalogues: packs.Files,
) -> None:
    """`pyodide` is the address of its folder, or its path in the site."""
    _jupyter_lite(site / "lite", notebooks)
    (site / "lite" / "wheels").mkdir(exist_ok=True)
    paths = []
    for name, content in wheels(catalogues):
        paths.append(path := f"lite/wheels/{name}-py3-none-any.whl")
        (site / path).write_bytes(content)
    if "://" not in pyodide:
        _add_micropip(site / pyodide)
    settings = {
        "pyodideUrl": f"{'' if '://' in pyodide else './../'}{pyodide}pyodide.mjs",
        "loadPyodideOptions": {"packages": [*libraries, *(UP + path for path in paths)]},
        "disablePyPIFallback": "://" not in pyodide,
    }
    _configure(site / "lite" / "jupyter-lite.json", settings)


def _add_micropip(folder: Path) -> None:
    """The kernel needs it, and npm's Pyodide lacks it."""
    lock = json.loads((folder / LOCK).read_bytes())
    wanted = lock["packages"]["micropip"]
    if (wheel := folder / wanted["file_name"]).exists():
        return
    flags = ["--no-deps", "--only-binary=:all:", "--python-version=3.14", f"--dest={folder}"]
    _run(
        "micropip could not be had",
        ".",
        "pip",
        "download",
        *flags,
        f"micropip=={wanted['version']}",
    )
    wanted["sha256"] = hashlib.sha256(wheel.read_bytes()).hexdigest()  # Pyodide builds its own
    (folder / LOCK).write_text(json.dumps(lock))


def _run(failure: str, folder: str, *module: str) -> None:
    done = subprocess.run(
        [sys.executable, "-m", *module], cwd=folder, capture_output=True, text=True
    )
    if done.returncode:
        raise SetupError(f"{failure}. The rest of the site is written.\n{done.stderr[-2000:]}")


def _jupyter_lite(target: Path, notebooks: Sequence[Path]) -> None:
    shared = Path(sys.prefix, "share", "jupyter", "labextensions")
    config = {
        "LiteBuildConfig": {
            "output_dir": str(target.resolve()),
            "contents": [str(folder.resolve()) for folder in notebooks],
            "apps": ["lab"],
            "no_sourcemaps": True,
            "ignore_sys_prefix": True,  # or it would take every extension that is installed
            "federated_extensions": [str(shared / name) for name in EXTENSIONS],
        }
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "jupyter_lite_config.json").write_text(json.dumps(config))
        _run("JupyterLite could not be built", folder, "jupyterlite_core", "build")


def _configure(path: Path, settings: dict[str, Any]) -> None:
    config = json.loads(path.read_bytes())
    plugins = config["jupyter-config-data"].setdefault("litePluginSettings", {})
    plugins.setdefault(f"{KERNEL}:kernel", {}).update(settings)
    path.write_text(json.dumps(config, indent=1))
