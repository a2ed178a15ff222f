"""Lay down all that you can, and discard the card least likely to join a meld."""

from typing import Any

from ....engine.cards import JOKER, Card
from ....engine.seats import Seat
from ....parts.hands import Hand, joined
from ....parts.melds import Meld, melds_in, ranks_for
from .rules import ADD, CHOOSING, DISCARD, DRAW, MELD, TAKE, VALUES, State


def sensible(seat: Seat) -> Any:
    view: State = seat.view
    hand, opened = view.hands[seat.number], view.laid[seat.number] > 0
    if view.phase == CHOOSING:
        # Now and then it draws anyway, so that two such players cannot swap one card for ever.
        wanted = view.pile and _is_useful(view.pile[-1], hand, view, opened)
        return TAKE if wanted and seat.rng.random() < 0.95 else DRAW
    if melds := [move for move in seat.moves if move[0] == MELD]:
        return max(melds, key=lambda move: _merit(move[1]))
    if additions := [move for move in seat.moves if move[0] == ADD]:
        return min(additions, key=lambda move: move[1].rank == JOKER)
    discards = [move for move in seat.moves if move[0] == DISCARD]
    return min(discards, key=lambda move: _promise(move[1], hand, opened) + seat.rng.random())


def _is_useful(card: Card, hand: Hand, view: State, opened: bool) -> bool:
    if card.rank == JOKER or (opened and any(ranks_for(card, meld) for meld in view.melds)):
        return True
    plain = hand if opened else tuple(held for held in hand if held.rank != JOKER)
    return any(card in meld.cards for meld in melds_in(joined(plain, [card])))


def _merit(meld: Meld) -> tuple[int, int, int]:
    plain = sum(card.rank != JOKER for card in meld.cards)
    return plain, -len(meld.cards), meld.value(VALUES)


def _promise(card: Card, hand: Hand, opened: bool) -> float:
    if card.rank == JOKER:
        return 1000
    gaps = [abs(other.low - card.low) for other in hand if other.suit == card.suit]
    alike = sum(other.rank == card.rank for other in hand) - 1
    friends = 10 * alike + 9 * gaps.count(1) + 5 * gaps.count(2)
    # High cards help to open. After that they only cost points.
    return friends + VALUES[card.low] * (-0.4 if opened else 0.6)
