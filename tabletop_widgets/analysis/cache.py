"""Long results, kept in the user's cache folder under a fingerprint of the rules.

Whatever goes wrong here costs only time: a file that is not exactly right is ignored.
"""

import dis
import hashlib
import os
import sys
import tempfile
import types
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from ..engine import Game
from ..folders import cache as folder

MAX_BYTES = 500_000_000  # of all the files; the oldest go first
_PACKAGE = Path(__file__).parents[1]
_PLAIN = (int, float, str, bytes, range, Fraction, Enum, types.NoneType, types.EllipsisType)
_BOOKKEEPING = {
    "__dict__",
    "__weakref__",
    "__doc__",
    "__module__",
    "__annotations__",
    "__slots__",
    "__slotnames__",
    "__firstlineno__",
    "__orig_bases__",
    "_abc_impl",
    "__dataclass_fields__",
    "__dataclass_params__",
}


class _Unknown(Exception):
    """Something whose effect on the rules we cannot capture."""


def key(game: Game, *more: Any) -> str | None:
    """Changes with the rules' code, its options, and all that it refers to; None if unsure."""
    try:
        text = _describe((game, more), {})
    except (_Unknown, RecursionError, ValueError):
        return None
    return hashlib.sha256(f"{sys.version_info[:2]}{_our_source()}{text}".encode()).hexdigest()[:32]


@cache
def _our_source() -> str:
    rules = (
        p
        for p in sorted(_PACKAGE.rglob("*.py"))
        if not {"scene", "widgets"} & {p.stem, p.parent.name}
    )
    return hashlib.sha256(b"".join(path.read_bytes() for path in rules)).hexdigest()


def _describe(value: Any, seen: dict[int, Any]) -> str:
    if isinstance(value, _PLAIN) and _stable(type(value).__module__):
        return f"{type(value).__name__}:{value!r}"
    if id(value) in seen:
        return f"again {seen[id(value)][0]}"
    if isinstance(value, set | frozenset):
        return str(sorted(_describe(item, dict(seen)) for item in value))
    if not isinstance(value, tuple):
        seen[id(value)] = len(seen), value  # held, so that its id is not used again
    return f"{type(value).__name__}({','.join(_describe(part, seen) for part in _parts(value))})"


def _parts(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return [type(value), *value]
    if type(value) in (dict, types.MappingProxyType):
        return list(value.items())
    if isinstance(value, types.ModuleType):
        return [value.__name__, *_stable(value.__name__, must=True)]
    if isinstance(value, type | types.FunctionType) and (name := _stable(value.__module__)):
        return [
            *name,
            value.__qualname__,
            *(_closure(value) if not isinstance(value, type) else ()),
        ]
    if isinstance(value, type):
        return [value.__bases__, *((k, v) for k, v in vars(value).items() if k not in _BOOKKEEPING)]
    if isinstance(value, types.FunctionType):
        names = sorted(_names(value.__code__) & value.__globals__.keys())
        return [
            value.__code__,
            vars(value),
            *_closure(value),
            *((n, value.__globals__[n]) for n in names),
        ]
    if isinstance(value, types.CodeType) and dis.opmap["IMPORT_NAME"] not in value.co_code[::2]:
        return value.co_code, value.co_consts, value.co_names, value.co_varnames
    return _wrapped(value)


def _wrapped(value: Any) -> Any:
    if isinstance(value, partial):
        return value.func, value.args, value.keywords
    if isinstance(value, types.MethodType):
        return value.__func__, value.__self__
    if isinstance(value, types.BuiltinFunctionType):
        owner = value.__self__
        return value.__qualname__, None if isinstance(owner, types.ModuleType) else owner
    if isinstance(value, property | cached_property):
        return [value.fget if isinstance(value, property) else value.func]
    if hasattr(value, "__wrapped__"):  # a static or class method, or a cached function
        return [value.__wrapped__]
    if type(value).__name__ in ("_tuplegetter", "member_descriptor", "method_descriptor"):
        return [repr(value)]
    if isinstance(value, np.ndarray):
        return [value.tolist()]
    if isinstance(value, _PLAIN):  # a user's own kind of number, text or Enum
        raise _Unknown
    kind = type(value)
    if kind.__module__.startswith("tabletop_widgets") or not _stable(kind.__module__):
        slots = [
            getattr(value, n, None) for cls in kind.__mro__ for n in getattr(cls, "__slots__", ())
        ]
        if all(cls is object or cls.__flags__ & (1 << 9) for cls in kind.__mro__):  # all in Python
            return kind, getattr(value, "__dict__", {}), slots
    raise _Unknown


def _closure(function: Any) -> list[Any]:
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    return [
        function.__code__.co_firstlineno * bool(_stable(function.__module__)),
        function.__defaults__,
        function.__kwdefaults__,
        *cells,
    ]


def _stable(module: str | None, must: bool = False) -> list[str]:
    """A name for code that does not change under us: the standard library's, NumPy's, or ours."""
    top = (module or "").partition(".")[0]
    if top in sys.stdlib_module_names - {"__main__"} or top in ("numpy", "tabletop_widgets"):
        return [module or ""]
    if must:
        raise _Unknown
    return []


def _names(code: types.CodeType) -> set[str]:
    inner = (_names(const) for const in code.co_consts if isinstance(const, types.CodeType))
    return set(code.co_names).union(*inner)


def load(name: str | None) -> dict[str, Any] | None:
    if name is None:
        return None
    try:
        with (folder() / f"{name}.npz").open("rb") as raw, np.load(raw, allow_pickle=False) as file:
            arrays = dict(file)
        return arrays if str(arrays.pop("seal")) == _seal(name, arrays) else None
    except Exception:  # a damaged archive can raise almost anything
        return None


def store(name: str | None, **arrays: Any) -> None:
    if name is None:
        return
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder()) as spare:
            np.savez(Path(spare, "new.npz"), seal=_seal(name, arrays), **arrays)
            os.replace(Path(spare, "new.npz"), folder() / f"{name}.npz")
        _prune()


def _seal(name: str, arrays: dict[str, Any]) -> str:
    digest = hashlib.sha256(name.encode())
    for field, array in sorted(arrays.items()):
        digest.update(f"{field}{array.dtype}{array.shape}".encode())
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()


def _prune() -> None:
    total = 0
    for path in sorted(folder().glob("*.npz"), key=lambda path: -path.stat().st_mtime):
        if (total := total + path.stat().st_size) > MAX_BYTES:
            path.unlink()
