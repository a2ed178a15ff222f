"""The life of the processes that a long call starts for itself."""

import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from tabletop_widgets.processes import identity, is_alive

from .packing import packed_whole

_job: Any = None  # in a worker, what it was started for


@contextmanager
def pool(workers: int, job: Callable[..., Any]) -> Iterator[Callable[..., Future[Any]]]:
    """Gives a function that submits a call of `job`. On leaving, all that was started is ended.

    Each worker gets the job once. Keep a call's arguments small: loky's thread would never end
    if it were writing to a full pipe when the workers are killed.
    """
    import loky

    env = {"TQDM_DISABLE": "1", "OPENBLAS_NUM_THREADS": "1"}
    env["PYTHONHASHSEED"] = os.environ.get("PYTHONHASHSEED", "0")  # so that all order sets alike
    begin = partial(_begin, identity(), packed_whole(job))
    with _nothing_left():
        executor = loky.ProcessPoolExecutor(workers, initializer=begin, env=env)
        try:
            yield partial(executor.submit, _call)
        finally:
            executor.shutdown(kill_workers=True)


def _begin(parent: list[int], job: bytes) -> None:
    """A worker leaves an interrupt to its parent, and ends if that is killed."""
    global _job

    def watch() -> None:
        while is_alive(*parent):
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
    _job = cache(partial(pickle.loads, job))  # at the first call, whose future can take an error


def _call(*arguments: Any) -> Any:
    return _job()(*arguments)


@contextmanager
def _nothing_left() -> Iterator[None]:
    """End the resource trackers that are started within, for which there is no public call."""
    # ruff: noqa: SLF001
    from multiprocessing import resource_tracker as pythons

    from loky.backend import resource_tracker as lokys

    modules: list[Any] = [pythons, lokys] if os.name == "posix" else []
    idle = [m._resource_tracker for m in modules if m._resource_tracker._fd is None]
    earlier = threading.enumerate()
    try:
        yield
    finally:
        for thread in threading.enumerate():
            if thread.name == "QueueFeederThread" and thread not in earlier:
                thread.join(5)  # it holds semaphores, which a tracker would report as leaked
        for tracker in idle:
            tracker._stop()
