"""Telling from a strategy's code that it keeps nothing between calls."""

import dis
import inspect
import math
from fractions import Fraction
from functools import partial
from itertools import pairwise
from types import MappingProxyType, NoneType
from typing import Any

_CONSTANTS = (bool, int, float, str, bytes, range, Fraction, NoneType)
_WRITES = {"STORE_GLOBAL", "STORE_ATTR", "DELETE_GLOBAL", "DELETE_ATTR", "IMPORT_NAME"}
_STORES = {"STORE_SUBSCR", "STORE_SLICE", "DELETE_SUBSCR"}
_CHANGES: dict[type, set[str]] = {  # the operations and methods that can change a table
    list: {*_STORES, "+=", "*=", "shuffle", *dir(list)} - {*dir(tuple), "copy"},
    dict: {*_STORES, "|=", *dir(dict)} - {*dir(MappingProxyType), "fromkeys"},
    set: {"|=", "&=", "-=", "^=", *dir(set)} - {*dir(frozenset)},
}
_PURE_BUILTINS = {
    *("abs", "all", "any", "bool", "dict", "divmod", "enumerate", "filter", "float", "frozenset"),
    *("int", "isinstance", "iter", "len", "list", "map", "max", "min", "next", "pow", "range"),
    *("reversed", "round", "set", "sorted", "str", "sum", "tuple", "type", "zip"),
}


def is_stateless(strategy: Any, owns_tables: bool = False) -> bool:
    """Is a strategy sure to keep nothing between calls? Then a copy plays as it would.

    A level's name is, and so is a function that reaches only constants and other such functions.
    If it `owns_tables`, so that no other code can change them, it may read lists, dicts and sets.
    """
    parts, seen, used, banned = [strategy], set(), set[str](), set[str]()
    for value in parts:
        if type(value) in _CONSTANTS or value is math or value is Fraction or id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, tuple | frozenset):
            parts += value
        elif owns_tables and type(value) in _CHANGES:
            parts += value.items() if type(value) is dict else value
            banned |= _CHANGES[type(value)]
        elif type(value) is partial:
            parts += value.func, *value.args, *value.keywords.values()
        elif inspect.isfunction(value) and (reached := _reach(value, used)) is not None:
            parts += reached
        elif not (inspect.isbuiltin(value) and value.__self__ is math):
            return False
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
        for step, following in pairwise(dis.get_instructions(code)):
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
