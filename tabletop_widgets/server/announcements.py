"""How a kernel tells its Jupyter server about a room: by a file, so that it needs no token."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from tabletop_widgets.engine import SetupError
from tabletop_widgets.session.devices import digest

VARIABLE = "TABLETOP_WIDGETS_RELAY"  # the relay sets it, and kernels inherit it
_HUBS = "JUPYTERHUB_SERVICE_PREFIX", "BINDER_SERVICE_HOST", "BINDER_LAUNCH_HOST"


class Announcement(NamedTuple):
    port: int
    pid: int
    started: float  # tells the process from a later one with the same pid
    host: str  # the digest of the token of a teacher, who may upload files


class Relay(NamedTuple):
    folder: str
    base: str  # the Jupyter server's base URL

    def announce(self, invitation: str, port: int, host: str) -> None:
        Path(self.folder).mkdir(0o700, parents=True, exist_ok=True)
        room = Announcement(port, os.getpid(), psutil.Process().create_time(), host)
        Path(self.folder, digest(invitation)).write_text(json.dumps(room))

    def withdraw(self, invitation: str) -> None:
        Path(self.folder, digest(invitation)).unlink(missing_ok=True)


def needed_relay() -> Relay | None:
    """This kernel's relay, if its Jupyter server is behind a hub or another proxy."""
    relay = Relay(**json.loads(os.environ[VARIABLE])) if VARIABLE in os.environ else None
    is_on_a_hub = any(name in os.environ for name in _HUBS)
    if is_on_a_hub and not relay:
        raise SetupError(
            "Guests cannot reach this kernel, because its Jupyter server has not loaded our "
            "extension. Install tabletop-widgets where the server runs, and restart the server."
        )
    return relay if relay and (is_on_a_hub or relay.base != "/") else None


def look_up(folder: Path, invitation: str) -> Announcement | None:
    with suppress(OSError, ValueError, TypeError, psutil.Error):
        room = Announcement(*json.loads((folder / digest(invitation)).read_bytes()))
        return room if psutil.Process(room.pid).create_time() == room.started else None
    return None
