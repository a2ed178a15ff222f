"""What is known of this process and others. In a browser there are no others, and no psutil."""

import os
import sys
import time
from contextlib import AbstractContextManager, nullcontext

IN_BROWSER = sys.platform == "emscripten"
processor_time = time.monotonic if IN_BROWSER else time.thread_time


def identity() -> list[int]:
    """This process's id, and a mark that tells it from a later process with the same id."""
    if IN_BROWSER:
        return [os.getpid(), 0]
    import psutil

    # The hash covers the start time. Unlike `create_time()`, it holds when the clock is set.
    return [os.getpid(), hash(psutil.Process())]


def is_alive(pid: int, mark: int) -> bool:
    """Is the process with this `identity` still running?"""
    if IN_BROWSER:
        return True
    import psutil

    try:
        process = psutil.Process(pid)
        return bool(hash(process) == mark and process.status() != psutil.STATUS_ZOMBIE)
    except psutil.Error:
        return False


def one_blas_thread() -> AbstractContextManager[object]:
    """BLAS's threads wait for one another, so on busy cores a short product takes milliseconds."""
    if IN_BROWSER:
        return nullcontext()
    from threadpoolctl import threadpool_limits

    limited: AbstractContextManager[object] = threadpool_limits(1, "blas")
    return limited


def memory() -> int:
    """Resident bytes. A browser does not say."""
    if IN_BROWSER:
        return 0
    import psutil

    return int(psutil.Process().memory_info().rss)
