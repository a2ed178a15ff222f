"""Checks JSON from a page or a store against a declared shape. Nothing is coerced."""

from collections.abc import Callable
from math import isfinite
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import cattrs

from tabletop_widgets.engine import TabletopError
from tabletop_widgets.i18n import tr

from .schema import AtMost

T = TypeVar("T")
PLAIN = {bool, int, float, str, NoneType}


class BadMessage(TabletopError):
    def __init__(self) -> None:
        super().__init__(tr("The page sent a message that makes no sense, so nothing was done."))


def _only(*kinds: type) -> Callable[[Any, Any], Any]:
    def check(value: Any, _shape: Any = None) -> Any:
        if type(value) not in kinds or (type(value) is float and not isfinite(value)):
            raise TypeError(value)
        return value

    return check


def _is_plain_union(shape: Any) -> bool:
    return isinstance(shape, UnionType) and set(get_args(shape)) <= PLAIN


def _plain_union(shape: Any) -> Callable[[Any, Any], Any]:
    kinds = get_args(shape)
    return _only(*kinds, int) if float in kinds else _only(*kinds)


def _is_literal(shape: Any) -> bool:
    return get_origin(shape) is Literal


def _literal(value: Any, shape: Any) -> Any:
    """By itself cattrs would take True for 1, and raise a bare Exception."""
    if not any(type(value) is type(each) and value == each for each in get_args(shape)):
        raise ValueError(value)
    return value


def _is_list(shape: Any) -> bool:
    return get_origin(shape) is list


def _list(shape: Any) -> Callable[[Any, Any], list[Any]]:
    """By itself cattrs would read a string or a dict as a list."""
    only_list, (each,) = _only(list), get_args(shape)
    return lambda value, _: [_converter.structure(item, each) for item in only_list(value, list)]


def _is_limited(shape: Any) -> bool:
    return get_origin(shape) is Annotated and isinstance(get_args(shape)[1], AtMost)


def _limited(value: Any, shape: Any) -> Any:
    inner, limit = get_args(shape)
    if len(value) > limit.items:
        raise ValueError(len(value))
    return _converter.structure(value, inner)


_converter = cattrs.Converter(detailed_validation=False)
_converter.register_structure_hook_factory(_is_plain_union, _plain_union)
_converter.register_structure_hook_func(_is_literal, _literal)
for _kind in bool, int, str:
    _converter.register_structure_hook(_kind, _only(_kind))
_converter.register_structure_hook(float, _only(int, float))
_converter.register_structure_hook(bytes, lambda value, _: bytes(memoryview(value)))
_converter.register_structure_hook_factory(_is_list, _list)
_converter.register_structure_hook_func(_is_limited, _limited)


def validated(data: Any, shape: type[T]) -> T:
    """Return `data` as a `shape`, such as a dataclass. Raises BadMessage if it does not fit."""
    try:
        return _converter.structure(data, shape)
    except (TypeError, ValueError, LookupError, AttributeError) as error:
        raise BadMessage from error
