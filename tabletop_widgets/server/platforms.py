"""What differs between the places where a server runs."""

import os
import sys

STARTED = "TABLETOP_WIDGETS_STARTED"  # when the Jupyter server did; the relay sets it
BINDER_LIFETIME = 6 * 3600  # seconds, on mybinder.org
OPEN_FILES = 4096  # as many as Jupyter asks for
_BINDER = "BINDER_SERVICE_HOST", "BINDER_LAUNCH_HOST"
_SEALED = "COLAB_RELEASE_TAG", "KAGGLE_KERNEL_RUN_TYPE"


def is_on_binder() -> bool:
    return any(name in os.environ for name in _BINDER)


def is_on_a_hub() -> bool:
    return is_on_binder() or "JUPYTERHUB_SERVICE_PREFIX" in os.environ


def is_sealed() -> bool:
    """Is this Colab or Kaggle, whose kernels no guest can reach, directly or by a relay?"""
    return any(name in os.environ for name in _SEALED)


def deletion_time() -> float | None:
    """When Binder will delete this server at the latest, or None anywhere else."""
    started = os.environ.get(STARTED)
    return float(started) + BINDER_LIFETIME if started and is_on_binder() else None


def claim_sockets() -> int:
    """Raise the limit on open files, which is 256 on macOS. Return how many may be sockets."""
    if sys.platform == "win32":
        return 500  # `select` raises past 512, which would stop the server
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    if 0 <= soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed - 32  # the rest are for saving work
