"""Shed the lowest cards first, keep sets whole, and save the best for the end."""

from collections.abc import Hashable, Iterator
from typing import Any

from tabletop_widgets.bots.beginner import OFTEN, with_lapses
from tabletop_widgets.bots.clues import Clues, since
from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.bots.search.pimc import Expert
from tabletop_widgets.engine.cards import ACE, JACK, KING, PACK_54
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

from .rules import PASS, POWER, RANKS, by_power

STEPS = 3000
JACKS, KINGS, ACES, TWOS = map(RANKS.index, (JACK, KING, ACE, 2))


def rollout_policy(seat: Seat) -> Any:
    held, whole = _powers(seat), _whole(seat)
    if not seat.view.top:
        # With two plays left, a high one wins the lead for the other.
        return whole[-1] if len(whole) == 2 and max(held) >= TWOS else whole[0]
    plays = seat.moves[:-1]
    move = next((m for m in plays if m in whole or POWER[m[1]] >= KINGS), None)
    if move is None:  # a low set is split only to stop a rival who is nearly out
        return plays[-1] if plays and 0 < len(seat.view.hands[seat.view.holder]) <= 3 else PASS
    # Each low play will need a lead, and so a high card to win that lead with.
    is_needed = len({p for p in held if p < JACKS}) > 1 + sum(p >= ACES for p in held)
    return PASS if POWER[move[1]] >= ACES and is_needed else move


def casual(seat: Seat) -> Any:
    return with_lapses(seat, rollout_policy, _plausible, OFTEN)


def reason(seat: Seat, move: Any) -> str | None:
    hand, whole = seat.view.hands[seat.number], _whole(seat)
    if len(seat.moves) == 1:
        return None
    if move == PASS:
        return tr("it saves your cards for later." if whole else "any play would split a set.")
    if len(move.args) == len(hand):
        return tr("it takes you out.")
    out = [POWER[card] for card in set(PACK_54).difference(hand, seat.view.played)]
    if not any(power > POWER[move[1]] and out.count(power) >= len(move.args) for power in out):
        return tr("nobody can beat it, so you will lead.")
    if [move] == whole[:1]:
        return tr("it is your lowest play that splits no set.")
    if all(POWER[play[1]] >= POWER[move[1]] for play in seat.moves if play != PASS):
        return tr("it splits a set, but it spends the lowest rank that you can play.")
    return tr("it is harder to beat than your lowest play, so it may win you the lead.")


def deals(seat: Seat) -> Iterator[Any]:
    """In a swap the cards are known, and were the best or the worst of the hand that gave them."""
    clues = Clues(map(len, seat.view.hands))
    for swap in (event.fields for event in since(seat.events, "round") if "best" in event.fields):
        if swap["who"] == seat.number:
            other, given, limit = swap["whom"], swap["worst"], by_power(swap["best"][0])
            clues.lacks(other, (card for card in PACK_54 if by_power(card) > limit))
        else:
            other, given, limit = swap["who"], swap["best"], by_power(swap["worst"][-1])
            clues.lacks(other, (card for card in PACK_54 if by_power(card) < limit))
        for card in given:
            clues.gets(other, card)
    return clues.deals(seat)


def _powers(seat: Seat) -> list[int]:
    return [POWER[card] for card in seat.view.hands[seat.number]]


def _whole(seat: Seat) -> list[Any]:
    """The plays that split no set, from low to high."""
    held = _powers(seat)
    return [m for m in seat.moves if m != PASS and len(m) - 1 == held.count(POWER[m[1]])]


def _plausible(seat: Seat) -> list[Any]:
    """It may split a set or spend too high a card, but it leads from its lower half."""
    if seat.view.top:
        return [move for move in seat.moves if move != PASS]
    whole = _whole(seat)
    return whole[: (len(whole) + 1) // 2]


def _kind(seat: Seat, move: Any) -> Hashable:
    """Suits do not matter. Of the plays in the middle, none is worth a trial."""
    if move == PASS:
        return PASS
    whole = _whole(seat)
    powers = sorted({POWER[play[1]] for play in seat.moves if play != PASS})
    if seat.view.top:
        is_tried = POWER[move[1]] in (powers[0], powers[-1]) or move in whole[:2]
    else:
        is_tried = move in (*whole[:3], whole[-1])
    return POWER[move[1]] if is_tried else None


STRATEGY = Strategy(
    rollout_policy=rollout_policy,
    casual=casual,
    strong=Expert(rollout_policy, STEPS, deals, kind=_kind),
    deals=deals,
    reason=reason,
)
