"""What the command does for `--lobby` and `--lesson`."""

import argparse
import atexit
import secrets
import shutil
import tempfile
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlencode

from .engine import SetupError
from .lessons.lesson import COURSE, Lesson
from .server.loop import PortTaken

T = TypeVar("T")
PORTS = 50  # that are tried, as Jupyter and Voilà do


def parse(flags: list[str]) -> argparse.Namespace | None:
    """None if any flag is Voilà's own."""
    parser = argparse.ArgumentParser("tabletop-widgets", add_help=False, allow_abbrev=False)
    parser.add_argument("--ip", default="localhost")
    parser.add_argument("--port", type=int, default=8866)
    parser.add_argument("--token", nargs="?", const=secrets.token_urlsafe(12), default="")
    parser.add_argument("--no-browser", action="store_true")
    parser.add_argument("--allow-root", action="store_true")
    ours, rest = parser.parse_known_args(flags)
    if not 0 <= ours.port < 65536 - PORTS:
        parser.error(f"--port is a number up to {65535 - PORTS}")
    return None if rest else ours


def _on_a_free_port(first: int, listen: Callable[[int], T]) -> T:
    for port in range(first, first + PORTS):
        with suppress(PortTaken):
            return listen(port)
    raise SetupError(f"Ports {first} to {first + PORTS - 1} are all in use.")


def _query(flags: argparse.Namespace) -> str:
    return f"?{urlencode({'token': flags.token})}" if flags.token else ""


def _announce(words: str, url: str, flags: argparse.Namespace) -> None:
    print(f"{words}\nPress Ctrl+C to stop.", flush=True)
    if not flags.no_browser:
        webbrowser.open(url)


def lobby(flags: argparse.Namespace) -> None:
    from .server.lobby import LobbyServer

    server = _on_a_free_port(flags.port, lambda port: LobbyServer(flags.ip, port, flags.token))
    url = server.url + _query(flags)
    _announce(f"The lobby is at {url}", url, flags)
    with suppress(KeyboardInterrupt):
        while True:
            time.sleep(3600)
    server.close()


def lesson(path: Path, flags: argparse.Namespace, resume: bool) -> None:
    from .server.live import Teaching, plan_of
    from .server.password import Password

    plan, password = plan_of(path), Password(flags.token)
    teaching = _on_a_free_port(
        flags.port, lambda port: Teaching(plan, flags.ip, port, resume, password)
    )
    session, url = teaching.session, teaching.teachers_link.replace("#", f"{_query(flags)}#")
    session.start()
    lines = [f"Students open {session.link['url']}", f"Your own page, to keep private: {url}"]
    if session.people:
        lines.append(
            f"This goes on with a class of {len(session.students)}. Add --new for another."
        )
    _announce("\n".join(lines), url, flags)
    teaching.wait()
    if session.is_ended and session.people and session.folder:
        print(f"The class's work is in {session.folder.path / 'class.xlsx'}")


def notebook(path: Path, is_teachers: bool) -> Path:
    """An edition of a teacher's own lesson, for Voilà."""
    import nbformat

    from .lessons.editions import editions

    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    name, edition = list(editions(Lesson(path)).items())[is_teachers]
    nbformat.write(edition, folder / name.name)
    return folder / name.name


def write_papers(path: Path) -> None:
    from .lessons import paper

    lesson = Lesson(path)
    for kind, is_key in ("worksheet", False), ("answers", True):
        _write(Path(f"{lesson.name}-{kind}.html"), paper.page(lesson, is_key), "w")


def write_source(path: Path) -> None:
    is_ours = COURSE in path.parents[:2]
    source = path if is_ours else COURSE.with_name("example.md")
    _write(Path(path.name) if is_ours else path, source.read_text(encoding="utf-8"), "x")


def _write(path: Path, text: str, mode: str) -> None:
    try:
        with path.open(mode, encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}.") from None
    print(f"Wrote {path}")
