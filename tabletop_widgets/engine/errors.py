"""Refusals. Each says why, and names what would be accepted."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice


class TabletopError(Exception):
    """The base of every refusal.

    >>> try:
    ...     tw.game("gose")
    ... except tw.TabletopError as error:
    ...     print(error)
    There is no game 'gose'. Did you mean 'goose'? tw.GAMES lists them all.
    """


class SetupError(TabletopError, ValueError):
    """A game, option, player, seed or other argument that cannot be used."""


class MoveError(TabletopError, ValueError):
    """A move or an outcome that was refused."""


class MalformedMove(MoveError):
    """Text that is no move at all.

    >>> issubclass(tw.MalformedMove, tw.TabletopError)
    True
    """


class IllegalMove(MoveError):
    """A move that the rules do not allow now.

    >>> issubclass(tw.IllegalMove, tw.TabletopError)
    True
    """


class AmbiguousMove(MoveError):
    """Text that fits several legal moves.

    >>> issubclass(tw.AmbiguousMove, tw.TabletopError)
    True
    """


class SaveError(TabletopError):
    """A file that cannot be written, or read back."""


class RulesError(TabletopError):
    """A game whose own code breaks the contract of `Game`."""


class StrategyError(TabletopError):
    """A strategy that raised, or chose an illegal move."""

    def __init__(self, words: str, seat: int) -> None:
        super().__init__(words, seat)
        self.seat = seat

    def __str__(self) -> str:
        return str(self.args[0])


def quoted(value: object, limit: int = 60) -> str:
    """The repr of what a user gave, cut to fit in a message."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # a number or a nest too large to print
        return f"that {type(value).__name__}"
    return text if len(text) <= limit else text[: limit - 1] + "…"


def listed(items: Iterable[object], joint: str = "and", limit: int = 12) -> str:
    """'a, b and c', cut short past the limit."""
    words = [str(item) for item in islice(items, limit + 1)]
    if len(words) > limit:
        return ", ".join(words[:limit]) + ", …"
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joint} {words[-1]}"


def suggestion(word: object, known: Iterable[str]) -> str:
    """' Did you mean …?' for the nearest known word, or nothing."""
    close = get_close_matches(
        (word if isinstance(word, str) else quoted(word))[:100].casefold(),
        list(known),
        n=1,
        cutoff=0.62,
    )
    return f" Did you mean {close[0]!r}?" if close else ""
