"""A server's own threads, so that play goes on while a cell runs."""

import asyncio
import logging
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from tabletop_widgets.contexts import SavedContext

WORKERS = 64  # threads at most. Sessions run on them, so that the sockets never wait.
T = TypeVar("T")


class Loop:
    """An event loop on a thread of its own, and the workers that run its slow jobs."""

    def __init__(self) -> None:
        self._loop = asyncio.SelectorEventLoop()
        self._workers = ThreadPoolExecutor(WORKERS, "tabletop-session")
        self._context = SavedContext()  # for a host's widget, and whatever observes it
        threading.Thread(target=self._run, name="tabletop-server", daemon=True).start()

    def _run(self) -> None:
        self._loop.run_forever()
        self._loop.close()

    def wait_for(self, job: Coroutine[Any, Any, T]) -> T:
        """Run a job on the loop, from another thread, and return its result."""
        return asyncio.run_coroutine_threadsafe(job, self._loop).result()

    def soon(self, job: Callable[..., object], *arguments: Any) -> None:
        """Run a job on the loop, unless that has stopped."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(job, *arguments)

    def later(self, seconds: float, job: Callable[[], None]) -> None:
        """Run a job on a worker after a delay."""
        self.soon(self._loop.call_later, seconds, self.work, job)

    def work(self, job: Callable[..., T], *arguments: Any) -> "asyncio.Future[T | None]":
        """Run a job on a worker. If it fails, log that, and give None.

        Once the server has stopped, or Python is exiting, it only gives None.
        """

        def logged() -> T | None:
            try:
                return job(*arguments)
            except Exception:
                logging.getLogger(__name__).exception("A session failed.")
                return None

        try:
            return self._loop.run_in_executor(self._workers, self._context.run, logged)
        except RuntimeError:
            (skipped := self._loop.create_future()).set_result(None)
            return skipped

    async def stop(self) -> None:
        """Give the other tasks three seconds to finish, and end the threads."""
        if others := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(others, timeout=3)
        self._workers.shutdown(wait=False)
        self._loop.stop()
