from dataclasses import replace
from functools import lru_cache
from typing import Any

from tabletop_widgets.engine.cards import JACK, KING, QUEEN
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.games.families.tricks.rules import PLAY, State
from tabletop_widgets.games.families.tricks.strategy import Dodger, Worth
from tabletop_widgets.i18n import tr

from .rules import BARBU, HEARTS, QUEENS, SALAD, TRICKS, Barbu, parts_of

# From the contract that a hand of high cards fears least to the one that it fears most.
BY_DANGER = (TRICKS, QUEENS, HEARTS, BARBU, SALAD)


def _contract(seat: Seat) -> Any:
    hand = seat.view.hands[seat.number]
    is_low = sum(card.rank for card in hand) < 8 * len(hand)
    return (max if is_low else min)(seat.moves, key=BY_DANGER.index)


def _cost(game: Barbu, view: State) -> Worth:
    return _cost_in(game, view.terms.contract)


@lru_cache(maxsize=32)
def _cost_in(game: Barbu, contract: str) -> Worth:
    parts = parts_of(contract)
    return {card: sum(game.cost(card, part) for part in parts) for card in game.pack}.__getitem__


def reason(seat: Seat, move: Any) -> str | None:
    if seat.view.phase == PLAY:
        return _player.reason(seat, move)
    hand = seat.view.hands[seat.number]
    if move == HEARTS:
        risky = [card for card in hand if card.suit == "hearts" and card.rank > 9]
    else:
        risky = [card for card in hand if card.rank >= {QUEENS: QUEEN, BARBU: KING}.get(move, JACK)]
    if not risky:
        return tr("you hold none of the high cards that tend to catch its penalties.")
    if risky[3:]:
        return tr(
            "your high cards will catch penalties in any contract, but should cost least here."
        )
    return tr("high cards tend to catch its penalties, and you hold only {cards}.", cards=risky)


_player = Dodger(_cost, _contract)
STRATEGY = replace(_player.strategy, reason=reason)
