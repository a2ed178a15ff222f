"""FreeCell as the solver sees it: one short string of bytes for all positions that play alike.

A card is four times its rank plus its suit, so its lowest bit is its colour. A position is the
card that each home wants next, then the cells, then each column. Cells and columns are sorted, an
empty cell is a 0, and safe cards have gone home: that never loses a game, whatever `auto_home` is.
"""

from collections.abc import Iterator
from functools import lru_cache

from tabletop_widgets.engine.cards import Card

from .rules import FOUNDATION, State

APART, EMPTY = b"\xff", b"\0"
# The heuristic's weights: a cell or column in use, a card that is not home, one that lies above a
# lower card, and one that does not belong on the card under it. Tuned on deals 2001 to 2100.
IN_USE, OUT, BLOCKING, LOOSE = 12, 2, 3, 6
# The two cards that each could lie on.
BEDS = [bytes(range(card // 4 * 4 + 5 - card % 2, card // 4 * 4 + 8, 2)) for card in range(56)]


def packed(state: State) -> bytes:
    wanted = bytes(4 * (count + 1) + suit for suit, count in enumerate(state.homes))
    cells = bytes(_code(card) if card else 0 for card in state.cells)
    return _tidied(wanted, cells, [bytes(map(_code, pile)) for pile in state.columns])


def _code(card: Card) -> int:
    return 4 * card.low + FOUNDATION[card.suit]


def cards_home(position: bytes) -> int:
    return sum(card // 4 - 1 for card in position[:4])


def following(position: bytes) -> Iterator[bytes]:
    """The position after each move."""
    wanted, cells, *columns = position.split(APART)
    ends = {pile[-1]: index for index, pile in enumerate(columns) if pile}
    gaps = len(columns) - len(ends)  # they sort first
    reach = (cells.count(0) + 1) << gaps
    for cards, cells_left, rest, under in _lifts(cells, columns, reach):
        card, single = cards[0], len(cards) == 1
        if single and card in wanted:
            yield _tidied(_raised(wanted, card), cells_left, rest)
        bares = under and under[-1] in wanted  # only that can send cards home
        joined = _tidied if bares else _joined
        for bed in BEDS[card]:
            if bed in ends:
                piles = rest.copy()
                piles[ends[bed]] += cards
                yield joined(wanted, cells_left, piles)
        if gaps and under != b"" and 2 * len(cards) <= reach:
            yield joined(wanted, cells_left, [cards, *rest[1:]])
        if single and under is not None and 0 in cells:
            yield joined(wanted, cells[1:] + cards, rest)


def _lifts(
    cells: bytes, columns: list[bytes], reach: int
) -> Iterator[tuple[bytes, bytes, list[bytes], bytes | None]]:
    """Each card or run that can be picked up; the cells and columns left; what it lay on."""
    for index, card in enumerate(cells):
        if card:
            cards = cells[index : index + 1]
            yield cards, cells.replace(cards, EMPTY), columns, None
    for index, pile in enumerate(columns):
        for count in range(1, min(len(pile), reach) + 1):
            rest = columns.copy()
            rest[index] = under = pile[:-count]
            yield pile[-count:], cells, rest, under
            if not under or under[-1] not in BEDS[pile[-count]]:
                break


def _raised(wanted: bytes, card: int) -> bytes:
    return wanted.replace(bytes([card]), bytes([card + 4]))


def _joined(wanted: bytes, cells: bytes, columns: list[bytes]) -> bytes:
    return APART.join([wanted, bytes(sorted(cells)), *sorted(columns)])


def _tidied(wanted: bytes, cells: bytes, columns: list[bytes]) -> bytes:
    ends = [pile[-1] if pile else 0 for pile in columns]
    for card in wanted:
        if (card in ends or card in cells) and _is_safe(wanted, card):
            gone = bytes([card])
            columns = [pile.removesuffix(gone) for pile in columns]
            return _tidied(_raised(wanted, card), cells.replace(gone, EMPTY), columns)
    return _joined(wanted, cells, columns)


def _is_safe(wanted: bytes, card: int) -> bool:
    return card // 4 <= max(2, min(wanted[1 - card % 2 :: 2]) // 4)


def heuristic(position: bytes) -> int:
    _, cells, *columns = position.split(APART)
    return IN_USE * (len(cells) - cells.count(0)) + sum(map(_column_cost, columns))


@lru_cache(maxsize=1 << 15)
def _column_cost(pile: bytes) -> int:
    total, lowest = IN_USE * bool(pile) + OUT * len(pile), 14
    for under, card in zip(pile, pile[1:]):
        lowest = min(lowest, under // 4)
        total += BLOCKING * (card // 4 > lowest) + LOOSE * (under not in BEDS[card])
    return total
