"""What is known of this process and others. In a browser there are no others, and no psutil."""

import os
import sys
import time

IN_BROWSER = sys.platform == "emscripten"
processor_time = time.monotonic if IN_BROWSER else time.thread_time


def identity() -> list[float]:
    """An id alone will not do, since a later process may get the same one."""
    if IN_BROWSER:
        return [os.getpid(), 0]
    import psutil

    return [os.getpid(), psutil.Process().create_time()]


def is_alive(pid: int, started: float) -> bool:
    if IN_BROWSER:
        return True
    import psutil

    try:
        process = psutil.Process(pid)
        return bool(process.create_time() == started and process.status() != psutil.STATUS_ZOMBIE)
    except psutil.Error:
        return False


def memory() -> int:
    """Resident bytes. A browser does not say."""
    if IN_BROWSER:
        return 0
    import psutil

    return int(psutil.Process().memory_info().rss)
