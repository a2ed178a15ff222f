"""How a kernel tells its Jupyter server about a room: by a file, so that it needs no token."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tabletop_widgets import processes
from tabletop_widgets.engine import SetupError
from tabletop_widgets.session.roster import digest

from .platforms import is_on_a_hub

VARIABLE = "TABLETOP_WIDGETS_RELAY"  # the relay sets it, and kernels inherit it


class Announcement(NamedTuple):
    port: int
    pid: int
    mark: int  # tells the process from a later one with the same pid
    host: str  # the digest of the token of a teacher, who may upload files


class Relay(NamedTuple):
    folder: str
    base: str  # the Jupyter server's base URL

    def path(self, invitation: str) -> str:
        return f"{self.base}tabletop/room/{invitation}/"

    def announce(self, invitation: str, port: int, host: str) -> None:
        Path(self.folder).mkdir(0o700, parents=True, exist_ok=True)
        pid, mark = processes.identity()
        room = Announcement(port, pid, mark, host)
        Path(self.folder, digest(invitation)).write_text(json.dumps(room))

    def withdraw(self, invitation: str) -> None:
        Path(self.folder, digest(invitation)).unlink(missing_ok=True)


def own_relay() -> Relay | None:
    """Return the relay of the Jupyter server that started this process, if it has one."""
    return Relay(**json.loads(os.environ[VARIABLE])) if VARIABLE in os.environ else None


def needed_relay() -> Relay | None:
    """Return this kernel's relay, if its Jupyter server is behind a hub or another proxy."""
    relay = own_relay()
    if is_on_a_hub() and not relay:
        raise SetupError(
            "Guests cannot reach this kernel, because its Jupyter server has not loaded our "
            "extension. Install tabletop-widgets where the server runs, and restart the server."
        )
    return relay if relay and (is_on_a_hub() or relay.base != "/") else None


def look_up(folder: Path, invitation: str) -> Announcement | None:
    with suppress(OSError, ValueError, TypeError):
        room = Announcement(*json.loads((folder / digest(invitation)).read_bytes()))
        return room if processes.is_alive(room.pid, room.mark) else None
    return None
