"""`/tabletop/lesson/2` on a Jupyter server: it opens a live class, and takes its teacher there.

It needs Jupyter's own login, since a lesson may hold Python.
"""

import asyncio
import atexit
import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import JupyterHandler
from tornado.web import authenticated

Running = tuple["subprocess.Popen[bytes]", "asyncio.Future[bytes]"]


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """Have a class write its workbook, and know that this server did not crash."""
    with suppress(subprocess.TimeoutExpired):
        process.communicate(b".", timeout=10)


class LessonLink(JupyterHandler):
    auth_resource = "kernels"

    def initialize(self, running: dict[str, Running]) -> None:
        self.running = running

    @authenticated
    @authorized("execute")  # type: ignore[untyped-decorator]
    async def get(self, lesson: str) -> None:
        if lesson not in self.running or self.running[lesson][0].poll() is not None:
            self.running[lesson] = self._open(lesson)
        answer = json.loads(await self.running[lesson][1] or '""')
        if answer.startswith(self.base_url):
            self.redirect(answer)
        else:
            self.set_status(400)
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            self.finish(answer or "The lesson could not be opened.")

    def _open(self, lesson: str) -> Running:
        """Start a process for the classes, which ends with this server."""
        # With -P, the user's own random.py is not taken for the standard library's.
        command = [sys.executable, "-P", "-m", "tabletop_widgets.server.class_process", lesson]
        folder, pipe = Path(self.settings["server_root_dir"]).expanduser(), subprocess.PIPE
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=folder)
        assert process.stdout
        atexit.register(_stop, process)
        return process, asyncio.ensure_future(asyncio.to_thread(process.stdout.readline))
