"""Telling from a file's source that it uses up each iterator where it makes it.

An iterator keeps its place, so one that a cached function returns is a memory between moves.
"""

import ast
import itertools
from collections.abc import Sequence

_BUILT_IN = {"enumerate", "filter", "iter", "map", "reversed", "zip"}
_METHODS = {"__iter__", "__reversed__", "elements", "from_iterable"}
_NESTING = {"groupby", "repeat", "tee"}  # their items may be iterators too
_EAGER = {"all", "any", "dict", "frozenset", "list", "next", "set", "sorted", "sum", "tuple"}
_EAGER |= {"Counter", "fsum", "join", "max", "mean", "median", "min", "prod"}


def may_keep_an_iterator(source: str) -> bool:
    """Could it hold on to an iterator, or to a closure that keeps count as one does?"""
    nodes = list(ast.walk(ast.parse(source)))
    makers = _makers(nodes)
    spent = {part for node in nodes for part in _used_up_by(node, makers)}
    spent |= {node.func for node in spent if isinstance(node, ast.Call)}
    return any(
        isinstance(node, ast.Yield | ast.YieldFrom | ast.Nonlocal)
        or (node in makers and _word(node) in _NESTING)
        or (node not in spent and (node in makers or isinstance(node, ast.GeneratorExp)))
        for node in nodes
    )


def _makers(nodes: list[ast.AST]) -> set[ast.AST]:
    """Each mention of a function that returns an iterator."""
    names, modules = set(_BUILT_IN), {"itertools"}
    for node in nodes:
        match node:
            case ast.ImportFrom("itertools", aliases):
                names.update(alias.asname or alias.name for alias in aliases)
                names.update(dir(itertools) if aliases[0].name == "*" else ())
            case ast.alias("itertools", str(other)):
                modules.add(other)
    return {
        node
        for node in nodes
        if (isinstance(node, ast.Name) and node.id in names)
        or (
            isinstance(node, ast.Attribute)
            and (node.attr in _METHODS or _word(node.value) in modules)
        )
    }


def _used_up_by(node: ast.AST, makers: set[ast.AST]) -> Sequence[ast.AST]:
    """The parts of a statement or an expression that it only steps through."""
    match node:
        case ast.For(iter=part) | ast.comprehension(iter=part) | ast.Starred(part):
            return [part]
        case ast.Assign([ast.Tuple()], part):
            return [part]
        case ast.Call(function, parts) if function in makers:
            return [part for part in parts if part not in makers]
        case ast.Call(function, [part, *rest]) if _word(function) in _EAGER:
            return [] if rest and _word(function) in ("max", "min") else [part]
    return []


def _word(node: ast.AST) -> str:
    """A name, or the last part of a dotted one."""
    return str(getattr(node, "id", getattr(node, "attr", "")))
