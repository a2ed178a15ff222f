"""How many workers the machine, its container and its hub have room for."""

import math
import multiprocessing
import os
import re
import threading
from contextlib import suppress
from pathlib import Path

from tabletop_widgets.processes import IN_BROWSER, memory

_CGROUP = Path("/sys/fs/cgroup")
_MEMORY_FILES = (
    ("memory.max", "memory.current", "memory.stat"),
    ("memory/memory.limit_in_bytes", "memory/memory.usage_in_bytes", "memory/memory.stat"),
)


def worker_count(megabytes: int) -> int:
    """How many workers of this size fit. A worker, a thread and a browser start none."""
    is_main = threading.current_thread() is threading.main_thread()
    if IN_BROWSER or not is_main or multiprocessing.parent_process():
        return 0
    import loky

    cores = min(loky.cpu_count(), _hubs_limit("CPU_LIMIT"))  # loky knows a container's limit
    return int(min(cores, _free_memory() / 2**20 / megabytes))


def _hubs_limit(name: str) -> float:
    """JupyterHub and Binder state their limits in the environment."""
    with suppress(KeyError, ValueError):
        return float(os.environ[name]) or math.inf
    return math.inf


def _free_memory() -> float:
    import psutil

    free = [psutil.virtual_memory().available, _hubs_limit("MEM_LIMIT") - memory()]
    for files in _MEMORY_FILES:
        with suppress(OSError, ValueError):  # "max" is no limit
            limit, usage, stat = ((_CGROUP / name).read_text() for name in files)
            cached = re.findall(r"inactive_file (\d+)", stat) or [0]  # the kernel gives these up
            free.append(int(limit) - int(usage) + int(cached[-1]))
    return float(min(free))
