from collections import Counter
from typing import Any

from tabletop_widgets.bots.clues import since
from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.engine.cards import Card
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

from .rules import FEINT, TOUCH, WAIT, four_alike

FEINTS = 0.3  # in a lap, at the whole table
LAPSE = 0.4
STALE = 0.2  # what a pair loses, in cards, for each lap in which none of it has come
BLOCK = 0.2  # what an odd card gains for each of its rank that was passed on


def rollout_policy(seat: Seat) -> Any:
    """Keep the rank that is most held, touch only when that is true, and feint now and then."""
    hand, rng = seat.view.hands[seat.number], seat.rng
    if WAIT not in seat.moves:
        counts = Counter(card.rank for card in hand)
        # Ties break at random, or two players could hoard each other's cards for ever.
        return min(hand, key=lambda card: counts[card.rank] + 1.2 * rng.random())
    if four_alike(hand):
        return TOUCH
    return FEINT if rng.random() * len(seat.view.hands) < FEINTS else WAIT


def casual(seat: Seat) -> Any:
    """In the rush it may be slow to see its four alike, or pass any card but one of three."""
    hand = seat.view.hands[seat.number]
    if seat.rng.random() >= LAPSE:
        return rollout_policy(seat)
    if WAIT in seat.moves:  # the starter passes before it receives, so would have to break its four
        return rollout_policy(seat) if seat.number == seat.view.starter else WAIT
    ranks = [card.rank for card in hand]
    return seat.rng.choice([card for card in hand if ranks.count(card.rank) < 3] or hand)


def strong(seat: Seat) -> Any:
    """It gives up a rank that has stopped coming, and holds back one that others are keeping."""
    hand = seat.view.hands[seat.number]
    if WAIT in seat.moves:
        return rollout_policy(seat)
    came, gave = _passes(seat)
    ranks, counts = [card.rank for card in came], Counter(card.rank for card in hand)
    kept = Counter(card.rank for card in set(gave).difference(hand))

    def promise(card: Card) -> float:
        rank, noise = card.rank, seat.rng.random() / 20
        if counts[rank] == 1:
            return 1 + BLOCK * kept[rank] + noise
        waited = ranks.index(rank) if rank in ranks else len(ranks)
        return counts[rank] - STALE * waited * (counts[rank] == 2) + noise

    return min(hand, key=promise)


def reason(seat: Seat, move: Any) -> str:
    if move == TOUCH:
        return tr("you have four alike.")
    if move in (WAIT, FEINT):
        return tr("you have no four alike, and a feint is safe while a touch is not.")
    return tr("of your cards, it is the least likely to become four alike.")


def _passes(seat: Seat) -> tuple[list[Card], list[Card]]:
    """The cards that came to it in this round, and those that it gave, the latest first."""
    came, gave = list[Card](), list[Card]()
    for event in reversed(since(seat.events, "n")):  # the round's number
        if "card" in event.fields:
            (came if event.fields["whom"] == seat.number else gave).append(event.fields["card"])
    return came, gave


STRATEGY = Strategy(rollout_policy=rollout_policy, casual=casual, strong=strong, reason=reason)
