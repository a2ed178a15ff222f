"""The user's copies of our notebooks."""

import hashlib
import json
import os
import shlex
from contextlib import suppress
from pathlib import Path

from tabletop_widgets.engine import SetupError

DEFAULT_FOLDER = Path("tabletop")
DIGESTS = ".tabletop-copies"  # in the folder: a digest of each notebook as it was copied there
_PACKAGE = Path(__file__).parents[1]
_COURSE = _PACKAGE / "teaching" / "lessons" / "course"


def originals() -> Path:
    """Return the folder of our notebooks: inside an installed wheel, or beside a checkout's."""
    inside = _PACKAGE / "notebooks"
    return inside if inside.is_dir() else _PACKAGE.parent / "notebooks"


def copy(folder: Path) -> None:
    """Copy those that are missing, and refresh those that are still just as they were copied."""
    try:
        _copy(folder)
    except OSError as error:
        raise SetupError(
            f"Cannot copy the notebooks to {folder}: {error.strerror}. Name another folder."
        ) from None


def _copy(folder: Path) -> None:
    known = _digests(folder)
    ours = {
        folder / source.relative_to(originals()): source.read_bytes()
        for source in sorted(originals().rglob("*"))
        if source.suffix in (".ipynb", ".py") and source.parent.name != ".ipynb_checkpoints"
    }
    for target, content in ours.items():
        if target.is_symlink():
            continue
        old = target.read_bytes() if target.is_file() else None
        if not target.exists() or (old and old != content and _digest(old) in known):
            _write(target, content)
    if not (digests := set(map(_digest, ours.values()))) <= known:
        _write(folder / DIGESTS, b"\n".join(sorted(known | digests)))


def _digests(folder: Path) -> set[bytes]:
    return set((folder / DIGESTS).read_bytes().split()) if (folder / DIGESTS).is_file() else set()


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16].encode()


def _write(target: Path, content: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    spare = target.with_suffix(".copying")  # half a copy would pass for the user's own edit
    spare.write_bytes(content)
    spare.replace(target)


def of_lesson(lesson: Path, is_teachers: bool) -> Path | None:
    """Return the place of a lesson's notebook in the folder. A user's own lesson has none."""
    if _COURSE not in lesson.parents[:2]:
        return None
    edition = "lessons/teacher" if is_teachers else "lessons"
    return Path(lesson.parent.relative_to(_COURSE), edition, f"{lesson.stem}.ipynb")


def note_of_edits(folder: Path, notebook: Path) -> str:
    """Say how to serve a copy whose cells differ from ours. For any other, return ""."""
    with suppress(OSError, ValueError, LookupError, TypeError):  # Voilà could not serve it either
        content = (folder / notebook).read_bytes()
        is_as_copied = _digest(content) in _digests(folder)
        if not is_as_copied and _cells(content) != _cells((originals() / notebook).read_bytes()):
            return (
                f"{folder / notebook} has been edited, and this command does not use it. "
                f"To serve it, run:\n  voila {_quoted(folder / notebook)}"
            )
    return ""


def _cells(notebook: bytes) -> list[str]:
    return [source for cell in json.loads(notebook)["cells"] if (source := "".join(cell["source"]))]


def _quoted(path: Path) -> str:
    return f'"{path}"' if os.name == "nt" else shlex.quote(str(path))
