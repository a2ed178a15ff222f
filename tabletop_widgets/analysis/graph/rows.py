"""Reads a chain that is given by its rows, and refuses slips of the pen."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from math import fsum
from numbers import Integral
from typing import Any

import numpy as np

from tabletop_widgets.analysis.stats.distribution import Distribution, plain_chances
from tabletop_widgets.analysis.stats.outcomes import is_number
from tabletop_widgets.engine import CHANCE, OVER, Game, Result, SetupError
from tabletop_widgets.engine.errors import quoted

Following = Callable[[Any], Any]


def reader(rows: Any, first: Any) -> Following:
    """Return the function that gives a state's row as a dict of chances, empty at an end.

    `rows` is a function or a dict from each state to the next ones, or to None at an end.
    """
    following, listed = (rows.get, rows) if isinstance(rows, Mapping) else (rows, {})
    try:
        hash(first)
    except TypeError:
        raise SetupError("A state cannot be a list, set or dict. Use a tuple.") from None
    if isinstance(rows, Mapping):
        _check_names(rows, first)
        _check_square(rows)

    def row_of(state: Any) -> dict[Any, Any]:
        if _are_chances(state, row := following(state), listed):
            raise _matrix_row(state)
        return {} if row is None else plain_chances(_chances(state, row))

    return row_of


def game_of(row_of: Following, first: Any) -> Game:
    """Return a game of pure chance that follows a chain's rows."""
    row_of = lru_cache(1)(row_of)

    class Walk(Game[Any, Any]):
        title, players = "This chain", 1

        def start(self) -> Any:
            return first

        def turn(self, state: Any) -> int:
            return CHANCE if row_of(state) else OVER

        def chance(self, state: Any) -> Any:
            return Distribution(row_of(state))

        def resolve(self, state: Any, outcome: Any) -> Any:
            return outcome

        def result(self, state: Any) -> Result:
            return Result()

    return Walk()


def _chances(state: Any, row: Any) -> Distribution:
    """Whole weights are scaled. Any others are chances, and must sum to 1."""
    try:
        chances = Distribution(row)
    except SetupError as error:
        raise SetupError(f"The row of {quoted(state)} cannot be read. {error}") from None
    if isinstance(row, Distribution):
        if row.trials:
            raise SetupError(f"The row of {quoted(state)} is only a sample. Give its chances.")
    elif isinstance(row, Mapping) and any(weight % 1 for weight in row.values()):
        slack = 1e-6 if np.float32 in map(type, row.values()) else 1e-9
        if abs((total := fsum(row.values())) - 1) > slack:
            raise SetupError(
                f"The chances from {quoted(state)} sum to {total:.10g}, not to 1. "
                "Weights are scaled only if they are whole numbers, or in a tw.Distribution."
            )
    return chances


def _is_numbers(row: Any) -> bool:
    return isinstance(row, list | tuple | np.ndarray) and all(map(is_number, row))


def _matrix_row(state: Any) -> SetupError:
    return SetupError(
        f"The row of {quoted(state)} looks like a row of a matrix, but a list holds equally likely "
        "next states. If these are states, put them in tw.d([...]). Give a matrix whole, as a "
        "nested list, an array or a pandas frame."
    )


def _are_chances(state: Any, row: Any, listed: Mapping[Any, Any]) -> bool:
    """Is it a list such as [0.9, 0.1], in a chain whose states are not shares?"""
    if not _is_numbers(row) or (is_number(state) and not isinstance(state, Integral)):
        return False
    are_shares = all(0 <= n <= 1 for n in row) and abs(fsum(row) - 1) < 0.02
    return are_shares and any(n % 1 and n not in listed for n in row)


def _check_square(rows: Mapping[Any, Any]) -> None:
    """Refuse lists that have a number for each state, and lead to none of them."""
    if len(rows) > 1 and all(
        _is_numbers(row) and len(row) == len(rows) and not any(n in rows for n in row)
        for row in rows.values()
    ):
        raise _matrix_row(next(iter(rows)))


def _check_names(rows: Mapping[Any, Any], first: Any) -> None:
    """Refuse a state that has no row and is plainly a listed one, mistyped. Any other is an end."""
    targets = {target: None for state, row in rows.items() for target in _targets(state, row)}
    ends = [state for state in {first: None} | targets if state not in rows]
    listed = {_plain(state): state for state in rows} if ends else {}
    # Where listed states are anagrams of each other, as in a shuffle, the order is meant.
    orders = {tuple(sorted(name)) for name in listed if isinstance(name, str)}
    are_words = len(orders) == sum(isinstance(name, str) for name in listed)
    for end in ends:
        for name in _plain(end), *(_swaps(_plain(end)) if are_words else ()):
            if name in listed:
                raise SetupError(
                    f"{quoted(end)} has no row, but {quoted(listed[name])} has. Spell them alike. "
                    f"If {quoted(end)} is an end of its own, give it a row of None."
                )
    if first not in rows and first not in targets:
        raise SetupError(f"The chain has no state {quoted(first)} to start from.")


def _targets(state: Any, row: Any) -> Any:
    if isinstance(row, Mapping):
        return row
    with suppress(TypeError):
        if isinstance(row, list | tuple):
            return dict.fromkeys(row)
    return () if row is None else _chances(state, row)


def _plain(state: Any) -> Any:
    """A state without its case, spacing or a number's quotes, where those can carry no meaning."""
    if type(state) is tuple:
        return tuple(map(_plain, state))
    if not isinstance(state, str):
        return state
    if re.fullmatch("0|-?[1-9][0-9]{0,17}", state):
        return int(state)
    text = state.casefold()
    is_genotype = re.fullmatch(r"(?:(\w)\1)+", text)  # Aa is not AA
    is_board = re.fullmatch(r"[xo\d\W_]*", text)  # "X O" is not "XO ", nor "1 11" "11 1"
    return state if is_genotype or is_board else "".join(text.split())


def _swaps(state: Any) -> Iterator[Any]:
    """Each state that is this one with two neighbouring letters of a word swapped.

    A run of tosses, such as HTH, is no word.
    """
    if type(state) is tuple:
        for n, part in enumerate(state):
            yield from ((*state[:n], other, *state[n + 1 :]) for other in _swaps(part))
    elif isinstance(state, str) and len(set(filter(str.isalpha, state))) > 2:
        for n in range(len(state) - 1):
            if state[n : n + 2].isalpha():
                yield state[:n] + state[n + 1] + state[n] + state[n + 2 :]
