"""Moves as values and as text."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from tabletop_widgets.i18n import joined, listed, tr

from .errors import AmbiguousMove, IllegalMove, MalformedMove, MoveError, quoted

T = TypeVar("T")
MAX_LISTED_MOVES = 100_010  # of ManyMoves; more are never copied to a list
MAX_TEXT = 4000  # characters in one step; a deal from eight packs takes about 1,300
THROW = "throw"  # what a person plays to let chance happen


class Move(tuple[Any, ...]):
    """A verb and its arguments, as a tuple that reads as words.

    >>> move = tw.Move("bet", 4)
    >>> str(move), move.verb, move.args
    ('bet 4', 'bet', (4,))
    """

    __slots__ = ()

    def __new__(cls, *words: Any) -> "Move":
        return super().__new__(cls, words)

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    @property
    def verb(self) -> Any:
        return self[0]

    @property
    def args(self) -> tuple[Any, ...]:
        return self[1:]

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return repr(str(self))


_SPELLINGS = str.maketrans(
    {"♠": "s", "♥": "h", "♦": "d", "♣": "c", "\ufe0f": "", "–": "-", "—": "-", "×": "x"}
    | dict.fromkeys(",;()[]'\"", " ")
)


def words_of(text: str) -> list[str]:
    """The words of a step, without the differences that nobody means: 'K♠, 10H' is ks th."""
    words = text.translate(_SPELLINGS).casefold().split()
    return ["t" + w[2] if len(w) == 3 and w[:2] == "10" and w[2] in "shdc" else w for w in words]


def is_throw(move: Any) -> bool:
    return isinstance(move, str) and move.strip().casefold() == THROW


def find_move(moves: Sequence[T], text: str, why_not: Callable[[str], str | None]) -> T:
    """The legal move that the text names, in any usual spelling."""
    for move in moves:
        if str(move) == text:
            return move
    words = words_of(text)
    if not words:
        raise MalformedMove(with_choices(tr("{text} is not a move.", text=quoted(text)), moves))
    spelled = [(move, words_of(str(move))) for move in moves]
    fits = [move for move, other in spelled if other == words] or [
        move for move, other in spelled if _same_in_any_order(move, other, words)
    ]
    if len(fits) == 1:
        return fits[0]
    if longer := fits or [move for move, other in spelled if other[:-1] == words]:
        fields = {"text": quoted(text), "moves": _choices(longer)}
        raise AmbiguousMove(tr("{text} does not say enough: play {moves}.", **fields))
    reason = why_not(" ".join(words)) or tr("{text} is not a legal move now.", text=quoted(text))
    raise IllegalMove(with_choices(reason, moves))


def with_choices(refusal: str, moves: Sequence[Any]) -> str:
    """A refusal, followed by the moves that would do."""
    return joined([refusal, tr("You can play {moves}.", moves=_choices(moves))])


def _same_in_any_order(move: Any, spelled: list[str], words: list[str]) -> bool:
    """Do the words name this `Subset` in another order, as `keep 5 3 3` names `keep 3 3 5`?"""
    return isinstance(move, Subset) and spelled[0] == words[0] and sorted(spelled) == sorted(words)


class Subset(Move):
    """A move whose arguments are a handful of dice or cards, which may be typed in any order.

    >>> str(tw.Subset("keep", 1, 5, 5))
    'keep 1 5 5'
    """

    __slots__ = ()


def _choices(moves: Sequence[Any]) -> str:
    return listed((repr(str(move)) for move in moves), "or")


class ManyMoves(Sequence[Any]):
    """Moves that are made only when they are asked for, such as raises of any amount."""

    __slots__ = ()

    @property
    def examples(self) -> list[Any]:
        """A few that stand for them all, with one of each kind."""
        raise NotImplementedError


class _Playable:
    """Legal moves, among which `in` and `index` also find any text that can be played."""

    parse: Callable[[str], Any]
    plain: Any  # list or tuple

    def __contains__(self, move: object) -> bool:
        if self.plain.__contains__(self, move):
            return True
        with suppress(MoveError):
            if isinstance(move, str):
                self.parse(move)
                return True
        return False

    def index(self, move: Any, *bounds: Any) -> Any:
        is_text = isinstance(move, str) and not self.plain.__contains__(self, move)
        return self.plain.index(self, self.parse(move) if is_text else move, *bounds)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.plain, (self.plain(self),)


class MoveList(_Playable, list[Any]):
    """What `Match.moves` returns."""

    plain = list


class MoveTuple(_Playable, tuple[Any, ...]):
    """What a strategy has in `seat.moves`."""

    plain = tuple


def with_texts(kind: type[_Playable], moves: Any, parse: Callable[[str], Any]) -> Any:
    """The moves as a `MoveList` or a `MoveTuple`, in which `parse` reads a text."""
    if (listing := listed_unless_vast(moves, kind)) is not moves:
        listing.parse = parse
    return listing


def listed_unless_vast(moves: Any, kind: Callable[[Any], Any] = list) -> Any:
    """The moves as a list, or another `kind`; `ManyMoves` that are too many stay as they are."""
    return moves if isinstance(moves, ManyMoves) and len(moves) > MAX_LISTED_MOVES else kind(moves)
