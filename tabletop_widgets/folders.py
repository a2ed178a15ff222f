"""Where the package keeps its own files."""

import os
from pathlib import Path


def autosaves() -> Path:
    from platformdirs import user_data_path

    return _home("autosaves") or user_data_path("tabletop-widgets", appauthor=False) / "autosaves"


def classes() -> Path:
    return autosaves().with_name("classes")


def cache() -> Path:
    from platformdirs import user_cache_path

    return _home("cache") or user_cache_path("tabletop-widgets", appauthor=False)


def _home(name: str) -> Path | None:
    return Path(home, name) if (home := os.environ.get("TABLETOP_WIDGETS_HOME")) else None
