"""Where a site gets Pyodide."""

import json
import re
import shutil
from pathlib import Path

from tabletop_widgets.engine import SetupError

from .libraries import COMPILED

VERSION = "314.0.8"
OFFICIAL = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
LOCK = "pyodide-lock.json"
CORE = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", LOCK


def check(source: Path) -> None:
    if missing := [name for name in CORE if not (source / name).is_file()]:
        raise SetupError(f"{source} is not a copy of Pyodide: it has no {missing[0]}.")
    if not re.search(rf"\b{re.escape(VERSION)}\b".encode(), (source / CORE[0]).read_bytes()):
        raise SetupError(f"{source} is another version of Pyodide. The site needs {VERSION}.")


def copy(source: Path, target: Path) -> list[str]:
    """Its core, and those of our libraries that it has whole. Returns their names."""
    lock = json.loads((source / LOCK).read_bytes())
    packages = lock["packages"]

    def needs(name: str) -> set[str]:
        return {name}.union(*map(needs, packages[name]["depends"]))

    def has(name: str) -> bool:
        return all((source / packages[each]["file_name"]).is_file() for each in needs(name))

    libraries = [name for name in COMPILED if name in packages and has(name)]
    lock["packages"] = {
        e: packages[e] for name in (*libraries, "micropip") for e in sorted(needs(name))
    }
    target.mkdir(parents=True, exist_ok=True)
    for name in (*CORE, *(package["file_name"] for package in lock["packages"].values())):
        (target / name).unlink(missing_ok=True)  # from an earlier build
        if (source / name).exists():
            shutil.copyfile(source / name, target / name)
    (target / LOCK).write_text(json.dumps(lock))
    return libraries
