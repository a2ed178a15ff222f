"""Open the way to your own far cards, and keep the other ways shut."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from tabletop_widgets.bots.beginner import with_lapses
from tabletop_widgets.bots.clues import Clues
from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.bots.search.pimc import Expert
from tabletop_widgets.engine.cards import Card
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

from .rules import DEALT, PASS, START, wanted

STEPS = 4000
BEYOND = {  # the cards that must wait for each card
    card: frozenset(
        other
        for other in DEALT
        if other.suit == card.suit
        and (other.low < card.low if card.low < START else other.low > card.low)
    )
    for card in DEALT
}


def rollout_policy(seat: Seat) -> Any:
    if len(seat.moves) == 1:
        return seat.moves[0]
    hand = seat.view.hands[seat.number]
    return max(seat.moves, key=lambda card: _worth(card, BEYOND[card].intersection(hand)))


def casual(seat: Seat) -> Any:
    return with_lapses(seat, rollout_policy, lambda seat: seat.moves)


def reason(seat: Seat, move: Any) -> str | None:
    if move == PASS:
        return None
    hand = seat.view.hands[seat.number]
    if mine := BEYOND[move].intersection(hand):
        return tr("it opens the way toward {n:card} of yours.", n=len(mine))
    if not BEYOND[move]:
        return tr("it ends its row, so it helps nobody else.")
    held_up = {card: len(BEYOND[card].difference(hand)) for card in seat.moves if card != move}
    if any(held_up.values()):
        card = max(held_up, key=held_up.__getitem__)
        return tr("it keeps back {card}, which holds up {n:card}.", card=card, n=held_up[card])
    return tr("it saves your plays that help nobody else, for when you are short of one.")


def deals(seat: Seat) -> Iterator[Any]:
    """Whoever passed holds none of the cards that would have fitted then."""
    clues, fitting = Clues(map(len, seat.view.hands)), set(wanted(seat.view.rows))
    for event in reversed(seat.events):
        if "passed" in event.fields:
            clues.lacks(event.fields["who"], fitting)
        elif card := event.fields.get("played"):
            fitting = fitting - BEYOND[card] | {card}
        else:  # the deal
            break
    return clues.deals(seat)


@lru_cache(maxsize=1024)
def _worth(card: Card, mine: frozenset[Card]) -> float:
    reach = max((abs(other.low - card.low) for other in mine), default=0)
    stuck, points = len(BEYOND[card]) - reach, sum(other.low for other in mine)
    # Rivals' cards on the way to ours must be played. Those further out are better left stuck.
    return 2 * (reach - len(mine)) + points / 8 - stuck + card.low / 10


STRATEGY = Strategy(
    rollout_policy=rollout_policy,
    casual=casual,
    strong=Expert(rollout_policy, STEPS, deals),
    deals=deals,
    reason=reason,
)
