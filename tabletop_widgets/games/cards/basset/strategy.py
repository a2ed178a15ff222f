"""Every stake favours the bank, so stake little, on what is least likely to be turned."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, cast

from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.engine import Move
from tabletop_widgets.engine.cards import Card
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

from .rules import DONE, Basset, State

LAPSE = 0.15
LATE = 10  # cards in the stock, from which on a punter who trails in the last bank must gamble


def rollout_policy(seat: Seat) -> Any:
    return DONE if seat.moves[-1] == DONE else _safest(_gone(seat, ()))


def casual(seat: Seat) -> Any:
    """It counts no cards, stakes a few chips on any, and at times is tempted by one more."""
    if seat.moves[-1] == DONE and seat.rng.random() >= LAPSE:
        return DONE
    return seat.rng.choice([move for move in seat.moves if move != DONE and move[2] <= 3])


def strong(seat: Seat) -> Any:
    gone = _gone(seat, _remembered(seat))
    if (wanted := min(_shortfall(seat), cast(Basset, seat.game).limit(seat.view, seat.number))) > 0:
        return Move("stake", min(gone, key=gone.__getitem__), wanted)
    return DONE if seat.moves[-1] == DONE else _safest(gone)


def reason(seat: Seat, move: Any) -> str:
    if move == DONE:
        return tr("every stake favours the bank, so stake no more than you must.")
    if _shortfall(seat) > 0:
        return tr("you are behind and the cards are running out, so only a bold stake can win.")
    if cast(Basset, seat.game).match == "suit":
        return tr("every stake favours the bank, and that suit is the least likely to be turned.")
    return tr("every stake favours the bank, and that rank is the least likely to be turned.")


def _safest(gone: dict[Card, int]) -> Move:
    return Move("stake", max(gone, key=gone.__getitem__), 1)


def _remembered(seat: Seat) -> Iterable[Card]:
    """The cards that were staked in this bank. Each went back to a hand, not the stock."""
    for event in reversed(seat.events):
        if event.kind == "deal":
            break
        if "staked" in event.fields:
            yield event.fields["staked"]


def _gone(seat: Seat[State, Any], remembered: Iterable[Card]) -> dict[Card, int]:
    """For each card in the hand, how many that match it cannot be turned."""
    view, feature = seat.view, cast(Basset, seat.game).match
    hand = view.hands[seat.number]
    seen = {*hand, *view.turned, *(stake.card for stake in view.stakes), *remembered}
    counts = Counter(getattr(card, feature) for card in seen)
    return {card: counts[getattr(card, feature)] for card in hand}


def _shortfall(seat: Seat[State, Any]) -> int:
    """Late in the last bank, the chips that it needs to lead, beyond those that it has staked."""
    game, view = cast(Basset, seat.game), seat.view
    if len(view.stock) > LATE or game.next_bank(view) is not None:
        return 0
    chips = list(view.chips)
    for stake in view.stakes:
        chips[stake.seat] += stake.chips * (2 if stake.seat == seat.number else 1)
    return 1 - chips.pop(seat.number) + max(chips)


STRATEGY = Strategy(rollout_policy=rollout_policy, casual=casual, strong=strong, reason=reason)
