"""`tabletop-widgets --site FOLDER`. `docs/site.md` describes what it writes."""

import hashlib
import json
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tabletop_widgets.engine import SetupError
from tabletop_widgets.i18n import Language, using
from tabletop_widgets.i18n.catalogues import COMPILED as MO
from tabletop_widgets.i18n.catalogues import languages, translations
from tabletop_widgets.session.live.plan import Plan
from tabletop_widgets.session.lobby.entries import whole_box
from tabletop_widgets.session.protocol import Json, speech
from tabletop_widgets.teaching.lessons import paper
from tabletop_widgets.teaching.lessons.lesson import COURSE, Lesson

from . import lite, packs, pages, pyodide
from .frozen import frozen
from .libraries import COMPILED, PURE
from .worker import SoloLobby

STATIC = packs.PACKAGE / "static"
TITLE = "Tabletop Widgets"
MANIFEST = "files.json"  # it lists what to keep for use offline, and marks the folder as a site
NOT_IN_THE_WORKER = "widgets/", "static/", "server/", "cli/", "teaching/lessons/", "notebooks/"


def _json(content: Any) -> bytes:
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()


def _opening(language: Language) -> Json:
    """The gallery's first frame, which shows while Python loads."""
    (frame,) = SoloLobby(None, language).opening()
    return {"_catalogue": whole_box(language), "_frame": _first(frame.content)}


def _first(frame: Json) -> str:
    return _json(frame | {"serial": 0}).decode()


def _slug(lesson: Lesson) -> str:
    if lesson.number:
        suffix = "" if lesson.path.parent == COURSE else f"-{lesson.language.code}"
        return f"lesson-{lesson.number}{suffix}"
    return "own-" + re.sub(r"[^\w-]+", "-", lesson.name).casefold()


def _lesson_files(lesson: Lesson, about: Json) -> packs.Files:
    """The page gets the text, and only the worker gets the answers."""
    slug, plan = _slug(lesson), Plan(lesson, "site")
    with using(lesson.language):
        blocks = [frozen(template, plan.templates) for template in plan.templates]
    shown = {
        "title": plan.title,
        "picture": lesson.picture,
        "phase": "open",
        "parts": plan.up_to(None, is_teacher=False),
    }
    return {
        f"{slug}.html": pages.shell(plan.title, about | {"page": slug}).encode(),
        f"{slug}-worksheet.html": paper.page(lesson).encode(),
        f"data/{slug}.json": _json({"_frame": _first({"revision": 0, "lesson": shown})}),
        f"data/{slug}.blocks.json": _json(blocks),
    }


def _python() -> Iterator[tuple[str, bytes]]:
    code = {k: v for k, v in packs.ours(*NOT_IN_THE_WORKER).items() if not k.endswith(".po")}
    yield "python/tabletop_widgets.pack", packs.tar(code | _library("cattrs"))
    for module, name in PURE.items():
        yield f"python/{module}.pack", packs.tar(_library(name))


def _library(name: str) -> packs.Files:
    needed = map(packs.installed, sorted(packs.with_needs([name])))
    return {path: content for each in needed for path, content in each.items()}


def _catalogues() -> dict[str, packs.Files]:
    folder = f"{packs.PACKAGE.name}/locales"
    return {each.code: {f"{folder}/{each.code}/{MO}": each.compiled()} for each in translations()}


def _front(lessons: Sequence[Lesson], has_notebooks: bool) -> Json:
    rows = [
        {
            "page": _slug(each),
            "title": each.title,
            "language": each.language.code,
            "own": not each.number,
        }
        for each in lessons
    ]
    return {"page": "index", "lessons": rows, "notebooks": has_notebooks}


def _files(lessons: Sequence[Lesson], about: Json, has_notebooks: bool) -> dict[str, packs.Files]:
    """By the language whose readers need them; "" for everyone."""
    shared = {
        name: (STATIC / name).read_bytes()
        for name in ("site.js", "site.css", "worker.js", "offline.js")
    }
    shared["index.html"] = pages.shell(TITLE, about | _front(lessons, has_notebooks)).encode()
    shared["games.html"] = pages.shell(TITLE, about | {"page": "games"}).encode()
    files = {"": shared | dict(_python())}
    for code, language in languages().items():
        files[code] = {
            f"data/speech.{code}.json": _json(speech(language)),
            f"data/games.{code}.json": _json(_opening(language)),
        }
    for code, catalogue in _catalogues().items():
        files[code][f"python/{code}.pack"] = packs.tar(catalogue)
    for lesson in lessons:
        is_translation = lesson.number and lesson.path.parent != COURSE
        files[lesson.language.code if is_translation else ""] |= _lesson_files(lesson, about)
    return files


def _check(folder: Path, lessons: Sequence[Lesson], local: Path | None) -> None:
    if folder.exists() and not (folder / MANIFEST).exists() and any(folder.glob("[!.]*")):
        raise SetupError(
            f"{folder} has other files in it. Name a new or empty folder for the site."
        )
    if len(set(map(_slug, lessons))) < len(lessons):
        raise SetupError("Two of the lessons have the same file name. Rename one.")
    if local:
        pyodide.check(local)
        if local.resolve().is_relative_to(folder.resolve()):
            raise SetupError("Keep the copy of Pyodide outside the site's folder.")


def build(
    folder: Path,
    lessons: Sequence[Lesson],
    local: Path | None = None,
    notebooks: Path | None = None,
) -> None:
    """With a `local` Pyodide it asks nothing of other hosts. `notebooks` go in JupyterLite."""
    _check(folder, lessons, local)
    source = "pyodide/" if local else pyodide.OFFICIAL
    files = _files(lessons, {"pyodide": source, "languages": list(languages())}, bool(notebooks))
    everything = {name: content for each in files.values() for name, content in each.items()}
    version = hashlib.sha256(b"".join(everything.values())).hexdigest()[:16]
    lists = {code: list(each) for code, each in files.items()}
    manifest = {"version": version, "files": lists, "pyodide": [source + n for n in pyodide.CORE]}
    _remove_earlier(folder)
    for name, content in ({MANIFEST: _json(manifest), ".nojekyll": b""} | everything).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    libraries = pyodide.copy(local, folder / "pyodide") if local else list(COMPILED)
    if notebooks:
        catalogues = {k: v for each in _catalogues().values() for k, v in each.items()}
        with tempfile.TemporaryDirectory() as own:
            _write_notebooks([lesson for lesson in lessons if not lesson.number], Path(own))
            lite.build(folder, [notebooks, Path(own)], source, libraries, catalogues)


def _write_notebooks(lessons: Sequence[Lesson], folder: Path) -> None:
    import nbformat

    from tabletop_widgets.teaching.lessons.editions import editions

    for lesson in lessons:
        (name, students), _ = editions(lesson).items()
        nbformat.write(students, folder / f"own-{name}")


def _remove_earlier(folder: Path) -> None:
    """Or a lesson that has been withdrawn would stay on the site."""
    for pattern in "own-*.html", "data/own-*.json":
        for path in folder.glob(pattern):
            path.unlink()
    shutil.rmtree(folder / "lite", ignore_errors=True)
