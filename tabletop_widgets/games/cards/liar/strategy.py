"""Tell the truth while you can, and call when the suit has run thin or a rival is about to win."""

from collections import Counter
from typing import Any

from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.bots.levels import STRONG_STEPS
from tabletop_widgets.bots.search.pimc import Search
from tabletop_widgets.engine import Move
from tabletop_widgets.engine.cards import JOKER
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

from .reading import Reading
from .rules import BELIEVE, CALL, State, is_known, is_true, owner

TRUE_CARDS = 15  # a suit and the jokers
SURE = 0.6  # the chance of a lie at which the strong bot calls
SMALL_PILE = 4
BLUFF = 0.7  # how often it saves a true card, while a lie is cheap


def rollout_policy(seat: Seat[State, Any]) -> Any:
    view = seat.view
    if view.asking:
        return CALL if seat.rng.random() < _suspicion(view) else BELIEVE
    hand = view.hands[seat.number]
    lengths = Counter(card.suit for card in hand)
    plain = [card for card in hand if card.rank != JOKER]
    if not view.pile:
        if not plain:
            return next(move for move in seat.moves if isinstance(move, Move))
        return max(plain, key=lambda card: lengths[card.suit] + seat.rng.random())
    honest = [card for card in hand if is_true(card, view.suit)]
    # With one true card left, bluff now and then, so as to go out on it.
    if honest and (len(honest) > 1 or len(hand) != 2 or seat.rng.random() < 0.5):
        return honest[0]
    return min(plain or hand, key=lambda card: (card.suit == view.suit, lengths[card.suit]))


def strong(seat: Seat[State, Any]) -> Any:
    """It remembers where the cards went, and lies early, to have true cards left for later."""
    view = seat.view
    hand, reading = view.hands[seat.number], Reading(seat)
    honest = [card for card in hand if is_true(card, view.suit)]
    if view.asking:
        return CALL if reading.chance_of_lie() > _nerve(view, bool(honest)) else BELIEVE
    plain = [card for card in hand if card.rank != JOKER]
    lengths = Counter(card.suit for card in plain)
    if not view.pile:
        leads = {card: card.suit for card in plain} or {move: move[1] for move in seat.moves}
        return max(leads, key=lambda lead: lengths[leads[lead]] - reading.rivals_hold(leads[lead]))
    lies = [card for card in hand if card not in honest]
    is_cheap = len(view.pile) <= SMALL_PILE and reading.calls < 0.3
    if lies and (not honest or (is_cheap or len(hand) == 2) and seat.rng.random() < BLUFF):
        return min(lies, key=lambda card: lengths[card.suit])
    return honest[0]  # a joker sorts last, and so is kept to go out on


def reason(seat: Seat[State, Any], move: Any) -> str:
    view = seat.view
    if view.asking:
        if not view.hands[owner(view, len(view.pile) - 1)]:
            return tr("it is their last card, so they win unless it is a lie.")
        p = Reading(seat).chance_of_lie()
        return tr("from the cards that you have seen, I put the chance of a lie at {p:.0%}.", p=p)
    if not view.pile:
        return tr("your rivals should run out of that suit soonest, compared with you.")
    if is_true(move, view.suit):
        return tr("it is true, so whoever calls it takes the pile.")
    if any(is_true(card, view.suit) for card in view.hands[seat.number]):
        return tr("a bluff now saves a true card for when it matters more.")
    return tr("you have to lie, and that is your shortest suit.")


def _nerve(view: State, can_follow: bool) -> float:
    """How likely a lie must be, to call it."""
    if not view.hands[owner(view, len(view.pile) - 1)]:
        return -1
    return SURE if can_follow else SURE - 0.15


def _suspicion(view: State) -> float:
    """How often to call."""
    player = owner(view, len(view.pile) - 1)
    held = len(view.hands[player])
    if not held:
        return 1
    laid = [card for index, card in enumerate(view.pile) if is_known(view, view.seat, index)]
    seen = [*view.hands[view.seat], *laid]
    unseen = TRUE_CARDS - sum(is_true(card, view.suit) for card in seen)
    claims = sum(owner(view, index) == player for index in range(1, len(view.pile)))
    if claims > unseen:
        return 1
    expected = unseen * (held + claims) / (54 - len(seen))
    return min(0.9, max(0.04, 0.35 + 0.35 * (claims - expected)))


# The cards that are left say little of who will win: a whole pile can come back at any turn.
_tester = Search(rollout_policy, STRONG_STEPS, for_points=False)
STRATEGY = Strategy(rollout_policy=rollout_policy, strong=strong, reason=reason, tester=_tester)
