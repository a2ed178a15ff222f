"""The process in which bots play under a time limit. It only says who is thinking."""

import faulthandler
import mmap
import os
import pickle
import queue
import signal
import sys
import threading
from contextlib import suppress
from typing import Any, BinaryIO

# The numbers that the two processes share. A move is negative while its bot's file is loaded.
ITEM, WHO, MOVE, PID = range(4)
NOBODY = -1
MARK = "TABLETOP_WIDGETS_WORKER"  # in its environment


def main(status_file: str) -> None:
    """For each (work, items) that is sent, send back each `work(item, status)`, or its error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends it
    requests, results, log = _private_streams()
    _log_the_last_line(log)
    with open(status_file, "r+b") as file:
        status = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")
    status[PID] = os.getpid()
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()
    while True:
        try:
            work, items = pickle.loads(jobs.get())  # the parent's own
            for item in items:
                status[ITEM] = item
                results.write(pickle.dumps(work(item, status)))
                results.flush()
        except Exception as error:
            results.write(pickle.dumps(error))
            results.flush()


def _private_streams() -> tuple[BinaryIO, BinaryIO, int]:
    """Take over the standard streams, so that a bot's `print` and `input` reach nothing."""
    requests, results, log = map(os.dup, range(3))
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nothing, stream)
    return open(requests, "rb"), open(results, "wb"), log  # noqa: SIM115


def _log_the_last_line(log: int) -> None:
    """Write the stack to the log however the process ends: by a crash, an exit or a stop."""

    def leave(code: int, exit_: Any = os._exit) -> None:  # noqa: SLF001
        faulthandler.dump_traceback(log)
        end_group(os.getpid())
        exit_(code)

    os._exit = leave  # type: ignore[assignment]  # noqa: SLF001
    faulthandler.enable(log)
    if sys.platform != "win32":  # this works even where a bot holds the interpreter's lock
        faulthandler.register(signal.SIGTERM, log, chain=True)


def _listen(requests: BinaryIO, jobs: "queue.SimpleQueue[bytes]") -> None:
    """The pipe closes when the parent stops this process, or has itself died."""
    try:
        while True:
            jobs.put(pickle.load(requests))
    finally:
        os._exit(1)  # noqa: SLF001


def end_group(leader: int) -> None:
    """End a worker's group, which also holds the programs whose own parent has gone."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(leader, signal.SIGKILL)
