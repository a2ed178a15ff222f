"""Refusals. Each says why, and names what would be accepted."""

import os
import sysconfig
import traceback
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

from tabletop_widgets.i18n import Language, Message, listed, tr
from tabletop_widgets.i18n.catalogues import languages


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


class MissingLibrary(TabletopError):
    """A browser could not download a library."""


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


class PolicyError(StrategyError):
    """The same, of a game's own `rollout_policy`."""


def authors_frame(error: BaseException) -> traceback.FrameSummary:
    """Where an error was raised: the last frame that is not in this package or a library."""
    ours = f"{Path(__file__).parents[1]}{os.sep}"
    libraries = ours, "<frozen", *map(sysconfig.get_path, ("stdlib", "purelib"))
    frames = traceback.extract_tb(error.__traceback__)
    return ([f for f in frames if not f.filename.startswith(libraries)] or frames)[-1]


def quoted(value: object, limit: int = 60) -> str:
    """The repr of what a user gave, cut to fit in a message."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # a number or a nest too large to print
        return f"that {type(value).__name__}"
    return text if len(text) <= limit else text[: limit - 1] + "…"


def suggestion(word: object, known: Iterable[str]) -> str:
    """'Did you mean …?' for the nearest known word, or nothing."""
    text = word if isinstance(word, str) else quoted(word)
    close = get_close_matches(text[:100].casefold(), list(known), n=1, cutoff=0.62)
    return tr("Did you mean {word}?", word=repr(close[0])) if close else ""


def reason(error: BaseException) -> str:
    """An error's words, still as a message if they were one."""
    words = error.args[0] if error.args else ""
    return words if isinstance(words, Message) and words == str(error) else str(error)


def language_of(code: object) -> Language:
    """The language with a code such as "uk" or "uk-UA"."""
    if isinstance(code, Language):
        return code
    known, tag = languages(), code if isinstance(code, str) else ""
    if (found := known.get(tag.casefold().replace("_", "-").partition("-")[0])) is None:
        raise SetupError(
            f"There is no language {quoted(code)}: give {listed(map(repr, known), 'or')}."
        )
    return found
