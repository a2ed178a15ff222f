from dataclasses import replace
from functools import cache
from typing import Any

from tabletop_widgets.engine import Move
from tabletop_widgets.engine.cards import ACE, JACK, PACK_32, Card
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.games.families.tricks.rules import PLAY, State
from tabletop_widgets.games.families.tricks.strategy import Taker, Worth
from tabletop_widgets.i18n import tr

from .rules import PASS, TAKE, Belote, worth

ENOUGH = 50  # such as the jack, two small trumps and an ace


def reason(seat: Seat, move: Any) -> str | None:
    if seat.view.phase == PLAY:
        return _player.reason(seat, move)
    trumps = _trumps(seat, move)
    held = [card for card in _hand(seat) if card.suit == trumps]
    if move == PASS:
        if TAKE in seat.moves and len(held) < 3:
            return tr(
                "you would hold only {count:trump}, and takers must win most of the points.",
                count=len(held),
            )
        return tr("takers must win most of the points, and you have too few sure tricks.")
    if len(held) < 2:
        return None
    if any(card.rank == JACK for card in held):
        return tr("you would hold {count:trump}, with the jack.", count=len(held))
    return tr("you would hold {count:trump}.", count=len(held))


def _bid(seat: Seat) -> Any:
    hand = _hand(seat)

    def promise(move: Any) -> int:
        if move == PASS:
            return ENOUGH
        trumps = _trumps(seat, move)
        return sum(_promise(card, trumps) for card in hand)

    return max(seat.moves, key=promise)


def _hand(seat: Seat) -> tuple[Card, ...]:
    """As it would be after taking."""
    return (*seat.view.hands[seat.number], seat.view.turned)


def _trumps(seat: Seat[State, Any], move: Any) -> str:
    return str(move[1]) if isinstance(move, Move) else seat.view.trumps


def _promise(card: Card, trumps: str) -> int:
    if card.suit == trumps:
        return {JACK: 24, 9: 16, ACE: 12}.get(card.rank, 9)
    return {ACE: 9, 10: 3}.get(card.rank, 0)


def _worth(game: Belote, view: State) -> Worth:
    return _worth_in(view.trumps)


@cache
def _worth_in(trumps: str) -> Worth:
    return {card: worth(card, trumps) for card in PACK_32}.__getitem__


_player = Taker(_worth, _bid)
STRATEGY = replace(_player.strategy, reason=reason)
