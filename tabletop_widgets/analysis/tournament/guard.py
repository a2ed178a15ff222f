"""Watches the worker, and stops it when a bot takes too much time or memory.

All the bots share one worker, since a message for each move would cost more than most moves do.
It writes to shared memory who is thinking, so a hang or a crash still has its culprit.
"""

import mmap
import os
import pickle
import queue
import re
import struct
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from time import monotonic
from typing import IO, Any, Self

from tabletop_widgets.analysis.sampling.packing import packed
from tabletop_widgets.engine import SetupError, TabletopError
from tabletop_widgets.processes import IN_BROWSER

from .entrants import Frame
from .worker import MARK, NOBODY, end_group

POLL = 0.01  # seconds
LOADING, LEAST_LOADING = 10, 5.0  # to load a file: so many time limits, and at least these seconds
MEGABYTES = 500  # that a bot may take in one game
TOO_MUCH_MEMORY = f"It took more than {MEGABYTES} MB of memory."
_STATUS = struct.Struct("4q")
_ENDED = object()
_PROGRAM = f"""\
import sys
sys.path[:] = sys.argv[2:]
from {__package__}.worker import main
main(sys.argv[1])
"""
_ENVIRONMENT = {
    MARK: "1",
    "PYTHONHASHSEED": "0",  # so that a set of strings has the same order in every run
    "MPLBACKEND": "agg",
    **dict.fromkeys(("TQDM_DISABLE", "CPU_LIMIT", "OPENBLAS_NUM_THREADS"), "1"),
}


class Stopped(Exception):
    """The worker was ended by, or because of, one bot's `move` in one `item` of the work."""

    def __init__(self, item: int, who: int, move: int, why: str) -> None:
        self.item, self.who, self.move, self.why = item, who, move, why
        self.frames: list[Frame] = []  # the innermost first


class Guard:
    """Does work in a worker, which it starts when it needs one, and ends on leaving."""

    def __init__(self, seconds: float) -> None:
        if MARK in os.environ:
            raise SetupError(
                'It holds a tournament of its own. Put that under `if __name__ == "__main__":`.'
            )
        if IN_BROWSER:
            raise SetupError("A time limit needs another process. Here, give time_limit=None.")
        self.seconds = seconds
        self._worker: _Worker | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if worker := self._worker:
            self._worker = None
            worker.close()

    def map(self, work: Callable[[int, Any], Any], items: range) -> Iterator[Any]:
        """Each `work(item, status)`. Raises `Stopped` in place of one that a bot did not finish."""
        job = packed((work, items))
        worker = self._worker = self._worker or _Worker()
        worker.send(job)
        meter, done = _Meter(self.seconds, worker), items.start
        try:
            while done < items.stop:
                meter.check()
                with suppress(queue.Empty):
                    if (result := worker.results.get(timeout=POLL)) is _ENDED:
                        raise worker.death()
                    yield _unless_error(result)
                    done += 1
        except Stopped as stop:
            stop.frames = worker.stop(stop)
            yield from (worker.results.get() for _ in range(done, stop.item))
            self.__exit__()
            raise


def _unless_error(result: Any) -> Any:
    if isinstance(result, Exception):
        raise result
    return result


class _Meter:
    """Measures the time and the memory of the move that is being chosen."""

    def __init__(self, seconds: float, worker: "_Worker") -> None:
        self.seconds, self.worker = seconds, worker
        self._turn, self._checked, self._began, self._waited = (NOBODY,) * 3, 0.0, 0.0, 0.0
        self._memory = 0

    def check(self) -> None:
        if (passed := monotonic() - self._checked) < POLL:
            return
        self._checked += passed
        _, who, move = turn = self.worker.turn
        if who == NOBODY or not (usage := self.worker.usage()) or turn != self.worker.turn:
            return
        processor, memory, is_queued = usage
        if turn != self._turn:
            self._turn, self._began, self._waited, self._memory = turn, processor, 0.0, memory
        elif not is_queued:  # a busy machine costs a bot nothing, but its own waiting counts
            self._waited += min(passed, 2 * POLL)
        if memory - self._memory > MEGABYTES * 2**20:
            raise Stopped(*turn, TOO_MUCH_MEMORY)
        limit = max(LOADING * self.seconds, LEAST_LOADING) if move < 0 else self.seconds
        # The system counts processor time in ticks, and so may be one ahead.
        if max(processor - self._began - POLL, self._waited) > limit:
            task = "to load" if move < 0 else "over a move"
            raise Stopped(*turn, f"It took more than {limit:g} s {task}.")


class _Worker:
    def __init__(self) -> None:
        import psutil

        with ExitStack() as stack:
            folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
            self._folder = Path(stack.enter_context(folder))
            (status := self._folder / "status").write_bytes(_STATUS.pack(0, NOBODY, 0, 0))
            with status.open("r+b") as file, (self._folder / "log").open("wb") as log:
                self._status = stack.enter_context(mmap.mmap(file.fileno(), 0))
                self._popen = psutil.Popen(
                    [sys.executable, "-P", "-c", _PROGRAM, status, *map(os.path.abspath, sys.path)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    env=os.environ | _ENVIRONMENT,
                    start_new_session=True,  # so that all that it starts can be ended with it
                )
            self._files = stack.pop_all()
        self._process: Any = None  # on Windows, `sys.executable` may only start the real one
        self.results: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(target=self._read, args=[self._popen.stdout], daemon=True).start()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe, suppress(Exception):
            while True:
                self.results.put(pickle.load(pipe))  # the worker's own
        self.results.put(_ENDED)

    def send(self, job: bytes) -> None:
        with suppress(OSError):  # its death is reported with its results
            pickle.dump(job, self._popen.stdin)
            self._popen.stdin.flush()

    @property
    def turn(self) -> tuple[int, int, int]:
        """The item of work, the bot that is thinking, and the number of its move."""
        item, who, move, _ = _STATUS.unpack(self._status)
        return item, who, move

    def usage(self) -> tuple[float, int, bool] | None:
        """Its processor time, its memory, and whether it is known to be ready to run."""
        import psutil

        if pid := _STATUS.unpack(self._status)[-1]:
            with suppress(psutil.Error):
                process = self._process = self._process or psutil.Process(pid)
                ready = psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP
                is_queued = sys.platform == "linux" and process.status() in ready
                return sum(process.cpu_times()[:2]), process.memory_info().rss, is_queued
        return None

    def death(self) -> Exception:
        if self.turn[1] != NOBODY:
            return Stopped(*self.turn, "It made Python exit or crash.")
        return TabletopError(f"The bots' process ended outside any bot's move.\n{self._log()}")

    def stop(self, stop: Stopped) -> list[Frame]:
        """End the process, and return the stack that it had in the move that is to blame."""
        self._end(patience=1)
        if self.turn != (stop.item, stop.who, stop.move):
            return []
        return [(file, int(n)) for file, n in re.findall(r'File "(.*)", line (\d+)', self._log())]

    def close(self) -> None:
        self._end(patience=0)
        self._files.close()

    def _log(self) -> str:
        return (self._folder / "log").read_text(errors="replace")

    def _end(self, patience: float) -> None:
        """End it and all that it started. With patience, it has time to write its stack."""
        import psutil

        family = [self._popen]
        with suppress(psutil.Error):
            family += self._popen.children(recursive=True)
            if patience:
                self._popen.stdin.close() if sys.platform == "win32" else self._popen.terminate()
                self._popen.wait(patience)
        for process in family:
            with suppress(psutil.Error):
                process.kill()
        end_group(self._popen.pid)
        self._popen.wait()
        with suppress(OSError):
            self._popen.stdin.close()
