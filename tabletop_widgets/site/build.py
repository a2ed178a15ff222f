"""`tabletop-widgets --site FOLDER`. `docs/site.md` describes what it writes."""

import hashlib
import json
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from tabletop_widgets.engine import SetupError, registry
from tabletop_widgets.i18n import Language, translated, using
from tabletop_widgets.i18n.catalogues import COMPILED as MO
from tabletop_widgets.i18n.catalogues import languages, translations
from tabletop_widgets.scene.drawing import picture_of
from tabletop_widgets.session.live.plan import Plan
from tabletop_widgets.session.lobby.gallery import by_key
from tabletop_widgets.session.lobby.game_files import games_in
from tabletop_widgets.session.protocol import Json, speech
from tabletop_widgets.session.table.table import BesideTheBox
from tabletop_widgets.teaching.lessons import paper
from tabletop_widgets.teaching.lessons.lesson import COURSE, Lesson, as_picture

from . import lite, own_games, packs, pages, pyodide
from .frozen import frozen
from .libraries import COMPILED, PURE
from .worker import SoloLobby

STATIC = packs.PACKAGE / "static"
TITLE = "Tabletop Widgets"
MANIFEST = "files.json"  # it lists what to keep for use offline, and marks the folder as a site
ASSETS = "versioned"
FRONT_END = "site.js", "site_lesson.js", "site.css", "worker.js"
SHOWCASE = "goose", "ludo", "draughts", "crazy_eights", "yams", "piglet"  # on the front page
NOT_IN_THE_WORKER = "widgets/", "static/", "server/", "cli/", "teaching/lessons/", "notebooks/"


def _json(content: Any) -> bytes:
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()


def _opening(language: Language, games: BesideTheBox) -> Json:
    """The gallery's first frame, which shows while Python loads."""
    lobby = SoloLobby(None, language, games)
    (frame,) = lobby.opening()
    return {
        "_catalogue": lobby.session.gallery.catalogue(language),
        "_frame": _first(frame.content),
    }


def _first(frame: Json) -> str:
    return _json(frame | {"serial": 0}).decode()


def _slug(lesson: Lesson) -> str:
    if lesson.number:
        suffix = "" if lesson.path.parent == COURSE else f"-{lesson.language.code}"
        return f"lesson-{lesson.number}{suffix}"
    return "own-" + re.sub(r"[^\w-]+", "-", lesson.name).casefold()


def _lesson_data(lesson: Lesson) -> packs.Files:
    """The page gets the text, and only the worker gets the answers."""
    plan = Plan(lesson, "site")
    with using(lesson.language):
        blocks = [frozen(template, plan.templates) for template in plan.templates]
    text = {"parts": plan.up_to(None, is_teacher=False), "picture": lesson.picture}
    frame = {"revision": 0, "lesson": {"title": plan.title, "phase": "open"}}
    first = {"_frame": _first(frame), "_text": _json(text).decode()}
    return {
        f"{_slug(lesson)}.json": _json(first),
        f"{_slug(lesson)}.blocks.json": _json(blocks),
    }


def _python(own: packs.Files) -> Iterator[tuple[str, bytes]]:
    code = {k: v for k, v in packs.ours(*NOT_IN_THE_WORKER).items() if not k.endswith(".po")}
    yield "tabletop_widgets.pack", packs.tar(code | own | _library("cattrs"))
    for module, name in PURE.items():
        yield f"{module}.pack", packs.tar(_library(name))


def _library(name: str) -> packs.Files:
    needed = map(packs.installed, sorted(packs.with_needs([name])))
    return {path: content for each in needed for path, content in each.items()}


def _catalogues() -> dict[str, packs.Files]:
    folder = f"{packs.PACKAGE.name}/locales"
    return {each.code: {f"{folder}/{each.code}/{MO}": each.compiled()} for each in translations()}


def _front(lessons: Sequence[Lesson], language: Language, games: BesideTheBox) -> Json:
    """The front page's games and lessons: the teacher's own, and ours in a language or English."""
    ours = [each for each in lessons if each.number and each.language == language]
    ours = ours or [each for each in lessons if each.path.parent == COURSE]
    rows = [
        {
            "page": _slug(each),
            "title": each.title,
            "summary": each.summary,
            "picture": each.picture,
            "ages": str(each.about.get("ages", "")),
            "language": each.language.code,
        }
        for each in [*(each for each in lessons if not each.number), *ours]
    ]
    keyed = by_key(games, registry.GAMES) | {id: registry.game(id) for id in SHOWCASE}
    with using(language):
        shown = [
            {"id": key, "title": translated(g.title), "picture": as_picture(picture_of(g))}
            for key, g in [*keyed.items()][: len(SHOWCASE)]
        ]
    return {"lessons": rows, "games": shown, "count": len(registry.GAMES) + len(games)}


def _shared(lessons: Sequence[Lesson], game_files: Sequence[Path]) -> packs.Files:
    """What any page may need."""
    games, own = games_in(game_files), own_games.packed(game_files)
    files = {name: (STATIC / name).read_bytes() for name in FRONT_END}
    for code, language in languages().items():
        files[f"speech.{code}.json"] = _json(speech(language))
        files[f"games.{code}.json"] = _json(_opening(language, games))
        files[f"index.{code}.json"] = _json(_front(lessons, language, games))
    catalogues = {f"{code}.pack": packs.tar(each) for code, each in _catalogues().items()}
    return files | catalogues | dict(_python(own))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _files(lessons: Sequence[Lesson], game_files: Sequence[Path], about: Json) -> packs.Files:
    """The site, with its manifest last.

    An asset's path changes with its content, and each page names its own assets. So whatever a
    browser has cached, it cannot mix two builds.
    """
    shared, data = _shared(lessons, game_files), {each: _lesson_data(each) for each in lessons}
    assets = shared | {name: content for each in data.values() for name, content in each.items()}
    paths = {name: f"{ASSETS}/{_digest(content)}.{name}" for name, content in assets.items()}
    files = {paths[name]: content for name, content in assets.items()}
    files |= {f"{_slug(each)}-worksheet.html": paper.page(each).encode() for each in lessons}
    files["offline.js"] = (STATIC / "offline.js").read_bytes()
    version = _digest(b"".join([_json([about, paths, pages.SHELL]), *files.values()]))

    def add_page(page: str, title: str, own: Iterable[str] = (), **more: Any) -> None:
        named = {"page": page, "version": version, "paths": {n: paths[n] for n in [*shared, *own]}}
        files[f"{page}.html"] = pages.shell(title, about | named | more).encode()

    add_page("index", TITLE)
    add_page("games", TITLE)
    for lesson in lessons:
        kin = (each for each in lessons if lesson.number and each.number == lesson.number)
        editions = {each.language.code: _slug(each) for each in kin}
        add_page(_slug(lesson), lesson.title, data[lesson], editions=editions)
    core = [about["pyodide"] + name for name in pyodide.CORE]
    return files | {MANIFEST: _json({"version": version, "files": [*files, *core]})}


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
    game_files: Sequence[Path] = (),
) -> None:
    """With a `local` Pyodide it asks nothing of other hosts. `notebooks` go in JupyterLite."""
    _check(folder, lessons, local)
    source = f"pyodide/{pyodide.VERSION}/" if local else pyodide.OFFICIAL
    about = {"pyodide": source, "languages": list(languages()), "notebooks": bool(notebooks)}
    files = _files(lessons, game_files, about)
    _remove_earlier(folder)
    for name, content in ({".nojekyll": b""} | files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    libraries = pyodide.copy(local, folder / source) if local else list(COMPILED)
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
    for name in ASSETS, "lite":
        shutil.rmtree(folder / name, ignore_errors=True)
