"""Python for a browser, packed from what is installed here."""

import io
import lzma
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PACKAGE = Path(__file__).parents[1]
IN_PYODIDE = {
    "sys_platform": "emscripten",
    "python_version": "3.14",
    "os_name": "posix",
    "extra": "",
}
Files = dict[str, bytes]


def ours(*left_out: str) -> Files:
    paths = (path.relative_to(PACKAGE) for path in sorted(PACKAGE.rglob("*")) if path.is_file())
    return {
        f"{PACKAGE.name}/{path.as_posix()}": (PACKAGE / path).read_bytes()
        for path in paths
        if "__pycache__" not in path.parts and not path.as_posix().startswith(left_out)
    }


def with_needs(names: Iterable[str]) -> set[str]:
    """These distributions, and all that they need in Pyodide."""
    found: set[str] = set()
    waiting = list(names)
    while waiting:
        if (name := canonicalize_name(waiting.pop())) not in found:
            found.add(name)
            needs = map(Requirement, metadata.requires(name) or ())
            waiting += [n.name for n in needs if not n.marker or n.marker.evaluate(IN_PYODIDE)]
    return found


def installed(name: str) -> Files:
    """Its licence comes too. Where a module is also compiled, its source will do."""
    return {file.as_posix(): file.read_binary() for file in _portable(name)}


def _portable(name: str) -> Iterator[metadata.PackagePath]:
    for file in metadata.files(name) or ():
        if file.suffix not in (".pyc", ".so", ".pyd") and ".." not in file.parts:
            yield file


def tar(files: Files) -> bytes:
    """Compressed as a whole, since a static host may not compress it."""
    with tarfile.open(
        fileobj=(packed := io.BytesIO()), mode="w", format=tarfile.GNU_FORMAT
    ) as archive:
        for name, content in files.items():
            (entry := tarfile.TarInfo(name)).size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return lzma.compress(packed.getvalue(), preset=4)  # a fifth smaller than gzip


def wheel(files: Files) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
