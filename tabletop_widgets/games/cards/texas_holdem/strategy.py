"""Bet good hands, call at a fair price, and bluff now and then."""

from collections import Counter
from typing import Any, cast

from ....engine import Move
from ....engine.seats import Seat
from ....parts.betting import CALL, CHECK, FOLD, RAISE
from ....parts.hands import Hand
from ....parts.poker import KIND_SHIFT, PAIR, STRAIGHT, strength
from .rules import State, TexasHoldem


def promise(hole: Hand, board: Hand) -> float:
    """A rough chance of beating one other hand."""
    low, high = sorted(card.rank for card in hole)
    if not board:
        if low == high:
            return 0.44 + 0.029 * high
        return 0.215 + 0.021 * high + 0.011 * low + 0.025 * (hole[0].suit == hole[1].suit)
    ours = strength(hole + board)
    kind, common = ours >> KIND_SHIFT, strength(board) >> KIND_SHIFT
    if kind == common:
        suits = Counter(card.suit for card in hole + board)
        drawing = len(board) < 5 and any(suits[card.suit] == 4 for card in hole)
        return 0.52 if drawing or kind >= STRAIGHT else 0.12 + 0.018 * high
    if kind - common > PAIR or kind >= STRAIGHT:
        return 0.93 if kind >= STRAIGHT else 0.85
    return 0.76 if ours.ranks[0] >= max(card.rank for card in board) else 0.58


def sensible(seat: Seat) -> Any:
    view: State = seat.view
    betting, luck = view.betting, seat.rng.random()
    chance = promise(view.holes[seat.number], view.board) - 0.015 * (len(betting.live) - 2)
    owed, pot = betting.owed, sum(betting.bets) + sum(betting.paid)
    at_risk = owed / betting.stacks[seat.number]
    strong = chance > (0.8 if at_risk > 0.1 else 0.7 if view.board else 0.6)
    totals = cast(TexasHoldem, seat.game).moves(view).totals
    if totals and (luck < 0.8 if strong else luck < 0.12 and not owed):
        wanted = max(betting.bets) + (pot + owed) * 2 // 3
        return Move(RAISE, min(max(wanted, totals[0]), totals[-1]))
    if not owed:
        return CHECK
    # A bet shows strength, and the more so the larger it is.
    return CALL if chance > owed / (pot + owed) + 0.04 + 0.08 * min(4 * at_risk, 1) else FOLD
