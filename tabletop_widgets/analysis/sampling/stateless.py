"""Telling from a strategy's code that it keeps nothing between calls."""

import dis
import inspect
import itertools
import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, partial, reduce
from itertools import pairwise
from types import CodeType, MappingProxyType, NoneType
from typing import Any

_CONSTANTS = (bool, int, float, str, bytes, range, Fraction, NoneType)
_WRITES = {"STORE_GLOBAL", "STORE_ATTR", "DELETE_GLOBAL", "DELETE_ATTR", "IMPORT_NAME"}
_STORES = {"STORE_SUBSCR", "STORE_SLICE", "DELETE_SUBSCR"}
_CHANGES: dict[type, set[str]] = {  # the operations and methods that can change a table
    list: {*_STORES, "+=", "*=", "shuffle", *dir(list)} - {*dir(tuple), "copy"},
    dict: {*_STORES, "|=", *dir(dict)} - {*dir(MappingProxyType), "fromkeys"},
    set: {"|=", "&=", "-=", "^=", *dir(set)} - {*dir(frozenset)},
}
_CHANGES[Counter] = _CHANGES[dict] | {"+=", "-=", "&=", "subtract"}
_MAKERS: dict[type, set[str]] = {  # the operations and names that can make one
    list: {"BUILD_LIST", "list", "sorted", "split", "rsplit", "splitlines", "most_common"},
    dict: {"BUILD_MAP", "BUILD_CONST_KEY_MAP", "dict", "_asdict"},
    Counter: {"Counter"},
    set: {"BUILD_SET", "set"},
}
CACHED = type(cache(abs))
_PURE = (
    *(math, Fraction, Counter, defaultdict, reduce, statistics.mean, statistics.median),
    *(value for name, value in vars(itertools).items() if not name.startswith("_")),
)
_PURE_BUILTINS = {
    *("abs", "all", "any", "bool", "dict", "divmod", "enumerate", "filter", "float", "frozenset"),
    *("int", "isinstance", "iter", "len", "list", "map", "max", "min", "next", "pow", "range"),
    *("reversed", "round", "set", "sorted", "str", "sum", "tuple", "type", "zip", "hasattr"),
    *("AttributeError", "Exception", "IndexError", "KeyError", "TypeError", "ValueError"),
}


def is_stateless(strategy: Any, owns_tables: bool = False) -> bool:
    """Is a strategy sure to keep nothing between calls? Then a copy plays as it would.

    A level's name is, and so is a function that reaches only constants and other such functions.
    If it `owns_tables`, so that no other code can change them, it may read lists, dicts and sets,
    and cache any table that it could not change afterwards. The caller rules out cached iterators.
    """
    parts, seen, used, banned = [strategy], set(map(id, _PURE)), set[str](), set[str]()
    for value in parts:
        if type(value) in _CONSTANTS or id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, tuple | frozenset):
            parts += value
        elif owns_tables and type(value) in _CHANGES:
            parts += value.items() if isinstance(value, dict) else value
            banned |= _CHANGES[type(value)]
        elif type(value) is partial:
            parts += value.func, *value.args, *value.keywords.values()
        elif owns_tables and type(value) is CACHED:
            parts.append(value.__wrapped__)
        elif inspect.isfunction(value) and (reached := _reach(value, used)) is not None:
            parts += reached
        elif not (inspect.isbuiltin(value) and value.__self__ is math):
            return False
    if CACHED in map(type, parts):
        banned = banned.union(*(_CHANGES[kind] for kind in _MAKERS if used & _MAKERS[kind]))
        banned |= {"defaultdict", "rng"}  # reading one changes it, and a cached draw is remembered
    return used.isdisjoint(banned)


def _reach(function: Any, used: set[str]) -> list[Any] | None:
    """What a function can read besides its arguments, or None if it may write outside itself.

    Its operations and the names in it are added to `used`.
    """
    found = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    try:
        found += [cell.cell_contents for cell in function.__closure__ or ()]
    except ValueError:  # a variable that has no value yet
        return None
    codes = [function.__code__]
    for code in codes:
        codes += filter(inspect.iscode, code.co_consts)
        totals = _running_totals(code)
        for step, following in pairwise(_steps(code)):
            if following.opname == "STORE_FAST" and following.argval in totals:
                continue  # its `+=` changes no list
            used.update((step.opname, step.argrepr), code.co_names)
            is_outer = step.opname == "STORE_DEREF" and step.argval in codes[0].co_freevars
            if step.opname in _WRITES or is_outer:
                return None
            if step.opname == "LOAD_GLOBAL" and step.argval in function.__globals__:
                value = function.__globals__[step.argval]
                if inspect.ismodule(value) and following.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                    value = vars(value).get(following.argval, value)
                found.append(value)
            elif step.opname == "LOAD_GLOBAL" and step.argval not in _PURE_BUILTINS:
                return None
    return None if vars(function) else found


def _running_totals(code: CodeType) -> set[str]:
    """The local variables that are only set to a constant, and changed as by `+=`."""
    arguments = inspect.getargs(code)
    names = set(code.co_varnames) - {*arguments.args, arguments.varargs, arguments.varkw}
    for step, store in pairwise(_steps(code)):
        is_update = step.opname == "BINARY_OP" and step.argrepr.endswith("=")
        is_plain = is_update or step.opname in ("LOAD_CONST", "LOAD_SMALL_INT")
        if store.opname == "STORE_FAST" and (store.is_jump_target or not is_plain):
            names.discard(store.argval)
    return names


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    """Its instructions, with those that Python joins from 3.13 on as two again."""
    for step in dis.get_instructions(code):
        if step.opname in ("STORE_FAST_LOAD_FAST", "STORE_FAST_STORE_FAST"):
            halves = zip(("STORE_FAST", step.opname.removeprefix("STORE_FAST_")), step.argval)
            yield from (step._replace(opname=name, argval=local) for name, local in halves)
        else:
            yield step
