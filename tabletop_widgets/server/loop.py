"""A server's own thread, so that play goes on while a cell runs."""

import asyncio
import errno
import logging
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from tabletop_widgets.engine import SetupError

WORKERS = 64  # threads at most. Sessions run on them, so that the sockets never wait.
T = TypeVar("T")


class PortTaken(SetupError):
    pass


class Server:
    def __init__(self, ip: str, port: int) -> None:
        try:
            self._sockets = bind_sockets(port, ip)
        except (OSError, UnicodeError) as error:
            is_taken = getattr(error, "errno", 0) == errno.EADDRINUSE
            why = "that port is in use" if is_taken else "it is not an address of this computer"
            why = "that port needs more rights" if isinstance(error, PermissionError) else why
            raise (PortTaken if is_taken else SetupError)(
                f"Cannot listen on {ip}, port {port}: {why}."
            ) from None
        self.port: int = self._sockets[0].getsockname()[1]
        self.connections: set[Any] = set()
        self.loop = asyncio.SelectorEventLoop()
        self._workers = ThreadPoolExecutor(WORKERS, "tabletop-session")
        self._thread = threading.Thread(target=self._run, name="tabletop-server", daemon=True)

    def serve(self, routes: list[Any]) -> None:
        async def listen() -> None:
            app = Application(routes, log_function=lambda _: None)  # an address is a secret
            self._http = HTTPServer(
                app, max_body_size=4096, idle_connection_timeout=30, body_timeout=10
            )
            self._http.add_sockets(self._sockets)

        self._thread.start()
        self._wait_for(listen())

    def _run(self) -> None:
        self.loop.run_forever()
        self.loop.close()

    def _wait_for(self, job: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(job, self.loop).result()

    def soon(self, job: Callable[..., object], *arguments: Any) -> None:
        """Run it on the server's thread, if that is still there."""
        with suppress(RuntimeError):
            self.loop.call_soon_threadsafe(job, *arguments)

    def later(self, seconds: float, job: Callable[[], None]) -> None:
        self.soon(self.loop.call_later, seconds, self.work, job)

    def work(self, job: Callable[..., T], *arguments: Any) -> "asyncio.Future[T | None]":
        def logged() -> T | None:
            try:
                return job(*arguments)
            except Exception:
                logging.getLogger(__name__).exception("A session failed.")
                return None

        return self.loop.run_in_executor(self._workers, logged)

    def close(self) -> None:
        """When this returns, the port is free. The pages still get what was sent before it."""

        async def stop_listening() -> None:
            self._http.stop()
            self._winding_down = asyncio.ensure_future(self._wind_down())

        self._wait_for(stop_listening())

    async def _wind_down(self) -> None:
        await asyncio.sleep(0.1)
        for connection in list(self.connections):
            connection.close()
        await self._http.close_all_connections()
        for _ in range(60):  # Tornado gives a page five seconds to answer
            await asyncio.sleep(0.1 * bool(self.connections))
        others = asyncio.all_tasks() - {asyncio.current_task()}
        if others:
            await asyncio.wait(others, timeout=3)
        self._workers.shutdown(wait=False)
        self.loop.stop()
