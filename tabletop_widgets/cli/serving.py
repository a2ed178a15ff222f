"""`--lobby` and `--lesson`: run our own server until Ctrl+C."""

import time
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlencode

from tabletop_widgets.i18n import listed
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
    from tabletop_widgets.session.lobby.game_files import games_in

    games = games_in(options.game_files)
    with closing(ServedLobby(Server(ip, ports), options.token or "", games)) as lobby:
        query = _query(options)
        url = lobby.link["url"] + query
        added = [f"It also has {listed(game.title for game in games)}."] if games else []
        _run([f"The lobby is at {url}", *_about(lobby.link, query), *added], url, options)


def _serve_class(lesson: Path, ip: str, ports: list[int], options: Options) -> None:
    from tabletop_widgets.server import classes

    plan = classes.plan_of(lesson)
    desk = classes.open_desk(plan, ip, ports, not options.new, options.token or "")
    desk.start()
    url, link = classes.teachers_link(desk, _query(options)), desk.current.link
    lines = [f"Your own page, to keep private: {url}"]
    if not options.teacher:
        lines = [f"Students open {link['url']}", *_about(link), *lines]
    students = len(desk.live.roster.members)
    if desk.is_asking:
        lines.append(f"Your page asks whether to go on with a class of {students}.")
    elif students:
        lines.append(f"This goes on with a class of {students}. Add --new for another.")
    _run(lines, url, options)
    desk.close(is_for_good=False)
    if desk.live.workbook_path:
        print(f"The class's work is in {desk.live.workbook_path}")
    for live in dict.fromkeys([*desk.unsaved.values(), desk.live]):
        if live.warning:
            print(live.warning)


def _query(options: Options) -> str:
    return f"?{urlencode({'token': options.token})}" if options.token else ""


def _about(link: Invitation, query: str = "") -> list[str]:
    """Say who can open a link, and list the other addresses to try."""
    others = [f"  {other['url']}{query}" for other in link["others"]]
    heading = ["If a device cannot open it, try another of this computer's addresses:"]
    return [link["reach"], *(heading + others if others else [])]


def _run(lines: list[str], url: str, options: Options) -> None:
    """Print the lines, open the page, and wait for Ctrl+C."""
    with suppress(KeyboardInterrupt):
        print(*lines, "Press Ctrl+C to stop.", sep="\n", flush=True)
        if not options.no_browser:
            webbrowser.open(url)
        while True:
            time.sleep(3600)
