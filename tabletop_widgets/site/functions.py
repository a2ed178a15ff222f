"""A lesson's own function as text, with all that it uses, for a page that runs none of the rest."""

import ast
import inspect
import sys
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from functools import cached_property
from pkgutil import resolve_name
from types import CodeType, FunctionType, ModuleType
from typing import Any

from tabletop_widgets.engine import SetupError
from tabletop_widgets.session.protocol import Json

from .libraries import COMPILED


def frozen_value(name: str, value: Any, callers: tuple[Any, ...] = ()) -> Json:
    """Raises SetupError unless it is plain data, a lesson's function, or part of a library."""
    if isinstance(value, FunctionType) and value not in callers and (node := _definition(value)):
        used = _used(value, node).items()
        inner = (*callers, value)
        return {
            "source": ast.unparse(node),
            "names": {key: frozen_value(key, v, inner) for key, v in used if v is not value},
            "defaults": [frozen_value(name, each, inner) for each in value.__defaults__ or ()],
        }
    with suppress(ValueError, SyntaxError):
        if ast.literal_eval(text := repr(value)) == value:
            return {"literal": text}
    with suppress(AttributeError, ImportError, ValueError):
        is_module = isinstance(value, ModuleType)
        path = value.__name__ if is_module else f"{value.__module__}.{value.__name__}"
        is_there = path.partition(".")[0] in {*sys.stdlib_module_names, *COMPILED}
        if is_there and resolve_name(path) is value:
            return {"import": path}
    raise SetupError(
        f"A site cannot take {name}, which a sampler's statistic needs. A statistic may use plain "
        "data, the lesson's functions, Python's own modules, NumPy, SciPy and pandas."
    )


def _definition(function: FunctionType) -> ast.FunctionDef | ast.Lambda | None:
    """Its syntax in the lesson, without its defaults and annotations."""
    code = function.__code__
    nodes = (node for cell in function.__globals__.get("__cells__", ()) for node in ast.walk(cell))
    fitting = [
        node
        for node in nodes
        if isinstance(node, ast.FunctionDef | ast.Lambda) and _is_of(node, code)
    ]
    if not fitting or function.__kwdefaults__:
        return None
    node = deepcopy(fitting[-1])  # the innermost
    node.args.defaults = []
    for part in ast.walk(node):
        if isinstance(part, ast.arg | ast.FunctionDef):
            setattr(part, "annotation" if isinstance(part, ast.arg) else "returns", None)
    return node


def _is_of(node: ast.FunctionDef | ast.Lambda, code: CodeType) -> bool:
    """One line may have several lambdas, so the code must lie within this one's body."""
    if (getattr(node, "name", "<lambda>"), node.lineno) != (code.co_name, code.co_firstlineno):
        return False
    if isinstance(node, ast.FunctionDef):
        return True
    starts = [(line, column) for line, _, column, end in code.co_positions() if end]
    first, last = (node.body.lineno, node.body.col_offset), (node.end_lineno, node.end_col_offset)
    return all(first <= start < last for start in starts)


def _used(function: FunctionType, node: ast.AST) -> Json:
    """What its global and enclosed names stand for."""
    names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
    names &= {*_names(function.__code__)} & function.__globals__.keys()
    found = {name: function.__globals__[name] for name in sorted(names)}
    return found | dict(inspect.getclosurevars(function).nonlocals)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        yield from _names(constant) if isinstance(constant, CodeType) else ()


def _thawed_value(data: Json) -> Any:
    if "source" not in data:
        return (
            resolve_name(data["import"]) if "import" in data else ast.literal_eval(data["literal"])
        )
    names = {name: _thawed_value(each) for name, each in data["names"].items()}
    (node,) = ast.parse(data["source"]).body
    name = getattr(node, "name", "<lambda>")
    if isinstance(node, ast.FunctionDef):
        exec(data["source"], names)
    else:
        names[name] = eval(data["source"], names)
    names[name].__defaults__ = tuple(map(_thawed_value, data["defaults"]))
    return names[name]


class FrozenFunction:
    """It is made at its first call, when a library that it needs can be downloaded."""

    def __init__(self, name: str, data: Json) -> None:
        self.__name__, self._data = name, data

    @cached_property
    def _function(self) -> Any:
        return _thawed_value(self._data)

    def __call__(self, sample: list[Any]) -> Any:
        return self._function(sample)
