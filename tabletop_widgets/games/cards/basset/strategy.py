"""Every stake favours the bank, so stake on what is least likely to be turned.

Stake little if the chips will be counted, and boldly if only all of them win.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, cast

from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.engine import Move
from tabletop_widgets.engine.cards import PACK_52, Card
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

from .rules import DONE, Basset, Stake, State

LAPSE = 0.15
LATE = 10  # cards in the stock, from which on a punter who trails in the last bank must gamble
WHIM = 0.5  # how often a casual punter who needs every chip makes any move
THIN = 0.21  # a suit's share of the unseen cards, below which its odds are worth a bold stake


def rollout_policy(seat: Seat) -> Any:
    gone = _gone(seat, ())
    return _bold(seat, gone) if _needs_every_chip(seat) else _timid(seat, gone)


def casual(seat: Seat) -> Any:
    """It counts no cards, stakes a few chips on any, and at times is tempted by one more."""
    if _needs_every_chip(seat):
        return _hopeful(seat)
    if seat.moves[-1] == DONE and seat.rng.random() >= LAPSE:
        return DONE
    return seat.rng.choice([move for move in seat.moves if move != DONE and move[2] <= 3])


def strong(seat: Seat) -> Any:
    gone = _gone(seat, remembered := list(_remembered(seat)))
    if _needs_every_chip(seat) and (thin := _thin(seat, gone, remembered)):
        return _bold(seat, thin)
    if (wanted := min(_shortfall(seat), _limit(seat))) > 0:
        return Move("stake", min(gone, key=gone.__getitem__), wanted)
    return _timid(seat, gone)


def reason(seat: Seat, move: Any) -> str | None:
    if move == DONE and _needs_every_chip(seat):
        return tr("every stake favours the bank, so wait for the stakes that you have.")
    if move == DONE:
        return tr("every stake favours the bank, so stake no more than you must.")
    if _needs_every_chip(seat) and move[2] == _limit(seat):
        return tr("you need every chip, and a few bold stakes beat many small ones.")
    if _shortfall(seat) > 0:
        return tr("you are behind and the cards are running out, so only a bold stake can win.")
    if (gone := _gone(seat, _remembered(seat)))[move[1]] < max(gone.values()):
        return None
    if cast(Basset, seat.game).match == "suit":
        return tr("every stake favours the bank, and that suit is the least likely to be turned.")
    return tr("every stake favours the bank, and that rank is the least likely to be turned.")


def _needs_every_chip(seat: Seat) -> bool:
    """With no last bank, and no turn as banker to wait for, small stakes only lose slowly."""
    game = cast(Basset, seat.game)
    return game.one_banker and not game.banks


def _limit(seat: Seat) -> int:
    return cast(Basset, seat.game).limit(seat.view, seat.number)


def _timid(seat: Seat, gone: dict[Card, int]) -> Any:
    return DONE if seat.moves[-1] == DONE else Move("stake", max(gone, key=gone.__getitem__), 1)


def _bold(seat: Seat[State, Any], gone: dict[Card, int]) -> Any:
    """All that it may, on cards that one turned card settles together."""
    feature = cast(Basset, seat.game).match
    backed = {getattr(stake.card, feature) for stake in _own(seat) if stake.chips > 1}
    cards = [card for card in gone if backed <= {getattr(card, feature)}]
    return Move("stake", max(cards, key=gone.__getitem__), _limit(seat)) if cards else DONE


def _hopeful(seat: Seat[State, Any]) -> Any:
    """Bold, on two cards at most, and blind to what has been turned."""
    if len(_own(seat)) >= 2:
        return DONE
    if seat.rng.random() < WHIM:
        return seat.rng.choice(seat.moves)
    return _bold(seat, _gone(replace(seat, view=seat.view._replace(turned=())), ()))


def _own(seat: Seat[State, Any]) -> list[Stake]:
    return [stake for stake in seat.view.stakes if stake.seat == seat.number]


def _thin(seat: Seat, gone: dict[Card, int], remembered: Iterable[Card]) -> dict[Card, int]:
    """The cards that few others can still match. The bank's edge on them is smallest."""
    alike = 13 if cast(Basset, seat.game).match == "suit" else 4
    unseen = len(PACK_52) - len(_seen(seat, remembered))
    return {card: n for card, n in gone.items() if 0 < alike - n <= THIN * unseen}


def _remembered(seat: Seat) -> Iterable[Card]:
    """The cards that were staked in this bank. Each went back to a hand, not the stock."""
    for event in reversed(seat.events):
        if event.kind == "deal":
            break
        if "staked" in event.fields:
            yield event.fields["staked"]


def _seen(seat: Seat[State, Any], remembered: Iterable[Card]) -> set[Card]:
    view = seat.view
    return {*view.hands[seat.number], *view.turned, *(s.card for s in view.stakes), *remembered}


def _gone(seat: Seat[State, Any], remembered: Iterable[Card]) -> dict[Card, int]:
    """For each card in the hand, how many that match it cannot be turned."""
    hand, feature = seat.view.hands[seat.number], cast(Basset, seat.game).match
    counts = Counter(getattr(card, feature) for card in _seen(seat, remembered))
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
