"""`--lobby` and `--lesson`: run our own server until Ctrl+C."""

import time
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlencode

from tabletop_widgets.server.app import Server
from tabletop_widgets.session.hosts.schema import Invitation

from . import notebooks
from .flags import Options

IP, PORT = "localhost", 8866
PORTS_TRIED = 50  # as in Jupyter


def serve(options: Options) -> None:
    notebooks.copy(options.folder)
    if note := options.note_of_edits():
        print(note)
    ip = IP if options.ip is None else options.ip
    first = PORT if options.port is None else options.port
    # Windows reserves ports by the hundred, so in the end the system chooses one.
    ports = [*range(first, min(first + PORTS_TRIED, 65536)), 0]
    if options.lesson:
        _serve_class(options.lesson, ip, ports, options)
    else:
        _serve_lobby(ip, ports, options)


def _serve_lobby(ip: str, ports: list[int], options: Options) -> None:
    from tabletop_widgets.server.lobby import ServedLobby

    with closing(ServedLobby(Server(ip, ports), options.token or "")) as lobby:
        query = _query(options)
        url = lobby.link["url"] + query
        _announce([f"The lobby is at {url}", *_about(lobby.link, query)], url, options)
        with suppress(KeyboardInterrupt):
            while True:
                time.sleep(3600)


def _serve_class(lesson: Path, ip: str, ports: list[int], options: Options) -> None:
    from tabletop_widgets.server import classes

    plan = classes.plan_of(lesson)
    session = classes.open_class(plan, ip, ports, not options.new, options.token or "")
    session.start()
    url = classes.teachers_link(session, _query(options))
    lines = [f"Your own page, to keep private: {url}"]
    if not options.teacher:
        lines = [f"Students open {session.link['url']}", *_about(session.link), *lines]
    if session.roster.admitted:
        lines.append(
            f"This goes on with a class of {len(session.roster.members)}. Add --new for another."
        )
    _announce(lines, url, options)
    classes.wait(session)
    if session.workbook_path:
        print(f"The class's work is in {session.workbook_path}")
    if session.warning:
        print(session.warning)


def _query(options: Options) -> str:
    return f"?{urlencode({'token': options.token})}" if options.token else ""


def _about(link: Invitation, query: str = "") -> list[str]:
    """Say who can open a link, and list the other addresses to try."""
    others = [f"  {other['url']}{query}" for other in link["others"]]
    heading = ["If a device cannot open it, try another of this computer's addresses:"]
    return [link["reach"], *(heading + others if others else [])]


def _announce(lines: list[str], url: str, options: Options) -> None:
    print(*lines, "Press Ctrl+C to stop.", sep="\n", flush=True)
    if not options.no_browser:
        webbrowser.open(url)
