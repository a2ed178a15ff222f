from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from tabletop_widgets.bots.beginner import with_lapses
from tabletop_widgets.engine import Move
from tabletop_widgets.engine.cards import ACE, KING, Card
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.games.families.tricks.rules import DONE, PLAY, State, hand_of
from tabletop_widgets.games.families.tricks.strategy import Taker, Worth
from tabletop_widgets.i18n import tr

from .rules import EXCHANGE, JOIN, KEEP, SIT_OUT, SWAP, Rams

ENOUGH = 0.5  # tricks that a hand should promise, to be worth the risk of a rams
CHIP = 0.65  # what one more chip leaves of the odds of winning


def casual(seat: Seat) -> Any:
    if seat.view.phase == PLAY or seat.view.terms.exchanging:
        return _player.casual(seat)
    return with_lapses(seat, _bid, _joining)


def reason(seat: Seat, move: Any) -> str | None:
    game: Any = seat.game
    view = seat.view
    if view.phase == PLAY:
        return _player.reason(seat, move)
    if move == SIT_OUT:
        return tr("playing and taking no trick would cost you {count:chip}.", count=game.penalty)
    if not isinstance(move, Move) or move[1].suit == view.trumps:
        return None
    if move[0] == EXCHANGE:
        return tr("it trades a plain card for a trump.")
    is_worst = move[1] == _worst(seat)
    return tr("it is your weakest card, and may bring a better.") if is_worst else None


def _joining(seat: Seat) -> list[Any]:
    """A beginner likes to join in, and may forget to swap."""
    return [JOIN]


def _bid(seat: Seat) -> Any:
    view, worst = seat.view, _worst(seat)
    hand, trumps = hand_of(view, seat.number), view.trumps
    if view.terms.exchanging:
        is_better = worst.suit != trumps or worst.rank < view.turned.rank
        return Move(EXCHANGE, worst) if is_better else KEEP
    if SIT_OUT in seat.moves and sum(_promise(card, trumps) for card in hand) < ENOUGH:
        return SIT_OUT
    return JOIN if worst.suit == trumps or worst.rank == ACE else Move(SWAP, worst)


def _worst(seat: Seat[State, Any]) -> Card:
    trumps = seat.view.trumps
    return min(hand_of(seat.view, seat.number), key=lambda card: (card.suit == trumps, card.rank))


def _promise(card: Card, trumps: str) -> float:
    if card.suit == trumps:
        return 1 - 0.09 * (ACE - card.rank)
    return {ACE: 0.5, KING: 0.2}.get(card.rank, 0)


def _worth(game: Rams, view: State) -> Worth:
    return lambda card: 0  # only tricks count


def _kind(seat: Seat, move: Any) -> Hashable:
    """Before play, only whether to join and whether to swap the worst card are in doubt."""
    if seat.view.phase == PLAY:
        return _player.kind(seat, move)
    is_idle = seat.view.terms.exchanging or (isinstance(move, Move) and move[1] != _worst(seat))
    return None if is_idle else move


def _prospects(seat: Seat, state: State) -> float:
    """Roughly its chance to win. Only the first to shed all wins, so a safe second is no use."""
    if state.phase == DONE:
        winners = seat.game.result(state).winners
        return (seat.number in winners) / len(winners)
    weights = [CHIP ** (chips - min(state.scores)) for chips in state.scores]
    return weights[seat.number] / sum(weights)


_player = Taker(_worth, _bid)
strong = replace(_player.strong, sure=1.2, kind=_kind, judge=_prospects)
STRATEGY = replace(_player.strategy, casual=casual, strong=strong, reason=reason)
