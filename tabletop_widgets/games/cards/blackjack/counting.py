"""What a hand is worth, from the house rules and the cards that are left.

The hole card is as good as drawn last. So each worth is counted over the deals in which the
dealer has no blackjack, and is divided by their chance only at the end.
"""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from tabletop_widgets.bots.effort import Work
from tabletop_widgets.parts.seats import add

from .rules import (
    BEST,
    DECLINE,
    DOUBLE,
    HIT,
    INSURE,
    INSURING,
    SPLIT,
    STAND,
    SURRENDER,
    VALUES,
    Blackjack,
    State,
)

Shoe = tuple[int, ...]  # how many cards there are of each value, from the ace to the ten
CARDS = range(1, 11)
BUST = BEST + 1
TEN = next(card for card, value in VALUES.items() if value == 10)
DEPTH = 2  # the next cards that are taken out of the shoe; the later ones hardly change it


def gains(game: Blackjack, view: State) -> dict[str, float]:
    """The mean chips that each move gains on the hand in play."""
    hand, up = view.hands[view.at], VALUES[view.dealer[0]]
    shoe = _shoe(game.decks, [up, *(VALUES[card] for h in view.hands for card in h.cards)])
    cards = tuple(sorted(VALUES[card] for card in hand.cards))
    worths = _worths(game.dealer_stands, up, shoe, cards, not hand.split)
    if view.phase != INSURING:
        return {move: hand.bet * worth - hand.insurance for move, worth in worths.items()}
    played = int(hand.bet * game.premium) if hand.blackjack else hand.bet * max(worths.values())
    risk, dealer = _blackjack(up, shoe), (*view.dealer, TEN)
    return {
        move: risk * game.gain(hand._replace(insurance=cost), dealer) + (1 - risk) * (played - cost)
        for move, cost in ((INSURE, hand.bet // 2), (DECLINE, 0))
    }


def bets(game: Blackjack) -> Work[Any]:
    """The mean chips that each bet gains, over every deal."""
    full, played, blackjacks = _shoe(game.decks, []), 0.0, 0.0
    for up in CARDS:
        for cards in combinations_with_replacement(CARDS, 2):
            chance, shoe = float(len(set(cards))), full
            for card in (up, *cards):
                chance, shoe = chance * shoe[card - 1] / sum(shoe), add(shoe, card - 1, -1)
            risk = _blackjack(up, shoe)
            if cards == (1, 10):
                blackjacks += chance * (1 - risk)
            else:
                worths = _Hands(game.dealer_stands, up).worths(shoe, cards, True, depth=0)
                played += chance * ((1 - risk) * max(worths.values()) - risk)
            yield
    return {bet: bet[1] * played + blackjacks * int(bet[1] * game.premium) for bet in game.bets}


def _shoe(decks: int, seen: list[int]) -> Shoe:
    counts = Counter(VALUES.values())
    return tuple([decks * counts[card] - seen.count(card) for card in CARDS])


def _total(hard: int, ace: bool) -> int:
    return hard + 10 if ace and hard + 10 <= BEST else min(hard, BUST)


def _blackjack(up: int, shoe: Shoe) -> float:
    """The chance that the dealer has one."""
    return shoe[10 - up] / sum(shoe) if up in (1, 10) else 0


@lru_cache(maxsize=8192)
def _worths(stands: int, up: int, shoe: Shoe, cards: Shoe, is_whole: bool) -> dict[str, float]:
    return _Hands(stands, up).worths(shoe, cards, is_whole, DEPTH)


class _Hands:
    """Play against one upcard. A `hand` is (shoe, total with aces as 1, has an ace, depth)."""

    def __init__(self, stands: int, up: int) -> None:
        self.stands, self.up = stands, up
        self.known: dict[Any, float] = {}

    def worths(self, shoe: Shoe, cards: Shoe, is_whole: bool, depth: int) -> dict[str, float]:
        """Of each move, in bets, once the dealer is known to have no blackjack."""
        hand, clear = (shoe, sum(cards), 1 in cards, depth), 1 - _blackjack(self.up, shoe)
        worths = {STAND: self.stand(*hand), HIT: self.hit(*hand)}
        if len(cards) == 2:
            worths[DOUBLE] = self.double(*hand)
        if len(cards) == 2 and is_whole:
            worths[SURRENDER] = -clear / 2
            if cards[0] == cards[1]:
                worths[SPLIT] = 2 * self.drawn(self.begun, shoe, cards[0], 1 in cards, depth)
        return {move: worth / (clear or 1) for move, worth in worths.items()}

    def stand(self, shoe: Shoe, hard: int, ace: bool, depth: int) -> float:
        return _standing(self.stands, self.up, shoe)[_total(hard, ace)]

    def hit(self, *hand: Any) -> float:
        return self.drawn(self.best, *hand)

    def double(self, *hand: Any) -> float:
        return 2 * self.drawn(self.stand, *hand)

    def best(self, *hand: Any) -> float:
        if hand not in self.known:
            stand = self.stand(*hand)
            self.known[hand] = stand if _total(*hand[1:3]) >= BEST else max(stand, self.hit(*hand))
        return self.known[hand]

    def begun(self, *hand: Any) -> float:
        """The first two cards of a split hand."""
        best = self.best(*hand)
        return best if _total(*hand[1:3]) == BEST else max(best, self.double(*hand))

    def drawn(self, then: Any, shoe: Shoe, hard: int, ace: bool, depth: int) -> float:
        """The mean worth after one more card."""
        worth, deeper = 0.0, max(depth - 1, 0)
        for card, count in enumerate(shoe, 1):
            if count:
                left = add(shoe, card - 1, -1) if depth else shoe
                worth += count * then(left, min(hard + card, BUST), ace or card == 1, deeper)
        return worth / (sum(shoe) or 1)


@lru_cache(maxsize=8192)
def _standing(stands: int, up: int, shoe: Shoe) -> list[float]:
    """What it is worth to stand on each total, up to BUST."""
    drawn, orders, totals = _dealer(stands, up)
    # The ways to draw so many cards in order: of each value, and in the last row, of any.
    counts = np.array([*shoe, sum(shoe)], float)[:, None]
    ways = np.hstack([np.ones_like(counts), np.maximum(counts - np.arange(BEST), 0).cumprod(1)])
    each = ways.take(drawn)
    ends = np.bincount(totals, orders * each[:-1].prod(0) / np.maximum(each[-1], 1), BUST + 1)
    below = ends.cumsum() - ends
    worths = ends[BUST] + below - (below[BUST] - below - ends)
    return [*worths[:BUST].tolist(), -float(ends.sum())]


@lru_cache(maxsize=40)
def _dealer(stands: int, up: int) -> tuple[Any, Any, Any]:
    """Each set of cards that the dealer can end with, but for a blackjack.

    It gives their places in a table of ways to draw, the orders that they can come in, and totals.
    """
    drawing, ends = {(0,) * len(CARDS): 1}, []
    while drawing:
        drawn: dict[tuple[Shoe, int], int] = defaultdict(int)
        for counts, orders in drawing.items():
            hard = up + sum(map(int.__mul__, counts, CARDS))
            for card in CARDS:
                total = _total(hard + card, 1 in (up, card) or counts[0] > 0)
                if total != BEST or hard != up:
                    drawn[add(counts, card - 1, 1), total] += orders
        drawing = {counts: n for (counts, total), n in drawn.items() if total < stands}
        ends += [(*c, sum(c), n, total) for (c, total), n in drawn.items() if total >= stands]
    table = np.array(ends).T.copy()
    return table[:-2] + BUST * np.arange(len(table) - 2)[:, None], table[-2], table[-1]
