"""A game and its strategies, pickled for a process of our own."""

import os
import pickle
import site
import sys
from contextlib import ExitStack
from functools import lru_cache
from io import BytesIO
from types import ModuleType
from typing import Any

from tabletop_widgets.engine import SetupError

from .stateless import CACHED


def packed(player: Any) -> bytes:
    """Pickle by value, since another process cannot import a game that was written in a cell."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: Any) -> Any:
            """cloudpickle sends a cached function by its name, even from a cell."""
            if type(value) is CACHED and not _is_importable(value):
                return _cached, (value.__wrapped__, value.cache_parameters())
            return super().reducer_override(value)

    try:
        Pickler(file := BytesIO()).dump(player)
        return file.getvalue()
    except (TypeError, pickle.PicklingError) as error:
        raise SetupError(f"The game or a strategy cannot be sent to a worker: {error}.") from None


def _is_importable(function: Any) -> bool:
    import cloudpickle

    by_value = {"__main__", *cloudpickle.list_registry_pickle_by_value()}
    module = None if function.__module__ in by_value else sys.modules.get(function.__module__)
    return module is not None and "<locals>" not in function.__qualname__


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


def packed_whole(job: Any) -> bytes:
    """Pickle the user's own modules by value too, since their files may have been edited."""
    import cloudpickle

    with ExitStack() as registered:
        for module in filter(_is_users, list(sys.modules.values())):
            if module.__name__ not in cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(module)
                registered.callback(cloudpickle.unregister_pickle_by_value, module)
        return packed(job)


def _is_users(module: Any) -> bool:
    if type(module) is not ModuleType or module.__name__ not in sys.modules:
        return False
    installed = os.path.dirname(os.__file__), *site.getsitepackages(), site.getusersitepackages()
    file, package = vars(module).get("__file__"), module.__name__.partition(".")[0]
    return bool(file and not file.startswith(installed) and package != "tabletop_widgets")
